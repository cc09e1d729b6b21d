"""3D noughts and crosses and twisty cubes: the games, their solvers and the `qubik` program."""

from ._native import __version__

__all__ = ["__version__"]
