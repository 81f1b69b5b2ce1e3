#!/usr/bin/env python3
"""Times every feature from start to exit, on a small and a large model, for one or several programs side by side.

    end_to_end.py old/gnomon build/gnomon --small garden.glb --large "sponza.glb --eye -11,2,-0.4 --target 5,4,0"

A model may be followed by options for its view, which the commands that draw it get. A cell gives the seconds, the peak
memory of the largest process, and the size of the files written. A run that had to compile kernels is repeated. The
Python module is that in the folder `python` beside a program. A dash means that the program or the machine lacks what
the case needs.
"""

import argparse
import fnmatch
import importlib.util
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

KERNEL = Path(__file__).resolve().parents[2] / "assets/kernels/occlusion.cl"
SIZES = {"hd": (1280, 720), "fhd": (1920, 1080), "uhd8k": (7680, 4320)}
PLACE = "--place 48.14,11.58"
# What an older program says to an option or a command that it lacks.
UNKNOWN_FEATURE = ("has no option", "neither a command nor a file", "one argument too many")

# Writes rays between random points in the model's bounds. It runs in a process of its own, because a child's peak
# memory includes that of the parent which started it.
WRITE_RAYS = """
import json, sys, numpy as np
low, high = json.load(sys.stdin)["bounds"]
start, end = np.random.default_rng(1).uniform(low, high, (2, int(sys.argv[2]), 3))
zero = np.zeros((len(start), 1))
np.save(sys.argv[1], np.hstack([start, zero, end - start, zero + np.inf]).astype("f4"))
"""
OPEN = "import sys, gnomon, numpy as np; tracer = gnomon.Tracer(gnomon.load(sys.argv[1]))"


class Case(NamedTuple):
    name: str
    line: str  # the program's arguments, or Python's statements
    models: tuple = ("small", "large")
    needs: tuple = ()


CASES = [
    Case("version", "--version", ["small"]),
    Case("info", "info {model}"),
    Case("render-png", "render {view} --size {fhd} -o a.png"),
    Case("render-jpg", "render {view} --size {fhd} -o a.jpg", ["large"]),
    Case("render-exr", "render {view} --size {fhd} -o a.exr", ["large"]),
    Case("render-npy", "render {view} --size {fhd} --view depth -o a.npy", ["large"]),
    Case("render-8k", "render {view} --size {uhd8k} -o a.png", ["large"]),
    Case("render-path", "render {view} --size {hd} --mode path --samples 32 --denoise -o a.png"),
    Case("render-plan", "render {model} --size {fhd} --look top --orthographic fit --legend -o a.png", ["small"]),
    Case("render-kernel", "render {view} --size {hd} --kernel {kernel} -o a.png", ["small"]),
    Case("sequence-png", "render {view} --size {fhd} --sequence turntable --count 60 -o a##.png", ["small"]),
    Case("sequence-mp4", "render {model} --size {hd} {place} --sequence day --count 30 -o a.mp4", needs=["ffmpeg"]),
    Case("trace", "trace {model} --rays {rays} --hits a.npy", needs=["rays"]),
    Case("audit", "audit {model}"),
    Case("probe", "probe {view} --size 101x101 --pixel 50,50"),
    Case("sun", "sun {model} {place} --up 0,1,0 --from 2026-01-01 --to 2026-12-31 -o a.csv --report a.html"),
    Case("check", "check {view} --size {hd} --kernel {kernel}", ["small"]),
    Case("tune", "tune {view} --size {hd} --only trace_primary --no-store", ["large"]),
    Case("bench", "bench {view} --size {hd}"),
    Case("window", "{view} --size {hd} --frames 10", needs=["display"]),
    Case("python-cast", "r = np.load(sys.argv[2]); tracer.cast(r[:, :3], r[:, 4:7]).normal", needs=["module", "rays"]),
    Case("python-picture", "tracer.picture(size=({fhd_pair}))._repr_png_()", ["large"], ["module"]),
]


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    file_bytes: int


class Failure(Exception):
    pass


def cached_kernels():
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return set(cache.glob("gnomon/programs/*"))


def run_once(command, environment):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=log)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        log.seek(0)
        messages = log.read().strip()
        # An audit that finds faults has done its work.
        if process.returncode != 0 and "gnomon: found " not in messages:
            raise Failure(messages or f"wait status {process.returncode}")
        return Run(seconds, 1024 * usage.ru_maxrss, sum(file.stat().st_size for file in Path(folder).iterdir()))


def measure(command, environment, repeat):
    before = cached_kernels()
    runs = [run_once(command, environment)]
    if cached_kernels() - before:
        runs.clear()
    while len(runs) < repeat:
        runs.append(run_once(command, environment))
    return Run(*map(statistics.median, zip(*runs, strict=True)))


class Bench:
    def __init__(self, arguments, folder):
        self.arguments = arguments
        self.folder = folder
        self.failures = []

    def rays_for(self, model):
        file = self.folder / f"{model}.npy"
        if not file.exists():
            count = round({"small": 1e5, "large": 4e6}[model] * self.arguments.scale**2)
            command = [self.arguments.programs[0], "info", getattr(self.arguments, model)[0], "--json"]
            info = subprocess.run(command, capture_output=True, check=True).stdout
            subprocess.run([sys.executable, "-c", WRITE_RAYS, file, str(count)], input=info, check=True)
        return str(file)

    def command_for(self, case, model, program):
        view = getattr(self.arguments, model)
        rays = self.rays_for(model) if "rays" in case.needs else ""
        words = {"model": shlex.quote(view[0]), "view": shlex.join(view), "place": PLACE}
        words |= {"kernel": shlex.quote(str(KERNEL)), "rays": shlex.quote(rays)}
        for name, size in SIZES.items():
            width, height = (max(round(side * self.arguments.scale), 1) for side in size)
            words |= {name: f"{width}x{height}", f"{name}_pair": f"{width}, {height}"}
        line = case.line.format(**words)
        if "module" in case.needs:
            return [sys.executable, "-c", f"{OPEN}; {line}", view[0], rays]
        return [program, *shlex.split(line)]

    def cell(self, case, model, program):
        module = program.parent / "python"
        has_numpy = importlib.util.find_spec("numpy")
        present = {
            "ffmpeg": shutil.which("ffmpeg"),
            "display": os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"),
            "rays": has_numpy,
            "module": has_numpy and any(module.glob(f"gnomon/_core.{sys.implementation.cache_tag}*")),
        }
        if not all(present[need] for need in case.needs):
            return "-"
        # Stored tuning and recent files are neither used nor changed.
        own = {"XDG_CONFIG_HOME": str(self.folder), "XDG_STATE_HOME": str(self.folder), "PYTHONPATH": str(module)}
        try:
            run = measure(self.command_for(case, model, program), os.environ | own, self.arguments.repeat)
        except Failure as failure:
            if any(words in str(failure) for words in UNKNOWN_FEATURE):
                return "-"
            self.failures.append(f"{case.name} of the {model} model, by {program}: {failure}")
            return "failed"
        files = f"{run.file_bytes / 1e6:.2f}" if run.file_bytes else ""
        return f"{run.seconds:7.2f}{run.peak_bytes / 1e6:7.0f}{files:>9}"


def model_and_view(text):
    model, *options = [text] if Path(text).exists() else shlex.split(text)
    if not Path(model).exists():
        raise argparse.ArgumentTypeError(f"there is no {model}")
    return [str(Path(model).resolve()), *options]


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--small", type=model_and_view, metavar="MODEL")
    parser.add_argument("--large", type=model_and_view, metavar="MODEL")
    names = ", ".join(case.name for case in CASES)
    parser.add_argument("--only", default="*", metavar="A,B", help=f"names, or patterns such as render-*, of: {names}")
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="report the median of N runs")
    parser.add_argument("--scale", type=float, default=1, help="a factor for the pictures' sides, for a slow device")
    arguments = parser.parse_args()
    if not arguments.small and not arguments.large:
        parser.error("give --small, --large or both")
    patterns = arguments.only.split(",")
    for pattern in patterns:
        if not fnmatch.filter([case.name for case in CASES], pattern):
            parser.error(f"no case matches {pattern}")
    arguments.cases = [case for case in CASES if any(fnmatch.fnmatch(case.name, pattern) for pattern in patterns)]
    return arguments


def print_row(case, model, cells):
    print(f"{case:<15}{model:<6}" + "".join(f" |{cell:>23}" for cell in cells), flush=True)


def main():
    arguments = parse_arguments()
    print_row("", "", [str(program)[-22:] for program in arguments.programs])
    print_row("case", "model", [f"{'s':>7}{'MB':>7}{'files MB':>9}"] * len(arguments.programs))
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments, Path(folder))
        for case in arguments.cases:
            for model in case.models:
                if getattr(arguments, model):
                    print_row(case.name, model, [bench.cell(case, model, program) for program in arguments.programs])
    sys.exit("\n".join(bench.failures) or None)


if __name__ == "__main__":
    main()
