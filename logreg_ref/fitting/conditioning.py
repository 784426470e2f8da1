"""Restate a table in columns that floats handle well, and translate answers back.

Replacing the columns by independent combinations of themselves changes the
weights but not the best model. We do it twice. A Standard table has no units or
offsets left. A Basis also has no correlation left.
"""

from collections.abc import Iterator, Sequence
from math import hypot, sqrt
from operator import mul
from typing import NamedTuple

from ..lesson3_model import Model, Rows, Vector, dot
from ..lesson9_newton import solve

ROUNDING = 1e-14  # of a value saved with 15 digits, as spreadsheets do
FAR = 1000.0  # spreads from the centre


class Standard:
    """A column of ones, then each feature less its centre, over its spread.

    Both are medians, so that one wild value cannot squash the rest together.
    """

    def __init__(self, features: Sequence[Vector], m: int) -> None:
        self.centres: list[float] = []
        self.spreads: list[float] = []
        self.columns = [[1.0] * m]
        for feature in features:
            centre = _rough_median(feature)
            distances = [abs(x - centre) for x in feature if x != centre] or [1.0]
            spread = max(_rough_median(distances), max(distances) * 1e-100)
            self.centres.append(centre)
            self.spreads.append(spread)
            self.columns.append([(x - centre) / spread for x in feature])

    def score(self, coefficients: Vector, x: Vector) -> float:
        """Apply coefficients for these columns to a row in the data's units."""
        row = [(v - c) / s for v, c, s in zip(x, self.centres, self.spreads)]
        return dot(coefficients, [1.0, *row])

    def in_data_units(self, coefficients: Vector) -> Model:
        weights = tuple(c / spread for c, spread in zip(coefficients[1:], self.spreads))
        return Model(self.score(coefficients, [0.0] * len(weights)), weights)

    def even_influence(self) -> list[float]:
        """Return a factor for each row that shrinks far rows, and leaves the rest alone."""
        return [FAR / max(FAR, max(row), -min(row)) for row in zip(*self.columns)]


def _rough_median(values: Vector) -> float:
    sample = sorted(values[:: len(values) // 1000 + 1])
    return sample[len(sample) // 2]


class Remainder(NamedTuple):
    """What is left of a column once the earlier columns are taken out of it."""

    recipe: list[float]  # how much of each standard column it is made of
    length: float
    collinear: bool


def gram_schmidt(table: Standard, factors: Vector, tolerance: float) -> Iterator[Remainder]:
    """Yield each column's remainder, with the rows scaled by the factors.

    A column is collinear if its remainder is within that tolerance of its length,
    or could be mere rounding. With a tolerance of 0, only an exact 0 counts.
    """
    done: list[tuple[list[float], list[float]]] = []  # columns of length 1, with recipes
    magnitudes: list[float] = []  # each column's length before it was centred
    offsets = [0.0] + [abs(c) / s for c, s in zip(table.centres, table.spreads)]
    for j, column in enumerate(table.columns):
        rest = list(map(mul, factors, column))
        recipe = [float(k == j) for k in range(len(table.columns))]
        whole = length = hypot(*rest)
        magnitudes.append(whole + offsets[j] * magnitudes[0] if j else whole)
        for _ in range(2):  # a second pass mends the rounding of a first that took much away
            for unit, unit_recipe in done:
                overlap = sum(map(mul, unit, rest))
                rest = [a - overlap * b for a, b in zip(rest, unit)]
                recipe = [a - overlap * b for a, b in zip(recipe, unit_recipe)]
            length = hypot(*rest)
            if length > whole / 100:
                break
        rounding = ROUNDING * sum(abs(r) * size for r, size in zip(recipe, magnitudes))
        noise = max(tolerance * whole, min(rounding, 1e-4 * whole))
        collinear = length <= (noise if tolerance else 0)
        yield Remainder(recipe, length, collinear)
        if not collinear:
            done.append(([a / length for a in rest], [r / length for r in recipe]))


class Basis:
    """Uncorrelated columns, scaled to match the column of ones, as rows for the lessons."""

    def __init__(self, table: Standard, remainders: Sequence[Remainder]) -> None:
        if any(remainder.collinear for remainder in remainders):
            raise ValueError("the columns are not independent")
        ones = remainders[0].length
        self.table = table
        self.recipes = [
            [r * (ones / length) for r in recipe] for recipe, length, _ in remainders
        ]
        standard_rows = list(zip(*table.columns))
        columns = []
        for j in range(1, len(self.recipes)):
            recipe = self.recipes[j][: j + 1]
            columns.append([sum(map(mul, recipe, row)) for row in standard_rows])
        self.rows: Rows = list(zip(*columns)) if columns else [()] * len(standard_rows)

    def to_standard(self, parameters: Vector) -> list[float]:
        """Translate parameters for this basis into coefficients of the standard columns."""
        return [dot(parameters, amounts) for amounts in zip(*self.recipes)]

    def from_standard(self, coefficients: Vector) -> Model:
        return as_model(solve([list(row) for row in zip(*self.recipes)], coefficients))

    def in_data_units(self, model: Model) -> Model:
        return self.table.in_data_units(self.to_standard(parameters_of(model)))

    def standard_errors(self, mean_hessian: list[list[float]]) -> tuple[float, ...]:
        """Return the standard errors in the data's units, the bias's first.

        The covariance of this basis's parameters is the inverse of m H. Each
        parameter in the data's units is some combination t of them, and so has
        the variance t'(m H)^-1 t.
        """
        units = [parameters_of(self.table.in_data_units(recipe)) for recipe in self.recipes]
        errors = []
        for combination in zip(*units):
            size = hypot(*combination)  # taken out, so that its square cannot overflow
            t = [amount / size for amount in combination]
            errors.append(size * sqrt(dot(t, solve(mean_hessian, t)) / len(self.rows)))
        return tuple(errors)


def weighted_basis(table: Standard, factors: Vector) -> Basis:
    """Return columns that are uncorrelated once each row is scaled by its factor."""
    return Basis(table, list(gram_schmidt(table, factors, tolerance=0)))


def parameters_of(model: Model) -> list[float]:
    return [model.bias, *model.weights]


def as_model(parameters: Vector) -> Model:
    return Model(parameters[0], tuple(parameters[1:]))
