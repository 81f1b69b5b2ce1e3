#!/usr/bin/python3
"""Checks the profiles of `gnomon bench` against NVIDIA's tools, and its reasons against kernels with known faults.

    tests/bench/launches.py nsight build/gnomon build/tests/bench/liblaunch_capture.so SCENE [OPTION...]
    tests/bench/launches.py reasons build/gnomon

Nsight Compute cannot see OpenCL. So `nsight` saves each launch's PTX, arguments and buffers, and replays it through
CUDA's driver under ncu. `reasons` runs on any device, but tiny groups come first only on a CPU,
and sub-groups, occupancy and divergence only on a GPU.
"""

import csv
import ctypes
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

WIDTH, HEIGHT = 1920, 1080
SHAPES = ["8x8", "7x3", "32x1", "16x16", "12x6"]
KERNELS = ["trace_primary", "trace_shadows"]
LANES = "smsp__thread_inst_executed_per_inst_executed.ratio"
OCCUPANCY = "sm__maximum_warps_per_active_cycle_pct"
CU_JIT_MAX_REGISTERS = 0

TEMPLATE = """kernel void slow(global float4* image, uint2 size) {
    const uint x = get_global_id(0), y = get_global_id(1);
    float value = x * 0.001f + y;
    %s
    const uint trips = %s;
    if (x >= size.x || y >= size.y) return;
    for (uint i = 0; i < trips; ++i) value = native_sin(value) * 1.5f + 0.1f;
    image[y * size.x + x] = value;
}
"""
HOARD = """local float hoard[11000];
    hoard[x % 8 + y % 8 * 1000] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value += hoard[7 - x % 8 + y % 8 * 1000];"""
# The reason, and the kernel's start, its trips, the picture and the work-group that give it.
FAULTS = [
    ("none", "", "500", "1920x1080", "16x8"),
    ("padding", "", "500", "33x8000", "32x4"),
    ("partial-sub-group", "", "500", "1920x1080", "6x6"),
    ("occupancy", HOARD, "500", "1920x1080", "8x8"),
    ("divergence", "", "x % 8 == 0 ? 1000 : 10", "1920x1080", "16x8"),
    ("tail", "", "x / 16 == 60 && y / 16 == 60 ? 100000 : 100", "1920x1080", "16x8"),
    ("few-groups", "", "5000", "64x64", "16x16"),
    ("small-groups", "", "0", "1920x1080", "1x1"),
]


def bench(program, options, environment=None):
    command = [program, "bench", *options, "--repeat", "3", "--no-tuning", "--json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True, env=os.environ | (environment or {}))
    return json.loads(done.stdout)


def warm_caches(program, runs):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda options: bench(program, options), runs))


def times_text(result, kernel):
    profile = result["profiles"][kernel]
    return f"span {profile['span_ms']:.4f} of {profile['launch_ms']:.4f} ms, plain {result['kernel_ms'][kernel]:.4f} ms"


class Cuda:
    def __init__(self):
        self.library = ctypes.CDLL("libcuda.so.1")
        self.call("cuInit", 0)
        self.call("cuCtxSetCurrent", self.get("cuDevicePrimaryCtxRetain", 0))

    def call(self, name, *arguments):
        if code := getattr(self.library, name)(*arguments):
            raise RuntimeError(f"{name} failed with {code}")

    def get(self, name, *arguments):
        result = ctypes.c_void_p()
        self.call(name, ctypes.byref(result), *arguments)
        return result


def replay(cuda, folder):
    name, *lines = (folder / "launch").read_text().splitlines()
    offset, items, group = ([int(word) for word in line.split()] for line in lines[:3])
    grid = [count // side for count, side in zip(items, group, strict=True)]
    ptx = (folder / "program.ptx").read_text().rstrip("\0")
    # OpenCL's driver passes the global offset and the number of groups in registers that CUDA's does not set.
    for index, value in enumerate([0, 0, 0, *offset, *grid]):
        ptx = re.sub(rf"%envreg{index}\b", str(value), ptx)
    # CUDA refuses these marks of an OpenCL kernel, which change no instruction.
    ptx = re.sub(r", texmode_independent| \.ptr \.\w+ \.align \d+", "", ptx)
    ptx = ptx.replace(".address_size 64", ".address_size 64\n.extern .shared .align 16 .b8 local_memory[];")
    values, local_bytes = [], 0
    for index, line in enumerate(lines[3:]):
        kind, size = line.split()
        data = (folder / str(index)).read_bytes()
        if kind == "buffer":
            memory = cuda.get("cuMemAlloc_v2", ctypes.c_size_t(len(data)))
            cuda.call("cuMemcpyHtoD_v2", memory, data, ctypes.c_size_t(len(data)))
            data = bytes(memory)
        elif kind == "local":
            load = rf"ld\.param\.u(\d+)\s+(%\w+), \[{name}_param_{index}\];"
            ptx = re.sub(load, rf"mov.u\1 \2, local_memory; add.u\1 \2, \2, {local_bytes};", ptx)
            data, local_bytes = bytes(8), local_bytes + int(size)
        values.append(ctypes.create_string_buffer(data))
    cap = re.search(r"maxrregcount=(\d+)", (folder / "options").read_text())
    options = (ctypes.c_int(CU_JIT_MAX_REGISTERS), ctypes.c_void_p(int(cap[1]) if cap else 0))
    module = cuda.get("cuModuleLoadDataEx", ptx.encode(), 1 if cap else 0, *map(ctypes.byref, options))
    function = cuda.get("cuModuleGetFunction", module, name.encode())
    pointers = (ctypes.c_void_p * len(values))(*map(ctypes.addressof, values))
    cuda.call("cuLaunchKernel", function, *grid, *group, local_bytes, None, pointers, None)
    cuda.call("cuCtxSynchronize")


def compare_with_nsight(program, library, options):
    common = [*options, "--size", f"{WIDTH}x{HEIGHT}", "--builder", "host"]
    runs = [[*common, "--work-group", shape] for shape in SHAPES]
    warm_caches(program, runs[:2])
    with tempfile.TemporaryDirectory() as scratch:
        cases = []
        for kernel in os.environ.get("KERNELS", " ".join(KERNELS)).split():
            for shape, run in zip(SHAPES, runs, strict=True):
                folder = f"{scratch}/{len(cases)}"
                capture = {"CAPTURE_KERNEL": kernel, "CAPTURE_ITEMS": str(WIDTH * HEIGHT), "CAPTURE_FOLDER": folder}
                cases.append((kernel, shape, folder, bench(program, run, capture | {"LD_PRELOAD": library})))
        ncu = ["ncu", "--csv", "--page", "raw", "--clock-control", "none", "--metrics", f"{LANES},{OCCUPANCY}"]
        folders = [case[2] for case in cases]
        output = subprocess.run(
            [*ncu, sys.executable, __file__, "replay", *folders], stdout=subprocess.PIPE, check=False
        )
    rows = list(csv.DictReader(line for line in output.stdout.decode().splitlines() if line.startswith('"')))[1:]
    for (kernel, shape, _, result), row in zip(cases, rows, strict=True):
        profile = result["profiles"][kernel]
        print(
            f"{kernel} {shape:>5}: occupancy {100 * profile['occupancy']['share']:.1f}% (ncu {row[OCCUPANCY]}), "
            f"active lanes {profile['active_lanes']:.2f} (ncu {row[LANES]}), {times_text(result, kernel)}"
        )


def check_reasons(program):
    with tempfile.TemporaryDirectory() as scratch:
        runs = []
        for kind, start, trips, size, group in FAULTS:
            file = Path(scratch, f"{kind}.cl")
            file.write_text(TEMPLATE % (start, trips))
            runs.append(["--kernel", str(file), "--size", size, "--work-group", group])
        warm_caches(program, runs)
        for (kind, *_), run in zip(FAULTS, runs, strict=True):
            result = bench(program, run)
            reasons = ", ".join(f"{each['kind']} {each['share']:.0%}" for each in result["profiles"]["slow"]["reasons"])
            print(f"{kind:>17}: {reasons}; {times_text(result, 'slow')}")


if __name__ == "__main__":
    if sys.argv[1] == "replay":
        driver = Cuda()
        for path in sys.argv[2:]:
            replay(driver, Path(path))
    elif sys.argv[1] == "nsight":
        compare_with_nsight(sys.argv[2], os.path.abspath(sys.argv[3]), sys.argv[4:])
    else:
        check_reasons(sys.argv[2])
