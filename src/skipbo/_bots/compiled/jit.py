"""Compiles plain functions with Numba, the rules kernel among them. Importing this needs Numba."""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.extending import overload

from skipbo._bots import lines, tree
from skipbo._engine import kernel, layout

P = ParamSpec("P")
R = TypeVar("R")

# Compiled code allocates nothing, so it can skip reference counts, which cost more than the rules.
# No fastmath: rounding breaks ties between moves, and would vary with what a process had compiled before.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
# Every move runs these. Left to itself, LLVM finds them too long to inline, and play is far slower.
_INLINED = (
    *(kernel._list_builds, kernel.apply, kernel.advance),
    *(tree.play_into, tree.copy_state, lines.position_key, lines.is_repeat),
)
_registered: set[Callable[..., Any]] = set()


def substitute(function: Callable[P, R], compiled_form: Callable[P, R]) -> None:
    """Have compiled code run `compiled_form` wherever it calls `function`. The first call for it wins."""
    if function not in _registered:
        _registered.add(function)
        options = _OPTIONS | {"forceinline": function in _INLINED}
        overload(function, jit_options=options, strict=False)(lambda *args: compiled_form)


def compile_entry(function: Callable[P, R], *modules: ModuleType) -> Callable[P, R]:
    """`function`, compiled on its first call and cached on disk. It releases the GIL.

    It may call any function of the kernel, of its own module, and of `modules`. It must not allocate.
    """
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for module in (layout, kernel, *modules, cast(ModuleType, inspect.getmodule(function))):
        digest.update(Path(inspect.getfile(module)).read_bytes())
        for _, member in inspect.getmembers(module, inspect.isfunction):
            if member.__module__ == module.__name__:
                substitute(member, member)
    call: Callable[..., R] = function

    def entry(*args: Any) -> R:
        return call(*args)

    # Numba would not notice a change in a called function's file, so each version gets its own cache files.
    entry.__qualname__ = f"{function.__name__}_{digest.hexdigest()[:12]}"
    dispatcher = numba.njit(nogil=True, error_model="numpy")(entry)
    with suppress(RuntimeError):  # no folder is writable: compile each time
        dispatcher.enable_caching()
    return cast(Callable[P, R], dispatcher)
