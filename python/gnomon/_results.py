"""The results that a tracer returns."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gnomon import _core


class Hits:
    """The nearest hit of each ray, in arrays of the rays' leading shape.

    `t` and `uv` are filled by the cast. The other arrays are computed when they are first read.
    """

    t: NDArray[np.floating[Any]]
    """The distance in multiples of the direction, or infinity for a miss. It is float32 if the origins were."""
    uv: NDArray[np.float32]
    """The barycentric coordinates of a triangle's second and third vertex, in the last axis. It is read-only."""

    def __init__(self, scene: _core.Snapshot, shape: tuple[int, ...], kind: DTypeLike) -> None:
        self.t = np.empty(shape, kind)
        self.uv = np.empty((*shape, 2), np.float32)
        self._stored = np.empty(shape, np.int32)
        self._arrays: list[NDArray[Any]] = [
            self.t,
            self.uv,
            self._stored,
            np.empty(shape if scene.has_instances() else 0, np.int32),
        ]
        self.uv = self.uv.view()
        self.uv.flags.writeable = False
        self._scene = scene

    @property
    def hit(self) -> NDArray[np.bool_]:
        """Whether the ray has hit anything."""
        return self._stored >= 0

    @property
    def ground(self) -> NDArray[np.bool_]:
        """Whether the ray has hit the scene's ground plane, which is not an object."""
        return np.asarray(self._stored == _core.ground)[()]

    @cached_property
    def object(self) -> NDArray[np.int32]:
        """The index of the object in the scene, or -1 for a miss or the ground."""
        return self._describe(_core.HitField.object, np.int32)

    @cached_property
    def primitive(self) -> NDArray[np.int64]:
        """The triangle's number, across all objects and with a file's spheres last; -1 for a miss or the ground."""
        return self._describe(_core.HitField.primitive, np.int64)

    @cached_property
    def normal(self) -> NDArray[np.float32]:
        """The unit geometric normal of the front face, whichever side was hit; zeros for a miss."""
        return self._describe(_core.HitField.normal, np.float32, 3)

    @cached_property
    def position(self) -> NDArray[np.float64]:
        """The point on the surface, or NaN."""
        return self._describe(_core.HitField.position, np.float64, 3)

    def __getstate__(self) -> dict[str, Any]:
        """A pickled copy holds every array, and so needs no scene."""
        names = ("t", "uv", "object", "primitive", "normal", "position", "_stored")
        return {name: getattr(self, name) for name in names}

    def __repr__(self) -> str:
        return f"<gnomon.Hits: {np.count_nonzero(self.hit)} of {self.t.size} rays>"

    def _describe(self, what: _core.HitField, kind: DTypeLike, *row: int) -> NDArray[Any]:
        out = np.empty((*self._stored.shape, *row), kind)
        self._scene.describe(self._arrays, what, out)
        return out


@dataclass(frozen=True, eq=False)
class SunStudy:
    """Arrays with an entry for each sensor, in the shape of the points or the order of the grid."""

    position: NDArray[np.float64] = field(repr=False)
    normal: NDArray[np.float64] = field(repr=False)
    area: NDArray[np.float64] = field(repr=False)
    """The area that a grid's sensor represents, or 1 for a point."""
    name: NDArray[np.object_] = field(repr=False)
    """The name of a grid's object, or of a point in its sensor file."""
    columns: dict[str, NDArray[np.float64]] = field(repr=False)
    """As in the program's CSV file: "hours", "sky", "irradiation", "hours_difference" and so on."""
    summary: dict[str, Any]
    """As `gnomon sun --json` gives it, with the totals under "all" and "objects"."""

    @property
    def hours(self) -> NDArray[np.float64]:
        """The hours of direct sun, over all days."""
        return self.columns["hours"]

    @property
    def sky(self) -> NDArray[np.float64]:
        """The sky view factor, or fraction of open sky: 1 on an open roof, and 0.5 on an open wall."""
        return self.columns["sky"]

    @property
    def vsc(self) -> NDArray[np.float64]:
        """The vertical sky component under the CIE overcast sky: 0.396 on an open wall."""
        return self.columns["vsc"]

    def __getitem__(self, column: str) -> NDArray[np.float64]:
        return self.columns[column]
