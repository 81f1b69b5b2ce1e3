"""Compares Gnomon's reading of IFC files with IfcOpenShell's: the elements, the area, and the hits of random rays.

It needs NumPy and IfcOpenShell, which conda-forge has. The cache holds IfcOpenShell's triangles as PLY files too.
"""

import argparse
import hashlib
import importlib
import json
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

RAYS = 100_000
LISTED = 8
ID_LENGTH = 22
BODIES = ("Body", "Body-Fallback", "Body-FallBack", "Facetation")
UNSEEN = "IfcSpace IfcFeatureElementSubtraction IfcAnnotation IfcGrid IfcSpatialZone IfcVirtualElement".split()


class Reference(NamedTuple):
    triangles: Floats  # N x 3 x 3, one element after another
    owners: NDArray[np.int64]  # each triangle's index into the labels
    labels: NDArray[np.str_]  # each element's class and GlobalId


def areas_of(triangles: Floats) -> Floats:
    sides = triangles[:, 1:] - triangles[:, :1]
    return np.asarray(np.linalg.norm(np.cross(sides[:, 0], sides[:, 1]), axis=1) / 2)


def tessellate(file: Path) -> Reference:
    model = importlib.import_module("ifcopenshell").open(file)
    geom = importlib.import_module("ifcopenshell.geom")
    seen = [product for product in model.by_type("IfcProduct") if not any(map(product.is_a, UNSEEN))]
    meshes: dict[str, Floats] = {}
    for shape in geom.iterate(geom.settings(), model, include=seen):
        corners = np.reshape(shape.geometry.verts, (-1, 3))[np.array(shape.geometry.faces, int)].reshape(-1, 3, 3)
        if shape.context in BODIES and areas_of(corners).sum() > 0:
            columns = np.reshape(shape.transformation.matrix, (4, 4))[:, :3]
            # Some exporters list one body several times, and IfcOpenShell then gives each.
            meshes.setdefault(f"{shape.type} {shape.guid}", corners @ columns[:3] + columns[3])
    if not meshes:
        raise RuntimeError("IfcOpenShell finds no bodies")
    elements = list(meshes.values())
    owners = np.repeat(np.arange(len(elements)), [len(element) for element in elements])
    return Reference(np.concatenate(elements), owners, np.array(list(meshes)))


def write_ply(file: Path, triangles: Floats) -> None:
    faces = np.insert(np.arange(3 * len(triangles)).reshape(-1, 3), 0, 3, axis=1)
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {3 * len(faces)}"]
    header += [f"property double {axis}" for axis in "xyz"]
    header += [f"element face {len(faces)}", "property list int int vertex_indices", "end_header\n"]
    file.write_bytes("\n".join(header).encode() + triangles.astype("<f8").tobytes() + faces.astype("<i4").tobytes())


def cached_reference(file: Path, cache: Path) -> tuple[Reference, Path]:
    mesh = cache / f"{file.stem}-{hashlib.sha256(file.read_bytes()).hexdigest()[:12]}.ply"
    if not mesh.exists():
        reference = tessellate(file)
        np.savez_compressed(mesh.with_suffix(".npz"), *reference)
        write_ply(mesh.with_suffix(".part"), reference.triangles)
        mesh.with_suffix(".part").rename(mesh)
    return Reference(*np.load(mesh.with_suffix(".npz")).values()), mesh


def rays_through(triangles: Floats) -> Floats:
    """Half aim at the surface and half at its bounding box. They start up to a diagonal away, many of them indoors."""
    random = np.random.default_rng(1)
    areas, low, high = areas_of(triangles), triangles.min((0, 1)), triangles.max((0, 1))
    chosen = triangles[random.choice(len(areas), RAYS, p=areas / areas.sum())]
    targets = np.einsum("rc,rcx->rx", random.dirichlet((1, 1, 1), RAYS), chosen)
    targets[::2] = random.uniform(low, high, (RAYS // 2, 3))
    directions = random.normal(size=(RAYS, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    origins = targets - directions * np.linalg.norm(high - low) * random.uniform(0.1, 1, (RAYS, 1)) ** 2
    return np.column_stack([origins, np.zeros(RAYS), directions, np.full(RAYS, np.inf)])


def run(*command: str | Path) -> Any:
    result = subprocess.run([*command, "--json"], capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        raise RuntimeError(f"exit status {result.returncode}: {result.stderr.strip()[-300:]}")
    return json.loads(result.stdout)


def trace(gnomon: str, model: Path, rays: Floats) -> tuple[Floats, NDArray[np.int64]]:
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/rays.npy", rays)
        run(gnomon, "trace", model, "--rays", f"{folder}/rays.npy", "--hits", f"{folder}/hits.npy")
        hits = np.load(f"{folder}/hits.npy")
    return np.where(hits["primitive"] < 0, np.inf, hits["t"]), hits["primitive"]


def id_in(name: str) -> str:
    return re.sub(r"#\d+$", "", name)[-ID_LENGTH:]


def elements_around(points: Floats, reference: Reference, margin: float) -> list[str]:
    """Gnomon's hits name no object, so each point goes to the smallest of the reference's boxes that holds it."""
    starts = np.flatnonzero(np.diff(reference.owners, prepend=-1))
    low = np.minimum.reduceat(reference.triangles.min(1), starts) - margin
    high = np.maximum.reduceat(reference.triangles.max(1), starts) + margin
    volumes = (high - low).prod(1)
    holders = (np.flatnonzero(((low <= point) & (point <= high)).all(1)) for point in points)
    return [reference.labels[each[volumes[each].argmin()]] if len(each) else "no element" for each in holders]


def area_details(gnomon: str, file: Path, reference: Reference) -> list[str]:
    """Only a sun study gives each object's area. A coarse grid makes it quick."""
    areas: dict[str, float] = defaultdict(float)
    for total in run(gnomon, "sun", file, "--place", "0,0", "--step", "60", "--grid", "1000")["objects"]:
        areas[id_in(total["name"])] += total["area"]
    wanted = np.bincount(reference.owners, areas_of(reference.triangles))
    found = np.array([areas[id_in(label)] for label in reference.labels])
    worst = [each for each in np.argsort(-abs(found - wanted)) if abs(found[each] / wanted[each] - 1) > 0.001]
    return [f"area {found[each]:.5g} m² for {wanted[each]:.5g}: {reference.labels[each]}" for each in worst[:LISTED]]


def compare(gnomon: str, file: Path, cache: Path, verbose: bool) -> tuple[bool, list[str]]:
    """Whether the two agree, and the lines to print."""
    reference, mesh = cached_reference(file, cache)
    info = run(gnomon, "info", file, "--names")
    names, labels = ({id_in(name): name for name in each} for each in (info["names"]["objects"], reference.labels))
    missing, extra = [labels[key] for key in labels if key not in names], [names[k] for k in names if k not in labels]
    area = info["area"] / areas_of(reference.triangles).sum() - 1
    rays = rays_through(reference.triangles)
    (wanted, primitives), (found, _) = trace(gnomon, mesh, rays), trace(gnomon, file, rays)
    margin = max(0.01, 0.001 * float(np.linalg.norm(np.ptp(reference.triangles, axis=(0, 1)))))
    late, early = found > wanted + margin, wanted > found + margin
    differing = (late | early).mean()
    agrees = bool(not missing and not extra and abs(area) < 0.01 and differing < 0.001)
    row = f"{len(labels):8} {len(missing):7} {len(extra):5} {area:+9.2%} {np.isfinite(wanted).mean():4.0%}"
    lines = [f"{row} {differing:9.3%}  {'agrees' if agrees else 'DIFFERS'}"]
    if verbose:
        passed = Counter(reference.labels[reference.owners[primitives[late]]])
        stopped = Counter(elements_around(rays[early, :3] + found[early, None] * rays[early, 4:7], reference, margin))
        lines += [f"missing: {name}" for name in missing[:LISTED]] + [f"extra: {name}" for name in extra[:LISTED]]
        lines += area_details(gnomon, file, reference)
        lines += [f"{count} rays pass through {label}" for label, count in passed.most_common(LISTED)]
        lines += [f"{count} rays stop early in the box of {label}" for label, count in stopped.most_common(LISTED)]
        lines += [f"warning: {warning}" for warning in info["warnings"][:LISTED]]
    return agrees, lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gnomon", required=True, metavar="PATH", help="the program")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="where IfcOpenShell's triangles are kept")
    parser.add_argument("--verbose", action="store_true", help="list the elements that differ most")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    options = parser.parse_args()
    width, agreeing = max(len(file.name) for file in options.files), 0
    print(f"{'':{width}} elements missing extra      area  hit differing")
    with tempfile.TemporaryDirectory() as folder:
        cache = options.cache or Path(folder)
        cache.mkdir(parents=True, exist_ok=True)
        for file in options.files:
            try:
                agrees, lines = compare(options.gnomon, file, cache, options.verbose)
            except Exception as error:  # IfcOpenShell raises many kinds
                agrees, lines = False, [f"FAILED: {error}"]
            agreeing += agrees
            print(f"{file.name:{width}}", "\n    ".join(lines), flush=True)
    print(f"{agreeing} of {len(options.files)}: same elements, area within 1%, under 0.1% of rays differing")


if __name__ == "__main__":
    main()
