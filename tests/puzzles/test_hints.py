"""The ready-made hints, their slips, and the text for a chat."""

import html
import re

import pytest

import codec
from codec.core.parts import CHAT_PART_LENGTH
from history.links.services import create_link
from puzzles.core.chat import hint_messages
from tests.codec.saving import ALL_BYTES, save, share
from tests.forms import submit
from tests.puzzles.clues import save_clue
from translations.core.bundled import bundled_catalogue

pytestmark = pytest.mark.django_db

STEPS = ["of-spells", "go in pairs", "01 is A", "keyword has moved", "Think of bells", "work-rows"]


def spellbook(page):
    table = re.search("of-spells.*?</ul>", html.unescape(page.text))[0]
    return dict(re.findall(r"<span>(.*?)</span> <b>(\d)</b>", table))


def chat(page):
    return re.findall(r'<textarea id="chat-\d+".*?>(.*?)</t', html.unescape(page.text), re.S)


def test_each_hint_is_sent_only_once_it_is_opened(client, owner):
    entry = save_clue(owner, "Tower", alphabet="letters", keyword="zanzibar")
    path = share(entry, "puzzle", method_hints=True, hints=["Think of bells"], worksheet="hint")
    for opened in range(len(STEPS) + 1):
        page = client.post(path, {"hint": opened}, follow=True)
        assert [step for step in STEPS if step in page.text] == STEPS[:opened]
        assert "zanzibar" not in page.text
        assert client.get(f"{path}hints").status_code == 404
        assert (client.get(f"{path}worksheet").status_code == 200) == (opened == len(STEPS))


@pytest.mark.parametrize(
    ("alphabet", "width", "words"), [("letters", 2, "in pairs"), ("bytes", 3, "in threes")]
)
def test_a_diary_can_be_solved_from_the_hints_alone(client, owner, alphabet, width, words):
    entry = save_clue(owner, "ROOM 4", alphabet=alphabet)
    path = share(entry, "puzzle", method_hints=True, worksheet="never", look="diary")
    for number in (1, 2, 3):
        client.post(path, {"hint": number})
    page = client.get(path, {"lang": "de"})
    assert words in page.text
    assert "Open hint" not in page.text
    levels = "".join(map(spellbook(page).get, re.findall("<em>(.*?)<", html.unescape(page.text))))
    letters = dict(re.findall(r"<li>(\d+) <b>(.*?)</b>", page.text))
    read = "".join(letters[number] for number in re.findall("." * width, levels))
    assert read.replace("␣", " ").strip() == "ROOM 4"


def test_a_file_has_no_ready_made_hints(client, owner):
    path = share(save(owner, ALL_BYTES), "puzzle", method_hints=True, answers=["x"], hints=["y"])
    assert "Open hint 1 of 1" in client.get(path).text


def test_a_puzzle_made_on_the_page_starts_with_them_and_the_worksheet_last(as_owner, owner):
    entry = save_clue(owner, "Tower", alphabet="letters")
    submit(as_owner.get(f"{entry.get_absolute_url()}share/"), "mode", mode="puzzle")
    puzzle = entry.links.get().puzzle
    assert (puzzle.method_hints, puzzle.worksheet) == (True, "hint")


def test_editing_a_puzzle_that_has_none_adds_none(as_owner, owner):
    link = create_link(save_clue(owner, "Tower"), "puzzle")
    submit(as_owner.get(f"/links/{link.code}/edit/"), "label", label="Tuesday")
    link.puzzle.refresh_from_db()
    assert (link.puzzle.method_hints, link.puzzle.worksheet) == (False, "now")


def test_hints_are_printed_as_slips(client, as_owner, owner):
    entry = save_clue(owner, "Tower", alphabet="letters")
    fields = {"scroll": entry.saved_scroll.scroll, "alphabet": "letters"}
    assert client.post("/props/hints/", fields).text.count('class="slip"') == 3
    create_link(entry, "puzzle", method_hints=True, hints=["Think of bells"])
    page = as_owner.get(f"{entry.get_absolute_url()}props/hints/")
    assert page.text.count('class="slip"') == 4
    assert spellbook(page).keys() > set(entry.saved_scroll.scroll.split("  "))
    assert "tower" not in page.text.lower()


@pytest.mark.parametrize("lang", bundled_catalogue().languages)
@pytest.mark.parametrize("alphabet", ["letters", "bytes"])
def test_the_text_for_a_chat_fits_and_decodes(as_owner, owner, lang, alphabet):
    message = " ".join(["THE QUICK BROWN FOX 1"] * 12)
    entry = save_clue(owner, message, lang, alphabet=alphabet)
    parts = chat(as_owner.get(entry.get_absolute_url()))
    assert len(parts) > 1
    assert max(map(len, parts)) <= CHAT_PART_LENGTH
    assert {line.count(" • ") for line in parts[0].splitlines()} == {1 + (alphabet == "bytes")}
    assert codec.decode("\n".join(parts), alphabet=alphabet).decode() == message


def test_a_puzzles_hints_follow_as_spoilers(as_owner, owner):
    entry = save_clue(owner, "Tower", alphabet="letters")
    link = create_link(entry, "puzzle", method_hints=True, hints=["Bells || *ring*"])
    spells, hints = chat(as_owner.get(f"/links/{link.code}/"))
    assert codec.decode(spells, alphabet="letters") == b"TOWER"
    assert re.sub(r" \|\|.*\|\|", "", hints) == "Hint 1\nHint 2\nHint 3\nHint 4"
    assert hints.endswith(r"Hint 4 ||Bells \|\| \*ring\*||")


def test_a_long_hint_stays_hidden_over_several_messages():
    messages = hint_messages([("1", "word " * 1000), ("2", "|" * 3000)])
    assert max(map(len, messages)) <= CHAT_PART_LENGTH
    lines = "\n".join(messages).splitlines()
    assert all(re.fullmatch(r"[12] \|\|.+\|\|", line) for line in lines)
    assert "".join(lines).count("word") == 1000
