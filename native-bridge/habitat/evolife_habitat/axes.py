"""Habitat has y up and faces -z. Everything but `scene.py` uses REP-103: z up, facing x."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float
    z: float

    def ahead(self, yaw: float, metres: float) -> Point:
        return Point(self.x + metres * math.cos(yaw), self.y + metres * math.sin(yaw), self.z)

    def raised(self, metres: float) -> Point:
        return Point(self.x, self.y, self.z + metres)

    def towards(self, other: Point, share: float) -> Point:
        return Point(*(a + (b - a) * share for a, b in zip(self, other)))

    def heading_to(self, other: Point) -> float:
        return math.atan2(other.y - self.y, other.x - self.x)

    def range_to(self, other: Point) -> float:
        """As on a floor plan."""
        return math.hypot(other.x - self.x, other.y - self.y)


class Quaternion(NamedTuple):
    x: float
    y: float
    z: float
    w: float


def heading(yaw: float) -> Quaternion:
    return Quaternion(0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2))


def optical_heading(yaw: float) -> Quaternion:
    """Of a level camera's optical frame: z ahead, x right and y down."""
    _, _, sin, cos = heading(yaw)
    return Quaternion(-(cos + sin) / 2, (cos - sin) / 2, (sin - cos) / 2, (cos + sin) / 2)


def from_habitat(position: Iterable[float]) -> Point:
    x, y, z = position
    return Point(-float(z), -float(x), float(y))


def to_habitat(point: Point) -> list[float]:
    return [-point.y, point.z, -point.x]


def rotation_to_habitat(rotation: Quaternion) -> list[float]:
    """In the order x, y, z, w."""
    return [-rotation.y, rotation.z, -rotation.x, rotation.w]
