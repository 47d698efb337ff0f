import pytest

from codec import encode
from codec.core.display import as_visible_text, hex_dump, opening
from codec.core.format import ALPHABETS
from codec.core.reading import read
from codec.core.solving import workings
from tests.codec.catalogues import numbers_catalogue
from tests.codec.saving import shown_scroll


def test_an_opening_ends_after_a_whole_name():
    scroll = encode(bytes(range(256)) * 10)
    assert 3000 < len(opening(scroll)) <= 6000
    assert scroll.startswith(opening(scroll) + "  ")


@pytest.mark.parametrize(
    ("message", "alphabet", "keyword", "expected"),
    [
        ("é ", "bytes", "", ["é 195  195", " 169  169", "␣ 032  032"]),
        ("a", "bytes", "key", ["a 097 K 108"]),
        ("GO W", "letters", "key", ["G 07 K 18", "O 15 E 20", "␣ 00  00", "W 23 Y 22"]),
        ("4B", "letters", "key", ["4 44 K 45", "B 02 E 07"]),
        ("R 4", "letters", "", ["R 18  18", "␣ 00  00", "4 34  34", "␣ 00  00"]),
    ],
)
def test_workings_follow_the_alphabet_and_the_keyword(message, alphabet, keyword, expected):
    catalogue = numbers_catalogue()
    scroll = encode(message.encode(), alphabet=alphabet, keyword=keyword, catalogue=catalogue)
    spells = read(scroll, None, catalogue, alphabet=alphabet).spells
    rows = list(workings(spells, ALPHABETS[alphabet], keyword))
    assert [" ".join(row[:4]) for row in rows] == expected
    assert all("".join(str(spell.level) for spell in row.spells) == row.written for row in rows)


@pytest.mark.django_db
def test_the_example_survives_a_keyword_that_hides_nothing(client):
    page = client.post("/preview/", {"alphabet": "letters", "keyword": "zz"})
    assert [row.written for row in page.context["example"]] == ["08", "09"]


def test_bytes_that_a_page_cannot_show_get_a_hex_view():
    assert as_visible_text(b"a\tb\r\n") == "a\tb\r\n"
    assert as_visible_text(b"a\0") is as_visible_text(b"\xff") is None
    assert hex_dump(b"12345678a\0\xff").splitlines() == [
        "31 32 33 34 35 36 37 38  12345678",
        "61 00 ff                 a··",
    ]


@pytest.mark.django_db
def test_the_names_in_a_problem_are_marked_with_their_language(client):
    scroll = {"scroll": "Licht  Feuerbal  <i>Wunsch  Fireball  Licht  Licht", "lang": "de"}
    page = client.post("/decode/", scroll, headers={"Accept-Language": "ja"}).text
    assert '<span lang="de">&#x27;Feuerbal&#x27;</span>' in page
    assert 'もしかして <span lang="de">Feuerball</span>' in page
    assert '<span lang="">&#x27;Fireball&#x27;</span>' in page
    assert "<i>" not in page


@pytest.mark.django_db
def test_a_long_preview_is_whole_but_has_no_span_for_each_name(client):
    short, long = (client.post("/preview/", {"text": "a" * size}) for size in (20, 2000))
    assert (short.text.count('class="ems-'), long.text.count('class="ems-')) == (60, 0)
    assert shown_scroll(long) == long.context["result"].scroll.text
