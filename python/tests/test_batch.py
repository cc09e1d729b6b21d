import pickle
from typing import Any

import numpy as np
import pytest

from qubik import Batch, Bot, Position

BOARDS = ["3x3 {} ... .#. ..x", "3x3x3 {}", "4x4x4 {}", "5x5x5 {}", "8x8 {}", "4x4 {} .... .#.. .... o..#"]
RULES = [f"{goal} {fall}" for goal in ["first-line", "most-lines", "avoid-line"] for fall in ["", "gravity"]]


@pytest.mark.parametrize("text", [*(board.format(rules) for board in BOARDS for rules in RULES), "3^5", "2x2"])
def test_it_plays_as_positions_do(text: str) -> None:
    start = Position(text)
    batch, positions, ended = Batch(start, size=3, seed=1), [start] * 3, 0
    while ended < 5:
        assert (batch.observations == [position.observation for position in positions]).all()
        assert (batch.legal == [position.legal for position in positions]).all()
        actions = batch.random_actions()
        rewards, done = batch.step(actions)
        for row, before in enumerate(positions):
            after = before.play(actions[row])
            assert rewards[row] == {None: 0, "draw": 0, before.to_move: 1, after.to_move: -1}[after.outcome]
            assert done[row] == (after.outcome is not None)
            positions[row] = start if done[row] else after
        ended += done.sum()
    assert batch.positions() == positions


@pytest.mark.parametrize("text", ["4x4x4", "5x5x5", "score-four", "3x3 x.. .#. ..."])
def test_random_actions_are_uniform(text: str) -> None:
    legal = Position(text).legal
    counts = np.bincount(Batch(text, size=400 * legal.sum(), seed=1).random_actions(), minlength=legal.size)
    # 400 are expected, give or take 20.
    assert not counts[~legal].any() and 310 < counts[legal].min() <= counts.max() < 490


@pytest.mark.parametrize(
    ("actions", "kind", "cause"),
    [
        ([1, 2, 0], ValueError, "row 2: action 0: a1 is taken"),
        ([1, -1, 1], ValueError, "row 1: 3x3 has no cell with index -1"),
        ([1, 1, 65_537], ValueError, "row 2: 3x3 has no cell with index 65537"),
        (np.array([2**64 - 1, 1, 1], np.uint64), ValueError, "row 0: 3x3 has no cell with index 18446744073709551615"),
        ([1, 2], ValueError, r"shape \(2,\), but this batch needs \(3,\)"),
        ([[1], [2], [3]], ValueError, r"shape \(3, 1\)"),
        (1, ValueError, r"shape \(\)"),
        ([1.0, 2.0, 3.0], TypeError, "integers, not float64"),
        ([True] * 3, TypeError, "integers, not bool"),
        (["b1"] * 3, TypeError, "integers"),
    ],
)
def test_refused_actions_name_their_row_and_change_nothing(actions: Any, kind: type[Exception], cause: str) -> None:
    batch = Batch("3x3 x.. ... ...", size=3, opponent="rules")
    before = pickle.dumps(batch)
    with pytest.raises(kind, match=cause):
        batch.step(actions)
    assert pickle.dumps(batch) == before


def test_actions_may_be_any_array_of_integers() -> None:
    unaligned = np.frombuffer(b"\0" + np.array([0, 2, 4]).tobytes(), np.int64, offset=1)
    kinds = [np.array([0, 2, 4], kind) for kind in ["u1", "i4", ">i8"]]
    given: list[Any] = [(0, 2, 4), np.arange(6)[::2], np.array([4, 2, 0])[::-1], unaligned, *kinds]
    for actions in given:
        batch = Batch("3x3", size=3)
        batch.step(actions)
        assert batch.positions() == [Position("3x3").play(cell) for cell in (0, 2, 4)]


def test_its_arrays_are_the_callers_to_keep_and_change() -> None:
    batch = Batch("3x3", size=2)
    kept = batch.observations
    batch.legal[:] = False
    batch.step([0, 1])
    assert not kept.any() and batch.legal.sum() == 16


def play(batch: Batch, steps: int) -> tuple[list[float], list[Position]]:
    results = [batch.step(batch.random_actions()) for _ in range(steps)]
    return [reward for rewards, done in results for reward in rewards[done].tolist()], batch.positions()


@pytest.mark.parametrize(("first", "sides"), [("agent", {"x"}), ("opponent", {"o"}), ("random", {"x", "o"})])
def test_an_opponent_replies_and_repeats_on_any_threads(first: Any, sides: set[str]) -> None:
    one, two = (Batch("3x3", size=12, seed=1, opponent="level8", first=first, threads=threads) for threads in (1, 2))
    rewards, positions = play(one, 6)
    assert (rewards, positions) == play(two, 6)
    # A perfect player never loses this game.
    assert -1 in rewards and 1 not in rewards
    assert {position.to_move for position in positions} == sides


@pytest.mark.parametrize("opponent", [None, "random", Bot("level2", nodes=500)])
def test_a_pickle_goes_on_as_the_batch_does(opponent: Bot | str | None) -> None:
    first: Any = "random" if opponent else "agent"
    batch = Batch("3x3x3 most-lines gravity", size=4, seed=1, opponent=opponent, first=first)
    play(batch, 9)
    assert play(pickle.loads(pickle.dumps(batch)), 30) == play(batch, 30)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"size": 0}, "size is from 1 to"),
        ({"size": 10**12}, "size is from 1 to"),
        ({"seed": -1}, "seed is from 0"),
        ({"threads": 0}, "threads is from 1"),
        ({"start": "3x3 xxx oo. ..."}, "the game is over"),
        ({"first": "opponent"}, "there is none"),
        ({"first": "x", "opponent": "rules"}, "first is 'agent' or"),
        ({"start": "3x3 xx. oo. ...", "first": "random", "opponent": "rules"}, "one move could end the game"),
    ],
)
def test_a_batch_that_cannot_be_is_refused(arguments: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        Batch(**arguments)
