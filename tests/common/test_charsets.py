import pytest

from basednd_common.core.charsets import ENCODINGS, EncodingError, read_text

FRENCH = "Light\r\nŒil du mal\r\nPorte d’ombre"


@pytest.mark.parametrize("text", ["", FRENCH, "酸液飞溅 🔥"])
@pytest.mark.parametrize(
    ("mark", "saved_as"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_utf8_and_marked_utf16_need_no_name(text, mark, saved_as):
    data = (mark + text).encode(saved_as)
    assert read_text(data) == read_text(data, saved_as) == text


@pytest.mark.parametrize(
    ("text", "saved_as", "line"),
    [
        (FRENCH, "cp1252", 2),
        (FRENCH.replace("\n", ""), "mac-roman", 2),
        ("Light\n\n酸液飞溅", "gbk", 3),
        ("ライト", "cp932", 1),
        ("Light", "utf-16-le", 1),
        ("Light", "utf-32", 1),
    ],
)
def test_any_other_encoding_is_refused_until_it_is_named(text, saved_as, line):
    data = text.encode(saved_as)
    with pytest.raises(EncodingError, match=f"Line {line} is not valid UTF-8"):
        read_text(data)
    assert read_text(data, saved_as) == text


def test_lines_of_utf16_are_counted_as_text():
    with pytest.raises(EncodingError, match="Line 2 is not valid UTF-16"):
        read_text("上上\nLight".encode("utf-16")[:-1])


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_offered_encoding_can_be_given(encoding):
    assert read_text("Light".encode(encoding), encoding) == "Light"


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("ascii", "Line 2 is not valid ascii"),
        ("nonsense", "not a text encoding"),
        ("hex", "not a text encoding"),
        ("a\0", "not a text encoding"),
    ],
)
def test_a_wrong_name_is_refused(encoding, message):
    with pytest.raises(EncodingError, match=message):
        read_text(FRENCH.encode(), encoding)
