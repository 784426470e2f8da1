"""What a grader decides, and the comparisons that the graders share."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from ..notation.evaluate import Calculator, Point
from ..notation.layout import read
from ..notation.tokens import Vocabulary
from ..notation.tree import Node, Numeral, Statement, mentions, walk

TOLERANCE = 1e-13  # relative; the true values are good to about 1e-15
LOOSE = 1e-9  # for values that pass through a label, and so through floats
MOST_OWN_NUMBERS = 8
NOISE = 1e-40  # what 60-digit arithmetic may leave of an exact 0


class Verdict(StrEnum):
    CORRECT = "correct"
    INCORRECT = "incorrect"
    UNREADABLE = "unreadable"


class Fault(NamedTuple):
    """Why a readable answer is incorrect."""

    key: str  # in the part's own section of the catalogue, or else under "feedback"
    details: Mapping[str, object] = {}
    line: int | None = None
    unfinished: bool = False  # nothing is false, but a derivation has a step to go


def close(value: float, truth: float, tolerance: float = LOOSE) -> bool:
    """Compare two values; nan is close to nothing."""
    return abs(value - truth) <= tolerance * (abs(truth) or 0.01)


def agrees(
    calculator: Calculator, node: Node, point: Point, truth: float, row: int | None = None
) -> bool:
    """Say whether an expression has this value. Rounding in floats never counts against it."""
    if close(calculator.quick(node, point, row), truth, TOLERANCE):
        return True
    value = calculator.precise(node, point, row)
    return value is not None and close(float(value), truth, TOLERANCE)


def is_written_out(node: Node, vocabulary: Vocabulary) -> bool:
    return not mentions(node) & vocabulary.labels


def own_numbers(*nodes: Node) -> list[float]:
    """Return places to test that an answer suggests: (p - 0.3) / (p - 0.3) fails nowhere else."""
    numerals = (inner for node in nodes for inner in walk(node) if isinstance(inner, Numeral))
    numbers = [n for n in dict.fromkeys(float(text) for (text,) in numerals) if n not in (0, 1)]
    return [v for n in numbers[:MOST_OWN_NUMBERS] for v in (n, -n, 1 / n, -1 / n)]


@cache
def known(text: str, vocabulary: Vocabulary) -> tuple[Node, ...]:
    """Read the sides of a formula that is part of a question."""
    return read(text, vocabulary)[0].sides


def chains(statements: Sequence[Statement]) -> Iterator[Statement]:
    """Give each statement that begins with "=" the first and last sides of the one before."""
    before: tuple[Node, ...] = ()
    for statement in statements:
        sides = (*before, *statement.sides) if statement.continues else statement.sides
        yield statement._replace(sides=sides)
        before = (sides[0], sides[-1])[: len(sides)]


def distinct(value: float, truth: float) -> Mapping[str, str]:
    """Show a value and the truth, with enough digits to tell them apart."""
    digits = next((n for n in range(4, 17) if f"{value:.{n}g}" != f"{truth:.{n}g}"), 17)
    return {"value": f"{value + 0.0:.{digits}g}", "truth": f"{truth + 0.0:.{digits}g}"}


def where(values: Mapping[str, float]) -> str:
    def shown(value: float) -> str:
        return f"{value:.4g}" if not 0.99 < value < 1 else f"1 - {1 - value:.3g}"

    return ", ".join(f"{name} = {shown(value)}" for name, value in values.items())
