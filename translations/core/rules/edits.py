"""The edits that a curator can make to a draft."""

from basednd_common.core.translation import gettext as _
from translations.core.catalogue import ENGLISH, LEVELS
from translations.core.rules.draft import Draft
from translations.core.rules.problems import Problem, quote
from translations.core.rules.records import (
    Source,
    SpellRecord,
    Status,
    TranslationRecord,
    UsedName,
    content_of,
)
from translations.core.rules.spelling import tidy, tidy_code


def start_language(draft: Draft, code: str, name: str = "") -> None:
    code = tidy_code(code)
    if code in draft.records.languages:
        draft.refuse(_("The language %(lang)s has already been started.") % {"lang": code}, code)
    elif draft.start_language(code):
        rename_language(draft, code, name)


def rename_language(draft: Draft, code: str, name: str) -> None:
    draft.put_language(code, draft.records.languages[code]._replace(name=tidy(name)))


def publish(draft: Draft, code: str) -> None:
    """Offer a language to visitors."""
    if missing := sorted(set(LEVELS) - draft.records.writable_levels(code)):
        message = _("Name a spell of each level first. These levels have none: %(levels)s.")
        draft.refuse(message % {"levels": ", ".join(map(str, missing))}, code)
    else:
        draft.put_language(code, draft.records.languages[code]._replace(status=Status.PUBLISHED))


def withdraw(draft: Draft, code: str) -> None:
    """Stop writing scrolls in a language. It is still read."""
    if draft.records.status(code) == Status.PUBLISHED:
        draft.put_language(code, draft.records.languages[code]._replace(status=Status.WITHDRAWN))


def add_spell(draft: Draft, name: str, level: int, school: str) -> None:
    name = tidy(name)
    key = draft.records.key_for(name)
    other = draft.records.spells.get(key)
    if other is None:
        draft.put_spell(key, SpellRecord(name, level, tidy(school), Source.CURATOR))
        return
    message = _(
        "%(name)s cannot name a new spell of level %(level)d: it belongs to %(other)s "
        "(level %(other_level)d). Edit that spell, or choose another name."
    )
    details = {"name": quote(name), "level": level, "other": other.name, "other_level": other.level}
    draft.refuse(message % details, ENGLISH, key)


def edit_spell(
    draft: Draft, key: str, *, name: str, level: int, school: str, retired: bool
) -> None:
    edited = SpellRecord(tidy(name), level, tidy(school), Source.CURATOR, retired)
    if content_of(edited) != content_of(draft.records.spells[key]):
        draft.put_spell(key, edited)


def delete_spell(draft: Draft, key: str) -> None:
    """Remove a spell and its translations, unless one of its names is permanent."""
    for lang in draft.records.languages:
        if (lang, key) in draft.records.translations:
            draft.put_translation(lang, key, None)
    draft.remove_spell(key)


def hide_name(draft: Draft, name: UsedName, *, hidden: bool = True) -> None:
    """Take a retired name off the public list, or put it back. It is read either way."""
    record = draft.records.names.get(name)
    if record is None or (hidden and draft.records.is_live(name)):
        message = _("%(name)s is not a retired name. Replace it first, then hide it.")
        draft.refuse(message % {"name": quote(name.text)}, name.lang, name.key)
    else:
        draft.put_name(name, record._replace(hidden=hidden))


def translate(draft: Draft, lang: str, key: str, text: str, *, reviewed: bool = True) -> None:
    """Give a spell its name in a language. Empty text takes the name away."""
    text, current = tidy(text), draft.records.translation(lang, key)
    if not text:
        remove_translation(draft, lang, key)
        return
    edited = TranslationRecord(
        draft.records.spells[key].name,
        text,
        Source.CURATOR,
        reviewed=reviewed,
        model_translated=bool(current and current.model_translated and current.tran == text),
    )
    if content_of(edited) != content_of(current):
        draft.put_translation(lang, key, edited)


def remove_translation(draft: Draft, lang: str, key: str) -> None:
    # The row stays, retired, so that an upgrade or an import does not bring the name back.
    if current := draft.records.translation(lang, key):
        draft.put_translation(lang, key, current._replace(retired=True, source=Source.CURATOR))


def link(draft: Draft, lang: str, unmatched_key: str, english: str) -> None:
    """Make an unmatched row the translation of the spell with this English name."""
    spell_key = draft.records.key_for(english)
    if not draft.records.live_name(ENGLISH, spell_key):
        draft.refuse(_("No spell in use is called %(name)s.") % {"name": quote(english)}, lang)
    elif row := dismiss(draft, lang, unmatched_key):
        current = draft.records.translation(lang, spell_key)
        if current and current.source != Source.BUNDLE and current.tran != row.tran:
            message = _("This replaces %(name)s, which someone chose or imported.")
            draft.warnings.append(
                Problem(message % {"name": quote(current.tran)}, lang, (spell_key,))
            )
        translate(draft, lang, spell_key, row.tran)


def dismiss(draft: Draft, lang: str, unmatched_key: str) -> TranslationRecord | None:
    """Take a row off the unmatched list, and return it."""
    row = draft.records.translation(lang, unmatched_key)
    if row is None or unmatched_key in draft.records.spells:
        draft.refuse(_("That row is no longer unmatched."), lang)
        return None
    remove_translation(draft, lang, unmatched_key)
    return row
