"""Judge a derivation that solves a definition for its unknown, by any valid route."""

from collections.abc import Sequence
from itertools import pairwise

from ..notation.evaluate import Calculator
from ..notation.tree import Call, Node, Statement, Symbol, mentions, walk
from ..parts import Inversion, Values
from .equivalence import Equation, Strength, curve, is_unknown
from .judgement import Fault, chains, close, distinct, is_written_out, known, where

LOGS = {"ln", "log1p", "log2", "log10", "atanh"}


def judge(
    part: Inversion, statements: Sequence[Statement], calculator: Calculator
) -> Fault | None:
    """Every line must say what the definition says. Then look for a start, a step and an end."""
    lines = list(chains(statements))
    for statement, following in zip(lines, [*lines[1:], None]):
        if len(statement.sides) == 1 and following and following.continues:
            continue
        if fault := _check(part, statement.sides, calculator):
            return fault._replace(line=statement.line)

    started = stepped = solved = False
    for statement in lines:
        sides = statement.sides
        if not started:
            started = _is_definition(part, sides)
        elif _is_solved(part, sides):
            solved = stepped
        elif len(sides) > 1 and not _only_names(part, sides):
            solved = False
            stepped = stepped or _is_real_step(part, sides, calculator)
    if solved:
        return None
    missing = "no_start" if not started else "no_end" if stepped else "no_step"
    return Fault(missing, unfinished=True)


def _check(part: Inversion, sides: Sequence[Node], calculator: Calculator) -> Fault | None:
    if len(sides) == 1:
        return Fault("no_equation")
    links = [Equation(part, left, right, calculator) for left, right in pairwise(sides)]
    for link in links:
        if point := link.fails_at():
            return _recognise(part, link, calculator) or _counterexample(part, link, point)
    strengths = []
    for link in links:
        strengths.append(link.strength())
        if strengths[-1] is Strength.EQUIVALENT:
            return None
    if Strength.WEAKER in strengths:
        return Fault("weaker")
    return None if _introduces_name(part, sides) else Fault("always_true")


def _names_in(part: Inversion, side: Node) -> set[str]:
    return mentions(side) & {*part.aliases, *part.shorthands}


def _introduces_name(part: Inversion, sides: Sequence[Node]) -> bool:
    """A line such as logit(p) = ln(p / (1 - p)) is always true, and still says something."""
    return any(_names_in(part, a) != _names_in(part, b) for a, b in pairwise(sides))


def _only_names(part: Inversion, sides: Sequence[Node]) -> bool:
    """Say whether a line, such as p = sigmoid(a), rests on a function's name alone."""
    return sum(is_written_out(side, part.vocabulary) for side in sides) < 2


def _stands_for(part: Inversion, side: Node, variable: str, other: str) -> bool:
    if isinstance(side, Call) and side.arguments == (Symbol(other),):
        return part.aliases.get(side.function) == variable
    return side == Symbol(variable)


def _expresses(part: Inversion, sides: Sequence[Node], variable: str, other: str) -> bool:
    """Say whether one side is the variable alone, and another is written out in the other."""
    return any(_stands_for(part, side, variable, other) for side in sides) and any(
        other in mentions(side) and variable not in mentions(side) and not _names_in(part, side)
        for side in sides
    )


def _is_definition(part: Inversion, sides: Sequence[Node]) -> bool:
    return _expresses(part, sides, part.given, part.unknown)


def _is_solved(part: Inversion, sides: Sequence[Node]) -> bool:
    return _expresses(part, sides, part.unknown, part.given)


def _is_real_step(part: Inversion, sides: Sequence[Node], calculator: Calculator) -> bool:
    """Say whether a line links both variables, with the log undone and the unknown not alone."""
    unknown = {part.unknown, *part.shorthands}
    free_of_log = [
        side
        for side in sides
        if is_written_out(side, part.vocabulary)
        and not any(
            isinstance(node, Call) and node.function in LOGS and mentions(node) & unknown
            for node in walk(side)
        )
    ]
    with_unknown = [side for side in free_of_log if mentions(side) & unknown]
    return (
        len(free_of_log) > 1
        and any(part.given in mentions(side) for side in free_of_log)
        and not all(is_unknown(part, side, calculator) for side in with_unknown)
    )


def _recognise(part: Inversion, link: Equation, calculator: Calculator) -> Fault | None:
    """Find the known wrong relation along which this line holds."""
    for key, text in part.mistakes.items():
        solved_for, formula = known(text, part.vocabulary)
        (name,) = mentions(solved_for)
        points = [{**p, name: calculator.quick(formula, p)} for p in curve(part)[:2]]
        sides = [
            [calculator.quick(side, p) for side in (link.left, link.right)] for p in points
        ]
        if all(close(left, right) for left, right in sides):
            return Fault(key)
    return None


def _counterexample(part: Inversion, link: Equation, point: Values) -> Fault:
    place = where({name: point[name] for name in (part.unknown, part.given)})
    left, right = (link.calculator.precise(side, point) for side in (link.left, link.right))
    if left is None or right is None:
        return Fault("undefined", {"where": place})
    return Fault("sides_differ", {"where": place, **distinct(float(left), float(right))})
