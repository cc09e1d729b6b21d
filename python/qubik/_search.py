"""Solving, analysis, review and proofs."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, SupportsIndex, TypeVar

from . import _native
from ._native import Position
from ._spread import spread

Value = Literal["win", "draw", "loss", "unknown"]
Move = SupportsIndex | str
Settings = tuple[float | None, int | None, int | None, int, bool]
Answer = TypeVar("Answer")

MEMORY = 1_000_000_000
TIME_IN_A_BATCH = 10.0


@dataclass(frozen=True, slots=True)
class Solution:
    """What was proved about a position, for the side to move. Whatever was not proved is None."""

    value: Value
    best: int | None
    """A move that keeps the value. When all lose, one that resists."""
    margin: int | None
    """Under most-lines, its final lines less the other side's."""
    forcing_plies: int | None
    """The moves of both sides in its shortest win by threats alone."""
    nodes: int


@dataclass(frozen=True, slots=True)
class MoveValue:
    """What a move is worth to the side that makes it."""

    move: int
    value: Value
    within: int | None
    """The side that makes the last line needs at most this many moves for it."""
    margin: int | None
    estimate: float | None
    """Where nothing exact is proved, the likely score: from -1 to 1, or under most-lines a margin."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a position is worth to the side to move, in the terms of a `MoveValue`, and its moves, best first."""

    value: Value
    within: int | None
    margin: int | None
    estimate: float | None
    moves: tuple[MoveValue, ...]


@dataclass(frozen=True, slots=True)
class ReviewedMove(MoveValue):
    """A move of a game. A mistake is proved: it left less than `better` would have."""

    judgement: Literal["sound", "mistake", "unsettled"]
    threw_away: Literal["win", "draw"] | None
    better: int | None


@dataclass(frozen=True, slots=True)
class Verified:
    """What a proof has shown: how its position ends if both sides play perfectly."""

    position: Position
    outcome: str
    """The winner, "x" or "o", or "draw". Or "not x" or "not o", if it shows only that this side cannot win."""
    steps: int


def usual(time: float | None, nodes: int | None, seconds: float) -> float | None:
    """Whoever limits the nodes wants a result that repeats, so gets no time that they did not ask for."""
    return seconds if time is None and nodes is None else time


def _answer_block(
    search: Callable[[list[Position], Settings], Answer],
    settings: Settings,
    block: list[Position],
    _first: int,
    threads: int | None,
) -> Answer:
    time, nodes, _, memory, book = settings
    return search(block, (time, nodes, threads, memory, book))


def in_blocks(
    search: Callable[[list[Position], Settings], Answer],
    positions: Iterable[Position | str],
    settings: Settings,
    client: Any,
) -> Iterator[Answer]:
    _native.check_settings(settings)
    return spread(partial(_answer_block, search, settings), positions, _native.read_positions, settings[2], client)


def solve(
    position: Position | str,
    *,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = MEMORY,
    book: bool = False,
) -> Solution:
    """Proves the value for the side to move. It never guesses: if a limit comes first, the value is "unknown".

    `time` is in seconds and `memory` in bytes. With neither `time` nor `nodes` it goes on until it knows. It uses every
    core, unless `threads` says otherwise. With `book` it may look up the opening table.

    >>> solution = qubik.solve("3x3x3")
    >>> solution.value, solution.best
    ('win', 13)
    """
    return Solution(*_native.solve(Position(position), (time, nodes, threads, memory, book)))


def solve_many(
    positions: Iterable[Position | str],
    *,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = MEMORY,
    book: bool = True,
    client: Any = None,
) -> list[Solution]:
    """Solves each position, a thread to each, and gives the solutions in order. A Dask `client` spreads them.

    `time` and `nodes` are for one position, which without them has 10 seconds.

    >>> [solution.value for solution in qubik.solve_many(["3x3", "3x3x3"])]
    ['draw', 'win']
    """
    settings = (usual(time, nodes, TIME_IN_A_BATCH), nodes, threads, memory, book)
    return [Solution(*row) for block in in_blocks(_native.solve_many, positions, settings, client) for row in block]


def analyze(
    position: Position | str,
    *,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = MEMORY,
) -> Analysis:
    """Gives the value of every move: proved where it can be, and else an estimate. Without a limit it has 10 seconds.

    >>> [(move.move, move.value) for move in qubik.analyze("3x3 x.. ... ...").moves[:2]]  # doctest: +ELLIPSIS
    [(4, 'draw'), (..., 'loss')]
    """
    worth, moves = _native.analyze(Position(position), (usual(time, nodes, 10.0), nodes, threads, memory, True))
    return Analysis(*worth, tuple(MoveValue(move, *worth) for move, worth in moves))


def review(
    game: Iterable[Move] | str,
    start: Position | str | None = None,
    *,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = MEMORY,
) -> list[ReviewedMove]:
    """Judges each move of a game, and finds those that threw away a win or a draw. Without a limit it has 4 seconds.

    `game` is the moves from `start`, or from the empty 4x4x4. Or it is a record or a link, which has its own start.

    >>> [(move.judgement, move.threw_away) for move in qubik.review(["a1", "b1"], "3x3")]
    [('sound', None), ('mistake', 'draw')]
    """
    if isinstance(game, str):
        if start is not None:
            raise ValueError("text is read as a record, which has its own start: for another, give the moves as a list")
        start, game = _native.read_record(game)
    settings = (usual(time, nodes, 4.0), nodes, threads, memory, True)
    moves = _native.review(Position() if start is None else Position(start), list(game), settings)
    return [ReviewedMove(move, *worth, judgement, lost, better) for move, worth, judgement, lost, better in moves]


def prove(
    position: Position | str,
    *,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    memory: int = MEMORY,
) -> str:
    """Gives the text of a proof of the position's value, for `verify` or `qubik verify`.

    It raises `TimeoutError` if a limit comes first, and `ValueError` where there is no written proof: under
    most-lines, and for a draw under avoid-line or gravity.

    >>> qubik.verify(qubik.prove("3x3x3")).outcome
    'x'
    """
    return _native.prove(Position(position), (time, nodes, threads, memory, False))


def verify(proof: str | os.PathLike[str], *, threads: int | None = None) -> Verified:
    """Checks a proof against every defence, trusting no search. A wrong one raises `ValueError`.

    `proof` is its text, or the path of its file, which is never all in memory. A text of one line is taken for a path.
    """
    if isinstance(proof, str) and (not proof or "\n" in proof or "\r" in proof):
        return Verified(*_native.verify(proof, threads))
    if isinstance(proof, bytes):
        raise TypeError("a proof is text or a path, not bytes")
    # For Python's own errors, such as FileNotFoundError.
    os.stat(proof)
    return Verified(*_native.verify_file(os.path.abspath(proof), threads))
