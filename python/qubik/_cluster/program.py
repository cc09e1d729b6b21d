"""Runs the program's jobs on a worker, each thread's in a `qubik work` of its own.

`src/jobs/serve.rs` describes the lines that pass between them. A job and its result are never read here.
"""

import contextlib
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dask.typing import Key

from .station import Station, Stopped, Unfit

# The scheduler keeps the end of every topic for good, so all runs share one.
NEWS = "qubik-news"


class Child:
    """One `qubik work`. It ends when its input closes, as it does if the worker is killed."""

    def __init__(self, opening: bytes) -> None:
        command = [sys.executable, "-I", "-S", str(Path(__file__).parents[1] / "_program.py"), "work"]
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise Unfit(f"it cannot start qubik: {error}") from error
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self.send(opening)

    def send(self, line: bytes) -> None:
        # If it has ended, reading finds that out.
        with contextlib.suppress(OSError, ValueError):
            self._input.write(line + b"\n")
            self._input.flush()

    def answer(self, tell: Callable[[bytes], None] = lambda news: None) -> bytes:
        """Waits for it to be ready or done."""
        while (line := self._output.readline()).endswith(b"\n"):
            word, _, rest = line[:-1].partition(b" ")
            if word == b"news":
                tell(rest)
            elif word == b"stopped":
                raise Stopped
            elif word == b"failed":
                raise Unfit(rest.decode(errors="replace"))
            elif word in (b"ready", b"done"):
                return rest
        status = self._process.wait()
        raise ChildProcessError(f"qubik ended with {f'signal {-status}' if status < 0 else f'status {status}'}")

    def hang_up(self) -> None:
        with contextlib.suppress(OSError):
            self._input.close()

    def end(self) -> None:
        self.hang_up()
        self._process.wait()
        self._output.close()


class ProgramStation(Station):
    def __init__(self, name: str, opening: bytes) -> None:
        """`opening` names the kind of job, and holds what all the run's jobs share."""
        super().__init__(name)
        self._opening = opening

    def open(self) -> None:
        # Writing to a child needs the lock too, or a "stop" that came late could hit the next job.
        self._lock = threading.Lock()
        self._busy: dict[Key, Child] = {}
        self._is_closed = False
        try:
            self._idle = [self._start()]
        except ChildProcessError as error:
            raise Unfit(str(error)) from error

    def _start(self) -> Child:
        child = Child(self._opening)
        try:
            child.answer()
        except BaseException:
            child.end()
            raise
        return child

    def work(self, key: Key, job: bytes) -> bytes:
        with self._lock:
            child = self._idle.pop() if self._idle else None
        child, is_sound = child or self._start(), True
        try:
            with self._lock:
                if self._is_closed or self.worker.state.tasks[key].state == "cancelled":
                    raise Stopped
                self._busy[key] = child
                child.send(b"job " + job)
            return child.answer(lambda news: self.worker.log_event(NEWS, (key, news)))
        except (ChildProcessError, Unfit) as error:
            is_sound = False
            raise Stopped if self._is_closed else error from None
        finally:
            with self._lock:
                self._busy.pop(key, None)
                if is_kept := is_sound and not self._is_closed:
                    self._idle.append(child)
            if not is_kept:
                child.end()

    def transition(self, key: Key, start: str, finish: str, **_: Any) -> None:
        # Dask leaves a cancelled task's thread running. It cancels every task of a client that it has lost.
        if start == "executing" and finish == "released":
            with self._lock:
                if child := self._busy.get(key):
                    child.send(b"stop")

    def close(self) -> None:
        with self._lock:
            self._is_closed, idle, self._idle = True, self._idle, []
            for child in [*idle, *self._busy.values()]:
                child.hang_up()
        for child in idle:
            child.end()
