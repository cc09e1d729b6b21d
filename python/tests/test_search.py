import math
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import qubik
from qubik import Batch, Bot, Position


@cache
def minimax(position: Position) -> int:
    if position.outcome is not None:
        return {"draw": 0, position.to_move: 1}.get(position.outcome, -1)
    return max(-minimax(position.play(move)) for move in position.legal_moves())


def sample(text: str) -> list[Position]:
    batch, positions = Batch(text, size=4, seed=1), []
    for _ in range(8):
        batch.step(batch.random_actions())
        positions += batch.positions()
    return positions


@pytest.mark.parametrize("text", ["3x3", "3x3 avoid-line", "3x3 most-lines", "3x3 first-line gravity"])
def test_every_kind_of_value_agrees_with_minimax(text: str) -> None:
    positions, names = sample(text), ["draw", "win", "loss"]
    assert qubik.labels(iter(positions), threads=2).tolist() == [minimax(position) for position in positions]
    for position, solution, row in zip(
        positions, qubik.solve_many(positions), qubik.move_labels(positions), strict=True
    ):
        moves = {move: -minimax(position.play(move)) for move in position.legal_moves()}
        assert solution.value == names[minimax(position)]
        assert solution.best is not None and moves[solution.best] == minimax(position)
        np.testing.assert_array_equal(row, [moves.get(cell, np.nan) for cell in range(9)])
        assert {it.move: it.value for it in qubik.analyze(position).moves} == {it: names[moves[it]] for it in moves}


def test_batches_use_the_opening_table_and_solve_only_if_asked() -> None:
    assert qubik.labels(["4x4x4", Position().play(1)], nodes=1).tolist() == [1, -1]
    assert [qubik.solve("4x4x4", nodes=1, book=book).value for book in (False, True)] == ["unknown", "win"]


def test_what_is_not_proved_is_unknown() -> None:
    assert qubik.solve("5x5x5", nodes=100).value == qubik.solve("5x5x5", time=0).value == "unknown"
    assert np.isnan(qubik.labels(["5x5x5"], nodes=100)).all()
    with pytest.raises(TimeoutError):
        qubik.prove("5x5x5", nodes=100)


def test_blocks_keep_their_order_and_their_row_numbers() -> None:
    rows: list[Any] = [Position("2x2 xx o."), Position("2x2 x. .o"), Position("2x2 x. .o")] * 5500
    assert qubik.labels(rows).tolist() == [-1, 1, 1] * 5500
    with pytest.raises(ValueError, match="row 16500: .*impossible counts"):
        qubik.labels([*rows, "2x2 xxx."])
    assert (qubik.solve_many([]), qubik.labels([]).shape) == ([], (0,))


@pytest.mark.parametrize(
    ("positions", "options", "kind", "cause"),
    [
        (["3x3", 7], {}, TypeError, "row 1: a position is a Position or its text, not int"),
        (["3x3", "3x3x3"], {}, ValueError, "row 1: its board is"),
        ("3x3", {}, TypeError, "not one text"),
        ([], {"time": math.nan}, ValueError, "time is a number of seconds"),
        ([], {"nodes": -1}, ValueError, "nodes is from 0"),
        ([], {"memory": 64}, ValueError, "memory, in bytes"),
    ],
)
def test_a_refusal_names_its_cause(positions: Any, options: dict[str, Any], kind: type[Exception], cause: str) -> None:
    with pytest.raises(kind, match=cause):
        qubik.move_labels(positions, **options)


def test_a_review_reads_moves_or_a_record() -> None:
    moves = qubik.review(["a1", "b1", 7], "3x3", time=math.inf)
    assert [(move.judgement, move.threw_away) for move in moves] == [
        ("sound", None),
        ("mistake", "draw"),
        ("mistake", "win"),
    ]
    assert moves[1].better == 4
    assert [it.judgement for it in qubik.review('[Position "3x3"]\n1. a1 b1', time=math.inf)] == ["sound", "mistake"]
    with pytest.raises(ValueError, match="row 1: a1 is taken"):
        qubik.review(["a1", "a1"], "3x3")


def test_a_proof_is_checked(tmp_path: Path) -> None:
    proof = qubik.prove("3x3x3")
    assert (qubik.verify(proof).position, qubik.verify(proof).outcome) == (Position("3x3x3"), "x")
    with pytest.raises(FileNotFoundError):
        qubik.verify(str(tmp_path / "proof"))
    (tmp_path / "proof").write_text(proof)
    assert qubik.verify(tmp_path / "proof") == qubik.verify(proof)
    assert qubik.verify(qubik.prove("3x3")).outcome == "draw"
    with pytest.raises(ValueError, match="line|wrong"):
        qubik.verify(proof.replace("winner X", "winner O"))


def test_a_grade_counts_what_minimax_would() -> None:
    positions = sample("3x3")
    grade = qubik.grade(lambda position: position.legal_moves()[0], positions=positions)
    judged = [position for position in positions if minimax(position) >= 0]
    kept = sum(-minimax(position.play(position.legal_moves()[0])) == minimax(position) for position in judged)
    assert (grade.kept, grade.mistakes, grade.lost) == (kept, len(judged) - kept, len(positions) - len(judged))
    assert grade.mistakes and grade.lost and grade.interval[0] < grade.share < grade.interval[1]
    assert [stage.name for stage in grade.stages] == ["opening", "middle", "end"]
    assert sum(stage.kept for stage in grade.stages) == kept and f"{grade.share:.1%}" in str(grade).splitlines()[-1]


def test_the_interval_is_wilsons() -> None:
    # Worked from the roots of (81 / 263 - p)^2 = 1.96^2 p (1 - p) / 263.
    assert qubik.Stage("all", (0, 0), 81, 182, 0, 0).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_grade_counts_the_unsettled_and_names_a_wrong_move() -> None:
    grade = qubik.grade(Bot("random"), positions=["5x5x5"], nodes=100)
    assert (grade.unsettled, grade.interval, math.isnan(grade.share)) == (1, (0, 1), True)
    with pytest.raises(ValueError, match="row 1: the agent gave 0 in .*: a1 is taken"):
        qubik.grade(lambda _: 0, positions=["3x3", "3x3 x.. ... ..."])


@pytest.mark.parametrize("name, value", [("nodes", 1e6), ("memory", "1GB"), ("time", "1s"), ("threads", 1.5)])
def test_a_setting_of_the_wrong_type_is_named(name: str, value: Any) -> None:
    with pytest.raises(TypeError, match=f"^{name} is .*, not {type(value).__name__}"):
        qubik.solve("3x3", **{name: value})
