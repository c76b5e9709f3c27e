"""A grid of styled cells that remembers what a click on each would mean."""

from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style


class Canvas:
    def __init__(self, width: int, height: int, blank: Style) -> None:
        self.width, self.height = width, height
        self.ground = blank  # what is written on
        self._cells = [[(" ", blank)] * width for _ in range(height)]
        self._spots: dict[tuple[int, int], str] = {}

    def write(self, x: int, y: int, text: str, style: Style, spot: str | None = None) -> int:
        """Returns the column after the text. Nothing in the text is read as markup."""
        if not 0 <= y < self.height:
            return x
        row, style, start, last = self._cells[y], self.ground + style, x, None
        for letter in text.replace("\u200d", "").replace("\ufe0f", ""):  # Terminals disagree on their width.
            width = cell_len(letter)
            if not width and last is not None:
                row[last] = (row[last][0] + letter, style)
            elif width and 0 <= x <= self.width - width:
                self._clear_halves(y, x, x + width)
                row[x : x + width] = [(letter, style), *[("", style)] * (width - 1)]
                last = x
            x += width
        if spot:
            self.mark(start, y, x - start, 1, spot)
        return x

    def centre(self, x: int, y: int, width: int, text: str, style: Style) -> None:
        text = fitted(text, width)
        self.write(x + (width - cell_len(text)) // 2, y, text, style)

    def fill(self, x: int, y: int, width: int, height: int, style: Style) -> None:
        for row in range(y, y + height):
            self.write(x, row, " " * width, style)
        self.mark(x, y, width, height, "")

    def mark(self, x: int, y: int, width: int, height: int, spot: str) -> None:
        self._spots |= {(x + dx, y + dy): spot for dx in range(width) for dy in range(height)}

    def spot_at(self, x: int, y: int) -> str | None:
        return self._spots.get((x, y)) or None

    def segments(self, y: int) -> list[Segment]:
        runs = groupby(self._cells[y], key=lambda cell: cell[1])
        return [Segment("".join(letter for letter, _ in cells), style) for style, cells in runs]

    def _clear_halves(self, y: int, start: int, end: int) -> None:
        """Writing over one half of a wide letter must not leave the other."""
        row = self._cells[y]
        if not row[start][0]:
            row[start - 1] = (" ", row[start - 1][1])
        if end < self.width and not row[end][0]:
            row[end] = (" ", row[end][1])


def fitted(text: str, width: int) -> str:
    if sum(map(cell_len, text)) <= width:
        return text
    while text and sum(map(cell_len, text)) >= width:
        text = text[:-1]
    return f"{text}…" if width > 0 else ""
