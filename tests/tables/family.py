"""Games between people who have devices, played through the service as a page would."""

from skipbo._bots.levels import make_bot
from skipbo._tables.commands import lobby, play
from skipbo._tables.commands.lobby import NewTable
from skipbo._tables.errors import TableError
from skipbo._tables.model.keys import Caller
from tests.tables.past_rounds import history_of, people_of


async def sit_down(tables, *seats, deal=True, **settings):
    """Each of `seats` is a name and a key. A key that comes again is a guest's. Gives the code and tokens."""
    (name, key), *others = seats
    settings["rules"] = {"players": len(seats), **settings.get("rules", {})}
    first = await tables.create(NewTable(name=name, **settings), key and Caller(key))
    code, tokens, keys = first["code"], [first["token"]], [key]
    for name, key in others:
        tokens.append((await join(tables, code, name, key, guest=key in keys))["token"])
        keys.append(key)
    if deal:
        await tables.act(code, tokens[0], lobby.start, 0)
    return code, tokens


async def join(tables, code, name, key=None, *, guest=False):
    return await (await tables.seating(code)).join(name, key and Caller(key), guest=guest)


async def beats(tables, winner, loser, *, opened_by_loser=False, **settings):
    code, tokens = await sit_down(tables, *[winner, loser][:: -1 if opened_by_loser else 1], **settings)
    await tables.act(code, tokens[not opened_by_loser], play.resign)
    return code, tokens


async def play_out(tables, code, tokens):
    while (table := await tables.table(code)).turn is not None:
        move = make_bot("casual").choose(table.round.game.view(table.turn))
        await tables.act(code, tokens[table.turn], play.move, table.version, str(move))
    return table


async def opens(tables, code, token):
    try:
        return (await tables.state(code, token))["seat"] is not None
    except TableError as error:
        assert error.code in ("bad_token", "no_such_table")
        return False


async def seats_on(tables, code, key, *tokens):
    return await (await tables.seating(code)).held(Caller(key), tokens)


async def move(tables, old, new, name=None, **how):
    """By a link, for the person of that name or else the current one."""
    household = await people_of(tables, old).household()
    person = next(each["id"] for each in household["people"] if each["name"] == name) if name else None
    link = await people_of(tables, old, person).new_link()
    await people_of(tables, new).follow_link(link["secret"], **how)


async def names_on(tables, key):
    """Whoever is playing comes first."""
    found = await people_of(tables, key).household()
    return [each["name"] for each in sorted(found["people"], key=lambda each: each["id"] != found["current"])]


async def figures(tables, key, name=None):
    """Rounds won and played, and the head-to-head table."""
    if name:
        await people_of(tables, key).switch(name)
    found = await history_of(tables, key).overview()
    return found["won"], found["rounds"], [(*row["names"], *row["wins"]) for row in found["head_to_head"]]
