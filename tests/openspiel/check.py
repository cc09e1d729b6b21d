"""Plays random games in OpenSpiel, and checks that qubik ends each on the same move with the same result.

Usage: python tests/openspiel/check.py PROGRAM
"""

import random
import re
import subprocess
import sys
from collections import Counter

import pyspiel

# Size, dimensions and games. The flat board is here because random games on the others are never drawn.
BOARDS = [(3, 2, 40), (3, 3, 40), (4, 3, 40), (5, 3, 20), (3, 4, 40)]


def our_result(program: str, shape: str, cells: list[int], player: int) -> str | None:
    """Asks for a move: qubik gives one while the game goes on, and otherwise says how it ended."""
    board = "".join(map(str, cells))
    command = [program, "move", str(player), board, "--shape", shape, "--bot", "random"]
    answer = subprocess.run(command, capture_output=True, text=True, check=False)
    if answer.returncode == 0 and cells[int(answer.stdout)] == 0:
        return None
    if won := re.search(r"the game is over: ([XO]) has already won", answer.stderr):
        return won[1]
    if "the game is over: the board is full" in answer.stderr:
        return "draw"
    sys.exit(f"{' '.join(command)} answered {answer.stdout!r} {answer.stderr!r}")


def their_result(state: pyspiel.State) -> str | None:
    return {1: "X", -1: "O", 0: "draw"}[state.returns()[0]] if state.is_terminal() else None


def check_game(program: str, size: int, dimensions: int, rng: random.Random) -> str:
    state = pyspiel.load_game(f"gomoku(size={size},dims={dimensions},connect={size})").new_initial_state()
    shape, cells = f"{size}^{dimensions}", [0] * size**dimensions
    while True:
        player, action = state.current_player() + 1, rng.choice(state.legal_actions())
        state.apply_action(action)
        cells[action] = player
        ours, theirs = our_result(program, shape, cells, 3 - player), their_result(state)
        if ours != theirs:
            sys.exit(f"{shape} after {state.history()}: qubik says {ours}, OpenSpiel says {theirs}")
        if theirs:
            return theirs


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rng = random.Random(76)
    for size, dimensions, games in BOARDS:
        results = Counter(check_game(sys.argv[1], size, dimensions, rng) for _ in range(games))
        print(f"{size}^{dimensions}: {games} games agree after every move: {dict(sorted(results.items()))}")


if __name__ == "__main__":
    main()
