"""Measures an agent against perfect play."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from . import _native
from ._labels import labels
from ._native import Bot, Position
from ._search import Move
from ._spread import LOCAL_BLOCK, blocks

# For intervals of 95%.
DEVIATIONS = 1.959964
USUAL_NODES = 1_000_000
# Random moves, so that the games differ, and then a bot that blocks, so that they reach a late stage.
RANDOM_MOVES = 4
SPARRER = "level3"


@dataclass(frozen=True, slots=True)
class Stage:
    """An agent's results in the positions that have from `pieces[0]` to `pieces[1]` pieces."""

    name: str
    pieces: tuple[int, int]
    kept: int
    """Moves that are proved to keep a win or a draw."""
    mistakes: int
    """Moves that are proved to throw one away."""
    unsettled: int
    """Positions where the limit came before the value of the position, or of the move."""
    lost: int
    """Positions that were lost already, where no move is better than another."""

    @property
    def share(self) -> float:
        """Of the moves that were kept or mistakes, the part that were kept. NaN if there were none."""
        judged = self.kept + self.mistakes
        return self.kept / judged if judged else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share."""
        judged, square = self.kept + self.mistakes, DEVIATIONS**2
        if not judged:
            return 0.0, 1.0
        middle = (self.kept + square / 2) / (judged + square)
        reach = DEVIATIONS * math.sqrt(self.kept * self.mistakes / judged + square / 4) / (judged + square)
        return middle - reach if self.kept else 0.0, middle + reach if self.mistakes else 1.0


@dataclass(frozen=True, slots=True)
class Grade(Stage):
    """An agent's results in all the positions, and by stage of the game. It prints as a table."""

    stages: tuple[Stage, ...]
    """The opening, the middle and the end, each with about a third of the positions. An empty one is left out."""

    def __str__(self) -> str:
        def row(stage: Stage) -> list[object]:
            low, high = stage.interval
            share = ["-", "-"] if math.isnan(stage.share) else [f"{stage.share:.1%}", f"{low:.1%} to {high:.1%}"]
            pieces = f"{stage.pieces[0]}-{stage.pieces[1]}"
            return [stage.name, pieces, *share, stage.kept, stage.mistakes, stage.unsettled, stage.lost]

        heading = ["stage", "pieces", "share", "95% interval", "kept", "mistakes", "unsettled", "lost"]
        rows: list[Sequence[object]] = [heading, *(row(stage) for stage in (*self.stages, self))]
        return "\n".join("{:<7} {:>7} {:>7} {:>17} {:>6} {:>9} {:>10} {:>6}".format(*row) for row in rows)


@lru_cache(maxsize=4)
def _sample(start: Position, count: int, seed: int) -> tuple[Position, ...]:
    """One position from each game, so that they are independent, as the interval supposes."""
    rng, opener, sparrer = random.Random(seed), Bot("random"), Bot(SPARRER, nodes=100_000)

    def draw() -> Position:
        position, seen = start, list[Position]()
        while position.outcome is None:
            bot = opener if len(seen) < RANDOM_MOVES else sparrer
            seen.append(position)
            position = position.play(bot.choose(position, seed=rng.getrandbits(64)))
        return rng.choice(seen)

    return tuple(draw() for _ in range(count))


# What the last call proved, or could not. Grading during training meets the same positions again and again.
_remembered: tuple[object, dict[Position, float]] = (None, {})


def _moved(agent: Callable[[Position], Move], position: Position, row: int) -> Position:
    move = agent(position)
    try:
        return position.play(move)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"row {row}: the agent gave {move!r} in '{position}': {error}") from None


def _stages(pieces: Sequence[int], results: Sequence[str]) -> Grade:
    def counts(name: str, low: int, high: int) -> tuple[str, tuple[int, int], int, int, int, int]:
        own = [result for count, result in zip(pieces, results, strict=True) if low <= count <= high]
        return name, (low, high), own.count("kept"), own.count("mistake"), own.count("unsettled"), own.count("lost")

    ordered = sorted(pieces)
    tops = [ordered[(len(ordered) - 1) * third // 3] for third in (1, 2, 3)]
    spans = zip(["opening", "middle", "end"], [ordered[0], tops[0] + 1, tops[1] + 1], tops, strict=True)
    stages = tuple(Stage(*counts(name, low, high)) for name, low, high in spans if low <= high)
    return Grade(*counts("all", ordered[0], ordered[-1]), stages)


def grade(
    agent: Callable[[Position], Move],
    start: Position | str | None = None,
    *,
    count: int = 1000,
    seed: int = 0,
    positions: Iterable[Position | str] | None = None,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    client: Any = None,
) -> Grade:
    """Gives the share of an agent's moves that keep the value of their position, by stage of the game.

    `agent(position)` returns a move. It is asked about `count` positions from games between weak bots, which begin at
    `start` or the empty 4x4x4. They depend only on the `seed`, so grades compare. Or give your own `positions`. `time`
    and `nodes` limit each search, which without them has a million nodes. The agent runs only in the calling thread.

    >>> grade = qubik.grade(qubik.Bot("level8", nodes=100_000), "3x3", count=50)
    >>> grade.share, grade.unsettled
    (1.0, 0)
    """
    global _remembered
    if not callable(agent):
        raise TypeError(f"an agent is a function from a position to a move, not {type(agent).__name__}")
    if isinstance(positions, str):
        raise TypeError("positions is a list of them, and not one text")
    if positions is not None and start is not None:
        raise ValueError("give a start or positions, and not both")
    if positions is not None:
        exam = tuple(it for block in blocks(positions, LOCAL_BLOCK, _native.read_positions) for it in block)
    elif (first := Position() if start is None else Position(start)).outcome is None:
        exam = _sample(first, count, seed)
    else:
        raise ValueError("the game is over at the start")
    if not exam:
        raise ValueError("there are no positions to grade on")
    for row, position in enumerate(exam):
        if position.outcome is not None:
            raise ValueError(f"row {row}: the game is over in '{position}'")

    nodes = USUAL_NODES if time is None and nodes is None else nodes
    limits, values = _remembered
    values = dict(values) if limits == (time, nodes) else {}

    def settle(wanted: Iterable[Position]) -> None:
        fresh = [position for position in dict.fromkeys(wanted) if position not in values]
        found = labels(fresh, time=time, nodes=nodes, threads=threads, client=client)
        values.update(zip(fresh, found.tolist(), strict=True))

    settle(exam)
    # A position of unknown value is not asked about. Only a good move could settle it, which would flatter the agent.
    after = {row: _moved(agent, position, row) for row, position in enumerate(exam) if values[position] >= 0}
    settle(after.values())
    _remembered = (time, nodes), {position: values[position] for position in (*exam, *after.values())}

    def result(row: int, position: Position) -> str:
        if values[position] < 0:
            return "lost"
        if row not in after or math.isnan(values[after[row]]):
            return "unsettled"
        return "kept" if -values[after[row]] == values[position] else "mistake"

    pieces = [int(np.count_nonzero(position.observation)) for position in exam]
    return _stages(pieces, [result(row, position) for row, position in enumerate(exam)])
