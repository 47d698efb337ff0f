"""Small catalogues for tests."""

from codec import Catalogue, Name

NUMBERS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"]


def numbers(*more):
    """Each level's name is its number, plus the given (text, level) pairs."""
    return [Name(text, level) for text, level in [*zip(NUMBERS, range(10), strict=True), *more]]


def numbers_catalogue(*more):
    return Catalogue({"en": numbers(*more)})
