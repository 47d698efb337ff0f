"""The rows of the editing grid, as they go to the browser and come back."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from django.http import QueryDict
from django.utils.translation import gettext as _

from translations.core.rules import edits
from translations.core.rules.draft import Draft
from translations.core.rules.problems import Problem, quote
from translations.core.rules.records import Records, SpellRecord, TranslationRecord, UsedName
from translations.core.rules.spelling import tidy


class Value(NamedTuple):
    text: str
    reviewed: bool

    @classmethod
    def stored(cls, records: Records, lang: str, key: str) -> Self:
        record = records.translation(lang, key)
        return cls(record.tran, record.reviewed) if record else cls("", reviewed=False)

    @classmethod
    def parse(cls, token: str) -> Self:
        return cls(token[1:], token.startswith("1"))

    @property
    def token(self) -> str:
        return f"{self.reviewed:d}{self.text}"


class Edit(NamedTuple):
    """What a curator saw in a row, and what they left there."""

    seen: Value
    typed: Value

    def is_superseded_by(self, stored: Value) -> bool:
        """Say whether this only reviews a name that someone else has since replaced."""
        return self.typed.text == self.seen.text != stored.text


@dataclass
class Row:
    key: str
    spell: SpellRecord
    record: TranslationRecord | None
    stored: Value
    typed: Value
    former_names: list[str]
    provisional: bool
    suggestions: int = 0
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def posted_rows(data: QueryDict) -> dict[str, Edit]:
    """Return every row of a posted grid, by key."""
    rows = {}
    for name in data:
        kind, _, key = name.partition("-")
        if kind == "seen" and f"text-{key}" in data:
            text = tidy(data.get(f"text-{key}", ""))
            reviewed = bool(text) and (f"reviewed-{key}" in data or "review-all" in data)
            rows[key] = Edit(Value.parse(data.get(name, "")), Value(text, reviewed))
    return rows


def apply_edits(draft: Draft, lang: str, rows: dict[str, Edit]) -> list[str]:
    """Apply the rows that were edited, and return the keys of those that someone else changed."""
    conflicts = []
    for key, (seen, typed) in rows.items():
        if typed == seen:
            continue
        if key not in draft.records.spells:
            message = _("%(name)s cannot be saved: its spell was deleted while you were editing.")
            draft.warnings.append(Problem(message % {"name": quote(typed.text or seen.text)}))
        elif Value.stored(draft.records, lang, key) in (seen, typed):
            edits.translate(draft, lang, key, typed.text, reviewed=typed.reviewed)
        else:
            conflicts.append(key)
    return conflicts


def build_rows(records: Records, lang: str, keys: list[str], posted: dict[str, Edit]) -> list[Row]:
    """Return the rows as they now stand, with whatever the curator typed over them."""
    former, rows = records.former_names(set(keys)), []
    for key in keys:
        stored, edit = Value.stored(records, lang, key), posted.get(key)
        typed = stored
        if edit and edit.typed != edit.seen and not edit.is_superseded_by(stored):
            typed = edit.typed
        record = records.translation(lang, key)
        provisional = bool(record) and not records.is_permanent(UsedName(lang, stored.text, key))
        spell = records.spells[key]
        rows.append(Row(key, spell, record, stored, typed, former[lang, key], provisional))
    return rows
