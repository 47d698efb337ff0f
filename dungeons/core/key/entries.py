"""Each area's entry: its description, contents, features and exits."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import Literal

from dungeons.core.dungeon import Notes
from dungeons.core.key.occupants import encounter_paragraphs, story_paragraphs
from dungeons.core.key.text import Entry, Paragraph, Reference, Run, capital, link_to, with_article
from dungeons.core.key.treasure import treasure_paragraphs
from dungeons.core.model import (
    COMPASS,
    SURFACE,
    TRAPS,
    Area,
    AreaKind,
    DungeonMap,
    Exit,
    Feature,
    FeatureKind,
    LinkKind,
)
from dungeons.core.stocking.stock import Clue, Dressing

_ADJECTIVES = {
    "rectangle": "rectangular",
    "circle": "circular",
    "triangle": "triangular",
    "trapezoid": "trapezoidal",
    "hexagon": "hexagonal",
    "octagon": "octagonal",
    "L shape": "L-shaped",
    "T shape": "T-shaped",
    "cross": "cross-shaped",
    "apse": "round-ended",
}

_FEATURE_NAMES = {
    FeatureKind.STAIRS_UP: "stairs",
    FeatureKind.STAIRS_DOWN: "stairs",
    FeatureKind.ARRIVAL: "way in",
}

_WALLS = list(COMPASS.values())


def is_keyed(area: Area) -> bool:
    """Whether an area has an entry. A passage with nothing in it is only on the map."""
    described = any(feature.text or feature.stock for feature in area.features)
    parts = area.stock, area.stock.dressing, area.written, area.clue, area.story
    return area.is_room or described or any(parts)


def write_key(dungeon: DungeonMap, notes: Notes | None = None) -> dict[int, list[Entry]]:
    """Return the entries of each level, by depth. Notes keep a passage in the key."""
    exits, noted = dungeon.exits(), notes.by_area() if notes else {}
    keyed = {area.id for area in dungeon.areas() if is_keyed(area) or area.id in noted}
    return {
        level.depth: [
            write_entry(area, exits[area.id], keyed) for area in level.areas if area.id in keyed
        ]
        for level in dungeon.levels
    }


def write_entry(area: Area, exits: list[Exit], keyed: Container[str] = ()) -> Entry:
    """Exits and clues link only to the areas in `keyed`."""
    dressing = area.stock.dressing or Dressing("", "")
    if area.is_room:
        name, outline = capital(area.kind), _room(area)
    else:
        name, outline = _passage(area), f"{_passage(area)}." if dressing.name else ""
    paragraphs = (*_paragraphs(area, keyed), *filter(None, [exits_paragraph(exits, keyed)]))
    description = f"{outline} {dressing.text}".strip()
    return Entry(area, dressing.name or name, description, paragraphs)


def rolled_text(area: Area, part: Literal["monsters", "treasure", "traps"]) -> str:
    """What the key says of one rolled part of an area, as plain text for rewriting."""
    texts = []
    for place in area.places():
        paragraphs: Iterable[Paragraph] = ()
        if part == "monsters" and place.stock.encounter:
            paragraphs = encounter_paragraphs(place.stock.encounter, in_full=True)
        elif part == "treasure" and place.stock.treasure:
            paragraphs = treasure_paragraphs(place.stock.treasure)
        elif part == "traps" and isinstance(place, Feature) and place.kind in TRAPS:
            paragraphs = feature_paragraphs(area, place)
        lines = (f"{one.lead}. " * (one.kind == "story") + one.plain_text for one in paragraphs)
        if text := "\n".join(lines):
            texts.append(_where(place) + text)
    return "\n".join(texts)


def _where(place: Area | Feature) -> str:
    """Such as "C2: " or "At the pool: ". A room's own contents and traps need none."""
    if isinstance(place, Area):
        return ""
    if place.label:
        return f"{place.label}: "
    return f"At the {place.kind}: " if place.stock else ""


def _room(area: Area) -> str:
    if area.kind is AreaKind.CAVE:
        kind = area.shape
    else:
        kind = f"{_ADJECTIVES.get(area.shape, area.shape)} {area.kind}"
    return f"{capital(with_article(kind))}, {str(area.size).replace(' x ', ' × ')}."


def _passage(area: Area) -> str:
    widths = sorted(set(area.widths))
    if len(widths) == 1:
        return f"Passage, {widths[0]} ft wide"
    return f"Passages, {widths[0]} to {widths[-1]} ft wide"


def _lead(area: Area, name: str, kinds: Container[FeatureKind]) -> str:
    """Rewritten features keep their labels on the map, so the text that replaces them has those."""
    labels = [feature.label for feature in area.features if feature.kind in kinds and feature.label]
    return f"{', '.join(labels)} · {name}" if labels else name


def _paragraphs(area: Area, keyed: Container[str]) -> Iterator[Paragraph]:
    if area.stock.encounter:
        yield from encounter_paragraphs(area.stock.encounter)
    if area.written.monsters:
        yield Paragraph(
            "monster",
            _lead(area, "Monsters", {FeatureKind.WANDERING_MONSTER}),
            (area.written.monsters,),
        )
    if area.stock.treasure:
        yield from treasure_paragraphs(area.stock.treasure)
    if area.written.treasure:
        yield Paragraph("treasure", "Treasure", (area.written.treasure,))
    yield from story_paragraphs(area.story)
    if area.written.traps:
        yield Paragraph("trap", _lead(area, "Traps", TRAPS), (area.written.traps,))
    for feature in area.features:
        yield from feature_paragraphs(area, feature)
    if area.clue:
        yield Paragraph("clue", "Clue", _clue_runs(area, area.clue, keyed))


def _clue_runs(area: Area, clue: Clue, keyed: Container[str]) -> tuple[Run, ...]:
    scroll = Reference("scroll", area.id, to_handout=True)
    if not clue.target:
        start = f"{clue.place}, a " if clue.place else "A "
        return (start, scroll, f" of spell names ({clue.alphabet} alphabet) reads “{clue.hint}”.")
    target = link_to(clue.target, seen_from=area, linked=clue.target in keyed)
    if clue.place:
        return (f"{clue.place}, a ", scroll, f" reads “{clue.hint}” (see ", target, ").")
    return (
        "A scroll of spell names (",
        Reference("handout", area.id, to_handout=True),
        f", {clue.alphabet} alphabet) reads “{clue.hint}” and so leads from the middle "
        "of this room to ",
        target,
        ".",
    )


def feature_paragraphs(area: Area, feature: Feature) -> Iterator[Paragraph]:
    entrance = feature.variant == "entrance"
    name = "Entrance" if entrance else capital(_FEATURE_NAMES.get(feature.kind, feature.kind))
    lead = f"{feature.label} · {name}" if feature.label else name
    wandering = feature.kind is FeatureKind.WANDERING_MONSTER
    if (feature.text or feature.leads_to) and not wandering:
        yield Paragraph(
            "trap" if feature.kind in TRAPS else "feature",
            lead,
            _text_and_destination(area, feature),
        )
    if feature.stock.encounter:
        yield from encounter_paragraphs(
            feature.stock.encounter, lead if wandering else f"At the {feature.kind}"
        )
    if feature.stock.treasure:
        yield from treasure_paragraphs(feature.stock.treasure, f"Treasure in the {feature.kind}")


def _text_and_destination(area: Area, feature: Feature) -> tuple[Run, ...]:
    """The layout's own sentences, and where the feature leads."""
    if not feature.leads_to:
        return (feature.text,)
    outside = feature.leads_to == SURFACE
    place = "the surface" if outside else link_to(feature.leads_to, seen_from=area)
    if feature.kind is FeatureKind.ARRIVAL:
        return (f"{feature.text} The way comes from ", place, ".")
    if " lead" in feature.text and ". " not in feature.text:
        return (f"{feature.text.removesuffix('.')} to ", place, ".")
    return (f"{feature.text} The way leads to ".lstrip(), place, ".")


def exits_paragraph(exits: list[Exit], keyed: Container[str]) -> Paragraph | None:
    """Clockwise from the north, as in "North door to 4, east to C". Only `keyed` are links."""
    in_walls = (way for way in exits if way.link.in_wall)
    clockwise = sorted(in_walls, key=lambda way: (_WALLS.index(way.wall), way.here))
    alike = Counter((_exit_words(way), way.to) for way in clockwise)
    runs: list[Run] = []
    for (words, to), times in alike.items():
        label = to.partition("-")[2]
        runs.append(f", {words} " if runs else f"{capital(words)} ")
        runs.append(Reference(label, to) if to in keyed else label)
        if times > 1:
            runs.append(f" (×{times})")
    return Paragraph("exits", "Exits", (*runs, ".")) if runs else None


def _exit_words(way: Exit) -> str:
    kind = "" if way.link.kind is LinkKind.OPENING else way.link.kind
    words = (way.wall, way.link.state, kind, "to" if way.usable else "from")
    return " ".join(filter(None, words))
