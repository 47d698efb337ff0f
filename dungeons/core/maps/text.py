"""Maps as a grid of codes, those of bluetyson's ADnD1e-Random-Dungeon-Generator."""

from collections import defaultdict

from dungeons.core.dungeon import Dungeon
from dungeons.core.geometry import bounds
from dungeons.core.model import Area, Cell, Exit, Feature, FeatureKind, Level, LinkKind
from dungeons.core.stocking.stock import Stock

LEGEND = {
    "B": "solid rock",
    "O": "entrance",
    "C": "passage",
    "D": "dead end",
    "R": "room or chamber, with its number",
    "d": "door",
    "sd": "secret door",
    "od": "one-way door, on the side that it opens from",
    "op": "opening",
    "iw": "illusory wall",
    ":": "the wall that it is in (N, E, S or W)",
    "st": "stairs",
    "ch": "chute",
    "cm": "chimney",
    "td": "trap door",
    "in": "one-way arrival",
    "pi": "pit",
    "pd": "pit by a secret door",
    "ps": "spiked pit",
    "pc": "crushing pit",
    "el": "elevator",
    "ar": "arrow trap",
    "sp": "spear trap",
    "df": "falling door",
    "sf": "falling stone",
    "gs": "gas",
    "bw": "sliding wall",
    "ol": "burning oil",
    "tr": "trap",
    "m": "monster",
    "wm": "wandering monster",
    "t": "treasure",
    "c": "copper",
    "s": "silver",
    "e": "electrum",
    "g": "gold",
    "p": "platinum",
    "G": "gems",
    "j": "jewellery",
    "M": "magic",
    "P": "pool",
    "L": "lake",
    "W": "well",
    "S": "shaft",
    "CH": "chasm",
    "ri": "river or stream",
    "br": "bridge",
    "bn": "boat on the near bank",
    "bo": "boat on the far bank",
}
_LINKS = {
    LinkKind.OPENING: "op",
    LinkKind.DOOR: "d",
    LinkKind.SECRET_DOOR: "sd",
    LinkKind.ONE_WAY_DOOR: "od",
    LinkKind.ILLUSORY_WALL: "iw",
}
_FEATURES = {meaning: code for code, meaning in LEGEND.items()} | {
    FeatureKind.STAIRS_UP: "st",
    FeatureKind.STAIRS_DOWN: "st",
    FeatureKind.CEILING_TRAP_DOOR: "td",
    FeatureKind.ARRIVAL: "in",
    FeatureKind.STREAM: "ri",
    FeatureKind.RIVER: "ri",
    # These show in the base code or in the stock's codes.
    FeatureKind.DEAD_END: "",
    FeatureKind.WANDERING_MONSTER: "",
}


def render_text(dungeon: Dungeon, depth: int | None = None) -> str:
    """One level or all, then a legend of the codes that they use."""
    levels = dungeon.levels if depth is None else [dungeon.level(depth)]
    exits = dungeon.exits()
    used = {"B"}
    grids = []
    for level in levels:
        squares = _squares(dungeon, level, exits)
        used.update(code for codes in squares.values() for code in _legend_keys(codes))
        grids.append(f"Level {level.depth}\n\n{_grid(squares)}\n\n")
    legend = "".join(f"{code:<3}{meaning}\n" for code, meaning in LEGEND.items() if code in used)
    note = "Each square is 10 ft, and north is up. Commas separate the codes of one square."
    return f"{''.join(grids)}Legend\n\n{note}\n\n{legend}"


def _squares(dungeon: Dungeon, level: Level, exits: dict[str, list[Exit]]) -> dict[Cell, list[str]]:
    squares: dict[Cell, list[str]] = {}
    for area in level.areas:
        squares |= {cell: [f"R{area.label}" if area.is_room else "C"] for cell in area.cells}
        for feature in area.features:
            _add_feature(squares, feature)
        squares[_clearest(area, squares)] += _stock_codes(area.stock) + _written_codes(area)
        for way in exits[area.id]:
            if way.wall and way.usable:
                squares[way.here.cell].append(f"{_LINKS[way.link.kind]}:{way.wall[0].upper()}")
    if level.depth == dungeon.entrance.depth:
        squares[dungeon.entrance.cell].insert(0, "O")
    return squares


def _add_feature(squares: dict[Cell, list[str]], feature: Feature) -> None:
    if feature.kind in (FeatureKind.DEAD_END, FeatureKind.RUBBLE):
        squares[feature.cell][0] = "D"
    code = _FEATURES.get(feature.kind, "")
    if feature.kind is FeatureKind.BOAT:
        code = "bo" if feature.variant == "far bank" else "bn"
    for cell in (feature.cells or [feature.cell]) if code else ():
        squares[cell].append(code)
    squares[feature.cell] += _stock_codes(feature.stock)


def _stock_codes(stock: Stock) -> list[str]:
    codes = []
    if stock.encounter:
        codes.append("wm" if stock.encounter.wandering else "m")
    if found := stock.treasure:
        others = {"G": found.gems, "j": found.jewellery, "M": found.magic}
        codes += ["t", *(coin[0] for coin in found.coins)]
        codes += [code for code, present in others.items() if present]
    return codes


def _written_codes(area: Area) -> list[str]:
    texts = {"m": area.written.monsters, "t": area.written.treasure}
    return [code for code, text in texts.items() if text]


def _clearest(area: Area, squares: dict[Cell, list[str]]) -> Cell:
    middle = len(area.cells) // 2
    return min(area.cells[middle:] + area.cells[:middle], key=lambda cell: len(squares[cell]))


def _legend_keys(codes: list[str]) -> list[str]:
    keys = ["R" if code[0] == "R" else code.partition(":")[0] for code in codes]
    return [*keys, ":"] if any(":" in code for code in codes) else keys


def _grid(squares: dict[Cell, list[str]]) -> str:
    left, top, right, bottom = map(int, bounds(squares))
    texts = {cell: ",".join(codes) for cell, codes in squares.items()}
    widths: dict[int, int] = defaultdict(lambda: 1)
    for (x, _), text in texts.items():
        widths[x] = max(widths[x], len(text))
    return "\n".join(
        " ".join(texts.get((x, y), "B").ljust(widths[x]) for x in range(left - 1, right + 2))
        for y in range(top - 1, bottom + 2)
    )
