#!/usr/bin/python3
"""How long the window leaves input unanswered while a scene opens with cold kernel caches.

    xvfb-run -s '-screen 0 1920x1080x24' tests/bench/stall.py build/gnomon SCENE [OPTION...]

From when the window can be seen until it has shown three frames, the pointer is moved, and the clock runs until the
window has drawn a frame that knows of it. With --later the window starts on the built-in scene, and SCENE is opened by
Ctrl+O at once.
"""

import ctypes
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SECONDS_BETWEEN_MOVES = 0.02


class Pointer:
    def __init__(self):
        self.x11 = ctypes.CDLL("libX11.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.x11.XOpenDisplay(None))

    def move(self, window, x):
        self.x11.XWarpPointer(self.display, ctypes.c_ulong(0), ctypes.c_ulong(window), 0, 0, 0, 0, x, 100)
        self.x11.XFlush(self.display)


def find_window():
    search = ["xdotool", "search", "--onlyvisible", "--classname", "gnomon"]
    while not (found := subprocess.run(search, capture_output=True, check=False).stdout):
        time.sleep(0.005)
    return int(found)


def answer_to(x, file, program):
    while program.poll() is None:
        state = json.loads(file.read_text()) if file.exists() else {}
        if state.get("pointer") == [x, 100]:
            return state
        time.sleep(0.002)
    sys.exit("The program has ended.")


def measure(command, later, home):
    file = home / "state.json"
    (home / "zenity").write_text('#!/bin/sh\nprintf %s "$LATER"\n')
    (home / "zenity").chmod(0o700)
    variables = {f"XDG_{kind}_HOME": str(home / kind) for kind in ("CACHE", "CONFIG", "STATE")}
    variables |= {"GNOMON_UI_STATE": str(file), "LATER": later, "PATH": f"{home}:{os.environ['PATH']}"}
    pointer, waits, said = Pointer(), [], {}
    started = time.monotonic()
    with subprocess.Popen(command, env=os.environ | variables) as program:
        window = find_window()
        print(f"window up after {time.monotonic() - started:.2f} s")
        if later:
            subprocess.run(["xdotool", "windowfocus", str(window), "key", "ctrl+o"], check=True)
        frames, last_frame = 0, None
        while last_frame is None or frames < last_frame:
            x, asked = 100 + len(waits) % 200, time.monotonic()
            pointer.move(window, x)
            state = answer_to(x, file, program)
            waits.append(1000 * (time.monotonic() - asked))
            frames = state["frames"]
            said[state.get("waits_for", "")] = None
            if last_frame is None and frames > 0 and state["opened"] > bool(later):
                last_frame = frames + 3
            time.sleep(SECONDS_BETWEEN_MOVES)
        program.kill()
    print(f"it said: {', '.join(filter(None, said))}")
    print(f"{len(waits)} moves in {time.monotonic() - started:.1f} s: ", end="")
    print(f"median {statistics.median(waits):.0f} ms, longest {max(waits):.0f} ms")


def main():
    command = [word for word in sys.argv[1:] if word != "--later"]
    if len(command) < 2:
        sys.exit(__doc__)
    later = str(Path(command.pop(1)).resolve()) if "--later" in sys.argv else ""
    with tempfile.TemporaryDirectory() as home:
        measure(command, later, Path(home))


if __name__ == "__main__":
    main()
