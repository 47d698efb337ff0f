"""Rendering that rolled, saved and shared dungeons have in common."""

from dataclasses import dataclass, field

from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from dungeons.core.dungeon import Dungeon, Notes
from dungeons.core.edits import wandering_field
from dungeons.core.exploring import Exploration
from dungeons.core.exports import STYLES
from dungeons.core.exports.job import Style
from dungeons.core.key import overview
from dungeons.core.key.entries import write_key
from dungeons.core.key.markup import entry_html, handouts_html, runs_html, wandering_html
from dungeons.core.key.text import Reference
from dungeons.core.maps.drawing import draw_legend, draw_map, wall_links
from dungeons.core.maps.marks import Drawing
from dungeons.core.maps.svg import render_svg
from dungeons.core.model import Area, DungeonMap, Level
from dungeons.core.players import players_view


@dataclass(frozen=True, kw_only=True)
class DungeonPage:
    """A dungeon and its address. A subpage is at `path` + its name, with the same `query`."""

    dungeon: Dungeon
    notes: Notes
    path: str
    query: QueryDict = field(default_factory=QueryDict)
    is_owner: bool = False
    exploration: Exploration | None = None  # If set, players see only what it reveals.

    def url(self, part: str = "") -> str:
        return f"{self.path}{part}" + (f"?{self.query.urlencode()}" if self.query else "")

    def address(self, link: Reference) -> str:
        return self.url(link.anchor) if link.to_handout else f"#{link.anchor}"

    def players_map(self) -> DungeonMap:
        if self.exploration is None:
            return players_view(self.dungeon)
        return self.exploration.view(self.dungeon)

    def clues_given(self) -> list[Area]:
        return self.exploration.clues_given(self.dungeon) if self.exploration else []


def key_html(page: DungeonPage, style: Style) -> SafeString:
    """The game master's maps, key and totals."""
    dungeon, key = page.dungeon, write_key(page.dungeon, page.notes)
    keyed = {entry.area.id for entries in key.values() for entry in entries}

    def href(area: Area) -> str:
        if area.id in keyed:
            return f"#{area.anchor}"
        return page.url(f"areas/{area.id}/") if page.is_owner else ""

    def edit_link(area: Area) -> str:
        return _edit_link(page, f"areas/{area.id}/", _("Edit %(area)s") % {"area": area.id})

    def shown(level: Level) -> dict[str, object]:
        drawing = draw_map(level, wall_links(dungeon, level.depth), href=href)
        entries = [
            entry_html(entry, page.notes, page.address, edit_link(entry.area))
            for entry in key[level.depth]
        ]
        return {
            **map_context(dungeon, level, drawing, style, links=True),
            "summary": overview.level_summary(level),
            "key": mark_safe("".join(entries) + wandering_table(page, level.depth)),
        }

    context = {
        "page": page,
        "style": style,
        "hook": overview.hook(dungeon),
        "introduction": mark_safe(runs_html(overview.introduction(dungeon), page.address)),
        "levels": [shown(level) for level in dungeon.levels],
        "totals": overview.totals_rows(dungeon.levels),
        "handouts": mark_safe("".join(handouts_html(dungeon.levels))),
        "players_url": page.url("players"),
        "log_url": page.url("log"),
    }
    return render_to_string("dungeons/_key.html", context)


def players_html(page: DungeonPage, style: Style) -> SafeString:
    """The players' maps and texts. Only their view of the dungeon reaches the template."""
    dungeon, read_aloud = page.players_map(), page.notes.read_aloud
    handouts = {room.id: page.url(f"handout-{room.id}") for room in page.clues_given()}

    def shown(level: Level) -> dict[str, object]:
        drawing = draw_map(level, wall_links(dungeon, level.depth))
        areas = page.exploration.newest_first(level.areas) if page.exploration else level.areas
        texts = [(one, read_aloud.get(one.id), handouts.get(one.id)) for one in areas]
        return {
            **map_context(dungeon, level, drawing, style, links=False),
            "texts": [(area, text, url) for area, text, url in texts if text or url],
        }

    context = {
        "style": style,
        "levels": [shown(level) for level in dungeon.levels],
        "is_live": page.exploration is not None,
    }
    return render_to_string("dungeons/_players_levels.html", context)


def map_context(
    dungeon: DungeonMap, level: Level, drawing: Drawing, style: Style, *, links: bool
) -> dict[str, object]:
    """What dungeons/_map.html needs as `shown`."""
    above = [other for other in dungeon.levels if other.depth < level.depth]
    below = (other for other in dungeon.levels if other.depth > level.depth)
    legend = draw_legend(level, wall_links(dungeon, level.depth))
    return {
        "level": level,
        "above": above[-1] if above else None,
        "below": next(below, None),
        "map": mark_safe(render_svg([drawing], style, links=links, ground="rock")),
        "legend": mark_safe(render_svg([legend], style, kind="legend")),
    }


def wandering_table(page: DungeonPage, depth: int) -> SafeString:
    button = format_html(
        '<a class="button small no-print" href="{}" rel="nofollow" data-roll lang="{}">{}</a>',
        page.url(f"wandering-{depth}"),
        get_language(),
        _("Roll an encounter"),
    )
    edit = _edit_link(page, f"edit/#id_{wandering_field(depth)}", _("Edit the wandering monsters"))
    tools = format_html('<span class="cluster">{}{}</span>', button, edit)
    return mark_safe(wandering_html(page.dungeon, depth, tools))


def style_of(request: HttpRequest) -> Style:
    return STYLES.get(request.GET.get("style", ""), "ink")


def _edit_link(page: DungeonPage, part: str, label: str) -> str:
    if not page.is_owner:
        return ""
    return format_html(
        '<a class="button small no-print" href="{}" lang="{}" aria-label="{}">{}</a>',
        page.url(part),
        get_language(),
        label,
        _("Edit"),
    )
