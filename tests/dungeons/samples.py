"""Dungeons that many tests read, made once. No test may change them."""

from functools import cache

from dungeons import generate
from dungeons.core.maps.drawing import draw_levels
from dungeons.core.maps.svg import render_svg


@cache
def sample(seed):
    """Three levels, the last of caves."""
    return generate(seed=seed, rooms=50, levels=3)


def samples(count=12):
    return [sample(seed) for seed in range(count)]


@cache
def vast():
    """Large enough to meet nearly every result of every table."""
    return generate(seed=1, rooms=1500, levels=30, sheet=(70, 70), caves=23)


def features(dungeon, *kinds):
    return [
        (area, feature)
        for area in dungeon.areas()
        for feature in area.features
        if not kinds or feature.kind in kinds
    ]


def svg_of(dungeon, depth=None, *, links=False, style="ink"):
    return render_svg(draw_levels(dungeon, depth), style, links=links)
