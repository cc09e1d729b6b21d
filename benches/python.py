"""Times the Python package beside its peers, in one run.

    pip install . open-spiel pgx kociemba
    python benches/python.py [batch] [loop] [labels] [cubes]

A peer that is not installed is left out. Everything but `labels` is held to one core, where the system allows that.
"""

import importlib
import os
import random
import resource
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import qubik

GAMES = 4096
Step = Callable[[], int]


def peer(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        print(f"  {name} is not installed")
        return None


def race(ours: dict[str, Step], theirs: dict[str, Step]) -> None:
    """Each does some steps and says how many. They take turns, so that a slow spell falls on them all."""
    rates: dict[str, list[float]] = {name: [] for name in ours | theirs}
    for _ in range(5):
        for name, step in (ours | theirs).items():
            step()
            steps, started = 0, time.process_time()
            while (spent := time.process_time() - started) < 0.3:
                steps += step()
            rates[name].append(steps / spent)
    medians = {name: float(np.median(rates[name])) for name in rates}
    for name, rate in medians.items():
        ratios = ", ".join(f"{rate / medians[other]:.1f} times {other}" for other in theirs if name in ours)
        print(f"  {name:42} {rate:12,.0f} steps/s  {ratios}")


def open_spiel(tensors: bool) -> dict[str, Step]:
    if not (pyspiel := peer("pyspiel")):
        return {}
    game, choice = pyspiel.load_game("gomoku", {"size": 4, "dims": 3, "connect": 4}), random.Random(1).choice

    def play() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if tensors:
                state.observation_tensor()
                state.legal_actions_mask()
            state.apply_action(choice(state.legal_actions()))
            steps += 1
        return steps

    return {"OpenSpiel": lambda: sum(play() for _ in range(20))}


def pgx_connect_four() -> dict[str, Step]:
    if not (pgx := peer("pgx")):
        return {}
    jax, auto_reset = peer("jax"), peer("pgx.experimental").auto_reset
    env = pgx.make("connect_four")

    @jax.jit  # type: ignore[untyped-decorator]
    def advance(state: Any, key: Any) -> Any:
        key, choosing, restarting = jax.random.split(key, 3)
        # One number for each game, which is quicker than `categorical`'s one for each action.
        counts = state.legal_action_mask.cumsum(axis=1)
        actions = (counts <= jax.random.uniform(choosing, (GAMES, 1)) * counts[:, -1:]).sum(axis=1)
        return jax.vmap(auto_reset(env.step, env.init))(state, actions, jax.random.split(restarting, GAMES)), key

    kept = [jax.vmap(env.init)(jax.random.split(jax.random.key(1), GAMES)), jax.random.key(2)]

    def step() -> int:
        kept[:] = jax.block_until_ready(advance(*kept))
        return GAMES

    return {"pgx's Connect Four": step}


def batch() -> None:
    print(f"Random games of 4x4x4 with observations and masks, {GAMES} at once")
    games, rng = qubik.Batch("4x4x4", size=GAMES, seed=1), np.random.default_rng(1)

    def step(choose: Callable[[Any], Any]) -> int:
        _observations, legal = games.observations, games.legal
        games.step(choose(legal))
        return GAMES

    def by_numpy(legal: Any) -> Any:
        return (rng.integers(1, 1 << 16, legal.shape, np.uint16) * legal).argmax(axis=1)

    ours: dict[str, Step] = {
        "qubik": lambda: step(lambda _: games.random_actions()),
        "qubik, with actions drawn by NumPy": lambda: step(by_numpy),
    }
    race(ours, open_spiel(tensors=True) | pgx_connect_four())


def loop() -> None:
    start, choice = qubik.Position("4x4x4"), random.Random(1).choice

    def play(tensors: bool) -> int:
        position, steps = start, 0
        while position.outcome is None:
            if tensors:
                _observation, _legal = position.observation, position.legal
            position = position.play(choice(position.legal_moves()))
            steps += 1
        return steps

    print("One position stepped from a Python loop")
    race({"qubik": lambda: sum(play(False) for _ in range(20))}, open_spiel(tensors=False))
    print("The same, with observations and masks")
    race({"qubik": lambda: sum(play(True) for _ in range(20))}, open_spiel(tensors=True))


def random_positions(count: int) -> Iterator[qubik.Position]:
    """Every unfinished position of one random game after another."""
    games = qubik.Batch("4x4x4", seed=1)
    for _ in range(count):
        yield from games.positions()
        games.step(games.random_actions())


def labels() -> None:
    count = int(os.environ.get("POSITIONS", "100000"))
    print(f"Exact values of {count:,} positions from random games of 4x4x4, on two threads")
    started, processor = time.perf_counter(), time.process_time()
    values = qubik.labels(random_positions(count), threads=2)
    seconds, processor = time.perf_counter() - started, time.process_time() - processor
    wins, draws, losses, unknown = (int(it.sum()) for it in (values > 0, values == 0, values < 0, np.isnan(values)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"  {seconds:.1f} s ({processor:.1f} s of processor), {peak:.0f} MB at most")
    print(f"  {wins} wins, {draws} draws, {losses} losses, {unknown} unknown")


def cubes() -> None:
    count = int(os.environ.get("CUBES", "1000"))
    print(f"{count:,} random cubes in at most 21 turns, one call each")
    states = [str(qubik.cube.Cube(qubik.cube.scramble(seed=seed))) for seed in range(count)]
    times = {}
    for name, module in {"qubik": qubik.cube, "kociemba": peer("kociemba")}.items():
        if module:
            module.solve(states[0], max_depth=21)
            started = time.process_time()
            solutions = [module.solve(state, max_depth=21) for state in states]
            times[name] = time.process_time() - started
            assert all(qubik.cube.Cube(state).turn(it).is_solved for state, it in zip(states, solutions, strict=True))
            turns = np.mean([len(solution.split()) for solution in solutions])
            print(
                f"  {name:10} {times[name]:8.3f} s, {turns:.2f} turns, {times[name] / times['qubik']:.1f} times qubik's"
            )


def main() -> None:
    # Labels come first, while the peak of memory is still theirs, and before the process is held to one core.
    parts = {part.__name__: part for part in (labels, batch, loop, cubes)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"there is no part called {unknown.pop()}: choose from {', '.join(parts)}")
    for name, part in parts.items():
        if name != "labels" and hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        if name in sys.argv[1:] or not sys.argv[1:]:
            part()


if __name__ == "__main__":
    main()
