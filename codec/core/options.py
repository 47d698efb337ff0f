"""A scroll's options, and checking them against a catalogue."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from basednd_common.core.translation import gettext as _
from codec.core.errors import OptionError
from codec.core.format import ALPHABETS, Alphabet
from translations.core.books import BOOKS
from translations.core.catalogue import ENGLISH, SCHOOLS, Catalogue
from translations.core.languages import match_language

_LONGEST_QUOTED = 40


@dataclass(frozen=True)
class ScrollOptions:
    """What a scroll is written and stored with."""

    lang: str = ENGLISH
    alphabet: str = "bytes"
    keyword: str = ""
    vocabulary: int | None = None
    books: tuple[str, ...] = ()

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        """Pick the options out of a form's, request's or command's values. Empty means default."""
        given = {name: values[name] for name in OPTION_NAMES if values.get(name) not in (None, "")}
        given["books"] = known_books(values.get("books"))
        return cls(**given)

    def values(self) -> dict[str, Any]:
        """Return the options as a form, a model or JSON takes them."""
        return asdict(self) | {"books": list(self.books)}


OPTION_NAMES = tuple(field.name for field in fields(ScrollOptions))


def known_language(catalogue: Catalogue, lang: str) -> str:
    """Return the catalogue's own code for a language, which may be given as `fr_FR`."""
    _check_not_empty(catalogue)
    if isinstance(lang, str) and (
        known := match_language(lang[:_LONGEST_QUOTED], catalogue.languages)
    ):
        return known
    problem = _("Unknown language %(given)s. Choose from: %(choices)s.")
    raise _unknown(problem, lang, catalogue.listed_languages)


def languages_to_try(catalogue: Catalogue, lang: str | None) -> tuple[str, ...]:
    """Return the chosen language, or else all of them."""
    _check_not_empty(catalogue)
    return (known_language(catalogue, lang),) if lang else catalogue.languages


def known_school(catalogue: Catalogue, school: str) -> str:
    choices = schools(catalogue)
    return _one_of(choices, school, _("Unknown school %(given)s. Choose from: %(choices)s."))


def known_alphabet(name: str) -> Alphabet:
    problem = _("Unknown alphabet %(given)s. Choose from: %(choices)s.")
    return ALPHABETS[_one_of(ALPHABETS, name, problem)]


def known_books(books: str | Iterable[str] | None) -> tuple[str, ...]:
    """Return book codes, given as a list or as `"srd,xge"`, in their usual order."""
    if books is None or isinstance(books, str):
        books = (books or "").replace(",", " ").split()
    problem = _("Unknown book %(given)s. Choose from: %(choices)s.")
    given = books if isinstance(books, Iterable) else [books]
    chosen = {_one_of(BOOKS, book, problem) for book in given}
    return tuple(code for code in BOOKS if code in chosen)


def schools(catalogue: Catalogue) -> list[str]:
    """Return the eight schools of magic, and any other that the default spells have."""
    in_use = {
        name.school
        for lang in catalogue.languages[:1]
        for name in catalogue.names(lang)
        if name.live and name.default
    }
    return sorted({*SCHOOLS, *in_use} - {""})


def _check_not_empty(catalogue: Catalogue) -> None:
    if not catalogue.languages:
        raise OptionError(_("The catalogue has no spells."))


def _one_of(choices: Iterable[str], given: object, problem: str) -> str:
    if isinstance(given, str) and (wanted := given.strip().lower()) in choices:
        return wanted
    raise _unknown(problem, given, choices)


def _unknown(problem: str, given: object, choices: Iterable[str]) -> OptionError:
    quoted = repr(given[:_LONGEST_QUOTED] if isinstance(given, str) else given)
    return OptionError(problem % {"given": quoted, "choices": ", ".join(choices)})
