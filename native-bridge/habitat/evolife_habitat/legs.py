"""A path as the few straight legs that a person would tell it in."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from .axes import Point
from .scene import Scene

SPACING = 0.25
# Nobody mentions a swerve smaller than this, or a leg shorter.
SWERVE = 0.6
SHORTEST_LEG = 0.8
# Stairs rise this much over four points, and a flight this much in all.
RISE = 0.3
FLIGHT = 0.6


class Corner(NamedTuple):
    point: Point
    landmark: str | None = None


def corners_of(scene: Scene, path: Sequence[Point]) -> list[Corner]:
    """They stop at the end of the first stairs: the way on from there is on another floor."""
    points = _along_floor(scene, path)
    flight = _first_flight(points)
    if not flight:
        return _straightened(path)
    foot, head = (points[index] for index in flight)
    climbed = Corner(head, f"{'top' if head.z > foot.z else 'bottom'} of the stairs")
    if points[0].range_to(foot) < SHORTEST_LEG:
        return [climbed]
    approach = _straightened([*(point for point in points[: flight[0]] if point in path), foot])
    return [*approach[:-1], Corner(foot, "stairs"), climbed]


def _along_floor(scene: Scene, path: Sequence[Point]) -> list[Point]:
    """Habitat gives only a path's corners, which say nothing of where it begins to climb."""
    points = [path[0]]
    for start, end in zip(path, path[1:]):
        count = math.ceil(start.range_to(end) / SPACING)
        for number in range(1, count):
            spot = start.towards(end, number / count)._replace(z=points[-1].z)
            points.append(scene.floor_near(spot) or spot)
        points.append(end)
    return points


def _first_flight(points: Sequence[Point]) -> tuple[int, int] | None:
    def is_steep(index: int) -> bool:
        return abs(points[min(index + 2, len(points) - 1)].z - points[max(index - 2, 0)].z) > RISE

    for steep, run in groupby(range(len(points)), is_steep):
        indices = list(run)
        if steep and abs(points[indices[-1]].z - points[indices[0]].z) >= FLIGHT:
            return indices[0], indices[-1]
    return None


def _straightened(points: Sequence[Point]) -> list[Corner]:
    corners: list[Point] = []
    start = 0
    while start < len(points) - 1:
        start = max(
            end for end in range(start + 1, len(points)) if _is_a_leg(points[start : end + 1])
        )
        corners.append(points[start])
    if len(corners) > 1 and corners[-2].range_to(corners[-1]) < SHORTEST_LEG:
        del corners[-2]
    return [Corner(point) for point in corners]


def _is_a_leg(points: Sequence[Point]) -> bool:
    start, end = points[0], points[-1]
    return start.range_to(points[-2]) < SHORTEST_LEG or all(
        _range_to_segment(point, start, end) <= SWERVE for point in points
    )


def _range_to_segment(point: Point, start: Point, end: Point) -> float:
    along = (point.x - start.x) * (end.x - start.x) + (point.y - start.y) * (end.y - start.y)
    share = along / (start.range_to(end) ** 2 or 1)
    return point.range_to(start.towards(end, min(1, max(0, share))))
