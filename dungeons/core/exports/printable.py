"""One HTML file to print: each level's map and then its key, the totals, and the handouts."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from basednd_common.core.translation import get_language
from dungeons.core.exports.job import Job
from dungeons.core.key import markup, overview
from dungeons.core.key.entries import write_key
from dungeons.core.maps.drawing import draw_levels, level_title
from dungeons.core.maps.svg import render_svg
from dungeons.core.model import Level

_STYLES = Path(__file__).with_name("printable.css")


def render_html(job: Job) -> str:
    body = "\n".join(_for_players(job) if job.players else _for_game_master(job))
    return f"""<!doctype html>
<html lang="{get_language()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(job.notes.title)}</title>
<style>
{_STYLES.read_text(encoding="utf-8")}</style>
</head>
<body>
<main>
<h1 dir="auto">{escape(job.notes.title)}</h1>
{body}
</main>
</body>
</html>
"""


def _for_game_master(job: Job) -> Iterator[str]:
    if hook := overview.hook(job.dungeon):
        yield f'<p class="hook" lang="en" dir="auto">{escape(hook)}</p>'
    introduction = markup.runs_html(overview.introduction(job.dungeon), job.address)
    yield f'<p class="lede" lang="en">{introduction}</p>'
    key = write_key(job.dungeon, job.notes)
    for level in job.levels:
        entries = (markup.entry_html(entry, job.notes, job.address) for entry in key[level.depth])
        yield _level(job, level, "".join(entries))
    # One level's totals are in its heading.
    if len(job.levels) > 1:
        yield _totals(job.levels)
    yield from markup.handouts_html(job.levels)


def _for_players(job: Job) -> Iterator[str]:
    for level in job.levels:
        entries = "".join(
            f'<article class="entry"><h3>{escape(area.label)}</h3>'
            f"{markup.read_aloud_html(text)}</article>"
            for area in level.areas
            if (text := job.notes.read_aloud.get(area.id))
        )
        yield _level(job, level, entries)


def _level(job: Job, level: Level, entries: str) -> str:
    drawings = draw_levels(job.dungeon, level.depth, job.square)
    picture = render_svg(drawings, job.style, links=not job.players)
    summary = wandering = language = ""
    if not job.players:
        language = ' lang="en"'
        summary = f"<p{language}>{overview.level_summary(level)}</p>"
        wandering = f"<div{language}>{markup.wandering_html(job.dungeon, level.depth)}</div>"
    size = " small" if level.is_small and not job.players else ""
    key = f'<div class="key"{language}>\n{entries}</div>' if entries else ""
    return (
        f'<section class="level{size}" id="{level.anchor}">\n'
        f"<header><h2>{level_title(level)}</h2>{summary}</header>\n"
        f'<div class="overview"><figure>{picture}</figure>{wandering}</div>\n{key}</section>'
    )


def _totals(levels: list[Level]) -> str:
    head = "".join(f'<th scope="col">{heading}</th>' for heading in overview.TOTALS_HEADINGS)
    rows = "".join(
        f'<tr><th scope="row">{name}</th><td>{"</td><td>".join(figures)}</td></tr>\n'
        for name, *figures in overview.totals_rows(levels)
    )
    return (
        f'<section class="totals" lang="en"><h2>Totals</h2>\n'
        f"<table><thead><tr>{head}</tr></thead>\n<tbody>{rows}</tbody></table></section>"
    )
