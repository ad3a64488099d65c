"""Runs `evolife-habitat` with the stand-in last on the path, so that a real Habitat-Sim wins."""

import sys
from importlib.util import find_spec
from pathlib import Path

from evolife_habitat.cli import main

HERE = str(Path(__file__).resolve().parent)

sys.path[:] = [folder for folder in sys.path if folder != HERE]
print("Simulator:", "Habitat-Sim" if find_spec("habitat_sim") else "stand-in", file=sys.stderr)
sys.path.append(HERE)
main()
