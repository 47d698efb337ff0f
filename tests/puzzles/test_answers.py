import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles.core.answers import Verdict, comparable, judge

RIDDLE = "What has roots that nobody sees?"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("beware the mimic", "Beware the mimic!"),
        ("  opensesame ", "Open\nSesame\n"),
        ("STRASSE", "Straße"),
        ("dont", "Don’t"),
        ("epee", "Épée"),
        ("oeuf", "Œuf"),
        ("room ４", "Room 4."),
        ("钥匙 在井底快", "钥匙在井底，快"),
        ("?！", " ? ! "),
        ("🗝\ufe0f", "🗝"),
    ],
)
def test_case_accents_spacing_and_punctuation_are_ignored(typed, message):
    assert judge(typed, [], message) is Verdict.RIGHT


@pytest.mark.parametrize(
    ("typed", "message"),
    [("room 5", "room 4"), ("open", "opens"), ("!", "?"), ("🗝", "🐉"), ("かき", "かぎ"), (" ", "")],
)
def test_other_differences_count(typed, message):
    assert judge(typed, [], message) is not Verdict.RIGHT


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("A mountain", Verdict.RIGHT),
        ("the alps!", Verdict.RIGHT),
        ("a mountan", Verdict.CLOSE),
        ("a moutnain", Verdict.CLOSE),
        ("teh alps", Verdict.CLOSE),
        ("mountain", Verdict.CLOSE),
        ("what has roots that nobody sees", Verdict.KEEP_GOING),
        ("what has roots that nobody seez", Verdict.KEEP_GOING),
        ("a tree", Verdict.WRONG),
    ],
)
def test_a_riddle_has_several_answers_and_encourages_those_on_the_way(typed, verdict):
    assert judge(typed, ["a mountain", "The Alps"], RIDDLE) is verdict


@pytest.mark.parametrize(("one", "other"), [("1.5", "15"), ("1,5", "１５"), ("-5", " 5")])
def test_a_number_without_its_point_or_sign_is_only_close(one, other):
    assert judge(one, [other], RIDDLE) is judge(other, [], one) is Verdict.CLOSE


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1.5", "1,5"),
        ("1,000", "1000"),
        ("3-1-4", "314"),
        ("10.30", "10:30"),
        ("3,4", "3, 4"),
        ("3,1,4", "3 1 4"),
        ("−5", "-5"),
        ("½", "1 / 2"),
        ("1½ miles", "1 1/2 miles"),
        ("1 ½", "1  1 / 2"),
        ("10²", "10^2"),
        ("5 m²", "5m2"),
        ("C♯", "c#"),
        ("Dig 1,5 ft.", "dig 1.5ft"),
        ("B-5", "b5"),
        ("好，5个", "好5个"),
        ("K♠️!", "k ♠"),
    ],
)
def test_a_number_may_be_written_in_another_way(one, other):
    assert judge(one, [other], RIDDLE) is judge(other, [], one) is Verdict.RIGHT


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("K♠", "K♥"),
        ("2↓ 3→", "2↑ 3←"),
        ("C#", "C"),
        ("50%", "50"),
        ("a≠b", "a=b"),
        ("1/2", "12"),
        ("1 1/2", "11/2"),
        ("1½", "11/2"),
        ("10²", "102"),
        ("1.5 ft", "15 ft"),
        (".5", "5"),
        ("go −5 north", "go 5 north"),
        ("温度-5", "温度5"),
        ("3.142", "3142"),
        ("0,125", "0125"),
        ("1:2", "1.2"),
    ],
)
def test_symbols_count_and_so_do_the_marks_of_a_number(one, other):
    assert Verdict.RIGHT not in (judge(one, [other], RIDDLE), judge(other, [], one))


def test_the_shared_answers_are_judged_rightly(shared):
    _, *rows = (shared / "basednd/answers.tsv").read_text().splitlines()
    assert rows
    for answer, guess, is_right in (row.split("\t") for row in rows):
        assert (judge(guess, [answer], RIDDLE) is Verdict.RIGHT) == (is_right == "yes"), answer


def test_a_short_answer_is_never_close():
    assert judge("1235", ["1234"], RIDDLE) is Verdict.WRONG


@given(st.text().filter(comparable))
def test_any_answer_is_right_when_typed_with_other_spacing(answer):
    assert judge(f" {' '.join(answer)} ", [answer], RIDDLE) is Verdict.RIGHT
