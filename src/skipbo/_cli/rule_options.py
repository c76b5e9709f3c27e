"""Every rule option as a flag, for the commands that deal a round."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal

import typer


def _flag(kind: Any, names: str, help_text: str, metavar: str | None = None) -> Any:
    return Annotated[kind | None, typer.Option(names, help=help_text, metavar=metavar, show_default=False)]


_FLAGS = {
    "preset": _flag(
        Literal["open", "classic"], "--rules", "The preset, open unless given. The flags below change it."
    ),
    "players": _flag(int, "--players", "From 2 to 6.", "N"),
    "stock": _flag(str, "--stock", "Stock cards, from 1 to 30, or a size for each seat: 10,20.", "N[,N...]"),
    "start": _flag(Literal["any", "one"], "--start", "Whether any card starts a pile, or only a 1."),
    "completed": _flag(
        Literal["aside", "shuffle", "restart"], "--completed", "What becomes of a pile at 12."
    ),
    "discard": _flag(Literal["required", "optional"], "--discard", "Whether every turn ends with a discard."),
    "first_turn_piles": _flag(int, "--first-turn-piles", "Piles one may start on a first turn, 1 to 4.", "N"),
    "wild_discard": _flag(bool, "--wild-discard/--no-wild-discard", "Whether a wild may be discarded."),
    "teams": _flag(bool, "--teams", "Play in pairs, with partners opposite."),
}


def with_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Put the flags in place of a command's `rule_options` parameter.

    The command gets the flags that were given as a dict, ready for `Rules.from_dict`.
    """
    parameters = []
    for parameter in inspect.signature(command).parameters.values():
        if parameter.name == "rule_options":
            flags = _FLAGS.items()
            parameters += [
                parameter.replace(name=name, annotation=kind, default=None) for name, kind in flags
            ]
        else:
            parameters.append(parameter)

    @functools.wraps(command)
    def with_flags(**arguments: Any) -> None:
        given = {name: value for name in _FLAGS if (value := arguments.pop(name)) is not None}
        if "stock" in given:
            given["stock"] = _stock_sizes(given["stock"])
        command(**arguments, rule_options=given)

    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags


def _stock_sizes(text: str) -> int | list[int]:
    try:
        sizes = [int(size) for size in text.replace(",", " ").split()]
    except ValueError:
        message = f"write a number, or one for each seat as in 10,20, not {text!r}"
        raise typer.BadParameter(message, param_hint="--stock") from None
    return sizes[0] if len(sizes) == 1 else sizes
