"""Write a tree as text that can be read in only one way."""

from collections.abc import Sequence
from itertools import groupby

from .tree import (
    Call,
    Cases,
    Condition,
    Node,
    Numeral,
    OverRows,
    Power,
    Product,
    Statement,
    Sum,
    Symbol,
)


def show_answer(statements: Sequence[Statement]) -> str:
    lines = groupby(statements, lambda statement: statement.line)
    return "\n".join(" => ".join(map(_statement, line)) for _, line in lines)


def _statement(statement: Statement) -> str:
    bracket_cases = (Cases,) if len(statement.sides) > 1 else ()
    sides = " = ".join(_bracketed(side, *bracket_cases) for side in statement.sides)
    return f"= {sides}" if statement.continues else sides


def show(node: Node) -> str:
    match node:
        case Numeral(text):
            return text
        case Symbol(name, row):
            return f"{name}_{row}" if row else name
        case Call(function, arguments):
            return f"{function}({', '.join(_bracketed(item, Cases) for item in arguments)})"
        case Power(base, exponent):
            compound = Sum, Product, Power, Cases, OverRows
            return (
                f"{_bracketed(base, Call, *compound)}^{_bracketed(exponent, Call, *compound)}"
            )
        case Sum(terms):
            return _sum(terms)
        case Product(factors):
            return _product(factors)
        case Cases(branches):
            return " else ".join(
                _bracketed(value, Cases) + (f" if {_condition(when)}" if when else "")
                for value, when in branches
            )
        case OverRows():
            return _over_rows(node)


def _bracketed(node: Node, *kinds: type) -> str:
    return f"({show(node)})" if isinstance(node, kinds) else show(node)


def _sum(terms: Sequence[tuple[str, Node]]) -> str:
    if len(terms) == 1:
        return "-" + _bracketed(terms[0][1], Sum, Product, Power, Cases)
    shown = []
    for i, (sign, term) in enumerate(terms):
        quotient = isinstance(term, Product) and any(s == "/" for s, _ in term.factors)
        leading_minus = i == 0 and _is_negation(term)
        bare = leading_minus or not (quotient or isinstance(term, Sum | Cases | OverRows))
        shown.append(f"{sign} {show(term)}" if bare else f"{sign} ({show(term)})")
    return " ".join(shown).removeprefix("+ ")


def _product(factors: Sequence[tuple[str, Node]]) -> str:
    text, after_division = "", False
    for sign, factor in factors:
        shown = _bracketed(factor, Sum, Product, Cases, OverRows)
        if not text:
            text = show(factor) if _is_negation(factor) else shown
        else:
            text = f"({text}) {sign} {shown}" if after_division else f"{text} {sign} {shown}"
        after_division = sign == "/"
    return text


def _is_negation(node: Node) -> bool:
    return isinstance(node, Sum) and len(node.terms) == 1


def _condition(condition: Condition) -> str:
    return f"{show(condition.symbol)} {condition.relation} {show(condition.value)}"


def _over_rows(node: OverRows) -> str:
    below, above = node.row, ""
    if node.limits:
        low, high = node.limits
        below += f"={show(low)}"
        above = f"^{{{show(high)}}}"
    if node.condition:
        below += f", {_condition(node.condition)}"
    script = below if below == node.row else f"{{{below}}}"
    return f"{node.operator}_{script}{above} ({show(node.body)})"
