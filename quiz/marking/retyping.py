"""The likely retypings of a line that fails: other characters, other brackets, other line ends."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise, product
from typing import NamedTuple

from ..maths.statement import Statement
from ..maths.tokens import (
    ENDS_OPERAND,
    SCRIPT,
    SIGN,
    STARTS_OPERAND,
    Kind,
    Token,
    outermost,
    own_level,
    partners,
)

MOST_JOINED = 2  # line ends, on each side of a statement
MOST_BRACKETINGS = 6

_LINE_END = re.compile(
    r"(?<=[^\s.;$\\])[^\S\n]*\n(?=[^\S\n]*[^\s$])(?![^\n=:]*\w:|\s*[A-Z][a-z]+ )"
)
_FRAGMENT = re.compile(
    r"=.*[^\s.,;:$\\](\n)(?![^\n]*(?<!\\)\b[A-Za-z]{5})(?:[^\n=$]|(?<=[{(]\w)=)+$", re.M
)
# What people type, and what they may have meant.
_RESPELLINGS = {
    r"\b[I1|]n(?= ?[(\[a-zL])": "ln",
    r"(?<=[\w)\]] )[xX.](?= [\w(\[])|(?<=[)\d])[x.](?=\()|(?<=\))[x.](?=\w)": "*",
    r"(?<=[^\W_])[‘´`ʹʼ′‛ˊ](?= ?[=(])": "'",
    r"\b(log|ln)(?=\([^()]*\)(?:\^|\*\*))": r"\1 ",  # the textbook's log of a power
    r"\(([nNm]) +([a-z])\)": r"C(\1, \2)",
    r"\b(?:[LR]\.?H\.?S\.?|[A-Z]?[a-z]{3,}) *=(?=[^=]+=)|\b[LR]HS *=": "",  # a label
    r"= *\(\d\)(?: *[-+*/x·×]? *\(\d\))+ *(?==)": "",  # the numbers of earlier lines
}
_ENDS_A_SIDE = {Kind.EQUALS, Kind.CLOSE, Kind.RELATION, Kind.COMMA, Kind.IF}


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Retyping(NamedTuple):
    edits: Sequence[Edit]
    cause: str  # why the line is unclear if it then holds; empty if it is simply true
    respelt: Statement | None = None  # the statement to quote, if its characters change


def edited(text: str, edits: Sequence[Edit]) -> tuple[str, list[int]]:
    """Return the changed text, and for each of its characters the place that it came from."""
    changed = ""
    places: list[int] = []
    done = 0
    for start, end, new in sorted(edits):
        start = max(start, done)
        changed += text[done:start] + new
        places += range(done, start)
        places += [start if end > start or new == "(" else start - 1] * len(new)
        done = max(end, done)
    return changed + text[done:], [*places, *range(done, len(text) + 1)]


def respellings(answer: str, statement: Statement) -> Iterator[Retyping]:
    """Yield each habit corrected throughout the statement, and then in each place alone."""
    end = statement.tokens[-1].end
    for pattern, meant in _RESPELLINGS.items():
        found = re.compile(pattern).finditer(answer, statement.start, end)
        edits = [Edit(*match.span(), match.expand(meant)) for match in islice(found, 8)]
        if edits:
            yield Retyping(edits, "did_you_mean", statement)
        if len(edits) > 1:
            yield from (Retyping([edit], "did_you_mean", statement) for edit in edits[:3])
            # The last x may be the feature.
            yield Retyping(edits[:-1], "did_you_mean", statement)


def bracketings(statement: Statement) -> Iterator[Retyping]:
    """Yield the statement with brackets round one denominator, and then round all of them."""
    denominators = list(_denominators(statement.tokens))
    shortest = [edit for each in denominators for edit in each[0]]
    choices = [choice for each in denominators for choice in each]
    if len(denominators) > 1:
        choices.append(shortest)
    yield from (
        Retyping(edits, "did_you_mean", statement) for edits in choices[-MOST_BRACKETINGS:]
    )


def _denominators(tokens: Sequence[Token]) -> Iterator[list[list[Edit]]]:
    """For each slash, yield the shortest and the longest way to bracket more than one item."""
    pairs = partners(tokens)
    for at, (slash, first) in enumerate(pairwise(tokens)):
        is_derivative = first.text == "d" or first.kind is Kind.PARTIAL
        if slash.kind is not Kind.DIVIDE or is_derivative:
            continue
        if ends := list(_ends_of_denominator(tokens, pairs, at + 1)):
            opening = Edit(first.start, first.start, "(")
            yield [[opening, Edit(end, end, ")")] for end in dict.fromkeys([ends[0], ends[-1]])]


def _ends_of_denominator(
    tokens: Sequence[Token], pairs: Mapping[int, int], start: int
) -> Iterator[int]:
    """A denominator may end at a space or a sign for times. One in brackets takes in no term."""
    stops = _ENDS_A_SIDE | SIGN if tokens[start].kind is Kind.OPEN else _ENDS_A_SIDE
    places = [*own_level(pairs, start, len(tokens)), len(tokens)]
    operands = 0
    for place, following in pairwise(places):
        is_script = tokens[place - 1].kind in SCRIPT
        if tokens[place].kind in STARTS_OPERAND and not is_script:
            operands += 1
        last = tokens[following - 1]
        after = tokens[following] if following < len(tokens) else None
        is_final = after is None or after.kind in stops
        is_parted = after is not None and (after.gap or after.kind is Kind.TIMES)
        if operands > 1 and last.kind in ENDS_OPERAND and (is_final or is_parted):
            yield last.end
        if is_final:
            return


def lost_line_ends(answer: str, statement: Statement) -> Iterator[Retyping]:
    """Jupyter turns the line ends of a paste into spaces."""
    outer = list(outermost(statement.tokens))
    equals = [at for at, token in enumerate(outer) if token.kind is Kind.EQUALS]
    if len(equals) < 2 or "\n" in answer[statement.start :].strip():
        return
    for before, token in pairwise(outer[equals[0] + 1 : equals[1]]):
        may_end = (
            before.kind in ENDS_OPERAND | {Kind.OPEN} and answer[token.start - 1].isspace()
        )
        if may_end and token.kind in STARTS_OPERAND | {Kind.MINUS}:
            yield _replacing([token.start - 1], "\n", "")


def other_layouts(answer: str, statement: Statement) -> Iterator[Retyping]:
    """A dash may be a bullet, and a line end may or may not stand inside a formula."""
    start, end = statement.start, statement.tokens[-1].end
    if statement.tokens[0].kind is Kind.MINUS and statement.tokens[1].gap:
        yield _replacing([start], " ", "bullet")
    for inside in re.finditer(r"\n", answer[start:end]):
        yield _replacing([start + inside.start()], ";", "wrapped")
    yield from (_replacing(places, " ", "wrapped") for places in _joins(answer, start, end))
    if answer.strip().count("\n") == 1 and "#" not in answer and answer.count("=") < 2:
        yield _replacing([answer.rstrip().rindex("\n")], " ", "wrapped")


def joined_fragments(answer: str) -> Iterator[Retyping]:
    """A mark may be missing only because the rest of an equation stands on the next line."""
    return (
        _replacing([found.start(1)], " ", "wrapped") for found in _FRAGMENT.finditer(answer)
    )


def _replacing(places: Sequence[int], character: str, cause: str) -> Retyping:
    return Retyping([Edit(place, place + 1, character) for place in places], cause)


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
