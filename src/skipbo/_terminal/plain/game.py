"""One table, played by typing lines."""

import asyncio
from collections.abc import Iterable
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

from skipbo._engine.errors import MoveTextError
from skipbo._engine.moves import Move
from skipbo._tables.errors import TableError
from skipbo._terminal import status, words
from skipbo._terminal.local import LocalGames
from skipbo._terminal.new_game import NewGame
from skipbo._terminal.plain import describe
from skipbo._terminal.plain.keyboard import at_a_terminal, can_draw, clear_screen, read_line
from skipbo._terminal.scene import Scene, scenes
from skipbo._terminal.session import Session
from skipbo._text.words import listed

_RECAP = 8  # lines of news on coming to a game that is under way
_OFFERED = 5  # saved games
_QUIT = ("quit", "exit", "q")


async def choose_game(games: LocalGames) -> Session | None:
    """Offer the saved games, if there are any."""
    saved = (await games.saved())[:_OFFERED]
    if not saved:
        return await games.deal(NewGame.filled())
    choices = {str(number): game for number, game in enumerate(saved, 1)}
    _print(f"Saved game {number}: {words.saved_game(game)}." for number, game in choices.items())
    with suppress(EOFError):
        while True:
            others = "another's number, or " if len(saved) > 1 else ""
            _print([f"Press Enter to resume game 1, or type {others}new."])
            answer = (await read_line()).lower()
            if answer in _QUIT:
                break
            if answer in ("new", "n"):
                return await games.deal(NewGame.filled())
            if game := choices.get("1" if answer in ("", "y", "yes", "resume") else answer):
                return await games.resume(game)
    return None


class PlainGame:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.scene: Scene | None = None
        self._awaited_version = 0  # that of our last request's answer
        self._left_deal = -1  # the last deal that we asked to go on from
        self._hand_shown: tuple[int, int] | None = None  # the deal and turn, at a shared keyboard

    async def run(self) -> None:
        """Until `quit`, or the end of the input."""
        async with aclosing(scenes(self._session)) as stream:
            coming = asyncio.ensure_future(anext(stream))
            typed: asyncio.Task[str] | None = None
            try:
                while True:
                    if typed is None and self._listening():
                        typed = asyncio.create_task(read_line())
                    waiting: list[asyncio.Future[Any]] = [coming, typed] if typed else [coming]
                    await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
                    if coming.done():
                        self._show(coming.result())
                        coming = asyncio.ensure_future(anext(stream))
                    elif typed and self.scene:
                        line, typed = typed.result(), None
                        if line.lower() in _QUIT:
                            return
                        await self._answer(self.scene, line)
            except EOFError:
                return
            finally:
                pending: list[asyncio.Future[Any]] = [coming, typed] if typed else [coming]
                for task in pending:
                    task.cancel()
                await asyncio.gather(*pending, return_exceptions=True)

    def _listening(self) -> bool:
        """Lines from a pipe wait until they are asked for, so that a script of moves stays in step."""
        scene = self.scene
        if scene is None:
            return False
        in_step = scene.state["version"] >= self._awaited_version
        if self._session.remote and at_a_terminal():
            return in_step or not scene.online
        go_on = scene.can_go_on and scene.state["deal"] != self._left_deal
        return in_step and scene.online and (bool(scene.legal) or scene.can_start or go_on)

    def _show(self, scene: Scene) -> None:
        last, self.scene = self.scene, scene
        state, view = scene.state, scene.view
        if not scene.online:
            self._awaited_version = 0  # The server may come back from a backup.
        if last is None:
            title = words.game_title(scene.rules, scene.settings)
            _print([f"Skip-Bo, {title}: {listed(scene.names)}. Type help to see how to play."])
        elif last.legal and last.shared_keyboard and last.turn_key != scene.turn_key and can_draw():
            clear_screen()  # The next player must not see this one's hand.
        _print(scene.news if last else scene.news[-_RECAP:])
        changed = last is None or last.state["version"] != state["version"]
        if state["result"] and changed:
            _print([*status.outcome(scene), *(status.score_sheet(scene) if scene.settings.is_match else ())])
        elif view and view.legal and changed and not self._covered(scene):
            same_turn = last is not None and last.turn_key == scene.turn_key
            _print(describe.within_reach(scene, view) if same_turn else ["", *describe.table(scene)])
        prompt = self._prompt(scene)
        is_new = last is None or prompt != self._prompt(last) or (changed and scene.legal)
        if is_new and scene.online and (scene.stood_in_for or not scene.bot_to_move):
            _print([prompt])

    def _covered(self, scene: Scene) -> bool:
        return scene.shared_keyboard and self._hand_shown != scene.turn_key

    def _prompt(self, scene: Scene) -> str:
        if scene.legal and scene.seat is not None and self._covered(scene):
            return f"Pass the keyboard to {scene.names[scene.seat]}, and press Enter."
        if scene.can_start:
            return f"{status.expected(scene)} Type next to deal."
        if scene.can_go_on:
            what = "the next round" if scene.state["phase"] == "between" else "a rematch"
            return f"Type next for {what}, save to keep this round's record, or quit."
        return status.expected(scene) + " Type resume to take your seat back." * scene.stood_in_for

    async def _answer(self, scene: Scene, line: str) -> None:
        if scene.legal and self._covered(scene):
            self._hand_shown = scene.turn_key
            _print(describe.table(scene))
        word, _, rest = line.partition(" ")
        try:
            lines = await self._query(scene, line.lower())
            if lines is None:
                answer = await self._act(scene, word.lower(), rest, line)
                self._awaited_version = answer["version"]
                return
        except MoveTextError as error:
            lines = [f"{words.safe_text(str(error))}. Type help for more."]
        except TableError as error:
            lines = [f"{error} For example: {Move(line)}=7" if error.code == "name_the_wild" else str(error)]
        _print([*lines, self._prompt(scene)])

    async def _query(self, scene: Scene, command: str) -> Iterable[str] | None:
        """The answer to a question; None if the line is not one."""
        match command:
            case "":
                return []
            case "help" | "?":
                return [describe.HELP]
            case "table":
                return describe.table(scene, with_hand=not self._covered(scene))
            case "piles":
                return describe.piles(scene, scene.view) if scene.view else []
            case "moves":
                return describe.moves(scene.legal)
            case "score":
                return status.score_sheet(scene)
            case "rules":
                return words.describe_rules(scene.rules, scene.settings)
            case "save":
                return [await self._session.save_record(scene.state)]
            case "hint":
                hint = await self._session.hint(scene.state)
                return [f"Hint: {', '.join(map(str, hint.moves))}. {hint.reason}"]
        return None

    async def _act(self, scene: Scene, word: str, rest: str, line: str) -> Any:
        state, act = scene.state, partial(self._session.act, scene.state)
        match word, rest:
            case "resume", "":
                await self._session.take_over(state)
                return state
            case "stop", "":
                return await self._session.stop(state)
            case "say", _:
                return await act("chat", text=rest)
            case "undo" | "back", "":
                return await act("undo", version=state["version"], turn=word == "back")
            case "next", "":
                answer = await (act("next", deal=state["deal"]) if scene.view else act("start"))
                self._left_deal = state["deal"]
                return answer
        return await act("moves", version=state["version"], move=str(Move(line)))


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, flush=True)
