"""Shortest ways on a navmesh, to within a few centimetres."""

from __future__ import annotations

import numpy as np

from .navmesh import NOWHERE
from .walker import Spot, Walker


class Routes:
    """From everywhere to the nearest of some ends."""

    def __init__(self, walker: Walker, ends: list[Spot]) -> None:
        self._walker = walker
        self._ends = {end.cell: end for end in ends}
        targets, lengths = zip(*walker.mesh.moves())
        neighbours = np.stack(targets, axis=1)
        # The last is for NOWHERE, and so is never bettered.
        distances = np.append(np.full(len(neighbours), np.inf), -np.inf)
        waiting = np.array(list(self._ends), int)
        distances[waiting] = 0
        while waiting.size:
            # Dijkstra's search, taking at once all the cells that cannot better each other much.
            is_due = distances[waiting] < distances[waiting].min() + 2
            front = waiting[is_due]
            reached, offered = neighbours[front], distances[front, None] + lengths
            is_better = offered < distances[reached] - 1e-6
            np.minimum.at(distances, reached[is_better], offered[is_better])
            waiting = np.union1d(waiting[~is_due], reached[is_better])
        distances[NOWHERE] = np.inf
        best = (distances[neighbours] + lengths).argmin(axis=1)
        self._next: list[int] = neighbours[np.arange(len(best)), best].tolist()
        self._has_way = np.isfinite(distances)

    def corners_from(self, start: Spot) -> list[Spot]:
        """Empty if there is no way."""
        if not self._has_way[start.cell]:
            return []
        cells = [start.cell]
        while cells[-1] not in self._ends:
            cells.append(self._next[cells[-1]])
        end = self._ends[cells[-1]]
        corners = self._pulled(start, cells, end)
        # Pulled from one end, a string overshoots each corner.
        legs = [self._walker.walk(a, b.x, b.z) for a, b in zip(corners, corners[1:])]
        crossed = [cell for leg in legs for cell in leg.crossed]
        return self._pulled(end, crossed[::-1], start)[::-1]

    def _pulled(self, start: Spot, cells: list[int], end: Spot) -> list[Spot]:
        def spot(index: int) -> Spot:
            return self._walker.centre_of(cells[index]) if index < len(cells) else end

        def is_in_sight(index: int) -> bool:
            walk = self._walker.walk(corners[-1], *spot(index)[1:])
            return walk.wall is None and walk.end.cell == spot(index).cell

        corners, seen = [start], -1
        while seen < len(cells) - 1 and not is_in_sight(len(cells)):
            seen, hidden = seen + 1, len(cells)
            while hidden - seen > 1:
                middle = (seen + hidden) // 2
                seen, hidden = (middle, hidden) if is_in_sight(middle) else (seen, middle)
            corners.append(spot(seen))
        return [*corners, end]
