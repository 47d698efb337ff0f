import pytest
from django.utils.html import strip_tags
from hypothesis import given, settings
from pytest_django.asserts import assertContains, assertNotContains

from faxanadu import GameState, decode
from faxanadu.core.report import only_in
from faxanadu.forms import SheetForm, sheet_url
from tests.faxanadu.heroes import EXAMPLE, MISCOPIED, NEW_GAME, states

pytestmark = pytest.mark.django_db


def submitted(state):
    """What a browser sends for the sheet of this state."""
    values = {field.name: field.value() for field in SheetForm.from_state(state)}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


@given(states)
@settings(max_examples=40)
def test_the_sheet_holds_every_state(state):
    sheet = SheetForm(submitted(state))
    assert sheet.is_valid()
    assert sheet.state() == state


def test_the_page_opens_on_a_new_game(client):
    assertContains(client.get("/faxanadu/"), NEW_GAME)


def test_a_link_reopens_the_hero(client):
    link = sheet_url(EXAMPLE)
    assert link == "/faxanadu/?mantra=05j%3F0v%3F%2CGMxmNAUzMeA"
    response = client.get(link)
    assert "Lord in Eolis" in strip_tags(response.text)
    assertContains(response, "<dd>45,000</dd>")
    assertContains(response, '<option value="3" selected>Dragon Slayer</option>')
    assertContains(response, "zero, five, small j, question mark")


def test_the_link_uses_the_public_address(client, settings):
    settings.BASEDND_URL = "https://dnd.example.org"
    assertContains(client.get("/faxanadu/"), f"https://dnd.example.org{sheet_url(NEW_GAME)}")


def test_a_refused_mantra_gets_repairs_and_no_sheet(client):
    response = client.get(sheet_url(MISCOPIED))
    assertContains(response, f'value="{MISCOPIED}"')
    assertContains(response, "The checksum fails")
    assertContains(response, "Character 1 is zero, not capital O.")
    assertNotContains(response, 'id="sheet"')


@pytest.mark.parametrize("typed", ["<script>x</script>", "\0\0\0\0", "A" * 3000], ids=range(3))
def test_nonsense_gets_advice(client, typed):
    response = client.get("/faxanadu/", {"mantra": typed})
    assertContains(response, "No repair was found")
    assertNotContains(response, "<script>x")


def test_later_repairs_say_how_they_differ_from_the_first(client):
    response = client.get(sheet_url("05j?0v?,GMxmNAUzMcA"))
    first, second = (found.state for found in response.context["repairs"][:2])
    assertContains(response, f"<dt>Also has</dt><dd>{only_in(second, first)}</dd>")
    assert only_in(GameState(weapon=1, items=(16, 16, 16)), GameState(items=(16,))) == (
        "Long Sword equipped, Red Potion ×2"
    )


def test_a_short_mantra_is_shown_as_typed_with_its_trap(client):
    response = client.get(sheet_url("2if?"))
    assertContains(response, '<code id="mantra-text">2if?</code>')
    assertContains(response, "ends before its fields do")
    assertContains(response, "4 bits past the end")


def test_an_edited_sheet_leads_to_its_link(client):
    response = client.get("/faxanadu/build/", submitted(decode(EXAMPLE)))
    assert response.url == f"{sheet_url(EXAMPLE)}#hero"


def test_gaps_in_a_list_close_up(client):
    response = client.get("/faxanadu/live/", submitted(GameState()) | {"items_5": 16})
    assertContains(response, GameState(items=(16,)).mantra)


def test_a_bad_sheet_keeps_its_other_values(client):
    sheet = submitted(decode(EXAMPLE)) | {"magic": 8}
    response = client.get("/faxanadu/build/", sheet)
    assertContains(response, "Select a valid choice", status_code=400)
    assertContains(response, '<option value="3" selected>Dragon Slayer', status_code=400)
    assert client.get("/faxanadu/live/", sheet).status_code == 400


def test_the_games_names_are_marked_as_english_on_a_translated_page(client):
    mantra = {"mantra": "05j?0v?,GMxmNAUzMeA"}
    page = client.get("/faxanadu/", mantra, headers={"Accept-Language": "zh-CN"}).text
    assert '<option value="1" lang="en">Aspirant (500 G)</option>' in page
    assert '<td><span lang="en">Lord</span> ' in page
