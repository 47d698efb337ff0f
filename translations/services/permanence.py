"""Making names permanent before they leave the site in a scroll or a spells.db.

Both functions record the names under the lock that every revision takes, and return what they
saw under it. So a revert that races with them either comes first, and its names are not written,
or comes second, and finds them permanent.
"""

import logging

from django.db import DatabaseError

from basednd_common.core.translation import gettext as _
from translations.core.catalogue import ENGLISH, Catalogue
from translations.core.files.exporting import exported_language
from translations.core.rules.problems import CatalogueError
from translations.core.rules.records import Records, Status
from translations.current import current_records, current_snapshot
from translations.services.revisions import locked_draft

logger = logging.getLogger(__name__)


def catalogue_for_writing(lang: str) -> Catalogue:
    """Return the catalogue to write a scroll in `lang` with. Its live names are permanent.

    The first call after a change records the language's new names. If that fails, as on a full
    disk, they are left out. A scroll must not outlive a rollback of the caller's transaction.
    """
    snapshot = current_snapshot()
    if lang not in snapshot.provisional_languages:
        return snapshot.permanent_catalogue
    try:
        with locked_draft() as draft:
            # The language may have been withdrawn or deleted while this waited for the lock.
            if lang in current_snapshot().provisional_languages:
                for name in draft.records.provisional_names(lang):
                    draft.make_permanent(name)
    except DatabaseError as error:
        logger.warning(
            "New names in %s are not written, as they cannot be recorded: %s", lang, error
        )
        return snapshot.permanent_catalogue
    return draft.records.catalogue(permanent_only=True)


def records_for_database(lang: str | None = None) -> Records:
    """Return the records to export as a spells.db. Their live names are permanent.

    They hold English and `lang`, or else every published language.
    """
    records = _exported(current_records(), lang)
    if not records.provisional_names(ENGLISH, *records.languages):
        return records
    try:
        with locked_draft() as draft:
            records = _exported(draft.base, lang)
            for name in records.provisional_names(ENGLISH, *records.languages):
                draft.make_permanent(name)
    except DatabaseError as error:
        message = _(
            "Nothing was exported: other programs write scrolls from a spells.db, and its new "
            "names could not be recorded (%(error)s). Export a sheet, or try again later."
        )
        raise CatalogueError(message % {"error": error}) from error
    return records


def _exported(records: Records, lang: str | None) -> Records:
    if lang is None:
        codes = [code for code in records.languages if records.status(code) == Status.PUBLISHED]
    else:
        codes = [exported_language(records, lang)]
    return Records(
        {code: row for code, row in records.languages.items() if code in codes},
        records.spells,
        {address: row for address, row in records.translations.items() if address[0] in codes},
        {name: row for name, row in records.names.items() if name.lang in (ENGLISH, *codes)},
    )
