"""What a cluster costs. It needs Linux, and `pip install ".[cluster]"`.

python benches/cluster.py beside [ARGUMENTS]   two one-core workers beside `--jobs 2`, on a league of a minute or more
python benches/cluster.py crowd [SECONDS]      how busy one coordinator keeps 200 simulated workers, and its memory
"""

import asyncio
import contextlib
import json
import logging
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import dask
import psutil  # type: ignore[import-untyped]
from distributed import Client, Worker

from qubik._cluster import program

QUBIK, DASK = [sys.executable, "-m", "qubik"], [sys.executable, "-m", "dask"]
NO_PAGE = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
LEAGUE = ["bot:level5", "bot:level6", "bot:level7", "--openings", "random", "--review", "0"]
LEAGUE_SECONDS = 75
CROWD, GAME_SECONDS, WARM_UP_SECONDS = 200, 1.0, 10.0


@contextlib.contextmanager
def running(*command: object, **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
    with subprocess.Popen([str(word) for word in command], **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def scheduler(folder: Path) -> Iterator[tuple[Any, int]]:
    file = folder / "scheduler.json"
    command = [*DASK, "scheduler", "--host=127.0.0.1", "--port=0", "--scheduler-file", file, *NO_PAGE]
    with running(*command) as process, Client(scheduler_file=str(file)) as client:
        yield client, process.pid


def games(folder: Path) -> list[str]:
    lines = map(json.loads, (folder / "games.jsonl").read_text().splitlines())
    return sorted(str({**line["game"], "seconds": None}) for line in lines if "game" in line)


def beside(folder: Path, arguments: list[str]) -> None:
    def play(name: str, *options: str) -> float:
        started, league = time.perf_counter(), ["league", "--seed", "1", "--out", str(folder / name)]
        subprocess.run([*QUBIK, *league, *options], check=True, capture_output=True)
        return time.perf_counter() - started

    # Everything shares these two, the scheduler and the coordinator too.
    cores = sorted(os.sched_getaffinity(0))[:2]
    os.sched_setaffinity(0, cores)
    pairs = 10
    while not arguments:
        trial = play(f"trial-{pairs}", *LEAGUE, "--games", str(2 * pairs), "--jobs", "2")
        if trial > LEAGUE_SECONDS / 20:
            arguments = [*LEAGUE, "--games", str(2 * round(pairs * LEAGUE_SECONDS / trial))]
        pairs *= 3
    here = play("here", *arguments, "--jobs", "2")
    with scheduler(folder) as (client, _), contextlib.ExitStack() as workers:
        for core in cores:
            worker = [*DASK, "worker", client.scheduler.address, "--nthreads=1", *NO_PAGE]
            workers.enter_context(running("taskset", "--cpu-list", core, *worker))
        client.wait_for_workers(2)
        there = play("there", *arguments, "--cluster", client.scheduler.address)
    count = len(games(folder / "here"))
    assert count and games(folder / "here") == games(folder / "there")
    print(f"{count} games. --jobs 2: {here:.1f} s. Two workers: {there:.1f} s, or {there / here - 1:+.1%}")


def simulate(address: str) -> None:
    """Real Dask workers in one process. They share one referee, whose every game is drawn out to a second."""
    referee: list[program.Child] = []
    turn, real = threading.Lock(), program.Child

    class Child:
        def __init__(self, opening: bytes) -> None:
            self.job = b""
            with turn:
                if not referee:
                    referee.append(real(opening))
                    referee[0].answer()

        def send(self, line: bytes) -> None:
            self.job = line if line.startswith(b"job") else self.job

        def answer(self, tell: Callable[[bytes], None] = lambda news: None) -> bytes:
            if not self.job:
                return b""
            started, bundle = time.time(), json.loads(self.job.removeprefix(b"job "))
            with turn:
                referee[0].send(self.job)
                results = json.loads(referee[0].answer())
            seconds, between = len(results["done"]) * GAME_SECONDS, max(0.5, bundle["aim"]["secs"] / 2)
            while (left := started + seconds - time.time()) > 0:
                time.sleep(min(left, between))
                if left > between:
                    tell(json.dumps([bundle["jobs"][0][0], [0, 21, 42, 5, 9, 17, 33, 48]]).encode())
            # Any time past the games' seconds is the simulation's own, and does not count as busy.
            for game in range(len(results["done"])):
                os.write(1, f"{started + game * GAME_SECONDS}\n".encode())
            return json.dumps({**results, "time": {"secs": int(seconds), "nanos": 0}}).encode()

        def hang_up(self) -> None:
            pass

        end = hang_up

    async def serve() -> None:
        quiet: dict[str, Any] = {"dashboard": False, "dashboard_address": "127.0.0.1:0", "memory_limit": 0}
        await asyncio.gather(*(Worker(address, nthreads=1, host="127.0.0.1", **quiet) for _ in range(CROWD)))
        await asyncio.Event().wait()

    program.Child = Child  # type: ignore[assignment,misc]
    logging.disable(logging.WARNING)
    # What a worker does to watch itself would be on a processor of its own.
    watching = {"admin.tick.interval": "10s", "admin.system-monitor.interval": "1h", "worker.profile.enabled": False}
    dask.config.set({f"distributed.{name}": value for name, value in watching.items()})
    asyncio.run(serve())


def crowd(folder: Path, seconds: float) -> None:
    starts = folder / "starts"
    with scheduler(folder) as (client, scheduler_id), starts.open("w") as log:
        address = client.scheduler.address
        with running(sys.executable, __file__, "simulate", address, stdout=log, stderr=None) as simulation:
            client.wait_for_workers(CROWD)
            entrants = [f"bot{number}=bot:random" for number in range(60)]
            league = ["league", *entrants, "--games", "100", "--out", folder / "out", "--cluster", address]
            with running(*QUBIK, *league, stderr=None) as coordinator:
                while not starts.stat().st_size:
                    assert coordinator.poll() is None
                    time.sleep(0.1)
                time.sleep(WARM_UP_SECONDS)
                (bridge,) = psutil.Process(coordinator.pid).children()
                watched = {"qubik": psutil.Process(coordinator.pid), "its client": bridge}
                watched["the scheduler"] = psutil.Process(scheduler_id)
                watched["the simulated workers"] = psutil.Process(simulation.pid)
                began, spent = time.time(), {name: sum(it.cpu_times()[:2]) for name, it in watched.items()}
                sizes: dict[str, list[int]] = {name: [] for name in watched}
                for _ in range(4):
                    time.sleep(seconds / 4)
                    for name, process in watched.items():
                        sizes[name].append(process.memory_info().rss // 10**6)
                ended = time.time()
                spent = {name: sum(it.cpu_times()[:2]) - spent[name] for name, it in watched.items()}
                # Until the games that were under way have been noted.
                time.sleep(WARM_UP_SECONDS)
    times = map(float, starts.read_text().split())
    busy = sum(max(0, min(start + GAME_SECONDS, ended) - max(start, began)) for start in times)
    print(f"{CROWD} workers were {busy / CROWD / (ended - began):.1%} busy, with {busy / GAME_SECONDS:.0f} games")
    for name, megabytes in sizes.items():
        print(f"{name}: {spent[name] / (ended - began):.0%} of a core; MB after each quarter: {megabytes}")


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        match sys.argv[1:]:
            case ["beside", *arguments]:
                beside(Path(folder), arguments)
            case ["crowd", *seconds]:
                crowd(Path(folder), float(seconds[0]) if seconds else 120)
            case ["simulate", address]:
                simulate(address)
            case _:
                sys.exit(__doc__)


if __name__ == "__main__":
    main()
