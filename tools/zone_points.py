"""Writes the table from which a place gets its time zone: lines of latitude, longitude and zone.

    zone_points.py OUTPUT [TOWNS]

TOWNS is GeoNames' cities15000.txt (CC BY 4.0). Without it, the borders come from the package tzfpy.
"""

import importlib
import math
import re
import sys
import zoneinfo
from pathlib import Path
from typing import NamedTuple


class Point(NamedTuple):
    latitude: float
    longitude: float
    zone: str
    region: str = ""
    population: int = 0


def rows_of(file: Path, separator: str) -> list[list[str]]:
    lines = file.read_text(encoding="utf-8").split("\n")
    return [line.split(separator) for line in lines if line and not line.startswith("#")]


def zone_database(name: str) -> Path:
    return next(path for folder in zoneinfo.TZPATH if (path := Path(folder, name)).exists())


def reference_cities() -> list[Point]:
    """The city that each zone is named after. Its coordinates are signed degrees, minutes and seconds."""

    def degrees(text: str, digits: int) -> float:
        return float(text[0] + "1") * (int(text[1 : 1 + digits]) + int(text[1 + digits : 3 + digits]) / 60)

    cities = []
    for country, coordinates, zone, *_ in rows_of(zone_database("zone.tab"), "\t"):
        north, east = re.findall(r"[+-]\d+", coordinates)
        cities.append(Point(degrees(north, 2), degrees(east, 3), zone, country))
    return cities


def from_towns(file: Path) -> list[Point]:
    """The list is older than the zone database, so zones that were renamed or split off since are brought in."""
    cities = reference_cities()
    current = {city.zone for city in cities}
    links = {row[2]: row[1] for row in rows_of(zone_database("tzdata.zi"), " ") if row[0] == "L"}
    renamed = {old: new for old, new in links.items() if old not in current}
    towns = [
        Point(float(row[4]), float(row[5]), renamed.get(row[17], row[17]), row[8] + row[10], int(row[14]))
        for row in rows_of(file, "\t")
    ]
    known = {town.zone for town in towns}
    # A new zone that is named after a region's largest town is taken to cover that region.
    largest = {(town.region, town.zone): town for town in sorted(towns, key=lambda town: town.population)}
    split_off = {
        region: city.zone
        for city in cities
        if city.zone not in known
        for region, town in largest.items()
        if town.region.startswith(city.region) and math.dist(town[:2], city[:2]) < 0.15
    }
    return [town._replace(zone=split_off.get((town.region, town.zone), town.zone)) for town in towns] + cities


def from_borders() -> list[Point]:
    """The land of a quarter-degree grid: densely along borders, and sparsely between them."""
    zone_at = importlib.import_module("tzfpy").get_tz
    grid = {(y, x): zone_at(x / 4, y / 4) for y in range(-359, 360) for x in range(-720, 720)}
    points = []
    for (y, x), zone in grid.items():
        neighbours = {grid.get(at, zone) for at in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1))}
        if zone and not zone.startswith("Etc/") and (neighbours != {zone} or (y % 16 == 0 and x % 16 == 0)):
            points.append(Point(y / 4, x / 4, zone))
    return points + reference_cities()


def main(output: str, towns: str = "") -> None:
    points = from_towns(Path(towns)) if towns else from_borders()
    Path(output).write_text("".join(f"{p.latitude:.2f} {p.longitude:.2f} {p.zone}\n" for p in points))


if __name__ == "__main__":
    main(*sys.argv[1:])
