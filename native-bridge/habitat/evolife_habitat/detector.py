"""Detections, from the annotations of a scene that has them."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from .robot import Robot
from .scene import LABELS, SMALL_DEPTH, Thing

RANGE = 7
LEAST_PIXELS = 24
MOST_DETECTIONS = 12
# The building itself. A door here is scenery, and the console would take it for one to be opened.
STRUCTURE = re.compile(
    r"(^|\b)(wall|floor|ceiling|door|doorway|frame|stairs?|step|beam"
    r"|unknown|unlabeled|misc|void|objects?)$|^$"
)


class Detection(NamedTuple):
    key: int
    thing: Thing
    # Shares of the picture's width and height.
    left: float
    top: float
    right: float
    bottom: float


def kind_of(thing: Thing) -> str:
    return thing.category.replace("_", " ").strip().lower()


def detect(robot: Robot, camera: str) -> list[Detection]:
    """The largest things in a camera's view."""
    if not robot.scene.things:
        return []
    labels, depth = robot.view(camera, LABELS), robot.view(camera, SMALL_DEPTH)
    keys, sizes = np.unique(labels[depth <= RANGE], return_counts=True)
    found = []
    for size, key in sorted(zip(sizes.tolist(), keys.tolist()), reverse=True):
        thing = robot.scene.things.get(key)
        if size < LEAST_PIXELS or not thing or STRUCTURE.search(kind_of(thing)):
            continue
        rows, columns = np.nonzero(labels == key)
        left, right = int(columns.min()) / LABELS.width, int(columns.max() + 1) / LABELS.width
        top, bottom = int(rows.min()) / LABELS.height, int(rows.max() + 1) / LABELS.height
        found.append(Detection(key, thing, left, top, right, bottom))
    return found[:MOST_DETECTIONS]
