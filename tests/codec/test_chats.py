"""Scrolls pasted with a chat's headers: where their problems lie, and the clicks that mend them."""

import re

import pytest

from codec import DamagedScrollError, chat_parts, decode, encode
from tests.forms import submit

MESSAGE = "Meet me at the old well"
HEADERS = [
    "[10:32, 29/12/2026] {}: ",
    "{} — Today at 9:41 PM\n",
    "{} 12/29 at 10:32\n",
    "{}\n",
]


def problems(chat):
    with pytest.raises(DamagedScrollError) as caught:
        decode(chat)
    return [chat[each.start : each.end] for each in caught.value.problems if each.kind == "unknown"]


def buttons(page):
    return [repair for _, repairs in page.context["problems"] for repair in repairs]


@pytest.mark.parametrize("separator", ["  ", " "])
@pytest.mark.parametrize(("lang", "speaker"), [("zh", "小明"), ("en", "Gary"), ("ja", "太郎")])
def test_a_problem_stops_at_a_part_number_so_a_missing_part_is_noticed(lang, speaker, separator):
    first, third = (encode(data, lang, seed=1).replace("  ", separator) for data in (b"a", b"c"))
    header = HEADERS[0].format(speaker)
    chat = f"{header}(1/3) {first}\n{header}(3/3) {third}"
    assert problems(chat) == [speaker, speaker]
    with pytest.raises(DamagedScrollError, match="Part 2 of 3 is missing"):
        decode(chat.replace(speaker, ""))


@pytest.mark.parametrize("after", ["\n", ": "])
@pytest.mark.parametrize(
    ("speaker", "spell"), [("Bob", "Light"), ("Olga", "Teleport"), ("Gary", "Acid Splash")]
)
def test_a_speaker_takes_no_letters_from_the_first_spell(speaker, spell, after):
    assert problems(f"{speaker}{after}{spell}  Wish  Gate") == [speaker]


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("speaker", ["Dan", "Kate", "Jane"])
def test_a_speaker_who_is_nearly_a_spell_can_be_removed(client, db, header, speaker):
    page = client.post("/decode/", {"scroll": header.format(speaker) + encode(b"Run", seed=1)})
    for _ in range(len(page.context["problems"])):
        if "problems" in page.context:
            page = submit(page, repair=next(b.code for b in buttons(page) if b.kind == "it"))
    assert page.context["text"] == "Run"


@pytest.mark.parametrize(
    ("chat", "kind"),
    [
        ("[10:32] Dawn: Light  Wish  Gate", "speaker"),
        ("Dawn\nLight  Wish  Gate  Light  Wish  Gate", "speaker"),
        ("Dawn — Today at 9:41\nLight  Wish  Gate", "line"),
        ("Light Wish Gate\nI wish I knew", "line"),
        ("Light  Wish  Gate see you on Tuesday", "use"),
        ("Light  Wish  ~~Wish~~  Gate", "it"),
    ],
)
def test_one_click_parts_stray_text_from_the_spells(client, db, chat, kind):
    page = client.post("/decode/", {"scroll": chat})
    code = next(button.code for button in buttons(page) if button.kind == kind)
    assert submit(page, repair=code).context["text"] == "c" * chat.count("Gate")


@pytest.mark.parametrize("separator", ["  ", "\n"])
def test_no_button_makes_a_scroll_that_lost_a_spell_add_up(client, db, separator):
    names = ["Light", "Protection from Evil and Good", "Gate", "Light", "Wish"]
    page = client.post("/decode/", {"scroll": separator.join(names)})
    assert [problem.kind for problem, _ in page.context["problems"]] == ["count"]
    assert buttons(page) == []


def test_a_speaker_who_is_nearly_a_spell_is_the_only_problem():
    with pytest.raises(DamagedScrollError) as caught:
        decode(f"Kate\n{encode(MESSAGE.encode(), seed=1)}")
    assert [each.text for each in caught.value.problems] == ["Kate"]
    assert bytes(caught.value.partial) == MESSAGE.encode()


@pytest.mark.parametrize("header", HEADERS)
def test_one_click_takes_a_scrolls_parts_out_of_a_chat(client, db, header):
    one, two, three = chat_parts(encode(MESSAGE.encode(), seed=1), 450)
    other = chat_parts(encode(MESSAGE.encode(), seed=2), 450)[1]
    lines = [two, "I wish I knew", one, other, three, one[:40], two]
    chat = "\n".join(header.format("Dawn") + line.replace("  ", " ") for line in lines)
    page = client.post("/decode/", {"scroll": chat})
    (tag,) = page.context["tags"]
    assert submit(page, repair=tag).context["text"] == MESSAGE


def test_a_part_may_have_a_line_for_each_character(client, db):
    parts = [
        re.sub(r"(.+?)  (.+?)  (.+?)(?:  |$)", r"\1 • \2 • \3\n", part)
        for part in chat_parts(encode(MESSAGE.encode(), seed=1), 450)
    ]
    page = client.post("/decode/", {"scroll": "Dawn 10:32\n".join(["", *parts[::-1]])})
    assert submit(page, repair=page.context["tags"][0]).context["text"] == MESSAGE


def test_parts_are_not_taken_out_if_a_spell_would_be_lost(client, db):
    one, two = chat_parts(encode(MESSAGE.encode(), seed=1), 700)
    wrapped = "\n".join(one.rsplit("  ", 3))
    for chat in (f"Gary\n{wrapped}\n{two}", f"Gary\n{two}"):
        assert client.post("/decode/", {"scroll": chat}).context["tags"] == []
