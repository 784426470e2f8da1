"""Decide whether an equation in two variables says the same as a definition.

It must hold along the definition's curve, and nowhere else. For "nowhere else"
we look on a grid, and between any neighbours where the two sides change order.
"""

from decimal import Decimal
from enum import Enum, auto
from functools import cache
from itertools import pairwise

from ..notation.evaluate import DIGITS, Calculator
from ..notation.tree import Node
from ..parts import Inversion, Values
from .judgement import NOISE, TOLERANCE, close, own_numbers

NUDGE = 2**-36  # a hundredth of this covers the rounding of the given
BISECTIONS = 20

Place = tuple[float, float]  # the unknown and the given


class Strength(Enum):
    ALWAYS_TRUE = auto()  # like 1 = 1
    WEAKER = auto()  # it also has other solutions
    EQUIVALENT = auto()


def point_at(part: Inversion, unknown: float, given: float) -> Values:
    variables = {part.unknown: unknown, part.given: given}
    return {**variables, **part.names(variables)}


@cache
def curve(part: Inversion) -> list[Values]:
    """Return points where the definition holds, the plainest first."""
    middle = len(part.samples) // 2
    unknowns = [*part.samples[middle + 1 :], *part.samples[: middle + 1], *part.extras]
    return [point_at(part, unknown, part.definition(unknown)) for unknown in unknowns]


class Equation:
    def __init__(
        self, part: Inversion, left: Node, right: Node, calculator: Calculator
    ) -> None:
        self.part, self.left, self.right, self.calculator = part, left, right, calculator

    def gap(self, unknown: float, given: float) -> Decimal | None:
        """Return half of left minus right, which cannot overflow.

        It is 0 if they agree, and None if either has no value.
        """
        point = point_at(self.part, unknown, given)
        left = self.calculator.precise(self.left, point)
        right = self.calculator.precise(self.right, point)
        if left is None or right is None:
            return None
        gap = DIGITS.subtract(DIGITS.divide(left, 2), DIGITS.divide(right, 2))
        allowed = DIGITS.fma(Decimal(TOLERANCE), left.copy_abs(), Decimal(NOISE))
        return gap if gap.copy_abs() > allowed else Decimal(0)

    def fails_at(self) -> Values | None:
        """Return a point of the curve where the equation is false."""
        for point in curve(self.part):
            unknown, given = point[self.part.unknown], point[self.part.given]
            if not self._is_root((unknown, given), (unknown, given + NUDGE)):
                return point
        return None

    def strength(self) -> Strength:
        """Compare with the definition an equation that holds along its curve."""
        unknowns = self.part.samples
        givens = list(map(self.part.definition, unknowns))
        cells = [(i, j) for i in range(len(unknowns)) for j in range(len(givens)) if i != j]
        gaps = {(i, j): self.gap(unknowns[i], givens[j]) for i, j in cells}
        if not any(gaps.values()):
            return Strength.ALWAYS_TRUE
        if any(gap == 0 for gap in gaps.values()):
            return Strength.WEAKER
        if self._vanishes_at_own_number():
            return Strength.WEAKER
        for (i, j), gap in gaps.items():
            for k, n in ((i + 1, j), (i, j + 1)):
                if gap and (other := gaps.get((k, n))) and (gap > 0) != (other > 0):
                    ends = (unknowns[i], givens[j]), (unknowns[k], givens[n])
                    if self._has_root(*ends, gap):
                        return Strength.WEAKER
        return Strength.EQUIVALENT

    def _vanishes_at_own_number(self) -> bool:
        """Catch a factor such as (p - 0.37)^2, which has a root but never changes sign."""
        low, *_, high = self.part.samples
        unknown = self.part.extras[0]
        given = self.part.definition(unknown)
        for value in own_numbers(self.left, self.right):
            for at, beside in (
                ((value, given), (value + NUDGE, given)),
                ((unknown, value), (unknown, value + NUDGE)),
            ):
                off_curve = (
                    low < at[0] < high and 1e-4 < abs(self.part.definition(at[0]) - at[1]) < 12
                )
                if off_curve and self._is_root(at, beside):
                    return True
        return False

    def _is_root(self, at: Place, beside: Place) -> bool:
        """Say whether the sides meet, to within a hundredth of the way to a place beside."""
        gap = self.gap(*at)
        if not gap:
            return gap is not None
        other = self.gap(*beside)
        return other is not None and gap.copy_abs() <= other.copy_abs().scaleb(-2, DIGITS)

    def _has_root(self, a: Place, b: Place, at_a: Decimal) -> bool:
        """The sides change order between a and b: do they meet, or pass through a pole?"""
        gap = at_a
        for _ in range(BISECTIONS):
            middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
            found = self.gap(*middle)
            if not found:
                return found is not None
            gap = found
            a, b = (middle, b) if (gap > 0) == (at_a > 0) else (a, middle)
        return gap.copy_abs() < at_a.copy_abs()


def is_unknown(part: Inversion, node: Node, calculator: Calculator) -> bool:
    """Say whether an expression is just the unknown in disguise, like 1 * p."""
    off_curve = (
        point_at(part, unknown, part.definition(other))
        for unknown, other in pairwise(part.samples)
    )
    return all(close(calculator.quick(node, point), point[part.unknown]) for point in off_curve)
