"""ROS 2 messages, with Jazzy's fields."""

from __future__ import annotations

from pydantic import StrictFloat

from ..axes import Point, Quaternion, heading
from ..detector import Detection, kind_of
from ..robot import Robot
from ..rosbridge.graph import Struct
from ..rosbridge.outbox import Message
from ..scene import COLOUR, Lens

COVARIANCE = [0] * 36


class Vector(Struct):
    x: StrictFloat = 0
    y: StrictFloat = 0
    z: StrictFloat = 0


class Twist(Struct):
    linear: Vector = Vector()
    angular: Vector = Vector()


class Time(Struct):
    sec: int = 0
    nanosec: int = 0

    @property
    def seconds(self) -> float:
        return self.sec + self.nanosec / 1e9


def time(seconds: float) -> Message:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return {"sec": whole, "nanosec": milliseconds * 1_000_000}


def header(seconds: float, frame: str) -> Message:
    return {"stamp": time(seconds), "frame_id": frame}


def transform(head: Message, child: str, translation: Point, rotation: Quaternion) -> Message:
    placed = {"translation": translation._asdict(), "rotation": rotation._asdict()}
    return {"header": head, "child_frame_id": child, "transform": placed}


def pose(position: Point, yaw: float) -> Message:
    placed = {"position": position._asdict(), "orientation": heading(yaw)._asdict()}
    return {"pose": placed, "covariance": COVARIANCE}


def odometry(robot: Robot) -> Message:
    linear, angular = robot.velocity
    twist = Twist(linear=Vector(x=linear), angular=Vector(z=angular)).model_dump()
    return {
        "header": header(robot.time, "odom"),
        "child_frame_id": "base_link",
        "pose": pose(robot.position, robot.yaw),
        "twist": {"twist": twist, "covariance": COVARIANCE},
    }


def image(head: Message, lens: Lens, encoding: str, data: bytes) -> Message:
    size = {"height": lens.height, "width": lens.width, "step": len(data) // lens.height}
    return {"header": head, **size, "encoding": encoding, "is_bigendian": 0, "data": data}


def camera_info(head: Message, lens: Lens) -> Message:
    focal, cx, cy = lens.focal, (lens.width - 1) / 2, (lens.height - 1) / 2
    return {
        "header": head,
        "height": lens.height,
        "width": lens.width,
        "distortion_model": "plumb_bob",
        "d": [0] * 5,
        "k": [focal, 0, cx, 0, focal, cy, 0, 0, 1],
        "r": [1, 0, 0, 0, 1, 0, 0, 0, 1],
        "p": [focal, 0, cx, 0, 0, focal, cy, 0, 0, 0, 1, 0],
        "binning_x": 0,
        "binning_y": 0,
        "roi": {"x_offset": 0, "y_offset": 0, "height": 0, "width": 0, "do_rectify": False},
    }


def detection(head: Message, seen: Detection) -> Message:
    """In the colour image's pixels."""
    width, height = (
        (seen.right - seen.left) * COLOUR.width,
        (seen.bottom - seen.top) * COLOUR.height,
    )
    middle = {"x": seen.left * COLOUR.width + width / 2, "y": seen.top * COLOUR.height + height / 2}
    hypothesis = {"class_id": kind_of(seen.thing), "score": 1}
    return {
        "header": head,
        "results": [{"hypothesis": hypothesis, "pose": pose(Point(0, 0, 0), 0)}],
        "bbox": {"center": {"position": middle, "theta": 0}, "size_x": width, "size_y": height},
        "id": "",
    }
