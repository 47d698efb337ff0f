import html
import re
from itertools import cycle
from string import ascii_letters

import pytest
from hypothesis import given
from hypothesis import strategies as st

import codec
from codec.core.format import ALPHABETS
from codec.core.reading import read
from codec.core.solving import workings
from history.links.services import create_link, revoke_link
from tests.codec.saving import ALL_BYTES, save, share
from tests.forms import find_form
from tests.puzzles.clues import save_clue
from translations.core.bundled import bundled_catalogue

pytestmark = pytest.mark.django_db


def found(pattern, page):
    return re.findall(pattern, html.unescape(page.text))


def spellbook(page):
    return dict(found(r"<li><span>(.*?)</span> <b>(\d)</b>", page))


def solve_with_a_pencil(page, keyword=""):
    """Follow the worksheet's instructions, with nothing but what is printed on it."""
    levels, characters = spellbook(page), dict(found(r"<li>([\d ]+) <b>(.+?)</b>", page))
    shifts = cycle(ord(letter) - ord("a") + 1 for letter in keyword)
    message, results = "", []
    for row in found(r'<tr><th scope="row">.*?</tr>', page):
        digits = "".join(levels[name] for name in re.findall(r"<td lang=[^>]*>(.*?)</td>", row))
        number = int(digits)
        if "add 256 if that leaves less than 0" in page.text:
            number -= next(shifts)
            number += 256 * (number < 0)
        elif "only beside numbers from 01 to 26" in page.text and 1 <= number <= 26:
            number -= next(shifts)
            number += 26 * (number <= 0)
        elif "add tens until you are back in the forties" in page.text and 40 <= number <= 49:
            number -= next(shifts)
            while number < 40:
                number += 10
        results.append(str(number).zfill(len(digits)))
        if " ".join(results) in characters:
            message, results = message + characters[" ".join(results)], []
    return message.replace("␣", " ").replace("↵", "\n").strip()


@pytest.mark.parametrize("keyword", ["", "wyvern"])
@pytest.mark.parametrize(
    ("message", "lang", "alphabet"),
    [
        ("The xorn guards the vault", "en", "bytes"),
        ("钥匙在井底，快！", "zh", "bytes"),
        ("Épée <cachée>\nКлюч 🗝 열쇠 鍵はここ", "fr", "bytes"),
        ("LOOK UNDER THE ALTAR", "en", "letters"),
        ("ROOM 409 ZEBRAS", "ja", "letters"),
    ],
)
def test_the_worksheet_is_enough_to_solve_the_scroll(
    client, owner, message, lang, alphabet, keyword
):
    path = share(save_clue(owner, message, lang, alphabet=alphabet, keyword=keyword))
    for query in ("", "?lang=de"):
        page = client.get(f"{path}worksheet{query}")
        assert solve_with_a_pencil(page, keyword) == message
        assert message not in html.unescape(page.text)


@given(st.text(ascii_letters, max_size=8).map("k{}".format), st.sampled_from(list(ALPHABETS)))
def test_the_key_shows_each_letter_of_the_keyword_where_it_is_used(keyword, alphabet):
    scroll = codec.encode(b"ZAP 4 YOU", alphabet=alphabet, keyword=keyword, seed=1)
    spells = read(scroll, "en", bundled_catalogue(), alphabet=alphabet).spells
    rows = list(workings(spells, ALPHABETS[alphabet], keyword))
    assert "".join(row.character for row in rows).rstrip("␣") == "ZAP␣4␣YOU"
    shifted = 9 if alphabet == "bytes" else 7
    assert "".join(row.key for row in rows) == (keyword.upper() * 9)[:shifted]


def test_a_scroll_with_unmoved_digits_keeps_its_worksheet_and_key(client):
    catalogue = bundled_catalogue()
    by_level = {str(name.level): name.text for name in catalogue.written_names("en")}
    scroll = "  ".join(by_level[level] for level in "12340007")
    fields = {"scroll": scroll, "alphabet": "letters", "keyword": "key"}
    assert solve_with_a_pencil(client.post("/props/worksheet/", fields), "key") == "A4 B"
    assert found(
        r'"sum">(\d+)</td><td>(\w?)</td><td>(\d+)', client.post("/props/key/", fields)
    ) == [
        ("12", "K", "01"),
        ("34", "", "34"),
        ("00", "", "00"),
        ("07", "E", "02"),
    ]


def test_an_unsaved_scroll_keeps_its_options_from_prop_to_prop(client):
    options = {"alphabet": "letters", "keyword": "key", "books": ["srd"]}
    scroll = codec.encode(b"Go west", seed=1, **options)
    handout = client.post("/props/handout/", {"scroll": scroll, **options})
    fields = find_form(handout, "scroll")[1]
    key = client.post("/props/key/", fields)
    assert found(r'"sum">(\d+)</td><td>(\w?)</td><td>(\d+)', key)[:4] == [
        ("18", "K", "07"),
        ("20", "E", "15"),
        ("00", "", "00"),
        ("22", "Y", "23"),
    ]
    worksheet = client.post("/props/worksheet/", fields)
    assert solve_with_a_pencil(worksheet, "key") == "GO WEST"
    assert spellbook(worksheet).keys() <= names_of("en", "srd")


def names_of(lang, book):
    return {name.text for name in bundled_catalogue().names(lang) if book in name.books}


@pytest.mark.parametrize(("lang", "part"), [("en", ""), ("en", "worksheet"), ("fr", "worksheet")])
def test_decoys_keep_to_the_chosen_books(client, owner, lang, part):
    path = share(save_clue(owner, "Run", alphabet="letters", books=["srd24"]), "puzzle")
    listed = spellbook(client.get(f"{path}{part}?lang={lang}"))
    assert len(listed) == 30
    assert listed.keys() <= names_of(lang, "srd24")


def test_a_file_that_is_not_text_is_offered_no_worksheet(client, as_owner, owner):
    entry = save(owner, ALL_BYTES)
    saved, path = entry.get_absolute_url(), share(entry)
    pages = [
        as_owner.get(saved),
        as_owner.get(f"{saved}props/handout/"),
        as_owner.get(f"/links/{entry.links.get().code}/"),
        client.get(path),
        client.get(f"{path}handout"),
    ]
    for page in pages:
        assert "handout" in page.text.lower()
        assert "Worksheet" not in page.text
    assert "not text" in client.get(f"{path}worksheet").text


def test_a_prop_belongs_to_the_link_that_it_was_opened_from(as_owner, owner):
    entry = save(owner)
    older = create_link(entry, "puzzle", hints=["Older hint"])
    create_link(entry, "puzzle", hints=["Newer hint"])
    page = as_owner.get(f"/links/{older.code}/")
    revoke_link(older)
    for prop in ("Handout", "Worksheet", "Answer key"):
        page = as_owner.get(found(rf'href="([^"]*)">{prop}<', page)[0])
    assert "Older hint" in page.text
    assert "Newer hint" not in page.text
    other = create_link(save(owner))
    assert (
        as_owner.get(f"{entry.get_absolute_url()}props/key/?link={other.code}").status_code == 404
    )
