"""Duplicating a hunt, and its file."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertNotContains

from history.export import exported_files
from history.links.services import create_link
from history.models import Entry
from puzzles.hunts.building import step_values
from puzzles.hunts.importing import FILE_BYTES
from puzzles.hunts.models import Hunt
from tests.api import ApiClient
from tests.forms import submit
from tests.puzzles.hunts.samples import STEPS, answer, join, make_hunt, read
from tests.site.released_site import answers_of_1_1_0

pytestmark = pytest.mark.django_db


@pytest.fixture
def hunt(owner):
    classic = {"text": "Naïve\n北", "alphabet": "bytes", "lang": "zh", "keyword": "Clé"}
    return make_hunt(owner, [*STEPS, classic | {"look": "diary", "method_hints": True}])


@pytest.fixture
def file(master, hunt):
    return master.get(f"{hunt.get_absolute_url()}download/").json()


def upload(client, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return submit(client.get("/hunts/upload/"), "upload", file=SimpleUploadedFile("h.json", data))


def contents(hunt):
    steps = [(step_values(step), step.message, step.spells) for step in hunt.steps.all()]
    return hunt.intro, steps


def newest():
    return Hunt.objects.latest("pk")


def test_a_duplicate_is_made_once_and_has_no_links_or_teams(master, hunt, link):
    join(link)
    page = master.get(hunt.get_absolute_url())
    for _ in range(2):
        submit(page, "duplicate")
    copy = Hunt.objects.exclude(pk=hunt.pk).get()
    assert (copy.entry.title, contents(copy)) == ("Copy of Lantern", contents(hunt))
    assert (copy.teams.count(), copy.entry.links.count(), hunt.teams.count()) == (0, 0, 1)


def test_a_full_history_takes_no_copy(master, hunt, file, settings):
    settings.BASEDND_STORAGE_BYTES = hunt.entry.size + 1000
    assertContains(submit(master.get(hunt.get_absolute_url()), "duplicate"), "storage limit")
    assertContains(upload(master, file), "storage limit", status_code=400)
    assert Entry.objects.count() == 1


def test_the_file_has_no_teams_or_addresses_and_the_api_takes_it_unchanged(
    owner, stranger, hunt, link, file
):
    team = join(link).context["team"]
    exported = ApiClient(owner).get(f"/api/v1/hunts/{hunt.entry.code}/export")
    assert exported.json() == file
    assert exported["Content-Disposition"] == 'attachment; filename="Lantern.json"'
    for secret in (team.name, team.token, link.token, hunt.entry.code, hunt.steps.first().code):
        assert str(secret) not in exported.text
    assert ApiClient(stranger).post("/api/v1/hunts", file).status_code == 201
    assert (newest().entry.owner, contents(newest())) == (stranger, contents(hunt))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_upload_is_the_same_spell_for_spell(master, hunt, file, encoding):
    text = json.dumps(file, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assertNotContains(upload(master, text.encode(encoding)), "new scroll")
    assert newest() != hunt
    assert (newest().entry.title, contents(newest())) == ("Lantern", contents(hunt))


def test_the_hunt_in_an_accounts_export_is_accepted(master, owner, hunt):
    [data] = [data for path, data in exported_files(owner) if path.endswith("/hunt.json")]
    upload(master, data)
    assert newest() != hunt
    assert contents(newest()) == contents(hunt)


def test_a_hunt_exported_by_1_1_0_keeps_its_scrolls_and_can_be_played(master, owner):
    old = answers_of_1_1_0()["exported_hunt"]
    upload(master, old)
    made = ApiClient(owner).post("/api/v1/hunts", old).json()
    for step, new, uploaded in zip(
        old["steps"], made["steps"], Hunt.objects.earliest("pk").steps.all(), strict=True
    ):
        assert new == step | {"id": new["id"], "look": "scroll", "method_hints": False}
        assert uploaded.spells == step["spells"]
    played = answer(join(create_link(newest().entry)), "belfry", "Door 12 west", "cellar")
    assertContains(played, "The lantern is yours")


def test_a_step_that_1_1_0_locked_can_be_unlocked(master):
    upload(master, answers_of_1_1_0()["exported_hunt"])
    locked = newest().steps.all()[1]
    page = master.get(f"{newest().get_absolute_url()}edit/")
    submit(page, **{f"{locked.code.hex}-keyword_from_previous": []})
    locked.refresh_from_db()
    assert (locked.keyword, read(locked)) == ("", "DOOR 12 WEST")


def test_a_scroll_that_would_no_longer_be_written_is_kept(master, owner):
    spells = make_hunt(owner, [{"text": "Go 35"}]).steps.get().spells
    upload(master, {"steps": [{"text": "Go 3.5", "keyword": "z", "spells": spells}]})
    assertContains(submit(master.get(f"{newest().get_absolute_url()}edit/")), "The hunt is saved")
    assert (newest().steps.get().text, newest().steps.get().spells) == ("Go 3.5", spells)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"spells": "Homebrew Hex  Wish"}, "OLD WELL"),
        ({"lang": "tlh"}, "OLD WELL"),
        ({"text": "Oldwell"}, "OLDWELL"),
        ({"keyword": "rope"}, "OLD WELL"),
    ],
)
def test_a_scroll_that_does_not_read_as_its_clue_here_is_written_again(
    master, file, change, message
):
    file["steps"][0] |= change
    assertContains(upload(master, file), "Step 1 has a new scroll")
    first, *others = newest().steps.all()
    assert (read(first), first.lang) == (message, "en")
    assert [step.spells for step in others] == [step["spells"] for step in file["steps"][1:]]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b'{"steps": [\n{"text": "Ga', "line 2"),
        (b"[" * 100_000, "not valid JSON"),
        (b"PK\3\4", "ZIP file"),
        ('{"title": "Clé"}'.encode("cp1252"), "Line 1 is not valid UTF-8"),
        (b'{"steps": [{"text": "\\ud800"}]}', "not valid JSON"),
        (b" " * (FILE_BYTES + 1), "at most 4"),
        ([], "not a hunt"),
        ({"format": 1, "kind": "hunt"}, "not a hunt"),
        ({"steps": []}, "1 to 30 steps, and this has 0"),
        ({"steps": [{"text": "a"}] * 31}, "1 to 30 steps, and this has 31"),
        ({"steps": [{"text": "a"}, 7]}, "Step 2: "),
        ({"steps": [{"text": "a"}], "steps.x": 1}, "steps.x: A hunt has no such key"),
        ({"steps": [{"text": "a"}, {"text": "b", "look": "map"}]}, "Step 2: look: This cannot be"),
        ({"steps": [{"text": "a", "hints": "Look up"}]}, "Step 1: hints: This must be a list"),
        ({"steps": [{"text": "a", "answers": [4721]}]}, "Step 1: answers: This must be text"),
        ({"title": "a" * 300, "steps": [{"text": "a"}]}, "title: The limit is"),
        ({"steps": [{"text": "a"}, {"text": "a", "lang": "xx"}]}, "Step 2: Unknown language"),
        ({"steps": [{"text": "a", "hints": ["b"] * 11}]}, "Step 1: hints: "),
        ({"steps": [{"scroll": "0" * 32}]}, "Step 1: scroll: "),
        ({"intro": "a" * 2001, "steps": [{"text": "a"}]}, "intro: The limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_problem_and_saves_nothing(master, content, words):
    assertContains(upload(master, content), words, status_code=400)
    assert not Entry.objects.exists()


def test_a_bad_files_problem_is_in_the_readers_language(master, settings):
    master.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    assertContains(upload(master, {"steps": []}), "étapes", status_code=400)
