"""The robot of each benchmark, from that benchmark's own configuration."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Body:
    """Metres and degrees."""

    height: float
    radius: float
    camera_height: float
    turn: float
    slides: bool
    most_steps: int
    step: float = 0.25


PAPER_TURN = 15

BODIES = {
    "r2r": Body(1.5, 0.1, 1.25, turn=15, slides=True, most_steps=500),
    "rxr": Body(0.88, 0.18, 0.88, turn=30, slides=False, most_steps=500),
    "hm3d": Body(1.41, 0.17, 1.31, turn=30, slides=False, most_steps=500),
    "ovon": Body(1.41, 0.17, 1.31, turn=30, slides=False, most_steps=500),
    "vlln": Body(1.5, 0.1, 1.25, turn=30, slides=True, most_steps=2000),
    "coin": Body(1.41, 0.17, 1.31, turn=30, slides=True, most_steps=500),
    "lhpr": Body(1.5, 0.1, 1.0, turn=30, slides=True, most_steps=500),
    "goat": Body(1.41, 0.17, 1.31, turn=30, slides=False, most_steps=5000),
}
