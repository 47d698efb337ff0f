"""Importing a file, for the admin and the command alike."""

from django.conf import settings
from django.contrib.auth.models import AbstractUser

from translations.files.limits import Limits
from translations.ledger.draft import Draft
from translations.ledger.merging import Report, merge
from translations.ledger.problems import CatalogueError
from translations.ledger.rows import Contents
from translations.models import Revision
from translations.revising import new_draft, revising


class OutdatedPreviewError(CatalogueError):
    """The import would no longer do what its preview showed."""


def file_limits() -> Limits:
    return Limits(settings.BASEDND_MAX_CATALOGUE_BYTES, settings.BASEDND_MAX_CATALOGUE_ROWS)


def preview_import(
    contents: Contents, author: AbstractUser | None = None, *, overwrite: bool = False
) -> tuple[Draft, Report]:
    """Work out what an import would do. Its refusals are in the draft's `problems`."""
    draft = new_draft(author)
    return draft, merge(draft, contents, overwrite=overwrite)


def apply_import(
    contents: Contents,
    author: AbstractUser | None = None,
    *,
    filename: str,
    overwrite: bool = False,
    fingerprint: str | None = None,
) -> tuple[Draft, Report]:
    """Import all or nothing. With a preview's `fingerprint`, only if that is what would happen."""
    note = "".join(filter(str.isprintable, filename))
    with revising(Revision.Kind.IMPORT, author, note=note) as draft:
        report = merge(draft, contents, overwrite=overwrite)
        if fingerprint is not None and fingerprint != draft.fingerprint():
            raise OutdatedPreviewError("The catalogue has changed since the preview.")
    return draft, report
