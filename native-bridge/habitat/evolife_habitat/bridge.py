"""Keeps one simulation at a time on a rosbridge socket, and begins episodes on request."""

import asyncio
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, Optional

from pydantic import Field

from .axes import Point
from .benchmarks import BODIES, PAPER_TURN
from .errors import Refusal
from .robot import TICK, Robot
from .ros.rosapi import offer_rosapi
from .rosbridge.graph import Graph, Struct
from .rosbridge.outbox import Message
from .rosbridge.server import Rosbridge
from .scene import Scene, habitat_version
from .scene_files import SceneFiles
from .simulation import Simulation


class Start(Struct):
    x: float
    y: float
    z: float
    yaw: float


class Setting(Struct):
    benchmark: str
    profile: Literal["full", "paper"] = "full"
    # Without one, the seed chooses a spot.
    start: Optional[Start] = None
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    miss_rate: Annotated[float, Field(ge=0, le=1)] = 0
    camera_height: Optional[Annotated[float, Field(gt=0, le=3)]] = None


class EpisodeRequest(Setting):
    scene: str


class ScenesRequest(Struct):
    scenes: list[str] = Field(default_factory=list)


class Bridge:
    def __init__(self, files: Optional[SceneFiles], gpu: int) -> None:
        self._files = files
        self._gpu = gpu
        self._scene: Optional[Scene] = None
        self._simulation: Optional[Simulation] = None
        self._idle = self._with_episodes(Graph(lambda: 0, is_lossless=True))
        offer_rosapi(self._idle, lambda: 0)
        self.rosbridge = Rosbridge(
            lambda: self._simulation.graph if self._simulation else self._idle
        )

    def begin(self, file: Path, setting: Setting, lockstep: bool) -> Robot:
        if setting.benchmark not in BODIES:
            raise Refusal(f"The benchmark must be one of {', '.join(BODIES)}.")
        body = BODIES[setting.benchmark]
        self._simulation = None
        self.rosbridge.cut_the_others()
        if not self._scene or (self._scene.file, self._scene.body) != (file, body):
            self.close()
            self._scene = Scene(file, body, self._gpu)
        scene, start = self._scene, setting.start
        position = Point(start.x, start.y, start.z) if start else scene.random_floor(setting.seed)
        floor = scene.floor_near(position)
        if not floor:
            raise Refusal(f"{scene.name} has no floor near the start.")

        is_paper = setting.profile == "paper"
        turn = PAPER_TURN if is_paper else body.turn
        body = replace(body, turn=turn, camera_height=setting.camera_height or body.camera_height)
        robot = Robot(scene, body, floor, start.yaw if start else 0)
        self._simulation = Simulation(
            robot, lockstep, not is_paper, setting.miss_rate, setting.seed
        )
        self._with_episodes(self._simulation.graph)
        return robot

    async def keep_time(self, speed: float) -> None:
        """Where rendering cannot keep up, the robot's time falls behind the wall's."""
        clock = asyncio.get_running_loop().time
        while True:
            due = clock() + TICK / speed
            if self._simulation and not self._simulation.lockstep:
                self._simulation.tick()
            await asyncio.sleep(max(0.001, due - clock()))

    def close(self) -> None:
        if self._scene:
            self._scene.close()
        self._scene = None

    def _with_episodes(self, graph: Graph) -> Graph:
        graph.add_service("/evolife/scenes", ScenesRequest, self._check_scenes)
        graph.add_service("/evolife/episode", EpisodeRequest, self._begin_episode)
        return graph

    def _scene_files(self) -> SceneFiles:
        if not self._files:
            raise Refusal("The bridge was started without --scenes.")
        return self._files

    def _check_scenes(self, request: ScenesRequest) -> Message:
        files = self._scene_files()
        missing = [scene for scene in request.scenes if not files.find(scene)]
        return {"folder": str(files.folder), "missing": missing, "habitat": habitat_version()}

    def _begin_episode(self, request: EpisodeRequest) -> Message:
        files = self._scene_files()
        if not (file := files.find(request.scene)):
            raise Refusal(f"There is no scene {request.scene} under {files.folder}.")
        robot = self.begin(file, request, lockstep=True)
        robot.steps_left = robot.body.most_steps
        return {
            "start": {**robot.position._asdict(), "yaw": robot.yaw},
            "stride": {"metres": robot.body.step, "degrees": robot.body.turn},
        }
