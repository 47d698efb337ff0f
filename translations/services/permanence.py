"""Making names permanent before they leave the site in a scroll or a spells.db.

Names are recorded under the lock that every revision takes. So a revert that races with this
either comes first, and its names are not handed out, or comes second, and finds them permanent.
"""

import logging
from collections.abc import Iterable
from dataclasses import replace

from django.contrib.auth.models import AbstractUser
from django.db import DatabaseError

from basednd_common.core.translation import gettext as _
from translations.core.catalogue import ENGLISH, Catalogue, Name
from translations.core.rules.problems import CatalogueError, Problem
from translations.core.rules.records import Records, Status
from translations.current import current_catalogue, current_snapshot
from translations.models import Revision
from translations.services.revisions import locked_draft, revising

logger = logging.getLogger(__name__)


def keep_names(lang: str, names: Iterable[Name]) -> bool:
    """Make the names that a scroll holds permanent, and say whether the scroll may be handed out.

    It may not if one has been changed since it was drawn, or cannot be recorded, as on a full disk.
    A scroll must not outlive a rollback of the caller's transaction.
    """
    new = {(lang, name.text, name.level) for name in names} - current_snapshot().permanent_names
    if not new:
        return True
    try:
        with locked_draft() as draft:
            base = draft.base
            found = [name for name in base.used if base.with_level(name) in new]
            if set(map(base.with_level, found)) != new:
                return False
            for name in found:
                draft.make_permanent(name)
    except DatabaseError as error:
        logger.warning(
            "New names in %s are not written, as they cannot be recorded: %s", lang, error
        )
        return False
    return True


def catalogue_for_writing(lang: str) -> Catalogue:
    """Return a catalogue whose live names in `lang` are all permanent, having made them so.

    This is for the command, which prints a scroll before it knows which names it will hold.
    """
    catalogue = current_catalogue()
    names = catalogue.names(lang) if lang in catalogue.languages else ()
    if keep_names(lang, (name for name in names if name.live)):
        return catalogue
    return current_snapshot().permanent_catalogue


def records_for_database(
    lang: str | None = None, author: AbstractUser | None = None, confirmation: str | None = None
) -> Records:
    """Log an export as a spells.db, and return its records. Their live names are permanent.

    Their languages are `lang`, or else all the published ones. `revising` explains the rest.
    """
    warning = _(
        "Other programs write scrolls from a spells.db, so every name in it becomes permanent: it "
        "can be replaced, but never given to another level, and its language cannot be deleted. "
        "Names that are not permanent yet: %(count)d."
    )
    note = f"spells-{lang}.db" if lang else "spells.db"
    try:
        with revising(Revision.Kind.EXPORT, author, note=note, confirmation=confirmation) as draft:
            languages = {
                code: row
                for code, row in draft.base.languages.items()
                if (code == lang if lang else row.status == Status.PUBLISHED)
            }
            names = draft.base.provisional_names(ENGLISH, *languages)
            for name in names:
                draft.make_permanent(name)
            draft.warnings.append(Problem(warning % {"count": len(names)}))
    except DatabaseError as error:
        message = _(
            "Nothing was exported: other programs write scrolls from a spells.db, and its new "
            "names could not be recorded (%(error)s). Export a sheet, or try again later."
        )
        raise CatalogueError(message % {"error": error}) from error
    return replace(draft.base, languages=languages)
