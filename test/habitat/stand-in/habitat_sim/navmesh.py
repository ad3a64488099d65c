"""Where a body can stand: the voxels that Recast finds, before it makes polygons of them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .boxes import Boxes
from .settings import NavMeshSettings

# In x and z. Each is a quarter turn from the one before.
SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]
NOWHERE = -1
SMOOTHING_ROUNDS = 12


class Navmesh:
    """Numbered cells, several to a column where there are storeys."""

    def __init__(self, boxes: Boxes, settings: NavMeshSettings) -> None:
        self.cell_size = settings.cell_size
        self.low, self.high = boxes.low.min(axis=0), boxes.high.max(axis=0)
        climb = math.floor(settings.agent_max_climb / settings.cell_height + 1e-6)
        is_floor, is_ledge = self._floors(boxes, settings, climb)

        cells, sides = _linked(is_floor & ~is_ledge, climb)
        radius = math.ceil(settings.agent_radius / self.cell_size - 1e-6)
        cells, sides = _only(_is_clear(sides, radius), cells, sides)
        islands = _islands(sides)
        is_kept = np.bincount(islands)[islands] >= settings.region_min_size**2
        cells, self.sides = _only(is_kept, cells, sides)
        self.islands = islands[is_kept]

        self.columns = cells[:, [0, 2]]
        self.centres = self.low + np.add(cells, [0.5, 0, 0.5]) * _voxel(settings)
        # Polygons make a ramp of stairs.
        around = np.where(self.sides == NOWHERE, np.arange(len(cells))[:, None], self.sides)
        for _ in range(SMOOTHING_ROUNDS):
            self.centres[:, 1] = (self.centres[:, 1] + self.centres[around, 1].sum(axis=1)) / 5

    def _floors(
        self, boxes: Boxes, settings: NavMeshSettings, climb: int
    ) -> tuple[NDArray[Any], NDArray[Any]]:
        """Voxels to stand in, and those beside a drop. A floor is rounded up, so a body floats."""
        headroom = math.ceil(settings.agent_height / settings.cell_height - 1e-6)
        firsts = np.floor((boxes.low - self.low) / _voxel(settings) + 1e-4).astype(int)
        lasts = np.ceil((boxes.high - self.low) / _voxel(settings) - 1e-4).astype(int)
        is_top = np.zeros(np.add(lasts.max(axis=0), [0, 1, 0]), bool)
        is_cramped, is_held = is_top.copy(), is_top.copy()
        for (x0, y0, z0), (x1, y1, z1), has_top in zip(firsts, lasts, boxes.has_top):
            is_top[x0:x1, y1, z0:z1] |= has_top
            is_cramped[x0:x1, max(0, y0 - headroom + 1) : y1, z0:z1] = True
            is_held[x0:x1, y1 : y1 + climb + 1, z0:z1] = True
        is_drop = np.pad(~is_cramped & ~is_held, [(1, 1), (0, 0), (1, 1)], constant_values=True)
        is_ledge = np.any([np.roll(is_drop, side, (0, 2)) for side in SIDES], axis=0)
        return is_top & ~is_cramped, is_ledge[1:-1, :, 1:-1]

    def moves(self) -> Iterator[tuple[NDArray[Any], float]]:
        """Each cell's neighbour in one of sixteen directions, and how many cells away that is."""
        # With a last row, so that from nowhere one gets nowhere.
        sides = np.vstack([self.sides, [NOWHERE] * 4]).T

        def either_way(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
            return np.where(first[second] == second[first], first[second], NOWHERE)

        for side, next_side in zip(sides, np.roll(sides, 1, axis=0)):
            diagonal = either_way(side, next_side)
            yield side[:-1], 1
            yield diagonal[:-1], math.sqrt(2)
            yield either_way(diagonal, side)[:-1], math.sqrt(5)
            yield either_way(diagonal, next_side)[:-1], math.sqrt(5)


def _voxel(settings: NavMeshSettings) -> list[float]:
    return [settings.cell_size, settings.cell_height, settings.cell_size]


def _linked(is_floor: NDArray[Any], climb: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The cells' indices, and for each the numbers of those to its four sides."""
    cells = np.argwhere(is_floor)
    numbers = np.full(is_floor.shape, NOWHERE)
    numbers[is_floor] = np.arange(len(cells))
    numbers = np.pad(numbers, [(1, 1), (climb, climb), (1, 1)], constant_values=NOWHERE)
    x, y, z = cells.T
    rises = np.arange(2 * climb + 1)[:, None]
    sides = [numbers[x + 1 + dx, y + rises, z + 1 + dz].max(axis=0) for dx, dz in SIDES]
    return cells, np.stack(sides, axis=1)


def _is_clear(sides: NDArray[Any], radius: int) -> NDArray[Any]:
    """Of the floor's edge, by so many cells. Recast counts a diagonal as one and a half."""
    clearance = np.where((sides == NOWHERE).any(axis=1), 0.0, radius)
    diagonals = sides[sides, [1, 2, 3, 0]]
    for _ in range(radius):
        around = np.minimum(clearance[sides] + 1, clearance[diagonals] + 1.5)
        clearance = np.minimum(clearance, around.min(axis=1))
    return clearance >= radius


def _only(
    is_kept: NDArray[Any], cells: NDArray[Any], sides: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    renumbered = np.append(np.where(is_kept, is_kept.cumsum() - 1, NOWHERE), NOWHERE)
    return cells[is_kept], renumbered[sides[is_kept]]


def _islands(sides: NDArray[Any]) -> NDArray[Any]:
    """For each cell, the first that it is joined to."""
    islands = np.full(len(sides), NOWHERE)
    while (islands == NOWHERE).any():
        first = islands.argmin()
        front = np.array([first])
        while front.size:
            islands[front] = first
            front = np.unique(sides[front])
            front = front[(front != NOWHERE) & (islands[front] == NOWHERE)]
    return islands
