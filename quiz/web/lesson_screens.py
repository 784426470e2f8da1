"""The home screen, and each lesson with its figure, its functions to write and its questions."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from logreg_ref.porting.cases import OPERATIONS
from logreg_ref.porting.marking import EXERCISES
from logreg_ref.tutorial.figures import LIVE_FIGURES
from logreg_ref.tutorial.lesson_page import Additions, lesson_as_html
from logreg_ref.tutorial.lessons import Lesson, all_lessons

from ..parts import QuestionSet
from .course import Course
from .forms import exercise_form
from .live import figure_form
from .placing import HIDDEN, PASSAGES
from .widgets import Place, button, pager, screen, slots


def home_screen(course: Course) -> str:
    say = course.say
    features = (
        f"<p><b>{say(f'home_{key}')}</b>{say(f'home_{key}_text')}</p>"
        for key in ("read", "derive", "write")
    )
    return screen(
        Place("home", say("title")),
        f'<p class="lead">{say("lead")}</p><div class="row">'
        f'<a id="_start" class="button primary" href="#lesson0">{say("start")}</a>'
        f'<a class="button" href="#quiz">{say("take_quiz")}</a></div>'
        f"{figure_form(course, 'home', button(course, 'descend'))}"
        f'<div class="three">{"".join(features)}</div>',
    )


def lesson_screens(course: Course, questions: QuestionSet, forms: Mapping[str, str]) -> str:
    lessons = all_lessons()
    places = [
        Place("home", course.say("home")),
        *(Place(f"lesson{each.number}", course.lesson_title(each.number)) for each in lessons),
        Place("quiz", course.say("quiz")),
    ]
    tally = f'<p class="tally" hidden><span></span> <a>{course.say("next_task")}</a></p>'
    screens = []
    for lesson, before, after in zip(lessons, places, places[2:]):
        ids = [id_ for id_, part in questions.parts.items() if part.lesson == lesson.number]
        additions = _additions(course, lesson, {id_: forms[id_] for id_ in ids})
        foot = tally + pager(course, before, after)
        screens.append(lesson_as_html(lesson, additions, foot, course.lang))
    return "".join(screens)


def _additions(
    course: Course, lesson: Lesson, forms: Mapping[str, str]
) -> dict[str, Additions]:
    added = defaultdict[str, Additions](Additions)
    figure = f"lesson{lesson.number}"
    added[LIVE_FIGURES[figure].after] = Additions(figure=figure_form(course, figure))
    for name in EXERCISES:
        if OPERATIONS[name].lesson == lesson.number:
            form = exercise_form(course, name)
            switch = partial(_switch, course, "code", name, form, lesson.file)
            added[name] = added[name]._replace(around_code=switch)
    for id_, form in forms.items():
        slot = slots([id_], form)
        so_far = added[PASSAGES[id_]]
        if id_ in HIDDEN:
            switch = partial(_switch, course, "derivation", id_, slot, "")
            so_far = so_far._replace(derivations=HIDDEN[id_], around_derivations=switch)
        else:
            so_far = so_far._replace(questions=so_far.questions + slot)
        added[PASSAGES[id_]] = so_far
    return added


def _switch(course: Course, kind: str, task: str, yours: str, file: str, ours: str) -> str:
    """Show either our version or the learner's own, and never both."""
    tabs = "".join(
        f'<button type="button" value="{side}" aria-pressed="{is_shown}">'
        f"{course.say(f'{side}_{kind}')}</button>"
        for side, is_shown in (("ours", "true"), ("yours", "false"))
    )
    return (
        f'<div class="switch card" data-task="{task}">'
        f'<div class="tabs" lang="{course.lang}">{tabs}<small>{file}</small></div>'
        f'<div class="ours">{ours}</div>'
        f'<div class="yours" hidden>{yours}</div></div>'
    )
