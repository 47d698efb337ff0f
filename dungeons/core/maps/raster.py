"""Painting a drawing with Pillow."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO

import png
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFont

from dungeons.core import geometry
from dungeons.core.maps.marks import (
    HATCH_TILE,
    HATCH_WIDTH,
    Drawing,
    Floor,
    Hatching,
    Hotspot,
    Ink,
    Mark,
    Palette,
    Shape,
    Text,
    hatch_strokes,
)
from dungeons.core.model import Ring, Vertex

# Pillow does not smooth edges, so a picture is painted larger and reduced, if that is affordable.
_MOST_PIXELS_SMOOTHED = 7_000_000
_PIXELS_IN_A_BAND = 2_000_000
# With fewer to the square, the strokes run together into a blot.
_FEWEST_PIXELS_HATCHED = 20
_DARK_INKS: tuple[Ink, ...] = ("line", "hatch", "grid", "text", "secret")
_LIGHT_INKS: tuple[Ink, ...] = ("paper", "floor", "shade", "water")
_font = lru_cache(ImageFont.load_default)


def paint_png(drawings: list[Drawing], inks: Palette, pixels: int) -> bytes:
    """Paint drawings one below another, at `pixels` to the 10 ft square."""
    width = max(drawing.width for drawing in drawings)
    size = round(width * pixels), round(sum(drawing.height for drawing in drawings) * pixels)
    factor = 2 if size[0] * size[1] <= _MOST_PIXELS_SMOOTHED else 1
    tiles = max(1, _PIXELS_IN_A_BAND // (size[0] * pixels * factor**2 * HATCH_TILE))
    band_height, colours = tiles * HATCH_TILE, _colours(inks)
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour in colours for level in colour])

    def rows() -> Iterator[bytes]:
        for drawing in drawings:
            left = drawing.left - (width - drawing.width) // 2
            for row in range(0, round(drawing.height), band_height):
                height = min(band_height, round(drawing.height) - row) * pixels
                band = Image.new("RGB", (size[0] * factor, height * factor), inks["paper"])
                painter = _Painter(band, inks, (left, drawing.top + row), pixels * factor)
                for mark in drawing.marks:
                    painter.mark(mark)
                data = (
                    band.reduce(factor)
                    .quantize(palette=palette, dither=Image.Dither.NONE)
                    .tobytes()
                )
                yield from (data[at : at + size[0]] for at in range(0, len(data), size[0]))

    # Unlike Pillow, PyPNG takes a row at a time, so only one band is ever in memory.
    output = BytesIO()
    png.Writer(*size, palette=colours, compression=2).write_packed(output, rows())
    return output.getvalue()


def _colours(inks: Palette) -> list[tuple[int, ...]]:
    """The palette: each ink, and blends of dark with light for smoothed edges."""
    pure = {ink: ImageColor.getrgb(colour)[:3] for ink, colour in inks.items()}
    blends = [
        tuple(
            (a * part + b * (6 - part)) // 6 for a, b in zip(pure[dark], pure[light], strict=True)
        )
        for dark in _DARK_INKS
        if dark in pure
        for light in _LIGHT_INKS
        for part in range(1, 6)
    ]
    return [*pure.values(), *blends]


class _Painter:
    def __init__(self, image: Image.Image, inks: Palette, origin: Vertex, scale: int) -> None:
        self.image, self.inks, self.origin, self.scale = image, inks, origin, scale
        self.draw = ImageDraw.Draw(image)

    def mark(self, mark: Mark) -> None:
        match mark:
            case Shape():
                self._shape(self.draw, mark)
            case Text():
                self._text(mark)
            case Hotspot():
                for inner in mark.marks:
                    self.mark(inner)
            case Hatching():
                self._hatching(mark)
            case Floor():
                self._floor(mark)

    def _pixels(self, path: Ring) -> Ring:
        left, top = self.origin
        # Pillow rounds towards zero, which would shift a point differently from band to band.
        return [(round((x - left) * self.scale), round((y - top) * self.scale)) for x, y in path]

    def _in_band(self, paths: list[Ring], reach: float) -> Iterator[Ring]:
        top = self.origin[1] - reach - 1
        bottom = self.origin[1] + self.image.height / self.scale + reach + 1
        for path in paths:
            ys = [y for _, y in path]
            if ys and max(ys) >= top and min(ys) <= bottom:
                yield path

    def _shape(self, draw: ImageDraw.ImageDraw, shape: Shape) -> None:
        for path in self._in_band(shape.paths, shape.width):
            if shape.fill:
                draw.polygon(self._pixels(path), self.inks[shape.fill])
            if shape.stroke:
                line = path + path[:1] if shape.fill else path
                self._line(draw, line, self.inks[shape.stroke], shape.width, shape.square_ends)

    def _line(
        self, draw: ImageDraw.ImageDraw, path: Ring, ink: str | int, width: float, square: bool
    ) -> None:
        points, thickness = self._pixels(path), max(1, round(width * self.scale))
        draw.line(points, ink, thickness)
        if thickness > 2:
            cap, half = draw.rectangle if square else draw.ellipse, (thickness - 1) / 2
            for x, y in points:
                cap((x - half, y - half, x + half, y + half), ink)

    def _text(self, text: Text) -> None:
        ((x, y),) = self._pixels([(text.at[0], text.at[1] + text.size * 0.35)])
        size = max(1, round(text.size * self.scale))
        if not -size < y < self.image.height + 2 * size:
            return  # It is in another band.
        font, anchor = _font(size), "ms" if text.centred else "ls"
        # Pillow's own font has no bold, so an outline thickens it.
        passes = [(self.inks["floor"], self.scale // 9)] if text.halo else []
        for ink, outline in *passes, (self.inks[text.ink], size // 36):
            self.draw.text((x, y), text.text, ink, font, anchor, stroke_width=outline)

    def _mask(self) -> tuple[Image.Image, ImageDraw.ImageDraw]:
        mask = Image.new("1", self.image.size)
        return mask, ImageDraw.Draw(mask)

    def _hatching(self, hatching: Hatching) -> None:
        if "hatch" not in self.inks:
            return
        loops = [ring + ring[:1] for ring in self._in_band(hatching.rings, hatching.reach)]
        for loop in loops:
            self._line(self.draw, loop, self.inks["shade"], 2 * hatching.reach - 0.2, square=False)
        if self.scale < _FEWEST_PIXELS_HATCHED:
            return
        band, draw = self._mask()
        for loop in loops:
            self._line(draw, loop, 1, 2 * hatching.reach, square=False)
        side = HATCH_TILE * self.scale
        tile = Image.new("1", (side, side))
        for stroke in hatch_strokes():
            points = [(x * self.scale, y * self.scale) for x, y in stroke]
            ImageDraw.Draw(tile).line(points, 1, max(1, round(HATCH_WIDTH * self.scale)))
        strokes, _ = self._mask()
        for x in range(0, strokes.width, side):
            for y in range(0, strokes.height, side):
                strokes.paste(tile, (x, y))
        self.draw.bitmap((0, 0), ImageChops.logical_and(band, strokes), self.inks["hatch"])

    def _floor(self, floor: Floor) -> None:
        mask, draw = self._mask()
        # Largest first: a loop of passage has a hole, and a room may stand in that.
        rings = self._in_band(floor.rings, 0)
        for ring in sorted(rings, key=lambda ring: -abs(geometry.signed_area(ring))):
            draw.polygon(self._pixels(ring), int(geometry.signed_area(ring) > 0))
        layer = Image.new("RGB", self.image.size, self.inks["floor"])
        for shape in floor.shapes:
            self._shape(ImageDraw.Draw(layer), shape)
        self.image.paste(layer, mask=mask)
