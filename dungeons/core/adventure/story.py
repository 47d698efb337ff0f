"""Stocking a whole dungeon from its theme."""

from dataclasses import replace
from itertools import cycle

import codec
from dungeons.core.adventure import fights, sites
from dungeons.core.adventure.stocking import Stocker, encounter_of, party_on
from dungeons.core.adventure.theme import Room
from dungeons.core.clues import PASSWORD, TREASURE, WEAKNESS
from dungeons.core.dice import Dice
from dungeons.core.dungeon import Adventure, Dungeon
from dungeons.core.furnishing import furnish
from dungeons.core.key.text import link_text
from dungeons.core.model import TRAPS, Area, AreaKind, Contents, FeatureKind, Level
from dungeons.core.stocking.stock import Clue, Detail, Dressing, Encounter, Group
from dungeons.core.stocking.tables.dressing import LARGEST_SMALL_ROOM

ROOMS_FOR_EACH_TALKER = 12
FEWEST_ROOMS_FOR_A_GUARDIAN = 4  # That can be reached before the finale.
_LARGEST_CLOSET = 2  # In squares.
_WANDERING_MONSTERS, _SIGNS = 3, 2  # With the villain's own sign, six rows.
# What the rooms outside the story hold, in turn.
_TURNS = ("monster and treasure", "meddle", "monster", "empty", "meddle")
# A clue's subject, target and text, and the rooms where it may lie.
_Hint = tuple[str, Area, str, list[Area]]


class Story(Stocker):
    """`tell` stocks a bare dungeon, whose options name a theme."""

    def __init__(self, dungeon: Dungeon, seed: int) -> None:
        super().__init__(dungeon, Dice(seed, "adventure"))
        dice, theme, self.exits = self.dice, self.theme, dungeon.exits()
        # Counted from the seed, so that a run of seeds meets every pair before it repeats one.
        laps, place = divmod(seed, len(theme.villains))
        self.villain = theme.villains[place]
        self.errand = theme.errands[(laps + place) % len(theme.errands)]
        self.names |= {"word": dice.choice(theme.words)}
        self.scroll_places = dice.cycle(theme.scroll_places)
        self.decks = {
            size: dice.cycle([room for room in theme.rooms if room.size == size])
            for size in ("small", "large", "cave")
        }
        self.plain_rooms = dice.cycle(theme.plain_rooms)
        routes = sites.open_routes(dungeon, self.exits)
        self.entrance, self.finale = routes[0].room, sites.choose_finale(routes)
        self.open = {route.room.id for route in routes}
        avoiding = sites.open_routes(dungeon, self.exits, avoid=self.finale.room.id)
        self.before = [route.room for route in avoiding]

    def tell(self) -> None:
        dungeon, finale = self.dungeon, self.finale.room
        dungeon.adventure = Adventure(dungeon.options["theme"], "", self.villain.name, finale.id)
        hook = self.fill(f"{self.villain.past} {self.errand.hook}", self.entrance)
        dungeon.adventure = replace(dungeon.adventure, hook=hook)
        for area in dungeon.areas():
            _clear(area)
            self._scale_traps(area)
        clues = [*self._guardian(), *self._hoard(), self._finale()]
        if free := self._free(self.before[1:]):
            self._dress(free[0], self.villain.room)
        self._talkers()
        for level in dungeon.levels:
            self._other_rooms(level)
            dungeon.wandering[level.depth] = self._wandering(level)
        for clue in clues:
            self._hide_clue(*clue)

    def _scale_traps(self, area: Area) -> None:
        """Pits and missiles hurt as much as meddling does. A fall does 1-6 for every 10 ft."""
        dice = party_on(self.dungeon, area.depth).damage_dice
        for trap in (feature for feature in area.features if feature.kind in TRAPS):
            trap.text = trap.text.replace("10 ft deep", f"{10 * dice} ft deep")
            trap.text = trap.text.replace("1-6 damage", f"{dice}-{6 * dice} damage")

    def _free(self, rooms: list[Area]) -> list[Area]:
        """Those that have no part yet, in any order but with the closets last."""
        free = self.dice.shuffled([room for room in rooms if not room.stock.dressing])
        return sorted(free, key=lambda room: len(room.cells) <= _LARGEST_CLOSET)

    def _dress(self, room: Area, kind: Room) -> None:
        room.stock = replace(room.stock, dressing=Dressing(kind.name, kind.text))
        furnish(room, self.exits[room.id], kind.furnishings, self.dice)
        if kind.meddle:
            room.story += (self._detail("Meddle", kind.meddle, room),)

    def _detail(self, lead: str, text: str, room: Area, **others: str) -> Detail:
        return Detail(lead, self.fill(text, room, **others))

    def _leaders_hit_dice(self, room: Area) -> int:
        party = party_on(self.dungeon, room.depth)
        return party.level + party.size // 2

    def _post(self, room: Area, leader: Group, **texts: str) -> None:
        """Put the villain or the guardian in a room, with its paragraphs by their leads."""
        story = tuple(self._detail(lead, text, room) for lead, text in texts.items())
        room.contents = Contents.MONSTER_AND_TREASURE
        self.stock(room, replace(encounter_of(leader), story=story))

    def _finale(self) -> _Hint:
        room, villain = self.finale.room, self.villain
        self._dress(room, villain.lair)
        group = fights.leader(
            villain.name,
            self._leaders_hit_dice(room),
            note=villain.looks,
            alignment=villain.alignment,
            powers=villain.powers,
        )
        self._post(room, group, Tactic=villain.tactic, Weakness=villain.weakness)
        room.story += (self._detail("Goal", self.errand.goal, room),)
        return WEAKNESS, room, villain.clue, self.before

    def _guardian(self) -> list[_Hint]:
        if len(self.before) < FEWEST_ROOMS_FOR_A_GUARDIAN:
            return []
        room = sites.choose_guardians_room(self.before, self.finale)
        guardian = self.dice.choice(self.theme.guardians)
        self._dress(room, guardian.room)
        hit_dice = max(self._leaders_hit_dice(room) - 1, 1)
        group = fights.leader(guardian.name, hit_dice, powers="immune to sleep and charm")
        self._post(room, group, Tactic=guardian.tactic, Password=guardian.stilled)
        earlier = self.before[: [one.id for one in self.before].index(room.id)]
        return [(PASSWORD, room, guardian.clue, earlier)]

    def _hoard(self) -> list[_Hint]:
        if not (free := self._free(self.before[1:])):
            return []
        room, hoard = free[0], self.dice.choice(self.theme.hoards)
        self._dress(room, hoard.room)
        room.contents = Contents.TREASURE
        self.stock(room, hiding=hoard.hiding)
        return [(TREASURE, room, hoard.clue, [one for one in self.before if one is not room])]

    def _talkers(self) -> None:
        """Each wants something that lies in another room, on the same level if there is one."""
        wanted = max(round(self.dungeon.count_rooms() / ROOMS_FOR_EACH_TALKER), 1)
        talkers = self.dice.shuffled(self.theme.talkers)[:wanted]
        for talker, room in zip(talkers, self._free(self.before), strict=False):
            others = [one for one in self.before if one is not room and one is not self.entrance]
            there = min(
                self.dice.shuffled(others),
                key=lambda one: (abs(one.depth - room.depth), _fullness(one)),
                default=self.finale.room,
            )
            self._dress(room, next(self.plain_rooms))
            talk = self._detail(
                "Talk", talker.text, room, there=link_text(there.id, seen_from=room)
            )
            thing = self._detail(
                "Wanted", talker.thing, there, there=link_text(room.id, seen_from=there)
            )
            room.story, there.story = (*room.story, talk), (*there.story, thing)

    def _other_rooms(self, level: Level) -> None:
        turns = cycle(_TURNS)
        for room in sorted(self._free(level.rooms), key=lambda room: room.id not in self.open):
            turn = "meddle" if room is self.entrance else "empty" if room.story else next(turns)
            deck = self.decks[_size(room)] if turn == "meddle" else self.plain_rooms
            self._dress(room, next(deck))
            if "monster" in turn:
                room.contents = Contents(turn)
            elif room.id not in self.open:  # Whoever finds a hidden room is paid for it.
                room.contents = Contents.TREASURE
            self.stock(room)

    def _wandering(self, level: Level) -> tuple[Encounter, ...]:
        room = level.rooms[0]
        signs = [*self.dice.shuffled(self.theme.signs)[:_SIGNS], self.villain.sign]
        return (
            *(Encounter(1, wandering=True, sign=self.fill(sign, room)) for sign in signs),
            *(self.wanderers(room) for _ in range(_WANDERING_MONSTERS)),
        )

    def _hide_clue(self, subject: str, target: Area, text: str, rooms: list[Area]) -> None:
        """In the room with least else to do."""
        if free := self.dice.shuffled([room for room in rooms if not room.clue]):
            room = min(free, key=_fullness)
            hint = self.fill(text, room)
            seed = self.dice.between(0, 2**32 - 1)
            scroll = codec.encode(hint.encode(), seed=seed, alphabet="letters", vocabulary=2)
            room.clue = Clue(subject, target.id, hint, scroll, "letters", next(self.scroll_places))


def _size(room: Area) -> str:
    if room.kind is AreaKind.CAVE:
        return "cave"
    return "small" if len(room.cells) <= LARGEST_SMALL_ROOM else "large"


def _fullness(room: Area) -> int:
    return len(room.story) + bool(room.stock) + 2 * bool(room.stock.encounter)


def _clear(area: Area) -> None:
    """Take out what Appendix A would have stocked. Its traps, stairs and scenery stay."""
    area.features = [f for f in area.features if f.kind is not FeatureKind.WANDERING_MONSTER]
    for number, feature in enumerate((f for f in area.features if f.label), start=1):
        feature.label = f"{area.label}{number}"
    for place in area.places():
        if place.contents.has_monster or place.contents.has_treasure:
            place.contents = Contents.EMPTY
