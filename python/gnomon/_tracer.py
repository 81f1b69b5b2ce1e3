"""A scene on a device."""

import contextlib
import functools
import json
import math
import os
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gnomon import _core
from gnomon._arguments import as_keywords, broadcast, naming_keywords, numbers, words
from gnomon._edits import Edits, Objects
from gnomon._picture import Picture
from gnomon._progress import Progress, reporter
from gnomon._results import Hits, SunStudy
from gnomon._scene import Scene


@functools.cache
def _first_process() -> int:
    return os.getpid()


def _require_first_process() -> None:
    """A driver's threads do not survive a fork, and a call that waited for them would never return."""
    if _first_process() != os.getpid():
        raise _core.Error('OpenCL cannot be used after a fork; start processes with the method "spawn"')


def devices() -> list[dict[str, Any]]:
    """Every OpenCL device, each with its "index", "name", "type", limits, and whether it is the "default"."""
    _require_first_process()
    found: list[dict[str, Any]] = json.loads(_core.devices())
    return found


def _rays(origins: ArrayLike, directions: ArrayLike, t_min: ArrayLike, t_max: ArrayLike) -> list[NDArray[Any]]:
    return broadcast(
        {
            "origins": numbers("origins", origins, 3),
            "directions": numbers("directions", directions, 3),
            "t_min": numbers("t_min", t_min)[..., np.newaxis],
            "t_max": numbers("t_max", t_max)[..., np.newaxis],
        }
    )


def _points(points: ArrayLike, normals: ArrayLike | None) -> list[NDArray[Any]]:
    if normals is None:
        both = numbers("points, without normals,", points, 6)
        return [both[..., :3], both[..., 3:]]
    return broadcast({"points": numbers("points", points, 3), "normals": numbers("normals", normals, 3)})


class Tracer:
    """A scene on one device. Creating a tracer builds the BVH, so keep it for many calls.

    `device` is an index or a part of a name from `devices()`; by default it is the best GPU, or else the CPU.
    `builder="device"` builds the BVH sooner, and traces a little more slowly.

    Every call releases the GIL, and Ctrl-C stops it. Calls from several threads run one at a time. `progress` is
    True or False for a progress bar on standard error, which is shown by default in a terminal or a notebook. It may
    also be a function, which is called with the fraction that is done.
    """

    def __init__(self, scene: Scene, device: int | str | None = None, **options: Any) -> None:
        if not isinstance(scene, Scene):
            raise TypeError(f"scene must be a gnomon.Scene, as from gnomon.load, not {type(scene).__name__}")
        self._scene = scene
        self._edits = Edits(scene)
        with self._call(False):
            self._tracer = _core.Tracer(scene._snapshot(), words({"device": device, **options}))
            self._process = os.getpid()

    @property
    def scene(self) -> Scene:
        """The scene that the tracer was made with."""
        return self._scene

    @property
    def device(self) -> str:
        """The name of the device in use."""
        return self._tracer.device_name()

    def move(
        self,
        objects: Objects,
        offset: ArrayLike | None = None,
        *,
        turn: ArrayLike | None = None,
        scale: ArrayLike | None = None,
    ) -> None:
        """Moves objects for all later calls on this tracer, without rebuilding their BVH.

        `objects` is an index, a name or a pattern, or a list of those. Each object is scaled, turned by degrees about
        X, Y and Z around its middle, and shifted by `offset`, all from where its model has it. What is left out stays
        as it is. Each value is three numbers, or a row of three for each object; `scale` may also be one number.
        """
        self._edits.move(objects, offset, turn, scale)

    def hide(self, objects: Objects) -> None:
        """Hides objects from all later calls on this tracer. `objects` is as in `move`."""
        self._edits.set_hidden(objects, True)

    def show(self, objects: Objects) -> None:
        """Shows hidden objects again. `objects` is as in `move`."""
        self._edits.set_hidden(objects, False)

    def cast(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        t_min: ArrayLike = 0.0,
        t_max: ArrayLike = math.inf,
        ground: bool = True,
        progress: Progress = None,
    ) -> Hits:
        """Finds each ray's nearest hit with 0 <= t_min < t < t_max.

        A ray that starts or ends on a surface, within rounding, does not hit it there, so it needs no offset.

        `origins` and `directions` are ... x 3, and broadcast with each other and with the two limits. A direction may
        have any length. A ray with a NaN, or with no direction, misses. Arrays of float32 or float64 are read in place,
        whatever their order and strides. `ground=False` leaves out the scene's ground plane.
        """
        rays = _rays(origins, directions, t_min, t_max)
        with self._call(progress) as report:
            scene = self._snapshot()
            hits = Hits(scene, rays[0].shape[:-1], rays[0].dtype)
            self._tracer.cast(scene, rays, bool(ground), hits._arrays, report)
        return hits

    def occluded(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        *,
        t_min: ArrayLike = 0.0,
        t_max: ArrayLike = math.inf,
        ground: bool = True,
        progress: Progress = None,
    ) -> NDArray[np.bool_]:
        """Whether anything that casts a shadow lies on each ray. It takes the arguments of `cast`, and is faster."""
        rays = _rays(origins, directions, t_min, t_max)
        answers = np.empty(rays[0].shape[:-1], np.bool_)
        with self._call(progress) as report:
            self._tracer.occluded(self._snapshot(), rays, bool(ground), answers, report)
        return answers

    def render(self, view: str | None = None, *, progress: Progress = None, **options: Any) -> NDArray[np.float32]:
        """A view's own values, linear and top row first: H x W x 3, or H x W for a view with one channel.

        `view` is "shaded", "depth", "normal", "sun-hours" or any other of the program's. The options are those of
        `gnomon render`, such as `size=(640, 480)`, `eye=(0, 2, 6)`, `mode="path"` and `samples=64`.
        """
        values = self._render({"view": view, **options}, np.float32, progress)
        return values[..., 0] if values.shape[-1] == 1 else values

    def picture(self, view: str | None = None, *, progress: Progress = None, **options: Any) -> Picture:
        """Like `render`, but as the window would show it: H x W x 4, with sRGB and alpha. A notebook shows it."""
        return self._render({"view": view, **options}, np.uint8, progress).view(Picture)

    def probe(self, pixel: tuple[int, int], **options: Any) -> dict[str, Any]:
        """Why the pixel (x, y) of a render is lit or dark, with the fields of `gnomon probe --json`."""
        with self._call(False):
            text = self._tracer.probe(self._snapshot(), words({"pixel": pixel, **options}))
        found: dict[str, Any] = json.loads(text)
        return found

    def sun(
        self,
        points: ArrayLike | os.PathLike[str] | None = None,
        normals: ArrayLike | None = None,
        *,
        progress: Progress = None,
        **options: Any,
    ) -> SunStudy:
        """Hours of direct sun, open sky and irradiation, at points or on a grid.

        `points` and `normals` are ... x 3 and broadcast. `points` alone is ... x 6, or a sensor file. With neither,
        the sensors lie on a `grid` over the objects named by `on`. The options are those of `gnomon sun`, such as
        `place=(48.14, 11.58)`, `date`, `without` and `weather`; its --from and --to are `first_day` and `last_day`.
        """
        arrays = None
        if points is not None and not isinstance(points, str | os.PathLike):
            arrays = _points(points, normals)
        elif normals is not None:
            raise ValueError("normals needs an array of points")
        else:
            options["points"] = points
        with self._call(progress) as report:
            blocks, names, summary = self._tracer.study(self._snapshot(), words(options), arrays, report)
        shape = (-1,) if arrays is None else arrays[0].shape[:-1]

        def take(key: str, *row: int) -> NDArray[np.float64]:
            return np.frombuffer(blocks.pop(key), np.float64).reshape((*shape, *row))

        return SunStudy(
            position=take("position", 3),
            normal=take("normal", 3),
            area=take("area"),
            name=np.array(names, object)[take("name").astype(np.intp)],
            columns={key: take(key) for key in list(blocks)},
            summary=json.loads(summary),
        )

    def __del__(self, pid: Callable[[], int] = os.getpid) -> None:
        if getattr(self, "_process", pid()) != pid():
            self._tracer.abandon()

    def __repr__(self) -> str:
        return f"<gnomon.Tracer on {self.device}>"

    def _snapshot(self) -> _core.Snapshot:
        return self._edits.snapshot()

    def _render(self, options: dict[str, Any], kind: DTypeLike, progress: Progress) -> NDArray[Any]:
        with self._call(progress) as report:
            block, height, width = self._tracer.render(self._snapshot(), words(options), kind is np.uint8, report)
        return np.frombuffer(block, kind).reshape(height, width, -1)

    @contextlib.contextmanager
    def _call(self, progress: Progress) -> Iterator[Callable[[float], object] | None]:
        _require_first_process()
        with naming_keywords(), reporter(progress) as report:
            yield report
        for text in self._tracer.take_warnings():
            warnings.warn(as_keywords(text), stacklevel=4)
