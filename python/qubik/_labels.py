"""Exact values as arrays, to train on."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Position
from ._search import MEMORY, TIME_IN_A_BATCH, Settings, in_blocks, usual


def _move_labels(block: list[Position], settings: Settings) -> NDArray[np.float32]:
    return _native.move_labels(block, settings).reshape(len(block), -1)


def _of_one_shape(positions: Iterable[Position | str]) -> Iterator[Position]:
    shape = None
    for row, given in enumerate(positions):
        [position] = _native.read_positions([given], row)
        shape = shape or position.shape
        if position.shape != shape:
            raise ValueError(f"row {row}: its board is {position.shape}, but the first is {shape}")
        yield position


def labels(
    positions: Iterable[Position | str],
    *,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = MEMORY,
    client: Any = None,
) -> NDArray[np.float32]:
    """The exact value of each position for its side to move: 1, 0 or -1, or NaN if it was not proved.

    The limits are those of `solve_many`. The positions may come from a generator, and are never all in memory.

    >>> qubik.labels(["3x3", "3x3x3", "3x3 xx. xo. ..o o"]).tolist()
    [0.0, 1.0, -1.0]
    """
    settings = (usual(time, nodes, TIME_IN_A_BATCH), nodes, threads, memory, True)
    return np.concatenate([np.empty(0, np.float32), *in_blocks(_native.labels, positions, settings, client)])


def move_labels(
    positions: Iterable[Position | str],
    *,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = MEMORY,
    client: Any = None,
) -> NDArray[np.float32]:
    """The exact value of each move to its maker, with shape (positions, cells). NaN is illegal, or not proved.

    The positions must have one shape. `time` and `nodes` are for one move, which without them has 10 seconds.

    >>> qubik.move_labels(["3x3 x.. ... ..."]).tolist()
    [[nan, -1.0, -1.0, -1.0, 0.0, -1.0, -1.0, -1.0, -1.0]]
    """
    settings = (usual(time, nodes, TIME_IN_A_BATCH), nodes, threads, memory, True)
    # One text is left for `spread` to refuse.
    rows = positions if isinstance(positions, str) else _of_one_shape(positions)
    blocks = list(in_blocks(_move_labels, rows, settings, client))
    return np.concatenate(blocks) if blocks else np.empty((0, 0), np.float32)
