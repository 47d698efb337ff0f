"""The letters alphabet, keywords and vocabularies."""

import string
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codec import DamagedScrollError, OptionError, decode, encode
from codec.core.options import ScrollOptions
from codec.core.reading import read
from codec.core.solving import as_read
from codec.core.writing import in_language
from tests.codec.catalogues import NUMBERS, numbers_catalogue
from translations.core.bundled import bundled_catalogue

CATALOGUE = bundled_catalogue()
PLAIN = numbers_catalogue()
CLUES = st.lists(st.text(string.ascii_uppercase + string.digits, min_size=1, max_size=9)).map(
    " ".join
)
KEYWORDS = st.none() | st.builds("{}{}".format, st.text(max_size=6), st.sampled_from("azÉ"))
# These start with a letter that moves both a letter and a digit.
HIDING_KEYWORDS = KEYWORDS.map(lambda keyword: keyword and f"k{keyword}")
LANGUAGES = st.sampled_from(CATALOGUE.writable_languages)


def scroll_of(levels):
    return "  ".join(NUMBERS[int(digit)] for digit in levels.replace(" ", ""))


@pytest.mark.parametrize(
    ("message", "alphabet", "keyword", "levels", "reading"),
    [
        ("Go!", "letters", None, "07 15", "GO"),
        ("Room 4", "letters", None, "18 15 15 13 00 34 00", "ROOM 4"),
        ("Go west", "letters", "key", "18 20 00 22 16 24 19", "GO WEST"),
        ("Z9z", "letters", " Á-b!", "01 41 01 00", "Z9Z"),
        ("Room 4", "letters", "key", "03 20 14 24 00 49 00", "ROOM 4"),
        ("4721", "letters", "dragon", "48 45 43 48", "4721"),
        ("a", "bytes", "z", "123", "a"),
        ("", "letters", None, "00", ""),
        ("a", "bytes", "key", "108", "a"),
    ],
)
def test_the_format(message, alphabet, keyword, levels, reading):
    options = {"alphabet": alphabet, "keyword": keyword, "catalogue": PLAIN}
    assert encode(message.encode(), **options) == scroll_of(levels)
    assert decode(scroll_of(levels), **options) == reading.encode()


@pytest.mark.parametrize(
    ("message", "reading"),
    [
        ("  Où est l’épée ?\n", "OU EST LEPEE"),
        ("Große\tŒuvre — Ｎo. ４", "GROSSE OEUVRE NO 4"),
        ("Rooms 3, 4. B-5, No.6... wait...7 (8) - 9!", "ROOMS 3 4 B5 NO6 WAIT7 8 9"),
        ("\ufeffe\u0301", "E"),
    ],
)
def test_letters_drop_case_accents_and_punctuation(message, reading):
    assert as_read(message.encode(), "letters") == reading.encode()


@pytest.mark.parametrize(
    ("data", "named"),
    [
        ("a 龙".encode(), "'龙'.*pinyin.*classic scroll"),
        ("5 €".encode(), "EURO SIGN"),
        (b"Pay 50%", "PERCENT SIGN"),
        ("Payez 50\u202f%".encode(), "PERCENT SIGN"),
        ("５０％".encode(), "FULLWIDTH PERCENT SIGN"),
        ("5‰".encode(), "PER MILLE SIGN"),
        ("™".encode(), "TRADE MARK"),
        (b"a\0", r"U\+0000"),
        (b"\xff", "UTF-8"),
    ],
)
def test_letters_refuse_any_other_character_by_name(data, named):
    with pytest.raises(OptionError, match=named):
        encode(data, alphabet="letters")


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ("Dig 3.5 ft", "FULL STOP.*“3.5”"),
        ("-5", "HYPHEN-MINUS"),
        ("at (–5)", "EN DASH"),
        ("go .5 miles", "FULL STOP"),
        ("1/2", "SOLIDUS"),
        ("10:30", "COLON"),
        ("１，５", "FULLWIDTH COMMA"),
        ("1\u200b.\u200b5", "FULL STOP"),
    ],
)
def test_letters_refuse_a_mark_that_is_part_of_a_number(message, named):
    with pytest.raises(OptionError, match=f"{named}.*3 point 5"):
        encode(message.encode(), alphabet="letters")


@pytest.mark.parametrize(
    ("levels", "keyword", "reading"),
    [
        ("12 34 00 07", "key", b"A4 B"),
        ("03 20 14 24 00 49 00", None, b"CTNX 9"),
        ("07 15", "Z", b"GO"),
    ],
)
def test_unmoved_digits_and_keywords_that_hide_nothing_are_still_read(levels, keyword, reading):
    options = {"alphabet": "letters", "keyword": keyword, "catalogue": PLAIN}
    assert decode(scroll_of(levels), **options) == reading


@pytest.mark.parametrize(
    ("message", "keyword"), [("Go", "Z"), ("Room 4", "z-z!"), ("4721", "JT"), ("A 1", "ztx")]
)
def test_a_keyword_that_hides_nothing_is_refused(message, keyword):
    with pytest.raises(OptionError, match="would hide nothing"):
        encode(message.encode(), alphabet="letters", keyword=keyword)


@pytest.mark.parametrize("keyword", ["123", " ", "钥匙", "™", b"key"])
@pytest.mark.parametrize("alphabet", ["bytes", "letters"])
def test_a_keyword_needs_a_letter(keyword, alphabet):
    for call, empty in ((encode, b""), (decode, "")):
        with pytest.raises(OptionError, match="keyword"):
            call(empty, alphabet=alphabet, keyword=keyword)


@given(CLUES, LANGUAGES, HIDING_KEYWORDS, st.sampled_from(["  ", " ", "\n"]))
def test_any_clue_comes_back_and_never_passes_for_bytes(clue, lang, keyword, separator):
    options = {"alphabet": "letters", "keyword": keyword}
    scroll = encode(clue.lower().encode(), lang, seed=1, **options).replace("  ", separator)
    assert decode(scroll, **options) == clue.encode()
    with pytest.raises(DamagedScrollError) as caught:
        decode(scroll)
    assert caught.value.other_alphabet == "letters"


@given(st.binary(), LANGUAGES, KEYWORDS)
def test_any_bytes_come_back_with_any_keyword(data, lang, keyword):
    assert decode(encode(data, lang, seed=1, keyword=keyword), keyword=keyword) == data


def test_a_keyword_runs_on_through_a_long_message():
    scroll = encode(b"\xff" * 40_000, keyword="abc", catalogue=PLAIN)
    assert decode(scroll, catalogue=PLAIN) == (b"\0\1\2" * 13_334)[:40_000]
    assert decode(scroll, keyword="abc", catalogue=PLAIN) == b"\xff" * 40_000


@pytest.mark.parametrize(
    ("levels", "words"),
    [("07 1", "3 spells, not an even number"), ("07 27", "Spells 3-4 .* make 27, which is not a")],
)
def test_damage_is_told_in_the_alphabets_terms(levels, words):
    with pytest.raises(DamagedScrollError, match=words):
        decode(scroll_of(levels), alphabet="letters", catalogue=PLAIN)


def test_a_partial_message_follows_the_alphabet_and_keyword():
    scroll = scroll_of("18 20 00 22 16 24 19").replace("Six", "Sixx")
    with pytest.raises(DamagedScrollError) as caught:
        decode(scroll, alphabet="letters", keyword="key", catalogue=PLAIN)
    assert caught.value.partial == (*b"GO W", None, *b"ST")
    assert caught.value.other_alphabet is None


@given(st.integers(1, 4), st.integers(0, 99))
def test_a_vocabulary_bounds_the_names_of_each_level(vocabulary, seed):
    scroll = encode(bytes(range(256)), seed=seed, vocabulary=vocabulary)
    by_level = defaultdict(set)
    for spell in read(scroll, "en", CATALOGUE).spells:
        by_level[spell.level].add(spell.text)
    assert {len(names) for names in by_level.values()} == {vocabulary}


@pytest.mark.parametrize("vocabulary", [0, -1, "2"])
def test_a_vocabulary_is_a_positive_number(vocabulary):
    with pytest.raises(OptionError, match="vocabulary"):
        encode(b"a", vocabulary=vocabulary)


def test_a_table_clue_takes_few_look_ups():
    names = encode(b"Look under the altar", alphabet="letters", vocabulary=1).split("  ")
    assert len(names) == 40
    assert len(set(names)) <= 10


@pytest.mark.parametrize("lang", CATALOGUE.writable_languages)
def test_a_scroll_in_another_language_has_the_same_levels_and_no_more_look_ups(lang):
    spells = read(encode(bytes(range(256)), seed=1), None, CATALOGUE).spells
    rewritten = in_language(spells, ScrollOptions(lang), CATALOGUE)
    assert decode("  ".join(name.text for name in rewritten), lang) == bytes(range(256))
    assert len(set(rewritten)) <= len(set(spells))
    same = sum(old.english == new.english for old, new in zip(spells, rewritten, strict=True))
    assert same > 0.9 * len(spells)
