"""Find a grid's header, and name its columns. docs/fitting.md states the rule."""

import re
from itertools import zip_longest

from .cells import Cells, folded, identity, is_missing, is_numeric, present
from .grid import SAMPLE, Row, usual
from .table import SavedTable, TableError, some

# A row whose label recurs below, and that has only a gap before it, or a mere yes or no for it.
UNLIKE_NAMES = r"^(none|missing|unknown|\W+) \S+$| (yes|no|y|n|true|false)$"
SETTLE = "Give the header's line with --header, or --header 0 if there is no header."


def find_table(
    rows: list[Row], separator: str, header: int | None, label: str | None
) -> SavedTable:
    """Return the named columns. The header is a line, 0 for none, or None to find it."""
    sample = [cells for _, cells in reversed(rows[-SAMPLE:]) if _width(cells)]
    if not sample:
        cause = "has only one column" if rows else "is empty"
        raise TableError(f"the file {cause}. A table has commas, tabs or spaces between cells.")
    # The table's width, without and with any empty cells at the end of its rows.
    least, most = sorted(usual([*map(measure, sample)]) for measure in (_width, len))
    top = next(i for i, (_, cells) in enumerate(rows) if least <= _width(cells) <= most)
    if header is None:
        header = _header_line(rows, top, label)
    if header:
        top = next((i for i, (line, _) in enumerate(rows[:-1]) if line == header), -1)
        if top < 0:
            raise TableError(f"no rows of data follow a header on line {header}", header=None)
        body = rows[top + 1 :]
        names = _names(rows[top][1], body)
    else:  # with no header to end the title, a number does
        top = next((i for i in range(top) if any(map(is_numeric, rows[i][1]))), top)
        body = rows[top:]
        names = [""] * min(most, max(_width(cells) for _, cells in body))
    notes = [f"The title, which ends on line {rows[top - 1][0]}, is left out."] if top else []
    columns = _named_columns(body, names, header, notes)
    return SavedTable(columns, [line for line, _ in body], separator, notes)


def _named_columns(
    body: list[Row], names: Cells, header: int, notes: list[str]
) -> dict[str, Cells]:
    for line, cells in body:
        if len(cells) < len(names) or any(cells[len(names) :]):
            cause = f"line {line}: the row has {len(cells)} cells, but"
            if header and line == body[0][0]:
                message = f"{cause} line {header} has {len(names)} names. {SETTLE}"
                raise TableError(message, header=0)
            raise TableError(f"{cause} the table has {len(names)} columns.")
    columns = [(n, c) for n, c in zip(names, zip(*(row[1] for row in body))) if n or any(c)]
    if not header:
        names = [f"x{j}" for j in range(1, len(columns))] + ["y"]
        notes.append(f"There is no header, so the columns are {', '.join(names)}.")
        return {name: cells for name, (_, cells) in zip(names, columns)}
    if folded(columns[0][0]) in ("", "unnamed: 0"):
        notes.append("The unnamed first column is left out, as a row index.")
        del columns[0]
    seen = {""}
    for name, _ in columns:
        if folded(name) in seen:
            fault = f"the name {name!r} is repeated" if name else "a column has no name"
            raise TableError(f"line {header}: {fault}")
        seen.add(folded(name))
    return dict(columns)


def _header_line(rows: list[Row], top: int, label: str | None) -> int:
    """Return the header's line, or 0. The first row as wide as the table is at the top."""
    (line, cells), *below = rows[top : top + 10 * SAMPLE]
    columns = list(zip_longest(cells, *(row[: len(cells)] for _, row in below), fillvalue=""))
    lower, last = [column[1:] for column in columns], _width(cells) - 1
    signs = _signs(columns)
    if True in signs and below[2:] and _is_new(lower[last]) and _signs(lower) == {True}:
        second, words = below[0]
        cause = f"{some(words, 5)} could be a header too, below line {line}, {some(cells, 5)}"
        raise TableError(f"line {second}: {cause}. Delete one of them. {SETTLE}", header=second)
    if len(signs) > 1 and label is not None:
        signs = {folded(label) in map(folded, cells)}
    if len(signs) != 1:
        message = f"line {line}: {some(cells, 5)} could be a header or data. {SETTLE}"
        raise TableError(message, header=line if _is_new(columns[last]) else 0)
    if True in signs:
        return line
    line, above = rows[top - 1] if top else (0, ())  # a header may be a name short or over
    return line if _width(above) and not any(map(is_numeric, above)) else 0


def _signs(whole: list[tuple[str, ...]]) -> set[bool]:
    """Compare each column's first cell with the rest: True is a sign of a name, False of data."""
    columns = [present(column) for column in whole if not is_missing(column[0])]
    if columns[1:] and all(c[0] == str(j) for j, c in enumerate(columns)):  # pandas' 0, 1, 2
        return {True} if not whole[0][0] or _is_new(columns[-1]) else {True, False}
    numeric = [c for c in columns if sum(map(is_numeric, c[1:21])) > len(c[1:21]) / 2]
    signs = {not is_numeric(c[0]) for c in numeric} or set(map(_is_new, columns))
    firsts = " ".join(folded(c[0]) for c in columns)
    if columns and not _is_new(columns[-1]) and re.search(UNLIKE_NAMES, firsts):
        signs.add(False)
    return signs | {True} if any(map(_starts_with_a_third, columns)) else signs


def _starts_with_a_third(column: Cells) -> bool:
    """The name above a label, or above any column of two values, is a third value."""
    return len({*column}) <= 3 and not is_numeric(column[0]) and _is_new(column)


def _is_new(column: Cells) -> bool:
    """Say whether the first cell has a value that no other has."""
    return not is_missing(column[0]) and identity(column[0]) not in map(identity, {*column[1:]})


def _width(cells: Cells) -> int:
    """Count the cells up to the last that holds something. One alone, as in a title, is 0."""
    filled = [j for j, cell in enumerate(cells, 1) if cell]
    return filled[-1] if filled[1:] else 0


def _names(header: Cells, body: list[Row]) -> list[str]:
    names = [" ".join(cell.split()) for cell in header[: _width(header) or None]]
    if names[0] == "#" and len(names) > len(body[0][1]):  # NumPy's header is a comment
        return names[1:]
    names[0] = names[0].lstrip("# ") or names[0]
    first = [cells[0] for _, cells in body] if len(names) + 1 == _width(body[0][1]) else []
    numbered = first == [str(n + 1) for n in range(len(first))]
    if len(set(first)) == len(body) and (numbered or not any(map(is_numeric, first))):
        return ["", *names]  # R's write.table gives its row names no heading
    return names
