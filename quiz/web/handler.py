"""Answer the page's requests, whether they come through the server or the browser's worker.

The handler stores no answers. The page stores them, and sends whatever a request needs.
"""

import gc
import json
from base64 import b64decode
from collections.abc import Mapping, Sequence
from functools import lru_cache

from logreg_ref.tutorial.figures import descent_from

from ..languages.catalogue import Catalogue
from ..marking.examine import model_answer
from ..marking.outcome import LineMark, Outcome, Verdict
from ..tutoring import step_for
from ..wording import Wording
from ..work.opening import text_of
from ..work.parsing import parse
from ..work.record import Work, is_a_miss
from ..work.sheet import SheetError
from ..work.weighing import examined
from .answers import line_marks, numbered_as_typed, preview, typeset, verdict, working_as_html
from .course import Course
from .live import drawn
from .loading import loaded_sheet
from .placing import passage_anchor
from .progress import progress
from .widgets import button, paragraphs

Response = dict[str, object]
ACTIONS = (
    "read",
    "check",
    "practise",
    "hint",
    "solution",
    "progress",
    "load",
    "figure",
    "descent",
    "exercise",
    "code_file",
)

# Marking an answer makes thousands of objects in reference cycles. By default, Python's garbage
# collector runs in the middle of that, takes them for long-lived, and later stops for a tenth of
# a second to find them. So it is held back during a request, and is run at the end of each.
OBJECTS_BEFORE_COLLECTING = 20_000


class Handler:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.catalogue = Catalogue(course.lang)
        self.questions = course.questions()
        self.quiz = course.quiz()
        self._others = {course.lang: self}
        self._work = lru_cache(maxsize=2)(self._read_sheet)
        gc.set_threshold(OBJECTS_BEFORE_COLLECTING)

    def __call__(self, request: str) -> str:
        """Answer a JSON request, which holds an "action" and its arguments, with JSON."""
        speaker = self
        try:
            arguments = json.loads(request)
            action = arguments.pop("action")
            if action not in ACTIONS:
                raise KeyError(action)
            speaker = self._speaking(arguments.pop("lang", self.course.lang))
            return json.dumps(getattr(speaker, action)(**arguments))
        except SheetError as error:
            return json.dumps({"error": error.note.describe(speaker.catalogue)})
        except Exception as error:  # A bad request must not stop the page from working.
            return json.dumps({"error": speaker.course.say("failed", why=repr(error)[:200])})
        finally:
            gc.collect(generation=0)

    def _speaking(self, lang: str) -> "Handler":
        """Return the handler for the same page in one of its languages."""
        if lang not in self._others:
            self._others[lang] = Handler(self.course.speaking(lang))
        return self._others[lang]

    def _wording(self, part: str, practice: bool = False) -> Wording:
        return self.course.wording(self.questions.parts[part], practice)

    def _read_sheet(self, sheet: str) -> Work:
        return Work(parse(text_of(sheet.encode(errors="replace"), ""), self.questions))

    def read(self, part: str, answer: str, practice: bool = False) -> Response:
        return {"html": preview(self._wording(part, practice), answer)}

    def check(self, part: str, answer: str, sheet: str) -> Response:
        """Mark a part on the sheet that would be handed in, so that the two always agree."""
        wording = self._wording(part)
        work = self._work(sheet)
        note = self.catalogue.say("feedback", "revealed") if part in work.sheet.revealed else ""
        return self._marked(wording, work.outcome(wording.part), answer, note)

    def practise(self, part: str, answer: str) -> Response:
        wording = self._wording(part, practice=True)
        outcome = examined(wording.part, answer.strip(), wording.variant)
        return self._marked(wording, outcome, answer)

    def _marked(
        self, wording: Wording, outcome: Outcome, typed: str, note: str = ""
    ) -> Response:
        outcome = numbered_as_typed(outcome, typed)
        html = verdict(wording, outcome) + paragraphs(note, style="note")
        lesson = wording.part.lesson
        if is_a_miss(outcome) and lesson is not None and not self.course.homework:
            reread = self.course.say("reread", number=lesson)
            html += f'<p><a href="#{passage_anchor(wording.part)}">{reread}</a></p>'
        return {
            "html": html,
            "verdict": outcome.verdict,
            "lines": line_marks(wording, outcome),
            "is_a_miss": is_a_miss(outcome),
        }

    def hint(self, part: str, answer: str, count: int, practice: bool = False) -> Response:
        """Return a hint, and for a derivation the next line, which is shown only on request."""
        wording = self._wording(part, practice)
        if not wording.part.routes:
            return {"html": typeset(*wording.hints()[:count])}
        step = step_for(wording, answer)
        if step is None:
            return {"html": paragraphs(self.catalogue.say("dialogue", "nothing_left"))}
        outcome = numbered_as_typed(examined(wording.part, answer, wording.variant), answer)
        if outcome.flawed and not step.line:
            return {"html": paragraphs(wording.faults(outcome)[0])}
        why = typeset(self.catalogue.say("dialogue", "hint", text=step.why))
        if false := outcome.marked(LineMark.FALSE):
            why = paragraphs(self.course.say("from_before", line=false[0].number)) + why
        if not step.line:
            return {"html": why}
        return {
            "html": why + button(self.course, "line"),
            "line": why + working_as_html(step.line),
        }

    def solution(self, part: str, practice: bool = False) -> Response:
        wording = self._wording(part, practice)
        answer = model_answer(wording.part, wording.variant)
        options = wording.options()
        shown = typeset(options[answer]) if options else working_as_html(answer)
        return {"html": typeset(wording.solution()) + shown}

    def progress(self, sheet: str, written: Sequence[str]) -> Response:
        return progress(self.course, self._work(sheet), self.quiz, written)

    def load(self, file: str, content: str) -> Response:
        """Read a sheet or a file of code, given in base 64."""
        text = text_of(b64decode(content), file)
        if self.course.homework or not file.lower().endswith(".py"):
            return loaded_sheet(self.course, text)
        from .code_file import from_file

        try:
            sources = from_file(text)
        except ValueError:
            return {"error": self.course.say("no_functions")}
        html = paragraphs(self.course.say("loaded_code", count=len(sources)))
        return {"sources": sources, "html": html}

    def figure(self, name: str, values: Sequence[float]) -> Response:
        return drawn(self.course, name, values)

    def descent(self, values: Sequence[float]) -> Response:
        return {"frames": descent_from(*values)}

    def exercise(self, name: str, sources: Mapping[str, str]) -> Response:
        # Importing this only when it is needed lets the page answer its first request sooner.
        from .exercises import mark_exercise

        reports = {
            each: {
                "html": checked.as_html(self.course),
                "verdict": Verdict.CORRECT if checked.is_right else Verdict.INCORRECT,
                "uses": checked.uses,
            }
            for each, checked in mark_exercise(name, sources).items()
        }
        return {"reports": reports}

    def code_file(self, sources: Mapping[str, str]) -> Response:
        from .code_file import as_file

        return {"text": as_file(sources)}


def handler_for(course: str) -> Handler:
    """Return the handler for a course that is given as JSON."""
    return Handler(Course(*json.loads(course)))
