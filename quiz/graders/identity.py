"""A working that reaches a value, such as a slope, by lines that hold everywhere."""

import re
from collections.abc import Iterator, Sequence

from ..maths.tree import (
    ZERO,
    Call,
    E,
    Named,
    Node,
    Numeral,
    OverRows,
    Power,
    Slope,
    Sum,
    Symbol,
    children,
    difference,
    every,
    has_slope,
    symbols_in,
    walk_through,
)
from ..names.following import Step
from ..names.glossary import named
from ..names.in_workings import family
from ..outcome import Fault
from ..parts import Part, Stage
from ..reader.vocabulary import TERM, term_of
from .derivation import Around, Milestone
from .grader import Grader
from .solution import SolutionGrader
from .working import WorkingGrader, letters_in, surface


class IdentityGrader(WorkingGrader):
    """A value to reach, by some work. It may be of one row, or of their sum or mean."""

    @classmethod
    def of(cls, part: Part, variant: int) -> Grader:
        grader = cls(part, variant)
        return SolutionGrader(part, variant) if grader.glossary.asked else grader

    def links(self, a: Node, b: Node, sides: Sequence[Node]) -> bool:
        """A line that drops the index of a sum is about one row, as the course notes have it."""
        if not isinstance(a, Slope) or self.sampler.by_row(a.of) or not self.sampler.by_row(b):
            return False
        had_index, has_index = (
            any(n.symbol.row for n in every(Named, side)) for side in (a, b)
        )
        forms = family(a.of, self.glossary, self.sampler) if had_index and not has_index else []
        return any(self.sampler.same(Slope(named(form), a.by), b) for form in forms)

    def objection(self, step: Step, around: Around) -> Fault | None:
        """After the result, another slope that does not say what it is may be offered instead."""
        first, last = step.statement.sides[0], step.sides[-1]
        is_unnamed = len(step.sides) == 1 or (
            isinstance(first, Symbol) and first.term == "slope"
        )
        if is_unnamed and not self._has_value(last) and self.is_slope(last):
            is_after = any(map(self._is_result, around.earlier))
            if is_after and not any(map(self._is_result, around.later)):
                return Fault("mentioned", is_sure=False)
        return super().objection(step, around)

    def last_milestones(self, steps: Sequence[Step]) -> list[Milestone]:
        results = list(filter(self._is_result, steps))
        turned = [
            step for step in steps if self._is_result(step, -1) and has_slope(*step.sides)
        ]
        if self._is_of_likelihood(steps):
            results += turned
        work = list(self._work(steps, results or turned))
        has_rule = any(every(Slope, side)[1:] for step in steps for side in step.sides)
        no_work = Fault("no_work", is_sure=not (has_rule and results))
        wanted = ", ".join(sorted(meaning.role for meaning in letters_in(self.glossary.value)))
        no_result = Fault("no_result", {"text": wanted})
        missing = Fault("whose_slope", is_sure=False) if turned else no_result
        goal = Milestone(results.__contains__, missing)
        return [Milestone(work.__contains__, no_work, is_optional=True), goal]

    def _is_of_likelihood(self, steps: Sequence[Step]) -> bool:
        """Say whether the answer may be about the log-likelihood, whose slope has the other sign."""
        names = {s.base for step in steps for s in symbols_in(*step.statement.sides)}
        terms = {term_of(found[0]) for found in re.finditer(TERM, self.answer)}
        is_named = names & {"l", "ell"} or terms & {"likelihood", "log-likelihood"}
        return bool(is_named) and "log-likelihood" in self.glossary.by_sense

    def passes(self, stage: Stage, step: Step) -> bool:
        is_bare = all(has_slope(side) or self._is_again(side) for side in step.sides)
        return super().passes(stage, step) and not (is_bare and self._is_result(step))

    def _is_again(self, side: Node) -> bool:
        """Say whether a side is hardly more than the result."""
        is_small = _size(side) < 2 * _size(self.glossary.value)
        return is_small and self._has_form(side) and self._has_size(side)

    def _has_value(self, side: Node, sign: int = 1) -> bool:
        return self.is_one_of(side if sign > 0 else difference(ZERO, side), "answer")

    def _has_size(self, side: Node) -> bool:
        """Say whether a side is the result, but perhaps for its sign."""
        return self._has_value(side) or self._has_value(side, -1)

    def _has_form(self, side: Node) -> bool:
        """A slope in the variables may have any form. Another result is written as the model's is."""
        model = self.glossary.value
        if not self.is_worked(side) or self._is_subject(side):
            return False
        if self.glossary.slope_in and letters_in(model) & {*self.glossary.variables}:
            return True
        return letters_in(side) <= letters_in(model) and _functions(side) == _functions(model)

    def _is_subject(self, side: Node) -> bool:
        """Say whether a side is only what the question starts from, in any letters."""
        subject = self.glossary.subject
        own, other = (list(map(type, surface(each))) for each in (side, subject))
        return own == other and len(own) > 1 and _functions(side) == _functions(subject)

    def _is_result(self, step: Step, sign: int = 1) -> bool:
        return any(self._has_form(side) and self._has_value(side, sign) for side in step.sides)

    def _work(self, steps: Sequence[Step], results: Sequence[Step]) -> Iterator[Step]:
        """Yield the steps that lead to the result, and are not merely it again."""
        is_over, end = False, max(map(steps.index, results), default=len(steps))
        for number, step in enumerate(steps):
            is_over &= len(step.sides) > len(step.statement.sides)  # the chain goes on
            for side in step.sides[-len(step.statement.sides) :]:
                is_own = has_slope(side) or self.is_worked(side)
                if self._is_subject(side) or not (is_own and _says_something(side)):
                    continue
                if self._has_size(side):
                    is_over |= self._is_again(side)
                    if not is_over and (len(step.sides) > 1 or number < end):
                        yield step
                elif number <= end and self._is_on_the_way(step):
                    yield step

    def _is_on_the_way(self, step: Step) -> bool:
        """Say whether a step finds another slope, other than that in another variable."""
        if not self.glossary.slope_in:
            return not step.defines
        others = {m for m in self.glossary.variables if m.role != self.glossary.slope_in}
        slopes = [n for n in walk_through(*step.sides) if isinstance(n, Slope)]
        if not slopes:
            return any(map(self.is_slope, step.sides)) and not step.defines
        return any(getattr(slope.by, "meaning", None) not in others for slope in slopes)


def _functions(node: Node) -> set[str]:
    calls = (inner for inner in surface(node) if isinstance(inner, Call) or inner == E)
    return {call.function if isinstance(call, Call) else "exp" for call in calls} - {"len"}


def _size(node: Node) -> int:
    """Count the names and numbers, leaving out a sum's limits and any 1/m before it."""
    sums = [inner.body for inner in surface(node) if isinstance(inner, OverRows)]
    return sum(isinstance(n, Named | Numeral) for n in surface(*sums or [node]))


def _says_something(side: Node) -> bool:
    """Say whether a side is more than derivatives that are yet to be found."""
    if isinstance(side, Slope):
        return False
    return not has_slope(side) or any(
        (isinstance(child, Sum | Power) and not has_slope(child))
        or (has_slope(child) and _says_something(child))
        for child in children(side)
    )
