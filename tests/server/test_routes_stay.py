"""Clients rely on the HTTP API's description. Lines may be added in routes/, but never changed."""

import re
from pathlib import Path

PINNED = Path(__file__).with_name("routes")
# A shape's name is never sent, so it may change.
RENAMED = {"Pass": "Credentials", "Ending": "PreviousRound", "Stop": "ForDeal", "Resign": "ForDeal"}
RENAMED |= {"Claim": "PlayerKey", "Merge": "PlayerKey"}


def kinds(schema):
    """Each kind of value that a schema allows."""
    if "$ref" in schema:
        return [schema["$ref"].rpartition("/")[2]]
    if "anyOf" in schema:
        return [kind for choice in schema["anyOf"] for kind in kinds(choice)]
    if "enum" in schema or "const" in schema:
        return [repr(value) for value in schema.get("enum") or [schema["const"]]]
    if "items" in schema:
        return [f"[{kind}]" for kind in kinds(schema["items"])]
    return [schema.get("type", "any")]


def facts(description):
    """What is taken and given, a line each. Those with "needs" are demands on the client."""
    shapes = description["components"]["schemas"]
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            for parameter in operation.get("parameters", ()):
                if parameter["in"] != "path":
                    yield f"{route} {'needs' if parameter['required'] else 'takes'} {parameter['name']}"
            if body := operation.get("requestBody"):
                shape = kinds(body["content"]["application/json"]["schema"])[0]
                yield f"{route} {'needs' if body.get('required') else 'takes'} {shape}"
                yield from (
                    f"{route} needs {shape}.{key}" for key in shapes.get(shape, {}).get("required", ())
                )
            for status, answer in operation["responses"].items():
                if status.startswith("2"):
                    schema = answer.get("content", {}).get("application/json", {}).get("schema")
                    yield f"{route} gives {status} {' '.join(kinds(schema) if schema else ())}".strip()
                    if schema and "$ref" in schema:  # An answer that gains a description is still an object.
                        yield f"{route} gives {status} object"
    for name, shape in shapes.items():
        for key, schema in shape.get("properties", {}).items():
            yield from (f"{name}.{key} can be {kind}" for kind in kinds(schema))


def test_nothing_offered_is_gone_and_no_old_route_asks_for_more(api):
    now = set(facts(api.http.get("/api/openapi.json").json()))
    text = "".join(path.read_text() for path in PINNED.glob("*.txt"))
    pinned = set(re.sub(r"\w+", lambda word: RENAMED.get(word[0], word[0]), text).splitlines())
    # What was offered as any object may have had its insides described since.
    undescribed = {re.sub(r"\b[A-Z]\w+(?=]*$)", "object", line) for line in now}
    assert sorted(pinned - now - undescribed) == []
    old_routes = {line.partition(" gives ")[0] for line in pinned if " gives " in line}
    assert [line for line in now - pinned if line.partition(" needs ")[0] in old_routes] == []
    assert sorted(now - pinned) == [], (
        "These are new. Add them to a file in routes/, which offers them for good."
    )
