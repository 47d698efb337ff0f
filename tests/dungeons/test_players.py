import json
import re
from functools import cache

import pytest

from dungeons import generate
from dungeons.core.maps.text import render_text
from dungeons.core.model import FeatureKind, LinkKind
from tests.dungeons.invariants import flood
from tests.dungeons.samples import sample, samples, svg_of, vast

TELLTALES = re.compile(
    r"secret|illus|trap\b|\bpit|chute|elevator|\bgas|monster|treasure|one-way|magic|transporter",
    re.IGNORECASE,
)
PLAIN = {"opening", "door", "one-way door", "stairs", "chimney"}


@cache
def vast_for_players():
    return vast().for_players()


def found_without_searching(dungeon):
    exits = dungeon.exits()
    return flood("1-1", lambda at: [w.to for w in exits[at] if w.usable and w.link.kind in PLAIN])


@pytest.mark.slow
def test_it_holds_just_the_areas_found_without_searching():
    for dungeon in samples():
        seen = {area.id for area in dungeon.for_players().areas()}
        assert seen == found_without_searching(dungeon)
        assert len(seen) < len(list(dungeon.areas()))


@pytest.mark.slow
def test_no_word_gives_a_secret_away():
    view = vast_for_players()
    assert TELLTALES.search(svg_of(sample(0)))
    for source in svg_of(view, links=True), render_text(view), json.dumps(view.to_dict()):
        assert TELLTALES.findall(source) == []
    assert (view.seed, view.options, view.log) == (None, {}, [])


@pytest.mark.slow
def test_no_gap_in_the_numbers_betrays_a_room():
    for level in vast_for_players().levels:
        assert [room.label for room in level.rooms] == [str(n + 1) for n in range(len(level.rooms))]


@pytest.mark.slow
def test_nothing_points_to_an_unseen_area():
    view = vast_for_players()
    named = set(re.findall(r'"(\d+-\w+)"', json.dumps(view.to_dict())))
    assert named == {area.id for area in view.areas()}


def test_players_see_stairs_and_doors():
    view = generate(seed=1).for_players()
    assert len(view.levels) == 2
    assert {LinkKind.DOOR, LinkKind.STAIRS} <= {link.kind for link in view.links}
    assert view.area("1-1").features[0].kind is FeatureKind.STAIRS_UP


def test_the_view_is_a_copy():
    dungeon = generate(seed=3)
    before = dungeon.to_dict()
    for area in dungeon.for_players().areas():
        area.cells.clear()
        area.outline[0].clear()
    assert dungeon.to_dict() == before
