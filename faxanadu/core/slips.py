"""The ways in which mantras get miscopied, and the cost of each.

A cost is in bits: each extra bit makes a slip half as likely. Costs are estimates, since
nobody has published a collection of miscopied mantras.
"""

import unicodedata

from faxanadu.core.alphabet import ALPHABET, UNREADABLE, VALUES

DOUBLED = 7.0
SWAPPED = 7.0
DROPPED = 7.0
WRONG_CASE = 8.0
WRONG = 14.0  # one slip in several, shared between the 63 characters it could have been
STRAY = 14.0
# What comes with a pasted mantra: each run of punctuation, and each run that holds words.
PASTED_MARKS = 0.5
PASTED_WORDS = 4.0

_PAIRS_BY_COST = {
    # What players complain of, and what is 4 pixels apart or fewer in the game's font.
    4.0: "O0 Oo 0o ft ce Il I1 l1 S9 89 S8 EF bh co no",
    # 5 or 6 pixels apart, or alike in handwriting.
    5.0: "lt OQ 08 G0 MN eo nu ou uv 09 CG CU fl np cC kK pP sS uU vV wW xX zZ 5S 2Z 9g 9q gq",
    # 7 pixels apart.
    6.0: "BE C0 GO Q0 If ad en hk jl os t1",
    # Alike in some hands and typefaces.
    7.0: "5s 2z 8B 6G 6b UV D0 DO il ij i1 7T 71 ?7 ?2 ao rv rn hn mn gy yY jJ PR",
}


def _look_alikes() -> dict[str, dict[str, float]]:
    table: dict[str, dict[str, float]] = {character: {} for character in ALPHABET}
    for cost, pairs in _PAIRS_BY_COST.items():
        for one, other in (tuple(pair) for pair in pairs.split()):
            table[one][other] = table[other][one] = cost
    return table


LOOK_ALIKES = _look_alikes()

# Characters the game lacks, and the one each most likely stands for.
_STAND_INS = dict(
    zip(
        ".;'’‚、。|!/ØøАВЕКМНОРСТХаеорсухΑΒΕΖΗΙΚΜΝΟΡΤΧο",
        ",,,,,,,l1100ABEKMHOPCTXaeopcyxABEZHIKMNOPTXo",
        strict=True,
    )
)


def stand_in(character: str) -> str:
    """The character of the alphabet that this one resembles, or UNREADABLE."""
    plain = unicodedata.normalize("NFKD", character)[0]  # full-width forms, accents
    return plain if plain in VALUES else _STAND_INS.get(plain, UNREADABLE)


def misreading_cost(written: str, meant: str) -> float:
    if meant in LOOK_ALIKES[written]:
        return LOOK_ALIKES[written][meant]
    return WRONG_CASE if written.swapcase() == meant else WRONG
