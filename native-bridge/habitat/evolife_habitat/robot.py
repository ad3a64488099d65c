"""A body in a scene, and its clock."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from numpy.typing import NDArray

from .axes import Point, heading
from .benchmarks import Body
from .scene import ROUNDING, Lens, Scene

TICK = 0.05
MAX_SPEED = 0.7
MAX_TURN_RATE = 1.5
CAMERA_YAWS = {"front": 0.0, "left": math.pi / 2, "back": math.pi, "right": -math.pi / 2}
COMMAND_TICKS = 10


class Velocity(NamedTuple):
    linear: float = 0.0
    angular: float = 0.0


class Robot:
    def __init__(self, scene: Scene, body: Body, position: Point, yaw: float) -> None:
        self.scene = scene
        self.body = body
        self.position = position
        self.yaw = yaw
        self.ticks = 0
        # How it really moved in the last tick.
        self.velocity = Velocity()
        self.collisions = 0
        # In the benchmark's steps and turns. With none left, the robot stays where it is.
        self.steps_left = math.inf
        self._is_touching = False
        self._command = Velocity()
        self._commanded_at = 0
        self._views: dict[tuple[str, Lens], NDArray[Any]] = {}

    @property
    def time(self) -> float:
        return self.ticks * TICK

    def command(self, velocity: Velocity) -> None:
        self._command, self._commanded_at = velocity, self.ticks

    def tick(self, override: Velocity | None = None) -> None:
        has_lapsed = self.ticks - self._commanded_at >= COMMAND_TICKS
        wanted = override or (Velocity() if has_lapsed else self._command)
        self.ticks += 1
        self.velocity = Velocity()
        if any(wanted) and self.steps_left > 0:
            self._move(
                _within(wanted.linear, MAX_SPEED) * TICK,
                _within(wanted.angular, MAX_TURN_RATE) * TICK,
            )

    def has_room_for(self, metres: float) -> bool:
        end = self.position.ahead(self.yaw, metres)
        return self.scene.step(self.position, end).range_to(end) < ROUNDING

    def view(self, camera: str, lens: Lens) -> NDArray[Any]:
        """Rendered when first wanted, and kept until the robot moves."""
        if (camera, lens) not in self._views:
            eye = self.position.raised(self.body.camera_height)
            rotation = heading(self.yaw + CAMERA_YAWS[camera])
            self._views[camera, lens] = self.scene.render(lens, eye, rotation)
        return self._views[camera, lens]

    def _move(self, metres: float, angle: float) -> None:
        start = self.position
        if metres:
            end = start.ahead(self.yaw + angle / 2, metres)
            self.position = self.scene.step(start, end)
            was_touching = self._is_touching
            self._is_touching = self.position.range_to(end) > ROUNDING
            self.collisions += self._is_touching and not was_touching
        self.yaw = math.remainder(self.yaw + angle, math.tau)
        moved = start.range_to(self.position)
        self.velocity = Velocity(math.copysign(moved, metres) / TICK, angle / TICK)
        self.steps_left -= moved / self.body.step + abs(math.degrees(angle)) / self.body.turn
        self._views.clear()


def _within(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))
