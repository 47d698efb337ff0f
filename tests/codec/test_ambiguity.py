"""Catalogues in which the same letters can be cut into names in more than one way."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codec import (
    AmbiguousScrollError,
    Catalogue,
    DamagedScrollError,
    Name,
    ScrollError,
    chat_parts,
    decode,
    encode,
)
from tests.codec.catalogues import numbers, numbers_catalogue

FIRE = numbers_catalogue(("Fire", 1), ("Fire Shield", 2), ("Shield Wall", 3), ("Wall", 4))
COMPOUND = numbers_catalogue(("Fire", 1), ("Shield", 2), ("Fire Shield", 0))


@pytest.mark.parametrize(
    ("scroll", "value"),
    [
        ("Zero  Fire  Shield Wall", 13),
        ("Zero  Fire Shield  Wall", 24),
        ("ZERO  FIRE  SHIELD WALL", 13),
        ("zero, fire shield, wall", 24),
        ("1. Zero\n2. Fire\n3. Shield Wall", 13),
    ],
)
def test_separators_decide(scroll, value):
    assert decode(scroll, catalogue=FIRE) == bytes([value])


@pytest.mark.parametrize(
    "scroll", ["Zero Fire Shield Wall", "zerofireshieldwall", "Zero  Fire\nShield\nWall"]
)
def test_the_readings_are_named_when_separators_cannot_decide(scroll):
    with pytest.raises(AmbiguousScrollError) as caught:
        decode(scroll, catalogue=FIRE)
    assert sorted(caught.value.readings) == ["'Fire Shield' + 'Wall'", "'Fire' + 'Shield Wall'"]


def test_the_longest_name_is_given_up_when_nothing_can_follow_it():
    catalogue = numbers_catalogue(("Fire", 1), ("Fire Shield", 2), ("Shield Wall", 3))
    assert decode("zerofireshieldwall" * 5000, catalogue=catalogue) == b"\x0d" * 5000


@pytest.mark.parametrize("separator", [", ", "   "])
def test_separators_decide_every_fork_of_a_long_scroll(separator):
    message = bytes(range(256)) * 8
    scroll = encode(message, seed=1, catalogue=FIRE).replace("  ", separator)
    assert decode(scroll, catalogue=FIRE) == message


def test_chat_parts_are_read_as_written():
    message = bytes(range(256))
    parts = chat_parts(encode(message, seed=1, catalogue=COMPOUND))
    assert decode("\n".join(parts), catalogue=COMPOUND) == message


def test_a_whole_number_of_bytes_does_not_choose_between_readings():
    with pytest.raises(AmbiguousScrollError):
        decode("Fire Shield One Two", catalogue=COMPOUND)


@pytest.mark.parametrize("separator", ["  ", ", "])
def test_separators_are_not_overruled_to_make_a_damaged_scroll_whole(separator):
    with pytest.raises(DamagedScrollError, match="4 spells"):
        decode(separator.join(["Fire", "Shield", "One", "Two"]), catalogue=COMPOUND)


def test_two_languages_that_disagree_are_both_named():
    catalogue = Catalogue({"en": numbers(("Gift", 1)), "de": numbers(("Gift", 2))})
    with pytest.raises(AmbiguousScrollError, match="'e' in en, or 'f' in de"):
        decode("One  Zero  Gift", catalogue=catalogue)
    assert decode("One  Zero  Gift", "de", catalogue=catalogue) == b"f"
    assert decode("One  Zero  One", catalogue=catalogue) == b"e"


def every_cut(letters, names):
    if not letters:
        return [()]
    starts = [name for name in names if letters.startswith(name)]
    return [(name, *rest) for name in starts for rest in every_cut(letters[len(name) :], names)]


@settings(max_examples=200)
@given(
    st.dictionaries(
        st.text("ab", min_size=1, max_size=4), st.integers(0, 3), min_size=2, max_size=6
    ),
    st.lists(st.integers(0, 5), min_size=1, max_size=9),
)
def test_the_reader_agrees_with_trying_every_cut(levels, picks):
    names = list(levels)
    letters = "".join(names[pick % len(names)] for pick in picks)
    catalogue = Catalogue({"en": [Name(text, level) for text, level in levels.items()]})
    try:
        outcome = decode(letters.upper(), catalogue=catalogue)
    except ScrollError as error:
        outcome = type(error)

    cut, *others = every_cut(letters, names)
    digits = "".join(str(levels[name]) for name in cut)
    values = [int(digits[at : at + 3]) for at in range(0, len(digits), 3)]
    if others:
        assert outcome is AmbiguousScrollError
    elif len(digits) % 3 or max(values) > 255:
        assert outcome is DamagedScrollError
    else:
        assert outcome == bytes(values)
