"""What a game master has written about a dungeon."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Notes:
    """`read_aloud` and `private` hold plain text by area id."""

    title: str = ""
    read_aloud: Mapping[str, str] = field(default_factory=dict)
    private: Mapping[str, str] = field(default_factory=dict)
