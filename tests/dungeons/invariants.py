"""What makes a dungeon playable, checked from its JSON alone. The sweep benchmark uses it too."""

from collections import defaultdict

import pyclipper

NEIGHBOURS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
WALL_LINKS = {"opening", "door", "one-way door", "secret door", "illusory wall"}
SCALE = 1000


def areas_of(data):
    return [area for level in data["levels"] for area in level["areas"]]


def rooms_of(data):
    return [area for area in areas_of(data) if area["kind"] != "passage"]


def flood(start, neighbours):
    seen, queue = {start}, [start]
    for node in queue:
        for other in neighbours(node):
            if other not in seen:
                seen.add(other)
                queue.append(other)
    return seen


def faults(data):
    """Every way in which the dungeon is not playable."""
    owner = {}
    found = [*_cell_faults(data, owner)]
    found += _link_faults(data, owner)
    found += _route_faults(data, owner)
    for level in data["levels"]:
        found += _floor_faults(level)
    return found


def _cell_faults(data, owner):
    width, height = data["sheet"]
    if [level["depth"] for level in data["levels"]] != list(range(1, len(data["levels"]) + 1)):
        yield "a level is missing"
    for level in data["levels"]:
        if all(area["kind"] == "passage" for area in level["areas"]):
            yield f"level {level['depth']} has no room"
        for area in level["areas"]:
            cells = {tuple(cell) for cell in area["cells"]}
            for x, y in cells:
                if owner.setdefault((level["depth"], x, y), area["id"]) != area["id"]:
                    yield f"{area['id']} shares a cell"
                if not (0 < x < width - 1 and 0 < y < height - 1):
                    yield f"{area['id']} leaves the sheet"
            if not _connected(cells):
                yield f"{area['id']} is in pieces"
            if any(tuple(feature["cell"]) not in cells for feature in area["features"]):
                yield f"{area['id']} has a feature in the rock"


def _connected(cells):
    def touching(cell):
        return cells & {(cell[0] + dx, cell[1] + dy) for dx, dy in NEIGHBOURS}

    return bool(cells) and flood(min(cells), touching) == cells


def _link_faults(data, owner):
    marks = {
        (area["id"], *feature["cell"], feature["leads_to"])
        for area in areas_of(data)
        for feature in area["features"]
    }
    walls = set()
    for link in data["links"]:
        start, end = tuple(link["from"]), tuple(link["to"])
        here, there = link["from_area"], link["to_area"]
        name = f"the {link['kind']} from {here} to {there}"
        if (owner.get(start), owner.get(end)) != (here, there) or here == there:
            yield f"{name} does not join them"
        if link["kind"] not in WALL_LINKS:
            if not {(here, *start[1:], there), (there, *end[1:], here)} <= marks:
                yield f"{name} is not marked at both ends"
        elif start[0] != end[0] or abs(start[1] - end[1]) + abs(start[2] - end[2]) != 1:
            yield f"{name} is not in one wall"
        elif frozenset((start, end)) in walls:
            yield f"{name} shares its wall"
        walls.add(frozenset((start, end)))


def _route_faults(data, owner):
    """Every area can be reached and left again, and every level reached without a secret."""
    onward, back, plain = defaultdict(set), defaultdict(set), defaultdict(set)
    for link in data["links"]:
        ends = link["from_area"], link["to_area"]
        for start, end in [ends] if link["one_way"] else [ends, ends[::-1]]:
            onward[start].add(end)
            back[end].add(start)
            if link["kind"] in ("opening", "door", "stairs"):
                plain[start].add(end)
    first, everywhere = owner.get(tuple(data["entrance"])), set(owner.values())
    for area in everywhere - flood(first, onward.__getitem__):
        yield f"{area} cannot be reached"
    for area in everywhere - flood(first, back.__getitem__):
        yield f"{area} cannot be left"
    depths = {area.partition("-")[0] for area in flood(first, plain.__getitem__)}
    if len(depths) != len(data["levels"]):
        yield "a level lies wholly behind secrets"


def _floor_faults(level):
    clipper, total = pyclipper.Pyclipper(), 0
    for area in level["areas"]:
        rings = [[(round(x * SCALE), round(y * SCALE)) for x, y in r] for r in area["outline"]]
        sizes = [pyclipper.Area(ring) for ring in rings]
        if sum(size > 0 for size in sizes) != 1:
            yield f"the floor of {area['id']} is in pieces"
        total += sum(sizes)
        clipper.AddPaths(rings, pyclipper.PT_SUBJECT)
    merged = clipper.Execute(pyclipper.CT_UNION, pyclipper.PFT_NONZERO)
    if abs(total - sum(map(pyclipper.Area, merged))) > 0.02 * SCALE**2:
        yield f"floors overlap on level {level['depth']}"
