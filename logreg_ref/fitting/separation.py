"""Recognise separated classes from the way Newton's method is moving.

A small gradient cannot tell a maximum from an endless, flattening slope. Newton's
step can: on separated data it always moves some row's score by at least 1
towards its label, so a step that moves every score by less proves a maximum.

A long step proves nothing, since one far row causes those too. So before we
report separation, we build the boundary and check it against every row.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..lesson3_model import Vector
from ..lesson4_likelihood import Labels
from .conditioning import ROUNDING, Standard, gram_schmidt, rows_of

CLEAR_MARGIN = 1e-6  # of a score, beyond any rounding


class Separation(NamedTuple):
    """A boundary with no row on its wrong side."""

    table: Standard
    coefficients: Vector  # for its columns
    on_boundary: Sequence[int] = ()  # the rows that lie on it

    @property
    def weights(self) -> Vector:
        return self.table.in_data_units(self.coefficients)[1:]


def rows_at_rest(margins: Vector, moves: Vector, at_rest: float) -> list[int]:
    """Return the rows at rest, if the others are running away on their own side."""
    if max(map(abs, moves)) < 0.5:
        return []
    resting = []
    for i, (margin, move) in enumerate(zip(margins, moves)):
        if abs(move) < at_rest:
            resting.append(i)
        elif margin <= 0:
            return []
    return resting


def boundary_through(
    resting: Sequence[int],
    features: Sequence[Vector],
    labels: Labels,
    guesses: Sequence[Vector],
) -> Separation | None:
    """Find a boundary through the resting rows with all other rows on their own side.

    A boundary through those rows is a collinearity among them. If there are
    several, each guess at the weights says how to mix them.
    """
    table = Standard(rows_of(features, resting), len(resting))
    remainders = gram_schmidt(table, table.even_influence(), tolerance=ROUNDING)
    boundaries = {j - 1: r.recipe for j, r in enumerate(remainders) if r.collinear}
    others = set(range(len(labels))).difference(resting)
    for guess in guesses if boundaries else ():
        mix = [
            sum(guess[j] * table.spreads[j] * recipe[k] for j, recipe in boundaries.items())
            for k in range(len(table.columns))
        ]
        sides = ((table.score(mix, [f[i] for f in features]), labels[i]) for i in others)
        if all((z if y else -z) > CLEAR_MARGIN for z, y in sides):
            return Separation(table, mix, resting)
    return None


def separates_alone(feature: Vector, labels: Labels, complete: bool) -> bool:
    """Say whether one threshold on this feature splits the classes, ties allowed or not."""
    zeros = [x for x, y in zip(feature, labels) if not y]
    ones = [x for x, y in zip(feature, labels) if y]
    gap = max(min(ones) - max(zeros), min(zeros) - max(ones))
    return gap > 0 if complete else gap >= 0
