import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import Run

from qubik import cube
from qubik.cube import Cube

SOLVED = str(Cube())
STATE, OTHER = (str(Cube(cube.scramble(seed=seed))) for seed in (1, 2))
TWISTED = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"
PAINTS = np.array([[240, 240, 240], [200, 20, 30], [20, 160, 70], [240, 220, 30], [250, 120, 20], [20, 60, 200]], "u1")


def test_it_takes_and_gives_what_kociemba_does() -> None:
    turns = cube.solve(STATE)
    assert Cube(STATE).turn(turns).is_solved and len(turns.split(" ")) <= 20
    assert set(turns.split(" ")) <= {face + way for face in "URFDLB" for way in ["", "2", "'"]}
    turns = cube.solve(cubestring=STATE, patternstring=OTHER, max_depth=21)
    assert str(Cube(STATE).turn(turns)) == OTHER and len(turns.split()) <= 21
    assert cube.solve(SOLVED) == cube.solve(STATE, STATE) == ""


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ([TWISTED], {}, "a corner is twisted"),
        ([STATE[:-1]], {}, "there are 53 stickers"),
        ([STATE[:9]], {}, "there are 9 stickers"),
        ([""], {}, "there are 0 stickers"),
        (["R Q"], {}, "column 3"),
        ([STATE, TWISTED], {}, "the pattern: .* twisted"),
        ([STATE, "x"], {}, "centres on other faces"),
        ([STATE, None, 5], {}, "max_depth 5 was not met and cannot be"),
        ([STATE], {"size": 4}, "this is a 3x3x3, but size says 4x4x4"),
        (["R"], {"size": 8}, "size is from 2 to 7"),
        (["R"], {"size": 4, "method": "optimal"}, "not 4x4x4"),
        ([STATE], {"method": "roux"}, "method is 'two-phase' or"),
    ],
)
def test_a_refusal_names_its_cause(arguments: list[Any], options: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        cube.solve(*arguments, **options)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 7])
def test_every_size_is_solved(size: int) -> None:
    # Above 4x4x4, face turns spare the test the build of tables.
    scrambled = Cube(cube.scramble(size if size <= 4 else 3, seed=1), size=size)
    assert not scrambled.is_solved and scrambled.turn(cube.solve(str(scrambled), tables="small")).is_solved


def test_the_other_methods() -> None:
    assert cube.solve("(R2 U2)5", method="optimal") == "R2 U2"
    assert Cube(STATE).turn(cube.solve(STATE, method="beginner")).is_solved
    with pytest.raises(TimeoutError, match="the best has"):
        cube.solve(STATE, method="optimal", time=0)


def test_an_answer_that_is_late_for_its_twenty_turns_is_an_error_unless_more_are_allowed() -> None:
    superflip = Cube("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2")
    with pytest.raises(TimeoutError, match="at most 20 turns .* the best has 2[1-4] turns"):
        cube.solve(superflip, time=0)
    assert superflip.turn(cube.solve(superflip, max_depth=24, time=0)).is_solved


def test_a_seed_gives_the_commands_scramble(run: Run) -> None:
    assert run("cube", "scramble", "--size", "5", "--seed", "7").stdout.strip() == cube.scramble(5, seed=7)


def test_many_are_solved_in_order_or_refused_by_row() -> None:
    assert cube.solve_many([STATE, Cube("R"), OTHER], threads=2) == [cube.solve(STATE), "R'", cube.solve(OTHER)]
    with pytest.raises(ValueError, match="row 1: .* twisted"):
        cube.solve_many([STATE, TWISTED])


def test_another_layout_is_read_with_a_warning() -> None:
    faces = dict(zip("URFDLB", [STATE[at : at + 9] for at in range(0, 54, 9)], strict=True))
    with pytest.warns(UserWarning, match="the state was read"):
        assert str(Cube("".join(faces[face] for face in "ULFRBD"))) == STATE


def test_find() -> None:
    assert cube.find("R U", turns="R U") == ["U' R'"]
    assert cube.find("R U", max_length=1) == []
    assert cube.find(Cube(), target="F2 D") == ["F2 D"]
    assert cube.find("?" * 9 + str(Cube("R"))[9:]) == ["R'"]
    with pytest.raises(ValueError, match="cannot be reached"):
        cube.find("F", turns="R U")
    with pytest.raises(TimeoutError):
        cube.find(STATE, time=0)


def photograph(face: Any) -> Any:
    stickers = np.kron(PAINTS[face], np.pad(np.ones((32, 32, 1), "u1"), [(3, 3), (3, 3), (0, 0)]))
    return np.pad(stickers, [(20, 26), (40, 30), (0, 0)], constant_values=90)


def png(pixels: Any) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", pixels.shape[1], pixels.shape[0], 8, 2, 0, 0, 0)
    data = b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [header, data, b"IEND"]))


def test_scan_reads_arrays_files_and_colours(tmp_path: Path) -> None:
    pictures = [photograph(face) for face in Cube(STATE).stickers]
    for face, picture in zip("URFDLB", pictures, strict=True):
        (tmp_path / f"{face}.png").write_bytes(png(picture))
    from_opencv = [picture[..., ::-1].copy()[..., ::-1] for picture in pictures]
    assert cube.scan(from_opencv, size=3) == cube.scan(sorted(tmp_path.iterdir()), size=3) == cube.Scan(STATE, ())
    assert cube.scan_colours(PAINTS[Cube(STATE).stickers] + 0.3).facelets == STATE

    with pytest.raises(FileNotFoundError):
        cube.scan([tmp_path / "missing.png"] * 6)
    with pytest.raises(ValueError, match=r"picture 5 has the shape \(160, 184\)"):
        cube.scan([*pictures[:5], pictures[5][..., 0]])
    with pytest.raises(ValueError, match="no cube was found in picture 0"):
        cube.scan(np.zeros((6, 16, 16, 3), "u1"))
    with pytest.raises(ValueError, match="no level is above 1"):
        cube.scan_colours(PAINTS[Cube(STATE).stickers] / 255)
