"""The rows of an export, and the baseline by which an import tells what has changed since."""

import hashlib
from typing import NamedTuple, Self

from basednd_common.core.translation import gettext as _
from translations.core.catalogue import ENGLISH
from translations.core.files.contents import Contents, SpellRow, TranslationRow
from translations.core.languages import match_language
from translations.core.rules.problems import CatalogueError, quote
from translations.core.rules.records import Records
from translations.core.rules.spelling import straighten_apostrophes


class Baseline(NamedTuple):
    """A `based_on` cell. It holds digests, since a search and replace would change a name too."""

    # Of the site, language and spell, so that a row copied for use elsewhere has no baseline.
    address: str
    name: str
    reviewed: bool

    @classmethod
    def of(cls, site: str, lang: str, key: str, name: str, *, reviewed: bool) -> Self:
        return cls(_digest(site, lang, key), _digest(straighten_apostrophes(name)), reviewed)

    @classmethod
    def parse(cls, text: str, site: str, lang: str, key: str) -> Self | None:
        """Return the baseline in a cell, if it was made for this site, language and spell."""
        match text.lower().split("-"):
            case ["r" | "u" as review, address, name] if address == _digest(site, lang, key):
                return cls(address, name, review == "r")
        return None

    def has_name(self, name: str) -> bool:
        return self.name == _digest(straighten_apostrophes(name))

    def __str__(self) -> str:
        # The leading letter keeps a spreadsheet from seeing a number or a date.
        return f"{'r' if self.reviewed else 'u'}-{self.address}-{self.name}"


def _digest(*texts: str) -> str:
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:8]


def exported_language(records: Records, lang: str) -> str:
    """Return the code of the language that a caller asked to export."""
    known = [ENGLISH, *sorted(records.languages)]
    if code := match_language(lang, known):
        return code
    message = _("There is no language %(lang)s. Choose from %(known)s.")
    raise CatalogueError(message % {"lang": quote(lang), "known": ", ".join(known)})


def export_contents(records: Records, lang: str | None = None, site: str = "") -> Contents:
    """Return the live and unmatched rows. One language also gets blank rows for what it lacks.

    `site` is any text that tells this site from others, for the rows' baselines.
    """
    languages = [lang] if lang else sorted(records.languages)
    spells = records.live_spells()
    rows = [
        _row(records, code, key, site)
        for code in languages
        for key, spell in spells
        if lang or records.live_name(code, key)
    ]
    rows += (
        TranslationRow(code, record.orig, record.tran)
        for (code, key), record in sorted(records.unmatched().items())
        if code in languages
    )
    return Contents(
        [SpellRow(spell.name, spell.level, spell.school) for key, spell in spells], rows
    )


def _row(records: Records, lang: str, key: str, site: str) -> TranslationRow:
    spell, name = records.spells[key], records.live_name(lang, key)
    row = TranslationRow(lang, spell.name, name, spell.level, spell.school)
    if record := records.translation(lang, key):
        row = row._replace(reviewed=record.reviewed, model_translated=record.model_translated)
    baseline = Baseline.of(site, lang, key, name, reviewed=bool(row.reviewed))
    return row._replace(based_on=str(baseline))
