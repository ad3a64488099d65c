"""The `evolife-habitat` command."""

from __future__ import annotations

import argparse
import asyncio
import math
import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from .benchmarks import BODIES
from .errors import Refusal
from .scene_files import SceneFiles


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if not options.scene and not options.scenes:
        parser.error("give --scene for the console, or --scenes for benchmarks")
    if not (0 < options.speed <= 1000 and 0 <= options.port < 2**16):
        parser.error("--speed is above 0 and up to 1000, and --port from 0 to 65535")
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(options))
    except Refusal as refusal:
        sys.exit(f"evolife-habitat: {refusal}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "evolife-habitat",
        description="Serves a robot in Habitat-Sim over rosbridge, and prints its address.",
    )
    add = parser.add_argument
    add("--scene", help="the scene to start in: a file, or a name under --scenes")
    add("--scenes", type=Path, metavar="DIR", help="where `evolife bench` finds its scenes")
    add("--benchmark", choices=BODIES, default="r2r", help="whose robot it is (default: r2r)")
    add(
        "--profile", choices=["full", "paper"], default="full", help="paper: 15° turns, no detector"
    )
    add("--start", type=_pose, metavar="X,Y,Z,YAW", help="in ROS's axes (default: by --seed)")
    add("--seed", type=_seed, default=0)
    add("--port", type=int, default=9090, help="on 127.0.0.1; 0 picks one (default: 9090)")
    add("--speed", type=float, default=1, help="simulated seconds in a real one (default: 1)")
    add("--lockstep", action="store_true", help="time passes only when a client steps it")
    add("--gpu", type=int, default=0, help="the CUDA device, or -1 for Mesa (default: 0)")
    return parser


def _pose(text: str) -> dict[str, float]:
    with suppress(ValueError):
        x, y, z, yaw = map(float, text.split(","))
        if math.isfinite(x + y + z + yaw):
            return {"x": x, "y": y, "z": z, "yaw": yaw}
    raise argparse.ArgumentTypeError("it takes four numbers, as in --start=1,-2,0,1.57")


def _seed(text: str) -> int:
    if text.isdecimal() and int(text) < 2**32:
        return int(text)
    raise argparse.ArgumentTypeError("it takes a whole number from 0")


async def _serve(options: argparse.Namespace) -> None:
    if options.scenes and not options.scenes.is_dir():
        raise Refusal(f"There is no folder {options.scenes}.")
    files = SceneFiles(options.scenes.absolute()) if options.scenes else None
    file = _scene_file(options.scene, files) if options.scene else None
    if not find_spec("habitat_sim"):
        raise Refusal(f"Habitat-Sim is not installed for {sys.executable}.")
    # Habitat prints pages to stdout, where scripts read the address. It reads these when imported.
    os.environ.setdefault("MAGNUM_LOG", "quiet")
    os.environ.setdefault("HABITAT_SIM_LOG", "quiet")
    from .bridge import Bridge, Setting

    bridge = Bridge(files, options.gpu)
    try:
        if file:
            given = {key: vars(options)[key] for key in ("benchmark", "profile", "start", "seed")}
            bridge.begin(file, Setting(**given), options.lockstep)
        async with await bridge.rosbridge.listen(options.port) as server:
            host, port = next(iter(server.sockets)).getsockname()
            print(f"ws://{host}:{port}", flush=True)
            await bridge.keep_time(options.speed)
    finally:
        bridge.close()


def _scene_file(name: str, files: SceneFiles | None) -> Path:
    file = Path(name).absolute() if Path(name).is_file() else files and files.find(name)
    if not file:
        raise Refusal(f"There is no scene {name}.")
    return file
