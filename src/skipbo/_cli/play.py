"""`skipbo play`."""

from typing import Annotated, Any, Literal

import typer

from skipbo._bots.levels import BOT_NAMES
from skipbo._cli.data import DataOption, data_folder
from skipbo._cli.rule_options import with_rule_options
from skipbo._engine.match import DEFAULT_TARGET, MAX_MINUTES, MAX_ROUNDS, Scoring
from skipbo._tables.model.settings import MAX_TARGET, Settings

_PLAYERS_HELP = (
    f"In seat order, a person's name or a bot: {', '.join(BOT_NAMES)}. "
    "With no name you sit first, and bots fill any seats left over."
)
_SCORING_HELP = "With cards_left, each side scores its own stock cards, and the lowest total wins."


def _switch(name: str, help_text: str) -> Any:
    return typer.Option(name, help=help_text)


@with_rule_options
def play(
    names: Annotated[list[str] | None, typer.Argument(metavar="PLAYER", help=_PLAYERS_HELP)] = None,
    *,
    new: Annotated[bool, _switch("--new", "Deal at once, without offering saved games.")] = False,
    resume: Annotated[bool, _switch("--resume", "Go on with the last saved game.")] = False,
    join: Annotated[str | None, typer.Option(metavar="LINK", help="Take a seat at a server's table.")] = None,
    plain: Annotated[bool, _switch("--plain", "Play line by line, for screen readers and pipes.")] = False,
    speed: Annotated[
        Literal["slow", "normal", "fast", "instant"], typer.Option(help="How fast others' moves are shown.")
    ] = "normal",
    rule_options: dict[str, Any],
    match: Annotated[bool, _switch("--match", f"Play rounds until a side has {DEFAULT_TARGET}.")] = False,
    target: Annotated[
        int | None, typer.Option(min=1, max=MAX_TARGET, metavar="N", help="Play a match to this score.")
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(metavar="N", help=f"Play this many rounds, up to {MAX_ROUNDS}.")
    ] = None,
    minutes: Annotated[
        int | None, typer.Option(metavar="N", help=f"Count a round after this long, up to {MAX_MINUTES}.")
    ] = None,
    scoring: Annotated[Scoring | None, typer.Option(help=_SCORING_HELP, show_default="winner")] = None,
    hints: Annotated[bool, _switch("--hints", "Allow hints although several people play.")] = False,
    starter: Annotated[
        int | None, typer.Option(metavar="N", help="The seat that starts, from 1.", show_default="random")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fixes the first deal.")] = None,
    data: DataOption = None,
) -> None:
    """Play in the terminal.

    The game is saved after every move.

    \b
    Examples:
      skipbo play                          choose a game, or resume one
      skipbo play master --rules classic   you against the best bot
      skipbo play Ann Ben --match          two people at one keyboard
      skipbo play Ann casual Ben --teams   Ann and Ben against two bots
      skipbo play --rounds 3 --minutes 10  three rounds, against the clock
      skipbo play --join http://192.168.1.20:7526/t/KM4TXA Ann
    """
    import asyncio

    from skipbo._terminal.launch import play_local, play_remote
    from skipbo._terminal.new_game import NewGame, own_name

    names = names or []
    settings = Settings(
        target=target or (DEFAULT_TARGET if match else None),
        rounds=rounds,
        minutes=minutes,
        scoring=scoring or "winner",
        hints=hints or None,
        starter=None if starter is None else starter - 1,
    )
    shapes_game = any((new, rule_options, scoring, settings != Settings(), seed is not None))
    if join is not None and (shapes_game or resume or set(names) & set(BOT_NAMES)):
        raise typer.TyperException("with --join the host sets up the game, so give only your name")
    if resume and (shapes_game or names):
        raise typer.TyperException("a saved game keeps its players and rules, so give none with --resume")

    folder = data_folder(data) / "terminal"  # a store of its own, so that it runs beside a server
    if join is not None:
        raise typer.Exit(asyncio.run(play_remote(join, names or [own_name()], folder, plain, speed)))
    wish = NewGame.filled(names, rule_options, settings=settings, seed=seed) if shapes_game or names else None
    raise typer.Exit(asyncio.run(play_local(wish, resume, folder, plain, speed)))
