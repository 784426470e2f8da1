"""Decide whether a true equation in two variables says the same as their definition.

It holds along the definition's curve, and must hold nowhere else. For "nowhere else"
we look on a grid, and between any neighbours where the two sides change order.
"""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cache, cached_property
from math import isnan

from ..maths.evaluate import Point
from ..maths.tree import Node
from ..names.glossary import Glossary
from ..names.samples import DOMAINS, Sampler
from ..parts import Part
from .judgement import own_numbers

BISECTIONS = 20

Place = tuple[float, float]  # the unknown and the given


class Strength(Enum):
    ALWAYS_TRUE = auto()  # like 1 = 1
    WEAKER = auto()  # it also has other solutions
    EQUIVALENT = auto()


def given_of(part: Part) -> str:
    """Return the variable of a rearrangement that is not asked for."""
    return next(name for name in part.variables if name != part.asked)


def on_curve(glossary: Glossary, unknowns: Iterable[float]) -> list[Point]:
    sampler, asked, given = Sampler([]), glossary.part.asked, given_of(glossary.part)
    extreme, tied = DOMAINS[glossary.part.variables[asked]].extreme, {given: glossary.value}
    pairs = ((u, sampler.precise(glossary.value, Point({asked: u}))) for u in unknowns)
    return [Point({asked: u, given: v}, u in extreme, tied) for u, v in pairs if v is not None]


@cache
def places_on_curve(glossary: Glossary) -> list[Place]:
    """Return a few places along the curve, in order, reaching near both ends."""
    domain = DOMAINS[glossary.part.variables[glossary.part.asked]]
    ends = sorted(domain.extreme, key=lambda value: abs(value - domain.ordinary[0]))
    below = [value for value in ends if value < min(domain.ordinary)][:1]
    above = [value for value in ends if value > max(domain.ordinary)][:1]
    at, unknowns = Sampler([]).quick, sorted({*domain.ordinary[:5], *below, *above})
    return [(u, at(glossary.value, Point({glossary.part.asked: u}))) for u in unknowns]


class Equation:
    def __init__(self, glossary: Glossary, sampler: Sampler, left: Node, right: Node) -> None:
        self.glossary, self.sampler, self.left, self.right = glossary, sampler, left, right

    def gap(self, unknown: float, given: float) -> float | None:
        """Return left minus right: 0 if they agree, and None if either has no value."""
        point = Point({self.glossary.part.asked: unknown, given_of(self.glossary.part): given})
        left, right = (self.sampler.quick(side, point) for side in (self.left, self.right))
        if isnan(left - right):
            return None
        return left - right if abs(left - right) > 1e-9 * abs(left) + 1e-13 else 0

    @cached_property
    def strength(self) -> Strength:
        unknowns, givens = zip(*places_on_curve(self.glossary))
        cells = [(i, j) for i in range(len(unknowns)) for j in range(len(givens)) if i != j]
        gaps = {(i, j): self.gap(unknowns[i], givens[j]) for i, j in cells}
        if not any(gaps.values()):
            return Strength.ALWAYS_TRUE
        if any(gap == 0 for gap in gaps.values()) or self._vanishes_at_own_number():
            return Strength.WEAKER
        for (i, j), gap in gaps.items():
            for k, n in ((i + 1, j), (i, j + 1)):
                if gap and (other := gaps.get((k, n))) and (gap > 0) != (other > 0):
                    ends = (unknowns[i], givens[j]), (unknowns[k], givens[n])
                    if self._has_root(*ends, gap):
                        return Strength.WEAKER
        return Strength.EQUIVALENT

    def is_the_end_scaled(self) -> bool:
        """Say whether this is only unknown = f(given), shifted or scaled by constants."""
        (u, g), (v, h), (w, _) = places_on_curve(self.glossary)[1:4]
        slopes = [
            ((self.gap(b, given) or 0) - (self.gap(a, given) or 0)) / (b - a)
            for given in (g, h)
            for a, b in ((u, v), (v, w))
        ]
        return max(slopes) - min(slopes) <= 1e-6 * abs(slopes[0])

    def _vanishes_at_own_number(self) -> bool:
        """Catch a factor such as (p - 0.37)^2, which has a root but never changes sign."""
        (low, least), *_, (high, most) = places = places_on_curve(self.glossary)
        for value in own_numbers(self.left, self.right):
            lines = []
            if low < value < high:
                lines.append([self.gap(value, given) for _, given in places[1:3]])
            if min(least, most) < value < max(least, most):
                lines.append([self.gap(unknown, value) for unknown, _ in places[1:3]])
            if [0, 0] in lines:
                return True
        return False

    def _has_root(self, a: Place, b: Place, at_a: float) -> bool:
        """The sides change order between a and b: do they meet, or pass through a pole?"""
        gap = at_a
        for _ in range(BISECTIONS):
            middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
            found = self.gap(*middle)
            if not found:
                return found is not None
            gap = found
            a, b = (middle, b) if (gap > 0) == (at_a > 0) else (a, middle)
        return abs(gap) < abs(at_a)
