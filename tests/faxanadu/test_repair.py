from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import mantra_heroes, mantra_repair
from faxanadu import FieldError, MantraError, decode, repair
from faxanadu.core.alphabet import strip_spacing
from faxanadu.core.repairs import diagnose
from tests.faxanadu.heroes import EXAMPLE, MISCOPIED, any_text, states


@pytest.mark.parametrize(
    ("typed", "marked", "explanation"),
    [
        (MISCOPIED, {0}, "Character 1 is zero, not capital O."),
        ("05j?0v?,GMxmNKUzMeA", {13}, "Character 14 is capital A, not capital K."),
        ("O5j?0v?,GMxmNAUzMcA", {0, 17}, "capital O; character 18 is small e, not small c."),
        ("05j?0v?,GMmxNAUzMeA", {10, 11}, "Characters 11 and 12 were swapped."),
        ("05j?0v?,GMxNAUzMeA", {11}, "Small m was left out at character 12."),
        ("05j?0v?,GMxmNAUzMe", {18}, "Capital A was left out at character 19."),
        ("05jj?0v?,GMxmNAUzMeA", {2}, "Small j was written twice at character 3."),
        ("05j?0v?,GMxmNAUzMeA.", {18}, "An extra '.' was written at character 20."),
        ("0_j?0v?,GMxmNAUzMeA", {1}, "Character 2 is five."),
        ("05j?0v?, GM_mNAU_\nMeA", {10, 15}, "Character 11 is small x; character 16 is small z."),
        ("O5j?0v?,GM_mNAUzMeA", {0, 10}, "not capital O; character 11 is small x."),
        ("05j?0v?.GMxmNAUzMeA", {7}, "Character 8 is comma, not '.'."),
        ("05j？0v？，GMxmNAUzMeA", {3, 6, 7}, "character 8 is comma, not '，'."),
        ("05j?0v?,GM*mNAUzMeA", {10}, "Character 11 is small x."),
        (f"“{EXAMPLE}”", {0, 18}, "An extra '“' was written at character 1;"),
    ],
)
def test_each_kind_of_slip_is_found_marked_and_explained(typed, marked, explanation):
    best = repair(typed)[0]
    assert (best.mantra, best.state, best.marked) == (EXAMPLE, decode(EXAMPLE), marked)
    assert explanation in best.explanation


def hyphenated(mantra, hyphen="-"):
    return hyphen.join(mantra[start : start + 4] for start in range(0, len(mantra), 4))


PASTES = [
    *("**{}**", "*{}*", "__{}__", "_{}_", "`{}`", "```\n{}\n```", "||{}||", "[b]{}[/b]", "> {}"),
    *("Password: {}", "Password:{}", "**Mantra**: `{}`", "1. {}", "パスワード：{}"),
    *("My password is {}.", "{} (Eolis, all items)"),
]


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("written", [EXAMPLE, MISCOPIED, hyphenated(EXAMPLE)])
def test_a_pasted_mantra_is_offered(paste, written):
    refusal, repairs = diagnose(paste.format(written))
    assert refusal
    assert repairs[0].mantra == EXAMPLE


@pytest.mark.slow
@given(states, st.sampled_from(PASTES), st.sampled_from(["", " ", "-", " – ", "/", "·"]))
def test_any_pasted_mantra_is_among_the_repairs(state, paste, hyphen):
    repairs = repair(paste.format(hyphenated(state.mantra, hyphen)))
    assert state.mantra in [found.mantra for found in repairs]


def test_what_came_with_a_paste_is_explained_once_and_not_marked():
    best = repair(f"Password: {hyphenated(MISCOPIED)}")[0]
    assert best.explanation == (
        "Read without 'Password:' and '-'; character 1 is zero, not capital O."
    )
    assert best.marked == {0}


def test_a_mantra_is_found_in_a_long_post_and_none_is_made_up_without_it():
    post = "I found this in the box with my old cartridge, and it still works on my console. " * 3
    assert repair(f"{post}\n{EXAMPLE}\n{post}")[0].mantra == EXAMPLE
    assert repair(post) == []


def test_nothing_is_substituted_silently():
    with pytest.raises(MantraError):
        decode(MISCOPIED)
    assert repair(EXAMPLE) == []
    assert diagnose(EXAMPLE) == (None, [])


def test_three_unreadable_characters_are_refused_with_the_limit():
    with pytest.raises(MantraError, match="at most 2 unreadable characters, but this has 3"):
        repair("___" + EXAMPLE[3:])


def test_the_list_is_short_unless_more_is_asked_for():
    typed = "05j?0v?,GM_mNAU_MeA"
    assert len(repair(typed)) == 5
    assert repair(typed, limit=7)[:5] == repair(typed)
    with pytest.raises(FieldError, match="limit: expected 1 to 50"):
        repair(typed, limit=0)


@pytest.mark.slow
@given(states, st.sampled_from(mantra_repair.SLIPS), st.integers())
@settings(max_examples=150)
def test_the_true_mantra_is_always_within_reach(state, slip, seed):
    typed = slip(state.mantra, Random(seed))
    refusal, repairs = diagnose(typed, limit=50)
    assert refusal is None or len(repairs) == 50 or state.mantra in [r.mantra for r in repairs]


@st.composite
def mangled(draw):
    text = list(draw(states).mantra)
    for _ in range(draw(st.integers(1, 3))):
        index = draw(st.integers(0, len(text) - 1))
        text[index : index + draw(st.integers(0, 1))] = draw(st.text("_.*O0lé", max_size=1))
    return draw(st.sampled_from(["{}", '"{}"', *PASTES])).format("".join(text))


@pytest.mark.slow
@given(any_text | mangled())
@settings(max_examples=200)
def test_every_repair_is_valid_and_its_changes_lead_back_to_what_was_typed(typed):
    _, repairs = diagnose(typed)
    assert len({found.mantra for found in repairs}) == len(repairs)
    for found in repairs:
        assert decode(found.mantra) == found.state
        undone = found.mantra
        for change in reversed(found.changes):
            end = change.index + len(change.new)
            assert undone[change.index : end] == change.new
            undone = undone[: change.index] + change.old + undone[end:]
        assert undone == strip_spacing(typed)


@pytest.mark.slow
def test_one_look_alike_slip_in_a_played_game_is_ranked_first():
    rng, ranks = Random(0), []
    while len(ranks) < 200:
        mantra = mantra_heroes.played(rng).mantra
        if (typed := mantra_repair.look_alike(mantra, rng)) != mantra:
            found = [each.mantra for each in repair(typed)]
            ranks.append(found.index(mantra) if mantra in found else 5)
    assert ranks.count(0) >= 180
    assert sum(rank < 5 for rank in ranks) >= 198
