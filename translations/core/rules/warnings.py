"""Names that are allowed, but that make some scrolls harder to read."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain, islice

from basednd_common.core.translation import gettext as _
from translations.core.ambiguity import ambiguities
from translations.core.rules.draft import Draft
from translations.core.rules.problems import Problem, quote
from translations.core.rules.records import Records, UsedName

# Of each kind, in each language.
MAX_WARNINGS = 10

# What another program leaves of an accent: a question mark, or UTF-8 read as Windows-1252.
_GARBLED = re.compile(r"\?|[ÂÃ][\xa1-\xbf]|â€")
_HTML = re.compile(r"&#?\w+;|</?[A-Za-z][^<>]*>")


def draft_warnings(draft: Draft) -> list[Problem]:
    """Return the warnings that a draft would add to those the catalogue already has."""
    return draft.warnings + find_warnings(draft.records, draft.new_names(), draft.base)


def find_warnings(
    records: Records, names: Collection[UsedName], earlier: Records | None = None
) -> list[Problem]:
    """Return the warnings about `names`, except for letters that `earlier` already read."""
    index = _Index(records)
    known = {(name.lang, letters) for name, letters in earlier.used.items()} if earlier else set()
    by_language = defaultdict(list)
    for name in names:
        by_language[name.lang].append(name)
    warnings: list[Problem] = []
    for lang, own in by_language.items():
        fresh = {
            records.used[name]: name for name in own if (lang, records.used[name]) not in known
        }
        kinds = (
            index.run_together(lang, fresh),
            index.used_elsewhere(fresh),
            index.shared(own),
            index.garbled(own),
        )
        warnings += chain.from_iterable(islice(kind, MAX_WARNINGS) for kind in kinds)
    return warnings


class _Index:
    def __init__(self, records: Records) -> None:
        self.records = records
        self.words: defaultdict[str, list[str]] = defaultdict(list)
        self.by_level: defaultdict[str, dict[int, UsedName]] = defaultdict(dict)
        self.owners: dict[tuple[str, str], UsedName] = {}
        self.live: defaultdict[str, list[UsedName]] = defaultdict(list)
        for name, letters in records.used.items():
            self.owners.setdefault((name.lang, letters), name)
            if records.is_live(name):
                self.live[name.lang].append(name)
        for (lang, letters), name in self.owners.items():
            self.words[lang].append(letters)
            self.by_level[letters].setdefault(records.spells[name.key].level, name)

    def run_together(self, lang: str, fresh: Collection[str]) -> Iterator[Problem]:
        for example in ambiguities(self.words[lang], involving=fresh):
            first, second = ([self.owners[lang, word] for word in run] for run in example)
            message = _(
                "In %(lang)s, a scroll that has lost its separators can be read in two ways: "
                "%(first)s, or %(second)s."
            ) % {"lang": lang, "first": self._describe(first), "second": self._describe(second)}
            yield Problem(message, lang, tuple(dict.fromkeys(name.key for name in first + second)))

    def used_elsewhere(self, fresh: dict[str, UsedName]) -> Iterator[Problem]:
        for letters, name in fresh.items():
            spell = self.records.spells[name.key]
            for level, other in self.by_level[letters].items():
                if level != spell.level:
                    message = _(
                        "%(name)s is %(spell)s (level %(level)d) in %(lang)s, but %(other)s "
                        "(level %(other_level)d) in %(other_lang)s. A scroll made only of such "
                        "names needs its language given."
                    ) % {
                        "name": quote(name.text),
                        "spell": spell.name,
                        "level": spell.level,
                        "lang": name.lang,
                        "other": self.records.spells[other.key].name,
                        "other_level": level,
                        "other_lang": other.lang,
                    }
                    yield Problem(message, name.lang, tuple(dict.fromkeys((name.key, other.key))))

    def shared(self, names: list[UsedName]) -> Iterator[Problem]:
        groups: defaultdict[str, list[UsedName]] = defaultdict(list)
        for name in self.live[names[0].lang]:
            groups[self.records.used[name]].append(name)
        for letters in dict.fromkeys(self.records.used[name] for name in names):
            if len(groups[letters]) > 1:
                one, other = sorted(groups[letters], key=lambda name: name.key)[:2]
                message = _("%(one)s and %(other)s are both %(name)s in %(lang)s.") % {
                    "one": self.records.spells[one.key].name,
                    "other": self.records.spells[other.key].name,
                    "name": quote(other.text),
                    "lang": one.lang,
                }
                yield Problem(message, one.lang, (one.key, other.key))

    def garbled(self, names: list[UsedName]) -> Iterator[Problem]:
        for name in names:
            if _GARBLED.search(name.text):
                error = _("%(name)s looks as if it was saved in the wrong encoding.")
            elif _HTML.search(name.text):
                error = _(
                    "%(name)s looks like HTML, so a scroll that has lost its separators may not "
                    "be read."
                )
            else:
                continue
            if self.records.is_live(name):
                yield Problem(error % {"name": quote(name.text)}, name.lang, (name.key,))

    def _describe(self, names: list[UsedName]) -> str:
        live, retired = _("%(name)s (level %(level)d)"), _("%(name)s (level %(level)d, retired)")
        return " + ".join(
            (live if self.records.is_live(name) else retired)
            % {"name": quote(name.text), "level": self.records.spells[name.key].level}
            for name in names
        )
