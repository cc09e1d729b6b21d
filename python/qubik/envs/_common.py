"""What the two environments share."""

import math
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray

from .._native import Position

Observation = dict[str, NDArray[np.int8]]

RENDER_MODES = ["ansi", "human"]


def unfinished(start: Position | str) -> Position:
    position = Position(start)
    if position.outcome is not None:
        raise ValueError(f"the game is over in '{position}'")
    return position


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode is 'ansi', 'human' or None, not {mode!r}")
    return mode


def action_space(start: Position) -> spaces.Space[Any]:
    return spaces.Discrete(math.prod(start.shape))


def observation_space(start: Position) -> spaces.Space[Any]:
    boards, mask = (2, *start.shape), (math.prod(start.shape),)
    return spaces.Dict(observation=spaces.Box(0, 1, boards, np.int8), action_mask=spaces.Box(0, 1, mask, np.int8))


def observe(position: Position, side: str) -> Observation:
    """A side that is not to move has no legal action."""
    boards, mask = position.observation, position.legal.view(np.int8)
    if side == position.to_move:
        return {"observation": boards, "action_mask": mask}
    return {"observation": boards[::-1].copy(), "action_mask": np.zeros_like(mask)}


def reward(position: Position, side: str) -> float:
    return 0.0 if position.outcome in (None, "draw") else 1.0 if position.outcome == side else -1.0


def render(position: Position, mode: str | None) -> Any:
    if mode == "ansi":
        return position.diagram()
    if mode == "human":
        print(position.diagram())
    else:
        logger.warn("There is nothing to render: give the environment a render_mode.")
    return None
