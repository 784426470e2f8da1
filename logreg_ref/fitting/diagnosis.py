"""Decide whether a unique maximum exists, and if not, name the columns to blame."""

from collections.abc import Sequence
from math import hypot

from ..lesson3_model import Vector
from ..lesson4_likelihood import Labels
from .conditioning import Basis, Remainder, Standard, gram_schmidt, weighted_basis
from .errors import CollinearError, OneClassError, SeparationError
from .search import Maximum, Progress, by_newton
from .separation import Separation, separates_alone

FEW = 5  # columns
COLLINEAR_BELOW = 1e-10  # the share of a column that earlier columns leave unexplained


def find_maximum(
    features: Sequence[Vector], labels: Labels, names: Sequence[str], progress: Progress
) -> Maximum:
    """Return the maximum that Newton's method finds, or raise the reason there is none."""
    if min(labels) == max(labels):
        raise OneClassError
    basis = _independent_basis(features, len(labels), names)
    outcome = by_newton(features, labels, basis, progress)
    if isinstance(outcome, Maximum):
        return outcome

    complete = _can_be_completed(outcome, features, labels)
    alone = [j for j, x in enumerate(features) if separates_alone(x, labels, complete)]
    culprits = alone or _fewest_that_separate(features, labels, basis.table, outcome, complete)
    raise SeparationError(complete, [names[j] for j in culprits], each_alone=bool(alone))


def _independent_basis(features: Sequence[Vector], m: int, names: Sequence[str]) -> Basis:
    table = Standard(features, m)
    factors = table.even_influence()
    remainders: list[Remainder] = []
    for j, remainder in enumerate(gram_schmidt(table, factors, COLLINEAR_BELOW)):
        if remainder.collinear:
            shares = [abs(amount) for amount in remainder.recipe[1:j]]
            others = [name for name, share in zip(names, shares) if share > 1e-6 * max(shares)]
            raise CollinearError(names[j - 1], others, too_few_rows=m <= len(features))
        remainders.append(remainder)
    return Basis(table, remainders)


def _can_be_completed(
    separation: Separation, features: Sequence[Vector], labels: Labels
) -> bool:
    """Say whether a slight tilt of the boundary would separate the rows on it too."""
    rows = separation.on_boundary
    subset = [[feature[i] for i in rows] for feature in features]
    return _are_separated(subset, [labels[i] for i in rows], completely=True)


def _are_separated(features: Sequence[Vector], labels: Labels, completely: bool) -> bool:
    """Say whether this part of a table can be shown to be separated."""
    if len(set(labels)) < 2:
        return True
    table = Standard(features, len(labels))
    _, *remainders = gram_schmidt(table, table.even_influence(), COLLINEAR_BELOW)
    kept = [x for x, remainder in zip(features, remainders) if not remainder.collinear]
    table = Standard(kept, len(labels))
    try:
        basis = weighted_basis(table, table.even_influence())
        outcome = by_newton(kept, labels, basis, lambda step, loss: None)
    except (ValueError, ArithmeticError):  # beyond the precision of floats, so not shown
        return False
    if isinstance(outcome, Maximum):
        return False
    return not completely or _can_be_completed(outcome, kept, labels)


def _fewest_that_separate(
    features: Sequence[Vector],
    labels: Labels,
    table: Standard,
    separation: Separation,
    completely: bool,
) -> list[int]:
    """Try the few columns that weigh most in the boundary, and drop those not needed."""

    def influence(j: int) -> float:
        return abs(separation.weights[j]) * table.spreads[j] * hypot(*table.columns[j + 1])

    def suffice(chosen: list[int]) -> bool:
        return _are_separated([features[j] for j in chosen], labels, completely)

    ranked = sorted(range(len(features)), key=influence, reverse=True)
    tries = (ranked[:count] for count in range(2, min(FEW, len(ranked)) + 1))
    chosen = next((first for first in tries if first == ranked or suffice(first)), [])
    for j in chosen[-2::-1]:  # the last one was needed
        if len(chosen) > 2 and suffice(rest := [k for k in chosen if k != j]):
            chosen = rest
    return sorted(chosen)
