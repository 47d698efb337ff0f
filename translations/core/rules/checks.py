"""The rules that concern several rows, checked once all of a change has been made.

So a change may swap two names, or shift a column of them, while none is permanent.
"""

from collections.abc import Iterator

from basednd_common.core.translation import gettext as _
from translations.core.catalogue import ENGLISH, LEVELS
from translations.core.rules.problems import Problem, quote
from translations.core.rules.records import Records, Status, UsedName


def clashes(before: Records, after: Records) -> Iterator[tuple[UsedName, str]]:
    """Yield each new or moved name whose letters another spell has, with a message."""

    def is_changed(name: UsedName) -> bool:
        if name not in before.used:
            return True
        return before.spells[name.key].level != after.spells[name.key].level

    owners: dict[tuple[str, str], UsedName] = {}
    for name in sorted(after.used, key=is_changed):
        owner = owners.setdefault((name.lang, after.used[name]), name)
        # Files find a spell by its English name, so that is never shared, even within a level.
        if owner.key != name.key and (
            name.lang == ENGLISH or after.spells[owner.key].level != after.spells[name.key].level
        ):
            yield name, _describe_clash(before, after, name, owner)


def emptied_levels(before: Records, after: Records) -> list[Problem]:
    """Return a problem for each level that a language which writes scrolls would lose."""
    lost = [
        (lang, level)
        for lang in (ENGLISH, *after.languages)
        if after.status(lang) == Status.PUBLISHED and before.writable_levels(lang) == set(LEVELS)
        for level in set(LEVELS) - after.writable_levels(lang)
    ]
    problems = []
    for lang, level in sorted(lost):
        named = [
            key
            for key, spell in before.spells.items()
            if spell.level == level and before.live_name(lang, key)
        ]
        key = min(named, key=lambda key: bool(after.live_name(lang, key)))
        spell = before.spells[key]
        message = _(
            "Without %(spell)s, %(lang)s would have no spell of level %(level)d and could not "
            "write scrolls."
        ) % {"spell": spell.name, "lang": lang, "level": level}
        if lang == ENGLISH:
            advice = _("Add another spell of that level first.")
        else:
            advice = _("Name another spell of that level, or have the language withdrawn first.")
        problems.append(Problem(f"{message} {advice}", lang, (key,)))
    return problems


def _describe_clash(before: Records, after: Records, name: UsedName, owner: UsedName) -> str:
    spell, other = after.spells[name.key], after.spells[owner.key]
    if after.is_live(owner):
        message = _(
            "%(name)s cannot name %(spell)s (level %(level)d) in %(lang)s: "
            "%(taken)s is the name of %(other)s (level %(other_level)d)."
        )
    else:
        message = _(
            "%(name)s cannot name %(spell)s (level %(level)d) in %(lang)s: "
            "%(taken)s was once the name of %(other)s (level %(other_level)d)."
        )
    message %= {
        "name": quote(name.text),
        "spell": before.spells.get(name.key, spell).name,
        "level": spell.level,
        "lang": name.lang,
        "taken": quote(owner.text),
        "other": other.name,
        "other_level": other.level,
    }
    row = after.translation(name.lang, name.key)
    if name.key not in before.spells and row and row == before.translation(name.lang, name.key):
        advice = _("Dismiss that unmatched row first.")
    elif before.is_permanent(owner):
        advice = _("Scrolls may hold that name, so choose another.")
    else:
        advice = _("No scroll holds that name yet, so change either of the two.")
    return f"{message} {advice}"
