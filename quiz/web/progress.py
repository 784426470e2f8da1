"""The score so far, the results of the quiz, and what was missed."""

from collections.abc import Sequence
from html import escape

from logreg_ref.porting.marking import EXERCISES

from ..languages.catalogue import Catalogue, shown_score
from ..parts import Part, Question, QuestionSet
from ..work.record import Work
from .course import Course
from .quiz_screens import question_places
from .typesetting import text_as_html
from .widgets import Place


def progress(
    course: Course, work: Work, quiz: QuestionSet, written: Sequence[str]
) -> dict[str, object]:
    """Return the score, the parts that are done, and what two of the screens show."""
    questions = work.sheet.questions
    parts = list(questions.parts.values())
    line = course.say(
        "progress" if course.homework else "course_progress",
        score=work.score,
        out_of=questions.out_of,
    )
    summary = f"<h2>{line}</h2>"
    if not course.homework:
        summary += f"<p>{course.say('course_points')}</p>"
        summary += f"<p>{course.say('functions', right=len(written), count=len(EXERCISES))}</p>"
    return {
        "line": line,
        "done": [part.id for part in parts if work.credit(part) == 1 or work.has_ended(part)],
        "results": _results(course, work, quiz),
        "summary": summary + _missed(course, [part for part in parts if work.was_missed(part)]),
    }


def _results(course: Course, work: Work, quiz: QuestionSet) -> str:
    """A quiz's parts are among those of the page's own set, but it has its own points."""
    rows = "".join(
        _row(course, work, question, place)
        for question, place in zip(quiz.questions, question_places(course, quiz))
    )
    total = course.say("total", score=work.score_of(quiz.questions), out_of=quiz.out_of)
    html = f'<p class="total">{total}</p><table class="results">{rows}</table>'
    parts = quiz.parts.values()
    weak = [part for part in parts if work.was_missed(part) or work.credit(part) < 1]
    if not weak:
        return f"{html}<p>{course.say('flawless')}</p>"
    html += _lessons_to_reread(course, weak)
    if any(map(work.was_missed, parts)):
        words = course.say("practise_missed")
        html += f'<p><a class="button primary" href="#_practice">{words}</a></p>'
    return html


def _row(course: Course, work: Work, question: Question, place: Place) -> str:
    name = f'<a href="#{place.anchor}">{escape(place.title)}</a>'
    blank = sum(not (work.answer(part) or work.has_ended(part)) for part in question.parts)
    if blank:
        name += (
            f"<br><small>{course.say('blank', count=blank, all=len(question.parts))}</small>"
        )
    score = f"{shown_score(work.score_of([question]))} / {shown_score(question.points)}"
    return f"<tr><td>{name}</td><td>{score}</td></tr>"


def _lessons_to_reread(course: Course, parts: Sequence[Part]) -> str:
    numbers = sorted({part.lesson for part in parts if part.lesson is not None})
    if not numbers:
        return ""
    items = "".join(f"<li>{lesson_link(course, number)}</li>" for number in numbers)
    return (
        f"<h2>{course.say('to_reread')}</h2><p>{course.say('why_reread')}</p><ul>{items}</ul>"
    )


def lesson_link(course: Course, number: int) -> str:
    """A homework page holds no lessons, so it only names one."""
    name = escape(course.say("lesson", number=number, title=course.lesson_title(number)))
    return name if course.homework else f'<a href="#lesson{number}">{name}</a>'


def _missed(course: Course, parts: Sequence[Part]) -> str:
    if not parts:
        return ""
    items = []
    for part in parts:
        prompt = course.wording(part).text(part.prompt).partition("\n")[0]
        links = f'<a href="#{part.id}:practice">{course.say("practise")}</a>'
        if part.lesson is not None:
            links += lesson_link(course, part.lesson)
        items.append(f"<li>{text_as_html(prompt)}<br>{links}</li>")
    heading = Catalogue(course.lang).say("dialogue", "missed")
    return f'<p>{heading}</p><ul class="missed">{"".join(items)}</ul>'
