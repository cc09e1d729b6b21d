import copy
import pickle
import random
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest

import qubik
from qubik import Bot, Position


def test_a_move_gives_a_new_position_and_may_be_a_name_or_any_integer() -> None:
    start = Position("4x4x4")
    assert start.play("2b2") == start.play(21) == start.play(np.uint8(21)) != start == Position()
    after = start.play(21)
    assert (after.to_move, after.outcome, after.cells[1, 1, 1], after.observation[1, 1, 1, 1]) == ("o", None, 1, 1)
    assert after.legal_moves() == np.flatnonzero(after.legal).tolist() == [*range(21), *range(22, 64)]
    assert (start.shape, start.goal, start.gravity, start.lines().shape) == ((4, 4, 4), "first-line", False, (76, 4))


def test_text_is_read_as_the_commands_read_it() -> None:
    position = Position("3x3x3").play("1a1").play("2c3").play("3b1")
    assert Position(position.diagram()) == position
    with pytest.raises(ValueError, match="'bad' is not a position"):
        Position("bad")
    with pytest.warns(UserWarning, match="the board has no labels"):
        Position("x.. .o. ...\n... ... ..x\n... ... ...")


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("3x3 xxx oo. ...", "x"),
        ("3x3 avoid-line xxx oo. ...", "o"),
        ("3x3 xox xox oxo", "draw"),
        ("3x3 xx. oo. ...", None),
    ],
)
def test_outcomes(text: str, outcome: str | None) -> None:
    position = Position(text)
    assert (position.outcome, bool(position.legal_moves())) == (outcome, outcome is None)


@pytest.mark.parametrize(
    ("text", "move", "kind", "cause"),
    [
        ("3x3 x.. ... ...", 0, ValueError, "a1 is taken"),
        ("3x3 #.. ... ...", "a1", ValueError, "a1 is blocked"),
        ("score-four", 0, ValueError, "would fall to 4a1"),
        ("3x3 xxx oo. ...", 8, ValueError, "the game is over"),
        ("3x3", -1, ValueError, "no cell with index -1"),
        ("3x3", 1 << 70, ValueError, "no cell with index"),
        ("3x3", "z9", ValueError, "'z9' is not a cell"),
        ("3x3", 1.0, TypeError, "not float"),
        ("3x3", True, TypeError, "not bool"),
        ("3x3", None, TypeError, "not NoneType"),
    ],
)
def test_a_refused_move_names_its_cause(text: str, move: Any, kind: type[Exception], cause: str) -> None:
    with pytest.raises(kind, match=cause):
        Position(text).play(move)


@pytest.mark.parametrize(("text", "count"), [("4x4x4", 192), ("score-four", 8), ("3x3 most-lines", 8)])
def test_symmetries_move_the_arrays_as_their_rows_say(text: str, count: int) -> None:
    position, rng = Position(text), random.Random(1)
    for _ in range(4):
        position = position.play(rng.choice(position.legal_moves()))
    images, rows = position.symmetries(), position.permutations()
    assert len(images) == len(rows) == count and images[0] == position
    for image, row in zip(images, rows, strict=True):
        assert (image.cells.ravel() == position.cells.ravel()[row]).all() and (image.legal == position.legal[row]).all()
    assert {image.canonical() for image in images[:10]} == {position.canonical()} <= set(images)


def test_values_pickle_hash_and_print_as_themselves() -> None:
    position, impossible = Position("3x3 avoid-line gravity ... .#. x.."), qubik.cube.Cube("U" * 54)
    for value in [position, Bot("level8", time=0.25, nodes=9), Bot("rules"), qubik.cube.Cube("Rw", size=4), impossible]:
        assert eval(repr(value), {**vars(qubik), "Cube": qubik.cube.Cube}) == value
        assert len({value, pickle.loads(pickle.dumps(value)), copy.deepcopy(value)}) == 1
    answers = [qubik.solve(position), qubik.analyze(position), *qubik.review([0], "3x3")]
    for answer in [*answers, qubik.grade(Bot("rules"), "3x3", count=5), qubik.verify(qubik.prove("3x3x3"))]:
        assert len({answer, pickle.loads(pickle.dumps(answer))}) == 1


def test_boards_and_cubes_draw_themselves() -> None:
    boards = [Position(text) for text in ["3x3", "4x4x4", "score-four", "3^4"]]
    for svg in [*(board._repr_svg_() for board in boards), qubik.cube.Cube("R", size=5)._repr_svg_()]:
        assert len(ElementTree.fromstring(svg).findall("{http://www.w3.org/2000/svg}path")) >= 9
    assert boards[1]._repr_svg_() != boards[1].play(0)._repr_svg_()


def test_a_bot_repeats_with_a_seed_and_refuses_a_finished_game() -> None:
    for bot in [Bot("random"), Bot("level2", nodes=100_000)]:
        moves = [[bot.choose("4x4x4", seed=seed) for seed in range(10)] for _ in range(2)]
        assert moves[0] == moves[1] and len(set(moves[0])) > 1
        with pytest.raises(ValueError, match="the game is over"):
            bot("3x3 xxx oo. ...")
    with pytest.raises(ValueError, match="is not a bot"):
        Bot("level9")
