"""Putting logged rows back as they were."""

from collections.abc import Iterable

from basednd_common.core.translation import gettext as _
from translations.core.catalogue import ENGLISH
from translations.core.rules.checks import emptied_levels
from translations.core.rules.draft import ALL_LANGUAGES, Draft
from translations.core.rules.edits import withdraw
from translations.core.rules.problems import Problem
from translations.core.rules.records import (
    Difference,
    LanguageRecord,
    NameRecord,
    Source,
    SpellRecord,
    TranslationRecord,
    UsedName,
    content_of,
)


def revert(draft: Draft, differences: Iterable[Difference]) -> None:
    """Put rows back as they were, except for those that have been changed since."""
    outdated = 0
    # Last first, so that a language is emptied before it is removed.
    for difference in reversed(list(differences)):
        lang, key, before, after = difference
        current = draft.records.record(lang, key, difference.text)
        if not key and before is None:
            _remove_language_if_empty(draft, lang)
        elif before is None and difference.text:
            continue  # a name that was added, and is permanent
        elif content_of(current) == content_of(after):
            _restore(draft, difference._replace(after=current))
        elif content_of(current) != content_of(before):
            outdated += 1
    if outdated:
        message = _("Rows that have been changed again since are left as they are: %(count)s.")
        draft.warnings.append(Problem(message % {"count": f"{outdated:,}"}))
    if draft.may_edit(ALL_LANGUAGES):
        _withdraw_emptied_languages(draft)


def _restore(draft: Draft, difference: Difference) -> None:
    lang, key, before, current = difference
    if isinstance(current, SpellRecord | TranslationRecord):
        # Reverting an upgrade is a curator's decision, which the next upgrade must respect.
        upgraded = current.source == Source.BUNDLE
        if before is None and (upgraded or (lang == ENGLISH and key in draft.permanent_spells)):
            before = current._replace(retired=True)
        if upgraded and isinstance(before, SpellRecord | TranslationRecord):
            before = before._replace(source=Source.CURATOR)
    match before:
        case LanguageRecord():
            draft.put_language(lang, before)
        case SpellRecord():
            draft.put_spell(key, before)
        case NameRecord():
            draft.put_name(UsedName(lang, before.text, key), before)
        case None if lang == ENGLISH:
            draft.remove_spell(key)
        case TranslationRecord() | None:
            draft.put_translation(lang, key, before)


def _remove_language_if_empty(draft: Draft, code: str) -> None:
    records = draft.records
    has_rows = any(records.translation(*row) for row in records.translations if row[0] == code)
    if code in records.languages and not has_rows and code not in draft.permanent_languages:
        draft.put_language(code, None)


def _withdraw_emptied_languages(draft: Draft) -> None:
    emptied = {problem.lang for problem in emptied_levels(draft.base, draft.records)}
    for code in sorted(emptied - {ENGLISH}):
        withdraw(draft, code)
        message = _(
            "This leaves %(lang)s without a name at some level, so the language is withdrawn: "
            "it is still read, but not written until you publish it again."
        )
        draft.warnings.append(Problem(message % {"lang": code}, code))
