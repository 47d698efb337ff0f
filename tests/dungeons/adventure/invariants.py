"""What every adventure promises, checked from its JSON alone. The sweep benchmark uses it too."""

import json
import re
from collections import defaultdict

import codec
from tests.dungeons.invariants import areas_of, flood, rooms_of

OPEN = {"opening", "door", "stairs", "chimney"}
SAYS_WHAT_IT_DOES = {"weakness": "Weakness", "password": "Password"}


def reachable(data, avoid=None):
    """The areas that need no secret door, one-way door or elevator, and no visit to `avoid`."""
    ways = defaultdict(set)
    for link in data["links"]:
        if link["kind"] in OPEN and not link["one_way"]:
            ways[link["from_area"]].add(link["to_area"])
            ways[link["to_area"]].add(link["from_area"])
    start = next(a["id"] for a in data["levels"][0]["areas"] if data["entrance"][1:] in a["cells"])
    shut = {avoid, *(link["from_area"] for link in data["links"] if link["kind"] == "elevator")}
    return set() if start == avoid else flood(start, lambda area: ways[area] - shut)


def story_of(room):
    details = [*room.get("story", []), *room["stock"].get("encounter", {}).get("story", [])]
    return {detail["lead"]: detail["text"] for detail in details}


def gp(room):
    found = room["stock"].get("treasure", {})
    jewellery = sum(piece["copper"] for piece in found.get("jewellery", []))
    return found.get("coins", {}).get("gp", 0) + jewellery / 200


def is_idle(room):
    return not (room["clue"] or story_of(room) or room["stock"].keys() - {"dressing"})


def adventure_faults(data):
    """Every promise that the adventure breaks."""
    rooms = {room["id"]: room for room in rooms_of(data)}
    adventure = data["adventure"]
    finale = rooms[adventure["finale"]]
    before = reachable(data, avoid=finale["id"]) & rooms.keys()
    leads = {lead for room in rooms.values() for lead in story_of(room)}
    clues = [room for room in rooms.values() if room["clue"]]
    promises = {
        "the hook names the villain": adventure["villain"].lower() in adventure["hook"].lower(),
        "the finale needs no secret": finale["id"] in reachable(data),
        "the villain is in the finale": (
            finale["stock"]["encounter"]["groups"][0]["name"] == adventure["villain"]
        ),
        "the finale has its story": story_of(finale).keys() >= {"Tactic", "Weakness", "Goal"},
        "the finale has the best treasure": all(
            gp(room) < gp(finale) for room in rooms.values() if room is not finale
        ),
        "a quarter at most is idle": 4 * sum(map(is_idle, rooms.values())) <= len(rooms),
        "there are three clues": len(clues) == 3 or (len(before) < 4 and len(clues) < 3),
        "someone talks": {"Talk", "Wanted"} <= leads or not before,
        "there is something to meddle with": "Meddle" in leads or len(rooms) < 5,
        "no blank is left": not re.search(r"\{\w+\}", json.dumps(data)),
    }
    found = [promise for promise, kept in promises.items() if not kept]
    for room in clues:
        found += _clue_faults(data, room, rooms[room["clue"]["target"]], before)
    return found + list(_fight_faults(data))


def _clue_faults(data, room, target, before):
    clue = room["clue"]
    if len(clue["hint"]) > 24 or codec.decode(clue["scroll"], alphabet="letters") != (
        clue["hint"].encode()
    ):
        yield f"the scroll in {room['id']} is too long, or does not say its hint"
    if (
        room["id"] not in before & reachable(data, avoid=target["id"])
        and clue["subject"] != "treasure"
    ):
        yield f"the clue in {room['id']} comes too late"
    if clue["subject"] == "treasure":
        is_true = room["id"] in before and "hiding" in target["stock"]["treasure"]
    else:
        effect = story_of(target).get(SAYS_WHAT_IT_DOES[clue["subject"]], "")
        words = re.findall(r"“([A-Z]+)”", effect)
        is_true = effect and all(word in clue["hint"].split() for word in words)
    if not is_true:
        yield f"the clue in {room['id']} is false"


def _fight_faults(data):
    size = data["options"]["party"]
    fights = [(a["id"], a["stock"].get("encounter", {})) for a in areas_of(data)]
    fights += [(depth, row) for depth, rows in data["wandering"].items() for row in rows]
    for place, fight in fights:
        level = min(data["options"]["first_level"] + (int(place.split("-")[0]) - 1) // 2, 20)
        for group in fight.get("groups", [])["story" in fight :]:
            dice = 1 if "hp" in group["hit_dice"] else int(re.match(r"\d+", group["hit_dice"])[0])
            if group["number"] > 2 * size or group["number"] * dice > size * level:
                yield f"{group['number']} of {group['name']} in {place} are too many"
