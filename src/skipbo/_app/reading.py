"""Reads a request into its type. A refusal names the field but never its value, which may be a secret."""

import functools
import json
import re
from typing import Any

from pydantic import TypeAdapter, ValidationError

from skipbo._app.requests import PARAMETERS
from skipbo._tables.errors import bad_request

NESTING = 16
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]|\\.?)*+"?|[\[\]{}]', re.DOTALL)


def read_body(shape: Any, body: bytes) -> Any:
    """With the shape `bytes`, it is left for the handler to parse."""
    if _is_too_deep(body):
        raise bad_request("body", f"It may nest only {NESTING} deep")
    if shape is bytes:
        return body
    try:
        value = json.loads(body or "null")
    except json.JSONDecodeError as error:
        raise bad_request("body", f"It is not JSON at line {error.lineno}, column {error.colno}") from None
    except ValueError:
        raise bad_request("body", "Send JSON in UTF-8") from None
    return _checked("body", shape, value)


def read_parameter(name: str, value: object) -> Any:
    if value is None:
        raise bad_request(name, "Field required")
    return _checked(name, PARAMETERS[name], value)


def _checked(name: str, shape: Any, value: object) -> Any:
    try:
        return _adapter(shape).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        problem = "Send a JSON object" if first["type"] == "model_type" else first["msg"]  # It names a class.
        raise bad_request(".".join(map(str, first["loc"]))[:60] or name, problem) from None


@functools.cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _is_too_deep(body: bytes) -> bool:
    """Found without parsing it."""
    if body.count(b"[") + body.count(b"{") <= NESTING:
        return False
    depth = 0
    for token in _STRING_OR_BRACKET.findall(body):
        depth += (token in (b"[", b"{")) - (token in (b"]", b"}"))
        if depth > NESTING:
            return True
    return False
