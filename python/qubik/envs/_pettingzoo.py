from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv

from .._native import Position
from . import _common
from ._common import Observation


class TwoAgents(AECEnv[str, Observation, Any]):
    """See `qubik.envs.pettingzoo`."""

    def __init__(self, start: Position | str, render_mode: str | None) -> None:
        self.metadata = {"name": "qubik_v0", "render_modes": _common.RENDER_MODES, "is_parallelizable": False}
        self.position = self._start = _common.unfinished(start)
        self.render_mode = _common.checked_mode(render_mode)
        self.possible_agents = ["player_0", "player_1"]
        self._sides = dict(zip(self.possible_agents, "xo" if self._start.to_move == "x" else "ox", strict=True))
        self.action_spaces = {agent: _common.action_space(self._start) for agent in self._sides}
        self.observation_spaces = {agent: _common.observation_space(self._start) for agent in self._sides}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.agents = list(self.possible_agents)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._reach(self._start)

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        else:
            self._reach(self.position.play(action))

    def _reach(self, position: Position) -> None:
        self.position = position
        self.agent_selection = self.possible_agents[position.to_move != self._start.to_move]
        self.terminations = dict.fromkeys(self.agents, position.outcome is not None)
        self.rewards = {agent: _common.reward(position, self._sides[agent]) for agent in self.agents}
        # Only the last move earns anything, so there is nothing earlier to add.
        self._cumulative_rewards = dict(self.rewards)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        return _common.observe(self.position, self._sides[agent])

    def render(self) -> Any:
        return _common.render(self.position, self.render_mode)

    def close(self) -> None:
        """It holds nothing."""
