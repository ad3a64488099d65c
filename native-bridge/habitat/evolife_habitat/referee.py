"""Watches one attempt at one goal, and knows all that a Guide may know."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from PIL import Image

from .axes import Point, Quaternion, heading
from .detector import detect, kind_of
from .legs import corners_of
from .objective import Target, length_of
from .robot import CAMERA_YAWS, Robot
from .scene import COLOUR, PHOTO

TRAJECTORY_SPACING = 0.1
# Further than this from a spot, a thing does not mark it.
BESIDE = 1.2


class Camera(NamedTuple):
    """That which took a goal's picture."""

    position: Point
    rotation: Quaternion
    hfov: float
    width: int
    height: int


class Referee:
    def __init__(self, robot: Robot, targets: Sequence[Target], camera: Camera | None) -> None:
        self._robot = robot
        self.targets = targets
        self._camera = camera
        self._way_from = robot.scene.ways_to([it for each in targets for it in each.view_points])
        # Empty if there is no way.
        self.shortest = self._way_from(robot.position) or []
        self._start = self._pose()
        self._trajectory = [robot.position]
        self._last_distance = self._least_distance = length_of(self.shortest)
        self._earlier_collisions = robot.collisions
        self._yaw = robot.yaw
        self._turned = 0.0

    def tick(self) -> None:
        robot = self._robot
        self._turned += abs(math.remainder(robot.yaw - self._yaw, math.tau))
        self._yaw = robot.yaw
        if math.dist(self._trajectory[-1], robot.position) >= TRAJECTORY_SPACING:
            self._trajectory.append(robot.position)
            self._measure()

    def record(self) -> dict[str, Any]:
        position = self._robot.position
        trajectory = self._trajectory + ([] if self._trajectory[-1] == position else [position])
        self._measure()
        return {
            "start": self._start,
            "shortest": length_of(self.shortest),
            "shortest_path": _pairs(self.shortest),
            "shortest_path_heights": [point.z for point in self.shortest],
            "trajectory": _pairs(trajectory),
            "trajectory_heights": [point.z for point in trajectory],
            "turned": math.degrees(self._turned),
            "collisions": self._robot.collisions - self._earlier_collisions,
            "final_distance": self._last_distance,
            "least_distance": self._least_distance,
        }

    def evidence(self) -> dict[str, Any]:
        robot = self._robot
        path = self._way_from(robot.position)
        target = self._target_at((path or self.shortest)[-1])
        corners = corners_of(robot.scene, path) if path else []
        return {
            "pose": self._pose(),
            "distance": length_of(path) if path else None,
            "target": {"x": target.position.x, "y": target.position.y, "label": target.label},
            "path": _pairs(path or []),
            "corners": [
                {"x": point.x, "y": point.y, "landmark": landmark or self._landmark_at(point)}
                for point, landmark in corners
            ],
            "goes_on": bool(path and corners and corners[-1].point != path[-1]),
            "door": None,
        }

    def photograph(self) -> Image.Image:
        position, rotation, hfov, width, height = self._camera or self._camera_at_the_end()
        wide = Image.fromarray(self._robot.scene.render(PHOTO, position, rotation)).convert("RGB")
        across = PHOTO.focal * math.tan(math.radians(hfov) / 2)
        down, middle = across * height / width, PHOTO.width / 2
        box = (middle - across, middle - down, middle + across, middle + down)
        return wide.transform(
            (width, height), Image.Transform.EXTENT, box, Image.Resampling.BICUBIC
        )

    def _camera_at_the_end(self) -> Camera:
        end = self.shortest[-1]
        target = self._target_at(end)
        faces = (end, target.position) if target.label else (self.shortest[0], end)
        eye = end.raised(self._robot.body.camera_height)
        return Camera(eye, heading(Point.heading_to(*faces)), 90, COLOUR.width, COLOUR.height)

    def _measure(self) -> None:
        if way := self._way_from(self._robot.position):
            self._last_distance = length_of(way)
        self._least_distance = min(self._least_distance, self._last_distance)

    def _pose(self) -> dict[str, float]:
        return {"x": self._robot.position.x, "y": self._robot.position.y, "yaw": self._robot.yaw}

    def _target_at(self, end: Point) -> Target:
        return min(self.targets, key=lambda it: min(math.dist(end, at) for at in it.view_points))

    def _landmark_at(self, spot: Point) -> str | None:
        """Only what the robot can see."""
        seen = [it.thing for camera in CAMERA_YAWS for it in detect(self._robot, camera)]
        beside = [it for it in seen if math.dist(it.centre, spot.raised(0.5)) < BESIDE]
        return kind_of(min(beside, key=lambda it: it.centre.range_to(spot))) if beside else None


def _pairs(path: Sequence[Point]) -> list[list[float]]:
    return [[point.x, point.y] for point in path]
