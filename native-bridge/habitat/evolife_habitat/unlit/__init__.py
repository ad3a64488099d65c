"""Spares Mesa the light maps that Habitat draws for every scene, though no scan is lit by them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def without_light_maps() -> Iterator[None]:
    """Habitat takes this setting only from `data/default.pbr_config.json` in the working folder."""
    before = Path.cwd()
    os.chdir(Path(__file__).parent)
    try:
        yield
    finally:
        os.chdir(before)
