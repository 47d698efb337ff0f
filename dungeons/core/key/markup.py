"""The key as HTML, for both the site and the printable file. All text is escaped here."""

from collections.abc import Callable, Iterable, Iterator
from html import escape

from codec.core.format import ALPHABETS, SEPARATOR
from dungeons.core.dungeon import Dungeon, Notes
from dungeons.core.key import occupants
from dungeons.core.key.text import Entry, Paragraph, Reference, Run
from dungeons.core.model import Level
from dungeons.core.stocking.stock import Clue

# Gives the address of a link, or "" to leave it as plain text.
Addresses = Callable[[Reference], str]


def entry_html(entry: Entry, notes: Notes, address: Addresses, tools: str = "") -> str:
    """`tools` is trusted HTML to set beside the heading."""
    area = entry.area
    label = f'<a class="entry-label" href="#map-{escape(area.id)}">{escape(area.label)}</a>'
    date = f' <small class="entry-date">{entry.date}</small>' if entry.date else ""
    return (
        f'<article class="entry {area.kind}" id="{escape(area.anchor)}">'
        f"<header><h3>{label} <bdi>{escape(entry.name)}</bdi>{date}</h3>{tools}</header>"
        f"{entry_body_html(entry, notes, address)}</article>\n"
    )


def entry_body_html(entry: Entry, notes: Notes, address: Addresses) -> str:
    parts = [f"<p>{_text(entry.description)}</p>"] if entry.description else []
    if text := notes.read_aloud.get(entry.area.id):
        parts.append(read_aloud_html(text))
    parts += [_paragraph(paragraph, address) for paragraph in entry.paragraphs]
    if text := notes.private.get(entry.area.id):
        parts.append(f'<p class="private"><b>GM’s notes.</b> <bdi>{escape(text)}</bdi></p>')
    return "".join(parts)


def wandering_html(dungeon: Dungeon, depth: int, tools: str = "") -> str:
    """A level's table, as an entry of its key. `tools` is trusted HTML."""
    instructions, rows = occupants.wandering_text(dungeon, depth)
    items = "".join(f"<li>{escape(row)}</li>" for row in rows)
    return (
        f'<article class="entry wandering" id="wandering-{depth}">'
        f"<header><h3>{occupants.WANDERING_HEADING}</h3>{tools}</header>"
        f"<p>{instructions}</p>{items and f'<ol>{items}</ol>'}</article>\n"
    )


def handouts_html(levels: list[Level]) -> Iterator[str]:
    """Each clue in a frame to cut out. Its room is named outside the frame."""
    for level in levels:
        for room in level.areas:
            if room.clue:
                yield (
                    f'<section class="handout" id="handout-{escape(room.id)}" lang="en">'
                    f'<h2>Found in <a href="#{escape(room.anchor)}">{room.noun} {room.label}</a> '
                    f"on level {level.depth}</h2>"
                    f"<p>{'  '.join(_characters(room.clue))}</p></section>"
                )


def _characters(clue: Clue) -> Iterator[str]:
    """The spells of each character, which stay together on a line."""
    names = [f"<span>{escape(name)}</span>" for name in clue.scroll.split(SEPARATOR)]
    width = ALPHABETS[clue.alphabet].width
    for start in range(0, len(names), width):
        yield f"<span>{'  '.join(names[start : start + width])}</span>"


def read_aloud_html(text: str) -> str:
    return f'<blockquote class="read-aloud" dir="auto">{escape(text)}</blockquote>'


def runs_html(runs: Iterable[Run], address: Addresses) -> str:
    return "".join(_run(run, address) for run in runs)


def _text(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def _run(run: Run, address: Addresses) -> str:
    if isinstance(run, str):
        return _text(run)
    href = address(run)
    return f'<a href="{escape(href)}">{escape(run.text)}</a>' if href else escape(run.text)


def _paragraph(paragraph: Paragraph, address: Addresses) -> str:
    text = f"<b>{escape(paragraph.lead)}.</b> {runs_html(paragraph.runs, address)}"
    items = "".join(f"<li>{escape(item)}</li>" for item in paragraph.items)
    return f'<p class="{paragraph.kind}">{text}</p>' + (f"<ul>{items}</ul>" if items else "")
