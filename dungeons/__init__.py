"""AD&D dungeons by Appendix A of the Dungeon Masters Guide.

>>> dungeon = generate(seed=7, rooms=30, levels=2)
>>> [level["depth"] for level in dungeon.to_dict()["levels"]]
[1, 2]
"""

from dungeons.core.dungeon import Dungeon
from dungeons.core.exports import export
from dungeons.core.generator import generate
from dungeons.core.model import DungeonError

__all__ = ["Dungeon", "DungeonError", "export", "generate"]
