"""Keeping up with the catalogue while others change it."""

import pytest

from tests.threads import in_threads
from translations import current
from translations.models import CatalogueState, Translation
from translations.services.tables import read_records

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def rename_wish(name):
    Translation.objects.filter(lang="fr", key="wish").update(tran=name)
    CatalogueState.objects.update(version=name)


def wish():
    return current.current_records().live_name("fr", "wish")


def test_a_change_that_lands_during_a_read_is_not_lost(monkeypatch):
    later = ["Second"]

    def overtaken_read():
        records = read_records()
        if later:
            in_threads(lambda: rename_wish(later.pop()))
        return records

    rename_wish("First")
    monkeypatch.setattr(current, "read_records", overtaken_read)
    assert wish() == "Second"
