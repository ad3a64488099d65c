"""What a caller fills in, with Habitat's defaults."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Union

from numpy.typing import NDArray

Vector = Union[Sequence[float], NDArray[Any]]
SensorType = Enum("SensorType", ["COLOR", "DEPTH", "SEMANTIC"])


@dataclass
class CameraSensorSpec:
    uuid: str = "rgba_camera"
    sensor_type: SensorType = SensorType.COLOR
    # Height, then width.
    resolution: Sequence[int] = (128, 128)
    position: Vector = (0, 1.5, 0)
    hfov: float = 90


@dataclass
class AgentConfiguration:
    sensor_specifications: list[CameraSensorSpec] = field(default_factory=list)


@dataclass
class AgentState:
    position: Vector = (0, 0, 0)
    # In the order x, y, z, w.
    rotation: Vector = (0, 0, 0, 1)


@dataclass
class SimulatorConfiguration:
    scene_id: str = "NONE"
    scene_dataset_config_file: str = "default"
    gpu_device_id: int = 0
    enable_physics: bool = False


@dataclass
class Configuration:
    sim_cfg: SimulatorConfiguration
    agents: list[AgentConfiguration]


@dataclass
class NavMeshSettings:
    cell_size: float = 0.05
    cell_height: float = 0.2
    agent_height: float = 1.5
    agent_radius: float = 0.1
    agent_max_climb: float = 0.2
    region_min_size: float = 20

    def set_defaults(self) -> None:
        vars(self).update(vars(NavMeshSettings()))
