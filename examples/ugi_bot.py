"""A starter UGI engine. It stays running, follows the game and plays a random free cell, on any board."""

import random
import sys
from itertools import product


def free_cells(words: list[str]) -> list[str]:
    """`words` follow `position`: `startpos` or `fen SHAPE GOAL CELLS SIDE`, and perhaps `moves` and their names."""
    shape, marks = ("4x4x4", "." * 64) if words[0] == "startpos" else (words[1], words[3].replace("/", ""))
    sides = shape.split("x")
    places = product(range(1, int(sides[0]) + 1), repeat=len(sides))
    names = [".".join(map(str, layer)) + chr(96 + column) + str(row) for *layer, row, column in places]
    moves = words[words.index("moves") + 1 :] if "moves" in words else []
    return [name for name, mark in zip(names, marks, strict=True) if mark == "." and name not in moves]


def main() -> None:
    free: list[str] = []
    for line in sys.stdin:
        # Every answer is flushed, or the referee would wait for it in vain.
        match line.split():
            case ["ugi"]:
                print("id name Starter\nid author You\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", *words]:
                free = free_cells(words)
            case ["go", *_]:
                print("bestmove", random.choice(free), flush=True)
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
