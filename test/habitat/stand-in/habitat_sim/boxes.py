"""Reads a GLB in which every primitive is a box."""

from __future__ import annotations

import json
import struct
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

JSON_START = 20
CHUNK_HEADER = 8


class Boxes(NamedTuple):
    """Each array has a row for every box."""

    low: NDArray[Any]
    high: NDArray[Any]
    # Of the faces across each axis, from 0 to 1.
    colours: NDArray[Any]
    has_top: NDArray[Any]


def read_boxes(file: Path) -> Boxes:
    data = file.read_bytes()
    if data[:4] != b"glTF":
        raise AssertionError(f"Error loading general mesh data from {file}")
    (length,) = struct.unpack_from("<I", data, 12)
    gltf = json.loads(data[JSON_START : JSON_START + length])

    def triangles(number: int) -> NDArray[Any]:
        accessor = gltf["accessors"][number]
        offset = gltf["bufferViews"][accessor["bufferView"]]["byteOffset"]
        start = JSON_START + length + CHUNK_HEADER + offset
        return np.frombuffer(data, "<f4", accessor["count"] * 3, start).reshape(-1, 3, 3)

    rows = []
    for primitive in gltf["meshes"][0]["primitives"]:
        # The file has z up, and faces y.
        corners = triangles(primitive["attributes"]["POSITION"])[..., [0, 2, 1]] * [1, 1, -1]
        low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
        first_across = np.ptp(corners, axis=1).argmin(axis=0)
        colours = triangles(primitive["attributes"]["COLOR_0"])[first_across, 0]
        rows.append((low, high, colours, (corners[..., 1] == high[1]).all(axis=1).any()))
    return Boxes(*map(np.array, zip(*rows)))
