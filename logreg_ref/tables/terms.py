"""Make a term of each column of numbers, and of each level of a category but its first."""

from collections.abc import Mapping

from ..fitting.checks import check_size
from .cells import identity, is_numeric, spellings
from .meanings import shared_unit
from .numbers import read_numbers
from .table import SavedTable, TableError, some

Terms = dict[str, list[float]]
References = dict[str, list[str]]  # each category's levels that have no term
Levels = list[list[str]]  # each as its spellings


def read_terms(table: SavedTable, decimal: str | None) -> tuple[Terms, References]:
    features = {name: _levels(table, name) for name in table.features}
    unused = set(table.excluded) - set(table.columns)  # terms, until they are met
    _check_width(table, features, len(unused))
    terms: list[tuple[str, list[float]]] = []
    references = {name: [levels[0][0]] for name, levels in features.items() if levels}
    for name, levels in features.items():
        if not levels:
            terms.append((name, read_numbers(table, name, decimal)))
        for level in levels[1:] or levels:  # a lone level is a constant
            if (term := " ".join(f"{name}={level[0]}".split())) in unused:
                references[name].append(level[0])
                unused.remove(term)
            else:
                terms.append((term, [float(cell in level) for cell in table.columns[name]]))
    if unused or not terms:
        cause = f"there is no term {min(unused)!r}" if unused else "no term is left"
        rest = [term for term in table.excluded if term not in unused and terms]
        raise TableError(f"--exclude: {cause}.", table, exclude=rest)
    if len(dict(terms)) < len(terms):
        raise TableError("two terms would have one name; rename the column that has = in it")
    return dict(terms), references


def _check_width(table: SavedTable, features: Mapping[str, Levels], excluded: int) -> None:
    sizes = {name: max(1, len(levels) - 1) for name, levels in features.items()}
    try:
        check_size(len(table.lines), sum(sizes.values()) - excluded)
    except ValueError as error:
        widest = max((n for n in sizes if sizes[n] > 1), key=sizes.__getitem__, default="")
        raise TableError(f"{error}, or use fewer columns.", table, widest) from None


def note_merged(table: SavedTable, name: str, values: Levels) -> None:
    """Note those of a column's values that have several spellings."""
    if merged := [some(v, 3) for v in values if len(v) > 1]:
        table.notes.append(f"In {name!r}, these count as one value: {'; '.join(merged[:10])}.")


def _levels(table: SavedTable, name: str) -> Levels:
    """Return a category's levels in order, or none for a column of numbers."""
    cells = table.columns[name]
    if name not in table.categorical:
        if any(map(is_numeric, cells)):
            return []
        if unit := shared_unit(cells):
            cause = f"has the unit {unit!r}. Remove it, or use --categorical."
            raise table.refusal(name, cells[0], cause)
    first, *others = levels = spellings(cells)
    if first[1:] and not others and not is_numeric(first[0]):  # as in AA, Aa and aa
        table.notes.append(f"In {name!r}, only case tells values apart: {some(sorted(first))}.")
        return [[cell] for cell in sorted(first)]
    note_merged(table, name, levels)
    if name not in table.categorical and len(levels) > max(3, len(cells) / 2):
        cause = f"has {len(levels)} different values in {len(cells)} rows, like an identifier."
        raise TableError(f"the text column {name!r} {cause}", table, name)
    return sorted(levels, key=lambda level: identity(level[0]))
