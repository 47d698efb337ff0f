import re
from xml.etree import ElementTree

import pytest

from dungeons import Dungeon, DungeonError, generate
from dungeons.core.key.entries import is_keyed
from dungeons.core.maps.marks import STYLES
from dungeons.core.maps.symbols import FEATURE_NAMES, LINK_NAMES
from dungeons.core.model import FeatureKind
from tests.dungeons.samples import sample, samples, svg_of, vast


def elements(svg, name="*"):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{name}")


def words(svg):
    return [text.text for text in elements(svg, "text")]


@pytest.mark.parametrize("style", STYLES)
def test_it_needs_no_style_script_or_other_file(style):
    svg = svg_of(sample(0), links=True, style=style)
    assert {element.tag.partition("}")[2] for element in elements(svg)} <= {
        *("a", "clipPath", "g", "path", "pattern", "rect", "text", "use")
    }
    assert not re.search(r' style=| on\w+=|href="[^#]|url\([^#]', svg)


def test_every_area_is_labelled_and_links_to_its_entry():
    dungeon = sample(1)
    marks = elements(svg_of(dungeon, links=True), "*[@class='map-area']")
    assert [(a.get("id"), a.get("href"), "".join(a.itertext())) for a in marks] == [
        (f"map-{area.id}", f"#{area.anchor}" if is_keyed(area) else None, area.label)
        for area in dungeon.areas()
    ]
    assert not elements(svg_of(dungeon), "a")


def test_both_ends_of_each_stair_say_and_link_where_they_lead():
    dungeon = sample(2)
    for link in (link for link in dungeon.links if not link.in_wall):
        for depth, other in (link.start.depth, link.end_area), (link.end.depth, link.start_area):
            ways = elements(svg_of(dungeon, depth, links=True), "a[@class='map-way']")
            texts = ["".join(way.itertext()) for way in ways if way.get("href") == f"#map-{other}"]
            assert any(text.endswith((f"to {other}", f"from {other}")) for text in texts)


def test_maps_can_share_a_page():
    dungeon = sample(3)
    page = "".join(svg_of(dungeon, level.depth, links=True) for level in dungeon.levels)
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:url\(|href=")#(m[^")]+)', page)) <= set(ids)


@pytest.mark.slow
def test_the_legend_names_just_the_symbols_in_use():
    dungeon = vast()
    assert set(FEATURE_NAMES) == set(FeatureKind) - {FeatureKind.DEAD_END, FeatureKind.FURNISHING}
    for level in dungeon.levels[::5]:
        used = {FEATURE_NAMES.get(f.kind) for area in level.areas for f in area.features}
        used |= {LINK_NAMES.get(x.kind) for x in dungeon.links if x.start.depth == level.depth}
        shown = set(words(svg_of(dungeon, level.depth)))
        assert shown & {*FEATURE_NAMES.values(), *LINK_NAMES.values()} == used - {None}
        assert {f"Level {level.depth}", "1 square = 10 ft", "N"} <= shown


def test_every_mark_in_the_key_is_on_the_map():
    for dungeon in samples(4):
        for level in dungeon.levels:
            marks = {feature.label for area in level.areas for feature in area.features} - {""}
            assert marks <= set(words(svg_of(dungeon, level.depth)))


def test_a_level_prints_within_a4_and_us_letter():
    for dungeon in samples(4):
        for level in dungeon.levels:
            root = ElementTree.fromstring(svg_of(dungeon, level.depth))
            assert int(root.get("width")) / 96 <= 7.5
            assert int(root.get("height")) / 96 <= 10.3


def test_stored_text_stays_text():
    data = generate(seed=1, rooms=1).to_dict()
    data["levels"][0]["areas"][0]["id"] = '1-"><script>'
    svg = svg_of(Dungeon.from_dict(data), links=True)
    assert '"><script>' in words(svg)
    assert not elements(svg, "script")


def test_an_unknown_level_is_refused():
    with pytest.raises(DungeonError, match="the deepest is 3"):
        svg_of(sample(0), 4)
