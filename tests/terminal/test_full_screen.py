"""The full-screen game, by keyboard and mouse."""

from skipbo import Rules
from skipbo._tables.model.settings import Settings
from skipbo._terminal.full import pace
from skipbo._terminal.new_game import NewGame
from tests.support.positions import position
from tests.support.terminal import headless, saved_game

WILD = 13
MIDDLE = position(
    building="3|8",
    hand="4 4 7 9 W",
    discards="6 10",
    stock="2 5",
    stock1="12 12 12 12 12 1 1 1 1 2 2",
    turns=2,
)
HAND_ROW, BUILDING_ROW = 16, 10
HAND = [(14 + 7 * place, HAND_ROW) for place in range(5)]
DISCARDS = [(53 + 7 * pile, HAND_ROW) for pile in range(4)]
BUILDING = [(14 + 10 * place, BUILDING_ROW) for place in range(4)]


async def by_keys(screen):
    screen.press("2", "1")


async def by_arrows(screen):
    screen.press("right", "right", "right", "enter", "enter")


async def by_clicks(screen):
    await screen.pilot.click(offset=HAND[1])
    await screen.pilot.click(offset=BUILDING[0])


async def by_dragging(screen):
    await screen.pilot.mouse_down(offset=HAND[1])
    await screen.pilot.mouse_up(offset=BUILDING[0])


async def test_every_way_plays_the_same_move_and_the_other_cards_stay_put(tmp_path):
    saved_game(tmp_path, position=MIDDLE)
    async with headless(tmp_path) as screen:
        for way in (by_keys, by_arrows, by_clicks, by_dragging):
            await way(screen)
            await screen.until(lambda: screen.hand == [4, None, 7, 9, WILD])
            assert "Ann plays a 4 from the hand on pile 1." in screen.lines[21]
            await screen.pilot.click(offset=screen.where("undo"))
            await screen.until(lambda: screen.hand == [4, 4, 7, 9, WILD])


async def test_a_wrong_pile_says_why_and_a_wild_asks_for_its_number(tmp_path):
    saved_game(tmp_path, position=MIDDLE)
    async with headless(tmp_path) as screen:
        screen.press("3", "1")
        await screen.until("Pile 1 needs a 4.")
        assert screen.hand == [4, 4, 7, 9, WILD]
        screen.press("escape", "5", "3")
        await screen.until("Which number is this wild?")
        screen.press("1", "1", "enter")
        await screen.until("Ann plays a wild as 11 from the hand on pile 3.")
        assert "needs 12" in screen.text
        screen.press("u", "5", "4")
        await screen.until("Which number is this wild?")
        await screen.pilot.click(offset=(32, 21))
        await screen.until("Ann plays a wild as 7 from the hand on pile 4.")


async def test_a_bots_moves_wait_to_be_seen_until_they_are_skipped(tmp_path, monkeypatch):
    monkeypatch.setitem(pace._SECONDS, "slow", 3600)
    saved_game(tmp_path, position=MIDDLE)
    async with headless(tmp_path, speed="slow") as screen:
        await screen.pilot.mouse_down(offset=HAND[2])
        await screen.pilot.mouse_up(offset=DISCARDS[3])
        await screen.until("Juno is playing")
        while len((await screen.app.table.session.request("GET", "/log"))["events"]) < 2:
            await screen.pilot.pause(0.01)
        await screen.pilot.pause()
        assert "Ann discards a 7 on pile 4." in screen.lines[21]
        screen.press("space")
        await screen.until("Your turn")
        screen.press("b")
        await screen.until(lambda: screen.hand == [4, 4, 7, 9, WILD] and "Ann takes back" in screen.text)


async def test_a_partners_pile_is_in_reach_among_six_players(tmp_path):
    rules = {"preset": "classic", "players": 6, "teams": True}
    bots = dict.fromkeys(range(1, 6), "beginner")
    saved_game(
        tmp_path, bots=bots, position=position(rules, building="3", hand="9", discards3="|4", stock3="2 5")
    )
    async with headless(tmp_path) as screen:
        await screen.pilot.click(offset=(51, screen.where("Juno 3 partner")[1]))
        screen.press("1")
        await screen.until("Ann plays a 4 from the partner's discard pile 2 on pile 1.")
        screen.press("a", "1")
        await screen.until("Ann plays a 5 from the partner's stock on pile 1")


async def test_a_hand_shows_only_once_its_owner_has_the_keyboard(tmp_path):
    plan = NewGame(("Ann", "Ben"), Rules.preset("classic"), Settings(starter=0), seed=3)
    async with headless(tmp_path, plan) as screen:
        for name in ("Ann", "Ben"):
            await screen.until(f"Pass the keyboard to {name}")
            screen.press("1", "q", "plus")
            await screen.until("Speed:")
            assert screen.hand == [0] * 5
            screen.press("enter")
            await screen.until(f"Your turn, {name}.")
            assert all(screen.hand)
            screen.press("1", "q")
        await screen.until("Pass the keyboard to Ann")


async def test_pages_open_and_close(tmp_path):
    saved_game(tmp_path, ["[b]Ann[/]"], position=position(hand="1", discards1="12 11 10 9 8 " * 8))
    pages = {
        "question_mark": "Be the first to play every card of your stock.",
        "d": " ".join(["12 11 10 9 8"] * 4),
        "l": "│ The cards are dealt.",
        "p": "[b]Ann[/]: 0 points, 2 stock cards left.",
    }
    async with headless(tmp_path) as screen:
        for key, text in pages.items():
            screen.press(key)
            await screen.until(text)
            screen.press("escape")
            await screen.until(lambda: screen.app.screen is screen.app.table)


async def tab_to(screen, field):
    for _ in range(40):
        if screen.app.focused.id == field:
            return
        await screen.pilot.press("tab")
    raise AssertionError(f"Tab never reaches {field}")


async def choose(screen, field, label):
    """Open a list, and type part of an entry."""
    await tab_to(screen, field)
    await screen.pilot.press("enter", *label, "enter")
    await screen.until(lambda: screen.app.focused.id == field)


async def test_the_form_refuses_what_cannot_be_played_and_remembers_what_was(tmp_path):
    async with headless(tmp_path, home=True) as screen:
        screen.press("down", "enter")
        await screen.until("House rules")
        await choose(screen, "teams", "p")
        await screen.pilot.click("#deal")
        await screen.until("Teams need four or six players, not 2.")

        await tab_to(screen, "name0")
        await screen.pilot.press(*"Ann")
        await choose(screen, "who1", "beg")
        await choose(screen, "who2", "per")
        await tab_to(screen, "stock2")
        await screen.pilot.press(*"10")
        for field, label in {"who4": "beg", "starter": "3", "preset": "cl", "length": "25"}.items():
            await choose(screen, field, label)
        await screen.until("is set aside")
        screen.press("ctrl+s")
        await screen.until("Pass the keyboard to Player 3")
        assert "classic rules, teams, first to 250" in screen.text
        assert "stock 10" in screen.text

        screen.press("m")
        await screen.until("New game     classic rules, teams, first to 250: Ann, beginner bot")
        assert "Resume" in screen.text


async def test_the_form_shows_only_what_applies_and_deals_another_game(tmp_path):
    async with headless(tmp_path, home=True) as screen:
        screen.press("down", "enter")
        await screen.until("Nothing fits")
        await choose(screen, "preset", "spite")
        await screen.until(lambda: "Nothing fits" not in screen.text)
        await choose(screen, "hand", "3")
        await screen.until("3 piles")
        screen.press("ctrl+s")
        await screen.until("house rules")
        assert screen.app.table.ui.scene.rules == Rules.preset("spite", hand=3)


async def test_a_wild_offers_only_the_numbers_that_it_may_stand_for(tmp_path):
    saved_game(tmp_path, position=position(Rules(highest=11, wild_completes=False), hand="7 W", turns=2))
    async with headless(tmp_path) as screen:
        await screen.until("Start a building pile")
        screen.press("2", "1")
        await screen.until("Which number")
        assert screen.lines[21].split() == [str(number) for number in range(1, 11)]
        screen.press("left", "enter")
        await screen.until("Ann plays a wild as 10")


async def test_the_form_sets_how_the_game_ends_and_offers_it_again(tmp_path):
    async with headless(tmp_path, home=True) as screen:
        screen.press("down", "enter")
        await screen.until("Time limit")
        for field, label in {"length": "3", "minutes": "15", "scoring": "ca"}.items():
            await choose(screen, field, label)
        screen.press("ctrl+s")
        await screen.until("Round 1 of 3: 0 to 0")
        assert "open rules, lowest wins" in screen.lines[0]
        await screen.until(lambda: "14:5" in screen.lines[0])  # The clock runs with no move made.
        screen.press("m")
        await screen.until("open rules, round 1 of 3: ")
        screen.press("down", "down", "enter")
        await screen.until("Time limit")
        assert all(text in screen.text for text in ("3 rounds", "15 minutes a round", "cards left, low wins"))


async def test_the_host_is_asked_before_a_round_is_counted_whoever_has_the_keyboard(tmp_path):
    plan = NewGame(("Ann", "Ben"), Rules(stock=(9, 5)), Settings(rounds=2, scoring="cards_left", starter=1))
    async with headless(tmp_path, plan) as screen:
        for answer in ("escape", "n", "enter"):
            screen.press("n")
            await screen.until("End this round now?")
            screen.press(answer, "y")
            await screen.until("Pass the keyboard to Ben")
        screen.press("n")
        await screen.until("End this round now?")
        await screen.pilot.click(offset=screen.where("stop and count  Esc"))
        await screen.until("The round is counted early. Ben wins the round.")
        assert screen.where("  5       5")[1] < screen.where("  9       9")[1]
        screen.press("enter")
        await screen.until("Round 2 of 2: 9 to 5")
        screen.press("n", "y")
        await screen.until("Ben wins the match!")
