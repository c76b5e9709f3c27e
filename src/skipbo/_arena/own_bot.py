"""A bot that is someone's Python: an object, or a class named as `module:Class`."""

import contextlib
import importlib
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import cast

from skipbo._arena.program import ForfeitError
from skipbo._bots.levels import Bot
from skipbo._engine.errors import MoveTextError, SkipBoError, quoted
from skipbo._engine.moves import Move
from skipbo._engine.view import View


def load_class(bot: str) -> Callable[[], Bot]:
    """Import a `module:Class`, looking in the current folder first, as `python -m` does."""
    module, _, name = bot.rpartition(":")
    if not all(part.isidentifier() for part in (*module.split("."), name)) or module.endswith(".py"):
        raise SkipBoError(f"cannot read {bot!r}: for the class Mine in bots/mine.py, write bots.mine:Mine")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        with redirect_stdout(sys.stderr):
            found = getattr(importlib.import_module(module), name, None)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise SkipBoError(f"cannot load {bot}: no module {module} is in {here} or installed") from None
        raise SkipBoError(f"cannot load {bot}: importing it {_raised(error)}") from None
    if not inspect.isclass(found):
        raise SkipBoError(f"cannot load {bot}: {sys.modules[module]!r} has no class {name}")
    if not hasattr(found, "choose"):
        raise SkipBoError(f"cannot load {bot}: {name} has no method choose(self, view)")
    return cast(Callable[[], Bot], found)


def check_object(bot: object) -> None:
    if inspect.isclass(bot):
        raise SkipBoError(f"a bot is an object, not a class: write {bot.__name__}()")
    if not callable(getattr(bot, "choose", None)):
        raise SkipBoError(f"a bot needs a method choose(view), and {quoted(bot)} has none")


class OwnBot:
    """Answers as a `Program` does. If `contained`, it prints to standard error, and cannot exit for us."""

    def __init__(self, make: Callable[[], Bot], *, contained: bool) -> None:
        self._contained = contained
        self.has_answered = False
        with self._guarded():
            self._bot = make()

    def choose(self, view: View) -> Move:
        """The bot's answer, which may yet be an illegal move."""
        with self._guarded():
            answer = self._bot.choose(view)
        self.has_answered = True
        if not isinstance(answer, Move | str):
            raise ForfeitError(f"returned {quoted(answer)} from choose, not one of view.legal")
        try:
            return Move(str(answer))
        except MoveTextError as error:
            raise ForfeitError(f"answered nonsense: {error}") from None

    def close(self) -> None:
        pass

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with redirect_stdout(sys.stderr) if self._contained else nullcontext():
                yield
        except (Exception, SystemExit) as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            if isinstance(error, SystemExit) and not (self._contained and _is_own(last)):
                raise  # a signal's handler, or the caller's own code, is ending the program
            if frames := _own_frames(error):
                print("Traceback (most recent call last):", file=sys.stderr)
                print(*traceback.format_list(frames), sep="", end="", file=sys.stderr)
                print(*traceback.format_exception_only(error), sep="", end="", file=sys.stderr)
            raise ForfeitError(_raised(error)) from None


def _is_own(frame: traceback.FrameSummary) -> bool:
    """Whether a frame is the bot's, rather than this package's or one of importing."""
    ours = (str(Path(__file__).parents[1] / "_"), "<frozen ", importlib.__file__, contextlib.__file__)
    return not frame.filename.startswith(ours)


def _own_frames(error: BaseException) -> list[traceback.FrameSummary]:
    return list(filter(_is_own, traceback.extract_tb(error.__traceback__)))


def _raised(error: BaseException) -> str:
    where = "".join(f" ({Path(last.filename).name}, line {last.lineno})" for last in _own_frames(error)[-1:])
    return f"raised {type(error).__name__}: {error}".removesuffix(": ") + where
