#!/usr/bin/python3
"""Whether a race tells a real difference from noise, and how long a sweep of one kernel takes.

    tests/bench/races.py build/gnomon [--races N] [--load N] [--size WxH] [--rounds N] [--sweep SCENE OPTION...]

It races a kernel against itself, and against the same kernel with a tenth more work, beside `--load` busy processes.
With --sweep it instead sweeps each kernel of that scene's frame three times, and prints the median seconds.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

KERNEL = """kernel void spin(global float4* image, uint2 size) {
    const uint x = get_global_id(0), y = get_global_id(1);
    if (x >= size.x || y >= size.y) return;
    float value = x + y;
    for (int i = 0; i < ROUNDS; ++i) value = value * 0.999f + 0.5f / (1 + value);
    image[y * size.x + x] = (float4)(value);
}
"""


def tune(program, *options):
    command = [program, "tune", "--json", "--no-store", *options]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def race(arguments, kernel):
    usual, more = arguments.rounds, arguments.rounds * 11 // 10
    options = ["--kernel", kernel, "--size", arguments.size, "--define", f"ROUNDS={usual},{more}"]
    for title, rounds, right in (("itself", usual, "no difference"), ("a tenth more work", more, "slower")):
        results = [tune(arguments.program, *options, "--race", f"ROUNDS={rounds}") for _ in range(arguments.races)]
        ratios = [1 / result["speedup"] for result in results]
        print(
            f'against {title}: "{right}" in {sum(result["verdict"] == right for result in results)} of {len(results)},',
            f"ratios {min(ratios):.3f} to {max(ratios):.3f},",
            f"median {statistics.median(result['seconds'] for result in results):.2f} s",
            f"and {statistics.median(result['rounds'] for result in results):.0f} rounds",
            f"of {statistics.median(result['baseline_ms'] for result in results):.2f} ms",
        )


def sweep(program, options):
    whole = tune(program, *options)
    print(f"all kernels: {whole['tried']} settings in {whole['seconds']:.2f} s")
    for kernel in whole["kernels"]:
        results = [tune(program, *options, "--only", kernel["name"]) for _ in range(3)]
        seconds = statistics.median(result["seconds"] for result in results)
        print(f"{kernel['name']}: {results[0]['tried']} settings at {results[0]['size']} in {seconds:.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--races", type=int, default=20)
    parser.add_argument("--load", type=int, default=4)
    parser.add_argument("--size", default="128x128")
    parser.add_argument("--rounds", type=int, default=100, help="of the kernel's loop")
    parser.add_argument("--sweep", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    if arguments.sweep:
        sweep(arguments.program, arguments.sweep)
        return
    busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(arguments.load)]
    try:
        with tempfile.TemporaryDirectory() as folder:
            kernel = Path(folder) / "spin.cl"
            kernel.write_text(KERNEL)
            race(arguments, str(kernel))
    finally:
        for process in busy:
            process.kill()


if __name__ == "__main__":
    main()
