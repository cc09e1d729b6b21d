from collections.abc import Iterable
from functools import partial
from typing import Any, Literal

from .. import _native
from .._native import Cube
from .._spread import spread

Method = Literal["two-phase", "optimal", "beginner", "cfop"]
Tables = Literal["small", "large"]


def scramble(size: int = 3, *, seed: int | None = None) -> str:
    """Turns as a competition would set them. Up to 4x4x4 they lead to a uniformly random state.

    >>> len(qubik.cube.scramble(5).split())
    60
    """
    return _native.scramble_cube(size, seed)


def solve(
    cubestring: Cube | str,
    patternstring: Cube | str | None = None,
    max_depth: int | None = None,
    *,
    size: int | None = None,
    method: Method = "two-phase",
    time: float | None = None,
    tables: Tables | None = None,
    threads: int | None = None,
) -> str:
    """The turns that solve a cube, with spaces between them. The first three arguments are those of `kociemba.solve`.

    A 2x2x2 takes the fewest turns and a 3x3x3 at most 20, unless `max_depth` allows more or asks for fewer. With
    `patternstring`, a 3x3x3 is brought to that state instead. An impossible cube, or a `max_depth` that is not met,
    raises `ValueError`. If the time ends before 20 turns are reached, or before a proof, it raises `TimeoutError`.

    `size` is for a cube that is given as turns. The `method` "optimal" proves its answer shortest on `threads` threads,
    and "beginner" and "cfop" solve as a person would. `time` is the most seconds to search once the tables are
    built, 60 unless the method is "optimal". Above 3x3x3 a time that is given is all used to shorten the answer, and a
    very short one can give far more turns than usual. `tables` are "small" for 3x3x3, and "large" above it: those are
    built once, in the cache folder.

    >>> qubik.cube.solve("UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB")
    "R'"
    """
    return _native.solve_cube(cubestring, patternstring, size, (max_depth, time, method, tables, threads))


def _read(size: int | None, rows: list[Any], first: int) -> list[Cube]:
    return _native.read_cubes(rows, first, size)


def _answer(
    settings: tuple[int | None, float | None, str, str | None], block: list[Cube], first: int, threads: int | None
) -> list[str]:
    return _native.solve_cubes(block, first, (*settings, threads))


def solve_many(
    states: Iterable[Cube | str],
    max_depth: int | None = None,
    *,
    size: int | None = None,
    method: Method = "two-phase",
    time: float | None = None,
    tables: Tables | None = None,
    threads: int | None = None,
    client: Any = None,
) -> list[str]:
    """Does what `solve` does for each cube, in order, on every core or on `threads`. A Dask `client` spreads them.

    >>> qubik.cube.solve_many(["R U", "F2"])
    ["U' R'", 'F2']
    """
    # An empty block checks the settings before any work is sent elsewhere.
    answer = partial(_answer, (max_depth, time, method, tables))
    answer([], 0, threads)
    return [turns for block in spread(answer, states, partial(_read, size), threads, client) for turns in block]


def find(
    state: Cube | str,
    goal: str = "solved",
    *,
    target: Cube | str | None = None,
    turns: str | None = None,
    adjust: bool = False,
    count: int = 1,
    max_length: int | None = None,
    size: int | None = None,
    time: float | None = 60.0,
) -> list[str]:
    """The `count` shortest ways to a goal, shortest first, or as many as there are within `max_length`.

    `goal` is a name such as "cross", "x-cross", "f2l", "oll" or "eo+cross". Or give a `target` state. In either state,
    `?` is a sticker that is ignored. `turns` are the layers that may turn, such as "R U". With `adjust`, a turn of U
    before or after an answer is free, and is written in brackets. If `time` ends it early it warns, or with no answer
    raises `TimeoutError`.

    >>> qubik.cube.find("R U F'", "cross")
    ["F R'"]
    """
    return _native.find(state, goal, target, turns, (adjust, count, max_length, size, time))
