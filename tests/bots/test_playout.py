import pytest

from skipbo import BOT_NAMES, Game, PositionError, Rules, SkipBoError, make_bot, playout
from skipbo._bots import playout as playout_module
from skipbo._bots.heuristics.chain_bound import may_chain
from skipbo._bots.heuristics.simple_levels import CASUAL, cheapest, simple_move
from skipbo._bots.workspace import workspace
from skipbo._engine.view import state_of
from tests.support.positions import game_at
from tests.support.rounds import erratic, moves_of, played_out
from tests.support.rule_mixes import house_mixes, mix_id, rule_mixes

pytestmark = pytest.mark.slow
MIXES = rule_mixes(7, largest_stock=4) + house_mixes(21, largest_stock=4)


@pytest.mark.parametrize("rules", MIXES, ids=mix_id)
def test_it_is_the_same_without_numba(rules, monkeypatch):
    """The interpreter also checks every index, which compiled code does not."""
    game = Game(rules, seed=1)
    for _ in zip(range(5), moves_of(game), strict=False):
        pass
    cases = [(game.view(game.turn), 3, 1, "casual"), (game.view(None), 3, 2, "beginner")]
    cases.append((game.view(0), 3, 3, "novice"))
    compiled = [playout(*case) for case in cases]
    assert [(len(shares), sum(shares)) for shares in compiled] == [(len(rules.sides), pytest.approx(1))] * 3
    monkeypatch.setattr(playout_module, "has_numba", lambda: False)
    assert [playout(*case) for case in cases] == compiled


def test_it_agrees_with_rounds_played_through_the_public_api():
    view = game_at("classic", turn=1, building="2|5", stock="3", stock1="7", hand1="1 9", draw="").view(0)
    bot, wins = make_bot("casual"), 0
    for seed in range(2000):
        guess = Game.from_view(view, seed)
        while not guess.result:
            guess.play(bot.choose(guess.view(guess.turn)))
        wins += guess.result.winners.count(1) / len(guess.result.winners)
    assert 0.1 < wins / 2000 < 0.5
    assert playout(view, 20_000)[1] == pytest.approx(wins / 2000, abs=0.03)


def test_the_hidden_cards_are_dealt_by_their_numbers():
    # Seat 0 plays its stock's 3, and wins only if the card under it is a 1, a 4, a 10 or a wild.
    view = game_at("classic", building="2|9", stock="8 3", stock1="10", hand="12", draw="").view(0)
    assert playout(view, 20_000)[0] == pytest.approx((12 + 12 + 11 + 18) / (162 - 5), abs=0.01)


@pytest.mark.parametrize("bot", ["casual", "expert"])
def test_each_round_has_other_hidden_cards(bot):
    view = game_at("classic", building="2|9", stock="8 3", stock1="W", hand="12", draw="").view(0)
    assert 0.2 < playout(view, 200, bot=bot)[0] < 0.5


def test_the_seed_fixes_the_answer():
    view = Game(Rules(stock=5), seed=1).view(0)
    assert playout(view, 250) == playout(view, 250, seed=0) != playout(view, 250, seed=2**127)


@pytest.mark.parametrize("bot", BOT_NAMES)
def test_every_level_plays_and_partners_share_a_side(bot):
    rules = {"preset": "classic", "players": 4, "teams": True}
    game = game_at(rules, turn=3, building="2", hand3="3", stock3="", stock1="4")
    assert playout(game.view(3), 2, bot=bot) == (0, 1)


def test_a_finished_round_gives_its_result():
    game = played_out(Game(Rules(stock=2), seed=1))
    assert playout(game.view(None)) == tuple(float(seat in game.result.winners) for seat in (0, 1))
    assert playout(game_at(passes=2).view(0)) == (0.5, 0.5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rounds": 0}, "rounds must be a whole number"),
        ({"rounds": 1e3}, "rounds must be a whole number"),
        ({"seed": "one"}, "seed must be"),
        ({"bot": make_bot("casual")}, "bot must be one of novice, beginner, casual"),
    ],
)
def test_a_mistake_is_named(options, cause):
    with pytest.raises(SkipBoError, match=cause):
        playout(Game().view(0), **options)


def test_a_game_is_not_a_view():
    with pytest.raises(PositionError, match="must be a View"):
        playout(Game())


def test_the_shortcuts_make_the_moves_that_the_bots_do():
    tree, ruled_out = workspace(compiled=False)[0], 0
    for seed, rules in enumerate(rule_mixes(35, largest_stock=8) + house_mixes(70, largest_stock=8)):
        game = Game(rules, seed)
        for _ in zip(range(150), moves_of(game, erratic, seed), strict=False):
            tree.states[0][:] = state_of(game.view(game.turn))
            if not may_chain(tree.states[0]):
                ruled_out += 1
                assert simple_move(tree, CASUAL) == cheapest(tree, CASUAL)
    assert ruled_out > 1000
