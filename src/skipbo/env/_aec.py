"""The PettingZoo environment."""

import random
from typing import Any, ClassVar

from gymnasium import spaces
from pettingzoo import AECEnv

from skipbo._engine.rules import Rules
from skipbo._engine.shapes import RecordDict
from skipbo._engine.shuffle import SEED_BITS, checked_seed
from skipbo.env import _episode
from skipbo.env._episode import MAX_STEPS, Episode, started
from skipbo.env._spaces import Observation, new_action_space, new_observation_space, served_rules


class TableEnv(AECEnv):  # type: ignore[misc]
    """A round with an agent in every seat. A step is one move, so a turn is often several steps."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "skipbo_v0",
        "render_modes": list(_episode.RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: Rules | None = None, *, max_steps: int = MAX_STEPS, render_mode: str | None = None
    ) -> None:
        super().__init__()
        self._rules = served_rules(rules)
        self._max_steps = _episode.checked_max_steps(max_steps)
        self.render_mode = _episode.checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self._rules.players)]
        self.observation_spaces = {agent: new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: new_action_space() for agent in self.possible_agents}
        self._seeds = random.Random()
        self._episode: Episode | None = None

    def __getattr__(self, name: str) -> Any:
        if name in ("agents", "agent_selection", "rewards", "terminations", "truncations", "infos"):
            raise AttributeError(f"there is no {name} yet: call reset() first")
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal `Game(rules, seed)`. Later resets without a seed follow from the last one given."""
        if seed is None:
            seed = self._seeds.getrandbits(SEED_BITS)
        else:
            self._seeds.seed(checked_seed(seed))
        self._episode = Episode(self._rules, seed, self._max_steps)
        self.agents = self.possible_agents[:]
        self.agent_selection = self.agents[self._episode.game.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        return started(self._episode).observation(self.possible_agents.index(agent))

    def step(self, action: Any) -> None:
        """Make a move. One that is masked out raises IllegalMoveError, and changes nothing."""
        episode = started(self._episode if self._episode and self.agents else None)
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        episode.act(action)
        self.agent_selection = self.possible_agents[episode.game.turn]
        if episode.terminated:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = {agent: episode.reward(seat) for seat, agent in enumerate(self.agents)}
            self._accumulate_rewards()
        elif episode.truncated:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        episode = started(self._episode)
        return episode.render(self.render_mode, episode.game.turn, self.possible_agents)

    def record(self) -> RecordDict:
        """The round so far, for `skipbo replay`."""
        return started(self._episode).game.record(self.possible_agents)

    def close(self) -> None:
        """There is nothing to release."""
