"""Mark an answer that is written as mathematics, statement by statement."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice, pairwise, product
from math import inf, isnan
from typing import ClassVar, NamedTuple

from ..maths.evaluate import Point, compares
from ..maths.statement import Statement
from ..maths.tree import Named, Node, functions_in, variables_in
from ..maths.unreadable import UnreadableError
from ..names.candidates import Candidates, Sides
from ..names.following import Assumption, Follower, Interpretation, Step
from ..names.glossary import Glossary, named
from ..names.samples import DOMAINS, LOOSE, Floats, Mismatch, Sample, Sampler, close
from ..names.scope import Use, known
from ..names.senses import is_word
from ..outcome import Fault, LineMark, Outcome, doubt
from ..parts import Mistake, Part
from ..reader.rules import first_answer
from ..reader.statements import Reader, Text
from .doubts import DoubtRules, Failure
from .grader import Grader
from .judgement import counterexample, has_lost_brackets, is_constant, is_used, meeting
from .marked_lines import marked_lines
from .rereading import fairest

READING_COST = 30  # in operations, for each character
MOST_EXPLAINED = 12  # attempts at a false step that are searched for a known mistake

# Of the attempts at a false step, the one that makes most sense of it explains it. A known
# mistake ranks 1, and any other fault 2.
_FIT = {"is_stage": 0, "undefined": 3, "limits": 3, "outside_sum": 3}


class Review(NamedTuple):
    """What a grader makes of the steps that held, under one interpretation."""

    faults: Sequence[Fault] = ()  # of steps that hold and yet will not do
    missing: Fault | None = None
    reached: int = 0
    milestones: int = 1

    def rank(self) -> tuple[float, int, bool, int]:
        first_false = min((fault.start for fault in self.faults if fault.is_sure), default=inf)
        return first_false, -len(self.faults), not self.missing, self.reached


class Groundwork(NamedTuple):
    """What is worked out once for a part and its variant."""

    glossary: Glossary
    points: Sequence[Point]
    values: Floats | None = None


class WrittenGrader(Grader):
    reader: ClassVar[Reader]
    naming: ClassVar[type[Candidates]]
    doubt_rules: ClassVar[DoubtRules]

    def __init__(self, part: Part, variant: int) -> None:
        super().__init__(part, variant)
        ready = worked_out(self.groundwork, part, variant % len(part.variants))
        self.glossary, self.sampler = ready.glossary, Sampler(ready.points, ready.values)
        self.explains = True

    @staticmethod
    @abstractmethod
    def groundwork(part: Part, variant: int) -> Groundwork:
        """Read the part, and choose the points where every step must hold, the plainest first."""

    @abstractmethod
    def chain_holds(self, sides: Sequence[Node]) -> bool:
        """Say whether sides that are joined by equals signs, or one alone, hold everywhere."""

    @abstractmethod
    def explain(self, step: Step) -> Fault:
        """Say why an attempt at a statement fails."""

    @abstractmethod
    def review(self, steps: Sequence[Step], whole: bool) -> Review:
        """Look over the steps that held, which may not be the whole answer."""

    @abstractmethod
    def is_right(self, sides: Sequence[Node]) -> bool:
        """Say whether a supposed mistake is none."""

    @abstractmethod
    def prepared(self, statements: list[Statement]) -> list[Statement]:
        """Return the statements as this kind takes them, in the order to follow."""

    def is_restated(self, statement: Statement, follower: Follower) -> bool:
        """Follow a statement that failed, if it is a fair restatement in other letters."""
        return False

    def is_unknown(self, use: Use, follower: Follower) -> bool:
        """Say whether a new name makes a statement that failed unclear, whatever its values."""
        return is_word(use.symbol) and not use.alone

    def is_shown(self, optional: Statement, steps: Sequence[Step]) -> bool:
        return any(step.statement.start == optional.start for step in steps)

    def read(self, answer: str) -> Text:
        return self.reader.read(answer, self.glossary.letters)

    def examine(self, answer: str) -> Outcome:
        return fairest(answer, self.mark, self._try_out)

    def _try_out(self, answer: str) -> Outcome:
        """Mark another reading of an answer, without saying why anything fails."""
        self.sampler.spend(READING_COST * len(answer))
        self.explains = False
        try:
            return self.mark(answer)
        finally:
            self.explains = True

    def mark(self, answer: str) -> Outcome:
        statements, passed_over = self.read(answer)
        follower, faults = self._follow(statements := self.prepared(statements))
        review, (_, steps, taken) = self._best(follower.interpretations, not faults)
        faults += [self._slip_before(steps, fault) for fault in review.faults]
        shown = [s for s in statements if not s.optional or self.is_shown(s, steps)]
        lines = marked_lines(answer, shown, faults)
        is_short_of = review.missing or any(line.mark is LineMark.FALSE for line in lines)
        reached = min(review.reached, review.milestones - bool(is_short_of))
        senses = {name: DOMAINS[domain].sense for name, domain in self.part.variables.items()}
        roles = [(name, senses.get(role) or role) for name, role in taken]
        share = Fraction(reached, review.milestones)
        return Outcome(answer, lines, review.missing, share, "", roles, passed_over)

    def _best(
        self, found: Sequence[Interpretation], whole: bool
    ) -> tuple[Review, Interpretation]:
        reviewed = []
        for each in found:
            reviewed.append((review := self.review(each.steps, whole), each))
            if not (review.faults or review.missing):
                break
        return max(reviewed, key=lambda pair: pair[0].rank())

    def _follower(self, statements: Sequence[Statement]) -> Follower:
        sides = [statement.sides for statement in statements]
        return Follower(self.naming(self.glossary, self.sampler, sides), self.holds)

    def _follow(self, statements: Sequence[Statement]) -> tuple[Follower, list[Fault]]:
        """Go on past each unclear statement, and stop at a false one."""
        follower, faults = self._follower(statements), list[Fault]()
        for previous, statement in zip([None, *statements], statements):
            is_unchecked = any(f.is_sure and f.start < statement.start for f in faults)
            if is_unchecked or (statement.optional and not statement.sides):
                continue
            if statement.continues and faults and faults[-1].statement is previous:
                cause = statement.doubt or UnreadableError("rests_on_unclear")
                statement = statement._replace(continues=False, doubt=cause)
            if statement.doubt and not statement.sides:
                faults.append(doubt(statement.doubt, statement))
            elif follower.follow(statement) or statement.optional:
                continue
            elif not self.is_restated(statement, follower):
                faults.append(self._blame(statement, follower, faults))
        return follower, faults

    def _blame(self, statement: Statement, follower: Follower, unclear: list[Fault]) -> Fault:
        """Say why a statement fails. If that may be our doing, the fault is not sure."""
        if not self.explains:
            return Fault("", statement=statement, is_sure=not statement.doubt)
        for use in (new := follower.new_names(statement)):
            if self.is_unknown(use, follower):
                at = (t.start for t in statement.tokens if t.text == use.symbol.base)
                return doubt(self.glossary.unknown(use.symbol, next(at, None)), statement)
        faults = map(self._explained, follower.failed[:MOST_EXPLAINED])
        fault = min(faults, key=_misfit, default=Fault("stray_name")).about(statement)
        if cause := first_answer(
            self.doubt_rules, Failure(statement, follower, fault, new, unclear)
        ):
            return doubt(cause, statement)
        return self._slip_before(
            [*follower.interpretations[0].steps, *follower.failed[:1]], fault
        )

    def _slip_before(self, steps: Sequence[Step], fault: Fault) -> Fault:
        """Blame a definition instead, if the false statement is true of the name without it."""
        at = next((n for n, step in enumerate(steps) if step.statement is fault.statement), 0)
        for step in reversed(steps[:at] if fault.is_sure else ()):
            if (name := step.defines) and is_used(name, [steps[at]]):
                others = [each.statement for each in steps[: at + 1] if each is not step]
                is_true = all(map((fresh := self._follower(others)).follow, others))
                is_true = is_true and not fresh.interpretations[0].steps[-1].defines
                if is_true and (meant := known(name.symbol, fresh.scope)):
                    slip = self.explain_as(named(meant), name, step)
                    return slip._replace(is_sure=bool(functions_in(*step.sides)))
        return fault

    def explain_as(self, meant: Node, name: Named, step: Step) -> Fault:
        """Say why the name that a step defines is not what was meant."""
        return self.explain(step._replace(sides=(meant, name.meaning.node))).about(
            step.statement
        )

    def holds(self, step: Step) -> bool:
        if step.general:
            return self.chain_holds(step.sides)
        return bool(self._samples(step)) and self._failure(step) is None

    def _explained(self, step: Step) -> Fault:
        mismatch = None if step.general else self._failure(step)
        return counterexample(self.sampler, mismatch) if mismatch else self.explain(step)

    def _failure(self, step: Step) -> Mismatch | None:
        """Find where an inequality or a case fails. An example's numbers may be rounded."""
        relation = step.statement.relation
        sides = step.sides if step.sides[1:] else (*self.meant_alone(), *step.sides)
        for sample, (left, right) in product(self._samples(step), pairwise(sides)):
            a, b = self.sampler.at(left, sample), self.sampler.at(right, sample)
            is_equal = close(a, b, 0.02 if relation == "=" and is_constant(right) else LOOSE)
            order = "=" if is_equal else "<" if a < b else ">"
            if isnan(a - b) or not compares(order, relation):
                return left, right, sample
        return None

    def meant_alone(self) -> list[Node]:
        """Return what a formula on its own is claimed to be."""
        return list(map(named, self.glossary.meaning("answer")[:1]))

    def _samples(self, step: Step) -> list[Sample]:
        if step.assumption:
            return self.examples(step.assumption)
        return self.sampler.samples(*step.sides, points=self.sampler.points[:8])

    def examples(self, case: Assumption) -> list[Sample]:
        return list(islice(meeting(case, self.sampler.points[:8]), 6))

    def read_mistake(self, text: str) -> Sides:
        return self.glossary.sides(text, -1)

    @property
    def mistakes(self) -> list[tuple[Mistake, Sides]]:
        return [(m, self.read_mistake(m.answer["en"])) for m in self.part.mistakes]

    def recognise(self, typed: Sequence[Node], fits: Callable[[Sides], bool]) -> Fault | None:
        """Name the known mistake that has these values, if its words could fit what was typed.

        Of several, take the one that is written most like it.
        """
        lost, used = has_lost_brackets(*typed), functions_in(*typed)
        fitting = [
            (mistake, len(used ^ functions_in(*sides)))
            for mistake, sides in self.mistakes
            if fits(sides)
            and has_lost_brackets(*sides) == lost
            and variables_in(*sides) <= variables_in(*typed)
        ]
        if fitting:
            return Fault("", mistake=min(fitting, key=lambda pair: pair[1])[0])
        return Fault("brackets") if lost else None

    def flaws(self) -> Iterator[str]:
        if set(self.part.givens(self.variant)) != set(self.part.givens(0)):
            yield "every variant must give the same names"
        for mistake, sides in self.mistakes:
            if self.is_right(sides):
                yield f"the mistake '{mistake.answer['en']}' equals the answer"


def _misfit(fault: Fault) -> int:
    return 1 if fault.mistake else _FIT.get(fault.key, 2)


@lru_cache(maxsize=512)
def worked_out(
    groundwork: Callable[[Part, int], Groundwork], part: Part, variant: int
) -> Groundwork:
    return groundwork(part, variant)
