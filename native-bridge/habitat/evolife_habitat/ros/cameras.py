"""Four RGB-D cameras, and their detections."""

from __future__ import annotations

from collections.abc import Callable
from io import BytesIO

import numpy as np
from PIL import Image

from ..detector import detect
from ..robot import CAMERA_YAWS, Robot
from ..rosbridge.graph import Graph, Topic
from ..rosbridge.outbox import Message
from ..scene import COLOUR, DEPTH, SMALL_DEPTH, Lens
from . import messages as ros

MOST_MILLIMETRES = 2**16 - 1

# Whether the detector reports a thing, by its key, in a camera's present frame.
Notices = Callable[[str, int], bool]


def frame_of(camera: str) -> str:
    return f"camera_{camera}_optical"


def jpeg_of(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.convert("RGB").save(file, "JPEG", quality=85)
    return file.getvalue()


def offer_cameras(graph: Graph, robot: Robot, notices: Notices | None) -> list[Topic]:
    """Every camera's depth, then their detections, then their colour: what steers comes first."""
    cameras = [_Camera(robot, name) for name in CAMERA_YAWS]
    topics = [it for camera in cameras for lens in (DEPTH, SMALL_DEPTH) for it in camera.raw(lens)]
    if notices:
        topics += [camera.detections(notices) for camera in cameras]
    topics += [it for camera in cameras for it in (*camera.raw(COLOUR), camera.compressed())]
    return [graph.add_topic(topic) for topic in topics]


class _Camera:
    def __init__(self, robot: Robot, name: str) -> None:
        self._robot = robot
        self._name = name

    def raw(self, lens: Lens) -> list[Topic]:
        def info() -> Message:
            return ros.camera_info(self._header(), lens)

        def image() -> Message:
            view = self._robot.view(self._name, lens)
            if lens == COLOUR:
                return ros.image(self._header(), lens, "rgb8", view[..., :3].tobytes())
            millimetres = np.rint(view * 1000)
            millimetres[millimetres > MOST_MILLIMETRES] = 0
            return ros.image(self._header(), lens, "16UC1", millimetres.astype("<u2").tobytes())

        folder = f"/camera/{self._name}/{lens.name}"
        return [
            Topic(f"{folder}/camera_info", "sensor_msgs/msg/CameraInfo", info),
            Topic(f"{folder}/image_raw", "sensor_msgs/msg/Image", image, is_bulky=True),
        ]

    def compressed(self) -> Topic:
        def read() -> Message:
            jpeg = jpeg_of(Image.fromarray(self._robot.view(self._name, COLOUR)))
            return {"header": self._header(), "format": "rgb8; jpeg compressed bgr8", "data": jpeg}

        name = f"/camera/{self._name}/color/image_raw/compressed"
        return Topic(name, "sensor_msgs/msg/CompressedImage", read, is_bulky=True)

    def detections(self, notices: Notices) -> Topic:
        def read() -> Message:
            header = self._header()
            seen = [it for it in detect(self._robot, self._name) if notices(self._name, it.key)]
            return {"header": header, "detections": [ros.detection(header, it) for it in seen]}

        return Topic(f"/camera/{self._name}/detections", "vision_msgs/msg/Detection2DArray", read)

    def _header(self) -> Message:
        return ros.header(self._robot.time, frame_of(self._name))
