"""Run the lessons' two methods until they truly arrive, or find that they cannot."""

from collections.abc import Callable, Sequence
from math import hypot, sin, sqrt
from typing import NamedTuple

from ..lesson3_model import Model, Vector
from ..lesson4_likelihood import Labels
from ..lesson5_cross_entropy import mean_loss
from ..lesson6_gradient import gradient, move
from ..lesson7_descent import gradient_descent
from ..lesson8_convexity import Matrix, curvature, hessian
from ..lesson9_newton import halve_until_downhill, solve
from .conditioning import Basis, as_model, parameters_of, weighted_basis
from .errors import NotConvergedError
from .separation import Separation, boundary_through, is_complete, settled_rows

NEWTON_STEPS = 500
ARRIVED = 1e-7  # a change in a score; the Newton step that follows squares it
LOSS_ROUNDING = 1e-13
WORST_CONDITION = 1e4
DESCENT_RATE = 4  # on uncorrelated columns of size 1, no bend is above 1/4
DESCENT_GRADIENT = 1e-12
MOST_DESCENT_STEPS = 100_000
DESCENT_WORK = 5_000_000  # steps times rows

Progress = Callable[[int, float], None]


class Maximum(NamedTuple):
    basis: Basis
    model: Model  # for the columns of the basis
    losses: list[float]

    def scores(self) -> list[float]:
        return [self.model.score(x) for x in self.basis.rows]


def by_newton(
    features: Sequence[Vector], labels: Labels, basis: Basis, progress: Progress
) -> Maximum | Separation:
    """Take Newton steps from zero, until no score moves or the classes prove separated."""
    model = Model(0.0, (0.0,) * len(features))
    losses = [mean_loss(model, basis.rows, labels)]
    for count in range(NEWTON_STEPS):
        progress(count, losses[-1])
        scores = [model.score(x) for x in basis.rows]
        if is_complete(scores, labels):
            return Separation(basis.in_data_units(model).weights, on_boundary=[])

        bend = hessian(model, basis.rows)
        if _is_ill_conditioned(bend):  # some rows have stopped counting: start from those left
            coefficients = basis.to_standard(parameters_of(model))
            basis = weighted_basis(basis.table, [sqrt(curvature(z)) for z in scores])
            model = basis.from_standard(coefficients)
            bend = hessian(model, basis.rows)
        step = solve(bend, gradient(model, basis.rows, labels))
        change = as_model([-s for s in step])
        moves = [change.score(x) for x in basis.rows]

        if settled := settled_rows(scores, moves, labels):
            guesses = [basis.in_data_units(guess).weights for guess in (change, model)]
            if separation := boundary_through(settled, features, labels, guesses):
                return separation

        # Near the end, the loss changes by less than its rounding: that is no reason to halve.
        stepped = move(model, step, -1)
        loss = mean_loss(stepped, basis.rows, labels)
        if loss > losses[-1] * (1 + LOSS_ROUNDING):
            stepped = halve_until_downhill(model, step, basis.rows, labels)
            loss = mean_loss(stepped, basis.rows, labels)
        model = stepped
        losses.append(loss)
        if _is_negligible(moves, scores):
            return Maximum(basis, model, losses)
    raise ValueError(f"it was still moving after {NEWTON_STEPS} steps")


def by_descent(labels: Labels, known: Maximum, progress: Progress) -> Maximum:
    """Descend from zero on uncorrelated columns.

    Descent can stall on a flat stretch, so its answer must also match the known maximum.
    """
    budget = min(MOST_DESCENT_STEPS, max(1000, DESCENT_WORK // len(labels)))
    basis = weighted_basis(known.basis.table, [1.0] * len(labels))
    target = known.scores()
    losses: list[float] = []
    previous = None
    for count, model in zip(
        range(budget + 1), gradient_descent(basis.rows, labels, DESCENT_RATE)
    ):
        losses.append(mean_loss(model, basis.rows, labels))
        progress(count, losses[-1])
        if previous is not None:
            steps = (a - b for a, b in zip(parameters_of(model), parameters_of(previous)))
            if hypot(*steps) <= DESCENT_RATE * DESCENT_GRADIENT:
                found = Maximum(basis, model, losses)
                if _is_negligible([a - b for a, b in zip(found.scores(), target)], target):
                    return found
        previous = model
    raise NotConvergedError(
        f"Gradient descent ran out of steps: after {budget:,} it had not reached the maximum. "
        "One exists, but the loss is very flat near it. Use Newton's method, the default, "
        f"which gets there in {len(known.losses) - 1} steps."
    )


def _is_negligible(moves: Vector, scores: Vector) -> bool:
    return all(
        abs(dz) <= ARRIVED or abs(dz) <= ARRIVED * abs(z) for dz, z in zip(moves, scores)
    )


def _is_ill_conditioned(bend: Matrix) -> bool:
    """Estimate whether solving with this Hessian would lose many digits."""
    probe = [sin(j + 1) for j in range(len(bend))]  # any irregular vector will do
    largest = max(row[j] for j, row in enumerate(bend))
    try:
        return largest * hypot(*solve(bend, probe)) > WORST_CONDITION
    except ValueError:
        return True
