"""The bots as one worker holds them from round to round."""

from skipbo._arena.program import PREFIX, Program, command_of
from skipbo._bots.compiled.loader import has_numba
from skipbo._bots.levels import make_bot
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


class ProgramPlayer:
    """Starts afresh after a forfeit, until waiting for it again would only waste everyone's time."""

    def __init__(self, bot: str, timeout: float) -> None:
        self._command = command_of(bot)
        self._timeout = timeout
        self._program: Program | None = None
        self._has_ever_answered = False
        self._forfeits = 0

    @property
    def is_warm(self) -> bool:
        return self._program is not None

    @property
    def is_withdrawn(self) -> bool:
        return self._forfeits >= (FORFEITS_IN_A_ROW if self._has_ever_answered else 1)

    def next_moves(self, game: Game) -> list[Move]:
        self._program = self._program or Program(self._command, self._timeout)
        return [self._program.choose(game.view(game.turn))]

    def end_round(self, *, forfeited: bool) -> None:
        self._has_ever_answered |= bool(self._program and self._program.has_answered)
        self._forfeits = self._forfeits + 1 if forfeited else 0
        if forfeited:
            self.close()

    def close(self) -> None:
        program, self._program = self._program, None
        if program:
            program.close()


Player = BuiltInPlayer | ProgramPlayer


def make_player(bot: str, timeout: float, compiled: bool = False) -> Player:
    """Checks the name or command, and starts nothing yet."""
    return ProgramPlayer(bot, timeout) if bot.startswith(PREFIX) else BuiltInPlayer(bot, compiled)
