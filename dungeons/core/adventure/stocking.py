"""Filling one room of an adventure with monsters and treasure, at first or afresh."""

from collections import Counter
from dataclasses import replace

from dungeons.core.adventure import fights
from dungeons.core.adventure.theme import Monster, load_theme
from dungeons.core.dice import Dice
from dungeons.core.dungeon import Dungeon
from dungeons.core.key.text import link_text
from dungeons.core.model import FEET_PER_SQUARE, Area
from dungeons.core.stocking.stock import Encounter, Group, Piece, Treasure
from dungeons.core.stocking.tables.valuables import GP

HIGHEST_LEVEL = 20
# A share of treasure is this much for each level of each character.
GP_IN_A_SHARE = 25
# The fewest shares, the most, and the magic items.
PURSE, HOARD, PRIZE = (1, 2, 0), (4, 6, 1), (8, 12, 2)
_PASSAGE_SQUARE_FEET = 1200


def party_on(dungeon: Dungeon, depth: int) -> fights.Party:
    """The party is taken to gain a level for every two that it goes down."""
    level = dungeon.stocking_depth(1) + (depth - 1) // 2
    return fights.Party(dungeon.options["party"], min(level, HIGHEST_LEVEL))


class Stocker:
    """Rolls from a dungeon's theme, and repeats nothing sooner than it must."""

    def __init__(self, dungeon: Dungeon, dice: Dice) -> None:
        self.dungeon, self.dice = dungeon, dice
        self.theme = theme = load_theme(dungeon.options["theme"])
        self.met: Counter[Monster] = Counter()
        self.containers = dice.cycle(theme.containers)
        self.trinkets = dice.cycle(theme.trinkets)
        self.magic = dice.cycle(theme.magic)
        # Drawn from the seed alone, so that a restock names the same town.
        self.names = {"town": Dice(dungeon.seed or 0, "town").choice(theme.towns)}

    def fill(self, text: str, area: Area, **others: str) -> str:
        """Fill in the blanks of a theme's text, as it is to be read in an area."""
        party, adventure = party_on(self.dungeon, area.depth), self.dungeon.adventure
        if adventure:
            others["villain"] = adventure.villain
            others["finale"] = link_text(adventure.finale, seen_from=area)
        return text.format(
            damage=f"{party.damage_dice}-{party.damage_dice * 6}",
            gp=f"{50 * party.level:,}",
            reward=f"{50 * party.strength:,}",
            plus=min(1 + party.level // 5, 3),
            **self.names,
            **others,
        )

    def wanderers(self, area: Area) -> Encounter:
        strength = (party_on(self.dungeon, area.depth).strength + 1) // 2
        groups = self._monsters(area, self.theme.monsters, strength, _PASSAGE_SQUARE_FEET)
        return replace(encounter_of(*groups), wandering=True)

    def _attended(self, room: Area, encounter: Encounter) -> Encounter:
        """The villain with new servants, none of whom is as strong."""
        villain = encounter.groups[0]
        servants = [
            monster
            for monster in self.theme.monsters
            if monster.servant and fights.rate(monster.creature).strength < int(villain.hit_dice)
        ]
        strength = party_on(self.dungeon, room.depth).strength // 2
        groups = (
            replace(g, note="in attendance") for g in self._monsters(room, servants, strength)
        )
        return replace(encounter, groups=(villain, *groups))

    def _monsters(
        self, area: Area, monsters: list[Monster], strength: int, square_feet: int = 0
    ) -> list[Group]:
        """One group, or none if nothing is weak enough."""
        party = party_on(self.dungeon, area.depth)
        square_feet = square_feet or len(area.cells) * FEET_PER_SQUARE**2
        if not (most := fights.suitable(monsters, party, strength, square_feet)):
            return []
        # Vermin in any number are no fight for veterans, so they come last.
        petty = {one for one in most if fights.rate(one.creature).monster_level * 3 < party.level}
        monster = min(self.dice.shuffled(list(most)), key=lambda one: (one in petty, self.met[one]))
        self.met[monster] += 1
        doing = self.fill(monster.doing, area)
        return [fights.roll_monsters(self.dice, monster, most[monster], doing)]

    def _treasure(self, room: Area, size: tuple[int, int, int], hiding: str) -> Treasure:
        fewest, most, items = size
        share = GP_IN_A_SHARE * party_on(self.dungeon, room.depth).strength
        gp = self.dice.between(fewest * share // 5, most * share // 5) * 5
        in_kind = gp // 100 * 50 if size == PRIZE else 0
        magic = (next(self.magic) for _item in range(items))
        return Treasure(
            coins={"gp": gp - in_kind},
            jewellery=(Piece(next(self.trinkets), in_kind * GP),) if in_kind else (),
            magic=tuple(replace(item, name=self.fill(item.name, room)) for item in magic),
            container=next(self.containers),
            hiding=hiding,
        )

    def stock(self, room: Area, leader: Encounter | None = None, hiding: str = "") -> None:
        """Roll what `room.contents` asks for. A villain, guardian or hiding place there stays."""
        if is_in_story(room):
            leader = room.stock.encounter
            hiding = room.stock.treasure.hiding if room.stock.treasure else ""
        encounter, size = leader, HOARD if hiding else PURSE
        if leader and self.dungeon.adventure and self.dungeon.adventure.finale == room.id:
            encounter, size = self._attended(room, leader), PRIZE
        elif room.contents.has_monster and not leader:
            strength = party_on(self.dungeon, room.depth).strength
            encounter = encounter_of(*self._monsters(room, self.theme.monsters, strength))
        treasure = self._treasure(room, size, hiding) if room.contents.has_treasure else None
        room.stock = replace(room.stock, encounter=encounter, treasure=treasure)


def is_in_story(room: Area) -> bool:
    """Whether a room of an adventure holds the villain, the guardian or the hoard."""
    encounter, treasure = room.stock.encounter, room.stock.treasure
    return bool((encounter and encounter.story) or (treasure and treasure.hiding))


def encounter_of(*groups: Group) -> Encounter:
    return Encounter(fights.monster_level(groups[0].xp / groups[0].number), groups)
