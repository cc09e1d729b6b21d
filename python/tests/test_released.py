"""What release 0.2.0 pickled, which every later one must load."""

import pickle
from pathlib import Path
from typing import Any

import pytest

from qubik import Bot, MoveValue, Position, ReviewedMove, Solution, Stage, Verified
from qubik.cube import Cube


@pytest.fixture
def kept() -> Any:
    return pickle.loads((Path(__file__).parents[2] / "tests/data/version-2/values.pickle").read_bytes())


def test_a_position_a_bot_and_a_cube_load(kept: Any) -> None:
    assert kept["position"] == Position("3x3 avoid-line gravity ... .#. x..")
    assert kept["bot"] == Bot("level8", time=0.25, nodes=9)
    assert kept["cube"] == Cube("Rw", size=4)


def test_a_batch_keeps_its_games_and_its_random_state(kept: Any) -> None:
    assert kept["batch"].positions() == [Position("3x3 gravity ... ... .xo"), Position("3x3 gravity ... .o. .x.")]
    assert kept["batch"].random_actions().tolist() == [4, 6]


def test_results_load(kept: Any) -> None:
    assert kept["solution"] == Solution("win", 6, None, 5, 27)
    assert (kept["analysis"].within, kept["analysis"].moves[-1]) == (3, MoveValue(3, "loss", 3, None, None))
    assert kept["review"][1] == ReviewedMove(8, "loss", 3, None, None, "mistake", "draw", 4)
    assert kept["verified"] == Verified(Position("3x3 x.. ... ..o"), "x", 1)
    assert (kept["grade"].kept, kept["grade"].stages[0]) == (4, Stage("opening", (1, 1), 1, 1, 0, 0))
