"""Habitat's questions of a navmesh."""

from __future__ import annotations

import random
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .navmesh import Navmesh
from .routes import Routes
from .settings import Vector
from .walker import ANY_ISLAND, Spot, Walker

SAME_STOREY = 0.5


class MultiGoalShortestPath:
    def __init__(self) -> None:
        self.requested_start: Vector = (0, 0, 0)
        self.requested_ends: NDArray[Any] = np.zeros((0, 3))
        self.points: list[NDArray[Any]] = []
        self.routes: Routes | None = None
        self.heights: dict[Spot, float] = {}


class PathFinder:
    mesh: Navmesh

    def __init__(self) -> None:
        self._random = random.Random(0)

    @cached_property
    def _walker(self) -> Walker:
        return Walker(self.mesh)

    @property
    def is_loaded(self) -> bool:
        return hasattr(self, "mesh") and self.navigable_area > 0

    @property
    def navigable_area(self) -> float:
        return len(self.mesh.centres) * self.mesh.cell_size**2

    def get_bounds(self) -> tuple[NDArray[Any], NDArray[Any]]:
        return self.mesh.low, self.mesh.high

    def seed(self, seed: int) -> None:
        self._random.seed(seed)

    def get_random_navigable_point(self) -> NDArray[Any]:
        return np.array(self.mesh.centres[self._random.randrange(len(self.mesh.centres))])

    def island_radius(self, point: Vector) -> float:
        if not (spot := self._walker.nearest(point)):
            return 0
        island = self.mesh.centres[self.mesh.islands == self.mesh.islands[spot.cell]]
        return float(np.linalg.norm(island - island.mean(axis=0), axis=1).max())

    def get_island(self, point: Vector) -> int:
        spot = self._walker.nearest(point)
        return int(self.mesh.islands[spot.cell]) if spot else ANY_ISLAND

    def snap_point(self, point: Vector, island_index: int = ANY_ISLAND) -> NDArray[Any]:
        spot = self._walker.nearest(point, island_index)
        return self._walker.point_at(spot) if spot else np.full(3, np.nan)

    def try_step(self, start: Vector, end: Vector) -> Vector:
        return self._step(start, end, slides=True)

    def try_step_no_sliding(self, start: Vector, end: Vector) -> Vector:
        return self._step(start, end, slides=False)

    def find_path(self, query: MultiGoalShortestPath) -> bool:
        walker = self._walker
        if not query.routes:
            query.heights = {
                spot: float(end[1]) for end in query.requested_ends if (spot := walker.nearest(end))
            }
            query.routes = Routes(walker, list(query.heights))
        start = walker.nearest(query.requested_start)
        corners = query.routes.corners_from(start) if start else []
        query.points = [walker.point_at(corner) for corner in corners]
        if corners:
            # Detour leaves an end at the height that was asked for.
            query.points[-1][1] = query.heights[corners[-1]]
        return bool(corners)

    def get_topdown_view(self, metres_per_pixel: float, height: float) -> NDArray[Any]:
        """Rows along z and columns along x, sampled from the least corner."""
        mesh = self.mesh
        spans = (mesh.high - mesh.low)[::2]
        is_free = np.zeros(np.ceil(spans / mesh.cell_size).astype(int), bool)
        is_free[tuple(mesh.columns[np.abs(mesh.centres[:, 1] - height) <= SAME_STOREY].T)] = True
        scale = metres_per_pixel / mesh.cell_size
        x, z = ((np.arange(span // metres_per_pixel) * scale).astype(int) for span in spans)
        return np.asarray(is_free[x, z[:, None]])

    def _step(self, start: Vector, end: Vector, slides: bool) -> Vector:
        here, there = self._walker.nearest(start), self._walker.nearest(end)
        if not here or not there or self.mesh.islands[here.cell] != self.mesh.islands[there.cell]:
            return start
        x, z = float(end[0]), float(end[2])
        stop, _, wall = self._walker.walk(here, x, z)
        if slides and wall is not None:
            along = (x, stop.z) if wall % 2 else (stop.x, z)
            stop = self._walker.walk(stop, *along).end
        return self._walker.point_at(stop)
