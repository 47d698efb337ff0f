import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import codec
from basednd_common.core.qr import qr_data_uri
from codec.core.format import BYTES
from history.links.services import create_link, revoke_link
from puzzles.core.handout import SIZES, lay_out
from puzzles.core.looks import Character, Writing
from puzzles.core.worksheet import in_rows, wide_table
from tests.codec.saving import ALL_BYTES, save

pytestmark = pytest.mark.django_db


def printed(client, prop, scroll, lang="en"):
    return client.post(f"/props/{prop}/", {"scroll": scroll, "lang": lang})


def laid_out(names):
    return lay_out(Writing("scroll", [Character(row) for row in in_rows(names, BYTES)]))


def found(pattern, page):
    return re.findall(pattern, html.unescape(page.text))


def test_the_look_ups_are_no_anagram_of_the_message(client):
    page = printed(client, "worksheet", codec.encode("井底".encode(), "zh", seed=1), "zh")
    assert len(found(r"<li><span>", page)) == 30
    table = wide_table("井底".encode())
    assert len(table) > 25
    assert table == sorted(table, key=lambda character: character.numbers)
    assert table == wide_table("井底".encode())


@settings(max_examples=30)
@given(st.binary(max_size=40) | st.text(max_size=20).map(str.encode))
def test_any_message_has_an_entry_for_each_character(data):
    listed = {bytes(map(int, character.numbers.split())) for character in wide_table(data)}
    assert listed >= {c.encode() for c in data.decode(errors="ignore") if not c.isascii()}


def test_the_key_gives_the_message_and_the_working(client):
    page = printed(client, "key", codec.encode("a井".encode()))
    assert "a井" in page.text
    working = [("097", "a"), ("228", "井"), ("186", ""), ("149", "")]
    assert found(r'"sum">(\d+)</td><td><b>(.*?)</b>', page) == working
    assert "not text" in printed(client, "key", codec.encode(ALL_BYTES)).text


def test_a_pasted_scroll_is_printed_tidy(client):
    page = printed(client, "handout", "> acidsplash,\r\n> WISH<br>simulacrum")
    assert found(r"<span>(.*?)</span>", page) == ["Acid Splash", "Wish", "Simulacrum"]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_leaf_decodes_by_itself(lang):
    handout = laid_out(codec.encode(ALL_BYTES, lang, seed=1).split("  "))
    assert len(handout.leaves) > 3
    leaves = ("  ".join(each.scroll for each in leaf.characters) for leaf in handout.leaves)
    assert b"".join(map(codec.decode, leaves)) == ALL_BYTES


def test_small_lettering_is_used_only_to_keep_a_clue_on_one_leaf():
    # A leaf holds 81 of these at 11 points, 90 at 10, and 75 at 12.
    handouts = [laid_out(["Acid Splash"] * count) for count in (81, 90, 600)]
    assert [(one.size, len(one.leaves)) for one in handouts] == [(11, 1), (10, 1), (12, 8)]


def test_lettering_is_as_large_as_fits():
    assert laid_out(["Aid"] * 3).size == SIZES[0]
    assert SIZES[-1] < laid_out(["Acid Splash"] * 60).size < SIZES[0]
    assert [len(leaf.characters) for leaf in laid_out(["x" * 5000] * 6).leaves] == [1, 1]


@pytest.mark.parametrize("prop", ["handout", "worksheet", "key"])
def test_the_limit_is_named(client, as_owner, owner, settings, prop):
    settings.BASEDND_MAX_PROP_BYTES = 8
    assert printed(client, prop, codec.encode(b"x" * 8)).status_code == 200
    for refused in (
        printed(client, prop, codec.encode(b"x" * 9)),
        printed(client, prop, "Wish " * 100_000),
        printed(client, prop, ""),
        as_owner.get(f"{save(owner).get_absolute_url()}props/{prop}/"),
    ):
        assert refused.status_code == 400
        assert "one byte to 8 B" in refused.text


def test_a_damaged_scroll_is_explained(client):
    page = printed(client, "handout", "Acid Splash  Wosh  Simulacrum")
    assert page.status_code == 400
    assert "Did you mean Wish" in page.text


def test_a_scroll_in_the_address_is_not_printed(client):
    assert client.get("/props/key/", {"scroll": codec.encode(b"a")}).url == "/"
    assert client.post("/props/poster/").status_code == 404


def test_the_handout_carries_the_qr_code_of_a_live_link_that_spoils_nothing(as_owner, owner):
    entry = save(owner)

    def qr_codes(**query):
        page = as_owner.get(f"{entry.get_absolute_url()}props/handout/", query)
        return found(r'class="qr" src="(.*?)"', page)

    def qr_of(link):
        return [qr_data_uri(f"http://testserver{link.get_absolute_url()}")]

    assert qr_codes() == []
    puzzle, reveal = create_link(entry, "puzzle"), create_link(entry, "reveal")
    revoke_link(create_link(entry))
    assert qr_codes() == qr_of(puzzle)
    assert qr_codes(link=reveal.code) == qr_of(reveal)
