from typing import Any

import numpy as np
from gymnasium import Env, error
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from .._native import Batch, Bot, Position
from . import _common
from ._common import Observation


class OneAgent(Env[Observation, Any]):
    """See `qubik.envs.gymnasium`."""

    metadata = {"render_modes": _common.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, start: Position | str, opponent: Bot | str, first: Any, illegal: str, render_mode: str | None = None
    ) -> None:
        self.position = self._start = _common.unfinished(start)
        # A batch refuses the same arguments for the same reasons.
        Batch(self._start, opponent=opponent, first=first)
        if illegal not in ("lose", "raise"):
            raise ValueError(f"illegal is 'lose' or 'raise', not {illegal!r}")
        self._opponent = (opponent if isinstance(opponent, Bot) else Bot(opponent))._as_opponent()
        self._first, self._illegal, self._side, self._is_playing = first, illegal, self._start.to_move, False
        self.render_mode = _common.checked_mode(render_mode)
        self.action_space = _common.action_space(self._start)
        self.observation_space = _common.observation_space(self._start)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        is_second = self.np_random.random() < 0.5 if self._first == "random" else self._first == "opponent"
        position = self._answered(self._start) if is_second else self._start
        self._side = position.to_move
        return self._reach(position), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise error.ResetNeeded("no game is in play: call reset() first")
        # What is outside the action space is always refused.
        cell = self.position.cell_index(action)
        try:
            position = self.position.play(cell)
        except ValueError as cause:
            if self._illegal == "raise":
                raise
            self._is_playing = False
            return _common.observe(self.position, self._side), -1.0, True, False, {"illegal": str(cause)}
        position = self._answered(position) if position.outcome is None else position
        return self._reach(position), _common.reward(position, self._side), not self._is_playing, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that Stable-Baselines3's MaskablePPO asks for."""
        return self.position.legal

    def render(self) -> Any:
        return _common.render(self.position, self.render_mode)

    def _answered(self, position: Position) -> Position:
        return position.play(self._opponent.choose(position, seed=int(self.np_random.integers(1 << 63))))

    def _reach(self, position: Position) -> Observation:
        self.position, self._is_playing = position, position.outcome is None
        if self.render_mode == "human":
            self.render()
        return _common.observe(position, self._side)


def make(**arguments: Any) -> OneAgent:
    """With a spec, from which Gymnasium's tools make more of the same."""
    env = OneAgent(**arguments)
    env.spec = EnvSpec("qubik/Qubik-v0", f"{__name__}:OneAgent", kwargs=arguments)
    return env
