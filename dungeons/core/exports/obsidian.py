"""A ZIP to unpack in an Obsidian vault: a note for each level and key entry, and the maps.

All lie in one folder. Obsidian looks there first, so two dungeons can share a vault.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator

from dungeons.core.exports import markdown
from dungeons.core.exports.job import Job
from dungeons.core.key import occupants, overview
from dungeons.core.key.entries import write_key
from dungeons.core.key.text import Entry, Reference
from dungeons.core.maps.drawing import draw_levels
from dungeons.core.maps.svg import render_svg
from dungeons.core.model import Level

_INDEX = "Overview"


def render_obsidian(job: Job) -> bytes:
    folder = _file_name(job.notes.title) or "Dungeon"
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, text in _Vault(job).files():
            # ZipInfo has a fixed date, so the same dungeon gives the same bytes.
            info = zipfile.ZipInfo(f"{folder}/{name}")
            info.external_attr = 0o644 << 16
            archive.writestr(info, text, zipfile.ZIP_DEFLATED)
    return output.getvalue()


class _Vault:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.key = write_key(job.dungeon, job.notes)
        self.note_names = {
            entry.area.id: f"{entry.area.id} {_file_name(entry.name)}".strip()
            for level in job.levels
            for entry in self.key[level.depth]
        }

    def files(self) -> Iterator[tuple[str, str]]:
        job = self.job
        yield f"{_INDEX}.md", _note(self._index())
        for level in job.levels:
            yield f"Level {level.depth}.md", _note(self._level(level))
            picture = render_svg(draw_levels(job.dungeon, level.depth, job.square), job.style)
            yield f"Level {level.depth}.svg", picture
            for entry in self.key[level.depth]:
                yield f"{self.note_names[entry.area.id]}.md", _note(self._entry(entry))
                if clue := entry.area.clue:
                    yield f"Handout {entry.area.id}.md", _note([markdown.quoted(clue.scroll)])

    def _index(self) -> Iterator[str]:
        job = self.job
        yield f"# {markdown.escaped(job.notes.title)}"
        if hook := overview.hook(job.dungeon):
            yield markdown.quoted(hook)
        yield markdown.runs_markdown(overview.introduction(job.dungeon), self._link)
        yield "\n".join(
            f"- [[Level {level.depth}]]: {overview.level_summary(level)}" for level in job.levels
        )
        yield markdown.totals_table(job.levels)

    def _level(self, level: Level) -> Iterator[str]:
        yield f"[[{_INDEX}]] · {overview.level_summary(level)}"
        yield f"![[Level {level.depth}.svg]]"
        yield "## Key"
        yield "\n".join(
            f"- [[{self.note_names[entry.area.id]}]]" + (f" ({entry.date})" if entry.date else "")
            for entry in self.key[level.depth]
        )
        yield f"## {occupants.WANDERING_HEADING}"
        yield from markdown.wandering_blocks(self.job.dungeon, level.depth)

    def _entry(self, entry: Entry) -> Iterator[str]:
        area = entry.area
        kinds = {paragraph.kind for paragraph in entry.paragraphs}
        tags = [area.kind, *sorted(kinds & {"monster", "treasure", "trap", "clue", "story"})]
        yield f"---\nlevel: {area.depth}\ntags: [{', '.join(tags)}]\n---"
        yield f"# {markdown.heading(entry)}"
        yield from markdown.entry_blocks(entry, self.job.notes, self._link)
        yield f"Map: [[Level {area.depth}]]"

    def _link(self, link: Reference) -> str:
        if link.to_handout:
            return f"[[Handout {link.area_id}|{link.text}]]"
        name = self.note_names.get(link.area_id)
        return f"[[{name}|{link.text}]]" if name else link.text


def _note(blocks: Iterable[str]) -> str:
    return "\n\n".join(blocks) + "\n"


def _file_name(text: str) -> str:
    """Only what both file systems and links allow, in at most 255 bytes."""
    return " ".join(re.findall(r"[\w’-]+", text))[:50].strip()
