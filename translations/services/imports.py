"""Importing and exporting files, for the admin and the commands alike."""

from django.conf import settings
from django.contrib.auth.models import AbstractUser

from translations.core.catalogue import ENGLISH
from translations.core.files.contents import Contents, Limits
from translations.core.files.exporting import export_contents, exported_language
from translations.core.files.formats import FORMATS, read_contents
from translations.core.files.merging import merge
from translations.core.files.reports import Report
from translations.core.language_names import Languages
from translations.core.rules.draft import Draft
from translations.core.rules.records import Records
from translations.core.rules.spelling import tidy_code
from translations.current import current_records
from translations.languages import NATIVE_NAMES
from translations.models import Revision
from translations.services.permanence import records_for_database
from translations.services.revisions import catalogue_lock, new_draft, save_revision


def file_limits() -> Limits:
    return Limits(settings.BASEDND_MAX_CATALOGUE_BYTES, settings.BASEDND_MAX_CATALOGUE_ROWS)


def read_import(data: bytes, *, lang: str = "", encoding: str = "") -> Contents:
    # A column may be headed with `lang`, even if that is an invented language.
    languages = _languages(current_records(), also=tidy_code(lang))
    return read_contents(data, file_limits(), lang=lang, encoding=encoding, languages=languages)


def preview_import(
    contents: Contents,
    author: AbstractUser | None = None,
    *,
    overwrite: bool = False,
    keep_variants: bool = False,
) -> tuple[Draft, Report]:
    """Work out what an import would do. `draft.verify()` raises its refusals."""
    draft = new_draft(author)
    languages = _languages(draft.base, keep_variants=keep_variants)
    return draft, merge(draft, contents, languages, _site_id(), overwrite=overwrite)


def apply_import(
    contents: Contents,
    author: AbstractUser | None = None,
    *,
    filename: str,
    fingerprint: str | None = None,
    **options: bool,
) -> tuple[Draft, Report]:
    """Import all or nothing. With a preview's `fingerprint`, only if that is what would happen."""

    def prepare() -> tuple[Draft, Report]:
        draft, report = preview_import(contents, author, **options)
        if fingerprint is not None and fingerprint != draft.fingerprint():
            draft.refuse("The catalogue has changed since the preview.")
        draft.verify()
        return draft, report

    # A large file takes seconds to prepare, and on SQLite the lock makes every other save wait.
    draft, report = prepare()
    with catalogue_lock():
        if current_records() is not draft.base:
            draft, report = prepare()
        note = "".join(filter(str.isprintable, filename))
        save_revision(draft, Revision.Kind.IMPORT, author, note)
    return draft, report


def export_file(
    suffix: str,
    lang: str | None = None,
    author: AbstractUser | None = None,
    confirmation: str | None = None,
) -> bytes:
    """Return one language or all in one of the `FORMATS`. A spells.db makes its names permanent."""
    lang = exported_language(current_records(), lang) if lang else None
    records = (
        records_for_database(lang, author, confirmation) if suffix == "db" else current_records()
    )
    return FORMATS[suffix](export_contents(records, lang, _site_id()))


def _languages(records: Records, *, also: str = "", keep_variants: bool = False) -> Languages:
    native = {name: code for code, name in NATIVE_NAMES.items()}
    given = {record.name: code for code, record in records.languages.items()}
    existing = {ENGLISH, also, *records.languages} - {""}
    return Languages(existing, native | given, keep_variants)


def _site_id() -> str:
    """Return what tells this site from others, and survives a backup: when it was set up."""
    first = Revision.objects.order_by("id").first()
    return first.created_at.isoformat(timespec="milliseconds") if first else ""
