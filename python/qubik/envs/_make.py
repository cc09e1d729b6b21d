from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal

from .._native import Bot, Position

if TYPE_CHECKING:
    from gymnasium import Env
    from pettingzoo import AECEnv


@contextmanager
def _needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in ("gymnasium", "pettingzoo"):
            raise
        raise ModuleNotFoundError(f"this needs {extra}: pip install {extra}", name=error.name) from None


def pettingzoo(start: Position | str = "4x4x4", *, render_mode: str | None = None) -> "AECEnv[str, Any, Any]":
    """A game for two agents, in turns. "player_0" is the side to move at the start, and "player_1" the other.

    An illegal action raises `ValueError`, and changes nothing. `render_mode` is "ansi" or "human".

    >>> env = qubik.envs.pettingzoo("3x3x3")
    >>> env.reset()
    >>> env.step(13)
    >>> env.agent_selection, int(env.last()[0]["action_mask"].sum())
    ('player_1', 26)
    """
    with _needing("pettingzoo"):
        from pettingzoo.utils import OrderEnforcingWrapper

        from ._pettingzoo import TwoAgents
    return OrderEnforcingWrapper(TwoAgents(start, render_mode))


def gymnasium(
    start: Position | str = "4x4x4",
    opponent: Bot | str = "level3",
    *,
    first: Literal["agent", "opponent", "random"] = "agent",
    illegal: Literal["lose", "raise"] = "lose",
    render_mode: str | None = None,
) -> "Env[Any, Any]":
    """A game for one agent against a built-in bot. `first` says who begins.

    Gymnasium's own tools draw actions without the mask. So a cell that cannot be played loses the game, with the cause
    in `info["illegal"]`, unless `illegal` is "raise". `render_mode` is "ansi" or "human".

    >>> env = qubik.envs.gymnasium("score-four", opponent="level3")
    >>> observation, info = env.reset(seed=1)
    >>> action = env.action_space.sample(observation["action_mask"])
    >>> observation, reward, terminated, truncated, info = env.step(action)
    """
    with _needing("gymnasium"):
        from ._gymnasium import make
    return make(start=start, opponent=opponent, first=first, illegal=illegal, render_mode=render_mode)
