import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codec import Catalogue, Name, OptionError, decode, encode
from codec.core.format import BYTES
from codec.core.options import known_books
from tests.codec.catalogues import numbers, numbers_catalogue
from tests.conftest import ROOT
from translations.core.bundled import bundled_catalogue

ENGLISH = {name.text: name for name in bundled_catalogue().names("en")}
EVERY_BYTE = bytes(range(256))


def names_of(scroll):
    return [ENGLISH[text] for text in scroll.split("  ")]


def test_each_byte_is_three_spells_joined_by_two_spaces():
    assert encode(b"a\x00\xff", catalogue=numbers_catalogue()) == (
        "Zero  Nine  Seven  Zero  Zero  Zero  Two  Five  Five"
    )


def test_the_empty_message_is_the_empty_scroll():
    assert encode(b"") == ""


def test_levels_spell_out_the_bytes_across_blocks():
    data = EVERY_BYTE * 20
    digits = "".join(str(name.level) for name in names_of(encode(data)))
    assert digits == "".join(f"{byte:03}" for byte in data)


@pytest.mark.parametrize("before", [0, 255])
def test_only_triples_up_to_255_are_bytes(before):
    for value in range(1000):
        digits = bytes(map(int, f"{before:03}{value:03}"))
        assert BYTES.numbers(digits) == (bytes([before, value]) if value <= 255 else None)


@given(st.binary(), st.sampled_from(bundled_catalogue().languages), st.booleans())
def test_any_bytes_come_back(data, lang, short):
    assert decode(encode(data, lang, seed=1, short=short)) == data


def test_each_spell_of_a_level_comes_up_about_equally_often():
    counts = Counter(names_of(encode(EVERY_BYTE * 2000, seed=1)))
    assert len(counts) == len(bundled_catalogue().written_names("en"))
    for level in range(10):
        seen = [count for name, count in counts.items() if name.level == level]
        assert max(seen) / min(seen) < 1.2


def test_every_name_of_a_huge_level_is_drawn():
    many = [("Cantrip " + chr(0x4E00 + index), 0) for index in range(5000)]
    scroll = encode(bytes(40_000), seed=1, catalogue=numbers_catalogue(*many))
    assert len(set(scroll.split("  "))) == 5001


def test_a_seed_fixes_the_scroll():
    assert encode(EVERY_BYTE, seed=0) == encode(EVERY_BYTE, seed=0) != encode(EVERY_BYTE, seed=1)
    assert encode(EVERY_BYTE) != encode(EVERY_BYTE)


def test_a_growing_message_keeps_its_first_names():
    scrolls = [encode(b"mimic"[:length], seed=3) for length in range(6)]
    assert all(scrolls[-1].startswith(scroll) for scroll in scrolls)


def test_a_seed_means_the_same_in_another_process_with_no_django():
    program = "import codec, sys; print(codec.encode(b'hi', seed=7), 'django' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed == f"{encode(b'hi', seed=7)} False\n"


def test_other_schools_fill_only_the_levels_that_a_school_lacks():
    catalogue = Catalogue({"en": [*numbers(), Name("Chill Touch", 0, "necromancy")]})
    scroll = encode(b"aaaa", school="Necromancy", catalogue=catalogue)
    assert scroll == "  ".join(["Chill Touch  Nine  Seven"] * 4)


def test_short_names_make_a_shorter_scroll():
    assert len(encode(EVERY_BYTE, seed=1, short=True)) < 0.7 * len(encode(EVERY_BYTE, seed=1))


def test_retired_names_are_read_but_not_written():
    catalogue = Catalogue({"en": [*numbers(), Name("Nought", 0, live=False)]})
    assert "Nought" not in encode(bytes(100), catalogue=catalogue)
    assert decode("Nought  Nine  Seven", catalogue=catalogue) == b"a"


def test_a_language_that_lacks_a_level_is_refused():
    catalogue = Catalogue({"en": numbers(), "xx": numbers()[:8]})
    with pytest.raises(OptionError, match="level 8, level 9"):
        encode(b"", "xx", catalogue=catalogue)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lang": "tlh"}, "language 'tlh'.*zh"),
        ({"school": "cookery"}, "school 'cookery'.*illusion"),
        ({"books": "srd,dmg"}, "book 'dmg'.*xge"),
        ({"alphabet": "runes"}, "alphabet 'runes'.*letters"),
    ],
)
def test_an_unknown_option_lists_the_choices(options, message):
    with pytest.raises(OptionError, match=message):
        encode(b"a", **options)


@pytest.mark.parametrize("name", [("ZE-RO", 1), ("123", 1), ("Ten", 10)])
def test_a_catalogue_that_could_not_be_read_back_is_refused(name):
    with pytest.raises(ValueError, match=name[0]):
        numbers_catalogue(name)


def written(**options):
    return {name.text for name in names_of(encode(EVERY_BYTE * 40, seed=1, **options))}


@pytest.mark.parametrize("books", [["srd"], "phb, XGE", ("srd24", "tce")])
def test_only_the_chosen_books_are_written(books):
    assert all(ENGLISH[text].books & set(known_books(books)) for text in written(books=books))


def test_a_short_name_is_written_only_if_no_chosen_book_has_the_long_one():
    both = {"Acid Arrow", "Melf's Acid Arrow"}
    assert written(books="srd,xge") & both == {"Acid Arrow"}
    assert written(books="srd,phb") & both == written() & both == {"Melf's Acid Arrow"}


def test_books_that_lack_a_level_are_refused_naming_it():
    with pytest.raises(OptionError, match=r"Ravnica\) have no spell of .*level 9"):
        encode(b"a", books=["ggr"])


def test_a_withdrawn_language_is_read_but_not_written():
    retired = [Name(name.text, name.level, live=False) for name in numbers()]
    with pytest.raises(OptionError, match="can be read, but not written"):
        encode(b"a", "xx", catalogue=Catalogue({"xx": retired}))
