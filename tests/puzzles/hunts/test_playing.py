import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from history.links.services import create_link, revoke_link
from puzzles.guesses import MISSES_PER_BROWSER
from puzzles.hunts import playing
from puzzles.hunts.building import StepChange, update_hunt
from puzzles.hunts.models import Progress, Team
from tests.forms import submit
from tests.puzzles.hunts.samples import STEPS, answer, join, make_hunt, rearrange, reload
from tests.threads import in_threads

pytestmark = pytest.mark.django_db


def test_each_solve_shows_its_reward_and_opens_the_next(link):
    page = join(link)
    for number, guess in enumerate(["old WELL!", "taper", "belltower"]):
        assertContains(page, f"Step {number + 1} of 3")
        page = answer(page, guess)
        assertContains(page, STEPS[number]["reward"])
    assertContains(page, "You have finished")


def test_a_team_learns_the_keyword_whichever_answer_it_gave(link):
    assertContains(answer(join(link), "old well", "taper"), "<bdi>candle</bdi>")


def test_nothing_unearned_reaches_the_browser(hunt, link):
    first, *later = hunt.steps.all()
    page = answer(join(link), "no")
    start, team = link.get_absolute_url(), page.wsgi_request.path
    paths = [start, team, f"{team}state"]
    for step in later:
        paths += [
            f"{start}step/{step.code}/",
            f"{team}{step.code}/",
            f"{team}{step.code}/worksheet",
        ]
    responses = [page, *(page.client.get(path, follow=True) for path in paths)]
    # The footer's language switch repeats the address that the browser asked for.
    texts = [response.text.replace(response.wsgi_request.path, "") for response in responses]
    received = " ".join(" ".join(texts).lower().split())
    secrets = [first.text, first.reward, "bucket", hunt.entry.title]
    for step in later:
        secrets += [step.text, step.intro, step.reward, str(step.code), *step.answers, *step.hints]
    assert first.intro.lower() in received
    assert [secret for secret in secrets if secret.lower() in received] == []
    assert page.context["scroll"] == first.spells


def test_a_later_step_cannot_be_answered_or_hinted_early(hunt, link):
    page = join(link)
    path = f"{page.wsgi_request.path}{hunt.steps.all()[1].code}/"
    for fields in ({"answer": "candle"}, {"hint": "1"}):
        assertContains(page.client.post(path, fields, follow=True), "Step 1 of 3")
    assert not Progress.objects.exists()


def test_a_qr_code_opens_its_step_only_once_the_team_is_there(hunt, link):
    first, second = (f"{link.get_absolute_url()}step/{s.code}/" for s in hunt.steps.all()[:2])
    assert Client().get(first).url == link.get_absolute_url()
    assertContains(Client().get(second), "Not yet")
    page = join(link)
    assertContains(page.client.get(second), "found this scroll early")
    answer(page, "old well")
    assert page.client.get(second).url == page.wsgi_request.path


def test_teammates_share_progress_and_other_teams_do_not(link):
    page, rivals = join(link), join(link, "Rats")
    teammate = reload(page, Client())
    answer(page, "old well")
    assertContains(reload(teammate), "Step 2 of 3")
    assertContains(teammate.client.get(link.get_absolute_url()), "Go on as Owls")
    assertContains(reload(rivals), "Step 1 of 3")


def test_an_answer_from_a_phone_that_is_behind_is_not_held_against_the_next_step(link):
    page = join(link)
    behind = reload(page, Client())
    answer(page, "old well")
    assertContains(answer(behind, "old well"), "moved on")
    assert not Team.objects.get().misses.exists()


def test_two_phones_that_ask_for_a_hint_open_one(link):
    page = join(link)
    for phone in (page, reload(page, Client())):
        hinted = submit(phone, "answer", hint="1")
    assertContains(hinted, "Water")
    assertNotContains(hinted, "Bucket")


def test_opening_a_hint_keeps_what_was_typed(link):
    assertContains(submit(join(link), "answer", hint="1", answer="old w"), 'value="old w"')


def test_a_form_sent_twice_acts_once(link):
    start = Client().get(link.get_absolute_url())
    page, again = (submit(start, name="Owls") for _ in range(2))
    assert page.wsgi_request.path == again.wsgi_request.path
    for _ in range(2):
        assertContains(answer(page, "moat"), 'value="moat"')
    assert Progress.objects.get().wrong_answers == 1


@pytest.mark.parametrize(
    ("guess", "words"), [("I weep as I burn", "Keep going"), ("candl", "close"), ("sun", "not it")]
)
def test_a_miss_is_told_what_kind_it_is(link, guess, words):
    assertContains(answer(join(link), "old well", guess), words)


def test_one_who_keeps_guessing_is_slowed_and_teammates_are_not(link):
    page = answer(join(link), *(f"guess {n}" for n in range(MISSES_PER_BROWSER)))
    refused = answer(page, "old well")
    assertContains(refused, 'value="old well"', status_code=429)
    assertContains(answer(reload(page, Client()), "old well"), "Step 2 of 3")


def test_only_the_latest_misses_are_kept_but_all_are_counted(hunt, link, monkeypatch):
    monkeypatch.setattr(playing, "MISSES_PER_TEAM", 2)
    team = playing.join(hunt, link, "Owls")
    for guess in "abc":
        playing.answer(team, hunt.steps.first(), guess)
        team.misses.update(created_at=team.created_at.replace(year=2020))
    assert [miss.guess for miss in team.misses.all()] == ["c", "b"]
    assert Progress.objects.get().wrong_answers == 3


@pytest.mark.parametrize(("when", "statuses"), [("now", [200, 200]), ("hint", [404, 200])])
def test_the_printed_worksheet_is_given_when_the_game_master_chose(owner, when, statuses):
    hunt = make_hunt(owner, [{"text": "Gate", "worksheet": when}])
    page = join(create_link(hunt.entry))
    path = f"{page.wsgi_request.path}{hunt.steps.get().code}/worksheet"
    before = page.client.get(path).status_code
    submit(page, "answer", hint="1")
    assert [before, page.client.get(path).status_code] == statuses


def test_a_players_language_lasts_from_step_to_step(link):
    page = join(link)
    page = answer(page.client.get(page.wsgi_request.path, {"lang": "fr"}), "no", "old well")
    assert (page.context["number"], page.context["lang"]) == (2, "fr")


def test_a_name_is_taken_once_in_any_case(link):
    join(link)
    assertContains(join(link, " OWLS "), "already has that name", status_code=400)


def test_a_full_hunt_says_its_limit(link, monkeypatch):
    monkeypatch.setattr(playing, "MOST_TEAMS", 1)
    join(link)
    refused = join(link, "Rats")
    for text in ("it takes 1 teams", 'value="Rats"'):
        assertContains(refused, text, status_code=400)


def test_a_team_belongs_to_its_link(hunt, link):
    page, other = join(link), create_link(hunt.entry)
    path = page.wsgi_request.path
    assert page.client.get(path.replace(link.token, other.token)).status_code == 404
    revoke_link(link)
    assert page.client.get(path).status_code == 410


def test_progress_survives_a_new_order_and_the_page_learns_of_it(hunt, link):
    page = answer(join(link), "old well")
    poll = f"{page.wsgi_request.path}state"
    assert page.client.get(poll).text == page.context["state"]
    rearrange(hunt, 1, 2, 0)
    assert page.client.get(poll).text != page.context["state"]
    assertContains(answer(reload(page), "candle", "bell tower"), "You have finished")


def test_the_trial_is_not_a_team_and_can_start_again(master, hunt, link):
    for _ in range(2):
        page = submit(master.get(hunt.start_path(None)), name="Me")
        assertContains(answer(page, "no", "old well"), "Step 2 of 3")
    assertContains(
        master.get(f"/hunts/{hunt.entry.code}/board/", follow=True), "No team has started"
    )
    assert Team.objects.count() == 1
    assert reload(page, Client()).status_code == 302


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_teams_that_start_at_once_keep_to_the_limit(hunt, link, monkeypatch):
    monkeypatch.setattr(playing, "MOST_TEAMS", 2)
    path = link.get_absolute_url()
    in_threads(*(lambda n=n: Client().post(path, {"name": f"Team {n}"}) for n in range(5)))
    assert Team.objects.count() == 2


def test_a_removed_team_that_answers_is_told_why_it_cannot(link):
    page = join(link)
    link.teams.get().delete()
    assertContains(answer(page, "old well"), "has removed the team", status_code=404)


def test_a_language_can_be_chosen_on_the_page_that_refuses_an_answer(link):
    refused = answer(join(link), "")
    page = refused.client.get(refused.wsgi_request.path, {"lang": "fr"}, follow=True)
    assert page.context["lang"] == "fr"


@pytest.mark.parametrize(
    ("edit", "is_kept"), [({"intro": "Dusk"}, True), ({"text": "Mill"}, False)]
)
def test_work_on_the_worksheet_lasts_as_long_as_its_scroll(hunt, link, edit, is_kept):
    page = join(link)
    update_hunt(hunt, steps=[StepChange(hunt.steps.first(), edit)])
    assert (reload(page).context["work_key"] == page.context["work_key"]) == is_kept
