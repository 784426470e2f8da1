r"""Read what a sum or product runs over, and how far its body reaches.

Written mathematics gives a sum no closing bracket. We read it as people do: the
body takes in what follows for as long as that depends on the row.
"""

from collections.abc import Callable
from dataclasses import dataclass

from .cursor import Cursor
from .errors import UnreadableError
from .tree import ONE, ZERO, Condition, Node, OverRows, Sum, Symbol, walk

ROW_LETTERS = ("i", "j", "k", "n", "t")
_ENDS_TERM = {"+", "-", "=", ":", ",", "so", "if", "else", "for", "end", "operator"}

Read = Callable[[], Node]


@dataclass
class Range:
    """Which rows a sum runs over, as far as it has said."""

    row: str = ""
    low: Node | None = None
    high: Node | None = None
    condition: Condition | None = None

    def around(self, operator: str, body: Node, count: Symbol) -> OverRows:
        row, limits = self.row, None
        if not row and self.condition:
            row = self.condition.symbol.row
        if not row:
            row = next((n.row for n in walk(body) if isinstance(n, Symbol) and n.row), "i")
        if self.low or self.high:
            limits = self.low or ONE, self.high or count
        return OverRows(operator, body, row, limits, self.condition)


def read_scripts(cursor: Cursor, expression: Read, operand: Read) -> Range:
    """Read _i, _{i=1}^m, _{y_i=1}, (i=1..m), over i and the like, in either order."""
    rows = Range()
    if cursor.accept("^"):
        rows.high = operand()
    if cursor.peek().text == "over":
        cursor.take()
    if cursor.sees("row") or cursor.sees("letter"):
        rows.row = cursor.take().meaning
        if cursor.sees("=", "number", "^") or cursor.sees("=", "number", "to"):
            cursor.take()
            rows.low = cursor.numeral()
    elif cursor.accept("_") or _sees_range_in_brackets(cursor):
        bracketed = cursor.accept("open")
        read_clause(cursor, rows, expression if bracketed else cursor.numeral)
        while bracketed and cursor.accept(",", ":", "|"):
            read_clause(cursor, rows, expression)
        if bracketed:
            cursor.expect("close")
    if rows.high is None and cursor.accept("^", "to"):
        rows.high = operand()
    return rows


def _sees_range_in_brackets(cursor: Cursor) -> bool:
    return (
        cursor.sees("open", "letter")
        or cursor.sees("open", "variable", "=", "number")
        or cursor.sees("open", "variable", "row", "=")
    )


def read_clause(cursor: Cursor, rows: Range, expression: Read) -> None:
    """Read one of: i, i = 1, i = 1..m, a lone lower or upper limit, y_i = 1."""
    if rows.low is not None and cursor.peek(1).kind not in ("row", "=", "relation"):
        rows.high = expression()
    elif cursor.peek().text in ROW_LETTERS:
        rows.row = cursor.take().text
        if cursor.accept("="):
            rows.low = expression()
            if cursor.accept("to"):
                rows.high = expression()
    elif cursor.sees("number"):
        rows.low = cursor.numeral()
    else:
        rows.condition = cursor.condition()


def read_generator(cursor: Cursor, rows: Range, expression: Read) -> None:
    """Read Python's i in range(m), or y, p in zip(y, p), with an optional condition."""
    if cursor.peek().text in ROW_LETTERS:
        rows.row = cursor.take().text
        for kind in ("in", "range", "open"):
            cursor.expect(kind)
        rows.low, stop = ZERO, expression()
        if cursor.accept(","):
            rows.low, stop = stop, expression()
        rows.high = Sum((("+", stop), ("-", ONE)))
        cursor.expect("close")
    else:
        column, targets = cursor.peek().column, _names(cursor)
        cursor.expect("in")
        cursor.expect("zip")
        if _names(cursor) != targets:
            raise UnreadableError("zip_order", column)
    if cursor.accept("if"):
        rows.condition = cursor.condition()


def _names(cursor: Cursor) -> list[str]:
    bracketed = cursor.accept("open")
    names = [cursor.symbol().name]
    while cursor.accept(","):
        names.append(cursor.symbol().name)
    if bracketed:
        cursor.expect("close")
    return names


def depends_on_row(cursor: Cursor, ahead: int = 0) -> bool:
    """Say whether the rest of this term uses a row's variable before any sum of its own."""
    variables, depth = cursor.vocabulary.variables, 0
    for at in range(cursor.at + ahead, len(cursor.tokens)):
        token = cursor.tokens[at]
        depth += (token.kind == "open") - (token.kind == "close")
        if depth < 0 or token.kind == "operator" or (depth == 0 and token.kind in _ENDS_TERM):
            break
        if token.meaning in variables and token.meaning != cursor.vocabulary.row_count:
            return True
    return False
