"""Look over the steps that held, choose the fairest interpretation, and mark each line."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from math import inf
from typing import NamedTuple

from ..maths.statement import Statement
from ..names.following import Interpretation, Step
from ..names.samples import DOMAINS
from ..reader.rules import first_answer
from .credit import award
from .follow import Followed, earlier_slip
from .objections import OBJECTIONS, Held, unused_names
from .outcome import Fault, LineMark, MarkedLine, Outcome
from .problem import Context
from .short_answers import fault_in_answer


class Review(NamedTuple):
    """What the steps that held add up to, under one interpretation."""

    interpretation: Interpretation
    true: Sequence[Step] = ()  # up to the first that is false
    faults: Sequence[Fault] = ()  # of steps that hold and yet will not do
    missing: Fault | None = None
    earned: Sequence[bool] = (False,)

    def rank(self) -> tuple[float, int, bool, int]:
        first_false = min((fault.start for fault in self.faults if fault.is_sure), default=inf)
        return first_false, -len(self.faults), not self.missing, sum(self.earned)


def review(ctx: Context, followed: Followed) -> Review:
    """Return the review under the interpretation that is kindest to the learner."""
    reviews = []
    for interpretation in followed.interpretations:
        found = _review(ctx, interpretation, is_whole=not followed.faults)
        reviews.append(found)
        if not (found.faults or found.missing):
            break
    best = max(reviews, key=Review.rank)
    steps = best.interpretation.steps
    faults = [earlier_slip(ctx, steps, fault) for fault in best.faults]
    return best._replace(faults=[*followed.faults, *faults])


def _review(ctx: Context, interpretation: Interpretation, is_whole: bool) -> Review:
    steps = interpretation.steps
    if ctx.problem.is_short:
        fault = fault_in_answer(ctx, steps) if is_whole else None
        if fault and fault.statement:
            return Review(interpretation, faults=[fault])
        return Review(interpretation, missing=fault)
    ctx.sampler.spend(5 * len(steps) ** 2)  # each step is seen beside the others
    faults: list[Fault] = []
    true: list[Step] = []
    for number, step in enumerate(steps):
        if not step.sides:
            continue
        fault = first_answer(OBJECTIONS, Held(ctx, step, true, steps[number + 1 :], is_whole))
        if fault is None:
            true.append(step)
            continue
        faults.append(fault.about(step.statement))
        if fault.is_sure:
            break
    earned, _, missing = award(ctx, true)
    if is_whole and not (missing or faults):
        faults = list(unused_names(ctx, true, steps))
    return Review(interpretation, true, faults, missing, earned)


def outcome_of(
    ctx: Context, statements: Sequence[Statement], found: Review, passed_over: Sequence[str]
) -> Outcome:
    """A false line costs at least one mark."""
    held = {step.statement.start for step in found.interpretation.steps}
    shows_mentions = not ctx.problem.is_working  # a working has too many
    shown = [s for s in statements if not s.optional or (shows_mentions and s.start in held)]
    lines = marked_lines(ctx.answer, shown, found.faults)
    marks = len(found.earned)
    is_false = any(line.mark is LineMark.FALSE for line in lines)
    earned = min(sum(found.earned), marks - 1 if is_false else marks)
    senses = {name: DOMAINS[domain].sense for name, domain in ctx.part.variables.items()}
    roles = [(name, senses.get(role) or role) for name, role in found.interpretation.taken]
    return Outcome(
        ctx.answer, lines, found.missing, Fraction(earned, marks), "", roles, passed_over
    )


def with_unclear_statements(outcome: Outcome, doubts: Sequence[Fault]) -> Outcome:
    """Add statements that were passed over, and have turned out to be doubtful."""
    if not doubts:
        return outcome
    statements = [statement for line in outcome.lines for statement in line.statements]
    statements += [fault.statement for fault in doubts if fault.statement]
    faults = [*(line.fault for line in outcome.lines if line.fault), *doubts]
    return outcome._replace(lines=marked_lines(outcome.answer, statements, faults))


def marked_lines(
    answer: str, statements: Sequence[Statement], faults: Sequence[Fault]
) -> list[MarkedLine]:
    """Give each line its mark. Those after a false line are unchecked, for the time being."""
    ordered = sorted(statements, key=lambda statement: statement.start)
    groups = [list(line) for _, line in groupby(ordered, lambda statement: statement.line)]
    lines: list[MarkedLine] = []
    for number, group in enumerate(groups, 1):
        fault = _worst(group[0].line, faults)
        if lines and lines[-1].mark in (LineMark.FALSE, LineMark.UNCHECKED):
            fault = None
            mark = LineMark.UNCHECKED
        elif fault:
            mark = LineMark.FALSE if fault.is_sure else LineMark.UNCLEAR
        else:
            mark = LineMark.TRUE
        lines.append(MarkedLine(number, _typed(answer, group, groups), group, mark, fault))
    return lines


def _worst(line: int, faults: Sequence[Fault]) -> Fault | None:
    """A line is false if any of it is, unless some of its mathematics was not read."""
    own = [fault for fault in faults if fault.statement and fault.statement.line == line]
    unread = [fault for fault in own if fault.statement and not fault.statement.sides]
    return min(unread or own, key=lambda fault: (not fault.is_sure, fault.start), default=None)


def _typed(answer: str, group: list[Statement], groups: Sequence[list[Statement]]) -> str:
    """Return a line with the words around it, unless another line shares them."""
    start = group[0].start
    end = max(statement.tokens[-1].end for statement in group)
    first = answer.rfind("\n", 0, start) + 1
    last = (answer + "\n").find("\n", end)
    is_shared = any(first <= other[0].start < last for other in groups if other is not group)
    return " ".join((answer[start:end] if is_shared else answer[first:last]).split())
