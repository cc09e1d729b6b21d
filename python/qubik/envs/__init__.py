"""Environments for PettingZoo and Gymnasium. Each needs that package, which the extra of the same name installs.

An action is a cell's index. An observation is a dict of int8 arrays, as in PettingZoo's own board games: "observation"
has two boards, the observer's pieces and then the other's, and "action_mask" has 1 for each legal action. A reward is
1 for a win, -1 for a loss, and else 0. `env.unwrapped.position` is the game as a `Position`.
"""

from ._make import gymnasium, pettingzoo

__all__ = ["gymnasium", "pettingzoo"]
