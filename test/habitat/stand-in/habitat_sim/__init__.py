"""As much of Habitat-Sim as the bridge calls, for the scenes of boxes that `scenes.ts` writes.

Its axes are Habitat's: y is up, and a camera faces -z.
"""

from .pathfinder import MultiGoalShortestPath
from .settings import (
    AgentConfiguration,
    AgentState,
    CameraSensorSpec,
    Configuration,
    NavMeshSettings,
    SensorType,
    SimulatorConfiguration,
)
from .simulator import Simulator

__version__ = "stand-in"
__all__ = [
    "AgentConfiguration",
    "AgentState",
    "CameraSensorSpec",
    "Configuration",
    "MultiGoalShortestPath",
    "NavMeshSettings",
    "SensorType",
    "Simulator",
    "SimulatorConfiguration",
]
