from functools import partial

import pytest

from history.entries import ENTRY_OVERHEAD, StorageFullError, new_entry, resize_entry
from history.models import Entry
from history.storage import storage_used
from tests.threads import in_threads


def add(user, size):
    with new_entry(user, "scroll", size=size - ENTRY_OVERHEAD) as entry:
        return entry


def at_once(jobs):
    """Return how many of the jobs found room."""

    def finds_room(job):
        try:
            job()
        except StorageFullError:
            return False
        return True

    return sum(in_threads(*(partial(finds_room, job) for job in jobs)))


@pytest.fixture(autouse=True)
def small_limit(settings):
    settings.BASEDND_STORAGE_BYTES = 4096


def test_the_limit_can_be_met_but_not_passed(owner):
    add(owner, 3072)
    with pytest.raises(StorageFullError, match="1 KiB is left of your storage limit of 4 KiB"):
        add(owner, 1025)
    add(owner, 1024)
    assert storage_used(owner.pk) == 4096


def test_each_user_has_a_limit_of_their_own(owner, stranger):
    add(owner, 4096)
    add(stranger, 4096)
    assert Entry.objects.count() == 2


def test_deleting_makes_room(owner):
    add(owner, 4096).delete()
    add(owner, 4096)
    assert storage_used(owner.pk) == 4096


def test_an_entry_is_not_saved_without_its_body(owner):
    with pytest.raises(KeyError), new_entry(owner, "scroll", size=1):
        raise KeyError
    assert not Entry.objects.exists()


def test_growth_is_limited_and_shrinking_is_not(owner, settings):
    entry = add(owner, 4000)
    with pytest.raises(StorageFullError):
        resize_entry(entry, 4097 - ENTRY_OVERHEAD)
    assert storage_used(owner.pk) == 4000
    settings.BASEDND_STORAGE_BYTES = 1000
    resize_entry(entry, 2000 - ENTRY_OVERHEAD)
    assert storage_used(owner.pk) == 2000


@pytest.mark.django_db(transaction=True)
def test_simultaneous_saves_keep_to_the_limit(owner):
    assert at_once([lambda: add(owner, 1024)] * 12) == 4
    assert storage_used(owner.pk) == 4096


@pytest.mark.django_db(transaction=True)
def test_simultaneous_growth_keeps_to_the_limit(owner):
    entries = [add(owner, ENTRY_OVERHEAD) for _ in range(6)]
    assert at_once([lambda entry=entry: resize_entry(entry, 512) for entry in entries]) == 2
    assert storage_used(owner.pk) == 4096
