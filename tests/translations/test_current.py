"""Keeping up with the catalogue while others change it."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from translations import current
from translations.models import CatalogueState, Translation
from translations.storage import read_ledger

pytestmark = pytest.mark.django_db(transaction=True)


def in_threads(job, count=1):
    def run(_):
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def rename_wish(name):
    Translation.objects.filter(lang="fr", key="wish").update(tran=name)
    CatalogueState.objects.update(stamp=name)


def wish():
    return current.current_ledger().live_name("fr", "wish")


def test_changes_that_land_during_a_read_neither_prolong_it_nor_get_lost(monkeypatch):
    later = iter(["Second", "Third"])

    def overtaken_read():
        in_threads(lambda: rename_wish(next(later)))
        return read_ledger()

    rename_wish("First")
    monkeypatch.setattr(current, "read_ledger", overtaken_read)
    assert [wish(), wish()] == ["First", "Second"]


def test_threads_that_notice_a_change_together_share_one_read(monkeypatch):
    reads, together = [], Barrier(4)

    def counted_read():
        reads.append(True)
        return read_ledger()

    def ask():
        together.wait()
        return wish()

    rename_wish("Together")
    monkeypatch.setattr(current, "read_ledger", counted_read)
    assert in_threads(ask, 4) == ["Together"] * 4
    assert len(reads) == 1
