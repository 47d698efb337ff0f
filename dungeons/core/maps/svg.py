"""Maps as SVG. It has no style or script, so a page with a strict policy can hold it inline."""

from collections.abc import Iterable
from html import escape
from zlib import crc32

from basednd_common.core.translation import gettext as _
from dungeons.core.maps.marks import (
    HATCH_TILE,
    HATCH_WIDTH,
    STYLES,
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
from dungeons.core.model import Ring

_UNITS = 100  # To the square, so that every coordinate is a whole number.
_PIXELS = 16  # A sixth of an inch to the square, which puts the default sheet on one page.
_FONT = "'Bookman Old Style', 'URW Bookman', Charter, Cambria, 'Times New Roman', serif"


def render_svg(
    drawings: list[Drawing],
    style: str,
    *,
    links: bool = False,
    kind: str = "map",
    ground: Ink = "paper",
) -> str:
    """Drawings from top to bottom. With `links`, areas link to their key entries."""
    inks, title = STYLES[style], drawings[0].title if len(drawings) == 1 else _("Every level")
    width = max(drawing.width for drawing in drawings)
    parts, height = [], 0.0
    for drawing in drawings:
        x, y = (width - drawing.width) // 2 - drawing.left, height - drawing.top
        body = _Writer(drawing, inks, links=links).write(drawing.marks)
        parts.append(f'<g transform="translate({_units(x)} {_units(y)})">{body}</g>')
        height += drawing.height
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="dungeon-{kind}" '
        f'viewBox="0 0 {_units(width)} {_units(height)}" width="{round(width * _PIXELS)}" '
        f'height="{round(height * _PIXELS)}" role="{"group" if links else "img"}" '
        f'aria-label="{escape(title)}" font-family="{_FONT}" font-weight="600" '
        f'text-anchor="middle" stroke-linecap="round" stroke-linejoin="round" fill="none">'
        f'<rect width="{_units(width)}" height="{_units(height)}" fill="{inks[ground]}"/>'
        f"{''.join(parts)}</svg>\n"
    )


def _units(squares: float) -> int:
    return round(squares * _UNITS)


def _path(paths: list[Ring], *, closed: bool) -> str:
    end = "z" if closed else ""
    lines = (" ".join(f"{_units(x)} {_units(y)}" for x, y in path) for path in paths)
    return "".join(f"M{line}{end}" for line in lines)


class _Writer:
    def __init__(self, drawing: Drawing, inks: Palette, *, links: bool) -> None:
        self.inks, self.links = inks, links
        rings = [ring for mark in drawing.marks if isinstance(mark, Floor) for ring in mark.rings]
        self.floor = _path(rings, closed=True)
        # Maps that share a page must not share ids.
        self.id = f"m{crc32(f'{drawing.title}{links}{inks}{self.floor}'.encode()):x}"

    def write(self, marks: Iterable[Mark]) -> str:
        return "".join(map(self._mark, marks))

    def _mark(self, mark: Mark) -> str:
        match mark:
            case Shape():
                return self._shape(mark)
            case Text():
                return self._text(mark)
            case Hotspot():
                return self._hotspot(mark)
            case Hatching():
                return self._hatching(mark)
            case Floor():
                return self._floor(mark)

    def _shape(self, shape: Shape) -> str:
        if not shape.paths:
            return ""
        paint = f' fill="{self.inks[shape.fill]}"' if shape.fill else ""
        if shape.stroke:
            paint += f' stroke="{self.inks[shape.stroke]}" stroke-width="{_units(shape.width)}"'
        if shape.square_ends:
            paint += ' stroke-linecap="square"'
        return f'<path d="{_path(shape.paths, closed=bool(shape.fill))}"{paint}/>'

    def _text(self, text: Text) -> str:
        x, y = text.at
        extra = "" if text.centred else ' text-anchor="start"'
        if text.halo:
            extra += f' stroke="{self.inks["floor"]}" stroke-width="20" paint-order="stroke"'
        return (
            f'<text x="{_units(x)}" y="{_units(y + text.size * 0.35)}" '
            f'font-size="{_units(text.size)}" fill="{self.inks[text.ink]}"{extra}>'
            f"{escape(text.text)}</text>"
        )

    def _hotspot(self, spot: Hotspot) -> str:
        body = self.write(spot.marks)
        if not self.links:
            return body
        own = f' id="{escape(spot.name)}"' if spot.name else ""
        region = (
            f'<path class="map-hit" d="{_path(spot.region, closed=True)}" pointer-events="all"/>'
        )
        if not spot.href:
            return f'<g{own} class="{spot.classes}">{region}{body}</g>'
        return (
            f'<a{own} class="{spot.classes}" href="{escape(spot.href)}" '
            f'aria-label="{escape(spot.title)}">{region}{body}</a>'
        )

    def _hatching(self, hatching: Hatching) -> str:
        if "hatch" not in self.inks:
            return ""
        tile, band = _units(HATCH_TILE), _units(2 * hatching.reach)
        return (
            f'<pattern id="{self.id}-rock" width="{tile}" height="{tile}" '
            f'patternUnits="userSpaceOnUse"><path d="{_path(hatch_strokes(), closed=False)}" '
            f'stroke="{self.inks["hatch"]}" stroke-width="{_units(HATCH_WIDTH)}"/></pattern>'
            f'<use href="#{self.id}" stroke="{self.inks["shade"]}" stroke-width="{band - 20}"/>'
            f'<use href="#{self.id}" stroke="url(#{self.id}-rock)" stroke-width="{band}"/>'
        )

    def _floor(self, floor: Floor) -> str:
        return (
            f'<clipPath id="{self.id}-clip"><path id="{self.id}" d="{self.floor}"/></clipPath>'
            f'<use href="#{self.id}" fill="{self.inks["floor"]}"/>'
            f'<g clip-path="url(#{self.id}-clip)">{self.write(floor.shapes)}</g>'
        )
