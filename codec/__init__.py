"""Turn bytes into a scroll of spell names, and back. Needs no Django set-up.

>>> decode("Acid Splash  Wish  Simulacrum")
b'a'
>>> decode(encode(b"Beware the mimic", "zh"))
b'Beware the mimic'
"""

from codec.errors import (
    AmbiguousScrollError,
    DamagedScrollError,
    OptionError,
    Problem,
    ScrollError,
)
from codec.reading import decode
from codec.writing import encode
from translations.catalogue import Catalogue, Name

__all__ = [
    "AmbiguousScrollError",
    "Catalogue",
    "DamagedScrollError",
    "Name",
    "OptionError",
    "Problem",
    "ScrollError",
    "decode",
    "encode",
]
