#!/usr/bin/python3
"""What a user's own kernel costs. All but `rays` need a display.

    tests/bench/own_kernel.py saving|rays|faults build/gnomon SCENE [OPTION...]

saving  the time from saving an example until the window shows its picture
rays    the occlusion example's time against that of `gnomon trace` on the same rays
faults  what the window says of a write far out of bounds and of a loop of some seconds, and how soon it draws again
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

EXAMPLES = Path(__file__).parents[2] / "assets/kernels"
STORE = "image[pixel.y * size.x + pixel.x] ="


@contextmanager
def window(command, kernel, home):
    """Gives a function that waits until the window's state meets a condition."""
    file = home / "state.json"
    file.unlink(missing_ok=True)

    def wait(condition):
        deadline = time.monotonic() + 60
        while program.poll() is None and time.monotonic() < deadline:
            if file.exists() and condition(state := json.loads(file.read_text())):
                return state
            time.sleep(0.005)
        sys.exit(f"The window has ended, or is stuck: {file.read_text()[:2000]}")

    variables = {"GNOMON_UI_STATE": str(file), "XDG_STATE_HOME": str(home)}
    with subprocess.Popen([*command, "--kernel", kernel], env=os.environ | variables) as program:
        try:
            yield wait
        finally:
            program.kill()


def marked(source, count, before=""):
    """A version that no cache has seen, and whose picture can be told by its number of NaN pixels."""
    head, tail = source.rsplit("}", 1)
    mark = f"if (pixel.y == 0 && pixel.x < {count}) {STORE} (float4)(NAN, {random.random()}f, 0, 1);"
    return f"{head}{before}\n{mark}\n}}{tail}"


def shows(count):
    return lambda state: state["kernel"]["pixels"]["NaN"] == count


def is_checked(state):
    return state["idle"] and state["kernel"]["check_note"] is not None


def saving(command, home):
    for name in ("ripples.cl", "occlusion.cl"):
        source, kernel, seconds = (EXAMPLES / name).read_text(), home / name, []
        kernel.write_text(marked(source, 1))
        with window([*command, "--samples", "1"], kernel, home) as wait:
            for count in range(2, 7):
                wait(is_checked)
                started = time.monotonic()
                kernel.write_text(marked(source, count))
                wait(shows(count))
                seconds.append(time.monotonic() - started)
        print(f"{name}: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


def faults(command, home):
    source, kernel = (EXAMPLES / "ripples.cl").read_text(), home / "ripples.cl"
    planted = {
        "far write": "image[(ulong)size.x * 1000000 + pixel.x] = 0;",
        # It ends by itself, since the card may be shared.
        "long loop": "float x = gap; if (pixel.x == 7 && pixel.y == 7) { for (uint i = 0; i < 1500000000U; ++i) "
        f"x = x * x - 0.5f; {STORE} x; }}",
    }
    kernel.write_text(marked(source, 1))
    with window(command, kernel, home) as wait:
        wait(is_checked)
        for count, (name, fault) in enumerate(planted.items(), 2):
            started = time.monotonic()
            kernel.write_text(marked(source, 99, fault))
            error = wait(lambda state: state["kernel_error"])["kernel_error"]
            print(f"{name}, after {time.monotonic() - started:.1f} s: {error}")
            wait(lambda state, good=count - 1: state["idle"] and shows(good)(state))
            print(f"  the last good version is drawn again after {time.monotonic() - started:.1f} s")
            findings = wait(is_checked)["kernel"]["messages"][1:]
            print(f"  the check, after {time.monotonic() - started:.1f} s: {findings}")
            started = time.monotonic()
            kernel.write_text(marked(source, count))
            wait(shows(count))
            print(f"  mended and drawn after {time.monotonic() - started:.1f} s")
            wait(is_checked)


def rays(command, home):
    program, scene, *options = command

    def run(*words):
        return json.loads(subprocess.run([program, *words, "--json"], check=True, stdout=subprocess.PIPE).stdout)

    def rays_of(expression, length):
        """Has a copy of the example write out the rays that it casts, in 8x8 tiles as it takes them."""
        source = (EXAMPLES / "occlusion.cl").read_text().replace("SCENE,", "SCENE, int part /* 0 */,")
        source = source.replace("float open = 1;", "Ray ray = {0};")
        source = source.replace("open = !is_occluded(scene, ", "ray = (")
        source = source.replace("open, open, open", f"part ? ({expression}).direction : ({expression}).origin")
        (home / "rays.cl").write_text(source)
        parts = []
        for part in (0, 1):
            run("render", scene, *options, "--kernel", home / "rays.cl", "--samples", "1", "--set", f"part={part}",
                "-o", home / "part.npy")  # fmt: skip
            values = np.load(home / "part.npy")
            tiles = values.reshape(len(values) // 8, 8, -1, 8, 3).swapaxes(1, 2).reshape(-1, 3)
            parts += [tiles, np.full((len(tiles), 1), length if part else 0, np.float32)]
        table = np.hstack(parts)
        return table[table[:, 4:7].any(axis=1)]

    own = run("bench", scene, *options, "--kernel", EXAMPLES / "occlusion.cl", "--repeat", "15")["kernel_ms"]
    np.save(home / "primary.npy", rays_of("camera_ray(scene, pixel)", np.inf))
    np.save(home / "shadow.npy", rays_of("ray", 1))
    print(f"the example: {own['occlusion']:.3f} ms")
    for name, walk in (("single rays", ["--walk", "culling"]), ("its default walks", [])):
        total = 0
        for file, query in (("primary.npy", []), ("shadow.npy", ["--any-hit"])):
            traced = run(
                "trace", scene, "--rays", home / file, "--hits", home / "hits.npy", "--repeat", "15", *query, *walk
            )
            total += traced["rays"] / traced["mrays_per_s"] / 1000
        print(f"trace, with {name}: {total:.3f} ms, so the example takes {own['occlusion'] / total:.2f} times as long")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        {"saving": saving, "rays": rays, "faults": faults}[sys.argv[1]](sys.argv[2:], Path(folder))
