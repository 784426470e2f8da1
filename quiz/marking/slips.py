"""Mark the lines after a false one. Each is true, follows from the slip, or is unchecked."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from ..maths.evaluate import Point
from ..maths.statement import Statement
from ..maths.tree import (
    ONE,
    ZERO,
    Call,
    E,
    Named,
    OverRows,
    Power,
    Slope,
    difference,
    every,
    has_slope,
    quotient,
    times,
)
from ..names.following import Follower, Step
from ..names.samples import close
from .credit import award
from .curves import Link, gap_at, root
from .expressions import body_of, is_worked, letters_in
from .follow import follower_for
from .holds import link_holds
from .one_reading import Marking
from .outcome import LineMark, Outcome
from .problem import Context, Goal
from .results import has_form, has_value_or_opposite
from .stages import is_stage

MOST_ATTEMPTS = 4  # at each later statement
MOST_SLIPPED = 4  # of the wrong equations so far, the latest that a line is compared with
# Where to look for a wrong equation's roots. They may lie outside the domain, and at round numbers.
_BELOW_ZERO = -40.3, -6.1, -2.3, -1.1, -0.43, -0.013
_FROM_ZERO_TO_ONE = 0.0013, 0.13, 0.37, 0.63, 0.87, 0.9987
_ABOVE_ONE = 1.013, 1.43, 2.3, 6.1, 40.3
_GRID = _BELOW_ZERO + _FROM_ZERO_TO_ONE + _ABOVE_ONE

Carried = list[tuple[Statement, LineMark, Step | None]]


def carried_through(ctx: Context, marking: Marking, outcome: Outcome) -> Outcome:
    """One slip that is carried through to the goal costs one mark."""
    false = outcome.marked(LineMark.FALSE)
    fault = false[0].fault if false else None
    if ctx.problem.is_short or not (fault and fault.statement):
        return outcome
    later = [each for each in marking.statements if each.start > fault.statement.start]
    if not later:
        return outcome
    follower = follower_for(ctx, marking.statements)
    slip = _concede(follower, marking, fault.statement)
    carried = list(_follow_on(ctx, follower, slip, later))
    lines = list(outcome.lines)
    for line in outcome.marked(LineMark.UNCHECKED):
        number = line.statements[0].line
        marks = {mark for statement, mark, _ in carried if statement.line == number}
        worst = (m for m in (LineMark.UNCHECKED, LineMark.FOLLOWS, LineMark.TRUE) if m in marks)
        lines[line.number - 1] = line._replace(mark=next(worst, LineMark.UNCHECKED))
    before = [step for step in marking.review.true if step.statement.start < fault.start]
    share = _share(ctx, before, slip, carried, is_known=bool(fault.mistake))
    return outcome._replace(lines=lines, share=max(outcome.share, share))


def _concede(follower: Follower, marking: Marking, false: Statement) -> Step | None:
    """Bring a follower to just after the false statement, as if that had held."""
    conceded = marking.followed.slip
    if conceded and conceded.steps[-1].statement is false:
        follower.interpretations = [conceded]
        return conceded.steps[-1]
    for statement in marking.statements:
        holds = bool(statement.sides) and follower.follow(statement)
        if statement.start == false.start and not statement.optional:
            return follower.interpretations[0].steps[-1] if holds else None
    return None


def _follow_on(
    ctx: Context, follower: Follower, slip: Step | None, later: Sequence[Statement]
) -> Iterator[tuple[Statement, LineMark, Step | None]]:
    slipped = _wrong_equations(ctx, slip) if slip else []
    for statement in later:
        if statement.sides and follower.follow(statement):
            step = follower.interpretations[0].steps[-1]
            is_tainted = slip and _rests_on(ctx, step, slip)
            if is_tainted:
                slipped = [*slipped, *_derivatives_in(ctx, step)]
            yield statement, LineMark.FOLLOWS if is_tainted else LineMark.TRUE, step
        elif statement.optional:
            continue
        elif statement.sides and (new := _conceded_if_it_follows(ctx, follower, slipped)):
            slipped = [*slipped, *new]
            yield statement, LineMark.FOLLOWS, follower.interpretations[0].steps[-1]
        else:
            yield statement, LineMark.UNCHECKED, None


def _wrong_equations(ctx: Context, slip: Step) -> list[Link]:
    """Return what a false step claims. A wrong definition claims to be what was meant."""
    if not slip.defines:
        return _failing_links(ctx, slip)
    problem = ctx.problem
    meant = [values[0] for values in problem.stages.values() if values]
    meant += filter(None, (problem.given, problem.unknown) if problem.given else ())
    node = slip.defines.meaning.node
    if ctx.sampler.by_row(node):
        meant += [
            known for known in ctx.glossary.spoken_of if known.meaning in ctx.glossary.wholes
        ]
    same_scope = [
        name for name in meant if ctx.sampler.by_row(name) == ctx.sampler.by_row(node)
    ]
    return [(name, node) for name in same_scope[:MOST_SLIPPED]]


def _failing_links(ctx: Context, step: Step) -> list[Link]:
    sides = [body_of(side) for side in step.sides]
    links = [link for link in pairwise(sides) if not link_holds(ctx, *link, sides)]
    if links and len(sides) > 2:
        links.append((sides[0], sides[-1]))
    return links


def _derivatives_in(ctx: Context, step: Step) -> list[Link]:
    """Return the derivatives that a step finds rightly, since a later one may be set to 0."""
    if ctx.goal is not Goal.SOLUTION:
        return []
    links = (link for link in pairwise(step.sides) if isinstance(link[0], Slope))
    return [link for link in links if ctx.sampler.alike(*link)]


def _rests_on(ctx: Context, step: Step, slip: Step) -> bool:
    """Say whether a step that holds does so only through the name that the slip defined."""
    name = slip.defines or slip.sides[0]
    if not isinstance(name, Named) or name.meaning.kind == "variable":
        return False
    uses = every(Named, *step.sides)
    if slip.defines:
        return any(other.meaning is name.meaning for other in uses)
    if not any(other.symbol.head() == name.symbol.head() for other in uses):
        return False
    # A silent return to the right formula is true in itself.
    formulas = (side for side in step.sides if not isinstance(side, Named))
    return not any(is_worked(ctx.glossary, side) for side in formulas)


def _conceded_if_it_follows(
    ctx: Context, follower: Follower, slipped: list[Link]
) -> list[Link]:
    """Accept an attempt at a failed statement whose every link follows. Return those links."""
    for attempt in follower.failed[:MOST_ATTEMPTS]:
        step = attempt.steps[-1]
        known = [*slipped, *_derivatives_in(ctx, step)]
        links = _failing_links(ctx, step) if step.general else []
        for link in links:
            if not any(_follows(ctx, wrong, link) for wrong in known[::-1][:MOST_SLIPPED]):
                break
            known.append(link)
        else:
            if links:
                follower.interpretations = [attempt]
                return links
    return []


def _follows(ctx: Context, wrong: Link, link: Link) -> bool:
    """A link follows if it does the same to both sides of a wrong one, or has the same roots."""
    left, right = link
    operations = [] if ctx.sampler.alike(*wrong) else list(_operations_on(ctx, wrong, link))
    for a, b in operations:
        is_shifted = ctx.sampler.alike(difference(left, right), difference(a, b))
        if is_shifted or _is_scaled(ctx, (a, b), link):
            return True
    if operations and not has_slope(left) and _is_scaled(ctx, wrong, (right, left)):
        return True
    return bool(ctx.problem.unknown) and _shares_its_roots(ctx, wrong, link)


def _is_scaled(ctx: Context, wrong: Link, link: Link) -> bool:
    (a, b), (left, right) = wrong, link
    return ZERO not in (*wrong, *link) and ctx.sampler.alike(times(left, b), times(right, a))


def _operations_on(ctx: Context, wrong: Link, link: Link) -> Iterator[Link]:
    """Yield a wrong equation as it is, and after each operation that a next line may apply."""
    a, b = wrong
    yield wrong
    yield Call("ln", (a,)), Call("ln", (b,))
    for slope in every(Slope, link[0])[:1]:
        yield Slope(a, slope.by), Slope(b, slope.by)
        yield Slope(Call("ln", (a,)), slope.by), Slope(Call("ln", (b,)), slope.by)
    if ctx.sampler.by_row(b) and not ctx.sampler.by_row(link[1]):
        for operator in ("sum", "prod"):
            yield OverRows(operator, a, "i"), OverRows(operator, b, "i")
    if ctx.goal is Goal.INVERSE:
        yield Power(E, a), Power(E, b)
        yield quotient(ONE, a), quotient(ONE, b)


def _shares_its_roots(ctx: Context, wrong: Link, link: Link) -> bool:
    """Say whether a link holds where a wrong equation does. A wrong derivative is set to 0."""
    if has_slope(wrong[0]):
        wrong = wrong[1], ZERO
    if has_slope(link[0]):
        link = link[1], ZERO
    if has_slope(*wrong, *link) or link == (ZERO, ZERO):
        return False
    found = 0
    for point in ctx.sampler.points[:3]:
        roots = list(_roots(ctx, wrong, point))
        if roots and not any(_holds_near(ctx, link, each) for each in roots):
            return False
        found += bool(roots)
    return found > 1 or (found == 1 and ctx.goal is Goal.SOLUTION)


def _roots(ctx: Context, equation: Link, point: Point) -> Iterator[Point]:
    """Yield the points where an equation holds, as the unknown moves and all else stays."""
    name = ctx.problem.unknown.meaning.role if ctx.problem.unknown else ""

    def at(value: float) -> Point:
        return Point({**point.values, name: value})

    def gap(value: float) -> float | None:
        return gap_at(ctx.sampler, equation, at(value))

    for (low, at_low), (high, at_high) in pairwise((value, gap(value)) for value in _GRID):
        if at_low and at_high and (at_low > 0) != (at_high > 0):
            value = root(gap, low, high, 36)
            if value is not None:
                yield at(value)


def _holds_near(ctx: Context, link: Link, point: Point) -> bool:
    left, right = map(partial(ctx.sampler.quick, point=point), link)
    return close(left, right, 1e-5) or abs(left - right) < 1e-6


def _share(
    ctx: Context, before: Sequence[Step], slip: Step | None, carried: Carried, is_known: bool
) -> Fraction:
    """The slip loses one of the marks attempted. Each line that follows stands in for one more."""
    steps = [(mark, step) for _, mark, step in carried if step and step.sides]
    true = [step for mark, step in steps if mark is LineMark.TRUE]
    following = [step for mark, step in steps if mark is LineMark.FOLLOWS]
    earned = award(ctx, [*before, *true]).earned
    as_written = [*before, *filter(None, [slip]), *(step for _, step in steps)]
    attempted = sum(award(ctx, as_written).earned)
    count = max(sum(earned), attempted - 1)
    if following and (attempted or is_known):
        is_sound = all(mark is not LineMark.UNCHECKED for _, mark, _ in carried)
        reaches_the_goal = is_sound and any(_is_at_the_goal(ctx, step) for step in following)
        most = len(earned) - 1 if reaches_the_goal else len(earned) - 2
        count = max(count, min(most, count + len(following)))
    return Fraction(min(count, len(earned) - 1), len(earned))


def _is_at_the_goal(ctx: Context, step: Step) -> bool:
    """Say whether a step has the form of the result, whatever its value."""
    first, last = body_of(step.sides[0]), body_of(step.sides[-1])
    if unknown := ctx.problem.unknown:
        points = ctx.problem.off_curve or None
        for alone, other in ((first, last), (last, first)):
            is_the_unknown = ctx.sampler.alike(alone, unknown, points)
            if is_the_unknown and unknown.meaning not in letters_in(other):
                return is_worked(ctx.glossary, other)
        return False
    if ctx.goal is Goal.STAGE:
        return bool(step.defines) or is_stage(ctx, first, ctx.part.stages[-1])
    by = first.by if isinstance(first, Slope) else None
    is_by_the_variable = isinstance(by, Named) and by.meaning.role == ctx.glossary.slope_in
    is_asked = is_by_the_variable or has_value_or_opposite(ctx, first)
    return is_asked and has_form(ctx, last)
