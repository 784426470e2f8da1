"""The quiz as a conversation."""

import re
from collections.abc import Iterator, Mapping, Sequence

from .. import scoring, wording
from ..catalogue import LANGUAGES, Catalogue, lesson_file
from ..graders.judgement import Fault
from ..grading import Outcome, examine
from ..notation.errors import MAX_LINES, UnreadableError
from ..parts import Choice, Part
from ..questions import QUESTIONS
from .console import ask, point_at, prepare_input, say
from .record import Record

Questions = Mapping[int, Sequence[Part]]


def take_quiz(
    only: int | None, variant: int | None, path: str | None, catalogue: Catalogue
) -> int:
    dialogue = Dialogue(Record(path, variant, catalogue), catalogue)
    questions = {n: parts for n, parts in enumerate(QUESTIONS, 1) if only in (None, n)}
    prepare_input()
    try:
        dialogue.ask_all(questions)
    except EOFError:
        print()
    except KeyboardInterrupt:
        print()
        raise
    finally:
        dialogue.show_score(questions)
    return 0


class Dialogue:
    def __init__(self, record: Record, catalogue: Catalogue) -> None:
        self.record, self.catalogue, self.variant = record, catalogue, record.variant
        self.commands = {
            word: command
            for lang in LANGUAGES
            for command, word in Catalogue(lang).sections["commands"].items()
        }

    def words(self, key: str, **details: object) -> str:
        return self.catalogue.say("dialogue", key, **details)

    def ask_all(self, questions: Questions) -> None:
        say(self.words("welcome"))
        say(self.words("commands"))
        parts = [part for question in questions.values() for part in question]
        done = [p for p in parts if self.record.is_earned(p) or self.record.is_revealed(p)]
        if self.record.resumed:
            say(self.words("resumed", file=self.record.path, done=len(done), count=len(parts)))
        for number, question in questions.items():
            waiting = [part for part in question if part not in done]
            if waiting:
                title = self.catalogue.say("questions", str(number))
                say()
                say(
                    self.words("question", number=number, count=len(QUESTIONS), title=title),
                    "heading",
                )
            for part in waiting:
                place = self.words("part", number=question.index(part) + 1, count=len(question))
                first, *rest = wording.prompt(part, self.variant, self.catalogue)
                say()
                for line in (f"{place} {first}", *rest):
                    say(line)
                if wording.is_derivation(part):
                    say(self.words("derivation"))
                    self.ask_derivation(part)
                else:
                    self.ask_single(part)

    def ask_single(self, part: Part) -> None:
        self.show_so_far(part)
        for answer in self.entries(part, []):
            if not answer:
                continue
            reading, problem = examine(part, answer, self.variant)
            if not isinstance(problem, UnreadableError):
                self.record.write(part.id, answer)
                if isinstance(part, Choice):
                    option = part.order(self.variant)[ord(reading) - ord("a")]
                    reading = f"{reading}) {self.catalogue.part(part, option)}"
                self.echo(reading.splitlines())
            if problem is None:
                say(self.catalogue.say("feedback", "correct"), "correct", 2)
                return
            self.explain(part, problem)

    def ask_derivation(self, part: Part) -> None:
        """Check each line with those before it, and keep only the lines that hold."""
        self.show_so_far(part)
        lines = self.record.sheet.value(part.id).split("\n")[: 2 * MAX_LINES]
        so_far = examine(part, "\n".join(lines), self.variant)
        if any(lines) and (flaw := _flaw(so_far)):
            self.explain(part, flaw)
        while lines and _flaw(so_far):  # go back to a true line
            lines.pop()
            so_far = examine(part, "\n".join(lines), self.variant)
        shown = so_far.reading.splitlines()
        for line in self.entries(part, shown):
            if not line:
                if so_far.problem is None:
                    return
                if shown and isinstance(so_far.problem, Fault):
                    say(self.catalogue.fault(part, so_far.problem), indent=2)
                continue
            outcome = examine(part, "\n".join([*lines, line]), self.variant)
            problem, new = outcome.problem, outcome.reading.splitlines()[len(shown) :]
            if not new and (
                not isinstance(problem, UnreadableError) or problem.cause == "empty"
            ):
                continue  # such as \begin{align}
            if flaw := _flaw(outcome):
                self.echo(new)
                self.explain(part, flaw)
                say(self.words("complete" if so_far.problem is None else "retype"), indent=2)
                continue
            so_far = outcome
            lines.append(line)
            shown += new
            self.record.write(part.id, "\n".join(lines))
            self.echo(new)
            if problem is None:
                correct = self.catalogue.say("feedback", "correct")
                say(f"{correct} {self.words('complete')}", "correct", 2)
            else:
                say(self.words("line_holds"), "correct", 2)

    def entries(self, part: Part, lines_so_far: Sequence[str]) -> Iterator[str]:
        """Yield what the learner types, and carry out the commands among it."""
        hints = 0
        while True:
            numbered = self.words("line", number=len(lines_so_far) + 1)
            line = _ask_whole(numbered if wording.is_derivation(part) else "> ")
            match self.commands.get(line.casefold()):
                case "quit":
                    raise EOFError
                case "skip":
                    return
                case "solution":
                    self.show_solution(part)
                    return
                case "hint":
                    hints = min(hints + 1, 2)
                    hint = wording.text(part, f"hint{hints}", self.variant, self.catalogue)
                    say(self.words("hint", text=hint), indent=2)
                case _ if line.casefold() in ("help", "?"):
                    say(self.words("commands"), indent=2)
                case _:
                    yield line

    def show_so_far(self, part: Part) -> None:
        if saved := self.record.sheet.value(part.id):
            say(self.words("so_far"), indent=2)
            for line in saved.split("\n")[:MAX_LINES]:
                say(line, indent=4)

    def echo(self, readings: Sequence[str]) -> None:
        for reading in readings:
            say(self.words("read_as", reading=reading), indent=2)

    def explain(self, part: Part, problem: Fault | UnreadableError) -> None:
        if isinstance(problem, Fault):
            say(
                f"{self.words('incorrect')} {self.catalogue.fault(part, problem)}",
                "incorrect",
                2,
            )
            say(self.catalogue.reread(part), indent=2)
            return
        if problem.column is not None:
            point_at(problem.text, problem.column)
        say(f"{self.words('unreadable')} {self.catalogue.cause(problem)}", "unreadable", 2)

    def show_solution(self, part: Part) -> None:
        if not self.record.is_earned(part):
            self.record.reveal(part)
        worked = wording.text(part, "solution", self.variant, self.catalogue)
        say(self.words("solution", text=worked), indent=2)
        for line in wording.model_answer(part, self.variant).splitlines():
            say(line, indent=4)

    def show_score(self, questions: Questions) -> None:
        parts = [part for question in questions.values() for part in question]
        earned = {part.id for part in parts if self.record.is_earned(part)}
        score = scoring.shown(scoring.total_score(list(questions.values()), earned))
        say()
        say(self.words("score", score=score, out_of=len(questions)), "heading")
        for number, question in questions.items():
            share = scoring.shown(scoring.question_score(question, earned))
            say(
                f"{share:<4}  {number}. {self.catalogue.say('questions', str(number))}",
                indent=2,
            )
        if lessons := sorted({part.lesson for part in parts if part.id not in earned}):
            say(self.words("reread"))
            for lesson in lessons:
                say(lesson_file(lesson), indent=2)
        if self.record.path:
            say(self.words("saved", file=self.record.path))


def _flaw(outcome: Outcome) -> Fault | UnreadableError | None:
    """Return what is wrong with a derivation so far. Being unfinished is not wrong."""
    problem = outcome.problem
    return None if isinstance(problem, Fault) and problem.unfinished else problem


def _ask_whole(prompt: str) -> str:
    """Read a line; or, if it opens a pasted block of LaTeX cases, the whole block as one."""
    line = ask(prompt)
    while re.search(r"begin ?\{d?cases\}", line) and not re.search(r"end ?\{d?cases\}", line):
        if not (more := ask("... ")):
            break
        line += f" {more}"
    return line
