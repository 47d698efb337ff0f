from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from basednd_common.commands import ToolCommand
from basednd_common.core.charsets import EncodingError
from translations.core.files.contents import Contents, read_file
from translations.core.files.reports import Outcome, Report
from translations.core.rules.problems import RefusedError
from translations.core.rules.warnings import draft_warnings
from translations.services.imports import apply_import, file_limits, preview_import, read_import

_LISTED_ROWS = 50
# Listed only in a dry run, or with -v 2.
_APPLIED = {
    Outcome.ADDED: "Added",
    Outcome.CHANGED: "Changed",
    Outcome.REVIEWED: "Marked as reviewed",
    Outcome.UNREVIEWED: "No longer marked as reviewed",
}
_NOT_APPLIED = {
    Outcome.PROTECTED: "Not applied to names that a person edited or reviewed (--overwrite does)",
    Outcome.CONFLICT: "Changed both in the sheet and since the export (--overwrite applies these)",
    Outcome.OUTDATED: "Changed only since the export (empty their based_on to put them back)",
    Outcome.ALTERNATIVE: "Second names for one spell, which are read but not written",
    Outcome.UNMATCHED: "Could not match (link them in the admin)",
}


class Command(ToolCommand):
    help = "Import a spells.db, or a sheet of spell names (CSV, XLSX, ODS or XLS)."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="list the changes, make none")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace edited and reviewed names too"
        )
        parser.add_argument("--lang", default="", help="the language of rows that name none")
        parser.add_argument("--encoding", default="", help="of a CSV file that is not UTF-8")
        parser.add_argument(
            "--keep-variants", action="store_true", help="start pt-br rather than take it as pt"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path, dry_run = Path(options["file"]), options["dry_run"]
        contents = _read(path, options["lang"], options["encoding"])
        choices = {name: options[name] for name in ("overwrite", "keep_variants")}
        try:
            if dry_run:
                draft, report = preview_import(contents, **choices)
                draft.verify()
            else:
                draft, report = apply_import(contents, filename=path.name, **choices)
        except RefusedError as error:
            # Two variants that were taken as one language may be the cause.
            report = preview_import(contents, **choices)[1]
            notes = [*report.language_notes(), *_notes(report)]
            raise CommandError("\n".join([str(error), *notes])) from error

        in_full = options["verbosity"] > 1
        headings = _APPLIED | _NOT_APPLIED if in_full or dry_run else _NOT_APPLIED
        lines: list[str] = []
        for outcome, heading in headings.items():
            lines += _listing(report, outcome, heading, None if in_full else _LISTED_ROWS)
        lines += (f"Warning: {warning}" for warning in draft_warnings(draft))
        lines += [*report.summary(), *_notes(report)]
        if dry_run:
            lines.append("This was a dry run: nothing was changed.")
        self.stdout.write("\n".join(lines))


def _read(path: Path, lang: str, encoding: str) -> Contents:
    try:
        return read_import(read_file(path, file_limits()), lang=lang, encoding=encoding)
    except EncodingError as error:
        advice = "Save the sheet as UTF-8 or XLSX, or give --encoding, such as cp1252 or mac-roman."
        raise CommandError(f"{error} {advice}") from error


def _notes(report: Report) -> Iterator[str]:
    if report.has_merged_variants:
        yield "Use --keep-variants to start a variant as a language of its own."


def _listing(report: Report, outcome: Outcome, heading: str, limit: int | None) -> Iterator[str]:
    lines = report.lines(outcome)
    if lines:
        yield f"{heading}:"
    for _, place, lang, english, old, new in lines[:limit]:
        if outcome in (Outcome.PROTECTED, Outcome.CONFLICT, Outcome.OUTDATED):
            value = f"{old or '(removed)'}, not {new}"
        else:
            value = f"{old} -> {new}" if old and outcome == Outcome.CHANGED else new
        yield f"  {place}: [{lang}] {english}: {value}"
    if limit and len(lines) > limit:
        yield f"  and {len(lines) - limit:,} more (-v 2 lists all)"
