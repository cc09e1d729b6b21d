import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PROGRAM, Run

import qubik


def test_it_answers_and_fails_as_the_native_program_does(run: Run) -> None:
    assert run("--version").stdout == f"qubik {qubik.__version__}\n"
    assert json.loads(run("solve", "3x3", "--json").stdout)["value"] == "draw"
    refused, misused = run("solve", "3x3 xxx"), run("--no-such-flag")
    assert (refused.returncode, refused.stdout) == (1, "") and refused.stderr.startswith("error: ")
    assert misused.returncode == 2 and "Usage: qubik" in misused.stderr


def test_a_game_is_played_to_its_end_and_saved(run: Run) -> None:
    assert "X wins" in run("play", "3x3x3", "--bot", "none", input="1\n4\n2\n5\n3\n").stdout
    assert json.loads(run("history", "--json").stdout)["games"][0]["result"] == "1-0"


def test_a_league_starts_its_entrants(run: Run, tmp_path: Path) -> None:
    engine = shlex.join([*PROGRAM, "engine", "--bot", "rules"])
    times = ["--movetime", "1s", "--grace", "30s", "--startup", "1m"]
    league = run("league", f"ugi:{engine}", "bot:random", *times, "--out", str(tmp_path / "out"), "--json")
    standings = json.loads(league.stdout)["standings"]
    assert [entrant["forfeits"] for entrant in standings] == [0, 0]


def start(*arguments: str) -> "subprocess.Popen[str]":
    pipe = subprocess.PIPE
    return subprocess.Popen([*PROGRAM, *arguments], stdin=pipe, stdout=pipe, stderr=pipe, text=True)


def test_it_ends_quietly_when_its_reader_leaves() -> None:
    with start("cube", "scramble", "--size", "5", "--count", "100000000") as program:
        assert program.stdout and program.stderr and program.stdout.readline()
        program.stdout.close()
        assert (program.wait(60), program.stderr.read()) == (0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")
@pytest.mark.parametrize(
    ("arguments", "line", "status", "said"),
    [(["solve", "--file", "-"], "3x3", 1, "Ctrl-C"), (["engine"], "isready", -signal.SIGINT, "")],
)
def test_ctrl_c_is_the_programs_and_not_pythons(arguments: list[str], line: str, status: int, said: str) -> None:
    # A handler, unlike an ignored signal, is not inherited.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start(*arguments) as program:
        signal.signal(signal.SIGINT, handler)
        assert program.stdin and program.stdout and program.stderr
        print(line, file=program.stdin, flush=True)
        assert program.stdout.readline()
        program.send_signal(signal.SIGINT)
        assert program.wait(60) == status
        errors = program.stderr.read()
        assert said in errors and "Traceback" not in errors


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has keepers")
def test_a_keeper_passes_on_nothing_of_pythons_and_ends_what_an_entrant_leaves(run: Run, tmp_path: Path) -> None:
    script = "grep SigIgn /proc/self/status >ignored; setsid sleep 600 & echo $! >daemon; exec " + shlex.join(PROGRAM)
    run("league", "check", "ugi:" + shlex.join(["sh", "-c", f"{script} engine --bot rules"]), cwd=tmp_path)
    ignored = int((tmp_path / "ignored").read_text().split()[1], 16)
    assert not any(ignored >> (number - 1) & 1 for number in [signal.SIGPIPE, signal.SIGXFSZ])
    assert not Path("/proc", (tmp_path / "daemon").read_text().strip()).exists()
