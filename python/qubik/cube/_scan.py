import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .. import _native

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# No face could be read in less, and a thinner picture can shrink to nothing.
LEAST_SIDE = 16
MOST_SIDE = 65_535


@dataclass(frozen=True, slots=True)
class Scan:
    """A cube that was read. It can be solved."""

    facelets: str
    """Its state."""
    doubtful: tuple[int, ...]
    """The indexes in the state of the stickers to compare with the real cube."""


def _levels(given: Any, name: str) -> Any:
    """As bytes. A program that averages pixels may give fractions."""
    # A robot that only solves need not wait for NumPy to load.
    import numpy as np

    array = np.asarray(given)
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{name} must be numbers from 0 to 255, not {array.dtype}")
    if not ((array >= 0) & (array <= 255)).all():
        raise ValueError(f"{name} must be numbers from 0 to 255")
    if array.size and array.max() <= 1 and array.dtype.kind == "f":
        raise ValueError(f"in {name} no level is above 1, but they run from 0 to 255")
    return np.ascontiguousarray(array.round() if array.dtype.kind == "f" else array, np.uint8)


def _picture(given: Any, row: int) -> Any:
    pixels = _levels(given, f"picture {row}")
    if pixels.ndim != 3 or pixels.shape[2] not in (3, 4):
        raise ValueError(f"picture {row} has the shape {pixels.shape}, but needs (height, width, 3)")
    if not all(LEAST_SIDE <= side <= MOST_SIDE for side in pixels.shape[:2]):
        raise ValueError(
            f"picture {row} has the shape {pixels.shape}, but a side is {LEAST_SIDE} to {MOST_SIDE} pixels"
        )
    return pixels[..., :3].copy() if pixels.shape[2] == 4 else pixels


def scan(pictures: "Iterable[str | os.PathLike[str]] | Iterable[ArrayLike]", *, size: int | None = None) -> Scan:
    """Reads a cube from six pictures, of U R F D L B, each as its face lies in the net.

    They are the paths of JPEG or PNG files, or arrays of shape (height, width, 3) in the order red, green, blue. OpenCV
    has blue first, so give its `frame[..., ::-1]`. Pictures that show no real cube raise `ValueError`.
    """
    if isinstance(pictures, str | bytes | os.PathLike):
        raise TypeError("give a list of six pictures, and not one path")
    given: list[Any] = list(pictures)
    if len(given) != 6:
        raise ValueError(f"give six pictures, of U R F D L B, not {len(given)}. For colours, use scan_colours")
    are_paths = [isinstance(picture, str | os.PathLike) for picture in given]
    if all(are_paths):
        facelets, doubtful = _native.scan_files(given, size)
    elif any(are_paths):
        raise TypeError("give six paths or six arrays, and not some of each")
    else:
        facelets, doubtful = _native.scan_arrays([_picture(picture, row) for row, picture in enumerate(given)], size)
    return Scan(facelets, tuple(doubtful))


def scan_colours(colours: "ArrayLike") -> Scan:
    """Reads a cube from each sticker's red, green and blue, from 0 to 255, in the order of a state.

    The shape is (stickers, 3), or (6, n, n, 3).

    >>> paints = np.array([[240, 240, 240], [200, 20, 30], [20, 160, 70], [240, 220, 30], [250, 120, 20], [20, 60, 200]])
    >>> cube = qubik.cube.Cube("R U F")
    >>> qubik.cube.scan_colours(paints[cube.stickers]).facelets == str(cube)
    True
    """
    levels = _levels(colours, "the colours")
    if levels.ndim < 2 or levels.shape[-1] != 3:
        raise ValueError(f"the colours have the shape {levels.shape}, but need (stickers, 3)")
    facelets, doubtful = _native.scan_colours(levels.reshape(-1, 3).tolist())
    return Scan(facelets, tuple(doubtful))
