"""Judge a derivation that passes through a series of quantities, on several sets of data."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import isnan

from ..notation.evaluate import Calculator, Point
from ..notation.reading import show
from ..notation.tree import Node, Statement, mentions
from ..parts import Stages
from .judgement import Fault, agrees, chains, close, is_written_out, known


def judge(
    part: Stages, statements: Sequence[Statement], calculator: Calculator
) -> Fault | None:
    """Every line must equal one of the quantities. Then look for each stage, written out."""
    stage_of = {quantity: stage for stage, group in part.stages.items() for quantity in group}
    waiting, latest = list(part.stages), None
    for statement in chains(statements):
        sides = statement.sides
        about_one_row = part.row_quantities if len(sides) > 1 else ()
        quantity = _quantity(part, sides, [*stage_of, *about_one_row], calculator)
        if quantity is None:
            return _explain(part, sides, list(stage_of), calculator)._replace(
                line=statement.line
            )
        latest = stage_of.get(quantity, latest)
        written_out = any(is_written_out(side, part.vocabulary) for side in sides)
        if waiting and written_out and stage_of.get(quantity) == waiting[0]:
            del waiting[0]
    last = list(part.stages)[-1]
    if waiting or latest != last:
        return Fault(f"no_{waiting[0] if waiting else last}", unfinished=True)
    return None


def _quantity(
    part: Stages, sides: Sequence[Node], quantities: Sequence[str], calculator: Calculator
) -> str | None:
    """Return the quantity that every side equals."""
    for side in sides:
        quantities = _quantities_of(part, side, quantities, calculator)
    return quantities[0] if quantities else None


def _quantities_of(
    part: Stages, side: Node, quantities: Sequence[str], calculator: Calculator
) -> list[str]:
    """Return the quantities that a side equals, under any reading of its names."""
    names = sorted(mentions(side) & set(part.meanings))
    found = []
    for meanings in product(*(part.meanings[name] for name in names)):
        points = [
            {**data, **{n: data[m] for n, m in zip(names, meanings)}} for data in part.data
        ]
        first_look = {row: calculator.quick(side, points[0], row) for row in (None, 0)}
        for quantity in quantities:
            cases = [(point, *case) for point in points for case in _truths(point, quantity)]
            _, truth, row = cases[0]
            if close(first_look[row], truth) and all(
                agrees(calculator, side, *c) for c in cases
            ):
                found.append(quantity)
    return found


def _truths(point: Point, quantity: str) -> Iterator[tuple[float, int | None]]:
    value = point[quantity]
    if isinstance(value, float | int):
        yield value, None
    else:
        yield from ((entry, row) for row, entry in enumerate(value))


def _explain(
    part: Stages, sides: Sequence[Node], quantities: Sequence[str], calculator: Calculator
) -> Fault:
    found = [_quantity(part, [side], quantities, calculator) for side in sides]
    for side, quantity in zip(sides, found):
        if quantity is None and is_written_out(side, part.vocabulary):
            return _explain_value(part, side, calculator)
    for side, quantity in reversed(list(zip(sides, found))):
        if is_written_out(side, part.vocabulary):
            others = (other for other in sides if other is not side)
            odd = next(
                (o for o in others if not _quantity(part, [o, side], quantities, calculator)),
                sides[0],
            )
            stage = next(stage for stage, group in part.stages.items() if quantity in group)
            return Fault(f"is_{stage}", {"other": show(odd)[:60]})
    return Fault("names_differ")


def _explain_value(part: Stages, side: Node, calculator: Calculator) -> Fault:
    data = part.data[0]
    if fault := calculator.row_fault(side, data):
        return Fault(fault)
    rows = {name: data[name] for name in part.vocabulary.variables}
    place = ", ".join(f"{name} = {value}" for name, value in rows.items())
    if isnan(value := calculator.quick(side, data)):
        return Fault("undefined", {"where": place})
    for key, text in part.mistakes.items():
        (mistake,) = known(text, part.vocabulary)
        if all(
            close(abs(calculator.quick(side, point)), abs(calculator.quick(mistake, point)))
            for point in part.data[:2]
        ):
            return Fault(key)
    truths = {
        stage: f"{next(_truths(data, group[0]))[0]:.6g}" for stage, group in part.stages.items()
    }
    return Fault("no_stage", {"where": place, "value": f"{value:.6g}", **truths})
