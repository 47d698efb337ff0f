from base64 import b64encode, encodebytes

import pytest

from codec import encode
from tests.api import ApiClient

pytestmark = pytest.mark.django_db


def post(route, **body):
    return ApiClient().post(f"/api/v1/{route}", body)


def test_text_goes_there_and_back():
    written = post("encode", text=" 龙\0\r\n", lang="fr", seed=4, school="illusion", short=True)
    scroll = encode(" 龙\0\r\n".encode(), "fr", seed=4, school="illusion", short=True)
    assert written.json() == {"scroll": scroll, "lang": "fr"}
    assert post("decode", scroll=scroll).json() == {
        "base64": b64encode(" 龙\0\r\n".encode()).decode(),
        "text": " 龙\0\r\n",
        "lang": "fr",
    }


def test_any_bytes_go_as_base64_even_if_it_is_wrapped():
    data = bytes(range(256))
    scroll = post("encode", base64=encodebytes(data).decode()).json()["scroll"]
    assert post("decode", scroll=scroll).json() == {
        "base64": b64encode(data).decode(),
        "text": None,
        "lang": "en",
    }


def test_the_empty_message_is_a_message():
    assert post("encode", text="").json() == {"scroll": "", "lang": "en"}
    assert post("decode", scroll="").json()["text"] == ""


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("encode", {}, "exactly one"),
        ("encode", {"text": "a", "base64": "YQ=="}, "exactly one"),
        ("encode", {"base64": "Y*=="}, "not Base64"),
        ("encode", {"base64": "é"}, "not Base64"),
        ("encode", {"text": "a", "lang": "\0"}, "Unknown language"),
        ("encode", {"text": "a", "school": "cookery"}, "Unknown school"),
        ("encode", {"text": "a", "seed": "x"}, "seed"),
        ("encode", {"text": "a", "language": "zh"}, "language"),
        ("encode", {"text": "€", "alphabet": "letters"}, "EURO SIGN"),
        ("encode", {"text": "a", "alphabet": "runes"}, "alphabet"),
        ("encode", {"text": "a", "keyword": "42"}, "keyword"),
        ("encode", {"text": "a", "vocabulary": 0}, "vocabulary"),
        ("encode", {"text": "a", "books": ["dmg"]}, "Unknown book"),
        ("encode", {"text": "a", "books": ["ggr"]}, "level 9"),
        ("decode", {"scroll": "", "keyword": "42"}, "keyword"),
        ("decode", {}, "scroll"),
        ("decode", {"scroll": "Wish", "lang": "tlh"}, "Unknown language"),
    ],
)
def test_bad_input_names_its_cause(route, body, cause):
    response = post(route, **body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_a_damaged_scroll_lists_its_problems():
    response = post("decode", scroll="Acid Splash  Tending  Simulacrum")
    assert response.status_code == 422
    assert response.json()["problems"] == [
        {
            "kind": "unknown",
            "start": 13,
            "end": 20,
            "line": 1,
            "spell": 2,
            "text": "Tending",
            "value": None,
            "suggestions": ["Mending", "Sending"],
        }
    ]


def test_limits_hold_at_the_limit_and_are_named_past_it(settings):
    settings.BASEDND_MAX_MESSAGE_BYTES = 4
    assert post("decode", scroll=post("encode", text="éé").json()["scroll"]).json()["text"] == "éé"
    for response in (post("encode", text="ééa"), post("decode", scroll=encode(b"12345"))):
        assert response.status_code == 413
        assert "5 bytes, and this site's limit is 4" in response.json()["detail"]


def test_the_site_writes_no_scroll_that_it_would_refuse_to_read(settings):
    settings.BASEDND_MAX_SCROLL_BYTES = 100
    assert "limit is 100" in post("encode", text="a" * 20).json()["detail"]


def test_a_table_puzzle_goes_there_and_back():
    cipher = {"alphabet": "letters", "keyword": "key"}
    options = {"books": ["srd"], "vocabulary": 1, "seed": 2, **cipher}
    scroll = encode(b"Go west!", **options)
    written = post("encode", text="Go west!", **options)
    assert written.json() == {"scroll": scroll, "lang": "en", "text": "GO WEST"}
    assert post("decode", scroll=scroll, **cipher).json()["text"] == "GO WEST"
    assert post("decode", scroll=scroll).json()["other_alphabet"] == "letters"


def test_a_lone_part_says_which_it_is_and_a_gap_is_a_problem():
    first, second, third = (f"({number}/3) {encode(b'a')}" for number in (1, 2, 3))
    assert post("decode", scroll=second).json()["part"] == {"number": 2, "total": 3}
    refusal = post("decode", scroll=f"{first}\n{third}").json()
    assert refusal["detail"] == "Part 2 of 3 is missing."
    assert [problem["kind"] for problem in refusal["problems"]] == ["parts"]
    assert (refusal["truncated"], refusal["readings"]) == (False, [])
