"""3D noughts and crosses and twisty cubes: the games, their solvers and the `qubik` program.

>>> position = qubik.Position("3x3x3").play("1a1").play(12)
>>> qubik.solve(position).value
'win'

`Position` is a board, and `Batch` is many that step together. `solve`, `analyze` and `review` prove values, `labels`
gives them as arrays, and `grade` measures an agent against them. `qubik.envs` has environments for PettingZoo and
Gymnasium, and `qubik.cube` is the twisty cube.
"""

# The `qubik` command starts through this file, so what needs NumPy is imported only when it is first used.
import importlib as _importlib
import os as _os
import typing as _typing

from . import _native
from ._native import Batch, Bot, Position, __version__

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(before=_native.wait_for_strays)

if _typing.TYPE_CHECKING:
    from . import cube, envs
    from ._grade import Grade, Stage, grade
    from ._labels import labels, move_labels
    from ._search import (
        Analysis,
        MoveValue,
        ReviewedMove,
        Solution,
        Verified,
        analyze,
        prove,
        review,
        solve,
        solve_many,
        verify,
    )
else:
    _HOMES = {"cube": "cube", "envs": "envs", "labels": "_labels", "move_labels": "_labels"}
    _HOMES |= dict.fromkeys(["Grade", "Stage", "grade"], "_grade")

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'qubik' has no attribute {name!r}")
        home = _HOMES.get(name, "_search")
        module = _importlib.import_module(f".{home}", __name__)
        return globals().setdefault(name, module if home == name else getattr(module, name))

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Analysis",
    "Batch",
    "Bot",
    "Grade",
    "MoveValue",
    "Position",
    "ReviewedMove",
    "Solution",
    "Stage",
    "Verified",
    "__version__",
    "analyze",
    "cube",
    "envs",
    "grade",
    "labels",
    "move_labels",
    "prove",
    "review",
    "solve",
    "solve_many",
    "verify",
]
