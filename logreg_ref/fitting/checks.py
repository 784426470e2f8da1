"""Turn what a caller passes into columns of floats, within the size limits."""

from collections.abc import Iterable
from typing import SupportsFloat

from ..lesson3_model import check_rows
from ..lesson4_likelihood import check_label, check_labels

MAX_ROWS = 500_000
MAX_COLUMNS = 100
MAX_VALUES = 3_000_000
LARGEST_VALUE = 1e300


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that pure Python would take too long over."""
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "feature columns"),
        (rows * columns, MAX_VALUES, "values (rows times feature columns)"),
    ):
        if count > limit:
            raise ValueError(
                f"the table is past the limit of {limit:,} {what}; "
                "use statsmodels for data of this size"
            )


def as_columns(
    rows: Iterable[Iterable[SupportsFloat]], labels: Iterable[SupportsFloat]
) -> tuple[list[list[float]], list[int]]:
    """Return the feature columns and the labels as plain lists, checked."""
    table: list[tuple[float, ...]] = []
    for row in rows:
        try:
            table.append(tuple(map(_as_float, row)))
        except (TypeError, OverflowError):
            raise ValueError(f"a row must be a list of numbers, not {row!r}") from None
        if len(table) % 1000 == 1:
            check_size(len(table), len(table[0]))
    check_rows(table)
    check_size(len(table), len(table[0]))

    classes = []
    for y in labels:
        check_label(y)
        classes.append(1 if y == 1 else 0)
    check_labels(classes, len(table))

    columns = [[row[j] for row in table] for j in range(len(table[0]))]
    for column in columns:
        if (largest := max(map(abs, column))) > LARGEST_VALUE:
            raise ValueError(f"the value {largest} is past the limit of {LARGEST_VALUE}")
    return columns, classes


def _as_float(value: SupportsFloat) -> float:
    if isinstance(value, str):  # float() would read it
        raise TypeError
    return float(value)
