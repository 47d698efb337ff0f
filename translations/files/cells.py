"""Single values, as databases and spreadsheets hand them over."""

import re

from translations.ledger.problems import quote

_LEVEL = re.compile(r"\s*0?([0-9])(?:[.,]0+)?\s*")


class CellError(ValueError):
    """One row cannot be read."""


def parse_level(value: object) -> int:
    if match := _LEVEL.fullmatch(str(value)):
        return int(match[1])
    raise CellError(f"The level {quote(str(value))} is not a whole number from 0 to 9.")
