"""A reader and the owner at the same moment. PostgreSQL, which locks rows, is the harder case."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection, transaction
from django.utils import timezone

from history.entries import delete_entries
from history.links.services import create_link, delete_dead_link
from history.models import Entry, ShareLink
from puzzles.guesses import try_answer
from puzzles.models import Attempt
from tests.codec.saving import save

DELETIONS = {
    "the entry": lambda owner: delete_entries(owner, Entry.objects.all()),
    "the account": lambda owner: owner.delete(),
    "the link": lambda owner: delete_dead_link(ShareLink.objects.get()),
}


def is_blocked(deletion, began):
    """Whether the other connection is waiting for this one's lock."""
    if deletion.done():
        deletion.result()
        pytest.fail("The deletion did not wait for the answer.")
    if connection.vendor == "sqlite":
        # This connection holds the only write lock, which every transaction begins by taking.
        return began.wait(0.01)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks "
            "WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone() is not None


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("deleted", DELETIONS)
def test_a_deletion_takes_along_an_answer_that_is_being_recorded(owner, deleted):
    link = create_link(save(owner), "puzzle")
    ShareLink.objects.update(expires_at=timezone.now())
    began = Event()

    def note_begin(execute, sql, *arguments):
        if sql.startswith("BEGIN"):
            began.set()
        return execute(sql, *arguments)

    def delete():
        try:
            with connection.execute_wrapper(note_begin):
                DELETIONS[deleted](owner)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        with transaction.atomic():
            try_answer(link.puzzle, "A guess", address="192.0.2.1")
            deletion = pool.submit(delete)
            while not is_blocked(deletion, began):
                pass
        deletion.result()
    assert not ShareLink.objects.exists()
    assert not Attempt.objects.exists()
