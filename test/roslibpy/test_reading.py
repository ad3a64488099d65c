from base64 import b64decode
from math import cos, floor, sin

import pytest


def frames(message):
    return {each["child_frame_id"]: each for each in message["transforms"]}


def test_rosapi_lists_topics_and_their_types(robot):
    expected = {"/map", "/tf", "/tf_static", "/odom", "/scan", "/cmd_vel", robot.image_topic}
    assert expected <= set(robot.ros.get_topics())
    assert robot.ros.get_topic_type("/odom") == robot.odometry_type


def test_tf_joins_the_sensors_to_the_map(robot):
    tree = frames(robot.read("/tf_static")) | frames(robot.read("/tf"))
    parents = {child: link["header"]["frame_id"] for child, link in tree.items()}
    assert parents["odom"] == "map"
    assert parents[robot.base_frame] == "odom"
    for sensor in ["/scan", robot.image_topic]:
        assert parents[robot.read(sensor)["header"]["frame_id"]] == robot.base_frame
    base = tree[robot.base_frame]["transform"]["translation"]
    assert (base["x"], base["y"]) == pytest.approx(robot.position())


def test_the_scan_meets_the_wall_that_the_map_shows(robot):
    grid, scan = robot.read("/map"), robot.read("/scan")
    info = grid["info"]
    assert len(grid["data"]) == info["width"] * info["height"]

    def occupancy(x, y):
        origin, size = info["origin"]["position"], info["resolution"]
        row, column = floor((y - origin["y"]) / size), floor((x - origin["x"]) / size)
        return grid["data"][row * info["width"] + column]

    # The robot starts facing +y, so the first beam looks back along -y.
    x, y = robot.position()
    reach = scan["ranges"][0] + info["resolution"] / 2
    assert occupancy(x, y) == 0
    assert occupancy(x - reach * sin(scan["angle_min"]), y + reach * cos(scan["angle_min"])) == 100


def test_an_image_is_whole_and_shows_something(robot):
    image = robot.read(robot.image_topic)
    pixels = b64decode(image["data"])
    assert (image["width"], image["height"], image["encoding"]) == (640, 480, robot.encoding)
    assert len(pixels) == image["step"] * image["height"]
    assert len(set(pixels)) > 20
