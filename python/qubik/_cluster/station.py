"""What a run keeps on each of its workers."""

import asyncio
import time
from typing import Any, Literal

from dask.typing import Key
from distributed import Worker, WorkerPlugin, get_worker

# A client that is killed cannot dismiss its stations, so one that gets no job for so long leaves by itself.
IDLE_SECONDS = 120.0

Reply = tuple[Literal["done", "unfit", "absent"], bytes]


class Unfit(Exception):
    """This worker cannot do the run's jobs, though another may."""


class Stopped(Exception):
    """The job was given up, since it was cancelled or its worker is leaving."""


class Station(WorkerPlugin):
    """Does one run's jobs on one worker.

    It is added to each worker in turn, and not registered with the scheduler, which would keep it for ever after a
    client was killed, and would hand it to workers that nobody has checked.
    """

    def __init__(self, name: str) -> None:
        self.name = name

    def open(self) -> None:
        """Gets ready for jobs, on a thread of its own, or raises `Unfit`."""

    def work(self, key: Key, job: bytes) -> bytes:
        """Does a job, on one of the worker's threads. Dask tries again after any error but `Unfit` and `Stopped`."""
        raise NotImplementedError

    def close(self) -> None:
        """Stops every job and frees what `open` took."""

    def setup(self, worker: Worker) -> None:
        self.worker, self.last_used = worker, time.monotonic()
        self._expiry = asyncio.ensure_future(self._expire())

    async def teardown(self, worker: Worker) -> None:
        if self._expiry is not asyncio.current_task():
            self._expiry.cancel()
        await asyncio.to_thread(self.close)

    async def _expire(self) -> None:
        while time.monotonic() < self.last_used + IDLE_SECONDS:
            await asyncio.sleep(IDLE_SECONDS / 4)
            if any(isinstance(key, tuple) and key[0] == self.name for key in self.worker.state.tasks):
                self.last_used = time.monotonic()
        await dismiss(self.name, self.worker)


async def enrol(station: Station, dask_worker: Worker) -> str | None:
    """Says why the worker cannot take part, if it cannot."""
    if station.name not in dask_worker.plugins:
        try:
            await asyncio.to_thread(station.open)
        except Unfit as reason:
            return str(reason)
        await dask_worker.plugin_add(station, name=station.name, catch_errors=False)
    return None


async def dismiss(name: str, dask_worker: Worker) -> None:
    if name in dask_worker.plugins:
        await dask_worker.plugin_remove(name)


def work(name: str, job: bytes) -> tuple[str, Reply]:
    """The task that Dask runs for each job. It also says which worker ran it."""
    worker = get_worker()
    station: Any = worker.plugins.get(name)
    try:
        if station is None:
            raise Stopped
        station.last_used = time.monotonic()
        return worker.address, ("done", station.work(worker.get_current_task(), job))
    except Stopped:
        return worker.address, ("absent", b"")
    except Unfit as reason:
        return worker.address, ("unfit", str(reason).encode())
