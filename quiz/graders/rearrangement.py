"""Judge a derivation that solves a definition for its unknown, by any valid route.

The milestones are the definition written out, a step with its outer function undone,
and the unknown alone.
"""

from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations, pairwise

from ..maths.evaluate import Point, satisfies
from ..maths.statement import Statement
from ..maths.tree import Call, Named, Node, Sum, Symbol, every, functions_in, has_slope, rebuilt
from ..names.candidates import Sides
from ..names.following import Assumption, Follower, Step
from ..names.glossary import named
from ..names.in_derivations import DerivationGlossary
from ..names.samples import DOMAINS, Sample
from ..outcome import Fault, Outcome
from ..parts import Part, SetError
from .derivation import Around, DerivationGrader, Milestone
from .doubts import REARRANGEMENT_DOUBT_RULES
from .equivalence import Equation, Strength, given_of, on_curve, places_on_curve
from .judgement import checked_points, counterexample, is_used, with_sides
from .written import Groundwork

LOGS = {"ln", "log1p", "log2", "log10", "atanh"}


class RearrangementGrader(DerivationGrader):
    needs, takes = ("variables", "asked", "value"), ("means",)
    doubt_rules = REARRANGEMENT_DOUBT_RULES

    def __init__(self, part: Part, variant: int) -> None:
        super().__init__(part, variant)
        self.unknown, self.given = part.asked, given_of(part)
        self.off_curve = [
            Point({self.unknown: unknown, self.given: given})
            for (unknown, _), (_, given) in pairwise(places_on_curve(self.glossary)[1:4])
        ]
        self._is_start = cache(partial(self._expresses, self.given, self.unknown))
        self._is_end = cache(partial(self._expresses, self.unknown, self.given))
        self._equation = cache(partial(Equation, self.glossary, self.sampler))
        self._logs, self._renames = cache(self._logs_in), False

    @staticmethod
    def groundwork(part: Part, variant: int) -> Groundwork:
        glossary = DerivationGlossary(part, variant)
        if len(part.variables) != 2 or part.asked not in part.variables:
            raise SetError("a rearrangement has two variables, and 'asked' is one of them")
        domain = DOMAINS[part.variables[part.asked]]
        points = on_curve(glossary, [*domain.ordinary[:8], *domain.extreme[1::3]])
        checked_points(glossary, points, 8)
        return Groundwork(glossary, points)

    def read_mistake(self, text: str) -> Sides:
        match sides := self.glossary.sides(text):
            case (Named(_, meaning), _) if meaning.kind == "variable":
                return sides
        raise SetError(f"the mistake '{text}' must have one variable alone on the left")

    def is_right(self, sides: Sequence[Node]) -> bool:
        return not any(self.sampler.mismatches(sides))

    def mark(self, answer: str) -> Outcome:
        """An answer may also use log(odds) as its name for the logit, which is a second reading."""
        self._renames = False
        first = super().mark(answer)
        statements = [statement for line in first.lines for statement in line.statements]
        is_only_unfinished = first.overall and not first.flawed
        if not is_only_unfinished or with_sides(statements, _with_logit) == statements:
            return first
        self._renames = True
        return max(first, super().mark(answer), key=lambda outcome: outcome.credit)

    def prepared(self, statements: list[Statement]) -> list[Statement]:
        return with_sides(statements, _with_logit) if self._renames else statements

    def is_restated(self, statement: Statement, follower: Follower) -> bool:
        """The start or the end may be given again in other letters."""
        for each in follower.renamed(statement):
            if self._is_start(each.steps[-1].sides) or self._is_end(each.steps[-1].sides):
                follower.interpretations = [each]
                return True
        return False

    def milestones(self, steps: Sequence[Step]) -> list[Milestone]:
        """There may be no middle step: in a = ln(p), undoing the log is already the end."""
        details = {"unknown": self.unknown, "given": self.given}
        start, middle, end = (Fault(key, details) for key in ("no_start", "no_step", "no_end"))
        return [
            Milestone(lambda step: self._is_start(step.sides), start, True),
            Milestone(partial(self._is_real_step, steps), middle, True, is_optional=True),
            Milestone(lambda step: self._is_end(step.sides), end, True),
        ]

    def objection(self, step: Step, around: Around) -> Fault | None:
        if len(step.sides) < 2 or has_slope(*step.sides):
            return None
        started = any(self._is_start(each.sides) for each in around.earlier)
        if fault := self._false_definition(step, around, started):
            return fault
        has_start = started or any(self._is_start(each.sides) for each in (step, *around.later))
        if not has_start and (fault := self._misused_given(step)):
            return fault
        is_over = started and any(self._is_end(each.sides) for each in around.earlier)
        return Fault("weaker") if not is_over and self._is_weaker(step.sides) else None

    def chain_holds(self, sides: Sequence[Node]) -> bool:
        return self.is_right(sides) if len(sides) > 1 else self.is_known(sides[0])

    def examples(self, case: Assumption) -> list[Sample]:
        """Return the point of the curve that an example's first number names, as "at a = 0" does."""
        name, (condition, *_) = next(iter(case.items()))
        if condition.relation != "=":
            at = partial(self.sampler.quick, Symbol(name))
            return [(p, None) for p in self.sampler.points if satisfies(at(p), condition)]
        value = float(condition.value.text)
        if name == self.given:
            solution = self.glossary.formula(self.part.answer["en"].splitlines()[-1])
            value = self.sampler.quick(solution, Point({name: value}))
        return [(point, None) for point in on_curve(self.glossary, [value])]

    def _named(self, variable: str) -> Named:
        return named(self.glossary.by_name[variable][0])

    def _misused_given(self, step: Step) -> Fault | None:
        """With no start, the question's own letter for the given was meant to be the given."""
        for name in (side for side in step.sides if isinstance(side, Named)):
            if name.symbol == Symbol(self.given) and not name.meaning.role:
                return self.explain_as(self._named(self.given), name, step)
        return None

    def _false_definition(self, step: Step, around: Around, started: bool) -> Fault | None:
        """Catch a new name that is meant for one of the two variables, and is not it."""
        if not (name := step.defines):
            return None
        variables = self._variables(name.meaning.node)
        may_be_the_start = not started and variables == {self.unknown}
        if may_be_the_start and functions_in(name.meaning.node) & LOGS:
            return self.explain_as(self._named(self.given), name, step)
        is_unused = (around.whole or around.later) and not is_used(name, around.later)
        is_marked = name.symbol.brackets or name.symbol.accent
        if is_unused and variables == {self.given} and is_marked:
            return self.explain_as(self._named(self.unknown), name, step)
        return None

    def _is_weaker(self, sides: Sequence[Node]) -> bool:
        strengths = [self._equation(*link).strength for link in pairwise(sides)]
        return Strength.WEAKER in strengths and Strength.EQUIVALENT not in strengths

    def _variables(self, node: Node) -> set[str]:
        return {symbol.base for symbol in every(Symbol, node)} & {self.unknown, self.given}

    def _expresses(self, variable: str, other: str, sides: Sequence[Node]) -> bool:
        """Say whether one side is the variable alone, and another is written out in the other."""
        own, others = (
            [s for s in sides if self._variables(s) == {v}] for v in (variable, other)
        )
        is_alone = any(
            self.sampler.alike(s, self._named(variable), self.off_curve) for s in own
        )
        return is_alone and any(map(self.glossary.is_written_out, others))

    def _logs_in(self, side: Node) -> list[Node]:
        """Return what stands inside each log of the unknown."""
        calls = (call for call in every(Call, side) if call.function in LOGS)
        return [call.arguments[0] for call in calls if self.unknown in self._variables(call)]

    def _is_real_step(self, steps: Sequence[Step], step: Step) -> bool:
        """The log is undone, and the line is not merely the end, shifted or scaled.

        A side that was all that stood inside the log is never that: 2p - 1, after atanh(2p - 1).
        """
        written = filter(self.glossary.is_written_out, step.sides)
        undone = [side for side in written if not (self._logs(side) or has_slope(side))]
        logs = (self._logs(side) for each in steps for side in each.sides)
        freed = {
            inside[0] for inside in logs if len(inside) == 1 and isinstance(inside[0], Sum)
        }
        return any(
            (not self._equation(*link).is_the_end_scaled() or freed.intersection(link))
            and self._equation(*link).strength is Strength.EQUIVALENT
            for link in combinations(undone[:8], 2)
        )

    def explain(self, step: Step) -> Fault:
        for mismatch in self.sampler.mismatches(step.sides):
            found = self.recognise(mismatch[:2], partial(self._follows, *mismatch[:2]))
            return found or counterexample(self.sampler, mismatch)
        follows = partial(self._follows, self.meant_alone()[0], step.sides[0])
        return self.recognise(step.sides, follows) or Fault("no_equation", is_sure=False)

    def _follows(self, left: Node, right: Node, mistake: Sequence[Node]) -> bool:
        """Say whether an equation holds along a known wrong relation, and is as far along."""
        if (self._logs(left) or self._logs(right)) and not self._logs(mistake[-1]):
            return False
        (name,) = self._variables(mistake[0])
        points = [
            Point({**point.values, name: self.sampler.quick(mistake[-1], point)})
            for point in self.sampler.points[:2]
        ]
        return self.sampler.alike(left, right, points)


def _with_logit(node: Node) -> Node:
    match node:
        case Call("ln", (Symbol(term="odds"),)):
            return Symbol("log odds", term="logit")
    return rebuilt(node, _with_logit)
