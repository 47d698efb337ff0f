"""Bringing the rows that nobody has touched into line with the bundled data."""

from collections.abc import Iterable, Mapping

from translations.bundled import BundledSpell
from translations.ledger.draft import Draft
from translations.ledger.records import LanguageRecord, Source, SpellRecord, TranslationRecord


def upgrade(
    draft: Draft, spells: Iterable[BundledSpell], translations: Mapping[str, Mapping[str, str]]
) -> None:
    """Apply every bundled row that the rules allow. The others are left in `draft.problems`."""
    ledger = draft.ledger
    keys = {}
    for name, level, school in spells:
        key = keys[name] = ledger.key_for(name)
        if _is_bundled(ledger.spells.get(key)):
            draft.put_spell(key, SpellRecord(name, level, school, Source.BUNDLE))

    listed = set()
    for lang, names in translations.items():
        if lang not in ledger.languages:
            draft.put_language(lang, LanguageRecord())
        for orig, tran in names.items():
            key = keys[orig]
            listed.add((lang, key))
            if _is_bundled(ledger.translations.get((lang, key))):
                record = TranslationRecord(orig, tran, Source.BUNDLE, model_translated=True)
                draft.put_translation(lang, key, record)

    _retire_dropped_rows(draft, set(keys.values()), listed)


def _retire_dropped_rows(
    draft: Draft, spells: set[str], translations: set[tuple[str, str]]
) -> None:
    base = draft.base
    # Retiring a spell would take the names that people gave it out of use too.
    adopted = {key for (_, key), row in base.translations.items() if not _is_bundled(row)}
    for key in sorted(base.spells.keys() - spells - adopted):
        if _is_bundled(spell := base.spells[key]) and not spell.retired:
            draft.put_spell(key, spell._replace(retired=True))
            if draft.emptied_levels():
                draft.put_spell(key, spell)
    for lang, key in sorted(base.translations.keys() - translations):
        if _is_bundled(row := base.translations[lang, key]) and not row.retired:
            draft.put_translation(lang, key, row._replace(retired=True))
            if draft.emptied_levels():
                draft.put_translation(lang, key, row)


def _is_bundled(record: SpellRecord | TranslationRecord | None) -> bool:
    return record is None or record.source == Source.BUNDLE
