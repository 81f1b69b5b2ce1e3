#!/usr/bin/env python3
"""Times the Python module, with arrays in and out. Where Open3D is installed, that gets the same rays.

usage: casting.py TRIANGLES.npy EYE TARGET [RAYS]

The file is N x 3 x 3, and the two points are written x,y,z. Primary rays go row by row, and scattered ones start where
those have hit.
"""

import importlib.util
import sys
import time

import gnomon
import numpy as np


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def timed(work, repeats=5):
    """The median in milliseconds, after a first run."""
    work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return np.median(times)


def ray_sets(tracer, eye, target, count):
    side = round(count**0.5)
    y, x = (np.indices((side, side), "f4").reshape(2, -1, 1) + 0.5) / side - 0.5
    forward = unit(target - eye)
    right = unit(np.cross(forward, (0, 1, 0)))
    directions = unit(forward + 1.15 * (x * right - y * np.cross(right, forward))).astype("f4")
    origins = np.tile(eye.astype("f4"), (len(directions), 1))
    yield "primary", origins, directions
    t = tracer.cast(origins, directions).t[:, None]
    starts = origins + directions * np.where(np.isfinite(t), 0.999 * t, 1)
    yield "scattered", starts, unit(np.random.default_rng(1).standard_normal(directions.shape, "f4"))


def open3d_of(triangles):
    if not importlib.util.find_spec("open3d"):
        return None
    import open3d

    scene = open3d.t.geometry.RaycastingScene()
    scene.add_triangles(triangles.reshape(-1, 3), np.arange(3 * len(triangles), dtype="u4").reshape(-1, 3))
    return lambda rays: scene.cast_rays(open3d.core.Tensor.from_numpy(rays))["t_hit"].numpy()


def race(name, tracer, peer, origins, directions):
    def with_all():
        hits = tracer.cast(origins, directions)
        return hits.object, hits.primitive, hits.normal

    line = f"{len(origins)} {name}: cast {timed(lambda: tracer.cast(origins, directions)):.1f} ms"
    line += f", with object, primitive and normal {timed(with_all):.1f}"
    line += f", occluded {timed(lambda: tracer.occluded(origins, directions)):.1f}"
    if peer:
        rays = np.hstack([origins, directions])
        wrong = 1 - np.isclose(tracer.cast(origins, directions).t, peer(rays), rtol=1e-3, atol=1e-4).mean()
        line += f"; Open3D {timed(lambda: peer(rays)):.1f}, and {wrong:.0e} of the hits differ"
    print(f"{line}; ten rays {timed(lambda: tracer.cast(origins[:10], directions[:10]), 201):.3f} ms", flush=True)


def main():
    triangles = np.load(sys.argv[1]).astype("f4")
    eye, target = (np.array(text.split(","), float) for text in sys.argv[2:4])
    scene = gnomon.Scene()
    scene.add_mesh(triangles.reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))
    tracer = gnomon.Tracer(scene)
    print(tracer.device)
    peer = open3d_of(triangles)
    for name, origins, directions in ray_sets(tracer, eye, target, float(sys.argv[4]) if len(sys.argv) > 4 else 1e6):
        race(name, tracer, peer, origins, directions)


if __name__ == "__main__":
    main()
