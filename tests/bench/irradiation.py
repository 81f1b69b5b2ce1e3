#!/usr/bin/env python3
"""A year's irradiation on an open roof and four walls, against pvlib's Perez model. Fails beyond 2%.

usage: irradiation.py GNOMON FILE.epw[:SHIFT]...

SHIFT is in minutes, for a file whose clock is wrong. It needs pvlib, which conda-forge has.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
import pvlib

# A normal with Y up, and pvlib's tilt and azimuth.
FACES = {
    "roof": ("0,1,0", 0, 180),
    "north": ("0,0,-1", 90, 0),
    "east": ("1,0,0", 90, 90),
    "south": ("0,0,1", 90, 180),
    "west": ("-1,0,0", 90, 270),
}


def by_pvlib(file, shift):
    with file.open(encoding="latin-1") as text:
        rows, station = pvlib.iotools.read_epw(text, coerce_year=2024)
    rows = rows[(rows.index.month != 2) | (rows.index.day != 29)]
    # pvlib labels a row by the start of its hour, in the header's zone. PVGIS means UTC, and says when it looked.
    hours = 0.5 + shift / 60
    if stated := re.search(r"Time Offset \(h\):(\S+)", file.read_text("latin-1")):
        hours = station["TZ"] + 1 + float(stated[1])
    rows.index += pd.Timedelta(hours=hours)
    sun = pvlib.solarposition.get_solarposition(rows.index, station["latitude"], station["longitude"])
    # Some files have beam all night, which pvlib would let through the Earth.
    ends = [rows.index + pd.Timedelta(minutes=minutes) for minutes in (-30, 30)]
    start, end = (
        pvlib.solarposition.get_solarposition(each, station["latitude"], station["longitude"]) for each in ends
    )
    rows = rows.assign(dni=rows.dni.where((start.elevation.values > 0) | (end.elevation.values > 0), 0))
    outside = pvlib.irradiance.get_extra_radiation(rows.index)
    for _, tilt, azimuth in FACES.values():
        parts = pvlib.irradiance.get_total_irradiance(
            tilt, azimuth, sun.zenith, sun.azimuth, rows.dni, rows.ghi, rows.dhi, outside, albedo=0, model="perez"
        )
        yield (parts.poa_direct.sum() + parts.poa_sky_diffuse.sum()) / 1000


def by_gnomon(program, file, shift, folder):
    (folder / "ground.obj").write_text("v -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\n")
    (folder / "faces.csv").write_text("".join(f"0,1,0,{face[0]},{name}\n" for name, face in FACES.items()))
    command = [program, "sun", folder / "ground.obj", "--points", folder / "faces.csv", "--weather", file, "--json"]
    answer = subprocess.run([*command, f"--weather-shift={shift}"], check=True, stdout=subprocess.PIPE)
    return [face["irradiation"] for face in json.loads(answer.stdout)["objects"]]


def main():
    worst = 0
    print(f"{'kWh/m², and against pvlib':36}" + "".join(f"{name:>16}" for name in FACES))
    for argument in sys.argv[2:]:
        name, _, shift = argument.partition(":")
        with tempfile.TemporaryDirectory() as folder:
            ours = by_gnomon(sys.argv[1], name, float(shift or 0), Path(folder))
        errors = [own / other - 1 for own, other in zip(ours, by_pvlib(Path(name), float(shift or 0)), strict=True)]
        print(f"{Path(name).name:36}" + "".join(f"{a:8.0f}{b:+8.1%}" for a, b in zip(ours, errors, strict=True)))
        worst = max(worst, *map(abs, errors))
    return int(worst > 0.02)


if __name__ == "__main__":
    sys.exit(main())
