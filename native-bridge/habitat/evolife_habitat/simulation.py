"""One robot in one scene, with all of its topics, services and actions."""

from __future__ import annotations

import math
import random
from hashlib import sha256
from typing import Annotated

from pydantic import Field

from .robot import TICK, Robot
from .ros import messages as ros
from .ros.actions import Pilot
from .ros.base import offer_base
from .ros.cameras import offer_cameras
from .ros.manoeuvres import offer_manoeuvres
from .ros.referee import RefereeServices, Spot
from .ros.rosapi import offer_rosapi
from .rosbridge.graph import Graph, Struct
from .rosbridge.outbox import Message

FRAME_TICKS = 4
# What the robot says that it can climb. A navmesh smooths stairs, whatever its own setting.
HIGHEST_STEP = 0.2
# A navmesh keeps the body a whole number of these from what it has rounded outwards to one.
NAVMESH_CELL = 0.05


class StepRequest(Struct):
    seconds: Annotated[float, Field(ge=0, le=3600)]


class Simulation:
    def __init__(
        self, robot: Robot, lockstep: bool, detects: bool, miss_rate: float = 0, seed: int = 0
    ) -> None:
        def notices(camera: str, key: int) -> bool:
            return random.Random(f"{seed} {robot.ticks} {camera} {key}").random() >= miss_rate

        self.robot = robot
        self.lockstep = lockstep
        self.graph = graph = Graph(lambda: round(robot.time * 1000), is_lossless=lockstep)
        self._pilot = Pilot(robot)
        self._referee = RefereeServices(graph, robot)
        self._streams = offer_base(graph, robot)
        has_detector = detects and bool(robot.scene.things)
        self._frames = offer_cameras(graph, robot, notices if has_detector else None)
        offer_manoeuvres(graph, self._pilot)
        offer_rosapi(graph, lambda: robot.time)
        no_door = {"success": False, "message": "A Habitat scene has no doors that move."}
        graph.add_service("/evolife/open_door", Spot, lambda _: no_door)
        graph.add_service("/evolife/capabilities", Struct, self._capabilities)
        if lockstep:
            graph.add_service("/evolife/step", StepRequest, self._step)

    def tick(self) -> None:
        self.robot.tick(self._pilot.steer())
        self._referee.tick()
        for topic in self._streams + (self._frames if self.robot.ticks % FRAME_TICKS == 0 else []):
            self.graph.publish(topic)

    def _step(self, request: StepRequest) -> Message:
        for _ in range(round(request.seconds / TICK)):
            self.tick()
        return {"stamp": ros.time(self.robot.time)}

    def _capabilities(self, _: Struct) -> Message:
        body, name = self.robot.body, self.robot.scene.name
        return {
            "lockstep": self.lockstep,
            "radius": round((math.ceil(body.radius / NAVMESH_CELL - 1e-6) + 1) * NAVMESH_CELL, 2),
            "height": body.height,
            "climb": HIGHEST_STEP,
            "stride": {"metres": body.step, "degrees": body.turn},
            "frame_id": sha256(f"habitat {name}".encode()).hexdigest()[:16],
            "frame_name": name[:180],
            "driver": "cmd_vel",
            "doors": [],
        }
