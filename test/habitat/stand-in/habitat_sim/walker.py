"""Points and straight lines on a navmesh."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .navmesh import NOWHERE, Navmesh
from .settings import Vector

REACH = np.array([2, 4, 2])
# Within this height of a cell, a point over it is on it.
UNDERFOOT = 0.3
# Keeps a point in its cell, even in single precision.
MARGIN = 1e-5
ANY_ISLAND = -1


class Spot(NamedTuple):
    cell: int
    x: float
    z: float


class Walk(NamedTuple):
    end: Spot
    crossed: list[int]
    # The side on which the floor ended, if it did.
    wall: int | None


class Walker:
    """Keeps the mesh in lists, which are quicker than arrays to read a cell at a time."""

    def __init__(self, mesh: Navmesh) -> None:
        self.mesh = mesh
        self._sides: list[list[int]] = mesh.sides.tolist()
        self._centres: list[list[float]] = mesh.centres.tolist()
        self._corner: list[float] = mesh.low[::2].tolist()
        self._stacks: dict[tuple[int, int], list[int]] = defaultdict(list)
        for cell, (column, row) in enumerate(mesh.columns.tolist()):
            self._stacks[column, row].append(cell)

    def centre_of(self, cell: int) -> Spot:
        return Spot(cell, *self._centres[cell][::2])

    def point_at(self, spot: Spot) -> NDArray[Any]:
        return np.array([spot.x, self._centres[spot.cell][1], spot.z], np.float32)

    def nearest(self, point: Vector, island: int = ANY_ISLAND) -> Spot | None:
        x, y, z = map(float, point)
        size = self.mesh.cell_size
        if not math.isfinite(x + y + z):
            return None
        column, row = (x - self._corner[0]) // size, (z - self._corner[1]) // size
        for cell in self._stacks.get((int(column), int(row)), []):
            is_underfoot = abs(self._centres[cell][1] - y) <= UNDERFOOT
            if is_underfoot and island in (ANY_ISLAND, self.mesh.islands[cell]):
                return self._within(cell, x, z)
        gaps = np.maximum(np.abs(self.mesh.centres - [x, y, z]) - [size / 2, 0, size / 2], 0)
        if island != ANY_ISLAND:
            gaps[self.mesh.islands != island] = np.inf
        cell = int(np.einsum("ij,ij->i", gaps, gaps).argmin())
        return self._within(cell, x, z) if (gaps[cell] <= REACH).all() else None

    def walk(self, start: Spot, x: float, z: float) -> Walk:
        """Straight towards a point, for as long as there is floor."""
        cell, size = start.cell, self.mesh.cell_size
        _, middle_x, middle_z = self.centre_of(cell)
        side_x, next_x, each_x = _crossings(start.x - middle_x, x - start.x, size)
        side_z, next_z, each_z = _crossings(start.z - middle_z, z - start.z, size)
        crossed = [cell]
        while next_x < 1 or next_z < 1:
            if next_x < next_z:
                side, share, next_x = side_x, next_x, next_x + each_x
            else:
                side, share, next_z = side_z + 1, next_z, next_z + each_z
            if self._sides[cell][side] == NOWHERE:
                stop = start.x + (x - start.x) * share, start.z + (z - start.z) * share
                return Walk(self._within(cell, *stop), crossed, side)
            cell = self._sides[cell][side]
            crossed.append(cell)
        return Walk(self._within(cell, x, z), crossed, None)

    def _within(self, cell: int, x: float, z: float) -> Spot:
        _, middle_x, middle_z = self.centre_of(cell)
        half = self.mesh.cell_size / 2 - MARGIN
        x = min(max(x, middle_x - half), middle_x + half)
        return Spot(cell, x, min(max(z, middle_z - half), middle_z + half))


def _crossings(offset: float, length: float, size: float) -> tuple[int, float, float]:
    """Along one axis: the side left by, and the share of the line to the first edge and between."""
    if not length:
        return 0, math.inf, math.inf
    first = (math.copysign(size / 2, length) - offset) / length
    return (0 if length > 0 else 2), first, size / abs(length)
