"""The Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from skipbo._bots.levels import Bot, make_bot
from skipbo._engine.errors import IllegalMoveError, SkipBoError
from skipbo._engine.fields import Fields
from skipbo._engine.rules import Rules
from skipbo._engine.shapes import RecordDict
from skipbo._engine.shuffle import SEED_BITS
from skipbo.env import _episode
from skipbo.env._episode import Episode, started
from skipbo.env._spaces import Observation, new_action_space, new_observation_space, served_rules


class SoloEnv(gymnasium.Env[Any, Any]):
    """A round with the agent in one seat and a bot in all the others, a partner's too."""

    metadata = {"render_modes": list(_episode.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        opponent: str | Bot = "beginner",
        seat: int = 0,
        max_steps: int = _episode.MAX_STEPS,
        render_mode: str | None = None,
    ) -> None:
        self._rules = served_rules(rules)
        self._bot = make_bot(opponent) if isinstance(opponent, str) else opponent
        self._seat = Fields(SkipBoError).integer(seat, "seat", 0, self._rules.players - 1)
        self._max_steps = _episode.checked_max_steps(max_steps)
        self.render_mode = _episode.checked_render_mode(render_mode)
        self.observation_space = new_observation_space()
        self.action_space = new_action_space()
        self._names = ["agent" if other == seat else f"bot_{other}" for other in range(self._rules.players)]
        self._episode: Episode | None = None
        self._is_over = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        while True:  # With tiny stocks a bot can win before the agent has moved, and that is no episode.
            deal = int.from_bytes(self.np_random.bytes(SEED_BITS // 8))
            self._episode = Episode(self._rules, deal, self._max_steps)
            self._let_bots_move(self._episode)
            if not self._episode.terminated:
                self._is_over = False
                return self._episode.observation(self._seat), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make a move. Gymnasium lets any action be taken, so one that is masked out loses the round."""
        episode = started(None if self._is_over else self._episode)
        try:
            episode.act(action)
        except IllegalMoveError as error:
            self._is_over = True
            return episode.observation(self._seat), -1.0, True, False, {"illegal": str(error)}
        self._let_bots_move(episode)
        self._is_over = episode.terminated or episode.truncated
        observation, reward = episode.observation(self._seat), episode.reward(self._seat)
        return observation, reward, episode.terminated, episode.truncated, {}

    def _let_bots_move(self, episode: Episode) -> None:
        game = episode.game
        while game.turn != self._seat and not episode.terminated:
            game.play(self._bot.choose(game.view(game.turn)))
        if self.render_mode == "human":
            self.render()

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask again, under the name that masking learners look for."""
        return started(self._episode).observation(self._seat)["action_mask"].astype(bool)

    def render(self) -> Any:
        return started(self._episode).render(self.render_mode, self._seat, self._names)

    def record(self) -> RecordDict:
        """The round so far, for `skipbo replay`."""
        return started(self._episode).game.record(self._names)
