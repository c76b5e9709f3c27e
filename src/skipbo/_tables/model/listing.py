"""Why a table is in someone's list of games, and what the list says of it."""

from skipbo._tables.model.state import summary_of
from skipbo._tables.model.table import Table

PLAYING, RESULT, TITLE, GIVEN_AWAY = "playing", "result", "title", "given_away"


def reason_to_list(table: Table, occupant: str, before: str | None) -> str | None:
    setup, over = table.setup, table.phase == "over"
    number = setup.seat_of(occupant)
    if before and (setup.settings.title or not over) and setup.given_away_from(occupant) is not None:
        return GIVEN_AWAY
    if number is None or setup.seat(number).left:
        return TITLE if setup.settings.title and before else None
    if not over:
        return PLAYING
    return RESULT if before in (PLAYING, RESULT) else TITLE if setup.settings.title else None


def line_for(table: Table, occupant: str) -> dict[str, object]:
    number = table.setup.seat_of(occupant)
    seat = None if number is None or table.setup.seat(number).left else table.setup.seat(number)
    return {
        "seat": number if seat else None,
        "id": seat and seat.id,
        "due": table.due,
        "winners": table.winners,
        "chat_ids": [line["id"] for line in table.chat if line.get("by") != occupant],
        **summary_of(table),
    }
