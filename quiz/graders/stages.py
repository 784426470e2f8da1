"""Judge a derivation that passes through a series of quantities, on several sets of data."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from math import isnan

from ..notation.evaluate import Calculator, Point
from ..notation.reading import show
from ..notation.tree import Node, Statement, Symbol, mentions
from ..parts import Stages
from .judgement import Fault, agrees, chains, close, is_written_out, known

Meanings = Mapping[str, Collection[str]]


def judge(
    part: Stages, statements: Sequence[Statement], calculator: Calculator
) -> Fault | None:
    """Every line must equal one of the quantities. Then look for each stage in turn."""
    stage_of = {quantity: stage for stage, group in part.stages.items() for quantity in group}
    waiting, last, latest = list(part.stages), list(part.stages)[-1], None
    # Inside an expression, a name has its first meaning, or one that a line has given it.
    given = {
        name: {first, *(other for other in others if other in part.row_quantities)}
        for name, (first, *others) in part.meanings.items()
    }
    for statement in chains(statements):
        sides = statement.sides
        about_one_row = part.row_quantities if len(sides) > 1 else ()
        quantity = _quantity(part, sides, [*stage_of, *about_one_row], given, calculator)
        if quantity is None:
            fault = _explain(part, sides, list(stage_of), given, calculator)
            return fault._replace(line=statement.line)
        for side in sides:
            if isinstance(side, Symbol) and side.name in given:
                given[side.name].add(quantity)
        latest = stage_of.get(quantity, latest)
        if waiting and stage_of.get(quantity) == waiting[0] and _is_shown(part, sides, waiting):
            del waiting[0]
    if waiting or latest != last:
        return Fault(f"no_{waiting[0] if waiting else last}", unfinished=True)
    return None


def _is_shown(part: Stages, sides: Sequence[Node], waiting: Sequence[str]) -> bool:
    """A stage must be written out. The last may instead be defined from earlier ones."""
    if any(is_written_out(side, part.vocabulary) for side in sides):
        return True
    final = set(part.stages[waiting[-1]])
    own_names = {name for name, meanings in part.meanings.items() if final & set(meanings)}
    uses_own_name = [bool(mentions(side) & own_names) for side in sides]
    return len(waiting) == 1 and any(uses_own_name) and not all(uses_own_name)


def _quantity(
    part: Stages,
    sides: Sequence[Node],
    quantities: Sequence[str],
    given: Meanings,
    calculator: Calculator,
) -> str | None:
    """Return the quantity that every side equals."""
    for side in sides:
        meanings = part.meanings if isinstance(side, Symbol) else given
        quantities = _quantities_of(part, side, quantities, meanings, calculator)
    return quantities[0] if quantities else None


def _quantities_of(
    part: Stages,
    side: Node,
    quantities: Sequence[str],
    meanings: Meanings,
    calculator: Calculator,
) -> list[str]:
    """Return the quantities that a side equals, under any reading of its names."""
    names = sorted(mentions(side) & set(meanings))
    found = []
    for chosen in product(*(sorted(meanings[name]) for name in names)):
        points = [{**data, **{n: data[m] for n, m in zip(names, chosen)}} for data in part.data]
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
    part: Stages,
    sides: Sequence[Node],
    quantities: Sequence[str],
    given: Meanings,
    calculator: Calculator,
) -> Fault:
    """Blame a written side that is none of the quantities, or else a side that differs from it."""

    def quantity(*chosen: Node) -> str | None:
        return _quantity(part, chosen, quantities, given, calculator)

    written = [side for side in sides if is_written_out(side, part.vocabulary)]
    for side in written:
        if quantity(side) is None:
            return _explain_value(part, side, calculator)
    if not written:
        return Fault("names_differ")
    found = quantity(written[-1])
    stage = next(stage for stage, group in part.stages.items() if found in group)
    odd = next(side for side in sides if quantity(written[-1], side) is None)
    return Fault(f"is_{stage}", {"other": show(odd)[:60]})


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
