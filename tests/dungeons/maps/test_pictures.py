"""PNG, and Universal VTT with the picture in it."""

import json
import math
from base64 import b64decode
from collections import Counter
from functools import cache
from io import BytesIO
from itertools import pairwise
from zipfile import ZipFile

import pytest
from PIL import Image, ImageColor

from dungeons import export, generate
from dungeons.core import geometry
from dungeons.core.maps.drawing import draw_levels, wall_links
from dungeons.core.maps.marks import STYLES
from dungeons.core.maps.pictures import crop, tabletop_grid, tabletop_level
from dungeons.core.maps.uvtt import _chained
from dungeons.core.maps.walls import structure
from dungeons.core.model import FeatureKind, LinkKind
from tests.dungeons.samples import sample
from tests.dungeons.sight import Walls, contains, wall_faults

each_level = pytest.mark.parametrize("depth", [1, 2, 3])


def render_png(dungeon, level=None, **options):
    return export(dungeon, "png", level=level, **options).content


def render_uvtt(dungeon, level, **options):
    return export(dungeon, "uvtt", level=level, **options).content


def opened(data):
    image = Image.open(BytesIO(data))
    assert image.format == "PNG"
    return image.convert("RGB")


def colours(image):
    return {colour for _, colour in image.getcolors()}


def ink(style, name):
    return ImageColor.getrgb(STYLES[style][name])


@cache
def uvtt(depth, square=10):
    return json.loads(render_uvtt(sample(0), depth, square=square))


def on_sheet(line, dungeon=None, square=10):
    """A line of a file, in the coordinates of the dungeon's JSON."""
    left, top, _, _ = crop(dungeon or sample(0), square)
    return [(x * square / 10 + left, y * square / 10 + top) for x, y in points(line)]


def distance_to(point, lines):
    def to_segment(a, b):
        along = complex(*b) - complex(*a)
        offset = (complex(*point) - complex(*a)) / along
        return abs(offset - min(max(offset.real, 0), 1)) * abs(along)

    return min(to_segment(a, b) for line in lines for a, b in pairwise(line) if a != b)


def is_speck(wall):
    return wall[0] == wall[-1] and max(math.dist(wall[0], point) for point in wall) < 0.31


def points(line):
    return [(point["x"], point["y"]) for point in line]


def test_a_png_has_floor_and_rock_in_the_right_places():
    dungeon = sample(0)
    (drawing,) = draw_levels(dungeon, 1)
    image = opened(render_png(dungeon, 1, style="blue"))
    scale = image.width / drawing.width

    def is_rock(cell):
        x, y = cell[0] + 0.3 - drawing.left, cell[1] + 0.3 - drawing.top
        return image.getpixel((int(x * scale), int(y * scale))) == ink("blue", "rock")

    floor = {cell for area in dungeon.levels[0].areas for cell in area.cells}
    two_away = {(x + dx, y + dy) for x, y in floor for dx in (-2, 2) for dy in (-2, 2)}
    rock = {
        c for c in two_away if floor.isdisjoint(geometry.moved(c, h) for h in geometry.HEADINGS)
    }
    # Symbols and labels cover a few of each.
    assert sum(map(is_rock, floor)) < 0.08 * len(floor)
    assert sum(map(is_rock, rock - floor)) > 0.9 * len(rock - floor)


@pytest.mark.slow
def test_all_levels_make_one_png_of_bounded_size():
    image = opened(render_png(generate(seed=1, rooms=200)))
    assert image.height > 6 * image.width
    assert image.width * image.height <= 16_100_000
    assert {ink("ink", name) for name in ("paper", "floor", "line", "secret")} <= colours(image)


def test_a_uvtt_file_is_in_the_form_that_every_importer_takes():
    data = uvtt(1)
    resolution = data["resolution"]
    assert data["format"] == 0.3
    assert resolution["map_origin"] == {"x": 0, "y": 0}
    (size,) = points([resolution["map_size"]])
    assert resolution["pixels_per_grid"] == 100
    assert opened(b64decode(data["image"])).size == tuple(side * 100 for side in size)
    assert (data["lights"], data["objects_line_of_sight"]) == ([], [])
    assert data["environment"] == {"baked_lighting": False, "ambient_light": "ffffffff"}


@each_level
def test_uvtt_walls_agree_with_the_links(depth):
    walls = [on_sheet(line) for line in uvtt(depth)["line_of_sight"]]
    links = wall_links(sample(0), depth)
    passable = [link for link in links if not link.secret]
    assert list(wall_faults(sample(0).level(depth), passable, walls)) == []
    assert all(
        Walls(walls).between(x.start.cell, x.end.cell)
        for x in links
        if x.secret and not any(x.recess)
    )


@each_level
def test_uvtt_portals_are_the_doors(depth):
    kinds = (LinkKind.DOOR, LinkKind.ONE_WAY_DOOR)
    doors = [sorted(link.span) for link in wall_links(sample(0), depth) if link.kind in kinds]
    portals = uvtt(depth)["portals"]
    assert [geometry.rounded(on_sheet(portal["bounds"])) for portal in portals] == doors
    for portal in portals:
        (ax, ay), (bx, by) = points(portal["bounds"])
        assert points([portal["position"]]) == [((ax + bx) / 2, (ay + by) / 2)]
        assert portal["rotation"] == pytest.approx(math.atan2(by - ay, bx - ax), abs=1e-6)
        assert (portal["closed"], portal["freestanding"]) == (True, False)


@each_level
def test_uvtt_walls_have_no_loose_ends(depth):
    lines = [on_sheet(line) for line in uvtt(depth)["line_of_sight"]]
    jambs = [end for link in wall_links(sample(0), depth) for end in link.span]
    for line in lines:
        others = [other for other in lines if other is not line]
        for end, rest in (line[0], line[1:]), (line[-1], line[:-1]):
            at_jamb = any(math.dist(end, jamb) < 0.01 for jamb in jambs)
            assert at_jamb or distance_to(end, [*others, rest]) < 0.01


@pytest.mark.slow
@pytest.mark.parametrize(
    ("depth", "square", "most_feet_moved"), [(1, 10, 2), (3, 10, 2.3), (3, 5, 1)]
)
def test_foundry_keeps_every_point_and_the_walls_hardly_move(depth, square, most_feet_moved):
    walls = uvtt(depth, square)["line_of_sight"]
    steps = [step for wall in walls if len(wall) > 2 for step in pairwise(points(wall))]
    assert min(math.dist(*step) for step in steps) >= 0.3
    lines = [on_sheet(wall, square=square) for wall in walls]
    true = structure(*tabletop_level(sample(0), depth, players=False))
    whole = [wall for wall in _chained(true.straight + true.curved) if not is_speck(wall)]
    corners = [point for wall in whole for point in wall]
    assert max(distance_to(point, lines) for point in corners) * 10 < most_feet_moved


@pytest.mark.slow
def test_uvtt_columns_block_sight():
    dungeon, area, hall = next(
        (dungeon, area, feature)
        for dungeon in map(sample, range(12))
        for area in dungeon.areas()
        for feature in area.features
        if feature.kind is FeatureKind.COLUMNS
    )
    lines = [
        on_sheet(line, dungeon)
        for line in json.loads(render_uvtt(dungeon, area.depth))["line_of_sight"]
    ]
    loops = [line for line in lines if line[0] == line[-1] and len(line) < 10]
    assert all(contains(loops, column) for column in hall.outline)


def test_the_uvtt_picture_shows_no_secret():
    assert ink("ink", "secret") in colours(opened(render_png(sample(0), 1)))
    assert ink("ink", "secret") not in colours(opened(b64decode(uvtt(1)["image"])))


@pytest.mark.parametrize(
    ("square", "pixels", "bare"),
    [(10, 50, False), (5, 100, False), (10, 100, True), (5, 100, True)],
)
def test_a_png_has_whole_squares_from_its_corner(square, pixels, bare):
    dungeon = generate(seed=27, rooms=2, levels=1, sheet=(20, 20))
    image = opened(render_png(dungeon, square=square, bare=bare))
    assert (image.width % pixels, image.height % pixels) == (0, 0)
    for turned in image, image.transpose(Image.Transpose.TRANSPOSE):
        grey = turned.convert("L").load()
        # A grid line is a thin grey one with white floor on both sides.
        lines = Counter(
            x % pixels
            for y in range(pixels // 2, turned.height, pixels)
            for x in range(5, turned.width - 5)
            if 180 < grey[x, y] < 225 and grey[x - 5, y] == grey[x + 5, y] == 255
        )
        assert lines.most_common(1)[0][0] in (pixels - 2, pixels - 1, 0, 1)


def test_stacked_levels_share_one_grid():
    drawings = draw_levels(sample(0), None)
    assert all(side % 1 == 0 for drawing in drawings for side in drawing[1:5])


@pytest.mark.parametrize("square", [10, 5])
def test_a_bare_png_is_the_uvtt_picture(square):
    dungeon = generate(seed=27, rooms=2, levels=2, sheet=(20, 20))
    data = json.loads(render_uvtt(dungeon, 1, square=square))
    assert b64decode(data["image"]) == render_png(dungeon, square=square, bare=True)
    assert data["resolution"]["pixels_per_grid"] == 100


def test_a_large_sheet_is_cropped_to_the_dungeon():
    dungeon = generate(seed=1, rooms=5, levels=1, sheet=(300, 300))
    columns, rows, pixels = tabletop_grid(dungeon, 10)
    assert (columns < 60, rows < 60, pixels) == (True, True, 100)
    assert export(dungeon, "png", bare=True).warning == ""


@pytest.mark.parametrize("square", [5, 10])
def test_the_default_sheet_gets_100_pixels_and_owlbear_rodeo_does_not_shrink_it(square):
    grids = [tabletop_grid(sample(seed), square) for seed in range(6)]
    assert {grid.pixels for grid in grids} == {100}
    assert max(grid.columns * grid.rows for grid in grids) * 100**2 <= 70_254_592


def test_a_larger_sheet_gets_fewer_pixels():
    columns, rows, pixels = tabletop_grid(generate(seed=1, rooms=60, levels=1), 5)
    assert columns * rows * pixels**2 <= 70_254_592 < columns * rows * (pixels + 1) ** 2


@pytest.mark.parametrize("format", ["html", "obsidian", "svg"])
def test_every_drawn_map_has_the_grid_that_was_asked_for(format):
    content = export(generate(seed=27, rooms=2, levels=1), format, square=5).content
    if format == "obsidian":
        with ZipFile(BytesIO(content)) as vault:
            content = b"".join(map(vault.read, vault.namelist()))
    assert b"1 square = 5 ft" in content


def test_a_coarse_picture_gets_a_warning():
    assert "Choose one level" in export(sample(0), "png", square=5).warning
