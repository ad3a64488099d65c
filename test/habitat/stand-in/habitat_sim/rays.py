"""Casts a camera's rays at boxes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .boxes import Boxes

NEAR = 0.01
CORNERS = np.array(list(product([False, True], repeat=3)))
EDGES = np.array([(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit])


class Camera(NamedTuple):
    eye: tuple[float, ...]
    rotation: tuple[float, ...]
    height: int
    width: int
    hfov: float

    @property
    def focal(self) -> float:
        return self.width / 2 / math.tan(math.radians(self.hfov) / 2)


class Hits(NamedTuple):
    # Along the camera's axis, and 0 for none.
    depth: NDArray[Any]
    # Three times the box's number, plus the axis that the face lies across. -1 for none.
    face: NDArray[Any]


def cast(boxes: Boxes, camera: Camera) -> Hits:
    turn = _matrix(*camera.rotation)
    low, high = boxes.low - camera.eye, boxes.high - camera.eye
    inverses = [_inverse_direction(camera, *row) for row in turn.tolist()]
    depth = np.full((camera.height, camera.width), np.inf, np.float32)
    face = np.full(depth.shape, -1, np.int16)
    for number, window in _windows(low, high, turn, camera):
        entries, exits = [], []
        for inverse, start, end in zip(inverses, low[number].tolist(), high[number].tolist()):
            part = _part(inverse, window)
            first, second = part * start, part * end
            entries.append(np.minimum(first, second))
            exits.append(np.maximum(first, second))
        # Sideways first: for a level camera, that is the work of a single row.
        sideways = np.maximum(entries[0], entries[2])
        entry = np.maximum(sideways, entries[1])
        leaving = np.minimum(np.minimum(exits[0], exits[2]), exits[1])
        is_hit = (entry <= leaving) & (entry < depth[window]) & (entry > NEAR)
        np.copyto(depth[window], entry, where=is_hit)
        side = (entries[2] > entries[0]) * np.int16(2) + np.int16(3 * number)
        np.copyto(face[window], side, where=is_hit)
        np.copyto(face[window], 3 * number + 1, where=is_hit & (entries[1] > sideways))
    depth[face < 0] = 0
    return Hits(depth, face)


def _matrix(x: float, y: float, z: float, w: float) -> NDArray[Any]:
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.asarray(np.eye(3) + 2 * w * cross + 2 * cross @ cross)


def _inverse_direction(camera: Camera, right: float, up: float, back: float) -> NDArray[Any]:
    """Of every ray, along one of the scene's axes. It is one row or column where the rest match."""
    direction = np.full((1, 1), -back)
    if right:
        columns = np.arange(camera.width) - (camera.width - 1) / 2
        direction = direction + columns * right / camera.focal
    if up:
        rows = np.arange(camera.height)[:, None] - (camera.height - 1) / 2
        direction = direction - rows * up / camera.focal
    return (1 / np.where(direction == 0, 1e-12, direction)).astype(np.float32)


def _part(array: NDArray[Any], window: tuple[slice, slice]) -> NDArray[Any]:
    rows, columns = (cut if size > 1 else slice(None) for cut, size in zip(window, array.shape))
    return array[rows, columns]


def _windows(
    low: NDArray[Any], high: NDArray[Any], turn: NDArray[Any], camera: Camera
) -> Iterator[tuple[int, tuple[slice, slice]]]:
    """The boxes in view, each with the rows and columns that it may cover."""
    corners = np.where(CORNERS, high[:, None], low[:, None]) @ turn * [1, -1, -1]
    starts, ends = corners[:, EDGES[:, 0]], corners[:, EDGES[:, 1]]
    is_cut = (starts[..., 2] > NEAR) != (ends[..., 2] > NEAR)
    share = (NEAR - starts[..., 2]) / np.where(is_cut, ends[..., 2] - starts[..., 2], 1)
    points = np.concatenate([corners, starts + (ends - starts) * share[..., None]], axis=1)
    counts = np.concatenate([corners[..., 2] > NEAR, is_cut], axis=1)[..., None]
    size = np.array([camera.width, camera.height])
    pixels = points[..., :2] / np.maximum(points[..., 2:], NEAR) * camera.focal + size / 2
    first = np.where(counts, pixels, np.inf).min(axis=1).clip(0, size).astype(int)
    last = np.ceil(np.where(counts, pixels, -np.inf).max(axis=1).clip(0, size)).astype(int)
    for number, (left, top, right, bottom) in enumerate(np.hstack([first, last]).tolist()):
        if left < right and top < bottom:
            yield number, (slice(top, bottom), slice(left, right))
