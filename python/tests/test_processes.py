"""Long calls beside other threads, signals and processes."""

import multiprocessing
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from threading import Thread, Timer

import pytest

import qubik
from qubik import Batch, Bot, Position

STATE = qubik.cube.scramble(seed=1)
FOR_EVER = float("inf")


def interrupt(call: Callable[[], object]) -> None:
    # The timer is Python, so it can only fire if the call has let go of the GIL.
    timer = Timer(0.1, signal.raise_signal, [signal.SIGINT])
    # A shell's background jobs begin with the signal ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        signal.signal(signal.SIGINT, handler)
    # The call returns without waiting long for its work, which must end too.
    waiter = Thread(target=qubik._native.wait_for_strays, daemon=True)
    waiter.start()
    waiter.join(120)
    assert not waiter.is_alive()


ENDLESS: dict[str, Callable[[], object]] = {
    "solve": lambda: qubik.solve("5x5x5"),
    "solve_many": lambda: qubik.solve_many(["5x5x5"] * 9, time=FOR_EVER),
    "move_labels": lambda: qubik.move_labels(["5x5x5"], time=FOR_EVER),
    "analyze": lambda: qubik.analyze("5x5x5", time=FOR_EVER),
    "review": lambda: qubik.review([0, 1], "5x5x5", time=FOR_EVER),
    "prove": lambda: qubik.prove("5x5x5"),
    "choose": lambda: Bot("level8").choose("5x5x5", time=FOR_EVER),
    "cube.solve": lambda: qubik.cube.solve(STATE, max_depth=15, time=FOR_EVER),
    "cube.find": lambda: qubik.cube.find(STATE, time=None),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(name: str) -> None:
    interrupt(ENDLESS[name])


def test_an_interrupted_step_changes_nothing() -> None:
    batch = Batch("5x5x5", size=5, opponent=Bot("level8", time=FOR_EVER))
    before = pickle.dumps(batch)
    interrupt(lambda: batch.step([0] * 5))
    assert pickle.dumps(batch) == before


def work(position: Position, batch: Batch) -> object:
    batch.step(batch.random_actions())
    return qubik.labels([position] * 4, threads=2).tolist(), batch.positions(), qubik.cube.solve("R U")


def unseeded(_: int) -> list[int]:
    return list(Batch(size=20).random_actions())


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_other_processes_get_the_same_answers_and_their_own_luck(method: str) -> None:
    position, batch = Position("3x3x3"), Batch("3x3", size=4, seed=1, opponent="level2")
    # The parent has used threads and tables before it forks.
    expected = work(position, pickle.loads(pickle.dumps(batch)))
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert pool.submit(work, position, batch).result(timeout=120) == expected
        assert pool.submit(unseeded, 0).result(timeout=120) != unseeded(0)


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_fork_after_ctrl_c_inherits_no_half_built_table() -> None:
    script = """if True:
        import os, signal, time, qubik.cube
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        try:
            signal.setitimer(signal.ITIMER_REAL, 0.01)
            qubik.cube.scramble(seed=1)
            while True:
                time.sleep(0.01)
        except KeyboardInterrupt:
            if os.fork():
                os._exit(os.wait()[1] != 0)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(120)
            qubik.cube.scramble(seed=1)
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_command_and_a_robot_do_not_wait_for_numpy() -> None:
    script = "import sys, qubik._program; qubik.cube.solve('R'); qubik.solve('3x3'); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
