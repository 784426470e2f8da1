"""Show a learner a place where two sides differ."""

from collections.abc import Sequence
from decimal import Decimal
from math import isnan

from ..maths.evaluate import Point
from ..maths.tree import ZERO, OverRows, difference, walk_through
from ..names.glossary import named
from ..names.samples import Mismatch, Sampler
from .expressions import letters_in
from .outcome import Fault
from .problem import Context


def where(point: Point, row: int | None = None) -> str:
    places = []
    for name, value in point.values.items():
        if not isinstance(value, Sequence):
            places.append(f"{name} = {_shown(value)}")
        elif row is None:
            places.append(f"{name} = ({', '.join(map(_shown, value))})")
        else:
            places.append(f"{name} = {_shown(value[row])}")
    return ", ".join(places)


def _shown(number: float | Decimal) -> str:
    value = float(number)
    return f"1 - {1 - value:.3g}" if 0.99 < value < 1 else f"{value:.4g}"


def counterexample(sampler: Sampler, mismatch: Mismatch, key: str = "sides_differ") -> Fault:
    """Show two values where they differ, with enough digits to tell them apart."""
    left, right, sample = mismatch
    value, truth = sampler.precise(left, *sample), sampler.precise(right, *sample)
    details = {"where": where(*sample)}
    if value is None or truth is None:
        return Fault("undefined", details)
    a, b = float(value) + 0.0, float(truth) + 0.0  # adding 0.0 turns -0.0 into 0.0
    digits = next((n for n in range(4, 17) if f"{a:.{n}g}" != f"{b:.{n}g}"), 17)
    return Fault(key, {**details, "value": f"{a:.{digits}g}", "truth": f"{b:.{digits}g}"})


def shown_apart(ctx: Context, mismatch: Mismatch) -> Fault:
    """Show where two sides differ, in those of the question's letters that they use."""
    left, right, sample = mismatch
    sampler, basics = ctx.sampler, ctx.glossary.basics
    has_sum = any(isinstance(node, OverRows) for node in walk_through(left, right))
    if has_sum and sampler.by_row(left) != sampler.by_row(right):
        return Fault("outside_sum")
    is_opposite = sampler.alike(left, difference(ZERO, right))
    key = "opposite_sides" if is_opposite else "sides_differ"
    fault = counterexample(sampler, mismatch, key)
    used = letters_in(left, right)
    letters = [letter for letter in basics if letter in used] if used <= set(basics) else []
    values = {letter.role: sampler.quick(named(letter), *sample) for letter in letters}
    if not values or any(map(isnan, values.values())):
        return fault
    return fault._replace(details={**fault.details, "where": where(Point(values))})
