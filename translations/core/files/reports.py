"""What an import did with each row of a file."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from basednd_common.core.translation import gettext as _
from basednd_common.core.translation import gettext_noop
from translations.core.rules.problems import quote
from translations.core.rules.spelling import tidy_code


class Outcome(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    REVIEWED = "reviewed"  # the name is the same, and is now marked as reviewed
    UNREVIEWED = "unreviewed"
    KEPT = "kept"  # the catalogue already says the same
    PROTECTED = "protected"  # not applied, since a person edited or reviewed the name
    CONFLICT = "conflict"  # not applied, since both the sheet and the catalogue changed it
    OUTDATED = "outdated"  # not applied, since only the catalogue changed it
    UNMATCHED = "unmatched"
    ALTERNATIVE = "alternative"  # a second name for one spell: read, but not written


_EXTRA_COUNTS = {
    Outcome.REVIEWED: gettext_noop("Marked as reviewed: %(count)s."),
    Outcome.UNREVIEWED: gettext_noop("No longer marked as reviewed: %(count)s."),
    Outcome.PROTECTED: gettext_noop(
        "Corrections to edited or reviewed names, not applied: %(count)s."
    ),
    Outcome.CONFLICT: gettext_noop(
        "Conflicts with changes made since the export, not applied: %(count)s."
    ),
    Outcome.OUTDATED: gettext_noop(
        "Changed since the export but not in the sheet, left alone: %(count)s."
    ),
}


class Line(NamedTuple):
    """What became of one row. `old` is the catalogue's value, and `new` the file's."""

    outcome: Outcome
    place: str
    lang: str
    english: str
    old: str
    new: str


@dataclass
class Report:
    spells: list[Line] = field(default_factory=list)
    translations: list[Line] = field(default_factory=list)
    blank_rows: int = 0
    is_workbook: bool = False
    # How many names the import makes permanent.
    permanent: int = 0
    new_languages: list[str] = field(default_factory=list)
    # The code for each language that the file calls something else.
    matched_languages: dict[str, str] = field(default_factory=dict)

    @property
    def has_merged_variants(self) -> bool:
        """Whether a code such as `pt-br` was taken as a language that exists."""
        return any("-" in tidy_code(name) for name in self.matched_languages)

    def lines(self, *outcomes: Outcome) -> list[Line]:
        return [line for line in self.spells + self.translations if line.outcome in outcomes]

    def summary(self) -> list[str]:
        sentences = []
        if self.spells:
            sentence = _("Spells: %(added)s added, %(changed)s changed, %(kept)s kept.")
            sentences.append(sentence % _tally(self.spells))
        sentence = _(
            "Translations: %(added)s added, %(changed)s changed, %(kept)s kept, "
            "%(unmatched)s unmatched."
        )
        sentences.append(sentence % _tally(self.translations))
        counts = Counter(line.outcome for line in self.spells + self.translations)
        sentences += (
            _(sentence) % {"count": f"{counts[outcome]:,}"}
            for outcome, sentence in _EXTRA_COUNTS.items()
            if counts[outcome]
        )
        if self.blank_rows:
            sentence = _("Rows without a translation, skipped: %(count)s.")
            sentences.append(sentence % {"count": f"{self.blank_rows:,}"})
        # python-calamine does not tell these from empty cells, so any workbook may have some.
        if self.is_workbook:
            sentences.append(_("A formula with an error or no saved value counts as empty."))
        if self.permanent:
            sentence = _(
                "Names that are permanent from this import, since other programs write scrolls "
                "from a spells.db: %(count)s."
            )
            sentences.append(sentence % {"count": f"{self.permanent:,}"})
        if self.new_languages:
            sentence = _("New languages: %(codes)s.")
            sentences.append(sentence % {"codes": ", ".join(self.new_languages)})
        return sentences + self.language_notes()

    def language_notes(self) -> list[str]:
        return [
            _("%(name)s is taken as the language %(code)s.") % {"name": quote(name), "code": code}
            for name, code in self.matched_languages.items()
        ]


def _tally(lines: list[Line]) -> dict[str, str]:
    counts = Counter(line.outcome for line in lines)
    counts[Outcome.KEPT] += counts[Outcome.ALTERNATIVE]
    return {outcome: f"{counts[outcome]:,}" for outcome in Outcome}
