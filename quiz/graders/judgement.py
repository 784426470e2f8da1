"""Comparing and showing values: what the graders share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from math import isnan

from ..maths.evaluate import Point, Value, satisfies
from ..maths.statement import Statement
from ..maths.tree import (
    ONE,
    Named,
    Node,
    Numeral,
    Product,
    Sum,
    Symbol,
    every,
    symbols_in,
    variables_in,
)
from ..names.following import Assumption, Step
from ..names.glossary import Glossary
from ..names.samples import Mismatch, Sample, Sampler, close
from ..names.senses import key
from ..outcome import Fault
from ..parts import SetError

MOST_OWN_NUMBERS = 8


def same_mistake(sampler: Sampler, typed: Node, mistake: Node) -> bool:
    """Compare with a mistake, wherever it has a value.

    Many mistakes are 0 or have no value when a label is 0 or 1. Those are told apart
    by their form, with the label in between.
    """
    points = sampler.points[: 2 if sampler.points[0].count else 24]
    values = sampler.values(mistake, sampler.samples(mistake, points=points))
    if not any(value and not isnan(value) for value in values):
        points = [Point({n: _between(v) for n, v in p.values.items()}) for p in points[:8]]
    samples = sampler.samples(typed, mistake, points=points)
    defined = [sample for sample in samples if not isnan(sampler.at(mistake, sample))]
    pairs = zip(sampler.values(typed, defined), sampler.values(mistake, defined))
    return bool(defined) and all(close(*pair) for pair in pairs)


def _between(value: Value) -> Value:
    if isinstance(value, Sequence):
        return [0.3 + 0.6 * float(entry) if entry in (0, 1) else entry for entry in value]
    return 0.3 + 0.6 * float(value) if value in (0, 1) else value


def own_numbers(*nodes: Node) -> list[float]:
    """Return places to test that an answer suggests: (p - 0.3) / (p - 0.3) fails nowhere else."""
    numerals = (float(numeral.text) for numeral in every(Numeral, *nodes))
    numbers = [n for n in dict.fromkeys(numerals) if n not in (0, 1)]
    return [v for n in numbers[:MOST_OWN_NUMBERS] for v in (n, -n, 1 / n, -1 / n)]


def is_used(name: Named, steps: Iterable[Step]) -> bool:
    return any(n.meaning is name.meaning for step in steps for n in every(Named, *step.sides))


def where(point: Point, row: int | None = None) -> str:
    def shown(number: float | Decimal) -> str:
        value = float(number)
        return f"{value:.4g}" if not 0.99 < value < 1 else f"1 - {1 - value:.3g}"

    places = []
    for name, value in point.values.items():
        if not isinstance(value, Sequence):
            places.append(f"{name} = {shown(value)}")
        elif row is None:
            places.append(f"{name} = ({', '.join(map(shown, value))})")
        else:
            places.append(f"{name} = {shown(value[row])}")
    return ", ".join(places)


def counterexample(sampler: Sampler, mismatch: Mismatch, key: str = "sides_differ") -> Fault:
    """Show two values where they differ, with enough digits to tell them apart."""
    value, truth = (sampler.precise(side, *mismatch[2]) for side in mismatch[:2])
    details = {"where": where(*mismatch[2])}
    if value is None or truth is None:
        return Fault("undefined", details)
    a, b = float(value) + 0.0, float(truth) + 0.0
    digits = next((n for n in range(4, 17) if f"{a:.{n}g}" != f"{b:.{n}g}"), 17)
    return Fault(key, {**details, "value": f"{a:.{digits}g}", "truth": f"{b:.{digits}g}"})


def is_constant(node: Node) -> bool:
    return not variables_in(node)


def has_lost_brackets(*nodes: Node) -> bool:
    """Say whether something is divided by 1 and then added to, as in p/1-p."""
    terms = (term for each in every(Sum, *nodes) for _, term in each.terms[:-1])
    return any(isinstance(term, Product) and term.factors[-1] == ("/", ONE) for term in terms)


def definitions_first(
    statements: Sequence[Statement], may_move: Callable[[Symbol], bool]
) -> list[Statement]:
    """Move up the "where q = 1 - p" that explains an earlier name."""
    moved, rest = list[Statement](), list[Statement]()
    for number, statement in enumerate(statements):
        name, *others = statement.sides or (None,)
        is_carried_on = any(s.continues for s in statements[number : number + 2])
        if others and not is_carried_on and isinstance(name, Symbol) and may_move(name):
            earlier = [side for s in statements[:number] for side in s.sides if side != name]
            if {key(name), key(name.head())} & set(map(key, symbols_in(*earlier))):
                moved.insert(0, statement)
                continue
        rest.append(statement)
    return moved + rest


def checked_points(glossary: Glossary, points: Iterable[Point], fewest: int) -> list[Point]:
    """Return the points at which a part's answer has a value, or refuse the part."""
    at = Sampler([]).quick
    found = [point for point in points if not isnan(at(glossary.value, point, 0))]
    if len(found) < fewest:
        raise SetError("the answer has no value in most of its variables' domains")
    return found


def meeting(case: Assumption, points: Iterable[Point]) -> Iterator[Sample]:
    """Yield points of one row each, taken from these, at which a case's conditions are met."""
    conditions = [(name, condition) for name, some in case.items() for condition in some]
    pinned = {name: float(c.value.text) for name, c in conditions if c.relation == "="}
    for point in points:
        for row in range(point.count or 1):
            pairs = point.values.items()
            values = {
                n: float(v[row] if isinstance(v, Sequence) else v) for n, v in pairs
            } | pinned
            if not all(satisfies(values[name], condition) for name, condition in conditions):
                continue
            as_row = {name: [value] for name, value in values.items()}
            yield (Point(as_row), 0) if point.count else (Point(values), None)


def with_sides(
    statements: Iterable[Statement], change: Callable[[Node], Node]
) -> list[Statement]:
    return [each._replace(sides=tuple(map(change, each.sides))) for each in statements]
