"""The bots as one worker holds them from round to round."""

from skipbo._arena.entrants import Starter, starter_of
from skipbo._arena.own_bot import OwnBot
from skipbo._arena.program import Program
from skipbo._bots.compiled.loader import has_numba
from skipbo._bots.levels import BOT_NAMES, Bot, make_bot
from skipbo._engine.game import Game
from skipbo._engine.moves import Move

FORFEITS_IN_A_ROW = 3


class BuiltInPlayer:
    is_withdrawn = False

    def __init__(self, name: str, compiled: bool = False) -> None:
        self._bot = make_bot(name)
        self._compiled = None
        if compiled and has_numba():
            from skipbo._arena.compiled_bot import CompiledBot

            self._compiled = CompiledBot(name)
        self.is_warm = False  # until its first choice, which may have to load or compile

    def next_moves(self, game: Game) -> list[Move]:
        self.is_warm = True
        return self._compiled.next_moves(game) if self._compiled else [self._bot.choose(game.view(game.turn))]

    def end_round(self, *, forfeited: bool) -> None:
        pass

    def close(self) -> None:
        pass


class GuestPlayer:
    """Any other bot. It starts afresh after a forfeit, until that would only waste everyone's time."""

    def __init__(self, start: Starter) -> None:
        self._start = start
        self._bot: Program | OwnBot | None = None
        self._has_ever_answered = False
        self._forfeits = 0

    @property
    def is_warm(self) -> bool:
        return self._bot is not None

    @property
    def is_withdrawn(self) -> bool:
        return self._forfeits >= (FORFEITS_IN_A_ROW if self._has_ever_answered else 1)

    def next_moves(self, game: Game) -> list[Move]:
        self._bot = self._bot or self._start()
        return [self._bot.choose(game.view(game.turn))]

    def end_round(self, *, forfeited: bool) -> None:
        self._has_ever_answered |= bool(self._bot and self._bot.has_answered)
        self._forfeits = self._forfeits + 1 if forfeited else 0
        if forfeited:
            self.close()

    def close(self) -> None:
        bot, self._bot = self._bot, None
        if bot:
            bot.close()


Player = BuiltInPlayer | GuestPlayer


def make_player(bot: str | Bot, timeout: float, compiled: bool = False) -> Player:
    """Checks the bot, and starts nothing yet."""
    start = starter_of(bot, timeout)
    return BuiltInPlayer(bot, compiled) if isinstance(bot, str) and bot in BOT_NAMES else GuestPlayer(start)
