"""Scenes from files and from arrays."""

import operator
import os
import warnings
from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gnomon import _core
from gnomon._arguments import as_array, naming_keywords, numbers, words
from gnomon._progress import Progress, reporter


def _transforms(transform: ArrayLike | None, room: int) -> NDArray[np.float64]:
    """Checks a transform or a stack of at most `room` transforms, and returns it as K x 4 x 4."""
    given = np.eye(4) if transform is None else as_array("transform", transform)
    if given.shape[-2:] != (4, 4) or given.ndim > 3 or given.size == 0:
        raise ValueError(f"transform has the shape {given.shape}, and must have (4, 4) or (K, 4, 4)")
    if given.size // 16 > room:
        raise ValueError(f"transform adds {given.size // 16:,} objects, and the scene has room for only {room:,} more")
    matrices = numbers("transform", given).astype(np.float64).reshape(-1, 4, 4)
    if not (np.abs(matrices) < 1e30).all():
        raise ValueError("transform holds NaN, infinity or a number over 1e30")
    if not np.allclose(matrices[:, 3], [0, 0, 0, 1]):
        raise ValueError("transform must have 0, 0, 0, 1 as its last row, and the translation in its last column")
    if (np.linalg.det(matrices[:, :3, :3]) == 0).any():
        raise ValueError("transform flattens the mesh")
    return matrices


class _Names(list[str]):
    """A list that knows whether it has been changed, so that a scene can hand out the same one until then."""

    is_changed = False


def _noting_change(method: Callable[..., Any]) -> Callable[..., Any]:
    def change(names: _Names, *arguments: Any, **keywords: Any) -> Any:
        names.is_changed = True
        return method(names, *arguments, **keywords)

    return change


for _method in "append clear extend insert pop remove reverse sort __delitem__ __iadd__ __imul__ __setitem__".split():
    setattr(_Names, _method, _noting_change(getattr(list, _method)))


class Scene:
    """Objects to cast rays at. It starts empty; `load` gives one from a file.

    Objects are numbered from 0, in the order in which they were added. A `Tracer` follows later additions.
    `instancing` is "auto", "bake" or "two-level", and changes only the speed and the memory.
    """

    def __init__(self, *, instancing: str = "auto") -> None:
        self._names: _Names | None = None
        with naming_keywords():
            self._builder = _core.SceneBuilder("", words({"instancing": instancing}))

    def add_mesh(
        self,
        vertices: ArrayLike,
        faces: ArrayLike,
        *,
        name: str | None = None,
        transform: ArrayLike | None = None,
        color: ArrayLike = (0.7, 0.7, 0.7),
    ) -> int:
        """Adds an object of triangles, and returns its number. The arrays are copied.

        `vertices` is V x 3. `faces` is F x 3 indices into it, counter-clockwise from the front. `transform` is as in
        `add_instance`, so K of them add K objects. `color` is linear RGB, for pictures.
        """
        arrays = {"vertices": numbers("vertices", vertices, 3), "faces": numbers("faces", faces, 3)}
        for argument, array in arrays.items():
            if array.ndim != 2:
                raise ValueError(f"{argument} has the shape {array.shape}, and must have (N, 3)")
        rgb = numbers("color", color, 3)
        if rgb.ndim != 1 or not ((rgb >= 0) & (rgb <= 1)).all():
            raise ValueError("color must be three numbers from 0 to 1")
        matrices = _transforms(transform, self._builder.room())
        return self._add(self._builder.add_mesh(arrays["vertices"], arrays["faces"], rgb.tolist()), matrices, name)

    def add_instance(self, of: SupportsIndex, transform: ArrayLike, *, name: str | None = None) -> int:
        """Adds an object that shows the mesh of another again, without a copy of it, and returns its number.

        `transform` is a 4 x 4 matrix that takes the vertices as they were given, as column vectors, to the world.
        K x 4 x 4 adds K objects, and the first one's number is returned.
        """
        try:
            index = operator.index(of)
        except TypeError:
            raise TypeError(f"of must be an object's number, not {type(of).__name__}") from None
        mesh = self._builder.mesh_of(index) if 0 <= index < 2**32 else None
        if mesh is None:
            raise ValueError(f"of is {index}, and must be an object that add_mesh or add_instance has made")
        return self._add(mesh, _transforms(transform, self._builder.room()), name)

    @property
    def objects(self) -> list[str]:
        """The objects' names, by index."""
        if self._names is None or self._names.is_changed:
            self._names = _Names(self._snapshot().names())
        return self._names

    @property
    def triangles(self) -> int:
        """The number of triangles, with every instance counted."""
        return self._snapshot().triangles()

    @property
    def bounds(self) -> NDArray[np.float64]:
        """The minimum and the maximum corner of the scene's bounding box, as 2 x 3."""
        return np.reshape(self._snapshot().bounds(), (2, 3))

    @property
    def warnings(self) -> list[str]:
        """The loader's messages about what was left out or repaired."""
        return self._snapshot().warnings()

    def __copy__(self) -> "Scene":
        other = Scene()
        other._builder = self._builder.copy()
        return other

    def __deepcopy__(self, memo: object) -> "Scene":
        return self.__copy__()  # the data that the two copies share is immutable

    def _add(self, mesh: int, matrices: NDArray[np.float64], name: str | None) -> int:
        if name is not None and not isinstance(name, str):
            raise TypeError(f"name must be text, not {type(name).__name__}")
        columns = matrices[:, :3].transpose(0, 2, 1)
        first = self._builder.add_objects(mesh, (name or "").encode(errors="replace"), columns)
        self._names = None
        return first

    def _snapshot(self) -> _core.Snapshot:
        return self._builder.snapshot(None)


def load(file: str | os.PathLike[str], *, progress: Progress = None, **options: Any) -> Scene:
    """Reads a model or a scene file, in any format that the program opens. Coordinates stay the file's own.

    The options are the program's for objects and poses, such as `instancing`, `clip`, `at` and `hide`.
    Raises `gnomon.Error`, with the cause, if it cannot be read.
    """
    if not isinstance(file, str | bytes | os.PathLike):
        raise TypeError(f"file must be a path, not {type(file).__name__}")
    if not os.fspath(file) or b"\0" in os.fsencode(file):
        raise ValueError(f"file is {file!r}, which is no path")
    scene = Scene()
    with naming_keywords(), reporter(progress) as report:
        scene._builder = _core.SceneBuilder(file, words(options))
        snapshot = scene._builder.snapshot(report)
    for text in snapshot.warnings():
        if text not in snapshot.repairs():
            warnings.warn(text, stacklevel=2)
    return scene
