"""Find the title, the header and the data in a grid, and name the columns."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..terminal import InputError
from .cells import folded, identity, is_numeric, is_word
from .grid import SAMPLE, Row

UNNAMED = ("", "unnamed: 0")
ROW_NUMBERS = ("rownames", "row.names")  # what R's exporters call them


class Columns(NamedTuple):
    cells: dict[str, Sequence[str]]  # by name, in the file's order
    lines: list[int]
    notes: list[str]


def find_columns(rows: list[Row], named: Sequence[str]) -> Columns:
    """Return the table's columns. Names given as options help to recognise the header."""
    title, header, body = _Layout(rows, named).divide()
    if not body:
        raise InputError("the file has no rows of data")
    notes = []
    if title:
        where = "Line" if len(title) == 1 else f"Lines {title[0].line} to"
        notes.append(f"{where} {title[-1].line}: taken as a title, and left out.")

    if header:
        names = _names(header, body)
        width = len(names)
    else:
        width = max(row.filled_width() for row in body[:SAMPLE])
        width = min(width, Counter(len(row.cells) for row in body).most_common(1)[0][0])
    for line, cells in body:
        if len(cells) < width or any(cells[width:]):
            raise InputError(
                f"line {line}: the row has {len(cells)} cells, but the table has {width} "
                "columns. Look for a missing value, or a separator inside a value."
            )
    columns = [[row.cells[j] for row in body] for j in range(width)]
    lines = [row.line for row in body]

    if header is None:
        columns = [column for column in columns if any(column)]
        names = [f"x{j}" for j in range(1, len(columns))] + ["y"]
        notes.append(f"There is no header, so the columns are {', '.join(names)}.")
        return Columns(dict(zip(names, columns)), lines, notes)

    table: dict[str, Sequence[str]] = {}
    seen: set[str] = set()
    for j, (name, column) in enumerate(zip(names, columns)):
        key = folded(name)
        if not name and not any(column):
            continue
        if not table and (key in UNNAMED or (key in ROW_NUMBERS and _counts_up(column))):
            notes.append(
                f"Column {j + 1} is {repr(name) if name else 'unnamed'}: taken as a row "
                "index, and left out."
            )
        elif not name:
            raise InputError(f"line {header.line}: column {j + 1} has values but no name")
        elif key in seen:
            raise InputError(f"line {header.line}: the column name {name!r} is repeated")
        else:
            table[name] = column
            seen.add(key)
    return Columns(table, lines, notes)


def _names(header: Row, body: Sequence[Row]) -> list[str]:
    names = [" ".join(cell.split()) for cell in header.cells[: header.filled_width()]]
    usual = _usual_width(body)
    if names[0].startswith("#") and len(names) > 1:  # a header written as a comment
        if names[0] != "#":
            names[0] = names[0].lstrip("# ")
        elif len(names) > usual:
            del names[0]
    if len(header.cells) == usual - 1:
        first = [row.cells[0] for row in body]
        if _counts_up(first) or (len(set(first)) == len(first) and all(map(is_word, first))):
            return ["", *names]  # R's write.table gives its row names no heading
    if len(names) < usual:
        raise InputError(
            f"line {header.line}: the header has {len(names)} names, "
            f"but the rows below have {usual} values"
        )
    return names


def _counts_up(cells: Sequence[str]) -> bool:
    whole = all(cell.isdecimal() for cell in cells)
    return whole and all(identity(a) < identity(b) for a, b in pairwise(cells))


def _usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(row.filled_width() for row in rows[:SAMPLE])
    return max(widths, key=lambda width: (width > 1, widths[width], width))


class _Layout:
    """What the rows of data look like, so that the rows above them can be told apart."""

    def __init__(self, rows: list[Row], named: Sequence[str]) -> None:
        self.rows = rows
        self.named = set(map(folded, named))
        self.width = _usual_width(rows)
        if self.width == 1:
            raise InputError(
                "the file has only one column. A table needs a feature and a label, "
                "separated by commas, semicolons, tabs or spaces."
            )
        full = [row.cells for row in rows[-SAMPLE:] if len(row.cells) >= self.width]
        self.numeric = [
            j
            for j, column in enumerate(zip(*full[1:] or full))
            if sum(map(is_numeric, column)) >= max(1, sum(map(is_word, column)))
        ]

    def divide(self) -> tuple[list[Row], Row | None, list[Row]]:
        """Return the rows of the title, the header if there is one, and the data."""
        rows = self.rows
        start = next((i for i in range(len(rows)) if self._is_data(i)), len(rows))
        above = range(min(start, SAMPLE))
        headers = [i for i in above if self._is_header(i)]
        if headers:
            # Titles stand above the header; units, or data with a stray word, below it.
            while len(headers) > 1 and self._follows_header(*headers[-2:]):
                headers.pop()
            i = next((i for i in headers if self._is_named(i)), headers[-1])
            return rows[:i], rows[i], rows[i + 1 :]
        for line, cells in rows[:start]:
            if any(map(is_numeric, cells)) and (any(cells[1:]) or "." in cells[0]):
                if len(cells) < self.width:
                    raise InputError(
                        f"line {line}: the row has {len(cells)} cells, "
                        f"but the table has {self.width} columns"
                    )
                word = next(filter(is_word, cells), "")
                raise InputError(
                    f"line {line}: this could be a header, or data with the stray word "
                    f"{word!r}. Mend the value, or, if it is a header, use --label."
                )
        return rows[:start], None, rows[start:]

    def _in_numeric_columns(self, i: int) -> list[str]:
        cells = self.rows[i].cells
        return [cells[j] for j in self.numeric if j < len(cells)]

    def _is_data(self, i: int) -> bool:
        row = self.rows[i]
        if len(row.cells) < self.width or self._is_numbered_header(i):
            return False
        if not self.numeric:  # labels repeat down their column, and its name does not
            return i >= SAMPLE or (
                self._recurs(i, row.filled_width() - 1) and not self._is_named(i)
            )
        cells = self._in_numeric_columns(i)
        if any(map(is_word, cells)):
            return False
        return row.filled_width() > 1 and (any(cells) or row.filled_width() >= self.width)

    def _is_header(self, i: int) -> bool:
        cells = self.rows[i].cells
        if sum(map(bool, cells)) < max(2, self.width // 2):
            return False
        numbers = any(map(is_numeric, self._in_numeric_columns(i)))
        return not numbers or self._is_named(i) or self._is_numbered_header(i)

    def _follows_header(self, above: int, i: int) -> bool:
        def distinct(cells: Sequence[str]) -> int:
            return len({cell for cell in cells[: self.width] if cell[:1] not in "(["})

        unnamed_index = not self.rows[i].cells[0]
        fewer_names = distinct(self.rows[i].cells) + unnamed_index < distinct(
            self.rows[above].cells
        )
        same_width = self.rows[above].filled_width() == self.width
        recurring = any(self._recurs(i, j) for j, cell in enumerate(self.rows[i].cells) if cell)
        return recurring or (fewer_names and same_width)

    def _is_named(self, i: int) -> bool:
        return any(is_word(cell) and folded(cell) in self.named for cell in self.rows[i].cells)

    def _is_numbered_header(self, i: int) -> bool:
        """Recognise the columns 0, 1, 2 of pandas, or 2019, 2020, passed."""
        cells = [cell for cell in self.rows[i].cells if cell]
        numbers = [identity(cell)[0] for cell in cells if is_numeric(cell)]
        return (
            i == 0
            and len(cells) > 2
            and len(numbers) > 1
            and all(b - a == 1 for a, b in pairwise(numbers))
            and (numbers[0] == 0 or any(map(is_word, self._in_numeric_columns(i))))
            and not self._recurs(i, self.rows[i].filled_width() - 1)
        )

    def _recurs(self, i: int, j: int) -> bool:
        """Say whether a cell's value appears again further down its column."""
        value = identity(self.rows[i].cells[j])
        below = self.rows[i + 1 : i + 1 + 10 * SAMPLE]
        return any(j < len(cells) and identity(cells[j]) == value for _, cells in below)
