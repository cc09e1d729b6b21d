"""Spreads the batch of a Python function over the workers of the caller's Dask client."""

import asyncio
import concurrent.futures
import pickle
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, cast

import cloudpickle
from dask.typing import Key
from distributed import Client

from .run import DISMISS_SECONDS, POLL_SECONDS, Run, new_name
from .station import Station, Unfit

# Dask spends a few milliseconds on each block, and the last leaves the other workers idle.
BLOCK_SECONDS = 0.5
# A large cluster gets longer blocks, so that its scheduler sees no more than these.
BLOCKS_A_SECOND = 50
# One waits behind each that runs, so that no worker idles while an answer travels.
BLOCKS_A_THREAD = 2
MOST_ROWS_IN_A_BLOCK = 4096
# How many finished blocks may wait behind a slow one, for each that is out. It keeps memory flat.
MOST_WAITING = 16


class BatchStation(Station):
    def __init__(self, name: str, answer: Callable[..., Any], threads: int) -> None:
        super().__init__(name)
        self._pickled, self._threads = cloudpickle.dumps(answer), threads

    def open(self) -> None:
        try:
            self._answer = pickle.loads(self._pickled)
        except Exception as error:
            raise Unfit(f"it cannot load the work: {error}") from error

    def work(self, key: Key, job: bytes) -> bytes:
        (block, first), started = pickle.loads(job), time.perf_counter()
        # An error is the caller's to see, as it would be without a cluster. Trying again would not mend it.
        try:
            answer, error = self._answer(block, first, self._threads), None
        except Exception as raised:  # noqa: BLE001
            answer, error = None, raised
        return bytes(cloudpickle.dumps((answer, error, len(block), time.perf_counter() - started)))


def event_loop(client: Any) -> Any:
    """The client's own, on which a run's methods must be called."""
    if not isinstance(client, Client):
        raise TypeError(f"client must be a dask.distributed.Client, not {type(client).__name__}")
    if client.asynchronous:
        raise TypeError("this function waits for its answers, so its client must not be asynchronous")
    if client.status != "running":
        raise ValueError(f"the client is {client.status}")
    return cast(Any, client.loop).asyncio_loop


def spread_over(
    client: Any,
    answer: Callable[[list[Any], int, int | None], Any],
    rows: Iterable[Any],
    read: Callable[[list[Any], int], list[Any]],
    threads: int | None,
) -> Iterator[Any]:
    """Like `spread`. Blocks begin small, and grow for as long as they are quick."""
    loop, rest = event_loop(client), iter(rows)
    # A run that ended at once could dismiss its workers before they had joined it, and so leave its stations behind.
    if not (head := list(islice(rest, 1))):
        return
    # Warnings are raised on the caller's thread, where its filters apply.
    said: deque[str] = deque()
    run = Run(client, BatchStation(new_name("rows"), answer, threads or 1), said.append)
    ended = asyncio.Event()
    watch: concurrent.futures.Future[Any] = asyncio.run_coroutine_threadsafe(run.during(ended.wait()), loop)

    size = 1

    async def do(job: bytes) -> tuple[Any, Exception | None]:
        nonlocal size
        answer, error, count, seconds = pickle.loads(await run.do(job))
        fitting = int(count * max(BLOCK_SECONDS, run.threads / BLOCKS_A_SECOND) / max(seconds, 1e-6))
        size = max(1, min(fitting, max(size, count * 4), MOST_ROWS_IN_A_BLOCK))
        return answer, error

    out: deque[concurrent.futures.Future[Any]] = deque()
    rest, first, has_ended = chain(head, rest), 0, False
    try:
        while out or not has_ended:
            while said:
                warnings.warn(said.popleft(), RuntimeWarning, stacklevel=2)
            unfinished, wanted = [block for block in out if not block.done()], max(1, BLOCKS_A_THREAD * run.threads)
            if out and out[0].done():
                answered, error = out.popleft().result()
                if error:
                    raise error
                yield answered
            elif watch.done():
                watch.result()
            elif not has_ended and len(unfinished) < wanted and len(out) < wanted * MOST_WAITING:
                block = list(islice(rest, size))
                if not (has_ended := not block):
                    out.append(
                        asyncio.run_coroutine_threadsafe(do(cloudpickle.dumps((read(block, first), first))), loop)
                    )
                    first += len(block)
            else:
                concurrent.futures.wait([watch, *unfinished], POLL_SECONDS / 4, concurrent.futures.FIRST_COMPLETED)
    finally:
        for left in out:
            left.cancel()
        if not loop.is_closed():
            loop.call_soon_threadsafe(ended.set)
            concurrent.futures.wait([watch], DISMISS_SECONDS)
