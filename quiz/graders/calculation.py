"""Judge a number: exact, or rounded rightly to at least three significant digits."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import isnan

from ..notation.evaluate import Calculator
from ..notation.tree import Node, Numeral, Statement, Sum, Symbol
from ..parts import Calculation, Values
from .judgement import NOISE, Fault, chains, close, is_written_out, known

FEWEST_DIGITS = 3
FLOAT_ERROR = Fraction(1, 10**15)  # relative, in a true value that is a float


def judge(
    part: Calculation, statements: Sequence[Statement], calculator: Calculator, variant: int
) -> Fault | None:
    givens = part.givens(variant)
    names = part.names(givens)
    point = {name: float(value) for name, value in names.items()}
    written_out = False
    for statement in chains(statements):
        first, target = statement.sides[0], part.target
        if len(statements) > 1 and isinstance(first, Symbol) and first.name in names:
            target = first.name  # "p = 1/3, so odds = 1/2"
        for side in statement.sides:
            if is_written_out(side, part.vocabulary):
                digits = _rounds_from(side, names[target])
                right = digits >= FEWEST_DIGITS or _is_exact(side, names[target], calculator)
                if digits and not right:
                    return Fault("more_digits", {"digits": FEWEST_DIGITS})
                written_out |= target == part.target
            else:
                right = close(calculator.quick(side, point), point[target])
            if not right:
                return _explain(part, side, calculator, point, variant)
    return None if written_out else Fault("no_number")


def _is_exact(side: Node, truth: float | Fraction, calculator: Calculator) -> bool:
    value, exact = calculator.precise(side, {}), Fraction(truth)
    error = Fraction(NOISE) if isinstance(truth, Fraction) else FLOAT_ERROR
    return value is not None and abs(Fraction(value) - exact) <= error * abs(exact)


def _rounds_from(side: Node, truth: float | Fraction) -> int:
    """Count the significant digits of a decimal that is the truth rounded; otherwise 0."""
    if isinstance(side, Sum) and len(side.terms) == 1:
        side, truth = side.terms[0][1], -truth
    if not isinstance(side, Numeral):
        return 0
    typed = Decimal(side.text)
    _, digits, last_place = typed.as_tuple()
    if not typed or not isinstance(last_place, int) or abs(last_place) > 100:
        return 0
    rounds = abs(Fraction(typed) - Fraction(truth)) <= Fraction(10) ** last_place / 2
    return len(digits) if rounds else 0


def _explain(
    part: Calculation, side: Node, calculator: Calculator, point: Values, variant: int
) -> Fault:
    value = calculator.quick(side, point)
    if isnan(value):
        return Fault("no_value")
    if close(value, point[part.target], 0.01):
        return Fault("nearly")
    for key, template in part.mistakes.items():
        (mistake,) = known(template.format_map(part.givens(variant)), part.vocabulary)
        wrong = calculator.quick(mistake, point)
        if close(value, wrong, 0.002) or _rounds_from(side, wrong) > 1:
            return Fault(key)
    return Fault("wrong_number", {"value": f"{value:.4g}"})
