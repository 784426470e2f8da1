"""Grade one answer: read it, hand it to its part's grader, and put the outcome into words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .catalogue import Catalogue
from .graders import calculation, formula, inversion, stages
from .graders.choice import read_choice
from .graders.judgement import Fault, Verdict
from .notation.errors import UnreadableError
from .notation.evaluate import Calculator
from .notation.layout import read
from .notation.reading import show_answer
from .notation.tree import Statement
from .parts import Calculation, Choice, Formula, Inversion, Part, Stages
from .questions import PARTS


@dataclass(frozen=True)
class Grade:
    verdict: Verdict
    reading: str  # the answer as understood, bracketed; empty if it was unreadable
    feedback: str
    first_wrong_line: int | None  # from 1, if a line of a derivation is false


class Outcome(NamedTuple):
    """A grade before it is worded."""

    reading: str
    problem: Fault | UnreadableError | None


def grade(part_id: str, answer: str, variant: int = 0, lang: str = "en") -> Grade:
    """Judge an answer to one part. A derivation is one string, with a line for each step."""
    if part_id not in PARTS:
        raise ValueError(f"there is no part {part_id!r}; the parts are {', '.join(PARTS)}")
    if variant < 0:
        raise ValueError(f"the variant must be 0 or more, not {variant}")
    part, catalogue = PARTS[part_id], Catalogue(lang)
    reading, problem = examine(part, answer, variant)
    if problem is None:
        return Grade(Verdict.CORRECT, reading, catalogue.say("feedback", "correct"), None)
    if isinstance(problem, UnreadableError):
        return Grade(Verdict.UNREADABLE, "", catalogue.unreadable(problem), None)
    feedback = f"{catalogue.fault(part, problem)} {catalogue.reread(part)}"
    return Grade(Verdict.INCORRECT, reading, feedback, problem.line)


def examine(part: Part, answer: str, variant: int) -> Outcome:
    try:
        if isinstance(part, Choice):
            letter, option = read_choice(part, answer, variant)
            return Outcome(
                letter, None if option == part.options[0] else Fault(f"not_{option}")
            )
        statements = read(answer, part.vocabulary)
        problem = _judge(part, statements, variant)
        return Outcome(show_answer(statements), problem)
    except UnreadableError as error:
        return Outcome("", error)


def _judge(
    part: Formula | Calculation | Inversion | Stages,
    statements: Sequence[Statement],
    variant: int,
) -> Fault | None:
    calculator = Calculator(part.functions, part.vocabulary.row_count)
    match part:
        case Formula():
            return formula.judge(part, statements, calculator)
        case Calculation():
            return calculation.judge(part, statements, calculator, variant)
        case Inversion():
            return inversion.judge(part, statements, calculator)
        case Stages():
            return stages.judge(part, statements, calculator)
