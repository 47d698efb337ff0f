"""A dungeon as a file. The pages, the API and the command all read this table of formats."""

import json
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, get_args

from basednd_common.core.translation import gettext as _
from basednd_common.core.translation import gettext_noop
from dungeons.core.contents import players_title, title_for
from dungeons.core.dungeon import Dungeon, Notes
from dungeons.core.exports.accounting import render_csv
from dungeons.core.exports.job import Job, Style
from dungeons.core.exports.markdown import render_markdown
from dungeons.core.exports.obsidian import render_obsidian
from dungeons.core.exports.printable import render_html
from dungeons.core.maps.pictures import RESOLUTIONS
from dungeons.core.maps.svg import render_svg
from dungeons.core.maps.text import render_text
from dungeons.core.maps.uvtt import render_uvtt
from dungeons.core.model import FEET_PER_SQUARE, DungeonError, DungeonMap

STYLES: dict[str, Style] = {style: style for style in get_args(Style)}


@dataclass(frozen=True, slots=True)
class Format:
    label: str
    extension: str
    content_type: str
    render: Callable[[Job], str | bytes]
    for_players: bool = True
    all_levels: bool = True  # Whether one file can hold every level.
    one_level: bool = True  # Whether a file can hold just one.
    picture: bool = False  # Whether `square` and `bare` apply.
    painted: bool = False  # Whether it holds a PNG.

    def holds_all_levels(self, *, bare: bool) -> bool:
        return self.all_levels and not (bare and self.picture)


def _json(job: Job) -> str:
    data = job.dungeon.to_dict() | {"title": job.notes.title, "notes": job.notes.by_area()}
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n"


def _text(job: Job) -> str:
    story = ""
    if adventure := job.dungeon.adventure:
        depth, _dash, label = adventure.finale.partition("-")
        story = (
            f"{textwrap.fill(adventure.hook)}\n\nThe finale is in R{label} on level {depth}.\n\n"
        )
    return story + render_text(job.dungeon, job.depth)


def _uvtt(job: Job) -> str:
    depth = job.levels[0].depth
    return render_uvtt(job.dungeon, depth, job.picture, square=job.square, players=job.players)


FORMATS = {
    "html": Format(gettext_noop("Printable HTML"), "html", "text/html; charset=utf-8", render_html),
    "md": Format(
        gettext_noop("Markdown key"),
        "md",
        "text/markdown; charset=utf-8",
        render_markdown,
        for_players=False,
    ),
    "text": Format(
        gettext_noop("Text grid"),
        "txt",
        "text/plain; charset=utf-8",
        _text,
    ),
    "svg": Format(
        gettext_noop("SVG map"),
        "svg",
        "image/svg+xml",
        lambda job: render_svg(job.drawings(), job.style),
        picture=True,
    ),
    "png": Format(
        gettext_noop("PNG map"),
        "png",
        "image/png",
        lambda job: job.picture.png,
        picture=True,
        painted=True,
    ),
    "json": Format(gettext_noop("JSON"), "json", "application/json", _json, one_level=False),
    "csv": Format(
        gettext_noop("CSV accounting"),
        "csv",
        "text/csv; charset=utf-8",
        render_csv,
        for_players=False,
    ),
    "uvtt": Format(
        gettext_noop("Universal VTT"),
        "uvtt",
        "application/json",
        _uvtt,
        all_levels=False,
        picture=True,
        painted=True,
    ),
    "obsidian": Format(
        gettext_noop("ZIP for Obsidian"),
        "zip",
        "application/zip",
        render_obsidian,
        for_players=False,
    ),
}


def format_of(suffix: str) -> str | None:
    """Return the format that a file name's suffix, such as ".txt", stands for."""
    others = {"htm": "html", "markdown": "md", "dd2vtt": "uvtt", "df2vtt": "uvtt"}
    known = {kind.extension: name for name, kind in FORMATS.items()} | others
    return known.get(suffix.lower().removeprefix("."))


class File(NamedTuple):
    name: str
    content_type: str
    content: bytes
    warning: str = ""  # Why it may not suit a virtual tabletop.


def export(
    dungeon: Dungeon,
    format: str = "html",
    *,
    level: int | None = None,
    players: bool = False,
    style: str = "ink",
    square: int = FEET_PER_SQUARE,
    bare: bool = False,
    notes: Notes | None = None,
    seen: DungeonMap | None = None,
) -> File:
    """Write every level, or one. A file that holds only one level defaults to the first.

    `square` and `bare` apply to pictures and Universal VTT. For players, `seen` is what they have
    explored; by default it is all that is not secret.
    """
    _check_request(format, level, style, square, players)
    kind = FORMATS[format]
    notes = notes or Notes()
    if players:
        notes = replace(notes, title=players_title(dungeon, notes.title))
        seen = seen or dungeon.for_players()
        dungeon = Dungeon(seen.sheet, seen.entrance, seen.levels, seen.links)
        notes = notes.for_players(dungeon)
    if level is None and not kind.holds_all_levels(bare=bare):
        level = dungeon.levels[0].depth
    if level is not None and level not in (depths := [one.depth for one in dungeon.levels]):
        if players:
            message = _("The players' map has no level %(level)s, only %(levels)s.")
        else:
            message = _("This dungeon has no level %(level)s, only %(levels)s.")
        raise DungeonError(message % {"level": level, "levels": ", ".join(map(str, depths))})
    notes = replace(notes, title=notes.title or title_for(dungeon))
    job = Job(dungeon, notes, level, players, STYLES[style], square, bare or format == "uvtt")
    content = kind.render(job)

    # No dot but the last: Foundry names a map after what comes before the first.
    words = re.findall(r"\w+", notes.title[:60].lower()) or ["dungeon"]
    words += ["players"] * players + [f"level-{level}"] * (level is not None)
    name = f"{'-'.join(words)}.{kind.extension}"
    data = content.encode() if isinstance(content, str) else content
    return File(name, kind.content_type, data, job.picture.warning if kind.painted else "")


def _check_request(format: str, level: int | None, style: str, square: int, players: bool) -> None:
    """Refuse what no dungeon could be exported as."""
    if format not in FORMATS:
        raise DungeonError(f"The format must be one of: {', '.join(FORMATS)}.")
    if style not in STYLES:
        raise DungeonError(f"The style must be one of: {', '.join(STYLES)}.")
    if square not in RESOLUTIONS:
        raise DungeonError("A square must be 5 or 10 feet.")
    kind = FORMATS[format]
    if players and not kind.for_players:
        message = _("The %(format)s is all secrets, so it has no players' version.")
        raise DungeonError(message % {"format": _(kind.label)})
    if level is not None and not kind.one_level:
        message = _("%(format)s holds the whole dungeon, so it takes no level.")
        raise DungeonError(message % {"format": _(kind.label)})
