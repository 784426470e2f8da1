"""Refuse a table or a fit, and choose the options that are worth trying next."""

import os
from argparse import Namespace
from collections.abc import Collection, Sequence

from ..fitting.errors import CollinearError, FitError, NotConvergedError
from ..fitting.fit import fit_columns
from ..host.terminal import complain
from ..tables.cells import Cells, folded, present, spellings
from ..tables.choices import Choices
from ..tables.dataset import Dataset, read_dataset
from ..tables.table import SavedTable, TableError, some
from .suggestion import Remedy, changed, suggest
from .table_options import choices_of

FEW = 10  # values in a category, or columns to start from
MOST_TRIED = 200_000  # bytes
MOST_STEPS = 8
WHY_NO_MAXIMUM = ["lesson", "9", "--source"]


def refuse_table(error: TableError, options: Namespace) -> int:
    hints, remedy = _about_table(error, options)
    source = "standard input" if options.file == "-" else options.file
    complain(" ".join([f"{source}: {error}", *hints]))
    suggest("Try:", changed(options, _proven(options, remedy)))
    return 2


def _about_table(error: TableError, options: Namespace) -> tuple[list[str], Remedy]:
    if not (table := error.table):
        return [], error.remedy
    hints, guess = _about_column(table, error.column, choices_of(options))
    cut_down = table.costliest or not table.features  # the notes then say how
    remedy = guess if guess and (table.costliest or not error.remedy) else error.remedy
    return [*table.notes, *hints] if cut_down else hints, remedy


def refuse_fit(error: FitError, data: Dataset, options: Namespace) -> int:
    hints, remedy = _about_fit(error, data, options)
    complain(" ".join([f"no fit for P({data.outcome}).", str(error), *data.notes, *hints]))
    with_every_row = _without(
        [data.gappiest], data.terms.keys() | data.references, choices_of(options)
    )
    remedy = _proven(options, remedy) or _proven(options, with_every_row)
    if arguments := changed(options, remedy):
        suggest("Try:", arguments)
    else:
        suggest("To see why a maximum can be missing:", WHY_NO_MAXIMUM)
    return 1


def _about_fit(error: FitError, data: Dataset, options: Namespace) -> tuple[list[str], Remedy]:
    hints: list[str] = []
    remedy: Remedy = {}
    has_one_class = min(data.labels) == max(data.labels)
    if table := data.suspect:
        doubtful_label = table.label if has_one_class else ""
        hints, remedy = _about_column(table, doubtful_label, choices_of(options))
    is_descent = vars(options).get("method") == "gradient-descent"
    if is_descent and isinstance(error, NotConvergedError):
        remedy = {"method": None}
    elif not remedy and not has_one_class:
        remedy = _about_terms(error, data, choices_of(options))
    return hints, remedy


def _proven(options: Namespace, remedy: Remedy) -> Remedy:
    """Follow our own advice until the table fits, and return all that it took, or else nothing.

    A file that is slow or impossible to read again gets the first step, untried.
    """
    if not (os.path.isfile(options.file) and os.path.getsize(options.file) <= MOST_TRIED):
        return remedy
    step = remedy
    for _ in range(MOST_STEPS):
        if not step:
            break
        remedy = {**remedy, **step}
        tried = Namespace(**{**vars(options), **remedy})
        if isinstance(tried.label, list):  # the names near a mistyped one
            tried.label = "".join(tried.label) or None
        try:
            data = read_dataset(options.file, choices_of(tried))
            fit_columns(
                [*data.terms.values()], data.labels, [*data.terms], "newton", lambda *_: None
            )
            return remedy
        except TableError as error:
            step = _about_table(error, tried)[1]
        except FitError as error:
            step = _about_fit(error, data, tried)[1]
    return {}


def _about_column(table: SavedTable, name: str, choices: Choices) -> tuple[list[str], Remedy]:
    """Return what more to say of a column that is to blame, and what to try."""
    fewer_gaps = _without([table.costliest], table.features, choices)
    if table.label in (name, table.costliest):
        hint, relabelled = _other_labels(table, choices)
        return [hint], fewer_gaps or relabelled
    if fewer_gaps:
        return [], fewer_gaps
    if not name:
        return [], _fewer(table.features)
    if len(set(table.columns[name])) <= min(FEW, len(table.lines) / 5):
        return [], {"categorical": [*dict.fromkeys([*table.categorical, name])]}
    return [], _without([name], table.features, choices)


def _other_labels(table: SavedTable, choices: Choices) -> tuple[str, Remedy]:
    # An outcome tends to stand at one end of its table.
    from_an_end = {
        name: min(j + 0.5, len(table.columns) - 1 - j)
        for j, (name, cells) in enumerate(table.columns.items())
        if name != table.label and _has_two_values(cells)
    }
    if not from_an_end:
        return "No other column has two values.", {}
    taken = list(map(folded, [*choices.features, *choices.exclude]))
    free = sorted(
        (n for n in from_an_end if folded(n) not in taken), key=from_an_end.__getitem__
    )
    hint = f"The columns with two values, for --label, are: {some([*from_an_end])}."
    return hint, {"label": free[0], "positive": None} if free else {}


def _has_two_values(cells: Cells) -> bool:
    return len(spellings(present(cells[:100]))) <= 2 and len(spellings(present(cells))) == 2


def _about_terms(error: FitError, data: Dataset, choices: Choices) -> Remedy:
    sources = {
        term: next((name for name in data.references if term.startswith(f"{name}=")), term)
        for term in data.terms
    }
    columns = list(dict.fromkeys(sources.values()))
    if not error.leave_out:
        return _fewer(columns)
    # A collinear term adds nothing, but a category that separates is better left out whole.
    as_terms = _without(error.leave_out, data.terms, choices)
    if isinstance(error, CollinearError):
        return as_terms
    whole = list(dict.fromkeys(sources[term] for term in error.leave_out))
    return _without(whole, columns, choices) or as_terms


def _without(names: Sequence[str], among: Collection[str], choices: Choices) -> Remedy:
    """Leave out these features, if they are not all there are."""
    terms = tuple(f"{name}=" for name in names)
    earlier = [
        name for name in choices.exclude if not name.startswith(terms) and name not in names
    ]
    return {"exclude": [*earlier, *names]} if set(names) < set(among) else {}


def _fewer(columns: Sequence[str]) -> Remedy:
    return {"features": columns[: min(FEW, len(columns) // 2)]} if columns[1:] else {}
