import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codec import DamagedScrollError, decode, encode
from codec.core.reading.diagnosis import MOST_BAD_TRIPLES, MOST_UNKNOWN_NAMES


def damage(scroll):
    with pytest.raises(DamagedScrollError) as caught:
        decode(scroll)
    return caught.value


def places(scroll):
    return [
        (problem.kind, problem.spell, scroll[problem.start : problem.end], problem.suggestions)
        for problem in damage(scroll).problems
    ]


@pytest.mark.parametrize("separator", ["  ", " ", "", ", ", "\n", "\n- "])
@pytest.mark.parametrize(
    ("typo", "suggestions"),
    [
        ("Wihs", ("Wish",)),
        ("Tending", ("Mending", "Sending")),
        ("Mas Heal", ("Mass Heal",)),
        ("Lightnin Bolt", ("Lightning Bolt",)),
        ("Fireballs", ("Fireball",)),
        ("Xyzzy", ()),
    ],
)
def test_a_misspelt_name_has_its_place_and_suggestions(separator, typo, suggestions):
    scroll = separator.join(["Acid Splash", typo, "Simulacrum"])
    assert places(scroll) == [("unknown", 2, typo, suggestions)]


def test_a_misspelt_chinese_name_is_found_without_spaces():
    ((kind, spell, text, suggestions),) = places("酸液飞溅祝原术拟像术")
    assert (kind, spell, text) == ("unknown", 2, "祝原术")
    assert "祝愿术" in suggestions


@pytest.mark.parametrize(
    ("before", "typo", "after", "meant"),
    [
        ("Klingenbann  ", "Wort dee Macht: Tod", "  Klingenbann", "Wort der Macht: Tod"),
        ("グリース  ", "カタルト", "  グリース", "カタパルト"),
        ("ソーマタージー  ", "コマン", "  ドルイド・グローヴ", "コマンド"),
        ("传讯术 ", "景", " 卜筮术", "幻景"),
        ("猎人印记 ", "传击术", " 轰雷剑", "传送术"),  # one of several that are equally near
    ],
)
def test_the_name_that_was_meant_is_suggested_in_any_language(before, typo, after, meant):
    ((_, spell, text, suggestions),) = places(before + typo + after)
    assert (spell, text) == (2, typo)
    assert meant in suggestions


@pytest.mark.parametrize("text", ["<p></p>", "a) ", "[x]", "&nbsp;"])
def test_markup_alone_is_not_the_empty_message(text):
    (problem,) = damage(text).problems
    assert (problem.kind, problem.text) == ("no_spells", text.strip())


def test_a_lost_character_is_damage_since_it_may_have_been_a_letter():
    assert places("Light  \ufffdlight  Light") == [
        ("unknown", 2, "\ufffdlight", ("Blight", "Light"))
    ]


def test_every_kind_of_problem_is_reported_at_once():
    scroll = "Acid Splash  Wihs  Simulacrum\nWish  Wish  Gate\nLight  Wish  Simulacrum  Shield"
    assert places(scroll) == [
        ("unknown", 2, "Wihs", ("Wish",)),
        ("range", 4, "Wish  Wish  Gate", ()),
        ("count", 10, "Shield", ()),
    ]
    error = damage(scroll)
    assert [(problem.line, problem.value) for problem in error.problems] == [
        (1, None),
        (2, 999),
        (3, 10),
    ]
    assert error.partial == (None, None, 97)


@pytest.mark.parametrize("title", ["Notes for Tuesday", "The Light of Dawn"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_text_around_a_scroll_is_named_and_does_not_shift_the_triples(title, gap):
    scroll = f"{title}{gap}{encode(b'hello', seed=1)}{gap}Sent from my phone"
    assert [text for _, _, text, _ in places(scroll)] == [title, "Sent from my phone"]
    assert damage(scroll).partial == tuple(b"hello")


@pytest.mark.parametrize(
    "text",
    [
        "1234 5678 !!!",
        "hello world",
        "\0",
        pytest.param("qqq " * 50_000, id="long", marks=pytest.mark.slow),
    ],
)
def test_text_with_no_spells_says_so(text):
    assert [problem.kind for problem in damage(text).problems] == ["no_spells"]


def test_nothing_after_a_lost_spell_is_offered_as_read():
    names = encode(b"attack at dawn", seed=1).split("  ")
    del names[18]
    error = damage("  ".join(names))
    assert error.problems[-1].value == 41
    assert bytes(error.partial) == b"attack"


@settings(max_examples=5)
@given(st.sets(st.integers(0, 2999), min_size=1, max_size=4), st.sampled_from(["  ", " ", "\n"]))
def test_faults_are_placed_anywhere_in_a_long_scroll(slots, separator):
    names = encode(bytes(range(250)) * 12, seed=1).split("  ")
    for slot in slots:
        names[3 * slot + 1] = "Simulacrun"
    scroll = separator.join(names)
    assert places(scroll) == [
        ("unknown", 3 * slot + 2, "Simulacrun", ("Simulacrum",)) for slot in sorted(slots)
    ]
    for problem in damage(scroll).problems:
        assert problem.line == 1 + scroll.count("\n", 0, problem.start)


@pytest.mark.parametrize(
    ("name", "most"), [("Simulacrun", MOST_UNKNOWN_NAMES), ("Wish", MOST_BAD_TRIPLES)]
)
def test_the_problems_listed_are_capped(name, most):
    error = damage("  ".join([name] * 3000))
    assert (len(error.problems), error.truncated) == (most, True)


def test_the_error_can_cross_between_processes():
    error = damage("Acid Splash  Wihs  Simulacrum")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
