"""Saving a draft as a revision. Every change to the catalogue goes through here."""

import logging
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.contrib.auth.models import AbstractUser
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from translations.core.bundled import DATA_DIR, bundle_digest, read_bundle
from translations.core.rules import reverting
from translations.core.rules.draft import Draft
from translations.core.rules.problems import Problem, UnconfirmedError, quote
from translations.core.rules.upgrading import upgrade
from translations.core.rules.warnings import draft_warnings
from translations.current import current_records
from translations.models import CatalogueState, Change, Revision, Suggestion
from translations.permissions import editing_rights
from translations.services.tables import BATCH_SIZE, write_rows

logger = logging.getLogger(__name__)

_LISTED_SUGGESTIONS = 10


def new_draft(author: AbstractUser | None = None) -> Draft:
    """Return a draft with the author's rights. Outside `revising` it is never saved."""
    records = current_records()
    return Draft(records) if author is None else Draft(records, editing_rights(author))


@contextmanager
def catalogue_lock() -> Iterator[None]:
    """Run a block in a transaction during which nobody else changes the catalogue."""
    with transaction.atomic():
        # SQLite has no row locks, but its transactions begin by taking the only write lock.
        state = CatalogueState.objects.select_for_update()
        state.get_or_create(pk=1, defaults={"version": secrets.token_hex(16)})
        yield


@contextmanager
def locked_draft() -> Iterator[Draft]:
    """Yield a draft of the latest catalogue, and then save it without checks or a log."""
    with catalogue_lock():
        draft = new_draft()
        yield draft
        write_rows(draft.writes())


@contextmanager
def revising(
    kind: Revision.Kind,
    author: AbstractUser | None = None,
    *,
    note: str = "",
    confirmation: str | None = None,
) -> Iterator[Draft]:
    """Yield a draft of the latest catalogue, then check it, save it and log it, or do nothing.

    The catalogue is locked, so what the block reads is still true when it is saved. Raises
    `RefusedError` if a rule is broken. With a `confirmation`, even an empty one, warnings raise
    `UnconfirmedError` until it is that error's confirmation.
    """
    with catalogue_lock():
        draft = new_draft(author)
        yield draft
        draft.verify()
        draft.warnings += _lost_suggestions(draft)
        if confirmation is not None and (warnings := draft_warnings(draft)):
            error = UnconfirmedError(warnings)
            if confirmation != error.confirmation:
                raise error
        save_revision(draft, kind, author, note)


def save_revision(
    draft: Draft, kind: Revision.Kind, author: AbstractUser | None, note: str
) -> None:
    """Save and log a verified draft of the latest catalogue. Call it inside `catalogue_lock`."""
    differences = draft.differences()
    if differences or draft.new_names() or kind == Revision.Kind.EXPORT:
        revision = Revision.objects.create(
            kind=kind,
            note=note,
            author_id=author.pk if author else None,
            had_author=author is not None,
            size=len(differences),
        )
        # The first load has no earlier state to go back to.
        if draft.base.spells:
            changes = [Change.from_difference(revision, row) for row in differences]
            Change.objects.bulk_create(changes, BATCH_SIZE)
    write_rows(draft.writes())


def revert(
    changes: Iterable[Change],
    author: AbstractUser | None = None,
    *,
    confirmation: str | None = None,
) -> int:
    """Undo changes in a new revision, and return the number of rows put back."""
    changes = list(changes)
    note = ", ".join(sorted({f"#{change.revision_id}" for change in changes}))
    differences = [change.difference() for change in changes]
    with revising(Revision.Kind.REVERT, author, note=note, confirmation=confirmation) as draft:
        reverting.revert(draft, differences)
    return len(draft.differences())


def load_bundled(folder: Path = DATA_DIR) -> None:
    """Apply the bundled data to every row that no import or curator has decided.

    Costs one query if this version of the data has been loaded already.
    """
    digest = bundle_digest(folder)
    if CatalogueState.objects.filter(bundle_digest=digest).exists():
        return
    bundle = read_bundle(folder)
    with revising(Revision.Kind.BUNDLE) as draft:
        for reason in upgrade(draft, bundle):
            logger.warning("A bundled name was left out: %s", reason)
        CatalogueState.objects.update(bundle_digest=digest)


def _lost_suggestions(draft: Draft) -> list[Problem]:
    """Warn of the users' suggestions that would go with a deleted spell or language."""
    base, records = draft.base, draft.records
    spells = base.spells.keys() - records.spells.keys()
    languages = base.languages.keys() - records.languages.keys()
    lost = Suggestion.objects.filter(Q(spell__key__in=spells) | Q(language__in=languages))
    if not (texts := list(lost.values_list("text", flat=True))):
        return []
    message = _("Users' suggestions that this deletes for good: %(count)d (%(names)s).")
    names = ", ".join(map(quote, texts[:_LISTED_SUGGESTIONS]))
    return [Problem(message % {"count": len(texts), "names": names})]
