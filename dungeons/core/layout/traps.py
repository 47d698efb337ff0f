"""Tricks, traps and gas (VII, VII.A), in passages and in rooms."""

from dungeons.core.dice import Dice
from dungeons.core.geometry import turned
from dungeons.core.layout import exits, placing, tunnels
from dungeons.core.layout.sheet import DraftArea, Step, WallSpot
from dungeons.core.layout.stairs import add_level_link, floor_space, levels_in_words
from dungeons.core.layout.state import Door, PassageHead, State, add_feature
from dungeons.core.layout.tables import hazards as tables
from dungeons.core.layout.tables.hazards import Trap
from dungeons.core.layout.tables.rooms import feet
from dungeons.core.model import AreaKind, Cell, Contents, Feature, FeatureKind, LinkKind

PIT = "A covered pit, 10 ft deep: 3 in 6 to fall in, for 1-6 damage."
_TEXTS = {
    FeatureKind.PIT: PIT,
    FeatureKind.SECRET_DOOR_PIT: (
        "A secret door here is found on 3 in 20 (5 for an elf, 18 with a magical device). Those "
        "who miss it meet a covered pit, 10 ft deep: 3 in 6 to fall in, for 1-6 damage."
    ),
    FeatureKind.SPIKED_PIT: f"{PIT} Spikes at the bottom do 1-6 more.",
    FeatureKind.BURNING_OIL: (
        "A flask's worth of oil falls on one person at random and is set alight: 2-12 damage, or "
        "1-3 on a save against magic."
    ),
    FeatureKind.FALLING_DOOR: (
        "A false door topples on whoever tries it: 1-10 damage, or none on a save against "
        "petrification."
    ),
    FeatureKind.FALLING_STONE: (
        "A stone drops from the ceiling: 2-20 damage, or none on a save against petrification."
    ),
    FeatureKind.CHUTE: "The floor tips into a chute that drops one level, with no way back up.",
}
_GASES = {
    "haze": "It hampers sight, and is otherwise harmless.",
    "blindness": "It blinds for 1-6 turns afterwards.",
    "fear": "It causes fear: save against magic or flee 120 ft back.",
    "sleep": "It brings sleep for 2-12 turns.",
    "strength": "It gives fighters 1-6 points of strength for 1-10 hours.",
    "sickness": "It sickens: the party must go back to the surface at once.",
    "poison": "It is poison: save or die.",
}


def passage_trap(state: State, head: PassageHead, step: Step) -> None:
    sides = [step.spot(turned(head.heading, side)) for side in (-90, 90)]
    while True:
        trap = _roll(state)
        if trap.name == "elevator":
            if _elevator_ahead(state, step.spot(head.heading), trap):
                return
        elif trap.name == "gas":
            _gas_ahead(state, head)
            return
        elif _set(state, head.draft, step, head.cell, head.heading, sides, trap):
            tunnels.run(state, head)
            return


def room_trap(state: State, draft: DraftArea, travel: Cell) -> None:
    cell = state.dice.choice(floor_space(draft))
    floor = set(draft.floor())
    walls = [spot for spot in draft.all_wall_spots() if spot.cell in floor]
    while not _set(state, draft, None, cell, travel, walls, _roll(state)):
        continue


def _roll(state: State) -> Trap:
    """Nothing drops from the deepest level."""
    while True:
        trap = state.dice.roll(tables.TRAPS)
        if state.levels_below or not any(trap.drop):
            return trap


def _set(
    state: State,
    draft: DraftArea,
    step: Step | None,
    cell: Cell,
    travel: Cell,
    walls: list[WallSpot],
    trap: Trap,
) -> bool:
    """Set a trap at a cell, unless it needs rock behind a wall and there is none."""
    if trap.name in ("illusory wall", "pit by a secret door"):
        if (spot := exits.best_wall_spot(state, walls)) is None:
            return False
        if trap.name == "illusory wall":
            return _illusory_wall(state, spot)
        cell = spot.cell
        state.schedule(Door(spot, LinkKind.SECRET_DOOR, travel))
        # The pit's text mentions this door, so it goes to the front of the queue.
        state.doors.appendleft(state.secret_jobs.popleft())
    add_feature(draft, _feature(state, draft, cell, travel, trap), step)
    return True


def _feature(state: State, draft: DraftArea, cell: Cell, facing: Cell, trap: Trap) -> Feature:
    dice = state.dice
    name = dice.roll(tables.WHAT_FALLS) if trap.name == "something falls" else trap.name
    feature = Feature(FeatureKind(name), cell, facing=facing)
    feature.text = _TEXTS.get(feature.kind) or _rolled_text(dice, feature.kind)
    if feature.kind is FeatureKind.GAS:
        feature.variant = dice.roll(tables.GAS)
        place = "the room" if draft.footprint else "this stretch of passage"
        feature.text = f"Gas fills {place}, and is noticed in time. {_GASES[feature.variant]}"
    elif feature.kind is FeatureKind.CHUTE:
        add_level_link(state, draft, feature, LinkKind.CHUTE, 1)
    elif feature.kind is FeatureKind.ELEVATOR:
        drop = min(dice.between(*trap.drop), state.levels_below)
        route = levels_in_words(drop)
        if trap.drop[0] < trap.drop[1] and drop > 1:
            route += " (one at once, and one for each failed try at the door)"
        feature.text = (
            f"The room is an elevator. Once entered it goes {route}, and stays there for "
            f"{trap.turns} turns."
        )
        add_level_link(state, draft, feature, LinkKind.ELEVATOR, drop)
    return feature


def _rolled_text(dice: Dice, kind: FeatureKind) -> str:
    if kind is FeatureKind.SLIDING_WALL:
        return f"A wall slides shut 10 ft behind the party for {dice.between(40, 60)} turns."
    if kind is FeatureKind.CRUSHING_PIT:
        return f"{PIT} Its walls close, and crush whoever is in it in {dice.d(4) + 1} rounds."
    if kind in (FeatureKind.ARROW_TRAP, FeatureKind.SPEAR_TRAP):
        count, missile = dice.d(3), kind.removesuffix(" trap")
        volley = (f"one {missile}", f"two {missile}s", f"three {missile}s")[count - 1]
        poison = " It is poisoned: save or die." if dice.chance(1, 20) else ""
        return f"A trap shoots {volley}, for 1-6 damage a hit.{poison}"
    return ""


def _gas_ahead(state: State, head: PassageHead) -> None:
    feature = _feature(state, head.draft, head.cell, head.heading, Trap("gas"))
    feature.cells = list(head.step.cells if head.step else ())
    for _ in range(5):
        if (further := tunnels.step_on(state.sheet, head)) is None or further.step is None:
            break
        head = further
        feature.cells += further.step.cells
    add_feature(head.draft, feature, head.step)
    tunnels.run(state, head, 1)


def _elevator_ahead(state: State, spot: WallSpot, trap: Trap) -> bool:
    rolled = placing.rectangle(state.log_id(), AreaKind.ROOM, feet(20, 20))
    if (draft := placing.place(state, spot, LinkKind.DOOR, rolled)) is None:
        return False
    draft.area.contents = Contents.TRAP
    add_feature(draft, _feature(state, draft, floor_space(draft)[0], spot.heading, trap))
    return True


def _illusory_wall(state: State, spot: WallSpot) -> bool:
    trap = state.dice.roll(tables.BEHIND_THE_ILLUSION)
    if trap.name == "chamber":
        placed = placing.place_rolled(state, spot, LinkKind.ILLUSORY_WALL, AreaKind.CHAMBER)
        if placed:
            draft, _ = placed
            draft.area.contents = Contents.MONSTER_AND_TREASURE
            outer, state.dice.where = state.dice.where, draft.area.id
            exits.roll_exits(state, draft, spot.heading)
            state.dice.where = outer
        return placed is not None
    if any(trap.drop) and not state.levels_below:
        return False
    if nook := tunnels.open_passage(state, spot, LinkKind.ILLUSORY_WALL):
        add_feature(
            nook.draft, _feature(state, nook.draft, nook.cell, nook.heading, trap), nook.step
        )
    return nook is not None
