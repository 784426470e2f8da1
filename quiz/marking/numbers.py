"""Compare numbers. A decimal may be exact, or rounded or truncated to three or more digits.

In shown working, each link may carry the rounding of the digits that were typed in it.
"""

from collections.abc import Sequence
from decimal import Decimal

from ..maths.tree import Named, Node, Numeral, Sum, every, replaced
from ..names.samples import NOISE, close
from .problem import Context

FEWEST_DIGITS = 3
DOUBLE_PRECISION = 1e-15  # the relative error in a float as Python prints it
SINGLE_PRECISION = 5e-7  # and in a short calculation with 32-bit floats
SHORT_FORM = 6  # digits. A value that is exact within so many must be given exactly
MOST_CARRIED = 0.02  # relative: what rounding inside an expression may come to


def value_of(ctx: Context, node: Node) -> float:
    value = ctx.sampler.precise(node, ctx.sampler.points[0])
    return float("nan" if value is None else value)


def are_equal(ctx: Context, left: Node, right: Node) -> bool:
    a, b = value_of(ctx, left), value_of(ctx, right)
    allowed = max(_rounding(ctx, left) + _rounding(ctx, right), ctx.part.tolerance)
    if abs(a - b) <= allowed + 1e-12 * abs(a):
        return True
    return _approximates(left, a, b) or _approximates(right, b, a)


def are_near(ctx: Context, left: Node, right: Node) -> bool:
    return close(value_of(ctx, left), value_of(ctx, right), 0.01)


def inexact_side(ctx: Context, sides: Sequence[Node]) -> Node | None:
    """Return a side that keeps these from being a precise enough answer, if there is one."""
    written = [side for side in sides if ctx.glossary.is_written_out(side)]
    values = [side for side in written if not isinstance(side, Named)]
    workings = [ctx.problem.targets[0], *(side for side in values if not digits_of(side))]
    for side in values:
        if not any(are_equal(ctx, side, other) for other in workings if other is not side):
            return side
    if not written or any(is_enough(ctx, side) for side in written):
        return None
    return written[-1]


def is_enough(ctx: Context, side: Node) -> bool:
    """Say whether a side would do as the whole answer."""
    point = ctx.sampler.points[0]
    value = ctx.sampler.precise(side, point)
    truth = ctx.sampler.precise(ctx.problem.targets[0], point)
    if value is None or truth is None:
        return False
    if ctx.part.tolerance:
        return abs(value - truth) <= Decimal(str(ctx.part.tolerance))
    if not close(float(value), float(truth), 0.01):
        return False
    if digits_of(side) < FEWEST_DIGITS:
        is_exact = abs(value - truth) <= NOISE * (1 + abs(truth))
        rounded = Decimal(f"{truth:.{FEWEST_DIGITS}g}")
        lacks_only_zeros = digits_of(side) > 0 and value == rounded  # 2.2 is 2.20
        return is_exact or lacks_only_zeros
    is_printed_float = Decimal(repr(float(value))) == value
    if is_printed_float and close(float(value), float(truth), DOUBLE_PRECISION):
        return True
    is_rounded = abs(value - truth) <= Decimal(_rounding(ctx, side))
    return is_rounded or _approximates(side, float(value), float(truth))


def digits_of(node: Node) -> int:
    """Count the significant digits of a decimal, which may be negative. Anything else has 0."""
    if isinstance(node, Sum) and len(node.terms) == 1:
        node = node.terms[0][1]
    if not isinstance(node, Numeral) or not Decimal(node.text):
        return 0
    _, digits, last_place = Decimal(node.text).as_tuple()
    may_be_rounded = int(last_place) < 0 or len(digits) >= FEWEST_DIGITS
    return len(digits) if may_be_rounded and abs(int(last_place)) < 100 else 0


def _approximates(decimal: Node, value: float, truth: float) -> bool:
    """Say whether a decimal is the truth truncated, or agrees with it to single precision."""
    has_short_form = close(float(f"{truth:.{SHORT_FORM}g}"), truth, 1e-12)
    if digits_of(decimal) < FEWEST_DIGITS or has_short_form or not value * truth > 0:
        return False
    last_place = 2 * _half_unit(every(Numeral, decimal)[0])
    is_truncated = 0 <= abs(truth) - abs(value) < last_place
    return is_truncated or close(value, truth, SINGLE_PRECISION)


def _rounding(ctx: Context, node: Node) -> float:
    """Return how far a value may be out, if its decimals are rounded."""
    if digits_of(node):
        return _half_unit(every(Numeral, node)[0])
    given = {Decimal(numeral.text) for numeral in every(Numeral, ctx.glossary.value)}
    value = value_of(ctx, node)
    total = 0.0
    for numeral in dict.fromkeys(every(Numeral, node)):
        typed = Decimal(numeral.text)
        if digits_of(numeral) > 1 and given.isdisjoint((typed, 1 - typed)):
            moved = Numeral(repr(float(typed) + _half_unit(numeral)))
            total += abs(value_of(ctx, replaced(node, numeral, moved)) - value)
    return min(1.05 * total, MOST_CARRIED * abs(value))


def _half_unit(numeral: Numeral) -> float:
    return float(10.0 ** int(Decimal(numeral.text).as_tuple().exponent)) / 2
