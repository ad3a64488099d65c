"""The only module that calls Habitat-Sim."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import habitat_sim
import numpy as np
from numpy.typing import NDArray

from .axes import Point, Quaternion, from_habitat, rotation_to_habitat, to_habitat
from .benchmarks import Body
from .errors import Refusal
from .scene_files import dataset_config_of, name_of

# Habitat works in single precision.
ROUNDING = 1e-4
ANY_ISLAND = -1


class Lens(NamedTuple):
    name: str
    kind: str
    width: int
    height: int
    hfov: float = 90

    @property
    def focal(self) -> float:
        return self.width / 2 / math.tan(math.radians(self.hfov) / 2)


COLOUR = Lens("color", "COLOR", 640, 480)
DEPTH = Lens("depth", "DEPTH", 640, 480)
SMALL_DEPTH = Lens("depth_small", "DEPTH", 160, 120)
LABELS = Lens("labels", "SEMANTIC", 160, 120)
# Wide and fine enough for any goal's picture to be cut from it.
PHOTO = Lens("photo", "COLOR", 2048, 2048, hfov=120)
LENSES = [COLOUR, DEPTH, SMALL_DEPTH, PHOTO, LABELS]


@dataclass(frozen=True)
class Thing:
    """An object of the scene's annotations."""

    category: str
    region: str
    centre: Point
    size: Point


class Scene:
    """A loaded scene: what a camera sees in it, and where a body can go."""

    def __init__(self, file: Path, body: Body, gpu: int) -> None:
        self.file = file
        self.name = name_of(file.name)
        self.body = body
        config = habitat_sim.SimulatorConfiguration()
        config.scene_id = str(file)
        config.gpu_device_id = gpu
        config.enable_physics = False
        if dataset := dataset_config_of(file):
            config.scene_dataset_config_file = str(dataset)
        try:
            agents = [_agent_with(lens) for lens in LENSES]
            self._sim = habitat_sim.Simulator(habitat_sim.Configuration(config, agents))
        except (AssertionError, RuntimeError, ValueError) as error:
            raise Refusal(f"Habitat cannot load {file}: {error}") from error
        if not self._fit_navmesh():
            self.close()
            raise Refusal(f"{file} has no floor for the robot. Habitat takes a GLB to have z up.")
        self.things = _things_in(self._sim.semantic_scene)

    def close(self) -> None:
        self._sim.close()

    def render(self, lens: Lens, eye: Point, rotation: Quaternion) -> NDArray[Any]:
        """RGBA bytes, metres along the axis with 0 for none, or keys of `things`."""
        number = LENSES.index(lens)
        state = habitat_sim.AgentState()
        state.position = _vector(eye)
        state.rotation = rotation_to_habitat(rotation)
        self._sim.get_agent(number).set_state(state)
        # A copy, since Habitat draws the next picture in the same buffer.
        return np.array(self._sim.get_sensor_observations(number)[lens.name])

    def step(self, start: Point, end: Point) -> Point:
        """Where the body gets to: along a wall or only up to it, and up or down any stairs."""
        pathfinder = self._sim.pathfinder
        reached = from_habitat(pathfinder.try_step(_vector(start), _vector(end)))
        # Without sliding, Habitat holds a body on a wall that it has touched, even as it leaves.
        if self.body.slides or reached.range_to(end) < ROUNDING:
            return reached
        return from_habitat(pathfinder.try_step_no_sliding(_vector(start), _vector(end)))

    def floor_near(self, point: Point, joined_to: Point | None = None) -> Point | None:
        """To Habitat, the top of a bed is floor too, unless it must be joined to some spot."""
        pathfinder = self._sim.pathfinder
        island = pathfinder.get_island(_vector(joined_to)) if joined_to else ANY_ISLAND
        snapped = from_habitat(pathfinder.snap_point(_vector(point), island))
        return None if math.isnan(snapped.x) else snapped

    def random_floor(self, seed: int) -> Point:
        """Of a few spots, the one on the largest stretch of floor, which is not a bed or a roof."""
        pathfinder = self._sim.pathfinder
        pathfinder.seed(seed)
        spots = [pathfinder.get_random_navigable_point() for _ in range(20)]
        return from_habitat(max(spots, key=pathfinder.island_radius))

    def ways_to(self, ends: Sequence[Point]) -> Callable[[Point], list[Point] | None]:
        """Returns a finder of the shortest way from a spot to any of the ends."""
        # Or an end's height above or below the navmesh would count as a way still to go.
        ends = [self.floor_near(end) or end for end in ends]
        # Habitat keeps what it learns of the ends in this.
        query = habitat_sim.MultiGoalShortestPath()
        query.requested_ends = np.array([to_habitat(end) for end in ends], dtype=np.float32)

        def way_from(start: Point) -> list[Point] | None:
            query.requested_start = _vector(start)
            if not self._sim.pathfinder.find_path(query):
                return None
            return [from_habitat(point) for point in query.points]

        return way_from

    def plan(self, height: float, resolution: float) -> tuple[Point, NDArray[np.bool_]]:
        """Where the body's centre can be at a height, in rows along y, and the grid's corner."""
        pathfinder = self._sim.pathfinder
        cells = np.array(pathfinder.get_topdown_view(resolution, height))[::-1, ::-1].T
        # Habitat samples from its least corner, which is the middle of our last cell.
        last = from_habitat(pathfinder.get_bounds()[0])
        rows, columns = cells.shape
        corner = Point(last.x - (columns - 0.5) * resolution, last.y - (rows - 0.5) * resolution, 0)
        return corner, cells

    def _fit_navmesh(self) -> bool:
        settings = habitat_sim.NavMeshSettings()
        settings.set_defaults()
        wanted = {"agent_height": self.body.height, "agent_radius": self.body.radius}
        # A scene's own navmesh was made with the defaults, and its episodes on that navmesh.
        is_default = all(
            math.isclose(getattr(settings, key), value, abs_tol=1e-6)
            for key, value in wanted.items()
        )
        pathfinder = self._sim.pathfinder
        if not (is_default and pathfinder.is_loaded):
            for key, value in wanted.items():
                setattr(settings, key, value)
            self._sim.recompute_navmesh(pathfinder, settings)
        return bool(pathfinder.is_loaded and pathfinder.navigable_area > 0)


def _vector(point: Point) -> NDArray[np.float32]:
    return np.array(to_habitat(point), dtype=np.float32)


def _agent_with(lens: Lens) -> Any:
    """Habitat draws all of an agent's sensors at once, so each lens is an agent of its own."""
    spec = habitat_sim.CameraSensorSpec()
    spec.uuid = lens.name
    spec.sensor_type = getattr(habitat_sim.SensorType, lens.kind)
    spec.resolution = [lens.height, lens.width]
    spec.position = [0.0, 0.0, 0.0]
    spec.hfov = lens.hfov
    agent = habitat_sim.AgentConfiguration()
    agent.sensor_specifications = [spec]
    return agent


def _things_in(annotations: Any) -> dict[int, Thing]:
    objects = [it for it in annotations.objects if it and it.category] if annotations else []
    return {
        it.semantic_id: Thing(
            category=it.category.name(),
            region=it.region.id.split("_")[-1] if it.region else "",
            centre=from_habitat(it.obb.center),
            size=Point(*map(abs, from_habitat(it.obb.sizes))),
        )
        for it in objects
    }


def habitat_version() -> str:
    return str(habitat_sim.__version__)
