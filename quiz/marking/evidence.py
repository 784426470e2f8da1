"""Match a mark scheme's evidence against a learner's lines, by value and by form."""

from collections.abc import Sequence
from itertools import combinations

from ..maths.tree import ZERO, Named, Node, Numeral, Slope, difference, has_slope
from ..names.following import Step
from ..names.samples import close
from .curves import Link
from .expressions import (
    body_of,
    functions_written,
    is_constant,
    is_worked,
    operators_in,
    pieces_of,
)
from .problem import Context, Goal, Wanted
from .results import has_value, letters_by_value

# Functions that can be written in terms of one another.
_FAMILIES = {"log1p": "ln", "expm1": "exp", "logaddexp": "ln", "cosh": "exp", "sinh": "exp"}


def shows(ctx: Context, step: Step, sides: Sequence[Node], wanted: Wanted) -> bool:
    """Say whether a step shows a formula. A piece must lie in one of these sides of it."""
    if len(wanted.sides) == 1:
        pieces = (piece for side in sides for piece in pieces_of(body_of(side)))
        return any(_is_the_piece(ctx, piece, wanted) for piece in pieces)
    links = (link for link in combinations(step.sides[:8], 2) if link[1] in sides)
    return any(_is_the_equation(ctx, link, wanted) for link in links)


def _is_the_piece(ctx: Context, piece: Node, wanted: Wanted) -> bool:
    if isinstance(piece, Named | Numeral):
        return False
    return _has_its_size(ctx, piece, wanted.sides[0]) and _is_written_like(ctx, [piece], wanted)


def _is_the_equation(ctx: Context, link: Link, wanted: Wanted) -> bool:
    """An equation may differ from the evidence by moving terms across, or by a constant factor."""
    left, right = wanted.sides[0], wanted.sides[-1]
    if isinstance(left, Slope):
        return any(_is_the_derivative(ctx, *order, left) for order in (link, link[::-1]))
    if has_slope(*link):
        return False
    if not _are_proportional(ctx, difference(*link), difference(left, right)):
        return False
    return _families(link) == _families(wanted.sides) and _is_written_like(ctx, link, wanted)


def _is_the_derivative(ctx: Context, slope: Node, value: Node, wanted: Slope) -> bool:
    """Different derivatives can have the same value, so compare what each is taken of and by."""
    if isinstance(value, Slope) or not has_slope(slope):
        return False
    if not isinstance(slope, Slope):  # as in implicit differentiation
        return not is_constant(value) and _has_its_size(ctx, slope, wanted)
    if is_constant(slope.of):
        return False
    return _has_its_size(ctx, slope.of, wanted.of) and ctx.sampler.alike(slope.by, wanted.by)


def _has_its_size(ctx: Context, node: Node, wanted: Node) -> bool:
    """Say whether two expressions are equal, or are each other's negative."""
    points = ctx.telling_points
    if ctx.sampler.alike(node, wanted, points):
        return True
    return ctx.sampler.alike(node, difference(ZERO, wanted), points)


def _are_proportional(ctx: Context, gap: Node, wanted: Node) -> bool:
    """Say whether one gap between sides is a constant multiple of another, and is not 0."""
    points = ctx.problem.off_curve or ctx.sampler.points[:3]
    samples = ctx.sampler.samples(gap, wanted, points=points)
    pairs = list(zip(ctx.sampler.values(gap, samples), ctx.sampler.values(wanted, samples)))
    if not all(abs(own) > 1e-9 and abs(other) > 1e-9 for own, other in pairs):
        return False
    ratios = [own / other for own, other in pairs]
    return all(close(ratio, ratios[0], 1e-6) for ratio in ratios)


def _is_written_like(ctx: Context, typed: Sequence[Node], wanted: Wanted) -> bool:
    """What is typed must have the evidence's sum or product, and its functions."""
    glossary = ctx.glossary
    operators = {operator for node in typed for operator in operators_in(node)}
    if wanted.operator == "prod" and "prod" not in operators:
        return False
    if wanted.operator == "sum" and (not operators or "prod" in operators):
        return False
    if wanted.may_be_named:
        return True
    if not all(is_worked(glossary, node) for node in typed):
        return False
    if not all(map(glossary.is_written_out, wanted.sides)):
        return True
    if not _families(wanted.sides) <= _families(typed):
        return False
    if ctx.goal is not Goal.VALUE or not has_value(ctx, wanted.sides[0]):
        return True
    # Evidence with the result's own value differs from the result only in its letters.
    return set(letters_by_value(ctx, wanted.sides[0])) <= set(letters_by_value(ctx, typed[0]))


def _families(nodes: Sequence[Node]) -> set[str]:
    return {_FAMILIES.get(name, name) for node in nodes for name in functions_written(node)}
