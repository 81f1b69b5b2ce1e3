"""Converts a caller's arguments into the forms that the engine takes."""

import contextlib
import datetime
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_REPEATED = {"hide", "no_shadow", "on", "without", "add_light", "point_light"}
_BY_NAME = {"move", "turn", "scale", "pivot", "define"}
# "from" is a Python keyword.
_RENAMED = {"first_day": "from", "last_day": "to"}


def as_array(name: str, value: object) -> NDArray[Any]:
    try:
        return np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not an array: {error}") from None


def numbers(name: str, value: ArrayLike, row: int | None = None) -> NDArray[Any]:
    """Returns the array itself if it is float32 or float64, or else a copy. `row` is its last axis's length."""
    array = as_array(name, value)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    if row is not None and array.shape[-1:] != (row,):
        raise ValueError(f"{name} has the shape {array.shape}, and must have (..., {row})")
    if array.dtype in (np.float32, np.float64):
        return array
    return array.astype(np.float32 if array.dtype.kind == "f" and array.dtype.itemsize <= 4 else np.float64)


def broadcast(rows: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
    """Broadcasts the arrays' leading axes to one shape, as views. Each array keeps its last axis."""
    try:
        shape = np.broadcast_shapes(*(array.shape[:-1] for array in rows.values()))
    except ValueError:
        shapes = ", ".join(f"{name} {array.shape[:-1]}" for name, array in rows.items() if array.ndim > 1)
        raise ValueError(f"the leading shapes do not broadcast: {shapes}") from None
    return [
        array if array.shape[:-1] == shape else np.broadcast_to(array, shape + array.shape[-1:])
        for array in rows.values()
    ]


def _text(value: object, separator: str = ",") -> str:
    if isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    if isinstance(value, datetime.time):
        return value.strftime("%H:%M:%S")
    if isinstance(value, datetime.date):
        return value.strftime("%Y-%m-%d")
    if isinstance(value, os.PathLike | bytes):
        return os.fsdecode(value)
    if isinstance(value, np.ndarray | np.generic):
        return _text(value.tolist(), separator)
    if isinstance(value, list | tuple):
        return separator.join(_text(part) for part in value)
    return str(value)


def _with_datetimes_split(options: Mapping[str, Any]) -> dict[str, Any]:
    """Splits a datetime into date, time and UTC offset. Options that are given explicitly take precedence."""
    given = {key: value for key, value in options.items() if value is not None}
    parts: dict[str, Any] = {}
    for key in ("date", "time", "first_day", "last_day"):
        value = given.get(key)
        if isinstance(value, np.datetime64):
            value = given[key] = value.astype("datetime64[s]").item()
        if key in ("date", "time") and isinstance(value, datetime.datetime):
            parts["date"] = value.date()
            if key == "time" or value.time() != datetime.time():
                parts["time"] = value.time()
            given[key] = parts[key]
        if isinstance(value, datetime.datetime | datetime.time) and (offset := value.utcoffset()) is not None:
            parts["utc_offset"] = f"{offset / datetime.timedelta(hours=1):.6f}"
    return parts | given


def words(options: Mapping[str, Any]) -> list[tuple[str, bytes]]:
    """Converts keyword arguments to the command line's options."""
    pairs = []
    for key, value in _with_datetimes_split(options).items():
        if value is None:
            continue
        if isinstance(value, set | frozenset):
            value = list(value)
        if key in _BY_NAME and isinstance(value, Mapping):
            texts = [f"{name}={_text(each)}" for name, each in value.items()]
        elif key in _REPEATED and np.ndim(value) == (2 if key == "point_light" else 1):
            texts = [_text(each) for each in value]
        elif key == "time" and isinstance(value, int | float):
            texts = [f"{value:.9f}"]  # 14.25 could be a quarter past, or 14:25
        else:
            texts = [_text(value, "x" if key in ("size", "work_group") else ",")]
        if key == "on" and not texts:
            raise ValueError("on names no object; leave it out to study all of them")
        pairs += [("--" + _RENAMED.get(key, key).replace("_", "-"), os.fsencode(text)) for text in texts]
    return pairs


def as_keywords(message: str) -> str:
    """Respells the options in a message as keyword arguments. Quoted text is the user's, and is left alone."""
    keywords = {option: key for key, option in _RENAMED.items()}

    def respell(found: re.Match[str]) -> str:
        return keywords.get(found[1], found[1].replace("-", "_")) if found[1] else found[0]

    message = message.replace("`gnomon info --names`", "`scene.objects`")
    return re.sub(r'"[^"]*"|`[^`]*`|(?<![^\s(])--([a-z][a-z-]*)', respell, message)


@contextlib.contextmanager
def naming_keywords() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        if error.args and isinstance(error.args[0], str):
            error.args = (as_keywords(error.args[0]), *error.args[1:])
        raise
