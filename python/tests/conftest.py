import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import Any

import pytest

PROGRAM = [sys.executable, "-m", "qubik"]
Run = Callable[..., "subprocess.CompletedProcess[str]"]


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Keeps the tests from the user's saved games and tables."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUBIK_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        if "QUBIK_CACHE_DIR" not in os.environ:
            patch.setenv("QUBIK_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def run() -> Run:
    """Runs the `qubik` command to its end."""

    def run(*arguments: str, **options: Any) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(
            [*PROGRAM, *arguments], capture_output=True, text=True, timeout=120, check=False, **options
        )

    return run
