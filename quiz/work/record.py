"""One learner's work on a set. The terminal, the notebook and the page all score it here.

The record is an answer sheet, so its score is the one that `grade` gives to that sheet.
"""

from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from ..marking.outcome import Outcome, Verdict
from ..parts import Part, Question
from . import scoring
from .parsing import parse
from .sheet import Sheet
from .weighing import counted
from .writing import with_listed, with_value


class Work(NamedTuple):
    sheet: Sheet

    def answer(self, part: Part) -> str:
        return self.sheet.value(part.id)

    def outcome(self, part: Part) -> Outcome:
        return counted(part, self.sheet, self.sheet.variant)

    def credit(self, part: Part) -> Fraction:
        return Fraction(0) if part.id in self.sheet.revealed else self.outcome(part).credit

    @property
    def score(self) -> Fraction:
        return self.score_of(self.sheet.questions.questions)

    def score_of(self, questions: Collection[Question]) -> Fraction:
        credits = {part.id: self.credit(part) for each in questions for part in each.parts}
        return scoring.score(questions, credits)

    def has_ended(self, part: Part) -> bool:
        """Say whether a hinted line or the solution was seen, so that further tries are practice."""
        return part.id in (*self.sheet.listed_under("ended"), *self.sheet.revealed)

    def was_missed(self, part: Part) -> bool:
        """Say whether the first try was wrong, or the attempt ended before the part was right."""
        return part.id in (*self.sheet.listed_under("missed"), *self.sheet.revealed)

    def marked(self, part: Part, answer: str, variant: int) -> Outcome:
        """Mark an answer as it would be marked on the sheet, without recording it."""
        return counted(part, _with_answer(self.sheet, part, answer, False), variant)

    def with_try(self, part: Part, answer: str, keep_old: bool = False) -> "Work":
        """Return the record with a new answer, unless the attempt has ended.

        With `keep_old`, the lines that are replaced stay on the sheet as comments.
        """
        if self.has_ended(part):
            return self
        work = Work(_with_answer(self.sheet, part, answer, keep_old))
        if is_a_miss(work.outcome(part)) and self.credit(part) < 1:
            return Work(with_listed(work.sheet, "missed", part.id))
        return work

    def with_miss(self, part: Part) -> "Work":
        """Record a wrong try that is not kept as the answer, such as a line to be retyped."""
        if self.has_ended(part) or self.credit(part) == 1:
            return self
        return Work(with_listed(self.sheet, "missed", part.id))

    def with_ended(self, part: Part) -> "Work":
        """End an attempt. The part keeps the answer that it has, and what that earns."""
        sheet = with_listed(self.sheet, "ended", part.id)
        if self.credit(part) < 1:
            sheet = with_listed(sheet, "missed", part.id)
        return Work(sheet)


def is_a_miss(outcome: Outcome) -> bool:
    """Say whether a try is wrong. An unclear answer and unfinished true working are not."""
    return outcome.verdict is Verdict.INCORRECT and not outcome.is_unfinished


def practice_variant(part: Part, variant: int) -> int:
    """Return the variant in which to practise a part: one with new numbers, if it has any."""
    return variant + 1 if len(part.variants) > 1 else variant


def _with_answer(sheet: Sheet, part: Part, answer: str, keep_old: bool) -> Sheet:
    if part.id in sheet.entries and not keep_old:
        # An old answer that stayed as a comment would be marked in place of an empty one.
        first, *rest = sheet.entries[part.id].lines
        lines = [line for number, line in enumerate(sheet.lines, 1) if number not in rest]
        lines[first - 1] = f"{part.id}:"
        sheet = parse("\n".join(lines), sheet.questions)
    return with_value(sheet, part.id, "\n".join(answer.splitlines()), keep_old)
