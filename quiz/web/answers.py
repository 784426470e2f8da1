"""A learner's answer as HTML: how it is read, and how it is marked."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from logreg_ref.display.maths import breakable

from ..marking.kinds import problem_of
from ..marking.outcome import LineMark, MarkedLine, Outcome
from ..maths.mathml import MATHML
from ..maths.statement import Statement
from ..maths.unreadable import UnreadableError
from ..notebook.in_cell import SIGNS_OF_MARKS, sign_of
from ..wording import Wording
from .typesetting import line_as_html, text_as_html
from .widgets import paragraphs, verdict_line


def typeset(*texts: str) -> str:
    return "".join(f"<p>{text_as_html(text)}</p>" for text in texts if text)


def working_as_html(text: str) -> str:
    """Typeset each line of our own working, and show how to type it."""
    return "".join(
        f'<div class="line">{line_as_html(line)}<code>{escape(line)}</code></div>'
        for line in text.splitlines()
    )


def preview(wording: Wording, answer: str) -> str:
    """Typeset each line of an answer as the grader reads it, without marking it."""
    part, variant, catalogue = wording
    if part.is_choice or not answer.strip():
        return ""
    try:
        problem = problem_of(part, variant)
        statements = problem.reader.read(answer, problem.glossary.letters).statements
    except UnreadableError as error:
        return paragraphs(catalogue.cause(error.cause, error.details), style="note")
    required = [each for each in statements if not each.optional]
    label = catalogue.say("web", "read_as")
    lines = [
        f"<div><small>{number + 1 if part.is_derivation else label}</small>"
        f"<span>{_reading(list(line), answer)}</span></div>"
        for number, line in groupby(
            required, key=lambda each: answer.count("\n", 0, each.start)
        )
    ]
    if lines and part.is_derivation:
        lines.insert(0, paragraphs(label, style="note"))
    return "".join(lines)


def _reading(statements: Sequence[Statement], answer: str) -> str:
    return " \N{EN SPACE} ".join(
        breakable(MATHML.statement(each), display=True)
        if each.sides
        else f"<code>{escape(each.typed(answer))}</code> ?"
        for each in statements
    )


def numbered_as_typed(outcome: Outcome, typed: str) -> Outcome:
    """Give each marked line the number that it has in the box.

    The marked answer is the box's text without its blank lines, comments and signature.
    """
    in_box = enumerate(typed.split("\n"), 1)
    numbers = [
        next((number for number, line in in_box if marked.strip() in line), 0)
        for marked in outcome.answer.split("\n")
    ]

    def renumbered(line: MarkedLine) -> MarkedLine:
        place = (
            outcome.answer.count("\n", 0, line.statements[0].start) if line.statements else 0
        )
        return line._replace(number=numbers[place] or line.number)

    return outcome._replace(lines=list(map(renumbered, outcome.lines)))


def line_marks(wording: Wording, outcome: Outcome) -> dict[int, dict[str, str]]:
    """Return what stands beside each line of working. A line's first fault hides its other marks."""
    marks: dict[int, dict[str, str]] = {}
    for line in outcome.lines if wording.part.is_derivation else []:
        if line.number not in marks or marks[line.number]["mark"] == LineMark.TRUE:
            word = wording.catalogue.say("web", f"mark_{line.mark}")
            marks[line.number] = {
                "mark": line.mark,
                "sign": SIGNS_OF_MARKS[line.mark],
                "word": word,
            }
    return marks


def verdict(wording: Wording, outcome: Outcome) -> str:
    notes = wording.notes(outcome)
    if outcome.marked(LineMark.FOLLOWS):
        follows = SIGNS_OF_MARKS[LineMark.FOLLOWS]
        notes.insert(0, wording.catalogue.say("web", "follows", sign=follows))
    return (
        verdict_line(sign_of(outcome), wording.heading(outcome), outcome.is_unfinished)
        + paragraphs(*wording.faults(outcome), wording.partial_credit(outcome))
        + paragraphs(*notes, style="note")
    )
