"""The catalogue that ships with basednd, read from the tab-separated files in `data/`."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from translations.catalogue import ENGLISH, Catalogue, Name

DATA_DIR = Path(__file__).parent / "data"
SPELLS_FILE = DATA_DIR / "spells.tsv"


class BundledSpell(NamedTuple):
    name: str
    level: int
    school: str


def bundled_spells() -> list[BundledSpell]:
    return [
        BundledSpell(row["name"], int(row["level"]), row["school"]) for row in _rows(SPELLS_FILE)
    ]


def bundled_translations() -> dict[str, dict[str, str]]:
    """Return `{language: {English name: translated name}}`."""
    return {
        path.stem: {row["orig"]: row["tran"] for row in _rows(path)}
        for path in sorted(DATA_DIR.glob("*.tsv"))
        if path != SPELLS_FILE
    }


@cache
def bundled_catalogue() -> Catalogue:
    spells = {spell.name: spell for spell in bundled_spells()}
    texts = {ENGLISH: {name: name for name in spells}, **bundled_translations()}
    return Catalogue(
        {
            lang: [
                Name(text, spells[english].level, spells[english].school.lower(), english)
                for english, text in names.items()
            ]
            for lang, names in texts.items()
        }
    )


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        lines = (line for line in file if not line.startswith("#"))
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
