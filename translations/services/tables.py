"""Reading the catalogue's records from the database, and writing changed ones to it."""

import secrets
from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Model

from translations import models
from translations.core.catalogue import ENGLISH
from translations.core.rules.records import (
    Difference,
    LanguageRecord,
    NameRecord,
    Record,
    Records,
    SpellRecord,
    TranslationRecord,
    UsedName,
)
from translations.permissions import appoint_translators

BATCH_SIZE = 1000
# The columns that identify a row of each table, and those that may change.
_COLUMNS: dict[type[Model], tuple[Sequence[str], Sequence[str]]] = {
    models.Language: (["code"], LanguageRecord._fields),
    models.Spell: (["key"], SpellRecord._fields),
    models.Translation: (["lang", "key"], TranslationRecord._fields),
    models.UsedName: (["lang", "key", "text"], ["hidden"]),
}


def read_records() -> Records:
    languages = models.Language.objects.order_by("code").values_list(
        "code", *LanguageRecord._fields
    )
    spells = models.Spell.objects.values_list("key", *SpellRecord._fields)
    translations = models.Translation.objects.values_list("lang", "key", *TranslationRecord._fields)
    names = models.UsedName.objects.order_by("id").values_list("lang", "key", *NameRecord._fields)
    return Records(
        {row[0]: LanguageRecord._make(row[1:]) for row in languages},
        {row[0]: SpellRecord._make(row[1:]) for row in spells},
        {(row[0], row[1]): TranslationRecord._make(row[2:]) for row in translations},
        {UsedName(row[0], row[2], row[1]): NameRecord._make(row[2:]) for row in names},
    )


def write_rows(rows: Sequence[Difference]) -> None:
    """Write rows under a new version, by which every worker sees that they changed."""
    if rows:
        models.CatalogueState.objects.update(version=secrets.token_hex(16))
    removed_keys = defaultdict(list)
    for lang, key, before, _after in (row for row in rows if row.after is None):
        if isinstance(before, LanguageRecord):
            language = models.Language.objects.get(code=lang)
            appoint_translators(language, [])
            language.delete()
        else:
            removed_keys[lang].append(key)
    models.Spell.objects.filter(key__in=removed_keys.pop(ENGLISH, [])).delete()
    for lang, keys in removed_keys.items():
        models.Translation.objects.filter(lang=lang, key__in=keys).delete()

    instances = [_as_model(row.lang, row.key, row.after) for row in rows if row.after]
    for model, (unique, fields) in _COLUMNS.items():
        model._default_manager.bulk_create(
            [row for row in instances if isinstance(row, model)],
            BATCH_SIZE,
            update_conflicts=True,
            unique_fields=unique,
            update_fields=fields,
        )


def _as_model(lang: str, key: str, record: Record) -> Model:
    match record:
        case LanguageRecord():
            return models.Language(code=lang, **record._asdict())
        case SpellRecord():
            return models.Spell(key=key, **record._asdict())
        case TranslationRecord():
            return models.Translation(lang=lang, key=key, **record._asdict())
        case NameRecord():
            return models.UsedName(lang=lang, key=key, **record._asdict())
