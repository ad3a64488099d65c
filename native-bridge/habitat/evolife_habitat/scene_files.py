"""Finding scenes by the names that data sets give them."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from pathlib import Path, PurePosixPath


class SceneFiles:
    """The scenes under one folder. No name leads to a file outside it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._by_name: dict[str, list[Path]] = defaultdict(list)
        # Habitat's downloader lays a data set out with links.
        for parent, _, files in os.walk(folder, followlinks=True):
            for file in files:
                if file.endswith(".glb") and not file.endswith(".semantic.glb"):
                    self._by_name[name_of(file)].append(Path(parent, file))

    def find(self, scene_id: str) -> Path | None:
        """Of several copies, the one whose path has most in common with the id."""
        parts = set(PurePosixPath(scene_id).parts)
        copies = sorted(self._by_name.get(name_of(scene_id), []))
        return max(copies, key=lambda path: len(parts & set(path.parts)), default=None)


def name_of(scene_id: str) -> str:
    """`TEEsavR23oF`, of `val/00800-TEEsavR23oF/TEEsavR23oF.basis.glb` or `00800-TEEsavR23oF`."""
    return re.sub(r"^\d{5}-|(\.basis)?\.glb$", "", PurePosixPath(scene_id).name)


def dataset_config_of(scene: Path) -> Path | None:
    """The nearest in the folders above. Without it, Habitat does not load HM3D's labels."""
    is_labelled = scene.with_name(f"{name_of(scene.name)}.semantic.txt").exists()
    for folder in list(scene.parents)[:3]:
        for config in sorted(folder.glob("*.scene_dataset_config.json")):
            if ("annotated" in config.name) == is_labelled:
                return config
    return None
