"""A review as plain English text."""

from collections.abc import Iterator, Sequence

from skipbo._bots.names import CHARACTERS
from skipbo._coach.shapes import MistakeDict, ReviewDict, SideReviewDict
from skipbo._engine.game import played_back
from skipbo._engine.record import Record
from skipbo._text.narration import describe_result, describe_table
from skipbo._text.words import counted, listed

_CHART_WIDTH = 64
_CHART_ROWS = 5  # 0% to 100%
_COLUMNS = {
    "start": "before the deal",
    "luck": "luck",
    "given_away": "own play",
    "received": "others' play",
    "end": "end",
}


def as_text(review: ReviewDict, record: Record) -> str:
    names, result = review["names"], played_back(record).result
    sides = [" and ".join(names[seat] for seat in side["seats"]) for side in review["sides"]]
    # A record does not say who was a person, but a bot goes by its character's name, as in "Pip 2".
    people_first = sorted(
        range(len(names)), key=lambda seat: names[seat].rstrip(" 23456") in CHARACTERS.values()
    )
    lines = [describe_result(result, names)] if result else []
    if resigned := review["resigned"]:
        left = [
            name
            for name, side in zip(sides, review["sides"], strict=True)
            if not {*side["seats"]} & {*resigned}
        ]
        lines.append(f"{listed([names[seat] for seat in resigned])} resigned.")
        lines += [f"The game goes to {left[0]}."] if len(left) == 1 and not result else []
    lines = lines or ["The round is not finished."]
    if review["judge"].endswith("-small"):
        lines.append("Without Numba, this review used a smaller search, so it can miss or misjudge mistakes.")
    # With two sides, one chart tells of both.
    for index in [people_first[0] % 2] if len(sides) == 2 else range(len(sides)):
        lines += [
            "",
            f"Chance of winning for {sides[index]}",
            *_chart([point[index] for point in review["chances"]]),
        ]
    lines += ["", "Luck and skill, in percentage points", *_split(review["sides"], sides)]
    if result and result.stopped:
        lines.append("    The end is the chance when play stopped: the count is neither luck nor skill.")
    for name, tally in ((names[seat], review["seats"][seat]) for seat in people_first):
        mistakes, decisions = counted(tally["mistakes"], "mistake"), counted(tally["decisions"], "decision")
        lines += ["", f"{name}: {mistakes} in {decisions}"]
        if by_stand_in := tally["stand_in_moves"]:
            lines.append(f"  Left out: {counted(by_stand_in, 'move')} by a stand-in.")
        for mistake in tally["costliest"]:
            lines += ["", *_mistake(mistake, record, names)]
    return "\n".join(lines)


def _chart(chances: Sequence[float]) -> Iterator[str]:
    moves = len(chances) - 1
    width = min(_CHART_WIDTH, moves)
    heights = [
        round(chances[column * moves // max(width, 1)] * (3 * _CHART_ROWS - 3)) + 1
        for column in range(width + 1)
    ]
    for row in reversed(range(_CHART_ROWS)):
        marks = "".join("_-'"[height % 3] if height // 3 == row else " " for height in heights)
        yield f"{row / (_CHART_ROWS - 1):>5.0%} |{marks}".rstrip()
    yield f"{'':7}deal{f' move {moves}':>{max(width - 3, 0)}}"


def _split(parts: Sequence[SideReviewDict], sides: Sequence[str]) -> Iterator[str]:
    yield "".join(f"{title:>{len(title) + 4}}" for title in _COLUMNS.values())
    for part, side in zip(parts, sides, strict=True):
        start, own, others, end = (
            round(100 * chance)
            for chance in (part["start"], -part["given_away"], part["received"], part["end"])
        )
        # Luck takes up the rounding, so that the row adds up as printed.
        cells = (f"{start}", f"{end - start - own - others:+}", f"{own:+}", f"{others:+}", f"{end}")
        row = "".join(
            f"{cell:>{len(title) + 4}}" for cell, title in zip(cells, _COLUMNS.values(), strict=True)
        )
        yield f"{row}   {side}"


def _mistake(mistake: MistakeDict, record: Record, names: Sequence[str]) -> Iterator[str]:
    game = played_back(record, mistake["at"])
    yield f"  Turn {mistake['turn']}, move {mistake['at'] + 1}, cost {100 * mistake['cost']:.1f} points"
    yield from (f"    {line}" for line in describe_table(game.view(mistake["seat"]), names).splitlines())
    for title, line, reasons in (
        ("Played", mistake["played"], mistake["faults"]),
        ("Better", mistake["line"], mistake["reasons"]),
    ):
        yield f"    {title}: {' '.join(line)}"
        yield from (f"      To {names[mistake['seat']]}: {reason['text']}" for reason in reasons)
