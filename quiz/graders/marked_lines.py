"""Give each line of an answer its mark, from the faults of its statements."""

from collections.abc import Sequence
from itertools import groupby

from ..maths.statement import Statement
from ..outcome import Fault, LineMark, MarkedLine


def marked_lines(
    answer: str, statements: Sequence[Statement], faults: Sequence[Fault]
) -> list[MarkedLine]:
    ordered = sorted(statements, key=lambda statement: statement.start)
    groups = [list(line) for _, line in groupby(ordered, lambda statement: statement.line)]
    lines: list[MarkedLine] = []
    for number, group in enumerate(groups, 1):
        fault, mark = _worst(group[0].line, faults), LineMark.TRUE
        if lines and lines[-1].mark in (LineMark.FALSE, LineMark.UNCHECKED):
            fault, mark = None, LineMark.UNCHECKED
        elif fault:
            mark = LineMark.FALSE if fault.is_sure else LineMark.UNCLEAR
        lines.append(MarkedLine(number, _typed(answer, group, groups), group, mark, fault))
    return lines


def _worst(line: int, faults: Sequence[Fault]) -> Fault | None:
    own = (fault for fault in faults if fault.statement and fault.statement.line == line)
    return min(own, key=lambda fault: (not fault.is_sure, fault.start), default=None)


def _typed(answer: str, group: list[Statement], groups: Sequence[list[Statement]]) -> str:
    """Return a line with the words around it, unless another shares them."""
    start, end = group[0].start, max(statement.tokens[-1].end for statement in group)
    first, last = answer.rfind("\n", 0, start) + 1, (answer + "\n").find("\n", end)
    shares = any(first <= other[0].start < last for other in groups if other is not group)
    return " ".join((answer[start:end] if shares else answer[first:last]).split())
