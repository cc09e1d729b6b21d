"""A starter hand-in. It wins if it can, blocks if it must, and otherwise plays anywhere."""

import os
import random
from itertools import product

# This part runs once a game. Along a line, each coordinate stays, rises or falls.
sides = os.environ.get("QUBIK_SHAPE", "4x4x4").split("x")
n = int(sides[0])
courses = [[at] * n for at in range(n)] + [list(range(n)), list(range(n))[::-1]]
walks = product(courses, repeat=len(sides))
cells = {frozenset(sum(axis[step] * n**k for k, axis in enumerate(walk)) for step in range(n)) for walk in walks}
lines = [line for line in cells if len(line) == n]


def move(player: int, board: list[int]) -> int:
    for side in (player, 3 - player):
        for line in lines:
            others = [cell for cell in line if board[cell] != side]
            if len(others) == 1 and board[others[0]] == 0:
                return others[0]
    return random.choice([cell for cell, mark in enumerate(board) if mark == 0])
