"""The teacher's review file, as a table of cells that can only be added to."""

import csv
import io
import os
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..work.opening import as_saved
from .cells import csv_of

COLUMNS = ("file", "name", "part", "answer", "why", "credit", "decision", "comment", "key")
SEPARATORS = ",;\t"
MAX_BYTES = 20_000_000

Row = Mapping[str, str]  # a row's cell in each of our columns


class Remark(NamedTuple):
    """Something to tell the teacher. The cause is a key under [review] in a catalogue."""

    cause: str
    row: int | None = None  # from 1, as a spreadsheet numbers it
    details: Mapping[str, object] = {}


class ReviewError(Exception):
    """A fault in the review file that stops the run before anything is written."""

    def __init__(self, cause: str, row: int | None = None, **details: object) -> None:
        super().__init__(cause)
        self.remark = Remark(cause, row, details)


class Table(NamedTuple):
    """Every cell of the file, including any title and the teacher's own columns."""

    cells: Sequence[Sequence[str]] = (COLUMNS,)
    header: int = 1  # the number of the header's row
    separator: str = ","

    def row(self, number: int) -> Row:
        found = dict(zip(_names(self.cells[self.header - 1]), self.cells[number - 1]))
        return {name: found.get(name, "").strip() for name in COLUMNS}

    def rows(self) -> dict[int, Row]:
        """Return the rows below the header, by their numbers."""
        numbers = range(self.header + 1, len(self.cells) + 1)
        return {number: self.row(number) for number in numbers}

    def extended(self, fillings: Mapping[int, Row], new_rows: Sequence[Row]) -> "Table":
        """Return the table with some of its empty cells filled, and with new rows at its end."""
        cells = [list(row) for row in self.cells]
        header = cells[self.header - 1]
        missing = [name for name in COLUMNS if name not in _names(header)]
        # A column may have cells and no name, so new columns go beyond the widest row.
        width = max(map(len, cells))
        header += [""] * (width - len(header)) + missing
        names = _names(header)
        for number, filling in fillings.items():
            row = cells[number - 1]
            row += [""] * (len(names) - len(row))
            for name, text in filling.items():
                if not row[names.index(name)].strip():
                    row[names.index(name)] = text
        end = max(number for number, row in enumerate(cells, 1) if any(row))
        cells[end:end] = [[row.get(name, "") for name in names] for row in new_rows]
        return self._replace(cells=cells)

    def as_csv(self) -> str:
        """Return the file's text, with a byte-order mark so that Excel reads and saves UTF-8."""
        return f"\ufeff{csv_of(self.cells, self.separator)}"


def read_table(path: str, encoding: str | None, parts: Collection[str]) -> Table:
    """Read the review file. One that is missing or empty gives a table with only a header."""
    text = _text(path, encoding)
    if not text.strip():
        return Table()
    for separator in SEPARATORS:
        if any(map(_is_header, _cells(text, separator, strict=False))):
            cells = _cells(text, separator, strict=True)
            headers = [number for number, row in enumerate(cells, 1) if _is_header(row)]
            if len(headers) > 1:
                raise ReviewError("second_header", headers[1])
            table = Table(cells, headers[0], separator)
            _check_header(table, parts)
            return table
    raise ReviewError("no_header")


def _text(path: str, encoding: str | None) -> str:
    if not os.path.exists(path):
        return ""
    with open(path, "rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ReviewError("too_large", limit=MAX_BYTES // 1_000_000)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ReviewError("workbook")
    try:
        return as_saved(content, encoding)
    except UnicodeError:
        raise ReviewError("not_utf8") from None


def _cells(text: str, separator: str, strict: bool) -> list[list[str]]:
    """Split the text into cells. Unless `strict`, an open quote swallows the rows below it."""
    rows: list[list[str]] = []
    try:
        for row in csv.reader(io.StringIO(text, None), delimiter=separator, strict=strict):
            rows.append(row)
    except csv.Error:
        if strict:
            raise ReviewError("bad_quote", len(rows) + 1) from None
    return rows


def _names(header: Sequence[str]) -> list[str]:
    return [cell.strip().lower() for cell in header]


def _is_header(row: Sequence[str]) -> bool:
    return {"part", "decision"} <= set(_names(row))


def _check_header(table: Table, parts: Collection[str]) -> None:
    """Refuse a header that repeats one of our columns, or that was sorted in among the rows."""
    names = _names(table.cells[table.header - 1])
    for name in COLUMNS:
        if names.count(name) > 1:
            raise ReviewError("second_column", table.header, column=name)
    for number in range(1, table.header):
        row = table.row(number)
        if row["part"].lower() in parts or (row["part"] and row["decision"]):
            raise ReviewError("misplaced_header", table.header, first=number)
