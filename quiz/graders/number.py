"""Judge a number: exact, or rounded rightly to at least three significant digits.

In shown working, each link may carry the rounding of the digits typed in it.
"""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from math import isnan

from ..maths.parser import Parser
from ..maths.plain import show
from ..maths.statement import Statement
from ..maths.tokens import partners
from ..maths.tree import Named, Node, Numeral, Sum, Symbol, every, replaced, walk
from ..maths.unreadable import UnreadableError
from ..names.conventions import USUAL_LETTERS
from ..names.following import Step
from ..names.samples import NOISE, close
from ..outcome import Fault
from .short_answer import ShortAnswerGrader

FEWEST_DIGITS = 3
FLOAT_ERROR = 1e-15  # relative, in a float as Python prints it
MOST_CARRIED = 0.02  # relative: what rounding inside an expression may come to


class NumberGrader(ShortAnswerGrader):
    entry, takes = "number", (*ShortAnswerGrader.takes, "tolerance")

    def model_answer(self) -> str:
        working = self.glossary.formula(self.part.answer["en"])
        value = self.sampler.quick(self.glossary.value, self.sampler.points[0])
        is_exact = float(f"{value:.4g}") == round(value, 12)
        digits = f"{value:.4g}" if is_exact else f"{value:#.4g}"
        return show(working) if isinstance(working, Numeral) else f"{show(working)} = {digits}"

    def prepared(self, statements: list[Statement]) -> list[Statement]:
        statements = [self._unglossed(_as_update(s)) if s.sides else s for s in statements]
        return super().prepared(statements)

    def explain(self, step: Step) -> Fault:
        """If the working is right and a later number is not, only the arithmetic slipped."""
        written = list(filter(self.glossary.is_written_out, step.sides))
        for working, result in pairwise(written):
            is_right = not _digits(working) and self._is_enough(working)
            if is_right and not (self.equal(working, result) or self._is_near(result, working)):
                details = {"working": show(working)[:60], "result": show(result)[:60]}
                return Fault("arithmetic", details)
        return super().explain(step)

    def _unglossed(self, statement: Statement) -> Statement:
        """Read 1:2 (0.5) as the same value twice, and not as a product."""
        tokens = statement.tokens
        for at, end in partners(tokens).items():
            if at and end == len(tokens) - 1 and tokens[at].gap:
                try:
                    head = Parser(tokens[:at], USUAL_LETTERS).sides()
                    gloss = Parser(tokens[at:], USUAL_LETTERS).sides()
                except UnreadableError:
                    break
                if self._is_near(head[-1], gloss[0]):
                    title = statement.sides[: len(statement.sides) - len(head)]
                    return statement._replace(sides=(*title, *head, *gloss))
        return statement

    def equal(self, a: Node, b: Node) -> bool:
        allowed = max(self._rounding(a) + self._rounding(b), self.part.tolerance)
        return abs(self._value(a) - self._value(b)) <= allowed + 1e-12 * abs(self._value(a))

    def _is_near(self, a: Node, b: Node) -> bool:
        return close(self._value(a), self._value(b), 0.01)

    def check(self, sides: Sequence[Node]) -> Fault | None:
        written = list(filter(self.glossary.is_written_out, sides))
        values = [side for side in written if not isinstance(side, Named)]
        workings = [self.target, *(side for side in values if not _digits(side))]
        for side in values:
            if not any(self.equal(side, other) for other in workings if other is not side):
                return self.explain_side(side)
        if not written or any(map(self._is_enough, written)):
            return None
        return self.explain_side(written[-1])

    def explain_side(self, side: Node) -> Fault:
        if isnan(value := self._value(side)):
            return Fault("no_value")
        if _digits(side) and _digits(side) < FEWEST_DIGITS and self.equal(side, self.target):
            return Fault("more_digits", {"digits": FEWEST_DIGITS})
        if self._is_near(side, self.target):
            return Fault("nearly")

        def fits(mistake: Sequence[Node]) -> bool:
            rounds = _digits(side) > 1 and self.equal(side, mistake[-1])
            return rounds or close(value, self._value(mistake[-1]), 0.002)

        found = self.recognise([side], fits)
        return found or Fault("wrong_number", {"value": f"{value:.4g}"})

    def _value(self, node: Node) -> float:
        value = self.sampler.precise(node, self.sampler.points[0])
        return float("nan" if value is None else value)

    def _rounding(self, node: Node) -> float:
        """Return how far the value may be out, if its decimals are rounded."""
        if _digits(node):
            return _half_unit(every(Numeral, node)[0])
        given = {Decimal(numeral.text) for numeral in every(Numeral, self.glossary.value)}
        value, total = self._value(node), 0.0
        for numeral in dict.fromkeys(every(Numeral, node)):
            typed = Decimal(numeral.text)
            if _digits(numeral) > 1 and not {typed, 1 - typed} & given:
                moved = Numeral(repr(float(typed) + _half_unit(numeral)))
                total += abs(self._value(replaced(node, numeral, moved)) - value)
        return min(1.05 * total, MOST_CARRIED * abs(value))

    def _is_enough(self, side: Node) -> bool:
        """Say whether a side would do as the whole answer."""
        point = self.sampler.points[0]
        value, truth = (self.sampler.precise(node, point) for node in (side, self.target))
        if value is None or truth is None:
            return False
        if self.part.tolerance:
            return abs(value - truth) <= Decimal(str(self.part.tolerance))
        if not close(float(value), float(truth), 0.01):
            return False
        if _digits(side) >= FEWEST_DIGITS:
            printed = Decimal(repr(float(value))) == value
            if printed and close(float(value), float(truth), FLOAT_ERROR):
                return True
            return abs(value - truth) <= Decimal(self._rounding(side))
        return abs(value - truth) <= NOISE * (1 + abs(truth))


def _as_update(statement: Statement) -> Statement:
    """In w = w - 0.1, the name on the left is the new w."""
    first, *rest = statement.sides
    if isinstance(first, Symbol) and first not in rest and first in walk(*rest):
        return statement._replace(sides=(first._replace(primes=1), *rest))
    return statement


def _digits(node: Node) -> int:
    """Count the significant digits of a decimal, perhaps negative; for anything else, 0."""
    if isinstance(node, Sum) and len(node.terms) == 1:
        node = node.terms[0][1]
    if not isinstance(node, Numeral) or not (typed := Decimal(node.text)):
        return 0
    _, digits, last_place = typed.as_tuple()
    may_be_rounded = int(last_place) < 0 or len(digits) >= FEWEST_DIGITS
    return len(digits) if may_be_rounded and abs(int(last_place)) < 100 else 0


def _half_unit(numeral: Numeral) -> float:
    return float(10.0 ** int(Decimal(numeral.text).as_tuple().exponent)) / 2
