"""A loaded scene, and its agents' cameras."""

from __future__ import annotations

from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .boxes import read_boxes
from .labels import read_labels
from .navmesh import Navmesh
from .pathfinder import PathFinder
from .rays import Camera, cast
from .settings import AgentState, CameraSensorSpec, Configuration, NavMeshSettings, SensorType

# A picture wider than this has its pixels doubled, to save time.
MOST_RAYS_ACROSS = 1024


class Agent:
    def __init__(self, sensors: list[CameraSensorSpec]) -> None:
        self.sensors = sensors
        self.state = AgentState()

    def set_state(self, state: AgentState) -> None:
        self.state = state


class Simulator:
    def __init__(self, config: Configuration) -> None:
        self._boxes = boxes = read_boxes(Path(config.sim_cfg.scene_id))
        self._agents = [Agent(agent.sensor_specifications) for agent in config.agents]
        self.pathfinder = PathFinder()
        self.semantic_scene, ids = read_labels(config.sim_cfg, boxes)
        # By face, and last for a ray that hits nothing.
        self._ids = np.append(ids.repeat(3), np.uint32(0))
        rgba = np.full((len(self._ids), 4), [0, 0, 0, 255], np.uint8)
        rgba[:-1, :3] = np.rint(boxes.colours.reshape(-1, 3) * 255)
        self._colours = rgba.view(np.uint32).ravel()
        # Depth shares its rays with colour or labels.
        self._cast = lru_cache(maxsize=8)(partial(cast, boxes))

    def close(self) -> None:
        self._agents = []

    def get_agent(self, number: int) -> Agent:
        return self._agents[number]

    def get_sensor_observations(self, number: int) -> dict[str, NDArray[Any]]:
        agent = self._agents[number]
        return {sensor.uuid: self._observe(sensor, agent.state) for sensor in agent.sensors}

    def recompute_navmesh(self, pathfinder: PathFinder, settings: NavMeshSettings) -> bool:
        pathfinder.mesh = Navmesh(self._boxes, settings)
        return pathfinder.is_loaded

    def _observe(self, sensor: CameraSensorSpec, state: AgentState) -> NDArray[Any]:
        height, width = sensor.resolution
        scale = 2 if width > MOST_RAYS_ACROSS else 1
        eye = tuple(np.add(state.position, sensor.position).tolist())
        camera = Camera(eye, tuple(state.rotation), height // scale, width // scale, sensor.hfov)
        picture, face = self._cast(camera)
        if sensor.sensor_type != SensorType.DEPTH:
            table = self._colours if sensor.sensor_type == SensorType.COLOR else self._ids
            picture = table.take(face)
        if scale > 1:
            picture = picture.repeat(scale, axis=0).repeat(scale, axis=1)
        if sensor.sensor_type == SensorType.COLOR:
            return picture.view(np.uint8).reshape(height, width, 4)
        return picture
