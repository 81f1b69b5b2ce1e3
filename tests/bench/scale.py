#!/usr/bin/env python3
"""How loading and building scale: a terrain of 2 million triangles, then one of 20 million.

usage: scale.py GNOMON [OPTION...]

It needs NumPy and 1 GB in the temporary folder. Device memory is shown where nvidia-smi can tell it.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np


def write_terrain(file, triangles):
    cells = round((triangles / 2) ** 0.5)
    x, z = np.meshgrid(*[np.linspace(-1, 1, cells + 1, dtype="<f4")] * 2)
    y = 0.1 * np.sin(9 * x) * np.cos(7 * z) + 0.01 * np.sin(90 * x + 70 * z)
    corner = (np.arange(cells)[:, None] * (cells + 1) + np.arange(cells)).ravel()
    steps = np.array([[0, cells + 1, 1], [1, cells + 1, cells + 2]])
    faces = np.zeros(2 * len(corner), dtype=[("count", "u1"), ("corners", "<i4", 3)])
    faces["count"] = 3
    faces["corners"] = (corner[:, None, None] + steps).reshape(-1, 3)
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {x.size}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n"
    )
    file.write_bytes(header.encode() + np.stack([x, y, z], -1).astype("<f4").tobytes() + faces.tobytes())
    return len(faces)


def device_bytes():
    if not shutil.which("nvidia-smi"):
        return 0
    query = ["nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader,nounits"]
    return int(subprocess.check_output(query).split()[0]) << 20


def measure(command):
    """The seconds of a render without those of its samples, and the peak bytes on the host and on the device."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE)
    device = host = 0
    status = Path(f"/proc/{process.pid}/status")
    while process.poll() is None:
        sizes = [line.split()[1] for line in status.read_text().splitlines() if line.startswith(("VmHWM", "VmRSS"))]
        host = max([host, *(int(size) << 10 for size in sizes)])
        device = max(device, device_bytes())
        time.sleep(0.01)
    if process.returncode != 0:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start - json.load(process.stdout)["render_ms"] / 1000, host, device


def main():
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "terrain.ply")
        picture = os.path.join(folder, "terrain.png")
        command = [sys.argv[1], "render", model, "-o", picture, "--size", "64x64", "--seconds", "0.5", "--json"]
        command += sys.argv[2:]
        write_terrain(model, 200)
        measure(command)  # compiles the kernels
        _, _, driver = measure(command)
        for wanted in (2_000_000, 20_000_000):
            count = write_terrain(model, wanted)
            seconds, host, device = measure(command)
            print(
                f"{count} triangles: {seconds:.2f} s; bytes each: {host / count:.0f} on the host at peak, "
                f"{(device - driver) / count:.0f} on the device"
            )


if __name__ == "__main__":
    main()
