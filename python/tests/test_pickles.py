"""Pickles that have been damaged."""

import pickle
import random
from typing import Any

import pytest

import qubik
from qubik.cube import Cube

ODD = [0, -1, 2, 2**31, 2**64, 2**128 - 1, 0.5, float("nan"), 1e308, None, "", b"", [], (), "4x4x4", "\ud800"]


def damaged(value: Any, rng: random.Random) -> Any:
    """With one part changed, however deep it lies."""
    if not value or not isinstance(value, str | tuple | list | dict) or rng.random() < 0.1:
        return rng.choice(ODD)
    if isinstance(value, dict):
        return {**value, **{key: damaged(value[key], rng) for key in rng.sample(sorted(value), 1)}}
    at = rng.randrange(len(value))
    if isinstance(value, str):
        return value[:at] + rng.choice(["", *"xo#.UF9é"]) + value[at + 1 :]
    return type(value)([*value[:at], damaged(value[at], rng), *value[at + 1 :]])


@pytest.mark.parametrize(
    "sample",
    [
        qubik.Batch("3x3 gravity", 3, seed=1, opponent="rules", threads=1),
        qubik.Position("3x3 avoid-line x.. ... ..."),
        qubik.Bot("level2", nodes=100),
        Cube("R U"),
    ],
    ids=lambda sample: type(sample).__name__,
)
def test_a_damaged_pickle_is_refused_or_gives_something_whole(sample: Any) -> None:
    rng, refused = random.Random(1), 0
    make, arguments, state = (*sample.__reduce_ex__(2), None)[:3]
    for _ in range(300):
        try:
            if state is None:
                made = make(*damaged(arguments, rng))
            else:
                made = make(*arguments)
                made.__setstate__(damaged(state, rng))
        except (ValueError, TypeError, OverflowError):
            refused += 1
            continue
        assert pickle.dumps(pickle.loads(pickle.dumps(made))) == pickle.dumps(made)
        if isinstance(made, qubik.Batch):
            made.step(made.random_actions())
    assert refused > 0
