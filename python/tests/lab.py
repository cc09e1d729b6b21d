"""Machines for the tests of a cluster: network namespaces on one bridge, which reach nothing else."""

import contextlib
import itertools
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

HUB = "10.77.0.1"
# Only a test that is failing waits for so long.
PATIENCE = 120
CONNECT_TIME = "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"
ENVIRONMENT = {"PATH": os.pathsep.join([os.environ["PATH"], "/usr/sbin", "/sbin"]), CONNECT_TIME: f"{PATIENCE // 2}s"}
NEW_HUB = ["unshare", "--user", "--map-root-user", "--net", "sh", "-ec"]
WIRE_HUB = f"""ip link set lo up; ip link add name hub type bridge
ip address add {HUB}/24 dev hub; ip link set hub up"""


def why_there_can_be_no_lab() -> str | None:
    if sys.platform != "linux":
        return "only Linux has network namespaces"
    trial = [*NEW_HUB, f"{WIRE_HUB}; ip link add name near type veth peer name far"]
    tried = subprocess.run(trial, env=os.environ | ENVIRONMENT, capture_output=True, text=True, check=False)
    assert tried.returncode != 127, f"install iproute2: {tried.stderr}"
    return f"network namespaces cannot be made here: {tried.stderr.strip()}" if tried.returncode else None


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


class Process:
    """A command, with what it prints in files, so that it never waits for a reader."""

    def __init__(self, command: Iterable[object], logs: Path, folder: Path, variables: dict[str, str]) -> None:
        self._output, self._errors = logs.with_suffix(".out"), logs.with_suffix(".err")
        with self._output.open("w") as output, self._errors.open("w") as errors:
            self.popen = subprocess.Popen(
                [str(word) for word in command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=errors,
                cwd=folder,
                env=os.environ | ENVIRONMENT | variables,
                start_new_session=True,
            )

    @property
    def output(self) -> str:
        return self._output.read_text()

    @property
    def errors(self) -> str:
        return self._errors.read_text()

    def type(self, text: str) -> None:
        assert self.popen.stdin
        self.popen.stdin.write(text.encode())
        self.popen.stdin.flush()

    def wait_for(self, text: str) -> "Process":
        wait_until(lambda: self.popen.poll() is not None or text in self.output + self.errors)
        assert text in self.output + self.errors, self.errors
        return self

    def finish(self, status: int = 0) -> "Process":
        self.popen.communicate(timeout=PATIENCE)
        assert self.popen.returncode == status, self.errors
        return self

    def kill(self) -> None:
        """With the rest of its process group."""
        if self.popen.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.communicate()


class Lab:
    """The scheduler and the coordinator are on the hub. Only there can the folder `home` be seen."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.home = folder, folder / "home"
        self.home.mkdir()
        self._processes: list[Process] = []
        self._hosts = itertools.count(2)
        self._hub = self._start([*NEW_HUB, f"{WIRE_HUB}; echo wired; exec cat"], folder, {}).wait_for("wired")
        self._enter = ["nsenter", f"--target={self._hub.popen.pid}", "--user", "--net", "--preserve-credentials"]

    def _start(self, command: Iterable[object], folder: Path, variables: dict[str, str]) -> Process:
        # What a killed process leaves behind goes with the test's folder.
        variables = {"TMPDIR": str(self.folder), **variables}
        self._processes.append(Process(command, self.folder / str(len(self._processes)), folder, variables))
        return self._processes[-1]

    def python(self, *arguments: object, **variables: str) -> Process:
        return self._start([*self._enter, sys.executable, *arguments], self.home, variables)

    def qubik(self, *arguments: object, **variables: str) -> Process:
        return self.python("-m", "qubik", *arguments, **variables)

    def scheduler(self, address: str, **variables: str) -> Process:
        options = ["--host", address, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        return self.python("-m", "dask", "scheduler", *options, **variables).wait_for("Scheduler at")

    def worker(self, scheduler: str, name: str, *options: object, first: str = "", **variables: str) -> Process:
        """On a machine of its own, after the shell commands `first`. It gives the worker once that has joined."""
        number = next(self._hosts)
        host = f"{HUB.rpartition('.')[0]}.{number}"
        boot = f"""mount -t tmpfs none "$0"; echo booted; read -r _
            ip link set lo up; ip address add {host}/24 dev wire; ip link set wire up
            {first}
            exec "$@" """
        worker = [sys.executable, "-m", "dask", "worker", scheduler, "--name", name, "--host", host, *options]
        worker += ["--nthreads=1", "--no-nanny", "--no-dashboard"]
        command = [*self._enter, "unshare", "--net", "--mount", "sh", "-ec", boot, self.home, *worker]
        machine = self._start(command, self.folder, variables).wait_for("booted")
        wire = f"""ip link add name port{number} type veth peer name wire netns {machine.popen.pid}
            ip link set port{number} master hub up"""
        self._start([*self._enter, "sh", "-ec", wire], self.folder, {}).finish()
        machine.type("\n")
        return machine.wait_for("Registered to")

    def close(self) -> None:
        for process in reversed(self._processes):
            process.kill()
