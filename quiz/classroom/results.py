"""Mark one submission, and say what a person should look at."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple
from unicodedata import normalize

from ..grading import Grade, worded
from ..languages.catalogue import Catalogue
from ..marking.outcome import Outcome
from ..parts import Mistake, Part, QuestionSet
from ..wording import Wording
from ..work import scoring
from ..work.comments import holds_solutions, is_of_another_variant
from ..work.opening import is_web_page
from ..work.parsing import language, parse
from ..work.sheet import Note, Sheet, SheetError
from ..work.weighing import counted, reason_to_review
from .damage import cut_off_parts, has_joined_lines
from .services import Sender, handed_in, sender_of
from .submissions import Submission

MOST_NOTES = 20
SMALLEST_CLASS = 3  # With fewer sheets, it says little that nobody passed a part.

_SUSPICIONS = ("solutions", "variant_differs")


class MarkedPart(NamedTuple):
    part: Part
    answer: str
    variant: int
    outcome: Outcome
    revealed: bool
    doubt: str = ""  # why a person should look: a key under [sheet] in a language's file
    decision: Fraction | None = None  # the credit that the teacher gave, if any
    comment: str = ""

    @property
    def verdict(self) -> str:
        """Return a key under [verdict] in a catalogue."""
        return self.outcome.verdict.value if self.answer else "blank"

    @property
    def is_earned(self) -> bool:
        return self.verdict == "correct" and not self.revealed

    @property
    def credit(self) -> Fraction:
        return self.own_credit if self.decision is None else self.decision

    @property
    def own_credit(self) -> Fraction:
        return Fraction(0) if self.revealed else self.outcome.credit

    def teachers_words(self, catalogue: Catalogue) -> str:
        if self.decision is None:
            return self.comment
        return catalogue.say(
            "class", "decided", credit=self.decision, comment=self.comment
        ).strip()

    @property
    def misconception(self) -> Mistake | None:
        return self.outcome.problem.mistake if self.outcome.problem else None

    def grade(self, catalogue: Catalogue) -> Grade:
        found = worded(Wording(self.part, self.variant, catalogue), self.outcome)
        said = []
        if self.decision is None:
            said.append(found.feedback)
            if self.revealed:
                said.append(catalogue.say("feedback", "revealed"))
        said.append(self.teachers_words(catalogue))
        return replace(found, feedback=" ".join(said).rstrip(), credit=float(self.credit))


class Result(NamedTuple):
    """A row of the gradebook. If the file could not be read, it has no marks, and one note."""

    file: str
    own_name: str
    questions: QuestionSet
    lang: str | None
    notes: Sequence[Note]
    name: str = ""
    variant: int | None = None
    marks: Mapping[str, MarkedPart] = {}
    feedback_file: str = ""
    place: str = ""  # the path within the folder or zip that the teacher named

    @property
    def sender(self) -> Sender:
        return sender_of(self.file, self.place)

    @property
    def student(self) -> str:
        """Identify the student by the service's id, or else by name, or else by the file."""
        if self.sender.id:
            return f"id {self.sender.id}"
        if self.name:
            return f"name {folded(self.name)}"
        return f"file {normalize('NFC', self.place or self.file)}"

    def answer(self, part: str) -> str:
        return self.marks[part].answer if part in self.marks else ""

    @property
    def open_notes(self) -> list[Note]:
        """Return the sheet's notes and its parts' doubts, except those about decided parts."""
        decided = [id_ for id_, mark in self.marks.items() if mark.decision is not None]
        doubts: dict[str, list[str]] = {}
        for id_, mark in self.marks.items():
            if mark.doubt and mark.decision is None:
                doubts.setdefault(mark.doubt, []).append(id_)
        return [
            *(note for note in self.notes if _part_of(note) not in decided),
            *(Note(cause, None, {"parts": ", ".join(ids)}) for cause, ids in doubts.items()),
        ]

    @property
    def credits(self) -> dict[str, Fraction]:
        return {id_: mark.credit for id_, mark in self.marks.items()}

    @property
    def score(self) -> Fraction:
        return scoring.score(self.questions.questions, self.credits)

    def review(self, catalogue: Catalogue) -> str:
        return " | ".join(note.describe(catalogue) for note in self.open_notes)

    def for_student(self) -> "Result":
        """Return the result without the file's path or any note that suggests cheating."""
        notes = [note for note in self.notes if note.cause not in _SUSPICIONS]
        return self._replace(file="", place="", notes=notes)


def folded(name: str) -> str:
    """Return a name in the form in which names are compared."""
    return normalize("NFC", name).casefold()


def _part_of(note: Note) -> object:
    """Return the id of the part that a note is about, if it is about one."""
    return note.details.get("found" if note.cause == "repeated" else "meant")


def mark(
    submission: Submission,
    questions: QuestionSet,
    encoding: str | None,
    variant: int | None = None,
) -> Result:
    """Mark a submission. If `variant` is given, it overrides the one that the sheet states."""
    file, own_name, content, place = submission
    unread = Result(file, own_name, questions, None, [], submission.sender.name, place=place)
    if isinstance(content, Note):
        return unread._replace(notes=[content])
    lang = None
    try:
        text = handed_in(content, file, encoding)
        lang = language(text)
        sheet = parse(text, questions)
    except SheetError as error:
        is_page = error.note.cause == "not_a_sheet" and is_web_page(content)
        return unread._replace(lang=lang, notes=[Note("web_page") if is_page else error.note])
    notes = _to_review(sheet, variant, lang or "en")
    marks = {}
    variant = sheet.variant if variant is None else variant
    cut_off = cut_off_parts(sheet)
    for id_, part in questions.parts.items():
        outcome = counted(part, sheet, variant)
        doubt = reason_to_review(part, sheet, variant)
        is_revealed = id_ in sheet.revealed
        if outcome.problem and not (doubt or is_revealed):
            if id_ in cut_off:
                doubt = "cut_off"
            elif has_joined_lines(part, outcome, variant):
                doubt = "joined"
        marks[id_] = MarkedPart(part, outcome.answer, variant, outcome, is_revealed, doubt)
    name = sheet.name or unread.name
    return unread._replace(lang=lang, notes=notes, name=name, variant=variant, marks=marks)


def _to_review(sheet: Sheet, handed_out: int | None, lang: str) -> list[Note]:
    variant = sheet.variant if handed_out is None else handed_out
    is_stated = sheet.value("variant")
    notes = []
    if holds_solutions(sheet.lines, sheet.questions):
        notes.append(Note("solutions"))
    if not is_stated and handed_out is None:
        notes.append(Note("no_variant"))
    elif is_stated and sheet.variant != variant:
        notes.append(Note("not_handed_out", None, {"found": sheet.variant, "stated": variant}))
    elif is_of_another_variant(sheet.lines, sheet.questions, variant, lang):
        notes.append(Note("variant_differs", None, {"found": variant}))
    notes += sorted(sheet.doubts, key=lambda note: note.line or 0)[:MOST_NOTES]
    if len(sheet.doubts) > MOST_NOTES:
        notes.append(Note("more"))
    return notes


def with_students_noted(results: Sequence[Result]) -> list[Result]:
    """Note each sheet whose student is unknown, and each file of a student who has several."""
    counts = Counter(result.student for result in results)
    noted = []
    for result in results:
        notes = list(result.notes)
        if not (result.sender.id or result.name):
            if result.marks:
                notes.append(Note("anonymous"))
        elif counts[result.student] > 1:
            notes.append(Note("twice", None, {"count": counts[result.student]}))
        noted.append(result._replace(notes=notes))
    return noted


def passed_by_nobody(results: Sequence[Result]) -> list[str]:
    """Return the parts for which no sheet of a class has full credit."""
    graded = [result for result in results if result.marks]
    if len(graded) < SMALLEST_CLASS:
        return []
    parts = graded[0].questions.parts
    return [id_ for id_ in parts if all(result.marks[id_].credit < 1 for result in graded)]
