"""`--cluster` and `client=`, with a real scheduler and workers on machines of their own."""

import json
import os
import re
import shlex
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from conftest import Run
from lab import CONNECT_TIME, HUB, Lab, Process, wait_until, why_there_can_be_no_lab

import qubik
from qubik._cluster.bridge import explain

SCHEDULER = f"tcp://{HUB}:8786"
LEAGUE = ["league", "--position", "3x3", "--seed", "1", "--review", "0", "--lag", "10m", "--json"]
OLD = ["--preload", "import qubik; qubik.__version__ = '0.0.9'"]
# It takes the first free cell. Where STALL names a file that is not there yet, it makes that a link to itself, and
# hangs. Of two that start together, only one can make the link.
BOT = """
import os, sys, time
try:
    os.symlink(f"/proc/{os.getpid()}", os.environ["STALL"])
except (KeyError, FileExistsError):
    print(sys.argv[-1].index("0"))
else:
    time.sleep(600)
"""
HANDIN = """
def move(player, board):
    print("thinking as", player)
    return {}(cell for cell, mark in enumerate(board) if mark == 0)
"""


@pytest.fixture
def lab(tmp_path: Path) -> Iterator[Lab]:
    if reason := why_there_can_be_no_lab():
        pytest.skip(reason)
    lab = Lab(tmp_path)
    yield lab
    lab.close()


def games(folder: Path) -> list[dict[str, Any]]:
    """All that must be the same wherever they were played."""
    lines = [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines()]
    games = [{**line["game"], "seconds": None} for line in lines if "game" in line]
    assert len(games) in (4, 14), "all play all twice, and then there is a final"
    return sorted(games, key=str)


def stalling_league(lab: Lab) -> list[str]:
    """Also plays it without a cluster, into `here`."""
    (lab.folder / "bot.py").write_text(BOT)
    command = shlex.join([sys.executable, "-S", str(lab.folder / "bot.py")])
    league = [*LEAGUE, "a=bot:random", "b=bot:level1", f"c=function:{command}", "d=bot:rules"]
    lab.qubik(*league, "--out", "here").finish()
    assert not any("forfeit" in game for game in games(lab.home / "here"))
    return [*league, "--out", "there", "--cluster", SCHEDULER]


def stalled_bot(file: Path) -> Path:
    """Its folder in /proc."""
    wait_until(file.is_symlink)
    return file.readlink()


def parent(process: Path) -> Path:
    return Path("/proc", (process / "stat").read_text().rpartition(")")[2].split()[1])


def test_workers_come_and_go_and_no_game_is_lost_or_forfeited(lab: Lab) -> None:
    lab.scheduler(SCHEDULER)
    league = lab.qubik(*stalling_league(lab)).wait_for("waiting for a worker")
    (lab.folder / "stale.py").write_text("print(0)")
    lab.worker(SCHEDULER, "stale", first="mount --bind stale.py bot.py")
    league.wait_for("refused worker stale").wait_for("bot.py is not the organiser's")

    # A worker is killed in the middle of a game, and takes the entrant with it.
    killed = lab.worker(SCHEDULER, "killed", STALL=str(lab.folder / "first"))
    bot = stalled_bot(lab.folder / "first")
    killed.popen.kill()
    wait_until(lambda: not bot.exists())

    # The next is told to shut down.
    leaving = lab.worker(SCHEDULER, "leaving", STALL=str(lab.folder / "second"))
    bot = stalled_bot(lab.folder / "second")
    os.killpg(leaving.popen.pid, signal.SIGTERM)
    wait_until(lambda: not bot.exists())

    # The last loses only its referee, as when memory runs out.
    lab.worker(SCHEDULER, "staying", STALL=str(lab.folder / "third"))
    referee = parent(parent(stalled_bot(lab.folder / "third")))
    os.kill(int(referee.name), signal.SIGKILL)

    league.finish()
    assert games(lab.home / "there") == games(lab.home / "here")


def test_a_game_begins_again_if_its_machine_has_stood_still(lab: Lab) -> None:
    command = stalling_league(lab)
    league = lab.qubik(*command[:-1], "local", STALL=str(lab.folder / "stall"))
    referee = int(parent(parent(stalled_bot(lab.folder / "stall"))).name)
    os.kill(referee, signal.SIGSTOP)
    # Any longer would do as well.
    time.sleep(1.5)
    os.kill(referee, signal.SIGCONT)
    league.finish()
    assert games(lab.home / "there") == games(lab.home / "here")


def test_a_killed_coordinator_frees_its_workers_and_goes_on(lab: Lab) -> None:
    scheduler = lab.scheduler(SCHEDULER)
    command, stall = stalling_league(lab), lab.folder / "stall"
    lab.worker(SCHEDULER, "only", STALL=str(stall))
    league = lab.qubik(*command)
    bot = stalled_bot(stall)
    league.kill()
    wait_until(lambda: not bot.exists())

    lab.qubik(*command).finish()
    assert games(lab.home / "there") == games(lab.home / "here")

    batch = lab.qubik("solve", "--file", "-", "--cluster", SCHEDULER)
    batch.type("3x3\n")
    batch.wait_for("draw for X")
    scheduler.kill()
    batch.wait_for(f"error: lost the Dask scheduler at {SCHEDULER}").finish(1)


def test_hand_ins_travel_and_unfit_workers_are_refused_by_name(lab: Lab) -> None:
    (lab.home / "class").mkdir()
    for name, end in [("ada", "min"), ("bo", "max")]:
        (lab.home / "class" / f"{name}.py").write_text(HANDIN.format(end))
    league = [*LEAGUE, "--handins", "class", "--movetime", "1m", "--startup", "1m"]
    lab.qubik(*league, "--out", "here").finish()
    league += ["--out", "there", "--cluster", SCHEDULER]

    lab.scheduler(SCHEDULER)
    lab.worker(SCHEDULER, "old", *OLD)
    lab.worker(SCHEDULER, "bare", first=f"mount --bind /dev/null {shutil.which('bwrap')}")
    refusals = [rf"worker old \(tcp://[\d.:]+\): it has qubik 0.0.9, and this is {qubik.__version__}"]
    refusals.append(r"worker bare \(tcp://[\d.:]+\): .*sandbox")
    said = lab.qubik(*league).finish(1).errors
    assert "every worker is refused" in said and all(re.search(refusal, said) for refusal in refusals), said

    lab.worker(SCHEDULER, "sound")
    said = lab.qubik(*league).finish().errors
    assert all(len(re.findall(f"refused {refusal}", said)) == 1 for refusal in refusals), said
    assert games(lab.home / "there") == games(lab.home / "here")
    assert not any("forfeit" in game for game in games(lab.home / "there"))
    logs = list((lab.home / "here" / "logs").iterdir())
    assert len(logs) == 2
    for log in logs:
        lines = sorted((lab.home / "there" / "logs" / log.name).read_text().splitlines())
        assert lines and lines == sorted(log.read_text().splitlines())


FULL_DISK = """import qubik._cluster.program as it
def work(*_): raise it.Unfit("the disk is full")
it.ProgramStation.work = work"""


def test_a_worker_that_fails_is_refused_and_the_others_go_on(lab: Lab) -> None:
    lab.scheduler(SCHEDULER)
    command = stalling_league(lab)
    lab.worker(SCHEDULER, "full", "--preload", FULL_DISK)
    assert re.search("a job failed on worker full .*: the disk is full", lab.qubik(*command).finish(1).errors)
    lab.worker(SCHEDULER, "sound", STALL=str(lab.folder / "stall"))
    league = lab.qubik(*command).wait_for("refused worker full")
    os.kill(int(parent(parent(stalled_bot(lab.folder / "stall"))).name), signal.SIGKILL)
    assert league.finish().errors.count("refused") == 1
    assert games(lab.home / "there") == games(lab.home / "here")


def answers(batch: Process, *fields: str) -> list[list[object]]:
    return [[json.loads(line).get(field) for field in fields] for line in batch.output.splitlines()]


@pytest.mark.parametrize(
    ("command", "lines", "fields"),
    [
        (["solve"], ["Title", "3x3x3", "", "3x3 xo. ... ...", "3x3 xx", *["3x3"] * 200], ["value"]),
        (["analyze", "--moves", "a1"], ["3x3", "3x3 x.. ... ..."], ["value", "position"]),
        (["cube", "solve", "--method", "cfop", "--max-length", "0"], ["R U", "R R'"], ["solution", "bound_met"]),
    ],
)
def test_a_batch_is_answered_as_it_is_here(lab: Lab, command: list[str], lines: list[str], fields: list[str]) -> None:
    (lab.home / "lines.txt").write_text("\n".join(lines))
    command, fields = [*command, "--file", "lines.txt", "--time", "10m", "--json"], ["line", "input", "error", *fields]
    here, there = lab.qubik(*command).finish(1), lab.qubik(*command, "--cluster", "local").finish(1)
    assert answers(there, *fields) == answers(here, *fields)
    assert len(answers(there)) == len([line for line in lines if line])
    assert there.errors == here.errors


def test_the_parts_of_a_proof_are_joined_here(lab: Lab) -> None:
    lab.scheduler(SCHEDULER)
    lab.worker(SCHEDULER, "only")
    solve = ["solve", "4x4", "--part-nodes", "1000", "--resume", "run", "--proof", "proof", "--cluster", SCHEDULER]
    assert lab.qubik(*solve).finish().output.startswith("draw for X")
    assert len(list((lab.home / "run" / "parts").iterdir())) > 1
    assert "neither side can win" in lab.qubik("verify", "proof").finish().output


BATCHES = """
import sys, time, warnings, distributed, numpy, pytest, qubik
client = distributed.Client(sys.argv[1])
positions = [qubik.Position("3x3").play(a).play(b) for a in range(9) for b in range(9) if a != b]
with pytest.warns(RuntimeWarning, match="refused worker old .*it has qubik 0.0.9"):
    solutions = qubik.solve_many(iter(positions), client=client)
warnings.simplefilter("ignore")
assert [it.value for it in solutions] == [it.value for it in qubik.solve_many(positions)]
numpy.testing.assert_equal(qubik.move_labels(positions, client=client), qubik.move_labels(positions))
assert qubik.grade(qubik.Bot("level8", nodes=100_000), "3x3", count=20, client=client).share == 1
assert qubik.solve_many([], client=client) == []
cubes = ["R U", "F2", "D' L"]
assert qubik.cube.solve_many(cubes, method="cfop", client=client) == qubik.cube.solve_many(cubes, method="cfop")
with pytest.raises(ValueError, match="row 2"):
    qubik.labels(["3x3", "3x3", "nonsense"], client=client)
# A station that was not dismissed would stay for two minutes.
deadline = time.monotonic() + 60
while any(client.run(lambda dask_worker: [it for it in dask_worker.plugins if "qubik" in it]).values()):
    assert time.monotonic() < deadline
    time.sleep(0.1)
"""
# With no time for the muster, every worker is a slow one.
ALL_REFUSED = """
import sys, distributed, pytest, qubik, qubik._cluster.run
qubik._cluster.run.MUSTER_SECONDS = 0
with pytest.raises(RuntimeError, match="every worker is refused"):
    qubik.labels(["3x3"], client=distributed.Client(sys.argv[1]))
"""


def test_pythons_batches_take_a_client(lab: Lab) -> None:
    lab.scheduler(SCHEDULER)
    lab.worker(SCHEDULER, "old", *OLD)
    lab.python("-c", ALL_REFUSED, SCHEDULER).finish()
    lab.worker(SCHEDULER, "sound")
    lab.python("-c", BATCHES, SCHEDULER).finish()


def test_tls_admits_only_those_with_a_certificate(lab: Lab) -> None:
    def settings(name: str) -> dict[str, str]:
        key, certificate = str(lab.folder / f"{name}.key"), str(lab.folder / f"{name}.pem")
        make = f"openssl req -x509 -newkey ed25519 -nodes -days 30 -subj /CN=qubik -keyout {key} -out {certificate}"
        subprocess.run(make.split(), check=True, capture_output=True)
        names = {"REQUIRE_ENCRYPTION": "True", "TLS__CA_FILE": str(lab.folder / "lab.pem")}
        for role in ["SCHEDULER", "WORKER", "CLIENT"]:
            names |= {f"TLS__{role}__CERT": certificate, f"TLS__{role}__KEY": key}
        return {f"DASK_DISTRIBUTED__COMM__{name}": value for name, value in names.items()}

    ours, strangers, address = settings("lab"), settings("stranger"), f"tls://{HUB}:8786"
    lab.scheduler(address, **ours)
    lab.worker(address, "sound", **ours)
    (lab.home / "lines.txt").write_text("3x3")
    solve = ["solve", "--file", "lines.txt", "--cluster"]
    refused = [lab.qubik(*solve, address, **strangers), lab.qubik(*solve, address), lab.qubik(*solve, SCHEDULER)]
    assert lab.qubik(*solve, address, **ours).finish().output.startswith("draw for X")
    for attempt in refused:
        assert re.fullmatch("(?i)error: cannot reach a Dask scheduler at .*certificate.*\n", attempt.finish(1).errors)


@pytest.mark.parametrize(
    "cause",
    [
        ssl.SSLEOFError(8, "EOF occurred in violation of protocol"),
        ssl.SSLZeroReturnError(6, "TLS/SSL connection has been closed (EOF)"),
        ssl.SSLSyscallError(5, "Some I/O error occurred"),
        ConnectionResetError(104, "Connection reset by peer"),
        BrokenPipeError(32, "Broken pipe"),
    ],
)
def test_every_kind_of_hang_up_points_to_the_certificate(cause: OSError) -> None:
    error = OSError()
    error.__cause__ = cause
    assert explain(error, SCHEDULER) == "it hung up. If it uses TLS, give tls:// and a certificate that it trusts"


def test_a_damaged_certificate_is_not_taken_for_a_hang_up() -> None:
    assert explain(ssl.SSLError(9, "[SSL] PEM lib"), SCHEDULER) == "[SSL] PEM lib"


def test_a_refusal_is_named_even_if_dasks_last_attempt_ran_out_of_time() -> None:
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert explain(TimeoutError(), address) == "Connection refused"
        ours.listen()
        assert explain(TimeoutError(), address) == "it does not answer"


def test_an_unreachable_scheduler_is_a_clear_error(lab: Lab) -> None:
    listen = f"import socket; it = socket.create_server(('{HUB}', 2)); print('listening', flush=True); input()"
    lab.python("-c", listen).wait_for("listening")
    causes = {f"tcp://{HUB}:1": "Connection refused", f"tcp://{HUB}:2": "it does not answer"}
    league = [*LEAGUE, "bot:random", "bot:rules", "--cluster"]
    attempts = {
        address: lab.qubik(*league, address, "--out", address[-1], **{CONNECT_TIME: "2s"}) for address in causes
    }
    for address, attempt in attempts.items():
        assert f"error: cannot reach a Dask scheduler at {address}: {causes[address]}" in attempt.finish(1).errors


def test_a_program_without_the_extra_says_so(run: Run, tmp_path: Path) -> None:
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['dask'] = sys.modules['distributed'] = None")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    done = run("solve", "--file", "-", "--cluster", "local", input="3x3", env=os.environ | {"PYTHONPATH": path})
    assert done.returncode == 1 and 'pip install ".[cluster]"' in done.stderr
