"""Trains a small agent for 4x4x4 by self-play, with NumPy alone, and plots its grade as it rises.

    python examples/train_agent.py [--seconds 60] [--plot grade.svg]

The policy is a tiny network that scores each cell from the lines through it. It learns by REINFORCE from who won its
own games. The solver only measures it.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import qubik

Floats = NDArray[np.float32]

START = qubik.Position("4x4x4")
GAMES, STEPS, HIDDEN = 64, 48, 16
RATE, DISCOUNT = 0.01, 0.9
# Whether each cell lies on each line.
ON_LINE = np.eye(64, dtype=np.float32)[START.lines()].sum(axis=1)
# The kinds of line that can still be completed: the mover's pieces on it, and the other side's.
KINDS = [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (0, 2), (0, 3)]


def features(observations: NDArray[np.int8]) -> Floats:
    """For each game and cell, how many lines of each kind go through it."""
    own, other = observations.reshape(-1, 2, 64).astype(np.float32).transpose(1, 0, 2) @ ON_LINE.T
    counts: Floats = np.stack([((own == a) & (other == b)).astype(np.float32) @ ON_LINE for a, b in KINDS], axis=-1)
    return counts


class Policy:
    def __init__(self, rng: np.random.Generator) -> None:
        shapes = [(len(KINDS), HIDDEN), (HIDDEN,), (HIDDEN,)]
        self.weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        self.squares = [np.zeros_like(weights) for weights in self.weights]

    def forward(self, inputs: Floats, legal: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        """The hidden layer, and the chance of each move."""
        inner, bias, outer = self.weights
        hidden = np.maximum(inputs @ inner + bias, 0)
        scores = np.where(legal, hidden @ outer, -np.inf)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True)

    def learn(self, inputs: Floats, legal: NDArray[np.bool_], actions: NDArray[np.int64], returns: Floats) -> None:
        """Makes the winners' moves likelier and the losers' less so, by one step of RMSprop."""
        hidden, chances = self.forward(inputs, legal)
        by_score = ((np.eye(64, dtype=np.float32)[actions] - chances) * returns[:, None]).reshape(-1, 1)
        hidden = hidden.reshape(-1, HIDDEN)
        by_hidden = by_score * self.weights[2] * (hidden > 0)
        slopes = [inputs.reshape(-1, len(KINDS)).T @ by_hidden, by_hidden.sum(axis=0), by_score[:, 0] @ hidden]
        for weights, squares, slope in zip(self.weights, self.squares, slopes, strict=True):
            squares += 0.1 * (slope**2 - squares)
            weights += RATE * slope / (np.sqrt(squares) + 1e-6)

    def __call__(self, position: qubik.Position) -> int:
        """Its likeliest move."""
        return int(self.forward(features(position.observation), position.legal[None])[1].argmax())


def train(policy: Policy, batch: qubik.Batch, rng: np.random.Generator) -> int:
    """Plays on for some steps and learns from them. Gives the number of games that ended."""
    steps = []
    for _ in range(STEPS):
        inputs, legal = features(batch.observations), batch.legal
        chances = policy.forward(inputs, legal)[1]
        # The greatest of these ratios falls on each move as often as its chance says.
        actions = (chances / (rng.exponential(size=chances.shape) + 1e-12)).argmax(axis=1)
        steps.append((inputs, legal, actions, *batch.step(actions)))
    inputs, legal, actions, returns, done = (np.stack(column) for column in zip(*steps, strict=True))
    # What a move is worth to its maker is what the next is worth to the other side, negated.
    for step in reversed(range(STEPS - 1)):
        returns[step] = np.where(done[step], returns[step], -DISCOUNT * returns[step + 1])
    known = returns != 0
    policy.learn(inputs[known], legal[known], actions[known], returns[known])
    return int(done.sum())


def plot(history: list[tuple[int, qubik.Grade]]) -> str:
    """The share against the games played, with its interval as a band, in SVG."""
    most = history[-1][0] or 1

    def points(pairs: list[tuple[int, float]]) -> str:
        return " ".join(f"{60 + 560 * games / most:.1f},{340 - 300 * share:.1f}" for games, share in pairs)

    lows, highs = ([(games, grade.interval[end]) for games, grade in history] for end in (0, 1))
    rules = "".join(
        f'<path d="M60 {340 - 3 * share}H620" stroke="#ddd"/><text x="52" y="{345 - 3 * share}">{share}%</text>'
        for share in range(0, 101, 20)
    )
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 380" font-family="sans-serif" font-size="14"
    text-anchor="end"><rect width="640" height="380" fill="white"/>{rules}
    <polygon points="{points(lows + highs[::-1])}" fill="#2563eb" opacity="0.2"/>
    <polyline points="{points([(games, it.share) for games, it in history])}" fill="none" stroke="#2563eb" stroke-width="2"/>
    <text x="60" y="24" text-anchor="start">Moves that keep the value, with the 95% interval</text>
    <text x="64" y="364">0</text><text x="620" y="364">{most:,} games of self-play</text></svg>"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=60, help="how long to go on")
    parser.add_argument("--positions", type=int, default=1000, help="how many positions grade the agent")
    parser.add_argument("--plot", type=Path, default=Path("grade.svg"), help="the picture to write")
    options = parser.parse_args()

    rng, deadline = np.random.default_rng(1), time.monotonic() + options.seconds
    policy, batch = Policy(rng), qubik.Batch(START, size=GAMES, seed=1)
    games, history = 0, list[tuple[int, qubik.Grade]]()
    print("   games  moves that keep the value")
    while True:
        grade = qubik.grade(policy, START, count=options.positions)
        history.append((games, grade))
        print(f"{games:8,}  {grade.share:6.1%} {'#' * round(60 * grade.share)}", flush=True)
        if len(history) > 1 and time.monotonic() >= deadline:
            break
        # It learns fastest at first, so that is when it is graded most often.
        for _ in range(len(history) ** 2):
            games += train(policy, batch, rng)
            if time.monotonic() >= deadline:
                break
    options.plot.write_text(plot(history))
    print(f"\n{grade}\n\nThe plot is in {options.plot}.")


if __name__ == "__main__":
    main()
