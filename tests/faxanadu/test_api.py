import pytest

from tests.api import ApiClient
from tests.faxanadu.heroes import EXAMPLE, EXAMPLE_ARGUMENTS, MISCOPIED, NEW_GAME

pytestmark = pytest.mark.django_db


def post(action, **body):
    return ApiClient().post(f"/api/v1/mantras/{action}", body)


def test_what_decode_gives_can_be_sent_to_encode():
    decoded = post("decode", mantra=EXAMPLE).json()
    assert decoded["args"] == list(EXAMPLE_ARGUMENTS.values())
    assert decoded["state"]["items"] == ["Key Q", "Key J", "Red Potion"]
    assert post("encode", **decoded["state"]).json() == decoded


def test_encode_starts_from_a_new_game_and_warns():
    assert post("encode").json()["mantra"] == NEW_GAME
    assert [trap["code"] for trap in post("encode", armor=None).json()["warnings"]] == ["no-armor"]


@pytest.mark.parametrize(
    "body",
    [{"sword": 1}, {"weapon": 4}, {"weapon": True}, {"town": "\0"}, {"items": [0] * 9}],
)
def test_encode_refuses_by_name(body):
    response = post("encode", **body)
    assert response.status_code == 422
    assert response.json()["detail"].startswith(*body)


def test_decode_names_the_broken_rule():
    response = post("decode", mantra=MISCOPIED)
    assert (response.status_code, response.json()["rule"]) == (422, "checksum")


def test_repair_lists_changes():
    found = post("repair", mantra=MISCOPIED, limit=2).json()
    assert (found["valid"], found["rule"], len(found["repairs"])) == (False, "checksum", 2)
    assert found["repairs"][0]["mantra"] == EXAMPLE
    assert found["repairs"][0]["changes"] == [
        {"kind": "look-alike", "index": 0, "old": "O", "new": "0"}
    ]


def test_repair_tells_a_valid_mantra_from_a_hopeless_one():
    valid, hopeless = (post("repair", mantra=text).json() for text in (EXAMPLE, "\0" * 9))
    assert (valid["valid"], valid["repairs"]) == (True, [])
    assert (hopeless["valid"], hopeless["repairs"]) == (False, [])
