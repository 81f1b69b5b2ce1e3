"""A tracer's lasting edits to the objects of its scene."""

import os
from collections.abc import Iterable
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gnomon import _core
from gnomon._arguments import as_array, naming_keywords, numbers
from gnomon._scene import Scene

Objects: TypeAlias = SupportsIndex | str | Iterable[SupportsIndex | str]


def _rows(name: str, value: ArrayLike, count: int) -> NDArray[Any]:
    """Checks a field's values, and returns them as a row of three for each object."""
    array = numbers(name, value)
    if array.shape not in ((3,), (count, 3)) and not (name == "scale" and array.shape in ((), (count, 1))):
        raise ValueError(f"{name} has the shape {array.shape}, and must have (3,) or ({count}, 3)")
    if not (np.abs(array) < 1e30).all():
        raise ValueError(f"{name} holds NaN, infinity or a number over 1e30")
    if name == "scale" and not array.all():
        raise ValueError("scale holds 0, which flattens the object")
    return np.broadcast_to(array, (count, 3))


class Edits:
    """Checks a tracer's edits, and applies them to its scene. A call with a bad argument changes nothing."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._edits = _core.ObjectEdits()

    def move(self, objects: Objects, offset: ArrayLike | None, turn: ArrayLike | None, scale: ArrayLike | None) -> None:
        indices = self._indices(objects)
        fields = [
            (field, _rows(name, value, len(indices)))
            for name, field, value in (
                ("offset", _core.ObjectField.offset, offset),
                ("turn", _core.ObjectField.rotate, turn),
                ("scale", _core.ObjectField.scale, scale),
            )
            if value is not None
        ]
        for field, rows in fields:
            self._edits.set(self._scene._snapshot(), indices, field, rows)

    def set_hidden(self, objects: Objects, hidden: bool) -> None:
        indices = self._indices(objects)
        self._edits.set(self._scene._snapshot(), indices, _core.ObjectField.hidden, np.full_like(indices, hidden))

    def snapshot(self) -> _core.Snapshot:
        """The scene as it is now, with the edits."""
        return self._edits.applied_to(self._scene._snapshot())

    def _indices(self, objects: Objects) -> NDArray[np.float64]:
        """The objects' indices, as a column."""
        scene = self._scene._snapshot()
        found: Any = objects
        if not isinstance(objects, np.ndarray) or objects.dtype.kind in "OU":
            found = []
            with naming_keywords():
                for each in objects if isinstance(objects, Iterable) and not isinstance(objects, str) else [objects]:
                    if isinstance(each, str):
                        found += self._edits.objects_named(scene, os.fsencode(each))
                    else:
                        found.append(each)
        indices = as_array("objects", found).reshape(-1, 1)
        if indices.size > 0 and indices.dtype.kind not in "iu":
            raise TypeError(f"objects must hold indices or names, not {indices.dtype}")
        if (outside := indices[(indices < 0) | (indices >= scene.object_count())]).size > 0:
            raise ValueError(f"objects holds {outside[0]}, and there are {scene.object_count()}, counted from 0")
        return indices.astype(np.float64)
