import dataclasses
import doctest
import inspect
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import faxanadu
from faxanadu import FieldError, GameState, MantraError, decode, encode
from tests.faxanadu.heroes import EXAMPLE, EXAMPLE_ARGUMENTS, NEW_GAME, any_text, sealed, states


def test_the_originals_example_by_position_and_by_name():
    assert list(inspect.signature(encode).parameters) == list(EXAMPLE_ARGUMENTS)
    assert encode(*EXAMPLE_ARGUMENTS.values()) == encode(**EXAMPLE_ARGUMENTS) == EXAMPLE
    assert decode(EXAMPLE).as_args() == list(EXAMPLE_ARGUMENTS.values())


def test_the_documented_examples_are_true():
    for results in (doctest.testmod(faxanadu), doctest.testfile("../../docs/mantras.md")):
        assert results.attempted
        assert not results.failed


def test_the_shortest_and_longest_mantras_a_guru_gives():
    assert GameState().mantra == NEW_GAME
    assert GameState(armor=None).mantra == "sFAAAAAAAA"
    most = (7, 15, *[1] * 8, [1] * 8, 3, 3, 3, 7, 31, *[[3] * 4] * 3, [7] * 4, [31] * 8)
    assert encode(*most) == "fM???????z?n?P,f?x??????4"


def test_every_vector_judged_by_the_game(shared):
    words = {"size": "shorter", "length": "length", "checksum": "checksum", "count": "count"}
    lines = (shared / "faxanadu/vectors.jsonl").read_text().splitlines()
    assert len(lines) == 200
    for vector in map(json.loads, lines):
        mantra = vector["mantra"]
        if vector["valid"]:
            assert decode(mantra).as_args() == vector["args"]
            assert (encode(*vector["args"]) == mantra) == vector["canonical"]
            continue
        with pytest.raises(MantraError) as refusal:
            decode(mantra)
        rule = refusal.value.rule
        assert rule == "size" if len(mantra) == 32 else words[rule] in vector["why"]
        if rule == "count":
            assert f"count of {vector['why'].split()[0]}" in str(refusal.value)


@pytest.mark.parametrize(
    ("odd", "canonical"),
    [
        ("BPgAAAQAAAAAAAAAAAAAAAAAAAAAAAA", NEW_GAME),
        ("fFAAAAQAAD", "dFgAAAQAADA"),
        ("4CAA", "sFAAAAAAAA"),
        (sealed("0" * 23 + "0100" + "0" * 19 + "1"), NEW_GAME),
    ],
    ids=["surplus", "ends inside a field", "four characters", "padding not zero"],
)
def test_odd_mantras_load_as_in_the_game(odd, canonical):
    state = decode(odd)
    assert (state.password, state.mantra) == (odd, canonical)
    assert state == decode(canonical)


@pytest.mark.parametrize(
    ("mantra", "rule", "words"),
    [
        ("", "size", "has 0"),
        ("6Bg", "size", "4 to 31"),
        ("?AAAAAQ" + "A" * 25, "size", "has 32"),
        ("A" * 10**6, "size", "over 1,000"),
        (EXAMPLE + "A", "length", "says 19 characters, but it has 20"),
        (EXAMPLE[:-1] + "B", "checksum", "checksum"),
        (sealed("0" * 28 + "000" + "101"), "count", "armors is 5"),
        (sealed("0" * 40 + "1001"), "count", "items is 9"),
        (EXAMPLE.replace(",", "."), "alphabet", "Character 8, '.'"),
        (None, "alphabet", "is text"),
    ],
    ids=range(10),
)
def test_a_refusal_names_its_rule(mantra, rule, words):
    with pytest.raises(MantraError, match=words) as refusal:
        decode(mantra)
    assert refusal.value.rule == pickle.loads(pickle.dumps(refusal.value)).rule == rule


def test_spaces_line_breaks_and_invisible_marks_are_ignored():
    assert decode("\ufeff 05j?0v?,\u00a0GMxmNAUz\r\nMe\u200bA\n").password == EXAMPLE


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("town", 8), ("town", -1), ("town", None), ("town", 1.0), ("title", 16)],
        *[("weapon", 4), ("armor", False), ("shield", "1"), ("magic", 8), ("item", 32)],
        *[("events", [0] * 7), ("events", [0] * 9), ("events", [2] * 8), ("events", 0)],
        *[("weapons", [0] * 5), ("armors", [4]), ("shields", None), ("magics", [None])],
        *[("items", [0] * 9), ("items", "16")],
        pytest.param("title", 10**5000, id="huge"),
    ],
)
def test_a_value_that_does_not_fit_is_refused_by_name(field, value):
    with pytest.raises(FieldError, match=f"^{field}: ") as refusal:
        encode(**EXAMPLE_ARGUMENTS | {field: value})
    assert refusal.value.field == field


def test_any_true_value_sets_a_flag():
    assert encode(**EXAMPLE_ARGUMENTS | {"elfring": 2, "elixir": "yes", "pendant": None}) == EXAMPLE


def test_a_state_is_immutable_and_hashable():
    items = [16]
    state = GameState(items=items)
    items.append(7)
    assert {state} == {GameState(items=(16,))}
    with pytest.raises(dataclasses.FrozenInstanceError):
        state.town = 1


def test_a_changed_copy_forgets_the_old_password():
    moved = dataclasses.replace(decode("4CAA"), armor=0)
    assert moved.password == NEW_GAME


def test_magic_is_named_as_in_the_game():
    assert GameState(magics=(1, 2)).to_dict()["magics"] == ["Thunder", "Fire"]


def test_names_forgive_case_spacing_and_the_originals_spellings():
    state = GameState.from_names(
        town="7",
        title="swordsman",
        weapon="dragon-slayer",
        armor="None",
        special=["magicrod"],
        quests=["Pushed rock"],
        items=["Jack Key", "keyjo", 16],
    )
    events = (0, 0, 1, 0, 0, 0, 0, 0)
    assert state == GameState(
        town=7, title=8, weapon=3, armor=None, magicrod=True, events=events, items=(7, 8, 16)
    )


def test_an_unknown_name_gets_a_suggestion_not_a_guess():
    with pytest.raises(FieldError, match=r"weapon: .*Did you mean Long Sword\?"):
        GameState.from_names(weapon="Long Sord")
    with pytest.raises(FieldError, match="Choose from Eolis, Apolune"):
        GameState.from_names(town="8")


def test_the_report_has_every_field_with_its_bits_and_ends_with_the_tag():
    rows = [" ".join(row.split()) for row in str(decode(EXAMPLE, "my hero")).splitlines()]
    assert rows[:3] == [f"Mantra {EXAMPLE}", "Checksum 211 11010011", "Length 19 10011"]
    assert "Title Lord (15,000 gold, 45,000 experience) 1111" in rows
    assert "Carried items Key Q, Key J, Red Potion 0011 00110 00111 10000" in rows
    assert "Padding ignored 000" in rows
    assert rows[-1] == "Tag my hero"


@given(states)
@settings(max_examples=300)
def test_every_state_comes_back(state):
    assert decode(encode(*state.as_args())) == state
    assert GameState.from_names(**state.to_dict()) == state
    assert 10 <= len(state.mantra) <= 25


@given(any_text | st.text("01", min_size=6, max_size=173).map(sealed))
@settings(max_examples=400)
def test_any_string_gives_a_state_or_a_clear_error(text):
    try:
        state = decode(text)
    except MantraError as error:
        message = str(error)
    else:
        message = str(state)
        assert decode(state.mantra) == state
    assert message.strip().encode()
