"""The scores so far, and what remains."""

from collections.abc import Sequence
from html import escape

from logreg_ref.porting.marking import EXERCISES

from .. import scoring
from ..classroom.results import Result
from ..parts import in_language
from .course import Course


def progress(
    course: Course, results: Sequence[Result], written: Sequence[str]
) -> dict[str, object]:
    """Return one line, a list with a link to all that is left, and each set's score."""
    scores, html, count = dict[str, str](), "", 0
    for result in results:
        questions = result.questions
        scores[questions.id] = (
            f"{scoring.shown(result.score)} / {scoring.shown(questions.out_of)}"
        )
        left = [id_ for id_, m in result.marks.items() if m.credit < 1 and not m.revealed]
        html += _item(in_language(questions.title, course.lang), scores[questions.id], left, "")
        count += len(left)
    if not course.homework:
        left = [name for name in EXERCISES if name not in written]
        done = f"{len(EXERCISES) - len(left)} / {len(EXERCISES)}"
        html += _item(course.say("functions"), done, left, "_")
        count += len(left)
    score, whole = sum(r.score for r in results), sum(r.questions.out_of for r in results)
    line = course.say("progress", score=score, out_of=whole, count=count)
    return {"line": line, "html": html, "scores": scores}


def _item(title: str, done: str, left: Sequence[str], prefix: str) -> str:
    links = " ".join(f'<a href="#{prefix}{name}">{name}</a>' for name in left)
    return f"<p><b>{escape(title)}: {done}</b> {links}</p>"
