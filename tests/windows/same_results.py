"""Runs five commands with Linux's program and with Windows' under Wine, compares their results, and prints their times.

same_results.py GNOMON GNOMON_EXE [SCENE [OPTION...]]

They run in the folder of GNOMON_EXE, on its assets. A SCENE takes the place of those for render, probe and audit.
"""

import json
import math
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy

# What a run says of itself, and not of the scene.
VARYING = ("_ms", "_per_s", "seconds")


def differences(ours, theirs, where=""):
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        for key in ours:
            if not key.endswith(VARYING):
                yield from differences(ours[key], theirs[key], f"{where}/{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(*pair, f"{where}/{index}")
    elif isinstance(ours, float) and isinstance(theirs, float):
        if not math.isclose(ours, theirs, rel_tol=1e-5, abs_tol=1e-6):
            yield f"{where}: {ours} and {theirs}"
    elif ours != (theirs.replace("\\", "/") if isinstance(theirs, str) else theirs):
        yield f"{where}: {ours!r} and {theirs!r}"


def run(command, folder):
    """Returns the command's time, and all that it gave."""
    picture = folder / "图 1.npy"
    picture.unlink(missing_ok=True)
    # Wine's own helpers would hold a pipe open after the program has ended.
    output, messages = folder / "output", folder / "messages"
    with output.open("wb") as stdout, messages.open("wb") as stderr:
        start = time.perf_counter()
        done = subprocess.run([*command, "--json"], cwd=folder, stdout=stdout, stderr=stderr, check=False)
        seconds = time.perf_counter() - start
    if not output.read_bytes():
        sys.exit(f"{command} failed: {messages.read_text()}")
    values = numpy.load(picture) if picture.exists() else numpy.zeros(1)
    return seconds, {"status": done.returncode, **json.loads(output.read_bytes())}, values


def main():
    linux, windows = (Path(name).resolve() for name in sys.argv[1:3])
    scene = sys.argv[3:]
    commands = [
        ["render", *(scene or ["assets/evening.toml"]), "--samples", "16", "-o", "图 1.npy"],
        ["probe", *(scene or ["assets/faults/leftover.toml"]), "--pixel", "550,580"],
        ["sun", "assets/site.toml", "--on", "Garden", "--without", "Tower"],
        ["check", "--kernel", "assets/kernels/occlusion.cl"],
        ["audit", *(scene or ["assets/faults/globe.toml"])],
    ]
    # Windows has no Oclgrind, so Linux's program finds only the linker, which PoCL runs.
    path = windows.parent / "only-ld"
    if not path.exists():
        path.mkdir()
        (path / "ld").symlink_to(shutil.which("ld"))
    programs = ["env", f"PATH={path}", linux], ["wine", windows]
    faults = []
    for words in commands:
        # They take turns, and the first turn fills the caches.
        turns = [[run([*program, *words], windows.parent) for program in programs] for _ in range(4)]
        on_linux, on_wine = (min(turn[side][0] for turn in turns) for side in (0, 1))
        (_, ours, our_values), (_, theirs, their_values) = turns[-1]
        faults += differences(ours, theirs, words[0])
        # Rounding may move an edge across a sample.
        if (share := 1 - numpy.isclose(our_values, their_values, rtol=1e-4, atol=1e-6).mean()) > 1e-4:
            faults.append(f"{words[0]}: {share:.3%} of the picture differs")
        print(f"{words[0]:7} {on_linux:6.2f} s on Linux, {on_wine:6.2f} s under Wine: {on_wine / on_linux:.2f} times")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
