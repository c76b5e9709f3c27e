"""The TypedDicts say what the engine writes, and Pydantic can describe them."""

import json

import pytest
from pydantic import TypeAdapter, ValidationError

from skipbo import Game, make_bot
from skipbo._engine import shapes
from skipbo._engine.events import play_observed
from skipbo._engine.presets import OptionDict, describe_options
from tests.support.rule_mixes import house_mixes, mix_id, rule_mixes

NAMES = ("RulesDict", "ViewDict", "EventDict", "ResultDict", "PositionDict", "RecordDict")
ADAPTERS = {name: TypeAdapter(getattr(shapes, name)) for name in NAMES}


def check(name, data):
    """Pydantic drops keys that it does not know, so equality shows that there are none."""
    assert ADAPTERS[name].validate_json(json.dumps(data), strict=True) == data


@pytest.mark.parametrize(
    "rules", rule_mixes(7, largest_stock=3) + house_mixes(7, largest_stock=3), ids=mix_id
)
def test_all_that_a_round_writes_has_its_shape(rules):
    game = Game(rules, seed=1)
    check("RulesDict", rules.to_dict())
    check("RecordDict", Game.from_position(game.position()).record())
    while not game.result:
        view = game.view(game.turn)
        check("ViewDict", view.to_dict())
        check("EventDict", play_observed(game, make_bot("beginner").choose(view)).to_dict())
    check("ViewDict", game.view(None).to_dict())
    check("ResultDict", game.result.to_dict())
    check("PositionDict", game.position())
    check("RecordDict", game.record())


def test_a_missing_or_wrong_value_is_noticed():
    for wrong in ({"winners": [0], "points": 25}, {"winners": ["Ann"], "points": 25, "blocked": False}):
        with pytest.raises(ValidationError):
            check("ResultDict", wrong)


def test_the_schema_names_and_describes_the_insides():
    schema = ADAPTERS["RecordDict"].json_schema()
    assert "position" not in schema["required"]
    assert schema["properties"]["rules"] == {"$ref": "#/$defs/RulesDict"}
    assert schema["$defs"]["RulesDict"]["properties"]["start"]["enum"] == ["any", "one"]
    assert schema["$defs"]["BuildingPileDict"]["required"] == ["value", "cards"]


def test_the_options_keep_their_types_on_the_way_out():
    served = TypeAdapter(list[OptionDict]).dump_json(describe_options(), warnings="error")
    assert served.decode() == json.dumps(describe_options(), separators=(",", ":"))
