"""The description of the routes, made from the table of operations."""

import functools
import re
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from skipbo import __version__
from skipbo._app.app import Refusal
from skipbo._app.call import JSON, SVG
from skipbo._app.operations import OPERATIONS, Is, Operation
from skipbo._app.requests import PARAMETERS

_REFUSALS = (400, 401, 403, 404, 409, 413, 422, 429, 500, 503)
_SECURITY = {"seat": {"type": "http", "scheme": "bearer", "description": "A seat's token."}}


@functools.cache
def description() -> dict[str, Any]:
    offered = [each for each in OPERATIONS.values() if each.route and Is.PRIVATE not in each.marks]
    shapes = {Refusal, *(shape for each in offered for shape in (each.request, each.answer))} - {
        None,
        SVG,
        bytes,
    }
    mode: JsonSchemaMode = "validation"
    found, definitions = TypeAdapter.json_schemas(
        [(shape, mode, TypeAdapter(shape)) for shape in shapes], ref_template="#/components/schemas/{model}"
    )
    contents = {shape: {JSON: {"schema": schema}} for (shape, _), schema in found.items()}
    contents |= {bytes: {JSON: {"schema": {"type": "object"}}}, SVG: {SVG: {}}}
    paths: dict[str, dict[str, Any]] = {}
    for each in offered:
        paths.setdefault(each.path, {})[each.method.lower()] = _describe(each, contents)
    return {
        "openapi": "3.1.0",
        "info": {"title": "skipbo", "version": __version__},
        "paths": paths,
        "components": {"schemas": definitions["$defs"], "securitySchemes": _SECURITY},
    }


def _describe(operation: Operation, contents: dict[Any, Any]) -> dict[str, Any]:
    parameters = [(name, "path", True) for name in re.findall(r"{(\w+)}", operation.path)]
    parameters += [(name, "query", False) for name in operation.query]
    parameters += [("X-Player", "header", True)] * (Is.KEYED in operation.marks)
    parameters += [("X-Person", "header", False)] * bool(operation.marks & (Is.KEYED | Is.PERSONAL))
    answer = {"description": "Done."} | ({"content": contents[operation.answer]} if operation.answer else {})
    refused = {"description": "Refused.", "content": contents[Refusal]}
    described: dict[str, Any] = {
        "operationId": operation.name,
        "summary": (operation.handler.__doc__ or "").partition("\n")[0],
        "parameters": [
            {
                "name": name,
                "in": place,
                "required": needed,
                "schema": TypeAdapter(PARAMETERS[name]).json_schema(),
            }
            for name, place, needed in parameters
        ],
        "responses": {str(operation.status): answer, **dict.fromkeys(map(str, _REFUSALS), refused)},
    }
    if request := operation.request:
        described["requestBody"] = {"required": not isinstance(None, request), "content": contents[request]}
    if Is.SEATED in operation.marks:
        described["security"] = [{"seat": []}]
    return described
