import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from basednd_common.core.qr import qr_data_uri
from history.entries import delete_entry
from history.export import exported_files
from history.links.services import create_link, revoke_link
from puzzles.hunts.models import Miss, Step, Team
from tests.api import ApiClient
from tests.forms import submit
from tests.puzzles.hunts.samples import answer, join, make_hunt, rearrange, reload

pytestmark = pytest.mark.django_db


def page_of(master, hunt, name, **query):
    return master.get(f"/hunts/{hunt.entry.code}/{name}/", query, follow=True)


def test_the_board_shows_each_team_the_furthest_first(master, hunt, link):
    answer(submit(join(link, "<Rats>"), "answer", hint="1"), "<moat>", "pond")
    answer(join(link, "Owls"), "old well")
    page = page_of(master, hunt, "board")
    shown = " ".join(re.sub("<[^>]*>", " ", page.text).split())
    assert re.search(r"Owls Step 2 of 3 Time 0:\d\d.*&lt;Rats&gt; Step 1 of 3", shown)
    assert "Hints 1 Wrong answers 2 Last tried: pond &lt;moat&gt;" in shown


def test_each_link_has_its_own_board(master, owner, hunt, link):
    other = create_link(hunt.entry, label="Tuesday")
    answer(join(other), "tuesdays guess")
    answer(join(link), "mondays guess")
    for query, shown, hidden in (({}, "mon", "tues"), ({"link": other.code}, "tues", "mon")):
        page = page_of(master, hunt, "board", **query)
        assertContains(page, f"{shown}days guess")
        assertNotContains(page, f"{hidden}days guess")
    api, teams = ApiClient(owner), f"/api/v1/hunts/{hunt.entry.code}/teams"
    assert api.get(teams).json()["count"] == 2
    [team] = api.get(teams, {"link": other.code}).json()["items"]
    assert team["link"] == str(other.code)
    of_another_hunt = create_link(make_hunt(owner).entry).code
    assert api.get(teams, {"link": of_another_hunt}).status_code == 404
    assert page_of(master, hunt, "board", link=of_another_hunt).status_code == 404


def test_a_teams_details_are_sent_only_when_opened(master, hunt, link):
    answer(join(link), "first try", "b", "c", "d")
    join(link, "Rats")
    owls, rats = link.teams.order_by("id")
    closed = page_of(master, hunt, "board").text
    opened = page_of(master, hunt, "board", link=link.code, open=owls.code).text
    for detail in ("first try", f'"http://testserver{owls.get_absolute_url()}"'):
        assert (detail in closed, detail in opened) == (False, True)
    assert rats.token not in opened


def test_more_teams_cost_the_board_no_more_queries(master, hunt, link):
    counts = []
    for name in ("Owls", "Rats"):
        answer(join(link, name), "no")
        with CaptureQueriesContext(connection) as queries:
            page_of(master, hunt, "board")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_letting_a_team_pass_never_skips_a_step_that_the_board_did_not_show(master, hunt, link):
    team = join(link)
    path = f"/hunts/{hunt.entry.code}/teams/{Team.objects.get().code}/pass/"
    for _ in range(2):
        master.post(path, {"step": hunt.steps.first().code})
    assertContains(reload(team), "Step 2 of 3")


def test_a_removed_team_is_told(master, hunt, link):
    team = join(link)
    submit(page_of(master, hunt, "board", link=link.code, open=link.teams.get().code), "remove")
    assertContains(reload(team), "has removed the team", status_code=404)


def test_one_print_has_every_handout_with_its_qr_code_and_the_key(master, hunt, link):
    create_link(hunt.entry)
    page = page_of(master, hunt, "print")
    for step, sheet in zip(hunt.steps.all(), page.context["handouts"], strict=True):
        assert (
            "  ".join(each.scroll for each in sheet["handout"].leaves[0].characters) == step.spells
        )
        assert sheet["qr"] == qr_data_uri(f"http://testserver/s/{link.token}/step/{step.code}/")
        for text in (step.message, step.reward, *step.answers, *step.hints):
            assertContains(page, text)
    assert len(page_of(master, hunt, "print", worksheets="on").context["worksheets"]) == 3


def test_one_step_can_be_printed_in_its_look_with_its_hint_slips(master, owner):
    second = {"text": "Gate", "look": "ledger", "method_hints": True, "hints": ["It creaks"]}
    hunt = make_hunt(owner, [{"text": "Old well"}, second])
    page = page_of(master, hunt, "print", step=hunt.steps.last().code, slips="on")
    for text in ("look-ledger", "Step 2</bdi> · Hint 4", "go in pairs"):
        assertContains(page, text)
    assertNotContains(page, "OLD WELL")


def test_a_print_names_the_step_whose_pasted_scroll_is_now_refused(master, hunt):
    first, second, _third = hunt.steps.all()
    hunt.steps.filter(pk=second.pk).update(spells=f"{second.spells} ×2")
    refused = page_of(master, hunt, "print")
    assertContains(refused, "Step 2: Its spells cannot be told apart.", status_code=400)
    assert page_of(master, hunt, "print", step=first.code).status_code == 200


def test_a_print_never_moves_to_another_link(master, hunt, link):
    create_link(hunt.entry)
    revoke_link(link)
    page = page_of(master, hunt, "print", link=link.code)
    assertContains(page, "no QR codes")
    assertNotContains(page, 'class="qr"')


def test_history_follows_the_hunts_clues_and_size(master, owner, hunt):
    def finds(words):
        return hunt.get_absolute_url() in master.get("/history/", {"q": words}).text

    size = owner.history.get().size
    assert [finds("bell tower"), finds("taper")] == [True, True]
    rearrange(hunt, 0, 1)
    assert not finds("bell tower")
    assert owner.history.get().size < size


def test_the_export_has_the_steps_and_the_teams(owner, hunt, link):
    answer(join(link), "moat")
    files = {path.rpartition("/")[2]: content for path, content in exported_files(owner)}
    assert json.loads(files["hunt.json"])["steps"][1]["answers"] == ["candle", "taper"]
    assert json.loads(files["teams.json"])[0]["steps"][0]["guesses"] == ["moat"]
    assert files["step-03.txt"].decode() == hunt.steps.last().spells


def test_deleting_a_hunt_leaves_nothing(hunt, link):
    team = answer(join(link), "moat")
    delete_entry(hunt.entry)
    assert not any(model.objects.exists() for model in (Step, Team, Miss))
    assert reload(team).status_code == 404
