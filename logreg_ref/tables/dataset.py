"""Read a file into labels and terms, without the rows that lack a value."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from ..lesson4_likelihood import Labels
from .cells import identity, is_missing, spellings
from .choices import Choices, choose
from .grid import read_grid
from .header import find_table
from .meanings import success_among
from .table import SavedTable, TableError, some
from .terms import References, Terms, note_merged, read_terms


class Dataset(NamedTuple):
    label: str
    positive: str
    labels: Labels
    terms: Terms
    references: References
    notes: list[str]  # whatever was left out or assumed
    lines_left_out: Sequence[int] = ()
    suspect: SavedTable | None = None  # the table, kept only if it may be why there is no fit
    gappiest: str = ""

    @property
    def outcome(self) -> str:
        return f"{self.label} = {self.positive}"

    @property
    def rows(self) -> list[tuple[float, ...]]:
        return list(zip(*self.terms.values()))


def read_dataset(path: str, choices: Choices) -> Dataset:
    table = find_table(
        *read_grid(path, choices.encoding, choices.separator), choices.header, choices.label
    )
    table, lost = _complete_rows(choose(table, choices))
    positive, labels = _read_labels(table, choices.positive)
    terms, references = read_terms(table, choices.decimal)
    suspect = table if table.costliest or min(labels) == max(labels) else None
    return Dataset(
        table.label,
        positive,
        labels,
        terms,
        references,
        table.notes,
        lost,
        suspect,
        table.gappiest,
    )


def _complete_rows(table: SavedTable) -> tuple[SavedTable, list[int]]:
    """Return the rows that lack no value, and the lines of the others."""
    gaps = {
        name: list(compress(table.lines, map(is_missing, table.columns[name])))
        for name in (table.label, *table.features)
    }
    if not (lost := set().union(*gaps.values())):
        return table, []
    count, where = ("1 row", "line") if len(lost) == 1 else (f"{len(lost)} rows", "lines")
    table.notes.append(f"{count} left out for a missing value: {where} {some(sorted(lost))}.")
    table = table._replace(gappiest=max(gaps, key=lambda name: len(gaps[name])))
    if len(lost) > len(table.lines) / 2:
        table = table._replace(costliest=table.gappiest)
        table.notes.append(
            f"Missing values cost most of the rows, {len(lost)} of {len(table.lines)}, and "
            f"the column {table.costliest!r} cost the most: {len(gaps[table.costliest])}."
        )
    if not any(whole := [line not in lost for line in table.lines]):
        raise TableError("every row has a missing value.", table)
    columns = {name: [*compress(cells, whole)] for name, cells in table.columns.items()}
    return table._replace(columns=columns, lines=[*compress(table.lines, whole)]), sorted(lost)


def _read_labels(table: SavedTable, positive: str | None) -> tuple[str, Labels]:
    name, values = table.label, spellings(table.columns[table.label])
    note_merged(table, name, values)
    firsts = [value[0] for value in values]
    found = f"has {len(values)}: {some(sorted(firsts, key=identity), 5)}."
    if len(values) > 2:
        cause = f"is a third value. The label must have two values, but {found}"
        raise table.refusal(name, firsts[2], cause)
    wanted = success_among(firsts) if positive is None else positive.strip()
    successes = next((v for v in values if identity(v[0]) == identity(wanted)), [wanted])
    if len(values) == 2 and successes not in values:
        message = f"--positive {wanted!r} is not a value of {name!r}, which {found}"
        raise TableError(message, table, positive=success_among(firsts))
    return successes[0], [int(cell in successes) for cell in table.columns[name]]
