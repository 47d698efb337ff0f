import io
import random
import sys
import textwrap
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basednd_common.core.charsets import EncodingError
from codec import DamagedScrollError, ScrollError, decode, encode
from codec.core.reading import read
from codec.core.reading.files import stream, text_of
from translations.core.bundled import bundled_catalogue
from translations.core.letters import fold

CATALOGUE = bundled_catalogue()
LANGUAGES = CATALOGUE.languages
MESSAGE = bytes(range(256))


def listed(marker):
    return lambda scroll: "\n".join(
        marker(number) + name for number, name in enumerate(scroll.split("  "), 1)
    )


def full_width(scroll):
    return scroll.translate({code: code + 0xFEE0 for code in range(33, 127)} | {32: 0x3000})


MANGLINGS = {
    "collapsed": lambda scroll: scroll.replace("  ", " "),
    "no spaces": lambda scroll: scroll.replace(" ", ""),
    "wrapped": lambda scroll: textwrap.fill(scroll, 37),
    "wrapped mid-word": lambda scroll: "-\r\n".join(
        scroll[at : at + 11] for at in range(0, len(scroll), 11)
    ),
    "upper case": str.upper,
    "lower case": str.lower,
    "curly": lambda scroll: scroll.replace("'", "’").replace("-", "–"),
    "modifier apostrophe": lambda scroll: scroll.replace("'", "ʼ"),
    "full width": full_width,
    "decomposed": lambda scroll: unicodedata.normalize("NFD", scroll),
    "invisible": lambda scroll: "\ufeff" + "\u200b\xad\ufe0f".join(scroll),
    "commas": lambda scroll: scroll.replace("  ", ", ") + ".",
    "numbered": listed(lambda number: f"{number}. "),
    "lettered": listed(lambda number: f"{chr(97 + number % 26)}) "),
    "roman": listed(lambda number: ["i. ", "ii. ", "IV. "][number % 3]),
    "tasks": listed(lambda number: "- [x] "),
    "quoted": lambda scroll: textwrap.indent(textwrap.fill(scroll, 60), "> > "),
    "bold": lambda scroll: "**" + scroll.replace("  ", "** _") + "_",
    "fenced": lambda scroll: f"```text\n{scroll}\n```",
    "html": lambda scroll: f"<p>{scroll.replace('  ', '&nbsp; ')}</p>".replace("'", "&#x27;"),
    "html table": lambda scroll: "".join(
        f'<TR><td class="spell name">{name}</td></TR>' for name in scroll.split("  ")
    ),
    "entities": lambda scroll: scroll.encode("ascii", "xmlcharrefreplace").decode(),
    "chinese numerals": listed(lambda number: ["一、", "（十二）", "三. "][number % 3]),
    "coloured": lambda scroll: f"\x1b[1;32m{scroll}\x1b[0m",
    "lost apostrophe": lambda scroll: scroll.replace("'s ", "\ufffds "),
}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("kind", MANGLINGS)
def test_a_mangled_scroll_is_read_and_its_language_found(kind, lang):
    scroll = encode(MESSAGE, lang, seed=1)
    reading = read(MANGLINGS[kind](scroll), None, CATALOGUE)
    assert (reading.data, reading.lang) == (MESSAGE, lang)
    assert "  ".join(name.text for name in reading.spells) == scroll


def test_several_manglings_mostly_give_the_right_bytes_and_never_wrong_ones():
    dice, right = random.Random(1), 0
    for seed in range(200):
        data = dice.randbytes(dice.randint(1, 20))
        scroll = encode(data, dice.choice(LANGUAGES), seed=seed)
        for kind in dice.sample(sorted(MANGLINGS), dice.randint(2, 3)):
            scroll = MANGLINGS[kind](scroll)
        with suppress(ScrollError):
            assert decode(scroll) == data, scroll
            right += 1
    assert right >= 150


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("kind", ["collapsed", "wrapped", "commas"])
def test_a_long_mangled_scroll_is_read(kind, lang):
    data = MESSAGE * 12
    assert decode(MANGLINGS[kind](encode(data, lang, seed=2))) == data


@given(st.text(st.characters(), max_size=60))
def test_any_text_after_a_scroll_is_skipped_unless_it_has_letters(text):
    scroll = f"Acid Splash  Wish  Simulacrum\n{text}"
    try:
        outcome = decode(scroll)
    except DamagedScrollError as error:
        outcome = None
        assert str(error).encode()  # noqa: PT017 (text with letters may be markup, or refused)
    assert outcome == b"a" or (
        outcome is None and (fold(text) or {*"/／\ufffd~*×✕✖〃\u0335\u0336"} & {*text})
    )


@pytest.mark.parametrize("blank", ["", " \r\n\t", "\ufeff"])
def test_a_blank_scroll_is_the_empty_message(blank):
    assert decode(blank) == b""


@pytest.mark.parametrize(
    ("scroll", "value"),
    [
        ("Light <b>Light</b> Light", 0),
        ("Light &#66;light Light", 40),
        ("Light. Mendin\ng. Light.", 0),
    ],
)
def test_markup_neither_lends_a_name_letters_nor_takes_them(scroll, value):
    assert decode(scroll) == bytes([value])


@pytest.mark.parametrize(
    ("function", "given", "named"),
    [(encode, "text", "str"), (encode, None, "NoneType"), (decode, b"", "bytes")],
)
def test_the_wrong_type_is_refused_by_name(function, given, named):
    with pytest.raises(ScrollError, match=f"not {named}"):
        function(given)


def test_one_space_is_not_misread():
    assert decode("Acid Splash Wish Simulacrum") == b"a"


def test_radicals_from_a_pdf_are_read_as_their_ideographs():
    assert fold("⽕⻛⻔") == "火风门"


@pytest.mark.slow
def test_folding_twice_changes_nothing():
    once = fold("".join(map(chr, range(sys.maxunicode // 8))))
    assert fold(once) == once


def test_a_chosen_language_is_the_only_one_tried():
    scroll = encode(b"a", "zh")
    assert decode(scroll, "ZH") == b"a"
    with pytest.raises(ScrollError, match="No spells found"):
        decode(scroll, "en")


@pytest.mark.parametrize("charset", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_unicode_file_needs_no_encoding(charset):
    assert decode(text_of(encode(MESSAGE, "zh", seed=1).encode(charset))) == MESSAGE


@pytest.mark.parametrize(
    ("lang", "charset"), [("en", "utf-16-le"), ("fr", "cp1252"), ("zh", "gbk"), ("ja", "cp932")]
)
def test_any_other_file_is_refused_until_its_encoding_is_named(lang, charset):
    data = encode(MESSAGE, lang, seed=1).encode(charset)
    with pytest.raises(EncodingError, match="Line 1"):
        text_of(data)
    assert decode(text_of(data, charset)) == MESSAGE


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    ("data", "alphabet"), [(MESSAGE * 20, "bytes"), (b"GO WEST" * 900, "letters")], ids=["b", "l"]
)
def test_a_file_as_written_is_streamed(lang, data, alphabet):
    scroll = encode(data, lang, alphabet=alphabet, keyword="key", seed=1)
    blocks = stream(io.BytesIO(f"{scroll}\n".encode()), None, CATALOGUE, alphabet, "key")
    assert b"".join(blocks) == data


@pytest.mark.parametrize("end", [b"  Wihs", b"  Wish", b"  Wish  Wish  Wish", b" Wish", b"\xff"])
def test_a_file_that_is_damaged_at_its_end_is_not_streamed(end):
    file = io.BytesIO(encode(MESSAGE * 4, seed=1).encode() + end)
    assert stream(file, None, CATALOGUE, "bytes", None) is None
