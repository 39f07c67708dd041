#!/usr/bin/env python3
"""Space Invasion as a Gymnasium environment, for reinforcement learning. It needs `pip install gymnasium`.

Usage: invaders_env.py [SITE] [TOKEN], with parlour.py beside it, runs Gymnasium's own check of it.
"""

from __future__ import annotations

import sys
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from numpy.typing import NDArray

import parlour

ACTIONS = [[], ["left"], ["right"], ["fire"], ["left", "fire"], ["right", "fire"]]
# An observation has this many of the nearest aliens, and as many bombs.
NEAREST = 8
SEED_LIMIT = 2**53

Observation = NDArray[np.float32]


class InvadersEnv(gymnasium.Env[Observation, np.int64]):
    """An action is an index into ACTIONS. The reward is the points that it earned.

    An observation has the ship's x, y and health. For each near alien and bomb it then has 1, and the thing's x and y
    as seen from the ship, or three zeros if there are too few. All are scaled to lie between -1 and 1.
    """

    def __init__(self, site: parlour.Site, ticks_per_step: int = 5, wave: int = 1) -> None:
        self.game = parlour.Invaders(site, wave=wave)
        self.ticks_per_step = ticks_per_step
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = gymnasium.spaces.Box(-1, 1, shape=(3 + 2 * NEAREST * 3,), dtype=np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.game.reset(seed=int(self.np_random.integers(SEED_LIMIT)), label="gymnasium")
        return self._observe(), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        score_before = self.game.score
        view = self.game.step(parlour.Move(ACTIONS[action], self.ticks_per_step))
        reward = float(view["score"] - score_before)
        return self._observe(), reward, view["status"] == "finished", False, self._info()

    def _observe(self) -> Observation:
        view = self.game.view
        ship = view["ships"][0]
        width, height = self.game.rules["field"]["width"], self.game.rules["field"]["height"]
        numbers = [ship["x"] / width, ship["y"] / height, ship["health"] / ship["max_health"]]
        for things in (view["aliens"], view["bombs"]):
            offsets = [((thing["x"] - ship["x"]) / width, (thing["y"] - ship["y"]) / height) for thing in things]
            offsets.sort(key=lambda offset: offset[0] ** 2 + offset[1] ** 2)
            for index in range(NEAREST):
                numbers += [1, *offsets[index]] if index < len(offsets) else [0, 0, 0]
        # Aliens that are waiting above the field can be further off than its height.
        return np.array(numbers, dtype=np.float32).clip(-1, 1)

    def _info(self) -> dict[str, Any]:
        return {"wave": self.game.view["wave"], "tick": self.game.view["tick"]}


if __name__ == "__main__":
    check_env(InvadersEnv(parlour.Site(*sys.argv[1:3])), skip_render_check=True)
    print("The environment passes Gymnasium's check.")
