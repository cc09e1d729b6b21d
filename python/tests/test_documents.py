"""Runs the examples in the docstrings and in the guides."""

import doctest
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import Run

import qubik

ROOT = Path(__file__).parents[2]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def public() -> dict[str, Any]:
    found: dict[str, Any] = {"qubik": qubik}
    for module in (qubik, qubik.cube, qubik.envs):
        found |= {f"{module.__name__}.{name}": getattr(module, name) for name in module.__all__ if name[0] != "_"}
    for name, value in list(found.items()):
        if isinstance(value, type) and not hasattr(value, "__dataclass_fields__"):
            found |= {f"{name}.{member}": getattr(value, member) for member in vars(value) if member[0] != "_"}
    return found


def check(text: str, name: str, names: dict[str, Any]) -> None:
    examples = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@pytest.mark.parametrize("name", public())
def test_everything_has_a_docstring_whose_examples_run(name: str) -> None:
    check(public()[name].__doc__, name, {"qubik": qubik, "np": np})


def test_the_guide() -> None:
    blocks = re.findall(r"^```pycon\n(.*?)^```", (ROOT / "docs/python.md").read_text("utf-8"), re.MULTILINE | re.DOTALL)
    assert blocks
    check("\n".join(blocks), "docs/python.md", {})


def test_the_first_example_of_a_cluster(run: Run, tmp_path: Path) -> None:
    example = re.search(r"^qubik (.* --cluster local)$", (ROOT / "docs/cluster.md").read_text("utf-8"), re.MULTILINE)
    assert example
    done = run(*example[1].split(), cwd=tmp_path)
    assert done.returncode == 0 and "Champion: level" in done.stdout, done.stderr


def test_the_training_example_grades_its_agent_and_plots(tmp_path: Path) -> None:
    command = [sys.executable, str(ROOT / "examples/train_agent.py"), "--seconds", "0", "--positions", "6"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert output.count("#\n") == 2 and "<polyline" in (tmp_path / "grade.svg").read_text()
