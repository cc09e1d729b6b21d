"""The client's side of a run: checks each worker that joins, and sees each job through to one result."""

import asyncio
import contextlib
import itertools
import pkgutil
import uuid
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from dask.typing import Key
from distributed import KilledWorker
from distributed.client import FutureCancelledError
from distributed.comm.core import CommClosedError

from .. import __version__
from . import ClusterError
from .station import Station, dismiss, enrol, work

T = TypeVar("T")

POLL_SECONDS = 0.5
# How long the first jobs wait for the slowest of the workers that are there at the start.
MUSTER_SECONDS = 10.0
DISMISS_SECONDS = 3.0
# Each takes a copy of the run's set-up, which may hold a whole class's hand-ins.
ENROLMENTS_AT_ONCE = 16
# Dask's own count, for a job whose process dies under a worker that lives.
RETRIES = 5
# Dask gives a task up when four workers have died with it, even if it was only waiting there. That happens to sound
# jobs where workers are often taken away, so only a job that is given up so many times ends the run.
MOST_GIVEN_UP = 5


def new_name(kind: str) -> str:
    """Dask shows tasks, and learns how long they take, by the words before the digits."""
    return f"qubik-{kind}-{uuid.uuid4().hex}"


class Run:
    """Its methods run on the client's event loop, where the client's own are awaited."""

    def __init__(self, client: Any, station: Station, warn: Callable[[str], None]) -> None:
        self._client, self._station, self._warn = client, station, warn
        self._address = client.scheduler.address
        # Each worker's threads, by its address.
        self._fit: dict[str, int] = {}
        self._refused: dict[str, str] = {}
        self._enrolling: dict[str, asyncio.Task[None]] = {}
        self._turns = asyncio.Semaphore(ENROLMENTS_AT_ONCE)
        self._is_staffed = asyncio.Event()
        self._has_begun = False
        self._numbers = itertools.count()
        # How many jobs can run at once.
        self.threads = 0
        self.on_threads: Callable[[int], None] = lambda threads: None

    async def during(self, jobs: Awaitable[T]) -> T:
        """Looks after the workers for as long as that takes. Jobs can be done only meanwhile."""
        main, watch = asyncio.ensure_future(jobs), asyncio.ensure_future(self._watch())
        try:
            await asyncio.wait([main, watch], return_when=asyncio.FIRST_COMPLETED)
            if watch.done():
                watch.result()
            return main.result()
        except OSError as error:
            raise self._lost() from error
        finally:
            enrolled = [*self._fit, *self._refused, *self._enrolling]
            for task in [main, watch, *self._enrolling.values()]:
                task.cancel()
            if self._client.status == "running":
                await self._dismiss(enrolled)

    async def do(self, job: bytes, ticket: int = 0) -> bytes:
        """Cancelling this cancels the job. The ticket is the second part of its tasks' keys."""
        given_up, failed_on = 0, set[str]()
        while True:
            while not self._is_staffed.is_set():
                await self._is_staffed.wait()
            try:
                address, (outcome, result) = await self._try((self._station.name, ticket, next(self._numbers)), job)
            except KilledWorker as error:
                if (given_up := given_up + 1) == MOST_GIVEN_UP:
                    last = error.last_worker
                    raise ClusterError(
                        f"one job has been on {given_up * (error.allowed_failures + 1)} workers as they died, "
                        f"the last of them {_title(last.name, last.address)}. It may need more memory than they have"
                    ) from error
                continue
            except ChildProcessError as error:
                raise ClusterError(f"one job was tried {RETRIES + 1} times, and the last time {error}") from error
            if outcome == "done":
                return bytes(result)
            if outcome == "absent":
                self._drop(address)
                await asyncio.sleep(POLL_SECONDS / 4)
                continue
            # The fault may be the machine's, such as a full disk. If the job fails elsewhere too, it is the job's.
            failed_on.add(address)
            if len(failed_on) > 1 or not {*self._fit, *self._enrolling} - {address}:
                raise ClusterError(f"a job failed on worker {await self._name(address)}: {result.decode()}")
            await self._refuse(address, result.decode())
            # Being idle, it would go on taking jobs from the others. Without its station it hands them back.
            await self._dismiss([address])

    async def _dismiss(self, workers: list[str]) -> None:
        # Whoever does not hear this leaves by itself later.
        with contextlib.suppress(Exception):
            leaving = self._client.run(dismiss, self._station.name, workers=workers, on_error="ignore")
            await asyncio.wait_for(leaving, DISMISS_SECONDS)

    async def _try(self, key: Key, job: bytes) -> Any:
        if self._client.status != "running":
            raise self._lost()
        # A list of workers costs the scheduler time, so there is one only if needed. It is loose, so that Dask can
        # still move the job when all on it have died. A worker that has not been enrolled hands it back untouched.
        where = {"workers": list(self._fit), "allow_other_workers": True} if self._refused or self._enrolling else {}
        future = self._client.submit(work, self._station.name, job, key=key, retries=RETRIES, **where)
        try:
            return await future
        except (FutureCancelledError, CommClosedError) as error:
            if getattr(error, "reason", "scheduler-connection-lost") == "scheduler-connection-lost":
                raise self._lost() from error
            raise ClusterError(f"the scheduler at {self._address} cancelled a job: {error}") from error
        finally:
            future.release()

    async def _watch(self) -> None:
        try:
            await self._client.run_on_scheduler(pkgutil.resolve_name, "qubik:__version__")
        except ImportError as error:
            raise ClusterError(f"the scheduler at {self._address} needs qubik too: {error}") from error
        await self._poll()
        if self._enrolling:
            await asyncio.wait(self._enrolling.values(), timeout=MUSTER_SECONDS)
        # However slow the workers are, nothing can begin until one is fit or all are refused.
        while self._enrolling and not self._fit:
            await asyncio.sleep(POLL_SECONDS)
            await self._poll()
        if self._refused and not self._fit:
            raise ClusterError("\n  ".join(["every worker is refused:", *sorted(self._refused.values())]))
        for refusal in sorted(self._refused.values()):
            self._warn(f"refused {refusal}")
        self._has_begun, was_deserted = True, False
        self._count()
        while True:
            is_deserted = not self._fit and not self._enrolling
            if is_deserted and not was_deserted:
                self._warn(f"waiting for a worker to join {self._address}")
            was_deserted = is_deserted
            await asyncio.sleep(POLL_SECONDS)
            await self._poll()

    async def _poll(self) -> None:
        if self._client.status != "running":
            raise self._lost()
        present = await self._client.nthreads()
        for address in self._fit.keys() - present.keys():
            self._drop(address)
        # One that has been mended may come back at the same address.
        self._refused = {address: why for address, why in self._refused.items() if address in present}
        for address in self._enrolling.keys() - present.keys():
            self._enrolling.pop(address).cancel()
        for address in present.keys() - {*self._fit, *self._refused, *self._enrolling}:
            self._enrolling[address] = asyncio.ensure_future(self._enrol(address, present[address]))

    async def _enrol(self, address: str, threads: int) -> None:
        # If the worker or the scheduler cannot be reached, the next poll decides what follows.
        with contextlib.suppress(OSError):
            async with self._turns:
                reason = await self._objection(address)
            if reason is None:
                self._fit[address] = threads
                self._count()
            else:
                await self._refuse(address, reason)
        self._enrolling.pop(address, None)

    async def _objection(self, address: str) -> str | None:
        async def ask(*call: Any) -> Any:
            return (await self._client.run(*call, workers=[address]))[address]

        try:
            # Asked through the standard library, since nothing is known yet of the worker's qubik.
            version = await ask(pkgutil.resolve_name, "qubik:__version__")
            if version != __version__:
                return f"it has qubik {version}, and this is {__version__}"
            reason: str | None = await ask(enrol, self._station)
            return reason
        except OSError:
            raise
        except ImportError as error:
            return f"it cannot import qubik: {error}"
        except Exception as error:  # noqa: BLE001
            return f"{type(error).__name__}: {error}"

    async def _refuse(self, address: str, reason: str) -> None:
        is_news = address not in self._refused
        self._refused[address] = reason
        self._drop(address)
        self._refused[address] = refusal = f"worker {await self._name(address)}: {reason}"
        if self._has_begun and is_news:
            self._warn(f"refused {refusal}")

    async def _name(self, address: str) -> str:
        workers = (await self._client.scheduler.identity(n_workers=-1))["workers"]
        return _title(workers[address]["name"] if address in workers else address, address)

    def _drop(self, address: str) -> None:
        if self._fit.pop(address, None) is not None:
            self._count()

    def _count(self) -> None:
        if self._has_begun and self._fit:
            self._is_staffed.set()
        else:
            self._is_staffed.clear()
        self.threads = sum(self._fit.values())
        self.on_threads(self.threads)

    def _lost(self) -> ClusterError:
        return ClusterError(f"lost the Dask scheduler at {self._address}")


def _title(name: object, address: str) -> str:
    return address if name == address else f"{name} ({address})"
