"""Pools, lakes, wells and shafts (V.A, VIII.A to VIII.C)."""

from dungeons.core import geometry
from dungeons.core.layout.sheet import DraftArea
from dungeons.core.layout.stairs import add_level_link
from dungeons.core.layout.state import RolledRoom, State, add_feature
from dungeons.core.layout.tables import rooms as tables
from dungeons.core.model import SURFACE, Contents, Feature, FeatureKind, LinkKind

_TEXTS = {
    FeatureKind.POOL: "A pool of still water.",
    FeatureKind.LAKE: "A dark lake fills the middle of the cavern.",
    FeatureKind.WELL: "A well is sunk in the middle of the floor.",
    FeatureKind.SHAFT: "An open shaft drops into darkness from the middle of the floor.",
}


def roll_water(state: State, draft: DraftArea, rolled: RolledRoom) -> None:
    circle = rolled.shape == "circle"
    name = state.dice.roll(tables.CIRCLE_HOLDS) if circle else rolled.water
    if name in ("", "nothing") or draft.footprint is None:
        return
    kind = FeatureKind(name)
    shore = geometry.placed(draft.footprint.pool_outline, draft.corner)
    x, y = geometry.middle(shore)
    if kind in (FeatureKind.WELL, FeatureKind.SHAFT):
        shore = geometry.ellipse(x, y, 0.42, 0.42, 20)
    feature = Feature(kind, (int(x), int(y)), _TEXTS[kind], outline=geometry.rounded(shore))
    if kind in (FeatureKind.POOL, FeatureKind.LAKE):
        table = tables.POOL if kind is FeatureKind.POOL else tables.LAKE
        water = state.dice.roll(table)
        while circle and water.name == "none":
            water = state.dice.roll(table)
        if water.name == "none":
            return
        feature.variant, feature.contents = water
    wet = {*geometry.cells_within(shore), *((int(x), int(y)) for x, y in shore)}
    feature.cells = [cell for cell in draft.floor() if cell in wet]
    add_feature(draft, feature)
    if feature.variant == "magic":
        feature.text += " Its magic shows only when someone gets in. " + _magic(
            state, draft, feature
        )
    elif feature.variant == "enchanted":
        feature.text += " It is enchanted: those who cross it reach another place, of your choice."
        feature.contents = Contents.MONSTER if state.dice.chance(9, 10) else Contents.EMPTY


def _magic(state: State, draft: DraftArea, pool: Feature) -> str:
    dice = state.dice
    power = dice.roll(tables.MAGIC_POOL)
    if power == "transmutes gold":
        return f"It turns gold to {dice.roll(tables.GOLD_BECOMES)}, once."
    if power == "changes an ability":
        return (
            "It changes one ability score of each bather by 1-3 points, once. For each, roll "
            f"{tables.ABILITY} and {tables.CHANGE}."
        )
    if power == "speaks":
        return (
            f"It speaks. To the {dice.roll(tables.POOL_ALIGNMENT)} it grants one wish, to be used "
            "within a day; to anyone else it does 1-20 damage."
        )
    destination = dice.roll(tables.DESTINATION)
    if destination == "one level down" and state.levels_below:
        add_level_link(state, draft, pool, LinkKind.TRANSPORTER, 1)
    elif destination == "elsewhere on this level" and len(state.sheet.rooms) > 1:
        add_level_link(state, draft, pool, LinkKind.TRANSPORTER, 0)
    else:
        pool.leads_to = SURFACE
    return f"It carries bathers {'100 miles off' if 'miles' in destination else 'away'}."
