import pytest
from pytest_django.asserts import assertContains, assertNotContains

import codec
from history.entries import delete_entry
from history.links.services import create_link
from puzzles.hunts.models import MOST_STEPS, Hunt
from tests.api import ApiClient
from tests.forms import find_form, submit
from tests.puzzles.hunts.samples import answer, join, make_hunt, read, rearrange
from translations.core.catalogue import Catalogue

pytestmark = pytest.mark.django_db


def keys(page):
    return find_form(page)[1]["step"]


def typed(page, position, **values):
    return {f"{keys(page)[position]}-{name}": value for name, value in values.items()}


def editor(master, hunt):
    return master.get(f"/hunts/{hunt.entry.code}/edit/")


def texts(hunt):
    return [step.text for step in hunt.steps.all()]


def scrolls(hunt):
    return {step.code: step.spells for step in hunt.steps.all()}


def test_the_example_saves_once_and_can_be_played(master):
    page = master.get("/hunts/new/?example")
    assert submit(page).wsgi_request.path == submit(page).wsgi_request.path
    hunt = Hunt.objects.get()
    assert [read(step) for step in hunt.steps.all()] == [text.upper() for text in texts(hunt)]
    played, looks = join(create_link(hunt.entry)), []
    for guess in ("old well", "a candle", "bell tower"):
        looks.append(played.context["writing"].look)
        played = answer(played, guess)
    assert looks == ["ledger", "diary", "scroll"]
    assertContains(played, "You have finished")


def test_steps_are_added_moved_and_removed_with_their_typing(master):
    page = master.get("/hunts/new/")
    for clue in ("One", "Two", "Three"):
        page = submit(page, action="add", **typed(page, -1, text=clue, lang="fr"))
    page = submit(page, action=f"remove {keys(page)[3]}")
    page = submit(page, action=f"up {keys(page)[2]}")
    page = submit(page, action=f"down {keys(page)[0]}")
    assert not Hunt.objects.exists()
    submit(page)
    hunt = Hunt.objects.get()
    assert texts(hunt) == ["Three", "One", "Two"]
    assert {(step.lang, step.vocabulary) for step in hunt.steps.all()} == {("fr", 2)}
    assert {(step.method_hints, step.worksheet) for step in hunt.steps.all()} == {(True, "hint")}


@pytest.mark.parametrize(
    "options", [{"text": " Naïve\r\nclue "}, {"text": "Go west", "alphabet": "letters"}]
)
def test_a_picked_scroll_is_copied_exactly_and_outlives_its_entry(master, owner, options):
    saved = ApiClient(owner).post("/api/v1/scrolls", options | {"keyword": "key"}).json()
    page = master.get("/hunts/new/")
    page = submit(page, action=f"remove {keys(page)[0]}")
    submit(submit(page, action="pick", picked=saved["id"]))
    delete_entry(owner.history.get(code=saved["id"]))
    hunt = Hunt.objects.get()
    submit(editor(master, hunt))
    assert hunt.steps.get().spells == saved["scroll"]
    assertContains(answer(join(create_link(hunt.entry)), options["text"]), "You have finished")


def test_a_strangers_scroll_cannot_be_picked(master, stranger):
    saved = ApiClient(stranger).post("/api/v1/scrolls", {"text": "Mine"}).json()
    page = submit(master.get("/hunts/new/"), action="pick", picked=saved["id"])
    assertContains(page, "Choose one of your saved scrolls")


def test_editing_texts_leaves_every_scroll_as_it_was_printed(master, hunt):
    before, page = scrolls(hunt), editor(master, hunt)
    submit(page, **typed(page, 0, text="OLD well!", hints="Deep"))
    assert scrolls(hunt) == before
    assert hunt.steps.first().hints == ["Deep"]


def test_a_new_look_keeps_the_scroll_and_the_other_settings(master, owner):
    hunt = make_hunt(owner, [{"text": "Gate", "vocabulary": 1}])
    before, page = scrolls(hunt), editor(master, hunt)
    submit(page, **typed(page, 0, look="diary"))
    step = hunt.steps.get()
    assert scrolls(hunt) == before
    assert (step.look, step.vocabulary, step.method_hints, step.worksheet) == (
        "diary",
        1,
        False,
        "now",
    )


def test_a_new_answer_rewrites_the_step_that_it_locks_and_says_so(master, hunt):
    page = editor(master, hunt)
    assertContains(submit(page, **typed(page, 1, answers="torch")), "Step 3 has a new scroll")
    last = hunt.steps.last()
    assert (last.keyword, read(last)) == ("torch", "BELL TOWER")


def test_a_step_in_a_language_no_longer_written_can_still_be_edited(master, hunt, monkeypatch):
    monkeypatch.setattr(Catalogue, "writable_languages", property(lambda self: ("fr",)))
    before, page = scrolls(hunt), editor(master, hunt)
    assertContains(submit(page, **typed(page, 0, hints="Deep")), "The hunt is saved")
    assert scrolls(hunt) == before


def test_the_keyword_follows_a_new_order(hunt):
    assert rearrange(hunt, 0, 2, 1).rewritten == [2]
    assert hunt.steps.all()[1].keyword == "Old well"


@pytest.mark.parametrize(
    ("position", "values", "words"),
    [
        (0, {"text": ""}, "Type a clue"),
        (0, {"text": "北"}, "北"),
        (1, {"answers": "42"}, "no letter from A to Z"),
        (1, {"answers": "Z"}, "The keyword “Z” would hide nothing"),
        (0, {"text": "Dig 3.5 ft"}, "3 point 5"),
        (1, {"hints": "\n".join("abcdefghijk")}, "at most 10 hints"),
        (1, {"books": ["llk"]}, "level"),
    ],
)
def test_a_refusal_names_its_cause_and_loses_nothing(master, hunt, position, values, words):
    before, page = scrolls(hunt), editor(master, hunt)
    refused = submit(page, title="Renamed", **typed(page, position, **values))
    assertContains(refused, 'value="Renamed"', status_code=400)
    assert words in " ".join(str(form.errors) for form in refused.context["draft"].steps)
    assert (scrolls(hunt), Hunt.objects.get().entry.title) == (before, "Lantern")


def test_stored_steps_that_could_not_be_written_now_do_not_stop_other_edits(master, hunt):
    hunt.steps.filter(position=0).update(text="Dig 3.5 ft", message="DIG 35 FT")
    hunt.steps.filter(position=1).update(answers=["Z"])
    hunt.steps.filter(position=2).update(keyword="Z")
    before = scrolls(hunt)
    submit(editor(master, hunt), title="Renamed")
    assert (scrolls(hunt), Hunt.objects.get().entry.title) == (before, "Renamed")


def test_a_locked_number_needs_its_keyword(owner):
    hunt = make_hunt(owner, [{"text": "Dragon"}, {"text": "4721", "keyword_from_previous": True}])
    step = hunt.steps.last()
    assert (codec.decode(step.spells, alphabet="letters"), read(step)) == (b"8538", "4721")


def test_the_limit_on_steps_is_stated_and_kept(master, owner):
    hunt = make_hunt(owner, [{"text": "a"}] * (MOST_STEPS - 1))
    full = submit(editor(master, hunt), action="add")
    assertContains(full, "A hunt has at most 30 steps.")
    assertNotContains(full, "Add a step")
    assertContains(submit(submit(full, action="add")), "this has 31", status_code=400)
    assert hunt.steps.count() == MOST_STEPS - 1


@pytest.mark.slow
def test_the_largest_hunt_can_be_saved_from_its_page(master, owner):
    lines = [f"{n}{'界' * 199}" for n in range(10)]
    step = {"text": "x" * 250, "intro": "界" * 2000, "reward": "界" * 2000, "answers": lines}
    step |= {"hints": ["界" * 500] * 10, "books": ["srd", "srd24", "phb", "phb24", "xge", "tce"]}
    hunt = make_hunt(owner, [step] * MOST_STEPS)
    assertContains(submit(editor(master, hunt)), "The hunt is saved")


def test_a_full_history_keeps_the_typing(master, settings):
    settings.BASEDND_STORAGE_BYTES = 1000
    refused = submit(master.get("/hunts/new/?example"))
    for text in ("storage limit", "Bell tower"):
        assertContains(refused, text, status_code=400)
    assert not Hunt.objects.exists()


def test_two_tabs_that_edit_different_fields_both_count(master, hunt):
    one, other = editor(master, hunt), editor(master, hunt)
    submit(one, **typed(one, 0, text="New well"))
    submit(other, **typed(other, 0, reward="A chain"))
    step = hunt.steps.first()
    assert (read(step), step.reward) == ("NEW WELL", "A chain")


def test_a_stale_tab_does_not_delete_a_step_added_since(master, hunt):
    stale, page = editor(master, hunt), submit(editor(master, hunt), action="add")
    submit(page, **typed(page, 3, text="Crypt"))
    refused = submit(stale, **typed(stale, 0, text="New well"))
    assertContains(refused, "elsewhere while you were editing", status_code=400)
    submit(refused)
    assert texts(hunt) == ["New well", "I weep as I burn", "Bell tower", "Crypt"]


def test_a_new_hunt_is_written_in_the_readers_language(master):
    submit(master.get("/hunts/new/?example", headers={"Accept-Language": "fr"}), "versions")
    assert [step.lang for step in Hunt.objects.get().steps.all()] == ["fr"] * 3


@pytest.mark.parametrize("is_removed_first", [True, False])
def test_a_step_changed_in_another_tab_is_not_removed_unseen(master, hunt, is_removed_first):
    stale, other = editor(master, hunt), editor(master, hunt)
    remove = f"remove {keys(stale)[0]}"
    if is_removed_first:
        stale = submit(stale, action=remove)
    submit(other, **typed(other, 0, hints="A long new hint"))
    warned = submit(stale) if is_removed_first else submit(stale, action=remove)
    assert "so it is still here" in warned.text
    assert "A long new hint" in warned.text
    assert len(texts(hunt)) == 3
    submit(submit(warned, action=remove))
    assert texts(hunt) == ["I weep as I burn", "Bell tower"]


def test_a_clue_that_cannot_be_written_unfolds_the_options(master):
    page = master.get("/hunts/new/")
    unfolded = f'id="options-{keys(page)[0]}" open'
    assert unfolded not in page.text
    assert unfolded in submit(page, **typed(page, 0, text="钟楼")).text
