"""What a downloaded picture holds, at what resolution, and as PNG."""

import math
from typing import NamedTuple

from dungeons.core import geometry
from dungeons.core.maps.drawing import ground, level_title, wall_links
from dungeons.core.maps.marks import STYLES, Drawing, Shape
from dungeons.core.maps.walls import structure
from dungeons.core.model import FEET_PER_SQUARE, DungeonMap, Level, Link
from dungeons.core.players import seen_area, seen_link

# Pixels to a grid square in a labelled picture, by the square's side in feet.
RESOLUTIONS = {5: 100, 10: 50}
_TABLETOP_RESOLUTION = 100  # Foundry's importer assumes it.
LEAST_FOR_A_TABLETOP = 50  # Foundry's smallest grid.
_LONGEST_SIDE = 16_384  # Foundry's importer fails beyond it.
# Owlbear Rodeo shrinks a larger picture, and leaves its walls where they were.
_MOST_PIXELS = 70_254_592
_MOST_PIXELS_STACKED = 16_000_000  # Several levels in one picture are only for looking at.


class Grid(NamedTuple):
    """A picture's size in grid squares, and its pixels to each."""

    columns: int
    rows: int
    pixels: int


def draw_bare(dungeon: DungeonMap, depth: int, square: int, players: bool) -> Drawing:
    """One level's floors and walls, with no labels."""
    level, links = tabletop_level(dungeon, depth, players=players)
    left, top, right, bottom = crop(dungeon, square)
    rock = Shape([geometry.box(left, top, right, bottom)], "rock", None)
    marks = [rock, *ground(level, links, structure(level, links), square)]
    return Drawing(level_title(level), left, top, right - left, bottom - top, marks)


def tabletop_level(dungeon: DungeonMap, depth: int, *, players: bool) -> tuple[Level, list[Link]]:
    """A level with no trap or secret door, since everyone sees a tabletop's picture.

    With `players` the dungeon is already their view, in which any secret is one that they found.
    """
    level, links = dungeon.level(depth), wall_links(dungeon, depth)
    if players:
        return level, links
    areas = [seen_area(area) for area in level.areas]
    return Level(depth, areas), [seen_link(link) for link in links if not link.secret]


def crop(dungeon: DungeonMap, square: int) -> tuple[float, float, float, float]:
    """The box around every level, so that they stack, with a grid square to spare for the walls."""
    corners = (point for area in dungeon.areas() for ring in area.outline for point in ring)
    left, top, right, bottom = geometry.bounds(corners)
    spare = square / FEET_PER_SQUARE
    corner = math.floor(left) - spare, math.floor(top) - spare
    return *corner, math.ceil(right) + spare, math.ceil(bottom) + spare


def tabletop_grid(dungeon: DungeonMap, square: int) -> Grid:
    """The grid of every level's bare picture."""
    left, top, right, bottom = crop(dungeon, square)
    return _grid(right - left, bottom - top, square, _TABLETOP_RESOLUTION, _MOST_PIXELS)


def _grid(width: float, height: float, square: int, wanted: int, most_pixels: int) -> Grid:
    columns, rows = (round(side * FEET_PER_SQUARE / square) for side in (width, height))
    affordable = math.isqrt(most_pixels // (columns * rows))
    pixels = min(wanted, affordable, _LONGEST_SIDE // max(columns, rows))
    return Grid(columns, rows, max(1, pixels))


class Picture(NamedTuple):
    png: bytes
    grid: Grid
    warning: str  # Why it is too coarse for a tabletop, or "".


def paint_picture(drawings: list[Drawing], style: str, square: int, *, bare: bool) -> Picture:
    """One level, or all from top to bottom. The grid has whole squares from the corner."""
    # Pillow is slow to import, and no other format needs it.
    from dungeons.core.maps.raster import paint_png

    width = max(drawing.width for drawing in drawings)
    height = sum(drawing.height for drawing in drawings)
    most = _MOST_PIXELS if len(drawings) == 1 else _MOST_PIXELS_STACKED
    grid = _grid(width, height, square, _TABLETOP_RESOLUTION if bare else RESOLUTIONS[square], most)
    png = paint_png(drawings, STYLES[style], grid.pixels * FEET_PER_SQUARE // square)
    remedy = "Choose one level" if len(drawings) > 1 else "Roll it on a smaller sheet"
    warning = (
        f"This picture has {grid.pixels} pixels to a square, and a virtual tabletop needs "
        f"{LEAST_FOR_A_TABLETOP}. {remedy} for a sharper one."
    )
    return Picture(png, grid, warning if grid.pixels < LEAST_FOR_A_TABLETOP else "")
