"""What people paste and upload beside a scroll's names."""

import pytest

from codec import Catalogue, DamagedScrollError, OptionError, ScrollError, decode, encode
from codec.core.reading.files import text_of
from codec.services import drop_stray_lines
from tests.codec.catalogues import numbers_catalogue


def damage(scroll, lang=None):
    with pytest.raises(DamagedScrollError) as caught:
        decode(scroll, lang)
    return caught.value


@pytest.mark.parametrize(
    ("scroll", "value"),
    [
        ("Light  Wish  Protection from Evil & Good", 91),
        ("Light & Wish & Protection from Evil&amp;Good", 91),
        ("Light (cantrip)\nWish (9th level)\nSimulacrum (7th-level)", 97),
        ("Light [Cantrip], Wish (level 9), Simulacrum (7th)", 97),
        ("光亮术（戏法） 祝愿术（九环） 拟像术(7环)", 97),
        ("[quote=Ann]Bless  [b]Light[/b]  [color=#f00]Light[/color][/quote]", 100),
    ],
)
def test_notes_and_abbreviations_are_read(scroll, value):
    assert decode(scroll) == bytes([value])


@pytest.mark.parametrize(
    ("scroll", "place"),
    [
        ("Light  Shield ×2  Light", "Shield ×2"),
        ("Light\n2× Shield\nLight", "2× Shield"),
        ("Light, Shield *2, Light", "Shield *2"),
        ("Light  Light  8light", "8light"),
        ("Light  Wish  Gate  ~~Light  Wish  Wish~~", "~~Light  Wish  Wish~~"),
        ("Light Wish Gate ~Light Wish Wish~", "~Light Wish Wish~"),
        ("Light  Wish  Gate  [s]Light  Wish  Wish[/s]", "[s]Light  Wish  Wish[/s]"),
        ("Light  Wish  <del>Wish</del>  Gate", "<del>Wish</del>"),
        ("Light  Wish  W̶i̶s̶h̶", "W̶i̶s̶h̶"),
    ],
)
def test_a_mark_that_may_change_the_message_is_damage(scroll, place):
    problem = damage(scroll).problems[0]
    assert (problem.kind, scroll[problem.start : problem.end]) == ("unknown", place)


@pytest.mark.parametrize(
    "form",
    [
        "~~~\n{}  {}  {}\n~~~",
        "{} ~ {} ~ {}",
        "{}~{}~{}",
        "1.{} 2){} **3.** {}",
        "*1. {}* *2. {}* {}",
    ],
)
def test_a_mark_that_only_decorates_is_skipped(form):
    assert decode(form.format("Light", "Wish", "Gate")) == b"c"


def test_only_an_ampersand_stands_for_and():
    (problem,) = damage("Light  Wish  Protection from Evil Good").problems
    assert problem.suggestions == ("Protection from Evil and Good",)


def test_a_name_that_looks_like_a_note_stays_a_name():
    assert (
        decode("Zero Zero One (cantrip)", catalogue=numbers_catalogue(("One (cantrip)", 5)))
        == b"\5"
    )


@pytest.mark.parametrize("separator", ["  ", " ", "\n"])
@pytest.mark.parametrize(
    ("name", "note", "ours"),
    [
        ("Souhait", "Souhait is French for Wish", "Wish"),
        ("Boule de feu", "Boule de feu is French for Fireball", "Fireball"),
        ("祝愿术", "祝愿术 is Chinese for Wish", "Wish"),
    ],
)
def test_another_languages_name_is_explained(separator, name, note, ours):
    (problem,) = damage(separator.join(["Acid Splash", name, "Simulacrum"])).problems
    assert note in str(problem)
    assert problem.suggestions[0] == ours


def test_the_wrong_choice_of_language_is_pointed_out():
    assert "in Japanese (ja)" in str(damage(encode(b"hi", "ja", seed=1), "en"))


def test_a_chinese_scroll_from_the_original_says_how_to_read_it():
    assert "--spells spells.db" in str(damage("光亮术  操纵死尸  脚底摸油"))


@pytest.mark.parametrize(
    "scroll",
    [
        "Light  Wihs  Wihs",
        "Light  Xyzzy  Wish",
        "Light  Wish  Wish see you Tuesday",
        "光亮术  Xyzzy  拟像术",
        "光亮术  祝原术  拟像术",
        "Dear players\nLight  Wish  Wish",
    ],
)
def test_a_slip_is_not_blamed_on_the_original(scroll):
    assert not damage(scroll).advice


@pytest.mark.parametrize(("given", "lang"), [("zh-CN", "zh"), ("fr_FR", "fr"), (" EN-gb", "en")])
def test_a_regional_code_is_its_language(given, lang):
    assert encode(b"hi", given, seed=1) == encode(b"hi", lang, seed=1)
    assert decode(encode(b"hi", lang), given) == b"hi"


def test_no_language_and_no_catalogue_are_our_errors():
    for call in (
        lambda: encode(b"a", None),
        lambda: encode(b"a", school=5),
        lambda: decode("Light", 5),
        lambda: encode(b"a", catalogue=Catalogue({})),
        lambda: decode("", catalogue=Catalogue({})),
        lambda: encode(b"a", catalogue=Catalogue({"en": []})),
    ):
        with pytest.raises(OptionError):
            call()
    with pytest.raises(DamagedScrollError):
        decode("Light", catalogue=Catalogue({"en": []}))


def test_all_lines_with_no_spell_are_dropped_at_once(db):
    lines = [f"(1/2) {encode(b'hi', seed=1)}", f"(2/2) {encode(b'ho', seed=1)}"]
    chat = "".join(f"Kate — Today at 9:41 PM\n{line}\n" for line in lines)
    chat += "Cheers,\nSent from my phone"
    assert drop_stray_lines(chat) == "\n".join([*lines, ""])


def test_dropping_lines_keeps_typos_wrapped_names_and_part_numbers(db):
    scroll = "Acid\nSplash\nWihs\nSimulacrum\n"
    assert drop_stray_lines(f"Game master (2/3)\n{scroll}") == f"(2/3)\n{scroll}"


def test_more_lines_are_dropped_than_an_error_lists(db):
    scroll = f"{encode(b'a', seed=1)}\n"
    assert drop_stray_lines(f"Game master, yesterday\n{scroll}" * 70) == scroll * 70


@pytest.mark.parametrize(
    ("start", "named"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1\\ansi ", "RTF"),
        (b"PK\3\4\x14\0", "Word"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Word"),
    ],
)
def test_a_document_is_named_with_what_to_do(start, named):
    with pytest.raises(ScrollError, match=f"{named}.*paste"):
        text_of(start + b"Light  Light  Light")
