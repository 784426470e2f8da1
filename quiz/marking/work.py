"""Tell real work from padding, without a mark scheme: a step must bear on the result."""

from collections.abc import Sequence
from itertools import combinations, pairwise, takewhile

from ..maths.tree import (
    ZERO,
    Call,
    Named,
    Node,
    Numeral,
    OverRows,
    Slope,
    Sum,
    difference,
    every,
    has_slope,
    walk_through,
)
from ..names.following import Step, is_optimum
from .curves import Link, Strength, is_the_end_scaled, strength
from .expressions import (
    LOGS,
    functions_written,
    is_constant,
    is_worked,
    letters_in,
    pieces_of,
    surface,
    without_slopes,
)
from .holds import differ_by_the_constant
from .problem import Context, Goal
from .results import (
    has_form,
    has_value,
    has_value_or_opposite,
    is_result,
    is_subject,
    variables_of,
)


def is_work(ctx: Context, step: Step, steps: Sequence[Step]) -> bool:
    """The steps are all the true ones of the answer."""
    if ctx.goal is Goal.INVERSE:
        return _undoes_the_log(ctx, step, steps)
    if ctx.goal is Goal.SOLUTION:
        return _leads_to_the_solution(ctx, step, steps)
    if ctx.goal is Goal.VALUE:
        return any(_bears_on_the_value(ctx, side, step) for side in new_sides(ctx, step, steps))
    return False


def new_sides(ctx: Context, step: Step, steps: Sequence[Step]) -> Sequence[Node]:
    """Return a step's own sides, up to any that finishes a derivative.

    Whatever is done to a derivative after it has been quoted does not derive it.
    """
    own = step.sides[-len(step.statement.sides) :]
    if ctx.goal is not Goal.VALUE or not isinstance(step.sides[0], Slope):
        return own
    place = next(at for at, each in enumerate(steps) if each is step)
    while place and len(steps[place].sides) > len(steps[place].statement.sides):
        place -= 1  # that step carries on this one
        if any(_is_the_result_again(ctx, side) for side in steps[place].sides):
            return ()
    return list(takewhile(lambda side: not _is_the_result_again(ctx, side), own))


def _undoes_the_log(ctx: Context, step: Step, steps: Sequence[Step]) -> bool:
    """The log is undone, and the line is not merely the end, shifted or scaled.

    A side that was all that stood inside the log always counts, as 2p - 1 does after
    atanh(2p - 1).
    """
    worked = (side for side in step.sides if is_worked(ctx.glossary, side))
    undone = [side for side in worked if not _inside_logs(ctx, side)]
    insides = (_inside_logs(ctx, side) for each in steps for side in each.sides)
    freed = {inside[0] for inside in insides if len(inside) == 1 and isinstance(inside[0], Sum)}
    for link in combinations(undone[:8], 2):
        is_short_of_the_end = not is_the_end_scaled(ctx, link) or not freed.isdisjoint(link)
        if is_short_of_the_end and strength(ctx, link) is Strength.EQUIVALENT:
            return True
    return False


def _inside_logs(ctx: Context, side: Node) -> list[Node]:
    """Return what stands inside each log of the unknown."""
    calls = (call for call in every(Call, side) if call.function in LOGS)
    return [call.arguments[0] for call in calls if ctx.part.asked in variables_of(ctx, call)]


def conditions_of(ctx: Context, step: Step) -> list[Link]:
    """Return the links of a step that hold only at the solution."""
    return [
        link
        for link in pairwise(step.sides)
        if not any(map(is_optimum, link))
        and not ctx.sampler.alike(*link)
        and not differ_by_the_constant(ctx, *link)
    ]


def shows_a_derivative(ctx: Context, step: Step) -> bool:
    """Say whether a side, or the gap between two sides, is a derivative that was asked for."""
    candidates = list(step.sides)
    for left, right in conditions_of(ctx, step):
        candidates += [difference(left, right), difference(right, left)]
    return any(_is_a_derivative(ctx, node) for node in candidates)


def _is_a_derivative(ctx: Context, node: Node) -> bool:
    return is_worked(ctx.glossary, node) and ctx.is_one_of(node, "slope")


def _leads_to_the_solution(ctx: Context, step: Step, steps: Sequence[Step]) -> bool:
    """A derivative is work. Once one is set to 0, or if none is needed, so is solving."""
    worked = [side for side in step.sides if is_worked(ctx.glossary, side)]
    works_out_a_derivative = worked and ZERO not in step.sides and has_slope(*step.sides)
    if works_out_a_derivative or shows_a_derivative(ctx, step):
        return True
    conditions = (link for each in steps for link in conditions_of(ctx, each))
    is_set = not ctx.glossary.slope_in or any(has_slope(*link) for link in conditions)
    is_solving = any(set(link) <= set(worked) for link in conditions_of(ctx, step))
    return is_set and is_solving and not is_result(ctx, step)


def _bears_on_the_value(ctx: Context, side: Node, step: Step) -> bool:
    """A side is work if it is the result in a new form, or a derivative on the way to it."""
    glossary = ctx.glossary
    if is_constant(without_slopes(side)) or not glossary.is_written_out(without_slopes(side)):
        return False
    if has_value_or_opposite(ctx, side):
        return not any(_is_an_end(ctx, piece) for piece in pieces_of(side))
    if step.defines:
        return False
    if not glossary.slope_in:
        return _rewrites_a_piece(ctx, side, step)
    others = {meaning for meaning in glossary.variables if meaning.role != glossary.slope_in}
    slopes = [node for node in walk_through(*step.sides) if isinstance(node, Slope)]
    if not slopes:
        return _is_a_derivative(ctx, side)
    return any(getattr(slope.by, "meaning", None) not in others for slope in slopes)


def _is_an_end(ctx: Context, piece: Node) -> bool:
    """Say whether a piece is already the result, or is still what the question starts from."""
    if _is_the_result_again(ctx, piece):
        return True
    return is_subject(ctx, piece) and has_value(ctx, piece)


def _is_the_result_again(ctx: Context, side: Node) -> bool:
    """Say whether a side is the result, written in much the same way as the model's."""
    model = ctx.glossary.value
    if not has_value_or_opposite(ctx, side) or not has_form(ctx, side):
        return False
    has_its_functions = functions_written(side) == functions_written(model)
    return has_its_functions and _size(side) < 2 * _size(model)


def _size(node: Node) -> int:
    """Count the names and numbers, leaving out a sum's limits and any 1/m before it."""
    bodies = [inner.body for inner in surface(node) if isinstance(inner, OverRows)]
    return sum(isinstance(inner, Named | Numeral) for inner in surface(*bodies or [node]))


def _rewrites_a_piece(ctx: Context, side: Node, step: Step) -> bool:
    """Say whether a step writes a piece of either end of an identity in another way."""
    if len({frozenset(functions_written(each)) for each in step.sides}) < 2:
        return False
    ends = ctx.glossary.subject, ctx.glossary.value
    pieces = (piece for end in ends for piece in pieces_of(end) if letters_in(piece))
    return any(ctx.sampler.alike(side, piece) for piece in pieces)
