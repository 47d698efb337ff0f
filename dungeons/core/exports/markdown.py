"""The key as Markdown, for a wiki or a notebook."""

import re
from collections.abc import Callable, Iterable, Iterator

from dungeons.core.dungeon import Dungeon, Notes
from dungeons.core.exports.job import Job
from dungeons.core.key import occupants, overview
from dungeons.core.key.entries import write_key
from dungeons.core.key.text import Entry, Reference, Run
from dungeons.core.model import Level

# Writes a link as Markdown.
LinkWriter = Callable[[Reference], str]

# What could begin markup anywhere in a line, with Obsidian's comments and highlights.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$^=]|%(?=%)|(?<=%)%")
_LIST_MARKER = re.compile(r"^( *|\d+)((?<!\d)[-+]|(?<=\d)[.)](?= |$))")


def render_markdown(job: Job) -> str:
    return "\n\n".join(_blocks(job)) + "\n"


def _blocks(job: Job) -> Iterator[str]:
    def link(run: Reference) -> str:
        return f"[{run.text}]({address})" if (address := job.address(run)) else run.text

    yield f"# {escaped(job.notes.title)}"
    if hook := overview.hook(job.dungeon):
        yield quoted(hook)
    yield runs_markdown(overview.introduction(job.dungeon), link)
    key = write_key(job.dungeon, job.notes)
    for level in job.levels:
        yield f"## Level {level.depth}"
        yield overview.level_summary(level)
        yield f"### {occupants.WANDERING_HEADING}"
        yield from wandering_blocks(job.dungeon, level.depth)
        for entry in key[level.depth]:
            yield f'### <a id="{entry.area.anchor}"></a>{heading(entry)}'
            yield from entry_blocks(entry, job.notes, link)
    yield "## Totals"
    yield totals_table(job.levels)
    clues = [(room, room.clue) for level in job.levels for room in level.areas if room.clue]
    if clues:
        yield "## Handouts"
    for room, clue in clues:
        place = f"{room.noun} {room.label} on level {room.depth}"
        yield f'### <a id="handout-{room.id}"></a>Found in {place}'
        yield quoted(clue.scroll)


def heading(entry: Entry) -> str:
    name = escaped(" ".join(entry.name.split()))
    return f"{entry.area.label}. {name}" + (f" ({entry.date})" if entry.date else "")


def entry_blocks(entry: Entry, notes: Notes, link: LinkWriter) -> Iterator[str]:
    if entry.description:
        yield escaped(entry.description)
    if text := notes.read_aloud.get(entry.area.id):
        yield quoted(text)
    for paragraph in entry.paragraphs:
        yield f"**{paragraph.lead}.** {runs_markdown(paragraph.runs, link)}"
        if paragraph.items:
            yield "\n".join(f"- {item}" for item in paragraph.items)
    if text := notes.private.get(entry.area.id):
        yield f"**GM’s notes.**\n\n{quoted(text)}"


def wandering_blocks(dungeon: Dungeon, depth: int) -> Iterator[str]:
    instructions, rows = occupants.wandering_text(dungeon, depth)
    yield instructions
    if rows:
        yield "\n".join(f"{number}. {escaped(row)}" for number, row in enumerate(rows, start=1))


def totals_table(levels: list[Level]) -> str:
    alignment = ("---", *["---:"] * (len(overview.TOTALS_HEADINGS) - 1))
    rows = (overview.TOTALS_HEADINGS, alignment, *overview.totals_rows(levels))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def runs_markdown(runs: Iterable[Run], link: LinkWriter) -> str:
    return "".join(escaped(run) if isinstance(run, str) else link(run) for run in runs)


def quoted(text: str) -> str:
    return "> " + escaped(text).replace("\n", "\n> ")


def escaped(text: str) -> str:
    """Text that shows as typed. Two spaces at the end of a line keep the break."""
    first, *rest = _MARKUP.sub(r"\\\g<0>", text).splitlines() or [""]
    lines = (first, *map(str.strip, rest))
    return "  \n".join(_LIST_MARKER.sub(r"\1\\\2", line) for line in lines)
