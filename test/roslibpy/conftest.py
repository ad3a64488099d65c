"""A simulated robot of each kind, reached only through roslibpy."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from time import monotonic

import pytest
import roslibpy

EVOLIFE = Path(__file__).parents[2] / "bin" / "evolife.js"
PATIENCE = 30
KINDS = {
    "nav2": {
        "odometry_type": "nav_msgs/msg/Odometry",
        "base_frame": "base_link",
        "image_topic": "/camera/front/color/image_raw",
        "encoding": "rgb8",
    },
    "move-base": {
        "odometry_type": "nav_msgs/Odometry",
        "base_frame": "base_footprint",
        "image_topic": "/camera/rgb/image_raw",
        "encoding": "bgr8",
    },
}


@dataclass
class Robot:
    ros: roslibpy.Ros
    odometry_type: str
    base_frame: str
    image_topic: str
    encoding: str

    def topic(self, name):
        return roslibpy.Topic(self.ros, name, self.ros.get_topic_type(name))

    def read(self, name, wanted=lambda _: True):
        """The first wanted message from now on."""
        topic, messages = self.topic(name), SimpleQueue()
        topic.subscribe(messages.put)
        deadline = monotonic() + PATIENCE
        while not wanted(message := messages.get(timeout=PATIENCE)):
            assert monotonic() < deadline, f"{name} never had the message wanted"
        topic.unsubscribe()
        return message

    def position(self):
        return self._position_when(lambda _: True)

    def position_at_rest(self):
        return self._position_when(lambda odom: odom["twist"]["twist"]["linear"]["x"] == 0)

    def _position_when(self, wanted):
        position = self.read("/odom", wanted)["pose"]["pose"]["position"]
        return position["x"], position["y"]


@pytest.fixture(scope="module", params=KINDS)
def robot(request):
    command = ["node", EVOLIFE, "sim", "--port", "0", "--speed", "4", "--robot", request.param]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as simulator:
        try:
            address = simulator.stdout.readline().strip()
            assert address, "The simulator did not start"
            ros = roslibpy.Ros(address)
            ros.run(PATIENCE)
            yield Robot(ros, **KINDS[request.param])
            ros.close()
        finally:
            simulator.terminate()
