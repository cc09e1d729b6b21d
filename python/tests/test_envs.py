import pickle
from typing import Any

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import qubik

STARTS = ["4x4x4", "score-four", "3x3 avoid-line x.. .#. ...", "3x3x3 most-lines"]


# It advises against what its own board games do, and excuses only those, by name.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")
@pytest.mark.parametrize("start", STARTS)
def test_pettingzoo_accepts_it(start: str) -> None:
    api_test(qubik.envs.pettingzoo(start), num_cycles=100)
    seed_test(lambda: qubik.envs.pettingzoo(start))


@pytest.mark.parametrize(("start", "rewards"), [("3x3", [1, -1]), ("3x3 avoid-line", [-1, 1])])
def test_each_agent_sees_its_own_pieces_and_reward(start: str, rewards: list[int]) -> None:
    env = qubik.envs.pettingzoo(start)
    env.reset()
    env.step(0)
    with pytest.raises(ValueError, match="a1 is taken"):
        env.step(0)
    waiter, mover = env.observe("player_0"), env.last()[0]
    assert waiter and mover and waiter["observation"][0, 0, 0] == mover["observation"][1, 0, 0] == 1
    assert (waiter["action_mask"].sum(), mover["action_mask"].sum()) == (0, 8)
    for move in [3, 1, 4, 2]:
        env.step(move)
    earned = {}
    for agent in env.agent_iter():
        earned[agent] = env.last()[1]
        env.step(None)
    assert earned == dict(zip(["player_0", "player_1"], rewards, strict=True))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("start", "first"), list(zip(STARTS, ["agent", "random", "opponent", "agent"], strict=True)))
def test_gymnasium_accepts_it(start: str, first: Any) -> None:
    check_env(qubik.envs.gymnasium(start, opponent="level2", first=first))


def test_an_opponent_has_no_time_limit_that_would_keep_a_seeded_game_from_repeating() -> None:
    for name in ["level7", "level8"]:
        env: Any = qubik.envs.gymnasium("3x3", opponent=name)
        assert repr(env._opponent).startswith(f"Bot('{name}', nodes=")


def test_an_illegal_action_loses_or_is_refused() -> None:
    lenient, strict = qubik.envs.gymnasium("score-four"), qubik.envs.gymnasium("score-four", illegal="raise")
    lenient.reset(seed=1)
    strict.reset(seed=1)
    with pytest.raises(ValueError, match="no cell with index 64"):
        lenient.step(64)
    _, reward, terminated, _, info = lenient.step(0)
    assert (reward, terminated) == (-1, True) and "would fall" in info["illegal"]
    with pytest.raises(gymnasium.error.ResetNeeded):
        lenient.step(63)
    with pytest.raises(ValueError, match="would fall"):
        strict.step(0)
    assert pickle.loads(pickle.dumps(strict)).step(63)[0]["observation"].sum() == 2


def test_a_perfect_agent_wins_from_either_seat_where_it_can() -> None:
    env: Any = qubik.envs.gymnasium("3x3", opponent="random", first="random")
    rewards = set()
    for seed in range(12):
        env.reset(seed=seed)
        side, terminated = env.position.to_move, False
        while not terminated:
            _, reward, terminated, _, _ = env.step(qubik.solve(env.position).best)
        rewards.add((side, reward))
    assert {("x", 1), ("o", 1)} <= rewards and min(reward for _, reward in rewards) >= 0
