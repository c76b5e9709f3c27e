"""Every rule option as a flag, for the commands that deal a round."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal

import typer

from skipbo._engine.options import Option
from skipbo._engine.rules import OPTIONS, PRESET_NAMES


def _flag(name: str, row: Option) -> Any:
    flag, text, kind, metavar = "--" + name.replace("_", "-"), row.help, type(row.default), None
    if row.default is True:
        flag += f"/--no-{flag[2:]}"
    elif kind is str:
        kind = Literal[*row.values]  # type: ignore[assignment]
    elif kind is int:
        text += f" From {row.values[0]} to {row.values[-1]}."
        kind, metavar = (str, "N[,N...]") if name == "stock" else (int, "N")
    return Annotated[kind | None, typer.Option(flag, help=text, metavar=metavar, show_default=False)]


_PRESET = Option(PRESET_NAMES[0], PRESET_NAMES, "The preset, open unless given. The flags below change it.")
_FLAGS = {"preset": _flag("rules", _PRESET)} | {name: _flag(name, row) for name, row in OPTIONS.items()}


def with_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Put the flags in place of a command's `rule_options` parameter.

    The command gets the flags that were given as a dict, ready for `Rules.from_dict`.
    """
    parameters = []
    for parameter in inspect.signature(command).parameters.values():
        if parameter.name == "rule_options":
            parameters += [
                parameter.replace(name=key, annotation=_FLAGS[key], default=None) for key in _FLAGS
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
