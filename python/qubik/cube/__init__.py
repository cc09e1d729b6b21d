"""Twisty cubes from 2x2x2 to 7x7x7: turn, scramble, solve, find and scan.

A state is a letter for each sticker, face by face in the order U R F D L B, as the `kociemba` package has it. Wherever
one is taken, so is a `Cube`, or the turns that scrambled it.

>>> state = qubik.cube.Cube(qubik.cube.scramble(seed=1))
>>> state.turn(qubik.cube.solve(state)).is_solved
True
"""

from .._native import Cube
from ._scan import Scan, scan, scan_colours
from ._solve import find, scramble, solve, solve_many

__all__ = ["Cube", "Scan", "find", "scan", "scan_colours", "scramble", "solve", "solve_many"]
