"""A terminal at a server's table."""

import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from skipbo import Move
from skipbo._engine.view import View
from skipbo._terminal.full.app import SkipBoApp
from skipbo._terminal.link import Link, player_key
from skipbo._terminal.remote import joined
from tests.support.client import Api, good_move
from tests.support.commands import run_in_process
from tests.support.positions import position
from tests.support.server import Port
from tests.support.terminal import Headless, Terminal


def join(data, link, *names, typed=""):
    return run_in_process("play", "--data", data, "--join", link, *names, typed=typed.encode())


def test_a_terminal_and_an_http_player_share_a_round_through_a_restart(own_server, tmp_path):
    start = position(
        building="3|8", hand="2 2 4 7 12", stock="6 5", hand1="1 9 11 11 12", stock1="2 2 10", turns=2
    )
    table = own_server.plant(["Ann", "[red]Ben"], position=start)
    with Api(own_server.url) as api, Terminal(tmp_path, "--join", table.link(0)) as terminal:
        ann, ben = api.seats(table)

        def ann_plays(move):
            version = ann.state()["version"]
            terminal.play(View.from_dict(ann.state()["view"]), Move(move))
            terminal.until(lambda: ben.state()["version"] > version)

        terminal.until("[red]Ben away")
        ann_plays("H12-D1")
        ben.do("/chat", text="[bold]hello[/] ようこそ")
        terminal.until("[red]Ben says: [bold]hello[/] ようこそ")
        terminal.type("t")
        terminal.until("Say to the table")
        terminal.type("hi Ben\r")
        terminal.until("Ann says: hi Ben")
        assert ben.get("/log").json()["chat"][-1]["text"] == "hi Ben"

        own_server.kill()
        terminal.until("Reconnecting")
        own_server.start()
        for move in ("H9-B2", "S-B2", "H1-D1"):
            ben.move(move)
        terminal.until("[red]Ben discards a 1 on pile 1.")
        for move in ("H4-B1", "S-B1", "S-B1"):
            ann_plays(move)
        terminal.until("Ann wins 35 points.")
        assert ben.state()["result"]["winners"] == [0]
        terminal.type("\x03")
        assert terminal.status() == 0
        assert table.tokens[0].encode() not in terminal.output


def test_an_invitation_takes_a_seat_and_the_same_name_comes_back_to_it(server, tmp_path):
    with Api(server.url) as api, ThreadPoolExecutor() as pool:
        ann = api.create("Ann", rules={"preset": "classic"})
        link = f"{server.url}/t/{ann.code.lower()}"
        first = pool.submit(join, tmp_path, link, "Ben Jr", typed="say my go\nhint\n")
        ann.wait(lambda state: state["seats"][1] and state["seats"][1]["present"])
        ann.do("/start", starter=1)
        told = first.result().output
        assert "Waiting for the host to deal." in told
        assert "Ben Jr says: my go" in told
        assert "Hints are switched off at this table." in told
        assert told.endswith(f"skipbo play --join {server.url}/t/{ann.code} 'Ben Jr'\n")

        assert "Your hand: " in join(tmp_path, link, "Ben Jr").output


def test_a_script_of_moves_keeps_in_step_with_a_bot(server, tmp_path):
    start = position(
        "classic", building="3", hand="2 4 12", stock="5", hand1="9 9 9 9 9", stock1="9", turns=2
    )
    table = server.plant(["Ann"], bots={1: "beginner"}, position=start)
    told = join(tmp_path, table.link(0), typed="h12 b1\nh12 d1\nh4 b1\nundo\nh4 b1\ns b1\nsave\n").output
    for line in (
        "Pile 1 needs a 4.",
        "Juno discards a 9",
        "Ann takes back a move.",
        "Ann wins 30 points.",
        "Saved.",
    ):
        assert line in told
        told = told.partition(line)[2]


def test_a_full_table_is_watched_without_any_hand(server, tmp_path):
    table = server.plant()
    with Api(server.url) as api, Terminal(tmp_path, "--join", table.link(), "Cy") as terminal:
        terminal.until("you are watching")
        assert terminal.hand == [0] * 5
        ann = api.seats(table)[0]
        ann.move(good_move(ann.state()))
        terminal.until("Ann plays")


def test_a_seat_is_taken_back_from_a_stand_in(server, tmp_path):
    table = server.plant()
    with Api(server.url) as api, Terminal(tmp_path, "--join", table.link(1), "--plain") as terminal:
        ann, ben = api.seats(table)
        terminal.until("Waiting for Ann, who is away.")
        ben.do("/seats/1/stand-in", on=True)
        terminal.until("A bot is playing for you. Type resume")
        terminal.type("resume\r")
        terminal.until("Ben is back.")
        assert not ann.state()["seats"][1]["stand_in"]


async def test_a_host_deals_takes_the_seat_back_and_asks_for_a_rematch(server, tmp_path):
    start = position("classic", building="3", hand="9", stock="4", hand1="9", turns=3, turn=1)
    table = server.plant(position=start, deal=False)
    with Api(server.url) as api:
        ann, ben = api.seats(table)
        async with (
            joined(Link.read(table.link(0)), [], tmp_path) as session,
            SkipBoApp(session, None, "instant").run_test(size=(80, 24)) as pilot,
        ):
            screen = Headless(pilot)
            await screen.until("Press Enter to deal.")
            screen.press("enter")
            await screen.until("Waiting for Ben")
            ann.do("/seats/0/stand-in", on=True)
            await screen.until("A bot is playing for you.")
            screen.press("enter")
            await screen.until("Ann is back.")
            ben.move("H9-D1")
            await screen.until("Your turn")
            screen.press("s", "1")
            await screen.until("Ann wins")
            with ben.live():
                screen.press("enter")
                await screen.until("Waiting for the others to go on.")
                ben.do("/next")
                await screen.until("The cards are dealt.")


def test_a_link_that_leads_nowhere_gets_one_line(server, tmp_path):
    table, closed = server.plant(), Port()
    silent = f"http://127.0.0.1:{closed.number}"
    causes = {
        f"{server.url}/t/AAAAAA": "There is no table with that code.",
        f"{table.link()}#wrong": "That token belongs to no seat at this table.",
        f"{silent}/t/AAAAAA": f"Cannot reach {silent}: it does not answer.",
    }
    for link, cause in causes.items():
        assert join(tmp_path, link) == (1, "", f"skipbo: {cause}\n")
    closed.close()


@pytest.mark.parametrize(
    ("text", "link"),
    [
        (" 127.0.0.1:7526/t/km4txa/ ", ("http://127.0.0.1:7526", "KM4TXA", None)),
        ("https://LOCALHOST/games/t/KM4TXA?from=chat#a-_1", ("https://localhost/games", "KM4TXA", "a-_1")),
        ("localhost/t/KM4TXA#a%5Fb%2D).", ("http://localhost", "KM4TXA", "a_b-")),
        ("localhost/t/KM4TXA#ab_”,", ("http://localhost", "KM4TXA", "ab_")),
        ("localhost/t/KM4TXA!", ("http://localhost", "KM4TXA", None)),
        ("http://[::1]:80/t/KM4TXA", ("http://[::1]:80", "KM4TXA", None)),
    ],
)
def test_links_are_read_as_people_paste_them(text, link):
    assert Link.read(text) == link


@pytest.mark.parametrize(
    "text",
    [
        "",
        "KM4TXA",
        "localhost",
        "ftp://localhost/t/A",
        "localhost:port/t/A",
        "http://[/t/A",
        "localhost/t/A#é",
    ],
)
def test_other_text_is_not_a_link(text):
    with pytest.raises(ValueError, match="whole link"):
        Link.read(text)


def test_one_site_never_learns_the_key_for_another(tmp_path):
    key = player_key(tmp_path, "http://localhost:1", "Ann")
    assert key == player_key(tmp_path, "http://localhost:1", "ann")
    assert key != player_key(tmp_path, "http://localhost:2", "Ann")
    assert key != player_key(tmp_path / "other", "http://localhost:1", "Ann")
    assert stat.S_IMODE((tmp_path / "device.key").stat().st_mode) == 0o600


def test_only_the_host_can_stop_and_count(server, tmp_path):
    table = server.plant(["Ann", "Ben"], position=position(hand1="5", stock="3", turn=1, turns=3))
    assert "Only the host" in join(tmp_path, table.link(1), typed="stop\n").output
    with Terminal(tmp_path, "--join", table.link(0)) as terminal:
        terminal.until("N count now")
        terminal.type("ny")
        terminal.until("The round is counted early. Ann wins 10 points.")
