"""Run Newton's method until it truly arrives, or find that it cannot."""

from collections.abc import Callable
from math import hypot, sin
from typing import NamedTuple

from ..lesson3_model import Vector
from ..lesson4_likelihood import Labels
from ..lesson8_convexity import Matrix
from .algebra import backward, cholesky, combined, forward
from .bulk import Iterate, signs_of
from .conditioning import Basis, Standard, weighted_basis
from .separation import CLEAR_MARGIN, Separation, boundary_through, rows_at_rest

NEWTON_STEPS = 500
ARRIVED = 1e-7  # a change in a score; the Newton step that follows squares it
NEAR = 0.1  # a step that changes no score by more proves that there is a maximum
SETTLED = 1e-3  # a score that a step changes by less has found its place
LOSS_ROUNDING = 1e-13
WORST_CONDITION = 1e4
FRESH_SLACK = 10.0  # so that a new basis starts well within that

Progress = Callable[[int, float], None]


class Maximum(NamedTuple):
    basis: Basis
    point: Iterate  # on the columns of the basis
    losses: list[float]


def by_newton(
    labels: Labels, basis: Basis, tolerance: float, progress: Progress = lambda step, loss: None
) -> Maximum | Separation:
    """Step from zero until no score moves by the tolerance, or the classes prove separated."""
    features, signs = basis.table.features, signs_of(labels)
    point = Iterate([0.0] * len(basis.columns), basis.columns, signs)
    losses = [point.loss]
    for count in range(NEWTON_STEPS):
        progress(count, point.loss)
        if min(point.margins) > CLEAR_MARGIN:
            return Separation(basis.table, basis.to_standard(point.parameters))

        triangle = _factorised(point.hessian())
        if not triangle:  # some rows have stopped counting: start from those left
            basis, point = _rebased(basis, point)
            triangle = cholesky(point.hessian())
        step = [-s for s in backward(triangle, forward(triangle, point.gradient()))]
        moves = combined(step, basis.columns)

        for at_rest in (NEAR, SETTLED):  # the rougher test finds most boundaries steps sooner
            if resting := rows_at_rest(point.margins, moves, at_rest):
                guesses = [basis.in_data_units(guess)[1:] for guess in (step, point.parameters)]
                if separation := boundary_through(resting, features, labels, guesses):
                    return separation

        arrived = is_negligible(moves, point.scores, tolerance)
        point = _downhill(point, step)
        losses.append(point.loss)
        if arrived:
            return Maximum(basis, point, losses)
    raise ValueError(f"it was still moving after {NEWTON_STEPS} steps")


def _rebased(old: Basis, point: Iterate) -> tuple[Basis, Iterate]:
    """Restate a point in columns that suit the rows that still count.

    Centred on one of those rows, a feature that is constant among them is exactly 0 there.
    """
    factors = point.root_curvatures()
    table = Standard(old.table.features, len(factors), origin=factors.index(max(factors)))
    basis = weighted_basis(table, factors, FRESH_SLACK)
    coefficients = table.restated(old.table, old.to_standard(point.parameters))
    return basis, Iterate(basis.from_standard(coefficients), basis.columns, point.signs)


def _downhill(start: Iterate, step: Vector) -> Iterate:
    """Take the step, halved as in lesson 9 until the loss does not rise."""
    part = 1.0
    while True:
        parameters = [p + part * s for p, s in zip(start.parameters, step)]
        point = Iterate(parameters, start.columns, start.signs)
        # Near the end, the loss changes by less than its rounding: that is no reason to halve.
        if point.loss <= start.loss * (1 + LOSS_ROUNDING):
            return point
        part /= 2


def is_negligible(moves: Vector, scores: Vector, tolerance: float) -> bool:
    return all(
        abs(dz) <= tolerance or abs(dz) <= ARRIVED * abs(z) for dz, z in zip(moves, scores)
    )


def _factorised(bend: Matrix) -> Matrix | None:
    """Return this Hessian's triangle, unless solving with it seems to lose many digits."""
    try:
        triangle = cholesky(bend)
    except ValueError:
        return None
    probe = [sin(j + 1) for j in range(len(bend))]  # any irregular vector will do
    largest = max(row[j] for j, row in enumerate(bend))
    growth = largest * hypot(*backward(triangle, forward(triangle, probe)))
    return triangle if growth <= WORST_CONDITION else None
