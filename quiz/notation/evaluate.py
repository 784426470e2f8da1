"""Find the value of a tree: quickly in floats, or in 60-digit decimals."""

import decimal
import math
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

from .errors import MAX_OPERATIONS, UnreadableError
from .tree import (
    Call,
    Cases,
    Condition,
    E,
    Node,
    Numeral,
    OverRows,
    Power,
    Product,
    Sum,
    Symbol,
)

N = TypeVar("N", float, Decimal)
Point = Mapping[str, float | Sequence[float]]  # a symbol's value, or its value in each row

DIGITS = decimal.Context(prec=60, Emax=9999, Emin=-9999)
SLOW_OPERATION = 150  # what a decimal log or exp costs, in ordinary operations


class RowError(ValueError):
    """A row's variable stands outside any sum, or a sum's limits miss some rows."""


class Arithmetic(NamedTuple, Generic[N]):
    number: Callable[[str | float], N]
    ln: Callable[[N], N]
    exp: Callable[[N], N]


class Calculator:
    """Evaluates for one answer, and refuses once the work passes its limit."""

    def __init__(
        self, functions: Mapping[str, Callable[[float], float]], row_count: str
    ) -> None:
        self.functions = functions
        self.row_count = row_count
        self.operations = 0
        self._floats = Arithmetic[float](float, math.log, math.exp)
        self._decimals = Arithmetic[Decimal](
            DIGITS.create_decimal, self._costly(_ln), self._costly(Decimal.exp)
        )

    def quick(self, node: Node, point: Point, row: int | None = None) -> float:
        """Return the value in floats, or nan if it has none."""
        try:
            return _Evaluation(self, self._floats, point, row).value(node)
        except (ArithmeticError, ValueError):
            return math.nan

    def precise(self, node: Node, point: Point, row: int | None = None) -> Decimal | None:
        """Return the value to 60 digits, or None if it has none."""
        try:
            with decimal.localcontext(DIGITS):
                value = _Evaluation(self, self._decimals, point, row).value(node)
        except (ArithmeticError, ValueError):
            return None
        return value if value.is_finite() else None

    def row_fault(self, node: Node, point: Point) -> str:
        """Return "outside_sum" or "limits" if that is why there is no value."""
        try:
            _Evaluation(self, self._floats, point, None).value(node)
        except (ArithmeticError, ValueError) as error:
            return str(error) if isinstance(error, RowError) else ""
        return ""

    def spend(self, operations: int) -> None:
        self.operations += operations
        if self.operations > MAX_OPERATIONS:
            raise UnreadableError("too_much_work", limit=MAX_OPERATIONS)

    def _costly(self, function: Callable[[Decimal], Decimal]) -> Callable[[Decimal], Decimal]:
        known: dict[str, Decimal] = {}

        def remembered(x: Decimal) -> Decimal:
            if (key := str(x)) not in known:
                self.spend(SLOW_OPERATION)
                known[key] = function(x)
            return known[key]

        return remembered


def _ln(x: Decimal) -> Decimal:
    if x <= 0:
        raise ValueError
    return x.ln()


class _Evaluation(Generic[N]):
    def __init__(
        self, calculator: Calculator, arithmetic: Arithmetic[N], point: Point, row: int | None
    ) -> None:
        self.calculator = calculator
        self.number: Callable[[str | float], N] = arithmetic.number
        self.ln: Callable[[N], N] = arithmetic.ln
        self.exp: Callable[[N], N] = arithmetic.exp
        self.point = point
        self.only_row = row  # for a line that is about one row, whatever its letter
        self.rows: dict[str, int] = {}  # by letter; "" is that of the innermost sum

    def value(self, node: Node) -> N:
        self.calculator.spend(1)
        if isinstance(node, Symbol):
            return self._symbol(node)
        if isinstance(node, Numeral):
            return self.number(node.text)
        if isinstance(node, Sum):
            total = self.number(0)
            for sign, term in node.terms:
                total += self.value(term) if sign == "+" else -self.value(term)
            return total
        if isinstance(node, Product):
            total = self.number(1)
            for sign, factor in node.factors:
                total = (
                    total * self.value(factor) if sign == "*" else total / self.value(factor)
                )
            return total
        if isinstance(node, Power):
            if node.base == E:
                return self.exp(self.value(node.exponent))
            return self._power(self.value(node.base), self.value(node.exponent))
        if isinstance(node, Call):
            return self._call(node.function, *map(self.value, node.arguments))
        return self._cases(node) if isinstance(node, Cases) else self._over_rows(node)

    def _symbol(self, symbol: Symbol) -> N:
        if symbol.name == E.name:
            return self.exp(self.number(1))
        value = self.point[symbol.name]
        if isinstance(value, float | int):
            return self.number(value)
        if (row := self.rows.get(symbol.row, self.only_row)) is None:
            raise RowError("outside_sum")
        return self.number(value[row])

    def _power(self, base: N, exponent: N) -> N:
        if exponent == 0:
            return self.number(1)
        if abs(exponent) <= 1000 and exponent == int(exponent):
            self.calculator.spend(2)
            result: N = base ** abs(int(exponent))
            return result if exponent > 0 else 1 / result
        if base == 0 and exponent > 0:
            return base
        return self.exp(exponent * self.ln(base))

    def _call(self, function: str, x: N, *more: N) -> N:
        ln, exp = self.ln, self.exp
        match function:
            case "ln":
                return ln(x)
            case "exp":
                return exp(x)
            case "abs":
                return x if x >= 0 else -x
            case "log1p":
                return ln(1 + x)
            case "expm1":
                return exp(x) - 1
            case "log2" | "log10":
                return ln(x) / ln(self.number(function[3:]))
            case "sqrt":
                return self._power(x, self.number(0.5))
            case "sinh":
                return (exp(x) - exp(-x)) / 2
            case "cosh":
                return (exp(x) + exp(-x)) / 2
            case "tanh":
                return 1 - 2 / (exp(2 * x) + 1)
            case "atanh":
                return (ln(1 + x) - ln(1 - x)) / 2
            case "logaddexp":
                return ln(exp(x) + exp(more[0]))
        return self.number(self.calculator.functions[function](float(x)))

    def _holds(self, condition: Condition | None) -> bool:
        if condition is None:
            return True
        left, right = float(self.value(condition.symbol)), float(condition.value.text)
        order = "<" if left < right else ">" if left > right else "="
        return order != "=" if condition.relation == "!=" else order in condition.relation

    def _cases(self, node: Cases) -> N:
        for value, condition in node.branches:
            if self._holds(condition):
                return self.value(value)
        raise ValueError

    def _over_rows(self, node: OverRows) -> N:
        count = int(self._symbol(Symbol(self.calculator.row_count)))
        if node.limits:
            low, high = map(self.value, node.limits)
            if low not in (0, 1) or high - low + 1 != count:
                raise RowError("limits")
        outside, values = self.rows, []
        for row in range(count):
            self.rows = {**outside, "": row, node.row: row}
            if self._holds(node.condition):
                values.append(self.value(node.body))
        self.rows = outside
        total = self.number(1 if node.operator == "prod" else 0)
        for value in values:
            total = total * value if node.operator == "prod" else total + value
        return total / len(values) if node.operator == "mean" else total
