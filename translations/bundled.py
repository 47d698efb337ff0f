"""The catalogue that ships with basednd, read from the tab-separated files in `data/`."""

import csv
import hashlib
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


def bundled_spells(folder: Path = DATA_DIR) -> list[BundledSpell]:
    rows = _rows(folder / SPELLS_FILE.name)
    return [BundledSpell(row["name"], int(row["level"]), row["school"]) for row in rows]


def bundled_translations(folder: Path = DATA_DIR) -> dict[str, dict[str, str]]:
    """Return `{language: {English name: translated name}}`."""
    return {
        path.stem: {row["orig"]: row["tran"] for row in _rows(path)}
        for path in sorted(folder.glob("*.tsv"))
        if path.name != SPELLS_FILE.name
    }


def bundle_digest(folder: Path = DATA_DIR) -> str:
    """Return a digest that changes whenever the files do."""
    files = (path.name.encode() + path.read_bytes() for path in sorted(folder.glob("*.tsv")))
    return hashlib.sha256(b"\0".join(files)).hexdigest()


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
