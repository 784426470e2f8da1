"""Judge a formula by its values across the whole domain."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from math import inf, isnan

from ..maths.evaluate import Point
from ..maths.tree import Cases, Named, Node, every
from ..names.samples import DOMAINS, grid, in_order
from ..outcome import Fault
from .judgement import counterexample, own_numbers, same_mistake
from .short_answer import ShortAnswerGrader


class FormulaGrader(ShortAnswerGrader):
    entry, needs = "formula", ("variables",)

    def equal(self, a: Node, b: Node) -> bool:
        return a is b or not self.sampler.differ(a, b, self._ordinary)

    def _defined(self, points: Sequence[Point]) -> list[Point]:
        """Return the points at which the answer has a value."""
        values = self.sampler.values(self.target, self.sampler.samples(points=points))
        return [point for point, value in zip(points, values) if not isnan(value)]

    @cached_property
    def _ordinary(self) -> list[Point]:
        return self._defined(self.sampler.points)

    def check(self, sides: Sequence[Node]) -> Fault | None:
        for side in sides:
            if not isinstance(side, Named) and self._flaw(side):
                return self.explain_side(side)
        return None

    def explain_side(self, side: Node) -> Fault:
        def fits(mistake: Sequence[Node]) -> bool:
            return same_mistake(self.sampler, side, mistake[-1])

        mismatch = side, self.target, (self._flaw(side) or self.sampler.points[0], None)
        return self.recognise([side], fits) or counterexample(self.sampler, mismatch, "differs")

    def _flaw(self, side: Node) -> Point | None:
        """Return a point where a side is not the answer."""
        extremes = in_order(grid(tuple(self.part.variables.items()), True), self.part.below)
        points = [*self._ordinary, *self._defined([*self._at_conditions(side), *extremes])]
        if sample := self.sampler.differ(side, self.target, points):
            return sample[0]
        gaps = (p for p in self._at_own_numbers(side) if isnan(self.sampler.quick(side, p)))
        return next((p for p in gaps if not isnan(self.sampler.quick(self.target, p))), None)

    def _varied(self, name: str, value: float) -> Point:
        return Point({**self.sampler.points[0].values, name: value})

    def _at_own_numbers(self, side: Node) -> Iterator[Point]:
        for value in own_numbers(side):
            for name, domain in self.part.variables.items():
                if DOMAINS[domain].between[0] < value < DOMAINS[domain].between[1]:
                    yield self._varied(name, value)

    def _at_conditions(self, side: Node) -> Iterator[Point]:
        """Go to each "if" and to either side of it, however far out, so that every case is tried."""
        variables = self.part.variables
        conditions = (
            when for cases in every(Cases, side) for _, when in cases.branches if when
        )
        for (subject, _, number), factor in product(conditions, (1, 0.99, 1.01)):
            name = subject.meaning.role if isinstance(subject, Named) else ""
            value = factor * float(number.text)
            if name in variables and DOMAINS[variables[name]].extreme and value not in (0, 1):
                point = self._varied(name, value)
                if 0 < abs(self.sampler.quick(self.target, point)) < inf:
                    yield point
