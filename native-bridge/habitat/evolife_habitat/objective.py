"""Goals, as only the simulator knows them."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .axes import Point
from .detector import kind_of
from .scene import Scene, Thing

VIEW_RANGE = 1.0
VIEW_SPACING = 0.1


class Target(NamedTuple):
    """A thing or a spot. To be at any of its view points is to be there."""

    label: str | None
    position: Point
    view_points: Sequence[Point]


def length_of(path: Sequence[Point]) -> float:
    return sum(map(math.dist, path, path[1:]))


def things_in_region(scene: Scene, start: Point, category: str, region: str) -> list[Target]:
    """LH-VLN's goals: the floor nearest to the middle of each such thing."""
    return [
        Target(kind_of(thing), thing.centre, [floor])
        for thing in scene.things.values()
        if (thing.category, thing.region) == (category, region)
        and (floor := scene.floor_near(thing.centre, joined_to=start))
    ]


def things_named(scene: Scene, start: Point, words: str) -> list[Target]:
    """What an operator's goal means: every thing whose kind it names."""
    return [
        Target(kind, thing.centre, _floor_around(scene, start, thing))
        for thing in scene.things.values()
        if (kind := kind_of(thing)) and re.search(rf"\b{re.escape(kind)}s?\b", words.lower())
    ]


def _floor_around(scene: Scene, start: Point, thing: Thing) -> list[Point]:
    """The floor within reach of a thing, but for that behind a wall."""
    centre, size = thing.centre, thing.size
    nearest = scene.floor_near(centre.raised(-size.z / 2), joined_to=start)
    if not nearest:
        return []
    way_from = scene.ways_to([nearest])
    offsets = [
        (x, y)
        for x in np.arange(-size.x / 2 - VIEW_RANGE, size.x / 2 + VIEW_RANGE, VIEW_SPACING).tolist()
        for y in np.arange(-size.y / 2 - VIEW_RANGE, size.y / 2 + VIEW_RANGE, VIEW_SPACING).tolist()
        if math.hypot(max(0, abs(x) - size.x / 2), max(0, abs(y) - size.y / 2)) <= VIEW_RANGE
    ]
    spots = (Point(centre.x + x, centre.y + y, nearest.z) for x, y in offsets)
    return [
        floor
        for spot in spots
        if (floor := scene.floor_near(spot))
        and floor.range_to(spot) < VIEW_SPACING / 2
        and (way := way_from(floor))
        and length_of(way) < size.x + size.y + 2 * VIEW_RANGE
    ]
