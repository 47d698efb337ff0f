"""Starting, trying, publishing, withdrawing and deleting a language."""

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

import codec
from tests.forms import submit
from tests.translations.helpers import (
    ITALIAN,
    admin_url,
    import_file,
    italian,
    name_of,
    revert_latest,
    translate,
    write_scroll,
)
from translations.core.rules.problems import RefusedError
from translations.current import current_catalogue, current_records, public_records
from translations.models import Language
from translations.permissions import appoint_translators

pytestmark = pytest.mark.django_db


def settings_page(client):
    return client.get(admin_url("language_settings", "it"))


def start(client, code):
    return submit(client.get(admin_url("language_add")), "code", code=code)


def test_a_language_is_not_offered_until_it_is_published(as_curator):
    assertContains(start(as_curator, "IT"), "Not published")
    assertContains(submit(settings_page(as_curator), "publish"), "These levels have none: 0, 1")
    import_file(italian())
    assert "it" not in {*current_catalogue().languages, *public_records().languages}
    assertNotContains(as_curator.get("/"), "Italian")

    asked = submit(settings_page(as_curator), "publish")
    assertContains(asked, "10 names becomes permanent")
    submit(asked, "confirmation")
    assertContains(as_curator.get("/"), "Italian")


@pytest.mark.parametrize(
    ("code", "warning"),
    [
        ("sp", "Did you mean es"),
        ("zh-CN", "already has Chinese"),
        ("French", "as fr"),
        ("elvish", "invented"),
    ],
)
def test_a_doubtful_code_is_warned_of_and_stays_possible(as_curator, code, warning):
    asked = start(as_curator, code)
    assertContains(asked, warning)
    assert code.lower() not in current_records().languages
    submit(asked, "confirmation")
    assert code.lower() in current_records().languages


def test_a_trial_makes_nothing_permanent(as_curator, curator):
    import_file(italian(), curator)
    trial = as_curator.get(reverse("language_trial", args=["it"]), {"text": "a"})
    assert [name.text for name in trial.context["names"]] == [ITALIAN[0], ITALIAN[9], ITALIAN[7]]
    assertContains(trial, "reads back as “a”")
    assert len(current_records().provisional_names("it")) == len(ITALIAN)


def test_a_trial_is_for_those_who_may_edit_the_language(client, translator, curator):
    url = reverse("language_trial", args=["it"])
    assert client.get(url).status_code == 302
    client.force_login(translator)
    assert client.get(url).status_code == 403
    client.force_login(curator)
    assert client.get(url).status_code == 404
    start(client, "it")
    assertContains(client.get(url), "no names yet")


def test_a_withdrawn_language_is_read_but_not_written(as_curator):
    import_file(italian())
    scroll = write_scroll("it", b"a")
    submit(settings_page(as_curator), "withdraw")
    with pytest.raises(codec.OptionError):
        write_scroll("it")
    translate("it", "wish", "")
    assert codec.decode(scroll, catalogue=current_catalogue()) == b"a"
    assertNotContains(as_curator.get("/"), "Italian")


def test_a_translator_cannot_publish_by_reverting(as_curator, translator):
    submit(as_curator.get(admin_url("language_settings", "fr")), "withdraw")
    with pytest.raises(RefusedError, match="Only a curator"):
        revert_latest(translator)


def test_an_unused_language_is_deleted_and_can_be_brought_back(as_curator, owner):
    import_file(italian())
    appoint_translators(Language.objects.get(code="it"), [owner])
    asked = submit(settings_page(as_curator), "remove")
    for _click in range(2):
        assert submit(asked, "confirmation").status_code == 200
    owner.refresh_from_db()
    assert ("it" in current_records().languages, owner.is_staff) == (False, False)
    revert_latest()
    assert name_of("it", "light") == "Luce"


def test_a_language_that_was_used_meanwhile_is_not_deleted(as_curator):
    import_file(italian())
    asked = submit(settings_page(as_curator), "remove")
    write_scroll("it")
    assertContains(submit(asked, "confirmation"), "Withdraw it instead")
    assert "it" in current_catalogue().writable_languages
