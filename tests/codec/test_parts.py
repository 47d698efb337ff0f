"""Numbered chat parts."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codec import DamagedScrollError, OptionError, chat_parts, decode, encode
from codec.core.reading.part_numbers import lone_part

A, B, C = (encode(letter, seed=1) for letter in (b"a", b"b", b"c"))


@given(st.binary(min_size=30, max_size=400), st.sampled_from(["en", "zh"]), st.integers(140, 2000))
def test_parts_fit_and_decode_alone_and_together(data, lang, length):
    parts = chat_parts(encode(data, lang, seed=1), length)
    assert max(map(len, parts)) <= length
    assert b"".join(map(decode, parts)) == decode("\n".join(parts)) == data


@given(st.text("ABC", min_size=20, max_size=200), st.integers(170, 600))
def test_no_part_of_a_letters_scroll_passes_for_bytes(clue, length):
    scroll = encode(clue.encode(), alphabet="letters", seed=1)
    parts = chat_parts(scroll, length, alphabet="letters")
    assert max(map(len, parts)) <= length
    assert all(len(part.split("  ")) % 3 for part in parts)
    assert b"".join(decode(part, alphabet="letters") for part in parts).strip() == clue.encode()


def test_parts_are_numbered_unless_there_is_one():
    assert chat_parts(A + "\n") == [A]
    parts = chat_parts(encode(bytes(500), seed=1), 200)
    assert len(parts) > 99
    assert all(part.startswith(f"({n}/{len(parts)}) ") for n, part in enumerate(parts, 1))


def test_parts_of_two_scrolls_are_told_apart():
    one, other = (chat_parts(encode(b"Beware the mimic", seed=seed), 500) for seed in (1, 2))
    assert len(one) == len(other) == 2
    assert re.match(r"\(1/2\) #\d{4} [A-Z]", one[0])
    with pytest.raises(DamagedScrollError, match="Part 2 of 2 belongs to another scroll"):
        decode(f"{one[0]}\n{other[1]}")


@pytest.mark.parametrize("length", range(200, 260, 9))
def test_a_part_ends_between_characters(length):
    message = "钥匙在井底 é 🗝，快去找" * 5
    parts = chat_parts(encode(message.encode(), "zh", seed=1), length)
    assert "".join(decode(part).decode() for part in parts) == message
    first, *_ = chat_parts(encode(message.encode(), "zh", keyword="k", seed=1), length, keyword="k")
    assert message.startswith(decode(first, keyword="k").decode())


def test_a_character_is_cut_only_if_no_part_could_hold_it():
    parts = chat_parts(encode("🗝🗝".encode(), "zh", seed=1), 50)
    assert decode("\n".join(parts)).decode() == "🗝🗝"


def test_parts_too_short_for_a_character_are_refused():
    with pytest.raises(OptionError, match="too short"):
        chat_parts(encode(b"abc"), 15)


@pytest.mark.parametrize(
    ("scroll", "message", "part"),
    [
        (f"(2/3) {B}", b"b", (2, 3)),
        (f"{B} （2／3）", b"b", (2, 3)),
        (f"(2/3) #4821 {B}", b"b", (2, 3)),
        (f"**(1/2)** \\#4821{A}\n(2/2)\n#4821 {B}", b"ab", None),
        (f"12/29 - 10:32\n{A}\n2/3 {B}", b"ab", None),
        (f"(1/1) {A}", b"a", None),
        (f"[5/12, 9:41] (1/2) {A}\n[5/12 21:42] (2/2) {B}", b"ab", None),
        (f"[1/2/2026 9:41] {A}\n[2026/1/3 9:42] {B}", b"ab", None),
        (f"{A} (1/2)\n{B} (2/2)", b"ab", None),
        (f"> (1/2) {A} (2/2) {B}", b"ab", None),
    ],
)
def test_one_part_or_all_of_them_decode(scroll, message, part):
    assert decode(scroll) == message
    assert lone_part(scroll) == part


@pytest.mark.parametrize(
    ("scroll", "words"),
    [
        (f"(1/3) {A}\n(3/3) {C}", "Part 2 of 3 is missing"),
        (f"(2/3) {B}\n(3/3) {C}", "Part 1 of 3 is missing"),
        (f"(1/3) {A}\n(2/3) {B}", "Part 3 of 3 is missing"),
        (f"(2/2) {B}\n(1/2) {A}", "Part 1 of 2 is out of order"),
        (f"(1/3) {A}\n(3/3) {C}\n(2/3) {B}", "Part 3 of 3 is out of order"),
        (f"(1/2) {A}\n(1/2) {A}\n(2/2) {B}", "Part 1 of 2 is there twice"),
        (f"(1/2) {A}\n(2/3) {B}", "Part 2 of 3 belongs to another scroll"),
        (f"(1/2) #4821 {A}\n(2/2) #0377 {B}", "Part 2 of 2 belongs to another scroll"),
        (f"(1/2) {A}\n(2/2) #0377 {B}", "Part 2 of 2 belongs to another scroll"),
        (f"{A}\n(3/3) {C}", "before part 3 of 3 have no part number"),
        (f"(1/3) {A}\n(2/3)\n(3/3) {C}", "Part 2 of 3 has no spells"),
    ],
)
def test_a_gap_or_a_wrong_order_is_never_passed_over(scroll, words):
    with pytest.raises(DamagedScrollError, match=words) as caught:
        decode(scroll)
    (problem,) = caught.value.problems
    assert (problem.kind, scroll[problem.start : problem.end].split()[0]) == ("parts", problem.text)
    assert problem.line == 1 + scroll.count("\n", 0, problem.start)


def test_a_gap_is_found_far_into_a_long_scroll():
    parts = chat_parts(encode(bytes(range(256)) * 8, seed=1))
    del parts[40]
    with pytest.raises(DamagedScrollError, match=f"Part 41 of {len(parts) + 1} is missing"):
        decode("\n".join(parts))


def test_with_a_keyword_only_the_first_part_reads_alone():
    first, second, *_ = chat_parts(encode(b"x" * 99, keyword="secret", seed=1))
    assert set(decode(first, keyword="secret")) == {ord("x")}
    with pytest.raises(DamagedScrollError, match="cannot be read alone"):
        decode(second, keyword="secret")


@pytest.mark.parametrize(
    "mark",
    [r"\(N/3\)", r"(N\/3)", "(**N/3**)", "(N&#x2F;3)", "(N/\n> 3)", "(N/\u200b3)", "[N/3]"],
)
def test_a_gap_is_noticed_however_the_numbers_are_written(mark):
    scroll = "\n".join(f"{mark.replace('N', number)} Light  Wish  Gate" for number in "13")
    with pytest.raises(DamagedScrollError, match="Part 2 of 3 is missing"):
        decode(scroll)


def test_a_gap_is_noticed_in_another_scripts_digits():
    with pytest.raises(DamagedScrollError, match="Part 2 of 3 is missing"):
        decode(f"(१/३) {A}\n(३/३) {C}")
