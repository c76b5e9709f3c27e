"""Drives every route from its description, at real tables in each phase."""

import hypothesis
import schemathesis
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from skipbo._bots.compiled.loader import compiled_search

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


def test_no_request_is_a_server_error_and_every_answer_fits_the_description(server):
    compiled_search(wait=True)  # or the first review would wait for it, longer than a request may take
    schema = schemathesis.openapi.from_url(f"{server.url}/api/openapi.json", timeout=90)
    # Generated rules are hardly ever valid, so one good table is asked for outright.
    create = schema["/api/tables"]["POST"].Case(body={"name": "Ann"}, media_type="application/json")
    statuses = {create.call_and_validate(checks=CHECKS, timeout=90).status_code}
    for operation in (result.ok() for result in schema.get_all_operations()):
        tables = [
            server.plant(["Ann"], deal=False, rules={"players": 3}),
            server.plant(),
            server.plant(rules={"stock": 1}, play_out=999),
        ]
        for mode in GenerationMode:

            @hypothesis.settings(
                max_examples=15,
                derandomize=True,
                database=None,
                deadline=None,
                suppress_health_check=list(hypothesis.HealthCheck),
            )
            @hypothesis.given(
                operation.as_strategy(mode), hypothesis.strategies.sampled_from([*tables, None])
            )
            def ask(case, table):
                headers = {}
                if table and "code" in (case.path_parameters or {}):
                    case.path_parameters["code"] = table.code
                    headers["Authorization"] = f"Bearer {table.tokens[0]}"
                statuses.add(case.call_and_validate(headers=headers, checks=CHECKS, timeout=90).status_code)

            try:
                ask()
            except hypothesis.errors.Unsatisfiable:
                assert mode is GenerationMode.NEGATIVE  # A route without input cannot be asked wrongly.
    assert statuses >= {200, 201, 401, 404, 409, 422}
