"""Decide from a sample of its rows whether a long table is separated.

On separated rows Newton's method takes many steps, so it should take them on few.
If a sample has a maximum, so has the table. If a boundary separates the sample,
either it separates the table too, or the rows that it gets most wrong join the sample.
"""

from heapq import nsmallest
from operator import mul

from ..lesson4_likelihood import Labels
from .algebra import combined
from .bulk import signs_of
from .conditioning import Basis, Standard, independent_basis, rows_of
from .search import NEAR, Maximum, by_newton
from .separation import CLEAR_MARGIN, Separation, boundary_through

ROUNDS = 20


def by_sampling(table: Standard, labels: Labels, size: int) -> Maximum | Separation | None:
    """Return a sample's maximum, a boundary for all the rows, or None if neither is found."""
    rows, signs = range(len(labels)), signs_of(labels)
    chosen = set(rows[:: len(rows) // size])
    for label in (0, 1):  # so that no rare value is missed
        members = [i for i in rows if labels[i] == label]
        for feature in table.features:
            value = feature.__getitem__
            chosen |= {min(members, key=value), max(members, key=value)}

    for _ in range(ROUNDS):
        sample = sorted(chosen)
        try:
            basis = independent_basis(Standard(rows_of(table.features, sample), len(sample)))
            if not isinstance(basis, Basis):
                return None
            outcome = by_newton([labels[i] for i in sample], basis, NEAR)
        except (ValueError, ArithmeticError):  # beyond the precision of floats
            return None
        if isinstance(outcome, Maximum):
            return outcome
        boundary = table.restated(outcome.table, outcome.coefficients)
        margins = list(map(mul, signs, combined(boundary, table.columns)))
        doubtful = [i for i in rows if margins[i] <= CLEAR_MARGIN]
        if not doubtful:
            return Separation(table, boundary)
        if outcome.on_boundary and min(margins) >= -CLEAR_MARGIN:
            return boundary_through(doubtful, table.features, labels, [outcome.weights])
        chosen.update(nsmallest(size // 2, doubtful, key=margins.__getitem__))
    return None
