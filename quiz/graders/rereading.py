"""Before a line is called false, try the other fair readings of its layout.

Each is the answer with some characters changed, so that every place stays the same.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, product
from typing import NamedTuple

from ..maths.statement import Statement
from ..maths.tokens import ENDS_OPERAND, STARTS_OPERAND, Kind, outermost
from ..maths.unreadable import UnreadableError
from ..outcome import LineMark, MarkedLine, Outcome, doubt

MOST_JOINED = 2  # line ends, on each side of a statement

_LINE_END = re.compile(
    r"(?<=[^\s.;$\\])[^\S\n]*\n(?=[^\S\n]*[^\s$])(?![^\n=:]*\w:|\s*[A-Z][a-z]+ )"
)


_FRAGMENT = re.compile(
    r"=.*[^\s.,;:$\\](\n)(?![^\n]*(?<!\\)\b[A-Za-z]{5})(?:[^\n=$]|(?<=[{(]\w)=)+$", re.M
)

Marker = Callable[[str], Outcome]


class Rereading(NamedTuple):
    places: Sequence[int]
    character: str
    cause: str  # why the line is unclear if it then holds; empty if it is simply true


def fairest(answer: str, mark: Marker, try_out: Marker) -> Outcome:
    """Mark an answer. A false line that holds under another reading is not called false."""
    outcome, doubts = mark(answer), dict[int, str]()
    with suppress(UnreadableError):  # there is a limit to the work
        while found := _better(outcome, try_out):
            place, cause, other = found
            outcome, doubts[place] = mark(other.answer), cause
    if not doubts:
        return outcome
    lines = list(outcome.lines)
    for place, cause in doubts.items():
        at = _line_at(outcome, place) or lines[-1]
        if cause and at.mark is LineMark.TRUE:
            fault = doubt(UnreadableError(cause), at.statements[-1])
            lines[at.number - 1] = at._replace(mark=LineMark.UNCLEAR, fault=fault)
    return outcome._replace(answer=answer, lines=lines)


def _better(outcome: Outcome, mark: Marker) -> tuple[int, str, Outcome] | None:
    """Return a place, the cause of doubt there, and the outcome of a reading that does better."""
    if not (problem := outcome.problem):
        return None
    text, flawed = outcome.answer, problem.statement
    rereadings = _rereadings(text, flawed, problem.is_sure) if flawed else _fragments(text)
    for places, character, cause in rereadings:
        other = mark("".join(character if at in places else c for at, c in enumerate(text)))
        start = flawed.start if flawed else places[0]
        holds = flawed and (line := _line_at(other, start)) and line.mark is LineMark.TRUE
        if not other.problem or (holds and other.problem.start > start):
            return start, cause, other
    return None


def _fragments(text: str) -> Iterator[Rereading]:
    """A milestone may be missing because the rest of an equation stands on the next line."""
    return (Rereading([found.start(1)], " ", "wrapped") for found in _FRAGMENT.finditer(text))


def _line_at(outcome: Outcome, place: int) -> MarkedLine | None:
    later = (line for line in outcome.lines if line.statements[-1].tokens[-1].end > place)
    return next(later, None)


def _rereadings(text: str, statement: Statement, is_false: bool) -> Iterator[Rereading]:
    start, end = statement.start, statement.tokens[-1].end
    outer = list(outermost(statement.tokens))
    equals = [at for at, token in enumerate(outer) if token.kind is Kind.EQUALS]
    if equals[1:] and "\n" not in text[start:].strip():  # Jupyter makes spaces of line ends
        for before, token in pairwise(outer[equals[0] + 1 : equals[1]]):
            may_end = (
                before.kind in ENDS_OPERAND | {Kind.OPEN} and text[token.start - 1].isspace()
            )
            if may_end and token.kind in STARTS_OPERAND | {Kind.MINUS}:
                yield Rereading([token.start - 1], "\n", "")
    if not is_false:
        return
    if statement.tokens[0].kind is Kind.MINUS and statement.tokens[1].gap:
        yield Rereading([start], " ", "bullet")
    for inside in re.finditer(r"\n", text[start:end]):
        yield Rereading([start + inside.start()], ";", "wrapped")
    yield from (Rereading(places, " ", "wrapped") for places in _joins(text, start, end))
    if text.strip().count("\n") == 1 and "#" not in text and text.count("=") < 2:
        yield Rereading([text.rstrip().rindex("\n")], " ", "wrapped")


def _joins(text: str, start: int, end: int) -> Iterator[list[int]]:
    """Yield runs of line ends around a statement. Only one may stand between two equations."""
    ends = [found.start() for found in re.finditer("\n", text)]
    wraps = {found.end() - 1 for found in _LINE_END.finditer(text)}
    wraps -= {found.end() for found in re.finditer("#.*", text)}
    first, last = bisect(ends, start), bisect(ends, end - 1)
    lines = text.split("\n")
    for back, on in product(range(min(first, MOST_JOINED) + 1), range(MOST_JOINED + 1)):
        places = ends[first - back : last + on]
        equations = sum("=" in line for line in lines[first - back : last + on + 1])
        are_wraps = places and last + on <= len(ends) and wraps.issuperset(places)
        if are_wraps and (equations < 2 or len(places) == 1):
            yield places
