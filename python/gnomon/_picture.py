"""A picture that a notebook can show."""

from typing import Any

import numpy as np

from gnomon import _core


class Picture(np.ndarray[Any, np.dtype[np.uint8]]):
    """An array of H x W x 4 bytes, with sRGB and alpha, which shows itself in a notebook. So does a crop of it."""

    def _repr_png_(self) -> bytes | None:
        is_picture = self.dtype == np.uint8 and self.ndim == 3 and self.shape[2] == 4 and self.size > 0
        return _core.encode_png(np.ascontiguousarray(self)) if is_picture else None

    def __array_wrap__(self, array: Any, *_: Any, **__: Any) -> Any:
        """Arithmetic gives plain arrays and scalars."""
        return np.asarray(array)[()]
