import json
import shlex
from pathlib import Path

from conftest import PROGRAM, Run

import qubik


def test_it_answers_and_fails_as_the_native_program_does(run: Run) -> None:
    assert run("--version").stdout == f"qubik {qubik.__version__}\n"
    assert json.loads(run("solve", "3x3", "--json").stdout)["value"] == "draw"
    refused, misused = run("solve", "3x3 xxx"), run("--no-such-flag")
    assert (refused.returncode, refused.stdout) == (1, "") and refused.stderr.startswith("error: ")
    assert misused.returncode == 2 and "Usage: qubik" in misused.stderr


def test_a_league_starts_its_entrants(run: Run, tmp_path: Path) -> None:
    engine = shlex.join([*PROGRAM, "engine", "--bot", "rules"])
    league = run(
        "league",
        f"ugi:{engine}",
        "bot:random",
        "--movetime",
        "1s",
        "--grace",
        "30s",
        "--out",
        str(tmp_path / "out"),
        "--json",
    )
    standings = json.loads(league.stdout)["standings"]
    assert [entrant["forfeits"] for entrant in standings] == [0, 0]
