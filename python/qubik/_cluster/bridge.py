"""Holds the Dask client for a program that was given `--cluster`.

It is that program's child, and ends when its input does. `src/jobs/cluster.rs` describes the lines between them.
"""

import asyncio
import contextlib
import json
import logging
import os
import re
import socket
import ssl
import sys
import threading
import traceback
import warnings
from collections.abc import AsyncIterator
from typing import Any

import dask
from distributed import Client, Scheduler, Worker
from distributed.comm.addressing import get_address_host_port
from distributed.comm.core import CommClosedError
from tornado.iostream import StreamClosedError

from .. import __version__
from . import ClusterError
from .program import NEWS, ProgramStation
from .run import Run, new_name

# Unless the user has set another, Dask's own time for connecting gives way to this.
DASKS_CONNECT_TIME, CONNECT_SECONDS = "30s", 5.0
# Each of them also serves a page about itself, by default to every machine.
NO_PAGE: dict[str, Any] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
LOCAL_SETTINGS: dict[str, Any] = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.scheduler.worker-ttl": None,
    "distributed.worker.profile.enabled": False,
}


def send(line: bytes) -> None:
    # If the program has gone, our input has ended too.
    with contextlib.suppress(OSError):
        sys.stdout.buffer.write(line + b"\n")
        sys.stdout.buffer.flush()


def say(word: str, text: str) -> None:
    send(f"{word} {json.dumps(text)}".encode())


@contextlib.asynccontextmanager
async def scheduler(address: str, threads: int) -> AsyncIterator[str]:
    """A local one lives in this process and has no port, so no other user of the machine can send it code."""
    if address != "local":
        yield address
        return
    dask.config.set(LOCAL_SETTINGS)
    local = await Scheduler(protocol="inproc", **NO_PAGE)
    async with Worker(local.address, nthreads=threads, name="local", memory_limit=0, **NO_PAGE):
        yield local.address


async def connect(address: str) -> Client:
    setting = dask.config.get("distributed.comm.timeouts.connect")
    seconds = CONNECT_SECONDS if setting == DASKS_CONNECT_TIME else dask.utils.parse_timedelta(setting)
    try:
        client = Client(address, asynchronous=True, timeout=seconds, name="qubik")
        # Dask's own limit does not cover a listener that accepts and then says nothing.
        await asyncio.wait_for(client, seconds + 3)
        return client
    except Exception as error:
        raise ClusterError(f"cannot reach a Dask scheduler at {address}: {explain(error, address)}") from error


def refusal(address: str) -> str | None:
    """Why one plain connection fails, if it fails at once."""
    try:
        socket.create_connection(get_address_host_port(address), timeout=1).close()
    except (OSError, ValueError) as error:
        return getattr(error, "strerror", None)
    return None


def explain(cause: BaseException, address: str) -> str:
    while cause.__cause__ and not isinstance(cause.__cause__, asyncio.CancelledError):
        cause = cause.__cause__
    cause = getattr(cause, "real_error", None) or cause
    if address.startswith("tls://") and not dask.config.get("distributed.comm.tls.ca-file"):
        return "tls:// needs certificates, and DASK_DISTRIBUTED__COMM__TLS__CA_FILE is not set"
    if isinstance(cause, asyncio.TimeoutError | TimeoutError):
        # Dask tells only of its last attempt, which may have had too little time left to hear a refusal.
        return refusal(address) or "it does not answer"
    if named := re.search(r"\[SSL: (\w+)\]", str(cause)):
        return f"TLS failed with {named[1]}. Both ends must use it, and each must trust the other's certificate"
    # Which of these a refusal becomes depends on whether we were reading, writing or still shaking hands.
    in_tls = (ssl.SSLEOFError, ssl.SSLZeroReturnError, ssl.SSLSyscallError)
    if isinstance(cause, (StreamClosedError, CommClosedError, ConnectionResetError, BrokenPipeError, *in_tls)):
        return "it hung up. If it uses TLS, give tls:// and a certificate that it trusts"
    if isinstance(cause, OSError) and cause.filename:
        return f"{cause.filename}: {cause.strerror}"
    return str(getattr(cause, "strerror", None) or cause)


async def relay(run: Run, lines: asyncio.Queue[bytes | Exception]) -> None:
    """Passes jobs one way and results the other, until a job fails for good."""
    out: dict[int, asyncio.Task[None]] = {}

    async def do(ticket: int, job: bytes) -> None:
        try:
            send(b"done %d %s" % (ticket, await run.do(job, ticket)))
        except Exception as error:  # noqa: BLE001
            lines.put_nowait(error)
        finally:
            out.pop(ticket, None)

    try:
        while not isinstance(line := await lines.get(), Exception):
            word, ticket, job = line.split(b" ", 2)
            if word == b"job":
                out[int(ticket)] = asyncio.ensure_future(do(int(ticket), job))
            elif task := out.pop(int(ticket), None):
                task.cancel()
        raise line
    finally:
        for task in out.values():
            task.cancel()


async def serve(terms: dict[str, Any], opening: bytes, lines: asyncio.Queue[bytes | Exception]) -> None:
    if terms["version"] != __version__:
        raise ClusterError(
            f"this is qubik {terms['version']}, but {sys.executable} has {__version__}: install the same in both"
        )
    station = ProgramStation(new_name(terms["kind"]), opening)

    def pass_on(event: tuple[float, Any]) -> None:
        (name, ticket, _), news = event[1]
        if name == station.name:
            send(b"news %d %s" % (ticket, news))

    async with scheduler(terms["address"], terms["threads"]) as address, await connect(address) as client:
        client.subscribe_topic(NEWS, pass_on)
        run = Run(client, station, lambda text: say("warning", text))
        run.on_threads = lambda threads: send(b"threads %d" % threads)
        await run.during(relay(run, lines))


async def bridge() -> None:
    terms, opening = json.loads(sys.stdin.buffer.readline()), sys.stdin.buffer.readline().rstrip(b"\n")
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes | Exception]()
    serving = asyncio.ensure_future(serve(terms, opening, lines))

    def read() -> None:
        while (line := sys.stdin.buffer.readline()).endswith(b"\n"):
            loop.call_soon_threadsafe(lines.put_nowait, line[:-1])
        loop.call_soon_threadsafe(serving.cancel)

    threading.Thread(target=read, daemon=True).start()
    try:
        await serving
    except asyncio.CancelledError:
        pass
    except ClusterError as error:
        say("failed", str(error))
    except Exception as error:  # noqa: BLE001
        say("failed", "Dask failed: " + "".join(traceback.format_exception_only(error)).strip())
    # An orderly exit would wait for the thread above, and for whatever Dask is still trying to reach.
    os._exit(0)


def main() -> None:
    logging.disable(logging.ERROR)
    warnings.simplefilter("ignore")
    asyncio.run(bridge())
