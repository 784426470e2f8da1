"""A working that solves for an unknown. Once something is set to 0, lines hold at the solution."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise, product
from math import nan

from ..maths.evaluate import Point, compares
from ..maths.statement import Statement
from ..maths.tree import (
    ZERO,
    Call,
    Named,
    Node,
    Sum,
    Symbol,
    difference,
    has_slope,
    kinds_in,
    rebuilt,
    times,
)
from ..names.conventions import ESTIMATES
from ..names.following import Step, is_optimum
from ..names.glossary import named
from ..names.samples import LOOSE
from ..outcome import Fault
from ..parts import Part
from .derivation import Around, Milestone
from .judgement import with_sides
from .working import WorkingGrader, letters_in


class SolutionGrader(WorkingGrader):
    def __init__(self, part: Part, variant: int) -> None:
        super().__init__(part, variant)
        self.unknown = named(self.glossary.by_name[self.glossary.asked][0])
        self._solved = cache(self._solution)

    def _solution(self, point: Point) -> Point:
        value = self.sampler.precise(self.glossary.value, point)
        return Point({**point.values, self.glossary.asked: nan if value is None else value})

    @property
    def at_solution(self) -> list[Point]:
        return list(map(self._solved, self.sampler.points))

    def prepared(self, statements: list[Statement]) -> list[Statement]:
        return super().prepared(with_sides(statements, _unmarked))

    def links(self, a: Node, b: Node, sides: Sequence[Node]) -> bool:
        if is_optimum(a) or is_optimum(b):  # argmax L = k/n
            other = b if is_optimum(a) else a
            is_name = isinstance(other, Named)
            return is_name or self.sampler.alike(other, self.unknown, self.at_solution)
        if self._differ_by_constant(a, b):
            return True
        if self.sampler.differ(a, b, self.at_solution):
            return False
        # Any multiple of a slope is 0 there too, so that would prove no derivative right.
        is_zero = not self.sampler.differ(a, ZERO, self.at_solution)
        return not is_zero or ZERO in (a, b) or (ZERO in sides and not has_slope(a, b))

    def _differ_by_constant(self, a: Node, b: Node) -> bool:
        if not self.part.constant:
            return False
        factor = self.glossary.formula(self.part.constant)
        log = Call("ln", (factor,))
        return any(
            self.sampler.same(changed, one)
            for one, other in ((a, b), (b, a))
            for changed in (times(other, factor), Sum((("+", other), ("+", log))))
        )

    def holds(self, step: Step) -> bool:
        is_bound = step.statement.relation != "=" and not step.assumption
        return super().holds(step) or (is_bound and self._bounds(step))

    def _bounds(self, step: Step) -> bool:
        """An inequality may be true at the solution, or say just what the model's last line does."""
        left, right = step.sides
        relation, model = step.statement.relation, self.glossary.relation
        own = difference(left, right), relation
        wanted = difference(self.unknown, self.glossary.value), model
        if model == "=":
            return self._orders(*own, self.at_solution) == {True}
        if ("=" in relation) != ("=" in model) or self.sampler.differ(
            left, right, self.at_solution
        ):
            return False
        points = self.sampler.points
        return all(self._orders(*own, [at]) == self._orders(*wanted, [at]) for at in points)

    def _orders(self, gap: Node, relation: str, points: Sequence[Point]) -> set[bool]:
        values = self.sampler.values(gap, self.sampler.samples(gap, points=points))
        return {abs(v) > LOOSE and compares("<" if v < 0 else ">", relation) for v in values}

    def _conditions(self, step: Step) -> list[tuple[Node, Node]]:
        """Return the links that hold only at the solution."""
        links = (link for link in pairwise(step.sides) if not any(map(is_optimum, link)))
        unequal = (link for link in links if not self.sampler.alike(*link))
        return [link for link in unequal if not self._differ_by_constant(*link)]

    def _is_end(self, step: Step) -> bool:
        def is_unknown(side: Node) -> bool:
            is_alone = self.is_worked(side) and letters_in(side) == {self.unknown.meaning}
            return is_optimum(side) or (is_alone and self.sampler.alike(side, self.unknown))

        if (step.statement.relation == "=") != (self.glossary.relation == "="):
            return False
        is_solved = len(step.sides) == 1 or any(map(is_unknown, step.sides))
        worked = filter(self.is_worked, step.sides)
        return is_solved and any(
            self.sampler.alike(side, self.glossary.value) for side in worked
        )

    def _has_slope(self, step: Step) -> bool:
        gaps = (
            difference(*pair) for link in self._conditions(step) for pair in (link, link[::-1])
        )
        return any(map(self.is_slope, (*step.sides, *gaps)))

    def _is_work(self, is_set: bool, step: Step) -> bool:
        """A slope is work, and once that is set to 0, so is solving."""
        is_worked = any(map(self.is_worked, step.sides)) and ZERO not in step.sides
        if (is_worked and has_slope(*step.sides)) or self._has_slope(step):
            return True
        is_solving = any(all(map(self.is_worked, link)) for link in self._conditions(step))
        return is_set and is_solving and not self._is_end(step)

    def last_milestones(self, steps: Sequence[Step]) -> list[Milestone]:
        links = (link for step in steps for link in self._conditions(step))
        is_set = not self.glossary.slope_in or any(has_slope(*link) for link in links)
        # There are proofs without a slope, which a person must judge.
        solves = any(self._conditions(step) and not self._is_end(step) for step in steps)
        is_argued = solves and any(
            self.passes(*each) for each in product(self.part.stages, steps)
        )
        no_work = Fault(
            "no_slope" if self.glossary.slope_in else "no_work", is_sure=not is_argued
        )
        return [
            Milestone(partial(self._is_work, is_set), no_work, is_optional=True),
            Milestone(self._is_end, Fault("no_solution", {"unknown": self.glossary.asked})),
        ]

    def objection(self, step: Step, around: Around) -> Fault | None:
        """Until a slope is found or set to 0, a line about a stage must hold everywhere."""
        links = [link for link in self._conditions(step) if ZERO not in link]
        if links and not any(self._conditions(s) or self._has_slope(s) for s in around.earlier):
            for link in links:
                if "quantity" in kinds_in(*link) and (sample := self.sampler.differ(*link)):
                    return self.shown_apart(*link, sample)
        return super().objection(step, around)

    def explain(self, step: Step) -> Fault:
        """A line with no quantity in it is one of the solving, so show it failing at the solution."""
        if not (has_slope(*step.sides) or "quantity" in kinds_in(*step.sides)):
            for left, right, sample in self.sampler.mismatches(step.sides, self.at_solution):
                known = self.mistake(right) or self.mistake(left)
                return known or self.shown_apart(left, right, sample)
        return super().explain(step)


def _unmarked(node: Node) -> Node:
    """The unknown may wear a hat, a star or a subscript such as MLE, to mark the solution."""
    if not isinstance(node, Symbol):
        return rebuilt(node, _unmarked)
    if node.accent in ("hat", "star") or node.subscript.lower() in ESTIMATES:
        node = node._replace(accent="", subscript="")
    return node._replace(arguments=tuple(map(_unmarked, node.arguments)))
