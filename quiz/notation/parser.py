"""Tokens to trees, by recursive descent. From the loosest binding to the tightest:

statement   side = side = ...
side        ratio, or cases: ratio if condition else side
ratio       sum : sum
sum         product + product - ...
product     signed * signed / signed ..., or with no sign between, left to right
signed      -power
power       operand ^ signed
operand     a number, a symbol, a bracket, |x|, a fraction, a function, a sum over rows
"""

from collections.abc import Callable

from .cursor import Cursor
from .errors import UnreadableError
from .spellings import ARGUMENT_COUNTS
from .sums import Range, depends_on_row, read_clause, read_generator, read_scripts
from .tokens import Token, Vocabulary
from .tree import (
    ONE,
    Call,
    Cases,
    Condition,
    E,
    Node,
    Power,
    Product,
    Statement,
    Sum,
    Symbol,
)

_STARTS_OPERAND = {"number", "variable", "name", "open", "frac", "function", "operator"}
_LOGS = {"ln", "log2", "log10"}


def _quotient(top: Node, bottom: Node) -> Node:
    return Product((("*", top), ("/", bottom)))


class Parser(Cursor):
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary, end: int) -> None:
        super().__init__(tokens, vocabulary, end)
        self.between_bars = False  # so the next | closes, rather than opens

    def statements(self, line: int) -> list[Statement]:
        found: list[Statement] = []
        while True:
            while self.accept("so", ","):
                pass
            if self.sees("end"):
                return found
            self._unbox()
            continues = bool(self.accept("="))
            sides = [*self._title(), self.side()]
            while self.accept("="):
                sides.append(self.side())
            found.append(Statement(tuple(sides), line, continues))
            if self.peek().kind not in ("so", ",", "end"):
                raise self.unexpected()

    def _unbox(self) -> None:
        r"""Drop braces that hold a whole statement, as those of \boxed{p = ...} do."""
        if self.peek().meaning == "{" and not self.sees("open", "close"):
            end = self.closing()
            if self.tokens[end + 1].kind in ("so", ",", "end"):
                del self.tokens[end], self.tokens[self.at]

    def _title(self) -> list[Node]:
        """Read the name in "loss: ..." or "likelihood L = ...", as if "=" followed it."""
        if self.sees("name", ":", "end"):
            del self.tokens[self.at + 1]
        elif self.sees("name", ":") or (
            self.sees("name") and self.peek(1).kind in ("name", "function", "operator")
        ):
            title = self.symbol()
            self.accept(":")
            return [title]
        return []

    def side(self) -> Node:
        value = self.ratio()
        branches: list[tuple[Node, Condition | None]] = []
        while self._accept_if():
            if self.accept("else"):  # "... otherwise"
                break
            branches.append((value, self.condition()))
            separated = self.accept(",")
            if not self.accept("else") and not separated:
                if len(branches) == 1:
                    raise UnreadableError("one_case", self.peek().column)
                return Cases(tuple(branches))
            self.accept(",")
            value = self.ratio()
        else:
            if branches and self.sees(",", "else"):
                self.take()
            if branches:
                self.accept("else")
        return Cases((*branches, (value, None))) if branches else value

    def _accept_if(self) -> bool:
        start = self.at
        self.accept(",")
        after_comma = self.at
        while self.sees("if") or self.sees("for", "variable", "="):
            self.take()
        if self.at == after_comma:
            self.at = start
        return self.at != start

    def ratio(self) -> Node:
        left = self.sum()
        return _quotient(left, self.sum()) if self.accept(":", "to") else left

    def sum(self) -> Node:
        return self._terms(self.product(), lambda: True)

    def _terms(self, first: Node, goes_on: Callable[[], bool]) -> Node:
        terms = [("+", first)]
        while self.peek().kind in ("+", "-") and goes_on():
            terms.append((self.take().kind, self.product()))
        return Sum(tuple(terms)) if len(terms) > 1 else first

    def product(self) -> Node:
        return self._factors(self.signed(), lambda: True)

    def _factors(self, first: Node, goes_on: Callable[[], bool]) -> Node:
        factors = [("*", first)]
        while (self.peek().kind in ("*", "/", "@") or self._sees_operand()) and goes_on():
            if self.accept("@"):
                self.descend()  # left for good: each @ wraps all that came before it
                factors = [("*", self._dot(Product(tuple(factors)), self.signed()))]
            elif sign := self.accept("*", "/"):
                factors.append((sign.kind, self.signed()))
            else:
                self._refuse_adjacent_numbers()
                factors.append(("*", self.power()))
        return Product(tuple(factors)) if len(factors) > 1 else factors[0][1]

    def _sees_operand(self) -> bool:
        kind = self.peek().kind
        return kind in _STARTS_OPERAND or (kind == "|" and not self.between_bars)

    def _refuse_adjacent_numbers(self) -> None:
        """Neither 1 2 nor the mixed number 1½ is a product."""
        numeric_fraction = self.sees("frac", "open", "number", "close")
        if self.tokens[self.at - 1].kind == "number" and self.tokens[self.at - 2].kind != "^":
            whole_bottom = numeric_fraction and [t.kind for t in self.tokens[self.at + 5 :][:2]]
            if self.sees("number") or whole_bottom == ["number", "close"]:
                raise UnreadableError("adjacent_numbers", self.peek().column)

    def signed(self) -> Node:
        if self.peek().kind not in ("+", "-"):
            return self.power()
        negative = False
        while sign := self.accept("+", "-"):
            negative ^= sign.kind == "-"
        return Sum((("-", self.power()),)) if negative else self.power()

    def power(self) -> Node:
        return self._raised(self.operand())

    def _raised(self, base: Node) -> Node:
        if method := self.accept("method"):
            base = self._over(method.meaning, base, Range())
        if not self.accept("^"):
            return base
        exponent = self._nested(self.signed)
        if isinstance(base, Symbol) and not base.row and (row := self.accept("row")):
            base = Symbol(base.name, row.meaning)  # p^{y_i}_i
        return Power(base, exponent)

    def _nested(self, read: Callable[[], Node]) -> Node:
        """Read one level further in. A bracket counts that level itself."""
        step = not self.sees("open")
        if step:
            self.descend()
        node = read()
        self.depth -= step
        return node

    def operand(self) -> Node:
        match self.peek().kind:
            case "number":
                return self.numeral()
            case "variable" | "name":
                return self.symbol()
            case "open":
                return self._enclosed(self.side)
            case "|":
                return Call("abs", (self._enclosed(self.sum),))
            case "frac":
                self.take()
                top, bottom = self._nested(self.operand), self._nested(self.operand)
                return _quotient(top, bottom)
            case "function":
                return self._call(self.take().meaning)
            case "operator":
                operator = self.take().meaning
                return self._nested(lambda: self._over_rows(operator))
        raise self.unexpected()

    def _enclosed(self, read: Callable[[], Node]) -> Node:
        self.descend()
        opener, outside = self.take(), self.between_bars
        self.between_bars = opener.kind == "|"
        node = read()
        if self.between_bars and not self.sees("|"):
            raise UnreadableError("unclosed", opener.column, found="|")
        self.expect("|" if self.between_bars else "close")
        self.between_bars = outside
        self.depth -= 1
        return node

    def _call(self, function: str) -> Node:
        if function == "ln" and self.accept("_"):
            base, call = self._nested(self.operand), self._nested(lambda: self._call("ln"))
            return call if base == E else _quotient(call, Call("ln", (base,)))
        if function == "sqrt" and self.peek().meaning == "[" and self.peek(3).meaning == "{":
            root = _quotient(ONE, self.operand())
            return Power(self.operand(), root)
        if not self.sees("open"):
            return self._applied(
                function, self._nested(lambda: self._juxtaposed(self.signed()))
            )
        spaced, call = self.peek().spaced, self._enclosed(lambda: self._arguments(function))
        if spaced and function in _LOGS and self.sees("^") and isinstance(call, Call):
            # Textbooks write log (1 - p)^y for the log of the power.
            return Call(function, (self._juxtaposed(self._raised(call.arguments[0])),))
        return call

    def _juxtaposed(self, first: Node) -> Node:
        """Read a function's argument without brackets, as in log 2p: up to a sign or function."""
        return self._nested(lambda: self._factors(first, self._sees_plain_factor))

    def _sees_plain_factor(self) -> bool:
        return self.peek().kind in ("variable", "open", "number")

    def _arguments(self, function: str) -> Node:
        if function == "where":
            condition = self.condition()
            self.expect(",")
            chosen = self.ratio()
            self.expect(",")
            return Cases(((chosen, condition), (self.ratio(), None)))
        arguments = [self.side()]
        while self.accept(","):
            arguments.append(self.side())
        return self._applied(function, *arguments)

    def _applied(self, function: str, *arguments: Node) -> Node:
        if len(arguments) not in ARGUMENT_COUNTS.get(function, (1,)):
            raise UnreadableError("arguments", self.peek().column, found=function)
        if function == "pow":
            return Power(*arguments)
        if function == "dot":
            return self._dot(*arguments)
        if function == "ln" and len(arguments) == 2:
            return _quotient(Call("ln", arguments[:1]), Call("ln", arguments[1:]))
        return Call(function, arguments)

    def _dot(self, left: Node, right: Node) -> Node:
        product = Product((("*", left), ("*", right)))
        return self._over("sum", product, Range()) if self.vocabulary.row_count else product

    def _over_rows(self, operator: str) -> Node:
        start = self.at
        rows = read_scripts(self, self.sum, lambda: self._nested(self.operand))
        is_call = self.at == start and self.peek().meaning == "(" and not self.peek().spaced
        if not self.sees("open"):
            body = self._factors(self.signed(), lambda: depends_on_row(self))
        else:
            body = bracket = self._enclosed(lambda: self._generated(rows))
            # Python's sum(...) ends at its bracket. Only a textbook writes sum(1 - y) ln(p).
            textbook = self.peek().text == "^" or self._sees_operand()
            if not is_call or (rows == Range() and textbook and depends_on_row(self)):
                body = self._factors(self._raised(bracket), lambda: depends_on_row(self))
            if body is bracket:  # the brackets say where the body ends
                return self._over(operator, body, rows)
        return self._over(operator, self._terms(body, lambda: depends_on_row(self, 1)), rows)

    def _generated(self, rows: Range) -> Node:
        """Read inside a sum's bracket, where Python names the rows after the body."""
        if self.peek().meaning == "[" and self.tokens[self.closing() + 1].kind == "close":
            return self._enclosed(lambda: self._generated(rows))
        body = self.side()
        if self.accept("for"):
            read_generator(self, rows, self.sum)
        while self.accept(","):
            read_clause(self, rows, self.sum)
        return body

    def _over(self, operator: str, body: Node, rows: Range) -> Node:
        return rows.around(operator, body, Symbol(self.vocabulary.row_count))
