"""Read a column of numbers. Its own values decide what a point or a comma means."""

import re
from contextlib import suppress
from itertools import filterfalse
from math import ulp

from ..fitting.checks import LARGEST_VALUE
from .cells import Cells
from .table import SavedTable

# A number with a decimal point. With a decimal comma, the two marks trade places.
POINTED = r"[-+−]?(?:(?:[1-9]\d?\d?(?:[,'’\s]\d{3})+|\d+)(?:[.]\d*)?|[.]\d+)(?:[eE][-+]?\d+)?"
STYLES = {".": POINTED, ",": POINTED.translate(str.maketrans(".,", ",."))}
EITHER = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")  # as 1.250 is, but not 0.250 or 1.5


def read_numbers(table: SavedTable, name: str, decimal: str | None) -> list[float]:
    """Return the values. The decimal mark given counts only where they leave doubt."""
    cells = plain = table.columns[name]
    text, values = "".join(cells), []
    doubts = "".join(m for m in ".," if m in text and _is_ambiguous(m, cells))
    if not doubts and not any(c in text for c in "nN_"):  # float() takes inf and 1_0
        with suppress(ValueError):
            values = list(map(float, cells))
    if not values:
        mark = _decimal_mark(table, name, doubts, decimal)
        changes = {ord(c): "" for c in set(text) if c in ".,'’" or c.isspace()}
        changes |= {ord(mark): ".", ord("−"): "-"}
        plain = [cell.translate(changes) for cell in cells]
        values = list(map(float, plain))

    low, high = min(values), max(values)
    if abs(extreme := max(low, high, key=abs)) > LARGEST_VALUE:
        cause = f"is past the limit of {LARGEST_VALUE}."
        raise table.refusal(name, cells[values.index(extreme)], cause)
    if ulp(extreme) > 1e-9 * (high - low) and len(set(cells)) > 1:
        from decimal import Decimal

        for cell, digits, value in zip(cells, plain, values):
            if value and Decimal(digits) not in (Decimal(value), Decimal(repr(value))):
                raise table.refusal(name, cell, "has too many digits. Subtract an offset.")
    return values


def _is_ambiguous(mark: str, cells: Cells) -> bool:
    return all(EITHER.fullmatch(cell) for cell in cells if mark in cell)


def _decimal_mark(table: SavedTable, name: str, doubts: str, decimal: str | None) -> str:
    cells, marks = table.columns[name], decimal if decimal and doubts else ".,"
    misfits = {m: list(filterfalse(re.compile(STYLES[m]).fullmatch, cells)) for m in marks}
    mark = min(marks, key=lambda mark: len(misfits[mark]))
    for cell in misfits[mark]:
        raise table.refusal(name, cell, "is not a plain, finite number in the column's style.")
    if decimal or not doubts:
        return mark
    seen = doubts[0]
    is_on_all = all(seen in cell or len(cell) == 1 for cell in cells)
    if is_on_all and (table.separator, doubts) == (",", "."):
        return "."  # those who put commas between cells write decimal points
    if not any(misfits.values()):  # 500 beside 1.000 suggests thousands
        mark = ("," if table.separator == ";" else ".") if is_on_all else marks.strip(seen)
    cause = f"is ambiguous: {seen!r} may mark decimals or thousands. Name the --decimal mark."
    raise table.refusal(name, next(c for c in cells if seen in c), cause, decimal=mark)
