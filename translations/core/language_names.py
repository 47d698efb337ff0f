"""Finding the language that a name, a code or a column's heading stands for."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, cached_property

from babel import Locale
from babel.core import get_global

from basednd_common.core.translation import get_language
from basednd_common.core.translation import gettext as _
from translations.core.catalogue import ENGLISH
from translations.core.languages import match_language, subtags
from translations.core.letters import fold
from translations.core.rules.problems import quote
from translations.core.rules.spelling import MAX_NAME_LENGTH, code_error, tidy, tidy_code

# A language is found by its name in any of the bundled languages.
_NAMING_LOCALES = ("en", "de", "es", "fr", "ja", "zh", "zh_Hant")
# As in "French name" and "name_fr".
_FILLER = re.compile(r"(?<![a-z])(spell|name|translation)s?(?![a-z])", re.IGNORECASE)
_QUALIFIED = re.compile(r"([^(]+)\((.+)\)")


@dataclass(frozen=True)
class Languages:
    """The languages that exist, and what else to find languages by.

    `names` has codes by name, beyond the names that Babel knows. With `keep_variants`, a regional
    variant is a language of its own.
    """

    existing: Collection[str] = (ENGLISH,)
    names: Mapping[str, str] = field(default_factory=dict)
    keep_variants: bool = False

    def find(self, text: str) -> str | None:
        """Return the code of the existing language that `text` means, or else of a real one.

        >>> [Languages(["en", "zh"]).find(text) for text in ("zh-CN", "Español", "Notes")]
        ['zh', 'es', None]
        """
        if tidy_code(text) in self.existing:
            return tidy_code(text)
        code = self._code_for(tidy(text)) if len(text) <= MAX_NAME_LENGTH else None
        if code is None or (self.keep_variants and "-" in code):
            return code
        return match_language(code, self.existing) or code

    def for_heading(self, heading: str) -> str | None:
        """Like `find`, but a new language needs its name: many short words are some code.

        >>> [Languages(["fr"]).for_heading(text) for text in ("fr-CA", "Somali", "Som", "SRD name")]
        ['fr', 'so', None, None]
        """
        code, word = self.find(heading), _without_filler(heading)
        is_only_a_code = is_real_code(tidy_code(word)) and _codes_by_name().get(fold(word)) != code
        return None if is_only_a_code and code not in self.existing else code

    def _code_for(self, text: str) -> str | None:
        if code := self._plain(text) or self._plain(_without_filler(text)):
            return code
        # Such as "French (français)" and "Portuguese (Brazil)".
        if (parts := _QUALIFIED.fullmatch(text)) and (code := self._plain(parts[1])):
            if (inner := self._plain(parts[2])) and inner.split("-")[0] == code.split("-")[0]:
                return max(code, inner, key=len)
            if qualifier := _qualifiers().get(fold(parts[2])):
                return f"{code}-{qualifier}"
        return None

    def _plain(self, text: str) -> str | None:
        letters, code = fold(text), tidy_code(text)
        if code in self.existing or is_real_code(code):
            return code
        return self._codes_by_given_name.get(letters) or _codes_by_name().get(letters)

    @cached_property
    def _codes_by_given_name(self) -> dict[str, str]:
        return {fold(name): code for name, code in self.names.items() if fold(name)}


def language_name(code: str, locale: str) -> str | None:
    """Return a language's name in a locale, such as "Traditional Chinese" for `zh-hant` in `en`."""
    return _names_in(locale).get(code)


def is_real_code(code: str) -> bool:
    parts = None if code_error(code) else subtags(code)
    return parts is not None and parts.language in _names_in(ENGLISH)


def likely_language(code: str, existing: Collection[str]) -> str | None:
    """Return what a code that is no language's was probably meant to be.

    >>> [likely_language(code, ["es", "ja"]) for code in ("sp", "jp", "frensh", "draconic")]
    ['es', 'ja', 'fr', None]
    """
    names = {name.lower(): each for each, name in _names_in(ENGLISH).items() if len(each) == 2}
    abbreviated = [each for name, each in names.items() if name.startswith(code)]
    # A country's code, such as jp or cn.
    national = get_global("likely_subtags").get(f"und_{code.upper()}", "").split("_")[0]
    misspelt = [names[name] for name in get_close_matches(code, names, cutoff=0.8)]
    candidates = list(filter(None, [national, *abbreviated, *misspelt]))
    return min(candidates, key=lambda each: each not in existing, default=None)


def unknown_code_warning(code: str, existing: Collection[str]) -> str | None:
    """Return a warning about starting a language under `code`, unless it is a real language's."""
    if is_real_code(code) or is_real_code(code.partition("-")[0]):
        return None
    if likely := likely_language(code, existing):
        name = language_name(likely, get_language())
        return _(
            "%(code)s is not the code of any known language. Did you mean %(likely)s (%(name)s)? "
            "As it is, it starts an invented language."
        ) % {"code": quote(code), "likely": likely, "name": name or likely}
    message = _("%(code)s is not the code of any known language, so it starts an invented one.")
    return message % {"code": quote(code)}


def _without_filler(text: str) -> str:
    return _FILLER.sub("", text).strip(" _-:()")


@cache
def _names_in(locale: str) -> dict[str, str]:
    names = Locale.parse(locale.replace("-", "_")).languages
    return {tidy_code(code): name for code, name in names.items()}


@cache
def _codes_by_name() -> dict[str, str]:
    return {
        fold(name): code
        for locale in reversed(_NAMING_LOCALES)
        for code, name in _names_in(locale).items()
    }


@cache
def _qualifiers() -> dict[str, str]:
    """Return the codes of countries and scripts, by the letters of their names."""
    locales = map(Locale.parse, reversed(_NAMING_LOCALES))
    return {
        fold(name): code.lower()
        for locale in locales
        for code, name in (*locale.territories.items(), *locale.scripts.items())
    }
