"""HM3D's annotations."""

from __future__ import annotations

import csv
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .boxes import Boxes, read_boxes
from .settings import SimulatorConfiguration


class Category(NamedTuple):
    text: str

    def name(self) -> str:
        return self.text


class Region(NamedTuple):
    id: str


class Bounds(NamedTuple):
    center: NDArray[Any]
    sizes: NDArray[Any]


class SemanticObject(NamedTuple):
    semantic_id: int
    category: Category
    region: Region
    obb: Bounds


class SemanticScene(NamedTuple):
    objects: list[SemanticObject]


def read_labels(config: SimulatorConfiguration, stage: Boxes) -> tuple[SemanticScene, NDArray[Any]]:
    """Also returns the id of each of the stage's boxes. Only a data set's config leads to them."""
    ids = np.zeros(len(stage.low), np.uint32)
    if config.scene_dataset_config_file == "default":
        return SemanticScene([]), ids
    dataset = json.loads(Path(config.scene_dataset_config_file).read_text())
    scene = Path(config.scene_id)

    def file(key: str) -> Path:
        name = dataset["stages"]["default_attributes"][key]
        return scene.with_name(
            name.replace("%%CONFIG_NAME_AS_ASSET_FILENAME%%", scene.name.split(".")[0])
        )

    boxes = read_boxes(file("semantic_asset"))
    colours = np.array([_srgb(colour).hex().upper() for colour in boxes.colours[:, 0]])
    nowhere = Bounds(np.zeros(3), np.zeros(3))
    objects = [SemanticObject(0, Category("Unknown"), Region("_-1"), nowhere)]
    _, *lines = file("semantic_descriptor_filename").read_text().splitlines()
    for number, colour, category, region in csv.reader(lines):
        is_part = colours == colour
        ids[is_part] = int(number)
        low, high = boxes.low[is_part].min(axis=0), boxes.high[is_part].max(axis=0)
        bounds = Bounds((low + high) / 2, high - low)
        objects.append(
            SemanticObject(int(number), Category(category), Region(f"_{region}"), bounds)
        )
    return SemanticScene(objects), ids


def _srgb(linear: NDArray[Any]) -> bytes:
    curved = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return bytes(np.rint(curved * 255).astype(np.uint8))
