"""Several people at one table."""

from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST
from tests.support.browser_player import PHONE, play_round
from tests.support.client import Api
from tests.support.positions import position

QUIET = {"hand": "5 9", "hand1": "2 3", "building": "7|7|7|7", "stock": "4", "stock1": "4", "turns": 4}
COUNT_NOTES = """
window.notes = 0;
OscillatorNode.prototype.start = () => window.notes++;
OscillatorNode.prototype.stop = () => {};
"""


def test_chat_stays_text_and_survives_a_reload(server, device):
    table = server.plant(position=position(**QUIET))
    ann, ben = device().open(table.link(0)), device(PHONE).open(table.link(1))
    expect(ben.button("Chat")).to_be_visible()
    ann.press("Chat")
    ann.enter("Message", "<img src=x> 12 qs مرحبا")
    expect(ben.page.locator(".news")).to_have_text("Ann: <img src=x> 12 qs مرحبا")
    expect(ann.page.locator(".selected")).to_have_count(0)
    ann.press("Applause")
    expect(ben.page.locator("[data-seat='0'] .avatar")).to_have_attribute("data-reaction", "👏")
    expect(ben.button("Chat")).to_have_attribute("data-unread", "2")
    ben.page.reload()
    ben.press("Chat")
    expect(ben.page.get_by_role("list", name="Chat").locator("li")).to_contain_text(["<img src=x>", "👏"])
    ben.assert_accessible()


def test_a_chime_marks_the_turn_unless_muted(server, api, device):
    table = server.plant(position=position(**QUIET))
    ann, ben = api.seats(table)
    laptop = device(settings={"sound": True})
    laptop.context.add_init_script(COUNT_NOTES)
    tab = laptop.open(table.link(1))
    tab.press("Menu", "Close")
    tab.shows(ann.move("H5-D1")["version"])
    notes = tab.page.evaluate("notes")
    assert notes > 3  # The discard alone is three.
    tab.press("Menu")
    tab.page.get_by_label("Sounds").uncheck()
    ben.move("H2-D1")
    tab.shows(ann.move("H9-D1")["version"])
    assert tab.page.evaluate("notes") == notes


def test_the_host_hands_an_absent_seat_to_a_bot_and_its_owner_takes_it_back(server, device):
    table = server.plant(position=position(**QUIET, turn=1))
    host, phone = device().open(table.link(0)), device(PHONE)
    ben = phone.open(table.link(1)).ready()
    expect(host.prompt).to_have_text("Ben is playing…")
    ben.page.close()
    expect(host.prompt).to_have_text("Waiting for Ben, who is away.")
    host.press("Let a bot play", "Cancel", "Let a bot play")
    expect(host.dialog).to_contain_text("A bot will play for Ben")
    host.press("Let a bot play")
    plate = host.ready().page.get_by_role("group", name="Ben")
    expect(plate).to_contain_text("Bot stands in")

    ben = phone.open(table.link())
    expect(plate).not_to_contain_text("Bot stands in")
    host.tap("H5-D1")
    ben.ready()


def test_the_timer_counts_down_and_an_idle_player_can_come_back(impatient_server, device):
    table = impatient_server.plant(position=position(**QUIET, turn=1), timer=3000)
    host, ben = device().open(table.link(0)), device(PHONE).open(table.link(1))
    expect(ben.page.get_by_role("timer")).to_be_visible()
    host.press("Menu", "Players")
    host.click(host.dialog.get_by_role("listitem").filter(has_text="Ben").get_by_role("button"))
    expect(host.dialog).to_contain_text("A bot will play for Ben")
    host.press("Let a bot play")
    ben.press("I am back")
    expect(host.dialog).not_to_contain_text("Bot stands in")


def test_a_seat_moves_to_another_device_and_a_lost_one_is_given_back(impatient_server, device):
    table = impatient_server.plant(position=position(**QUIET))
    ann = device().open(table.link(0)).ready()
    ann.press("Menu", "Continue on another device")
    phone = device(PHONE).open(ann.dialog.get_by_label("Link", exact=True).input_value())
    phone.press("Continue here")
    assert (phone.ready().hand()[:2], phone.page.url) == (["H5", "H9"], table.link())
    phone.press("Start screen")
    expect(phone.page.get_by_text("Game with Ben")).to_be_visible()

    ann.press("Close", "Menu", "Players", "Give the seat back")
    expect(ann.dialog).to_contain_text("Everyone at the table is told.")
    ann.press("Give the seat back")
    link = ann.page.get_by_label("Link", exact=True).input_value()
    assert link != table.link(1)
    expect(ann.page.get_by_role("log")).to_contain_text("The seat of Ben has been given to a new device.")
    expect(device().open(link).button("Hand card 3")).to_be_visible()


def test_three_people_and_a_bot_play_a_team_match_through_every_mishap(own_server, device):
    site = own_server.url.replace("127.0.0.1", PLAIN_HOST)
    ann = device().open(site)
    ann.press("Play with people")
    ann.enter("Your name", "Ann")
    link = ann.page.get_by_label("Link", exact=True).input_value()
    ben, cy = device(PHONE).open(link), device((844, 390)).open(link)
    for tab, name in [(ben, "Ben"), (cy, "Cy")]:
        tab.enter("Your name", name)
        expect(ann.page.locator(".seating")).to_contain_text(name)

    with Api(own_server.url) as api:
        players = [(tab, tab.seat(api)) for tab in (ann, ben, cy)]
        host = players[0][1]
        # Two rounds at the least: with stocks of 2, no round is worth 50 points.
        host.patch(target=50)
        for change in [
            lambda: ann.press("Add a bot"),
            lambda: ann.page.get_by_label("Play in pairs").click(),
            lambda: ann.choose("Stock size", "2 cards"),
            lambda: ann.press("Deal for 4 players"),
        ]:
            version = host.state()["version"]
            ann.shows(version, ".lobby")
            change()
            host.wait(lambda state, before=version: state["version"] > before)

        play_round(players, most=2)
        ben.page.reload()
        play_round(players, most=2)
        cy.page.context.set_offline(True)
        expect(cy.prompt).to_have_text("Connection lost. Reconnecting…")
        cy.page.context.set_offline(False)
        play_round(players, most=2)
        own_server.restart()
        host.wait(lambda state: all(seat["present"] for seat in state["seats"]))

        while (state := play_round(players))["phase"] == "between":
            for tab, _ in players:
                expect(tab.dialog.locator("tbody tr")).to_have_count(state["round"])
            for tab, _ in players:
                tab.press("Next round")
            host.wait(lambda after, before=state: after["deal"] > before["deal"])

    assert state["round"] >= 2
    winners = " and ".join(state["seats"][seat]["name"] for seat in state["winners"])
    for tab, _ in players:
        expect(tab.dialog).to_contain_text(f"{winners} win the match!")
        expect(tab.dialog.locator("tfoot td")).to_have_text([str(score) for score in state["scores"][:2]])
