#!/usr/bin/env python3
"""A sun study of a city of 2,500 blocks with gabled roofs, in hourly steps: a day, a year, and four years.

usage: city.py GNOMON [SPACING]

The default spacing gives just over a million sensors. It needs NumPy.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

CORNERS = [(x, y, z) for y in (0, 1) for x, z in ((-1, -1), (-1, 1), (1, 1), (1, -1))] + [(-1, 1.1, 0), (1, 1.1, 0)]
FACES = [(1, 2, 6, 9, 5), (2, 3, 7, 6), (3, 4, 8, 10, 7), (4, 1, 5, 8), (6, 7, 10, 9), (8, 5, 9, 10)]


def write_city(file, side=50, pitch=40):
    random = np.random.default_rng(1)
    half = side * pitch / 2
    lines = ["o Ground", *(f"v {half * x} 0 {half * z}" for x, _, z in CORNERS[:4]), "f 1 2 3 4"]
    for row, column in np.ndindex(side, side):
        angle = random.uniform(-0.3, 0.3)
        turn = np.array([[np.cos(angle), 0, np.sin(angle)], [0, 1, 0], [-np.sin(angle), 0, np.cos(angle)]])
        size = random.uniform(8, 14), random.lognormal(3, 0.6), random.uniform(8, 14)
        points = (CORNERS * np.array(size)) @ turn + np.array([column + 0.5, 0, row + 0.5]) * pitch - (half, 0, half)
        lines += [f"o Block {row}-{column}", *(f"v {x} {y} {z}" for x, y, z in points)]
        lines += ["f " + " ".join(str(corner - 11) for corner in face) for face in FACES]
    file.write_text("\n".join(lines))


def study(file, spacing, last_day):
    command = [sys.argv[1], "sun", file, "--place", "48.14,11.58", "--from", "2026-01-01", "--to", last_day]
    start = time.perf_counter()
    process = subprocess.Popen([*command, "--step", "60", "--grid", spacing, "--json"], stdout=subprocess.PIPE)
    answer = json.loads(process.stdout.read())
    megabytes = os.wait4(process.pid, 0)[2].ru_maxrss / 1024
    print(
        f"{answer['days']:5} days, {answer['sensors']} sensors: {answer['trace_ms'] / 1000:.2f} s of tracing, "
        f"{time.perf_counter() - start:.2f} s in all, {megabytes:.0f} MB, on {answer['device']}",
        flush=True,
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "city.obj"
        write_city(file)
        # The first run compiles the kernels.
        for last_day in ("2026-01-01", "2026-01-01", "2026-12-31", "2029-12-31"):
            study(file, sys.argv[2] if len(sys.argv) > 2 else "3.2", last_day)


if __name__ == "__main__":
    main()
