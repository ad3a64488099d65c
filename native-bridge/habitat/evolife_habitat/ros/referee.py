"""The truth, for scoring and for Guides. The harness calls none of these services."""

import zlib
from typing import Annotated, Optional

import numpy as np
from pydantic import Field

from ..axes import Point, Quaternion
from ..errors import Refusal
from ..objective import Target, things_in_region, things_named
from ..referee import Camera, Referee
from ..robot import Robot
from ..rosbridge.graph import Graph, Struct
from ..rosbridge.outbox import Message
from .cameras import jpeg_of

PLAN_RESOLUTION = 0.05
Pixels = Annotated[int, Field(ge=1, le=2048)]


class Spot(Struct):
    x: float
    y: float
    z: Optional[float] = None


class GivenTarget(Struct):
    label: Optional[str]
    position: Point
    view_points: list[Point]


class Annotation(Struct):
    category: str
    region: str


class GivenCamera(Struct):
    position: Point
    rotation: Quaternion
    hfov: Annotated[float, Field(gt=0, lt=180)]
    width: Pixels
    height: Pixels


class GoalRequest(Struct):
    targets: Optional[list[GivenTarget]] = None
    annotation: Optional[Annotation] = None
    spot: Optional[Spot] = None
    words: Annotated[str, Field(max_length=2000)] = ""
    camera: Optional[GivenCamera] = None


class RefereeServices:
    def __init__(self, graph: Graph, robot: Robot) -> None:
        self._robot = robot
        self._referee: Optional[Referee] = None
        graph.add_service("/evolife/referee/goal", GoalRequest, self._set_goal)
        graph.add_service("/evolife/referee/record", Struct, lambda _: self._present().record())
        graph.add_service("/evolife/referee/evidence", Struct, lambda _: self._present().evidence())
        graph.add_service("/evolife/referee/picture", Struct, self._picture)
        graph.add_service("/evolife/referee/map", Struct, self._map)
        graph.add_service(
            "/evolife/referee/steps", Struct, lambda _: {"are_spent": robot.steps_left <= 0}
        )

    def tick(self) -> None:
        if self._referee:
            self._referee.tick()

    def _present(self) -> Referee:
        if not self._referee:
            raise Refusal("There is no goal. Call /evolife/referee/goal.")
        return self._referee

    def _set_goal(self, request: GoalRequest) -> Message:
        self._referee = None
        targets = [target for target in self._targets_of(request) if target.view_points]
        camera = Camera(**dict(request.camera)) if request.camera else None
        if targets and (referee := Referee(self._robot, targets, camera)).shortest:
            self._referee = referee
        places = [{"x": it.position.x, "y": it.position.y} for it in targets]
        return {"success": self._referee is not None, "targets": places}

    def _targets_of(self, request: GoalRequest) -> list[Target]:
        scene, here = self._robot.scene, self._robot.position
        if request.targets is not None:
            return [Target(it.label, it.position, it.view_points) for it in request.targets]
        if request.annotation:
            category, region = request.annotation.category, request.annotation.region
            return things_in_region(scene, here, category, region)
        if not request.spot:
            return things_named(scene, here, request.words)
        x, y, z = request.spot.x, request.spot.y, request.spot.z
        spot = Point(x, y, here.z if z is None else z)
        return [Target(None, spot, [spot])]

    def _picture(self, _: Struct) -> Message:
        return {"jpeg": jpeg_of(self._present().photograph())}

    def _map(self, _: Struct) -> Message:
        """Of the storey that the robot is on."""
        corner, is_free = self._robot.scene.plan(self._robot.position.z, PLAN_RESOLUTION)
        height, width = is_free.shape
        return {
            "width": width,
            "height": height,
            "resolution": PLAN_RESOLUTION,
            "origin": {"x": corner.x, "y": corner.y, "yaw": 0},
            "cells": zlib.compress(np.where(is_free, 0, 100).astype(np.int8).tobytes()),
        }
