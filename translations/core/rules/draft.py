"""An unsaved change to the catalogue, and the rules for each of its rows."""

import hashlib
from collections.abc import Callable

from basednd_common.core.translation import gettext as _
from translations.core.catalogue import ENGLISH
from translations.core.rules.checks import clashes, emptied_levels
from translations.core.rules.problems import Problem, RefusedError, quote
from translations.core.rules.records import (
    Difference,
    LanguageRecord,
    NameRecord,
    Record,
    Records,
    SpellRecord,
    Status,
    TranslationRecord,
    UsedName,
    content_of,
)
from translations.core.rules.spelling import code_error, name_error, text_error

# Decoding tries every language, so their number is bounded.
MAX_LANGUAGES = 200
# Passed to `may_edit` for the right to publish, withdraw and delete languages.
ALL_LANGUAGES = "*"


class Draft:
    """A copy of the records, which can be saved only if every scroll stays readable.

    A `put_` method returns whether it took the row, and otherwise adds to `problems`, so that a
    whole file's problems are found in one go. `place` is where in a file the row came from.
    `verify` adds the rules that concern several rows.

    The admin passes `may_edit`. Commands pass none, and may change anything.
    """

    def __init__(self, base: Records, may_edit: Callable[[str], bool] | None = None) -> None:
        self.base = base
        self.records = base.copy()
        self.may_edit = may_edit or (lambda lang: True)
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self._new_status = Status.DRAFT if may_edit else Status.PUBLISHED
        self.permanent_spells = {name.key for name in base.names}
        self.permanent_languages = {name.lang for name in base.names}
        # The place of each row that has been put, by language, key and text.
        self._places: dict[tuple[str, str, str], str] = {}

    def start_language(self, code: str, place: str = "") -> bool:
        """Add a language: published if a command adds it, and otherwise unpublished."""
        return self.put_language(code, LanguageRecord(status=self._new_status), place)

    def put_language(self, code: str, record: LanguageRecord | None, place: str = "") -> bool:
        error = code_error(code) or self._rights_error(code) or self._language_error(code, record)
        if error:
            return self.refuse(error, code, place=place)
        if record is None:
            for key in [key for lang, key in self.records.translations if lang == code]:
                self._put(code, key, None)
        return self._put(code, "", record, place)

    def put_spell(self, key: str, record: SpellRecord, place: str = "") -> bool:
        error = (
            self._rights_error(ENGLISH)
            or name_error(record.name)
            or text_error(record.school)
            or self.level_change_error(key, record.level)
        )
        if error:
            return self.refuse(error, ENGLISH, key, place)
        return self._put(ENGLISH, key, record, place)

    def remove_spell(self, key: str) -> bool:
        """Remove a spell that has no permanent name. Its translations become unmatched rows."""
        if error := self._rights_error(ENGLISH):
            return self.refuse(error, ENGLISH, key)
        if key in self.permanent_spells:
            message = _("Scrolls may hold %(spell)s, so it cannot be deleted. Retire it instead.")
            return self.refuse(message % {"spell": self.records.spells[key].name}, ENGLISH, key)
        return self._put(ENGLISH, key, None)

    def put_translation(
        self, lang: str, key: str, record: TranslationRecord | None, place: str = ""
    ) -> bool:
        if error := self._rights_error(lang) or self._translation_error(lang, key, record):
            return self.refuse(error, lang, key, place)
        return self._put(lang, key, record, place)

    def put_name(self, name: UsedName, record: NameRecord, place: str = "") -> bool:
        """Add or hide a permanent name. None is ever removed."""
        # A name that is read already may be older than a rule that would now refuse it.
        is_new = name not in self.base.used
        if error := self._rights_error(name.lang) or (is_new and name_error(name.text)):
            return self.refuse(error, name.lang, name.key, place)
        has_language = name.lang == ENGLISH or name.lang in self.records.languages
        if has_language and name.key in self.records.spells:
            self._put(name.lang, name.key, record, place, name.text)
        return True

    def make_permanent(self, name: UsedName, place: str = "") -> None:
        if not self.records.is_permanent(name):
            self.put_name(name, NameRecord(name.text), place)

    def refuse(self, message: str, lang: str = "", key: str = "", place: str = "") -> bool:
        self.problems.append(Problem(message, lang, (key,) if key else (), place))
        return False

    def level_error(self, key: str, level: int) -> str | None:
        """Say why `level` is not this spell's, if it is not."""
        spell = self.records.spells.get(key)
        if error := self.level_change_error(key, level):
            return error
        if spell and spell.level != level:
            return _(
                "%(spell)s is level %(level)d, not level %(other)d. Correct the row, or change "
                "the spell first."
            ) % {"spell": spell.name, "level": spell.level, "other": level}
        return None

    def level_change_error(self, key: str, level: int) -> str | None:
        """Say why a spell cannot be given `level`, if it cannot."""
        spell = self.records.spells.get(key)
        if spell and spell.level != level and key in self.permanent_spells:
            message = _(
                "%(spell)s is level %(level)d and cannot become level %(other)d: "
                "scrolls already written depend on it."
            ) % {"spell": spell.name, "level": spell.level, "other": level}
            return f"{message} {_('Keep its level, or add a spell with another name.')}"
        return None

    def verify(self) -> None:
        """Raise `RefusedError` unless the draft may be saved."""
        problems = self.problems + [
            Problem(message, name.lang, (name.key,), self._place_of(name))
            for name, message in clashes(self.base, self.records)
        ]
        if problems := problems + emptied_levels(self.base, self.records):
            raise RefusedError(problems)

    def writes(self) -> list[Difference]:
        """Return the rows that differ in anything, bookkeeping included."""
        rows = (
            Difference(*address[:2], self.base.record(*address), self.records.record(*address))
            for address in self._places
        )
        return [row for row in rows if row.before != row.after]

    def differences(self) -> list[Difference]:
        """Return the rows whose content changed. Becoming permanent is bookkeeping."""
        return [
            row
            for row in self.writes()
            if content_of(row.before) != content_of(row.after)
            and not (row.before is None and isinstance(row.after, NameRecord))
        ]

    def new_names(self) -> list[UsedName]:
        return [name for name in self.records.used if name not in self.base.used]

    def fingerprint(self) -> str:
        """Return a digest that two drafts share only if they make the same change."""
        changes = [
            (*row[:2], content_of(row.before), content_of(row.after)) for row in self.differences()
        ]
        return hashlib.sha256(ascii(changes).encode()).hexdigest()

    def _put(
        self, lang: str, key: str, record: Record | None, place: str = "", text: str = ""
    ) -> bool:
        self.records.put(lang, key, text, record)
        self._places[lang, key, text] = place
        return True

    def _place_of(self, name: UsedName) -> str:
        lang, text, key = name
        addresses = ((lang, key, text), (lang, key, ""), (ENGLISH, key, ""))
        return next((self._places[each] for each in addresses if each in self._places), "")

    def _rights_error(self, lang: str) -> str | None:
        if self.may_edit(lang):
            return None
        if lang == ENGLISH:
            return _("You may not change the spells. Ask a curator.")
        return _("You may not change %(lang)s. Ask a curator.") % {"lang": quote(lang)}

    def _language_error(self, code: str, record: LanguageRecord | None) -> str | None:
        current = self.records.languages.get(code)
        if code == ENGLISH:
            return _("English is the spells' own language, and takes no translations.")
        keeps_status = current and record and current.status == record.status
        if not keeps_status and not self.may_edit(ALL_LANGUAGES):
            return _("Only a curator can start, publish, withdraw or delete a language.")
        if record is None:
            if code in self.permanent_languages:
                return _(
                    "Scrolls may hold names in %(lang)s, so it cannot be deleted. "
                    "Withdraw it instead."
                ) % {"lang": code}
            return None
        if current is None and len(self.records.languages) >= MAX_LANGUAGES:
            message = _("The catalogue has reached its limit of %(limit)d languages.")
            return message % {"limit": MAX_LANGUAGES}
        return text_error(record.name)

    def _translation_error(
        self, lang: str, key: str, record: TranslationRecord | None
    ) -> str | None:
        if lang not in self.records.languages:
            return _("There is no language %(lang)s.") % {"lang": quote(lang)}
        if record is None:
            return None
        if not key:
            return _("The English name %(name)s has no letters.") % {"name": quote(record.orig)}
        if key not in self.records.spells and (
            error := name_error(" ".join(record.orig.split())) or text_error(record.orig)
        ):
            return error
        return None if record.retired else name_error(record.tran)
