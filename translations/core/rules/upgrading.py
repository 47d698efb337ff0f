"""Applying the bundled data to the rows that no import or curator has set."""

from collections import defaultdict
from collections.abc import Container

from translations.core.ambiguity import ambiguities
from translations.core.bundled import Bundle
from translations.core.catalogue import ENGLISH
from translations.core.rules.checks import clashes, emptied_levels
from translations.core.rules.draft import Draft
from translations.core.rules.problems import quote
from translations.core.rules.records import Source, SpellRecord, TranslationRecord, UsedName


def upgrade(draft: Draft, bundle: Bundle) -> list[str]:
    """Apply the bundled rows and make their names permanent. Return why any were left out.

    The site's own names come first: a new name is left out if it would give one of them a second
    level, or give a scroll made of them a second reading.
    """
    left_out: dict[UsedName, str] = {}
    while True:
        trial = Draft(draft.base)
        _apply(trial, bundle, left_out)
        if not (conflicts := dict(clashes(trial.base, trial.records)) or _ambiguous_names(trial)):
            break
        left_out |= conflicts
    _apply(draft, bundle, left_out)
    reasons = [*left_out.values(), *map(str, draft.problems)]
    draft.problems.clear()
    return reasons


def _apply(draft: Draft, bundle: Bundle, left_out: Container[UsedName]) -> None:
    keys = _put_spells(draft, bundle, left_out)
    rows = {
        UsedName(lang, tran, keys[orig]): orig
        for lang, names in bundle.translations.items()
        if lang in draft.records.languages or draft.start_language(lang)
        for orig, tran in names.items()
        if orig in keys
    }
    retired = [
        UsedName(lang, text, keys[orig]) for orig, lang, text in bundle.retired if orig in keys
    ]
    # Even a name that the site has replaced is read, since other sites write it.
    for name in (*rows, *retired):
        if name not in left_out:
            draft.make_permanent(name)
    for name, orig in rows.items():
        lang, tran, key = name
        if name not in left_out and _is_bundled(draft.records.translations.get((lang, key))):
            record = TranslationRecord(orig, tran, Source.BUNDLE, model_translated=True)
            draft.put_translation(lang, key, record)
    # An unmatched row becomes the translation of a new spell with its English name.
    for (lang, key), row in draft.base.unmatched().items():
        if UsedName(lang, row.tran, key) in left_out:
            draft.put_translation(lang, key, row._replace(retired=True))
    _retire_dropped_translations(draft, {(name.lang, name.key) for name in rows})


def _put_spells(draft: Draft, bundle: Bundle, left_out: Container[UsedName]) -> dict[str, str]:
    """Return the keys of the spells, by name, except for those that the site cannot have."""
    records, keys = draft.records, {}
    # A spell that a release has renamed keeps its key, and with it the site's own translations.
    renamed = {
        orig: key
        for orig, lang, name in bundle.retired
        if lang == ENGLISH and (key := records.key_for(name)) in records.spells
    }
    for spell in bundle.spells:
        key = records.key_for(spell.name)
        if key not in records.spells:
            key = renamed.get(spell.name, key)
        if error := draft.level_error(key, spell.level):
            # The site has its own spell of this name, whose level the translations must not take.
            draft.refuse(error, ENGLISH, key)
            continue
        if (name := UsedName(ENGLISH, spell.name, key)) not in left_out:
            if _is_bundled(records.spells.get(key)):
                record = SpellRecord(spell.name, spell.level, spell.school, Source.BUNDLE)
                draft.put_spell(key, record)
            draft.make_permanent(name)
        if key in records.spells:
            keys[spell.name] = key
    return keys


def _ambiguous_names(draft: Draft) -> dict[UsedName, str]:
    """Return a new name from each language whose names would run together in two ways."""
    known = {(name.lang, letters) for name, letters in draft.base.used.items()}
    words: defaultdict[str, dict[str, UsedName]] = defaultdict(dict)
    for name, letters in draft.records.used.items():
        words[name.lang][letters] = name
    found = {}
    for lang, names in words.items():
        new = {letters for letters in names if (lang, letters) not in known}
        if example := next(ambiguities(names, involving=new), None):
            first, second = example
            name = names[max(new & {*first, *second})]
            readings = (
                " + ".join(quote(names[word].text) for word in run) for run in (first, second)
            )
            found[name] = f"{quote(name.text)} in {lang}: {' would read as '.join(readings)}."
    return found


def _retire_dropped_translations(draft: Draft, bundled: set[tuple[str, str]]) -> None:
    base = draft.base
    for lang, key in sorted(base.translations.keys() - bundled):
        if _is_bundled(row := base.translations[lang, key]) and not row.retired:
            draft.put_translation(lang, key, row._replace(retired=True))
            if emptied_levels(base, draft.records):
                draft.put_translation(lang, key, row)


def _is_bundled(record: SpellRecord | TranslationRecord | None) -> bool:
    return record is None or record.source == Source.BUNDLE
