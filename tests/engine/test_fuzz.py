"""Nothing but their own errors comes out of the readers, and whatever they accept can be used."""

import json
from contextlib import suppress
from copy import deepcopy

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skipbo import Game, Move, MoveTextError, PositionError, RecordError, Rules, RulesError, View, make_bot
from skipbo._engine.record_file import record_from_bytes
from tests.support.positions import game_at
from tests.support.rounds import played_out

fuzz = settings(
    max_examples=300, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)

GAME = game_at(
    {"players": 4, "teams": True}, building="3 W 5|11", hand="2 6 12 W", discards2="7|1 6", turns=9
)
RECORD = played_out(GAME.copy()).record()

move_like = st.text("HWSDPBEND0123456789-=> –\t", max_size=9)
scalars = st.one_of(
    st.integers(-1, 15),
    st.integers(-(2**130), 2**130),
    st.sampled_from([None, True, False, "", "any", "one", "aside", "7", "\ud800", 10**4000]),
    st.floats(),
    st.text(max_size=5),
    move_like,
)
json_values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=6,
)


def slots(value):
    """Every (container, key) in a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


@st.composite
def damaged(draw, sound):
    """A sound value with a part or two replaced or removed, which gets further than noise does."""
    holder = [deepcopy(sound)]
    for _ in range(draw(st.integers(1, 2))):
        places = list(slots(holder))
        container, key = places[draw(st.integers(0, 2**32)) % len(places)]
        if container is not holder and draw(st.booleans()):
            del container[key]
        else:
            container[key] = draw(st.integers(0, 13) | json_values)
    return holder[0]


@fuzz
@given(st.text() | move_like | json_values)
def test_moves(text):
    with suppress(MoveTextError):
        move = Move(text)
        assert Move(str(move)) == move


@fuzz
@given(damaged(Rules(stock=[5, 9]).to_dict()))
def test_rules(data):
    try:
        rules = Rules.from_dict(data)
    except RulesError:
        return
    assert Game(rules, seed=1).legal_moves()


@fuzz
@given(damaged(GAME.position()))
def test_positions(data):
    try:
        game = Game.from_position(data, seed=1)
    except PositionError:
        return
    assert Game.from_position(game.position()).position() == game.position()
    assert played_out(game).result.winners


@fuzz
@given(damaged(GAME.view(0).to_dict()))
def test_views(data):
    try:
        view = View.from_dict(data)
    except PositionError:
        return
    assert View.from_dict(view.to_dict()) == view
    assert not view.legal or make_bot("casual").choose(view) in view.legal


@fuzz
@given(damaged(RECORD))
def test_records(data):
    try:
        game = Game.from_record(data)
    except RecordError:
        return
    assert Game.from_record(game.record()).position() == game.position()


@fuzz
@given(st.sampled_from(["utf-8", "utf-16"]), st.integers(0, 2**32), st.integers(0, 3), st.binary(max_size=4))
def test_record_files(encoding, place, lost, added):
    sound = json.dumps(RECORD).encode(encoding)
    place %= len(sound)
    with suppress(RecordError):
        assert record_from_bytes(sound[:place] + added + sound[place + lost :]).to_dict()["format"] == 1
