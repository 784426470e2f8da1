"""The shapes that an expression can take."""

from collections.abc import Iterator
from typing import NamedTuple


class Numeral(NamedTuple):
    text: str  # as float() reads it, with the digits as typed


class Symbol(NamedTuple):
    name: str
    row: str = ""  # the i of p_i


class Sum(NamedTuple):
    terms: tuple[tuple[str, "Node"], ...]  # each after "+" or "-"


class Product(NamedTuple):
    factors: tuple[tuple[str, "Node"], ...]  # each after "*" or "/", from left to right


class Power(NamedTuple):
    base: "Node"
    exponent: "Node"


class Call(NamedTuple):
    function: str
    arguments: tuple["Node", ...]


class Condition(NamedTuple):
    symbol: Symbol
    relation: str  # "=", "!=", "<", "<=", ">" or ">="
    value: Numeral


class Cases(NamedTuple):
    """The first branch whose condition holds. None holds always."""

    branches: tuple[tuple["Node", Condition | None], ...]


class OverRows(NamedTuple):
    operator: str  # "sum", "prod" or "mean"
    body: "Node"
    row: str
    limits: tuple["Node", "Node"] | None = None
    condition: Condition | None = None


Node = Numeral | Symbol | Sum | Product | Power | Call | Cases | OverRows
ZERO, ONE, E = Numeral("0"), Numeral("1"), Symbol("e")


class Statement(NamedTuple):
    """Expressions joined by equals signs, or one on its own."""

    sides: tuple[Node, ...]
    line: int  # from 1
    continues: bool  # it began with "=", so it carries on the statement before it


def walk(node: Node) -> Iterator[Node]:
    """Yield a node and every node inside it."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        match node:
            case Sum(items) | Product(items):
                waiting += [item for _, item in items]
            case Power(base, exponent):
                waiting += [base, exponent]
            case Call(_, arguments):
                waiting += arguments
            case Cases(branches):
                waiting += [value for value, _ in branches]
                waiting += [condition.symbol for _, condition in branches if condition]
            case OverRows(_, body, _, limits, condition):
                waiting += [body, *(limits or ())] + ([condition.symbol] if condition else [])


def conditions(node: Node) -> Iterator[Condition]:
    for inner in walk(node):
        if isinstance(inner, Cases):
            yield from (condition for _, condition in inner.branches if condition)


def mentions(node: Node) -> set[str]:
    """Return the symbols and functions that an expression uses."""
    return {
        inner.name if isinstance(inner, Symbol) else inner.function
        for inner in walk(node)
        if isinstance(inner, Symbol | Call)
    }
