"""Judge a formula by its values across the whole domain."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from math import inf, isnan
from typing import SupportsFloat

from ..notation.evaluate import Calculator
from ..notation.tree import Node, Statement, Symbol, conditions, mentions
from ..parts import Formula, Values
from .judgement import (
    Fault,
    agrees,
    chains,
    close,
    distinct,
    is_written_out,
    known,
    own_numbers,
    where,
)


def judge(
    part: Formula, statements: Sequence[Statement], calculator: Calculator
) -> Fault | None:
    """Every side must equal what is asked for, and one must be written out in full."""
    labels, written_out = set(part.vocabulary.labels), False
    claims: list[Node] = []
    for statement in chains(statements):
        if len(statements) > 1 and _is_aside(part, statement, calculator):
            first, *_, last = statement.sides
            if isinstance(first, Symbol) and is_written_out(last, part.vocabulary):
                labels.discard(first.name)  # "where z = wx + b" writes z out
        else:
            claims += statement.sides
    for side in claims:
        used = mentions(side)
        if fault := _check(part, side, bool(used & part.vocabulary.labels), calculator):
            return fault
        written_out = written_out or not used & labels
    if not written_out:
        return Fault("circular", {"allowed": ", ".join(part.domains)})
    return None


@cache
def _points(part: Formula, extreme: bool) -> list[Values]:
    """Return the ordinary points, or all the others, each with the value of every name."""
    domains = part.domains.values()
    chosen = list(product(*(domain.ordinary for domain in domains)))
    if extreme:
        everywhere = product(*((*domain.ordinary, *domain.extreme) for domain in domains))
        chosen = [values for values in everywhere if values not in chosen]
    return [_named(part, dict(zip(part.domains, values))) for values in chosen]


def _named(part: Formula, variables: Values) -> Values:
    return {**variables, **part.names(variables)}


def _is_aside(part: Formula, statement: Statement, calculator: Calculator) -> bool:
    """Say whether a statement is a true equation about something other than the target."""
    first, *others = statement.sides
    points = _points(part, False)
    values = [calculator.quick(first, point) for point in points]
    if not others or all(close(v, point[part.target]) for v, point in zip(values, points)):
        return False
    return all(
        close(calculator.quick(side, point), value)
        for side in others
        for value, point in zip(values, points)
    )


def _check(part: Formula, side: Node, labelled: bool, calculator: Calculator) -> Fault | None:
    further = [] if labelled else [*_points(part, True), *_points_at_conditions(part, side)]
    for point in _points(part, False) + further:
        truth = point[part.target]
        if labelled and close(calculator.quick(side, point), truth):
            continue
        if not agrees(calculator, side, point, truth):
            return _recognise(part, side, calculator) or _counterexample(
                part, point, calculator.precise(side, point)
            )
    for point in _points_at_own_numbers(part, side):
        if isnan(calculator.quick(side, point)):
            return _counterexample(part, point, None)
    return None


def _varied(part: Formula, name: str, value: float) -> Values:
    first = {other: domain.ordinary[0] for other, domain in part.domains.items()}
    return _named(part, {**first, name: value})


def _points_at_own_numbers(part: Formula, side: Node) -> Iterator[Values]:
    for value in own_numbers(side):
        for name, domain in part.domains.items():
            if domain.between[0] < value < domain.between[1]:
                yield _varied(part, name, value)


def _points_at_conditions(part: Formula, side: Node) -> Iterator[Values]:
    """Go to each "if" and to either side of it, however far out, so that every case is tried."""
    for symbol, _, numeral in conditions(side):
        if symbol.name in part.domains and part.domains[symbol.name].extreme:
            for factor in (1, 0.99, 1.01):
                with suppress(ValueError, ArithmeticError):  # outside the domain
                    point = _varied(part, symbol.name, factor * float(numeral.text))
                    if 0 < abs(point[part.target]) < inf and point[symbol.name] not in (0, 1):
                        yield point


def _recognise(part: Formula, side: Node, calculator: Calculator) -> Fault | None:
    """Find the known mistake that has the same values, wherever it has a value."""
    points = _points(part, False)
    values = [calculator.quick(side, point) for point in points]
    for key, text in part.mistakes.items():
        (mistake,) = known(text, part.vocabulary)
        pairs = ((value, calculator.quick(mistake, p)) for value, p in zip(values, points))
        if all(close(value, wrong) or isnan(wrong) for value, wrong in pairs):
            return Fault(key)
    return None


def _counterexample(part: Formula, point: Values, value: SupportsFloat | None) -> Fault:
    place = where({name: point[name] for name in part.domains})
    if value is None:
        return Fault("undefined", {"where": place})
    return Fault("differs", {"where": place, **distinct(float(value), point[part.target])})
