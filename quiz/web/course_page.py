"""The whole page: the course, or one set as homework, with its navigation, styles and script."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from zlib import compress

from logreg_ref.display.page import whole_page
from logreg_ref.tutorial.lesson_page import lesson_links, nav_link
from logreg_ref.tutorial.outline import SHORT_TITLES

from ..languages.catalogue import Catalogue
from ..parts import QuestionSet, in_language
from ..work.sheet import LISTS, header_keys
from ..work.writing import new_sheet
from .course import Course
from .forms import forms_of_parts
from .lesson_screens import home_screen, lesson_screens
from .quiz_screens import question_places, quiz_screens

# Each script imports only from those before it.
_SCRIPTS = (
    "language",
    "common",
    "storage",
    "record",
    "editor",
    "figures",
    "box",
    "parts",
    "exercises",
    "your_work",
    "navigation",
    "progress",
    "page",
)


def asset(name: str) -> str:
    return files("quiz").joinpath(f"web/{name}").read_text("utf-8")


def course_page(course: Course, backend: Mapping[str, object]) -> str:
    """Return the page's HTML. `backend` tells the page's script how to reach the handler."""
    questions = course.questions()
    others = {
        lang: b64encode(compress(_body(course.speaking(lang), questions).encode())).decode()
        for lang in course.languages[1:]
    }
    languages = {"followsBrowser": course.follows_browser, "others": others}
    return whole_page(
        _brand(course, questions),
        _body(course, questions)
        + _as_data("_backend", backend)
        + _as_data("_languages", languages)
        + f'<script type="module">\n{_script()}</script>',
        course.lang,
        asset("styles/controls.css") + asset("styles/answers.css"),
    )


def _body(course: Course, questions: QuestionSet) -> str:
    """Return all of the page that depends on its language."""
    forms = forms_of_parts(course, questions)
    if course.homework:
        screens = quiz_screens(course, questions, forms)
    else:
        screens = home_screen(course) + lesson_screens(course, questions, forms)
        screens += quiz_screens(course, course.quiz(), {})
    return (
        f"{_navigation(course, questions)}"
        f"<main><noscript><p>{course.say('no_script')}</p></noscript>{screens}"
        '<div id="_alerts"><p id="_status" role="status"></p><p id="_storage" role="alert"></p>'
        f'<button id="_retry" hidden>{course.say("retry")}</button></div></main>'
        + _as_data("_settings", _settings(course, questions))
    )


def _as_data(id_: str, value: Mapping[str, object]) -> str:
    text = json.dumps(value).replace("<", r"\u003c")
    return f'<script type="application/json" id="{id_}">{text}</script>'


def _brand(course: Course, questions: QuestionSet) -> str:
    return in_language(questions.title, course.lang) if course.homework else course.say("brand")


def _navigation(course: Course, questions: QuestionSet) -> str:
    say = course.say
    brand = escape(_brand(course, questions))
    switches = "".join(
        f'<button class="language" lang="{lang}" hidden>'
        f"{Catalogue(lang).say('web', 'language')}</button>"
        for lang in course.languages[1:]
    )
    if course.homework:
        places = enumerate(question_places(course, questions), 1)
        links = f'<a class="brand" href="#_question1">{brand}</a>'
        links += f'<p class="eyebrow">{say("answer")}</p>'
        links += "".join(nav_link(anchor, str(n), title) for n, (anchor, title) in places)
        links += nav_link("_results", "=", say("results"))
    else:
        lessons = lesson_links(list(SHORT_TITLES), course.lang)
        links = f'<a class="brand" href="#home">{brand}</a>{lessons}'
        links += f'<p class="eyebrow">{say("test_yourself")}</p>'
        links += nav_link("quiz", "?", say("quiz"))
    return (
        '<header><button id="_menu" aria-expanded="false" aria-controls="_contents">'
        f'<span aria-hidden="true">☰</span>{say("menu")}</button><b>{brand}</b>'
        f"{switches}</header>"
        f'<nav id="_contents" aria-label="{say("contents")}">{links}'
        f'{nav_link("_practice", "↻", say("practise_missed"))}<span class="foot"></span>'
        f'{nav_link("_hand_in", "↓", say("your_work"))}<p id="_score"></p>{switches}</nav>'
    )


def _settings(course: Course, questions: QuestionSet) -> dict[str, object]:
    catalogue = Catalogue(course.lang)
    return {
        "words": catalogue.sections["web"],
        "isHomework": bool(course.homework),
        "set": questions.id,
        "space": course.space(questions),
        "blankSheet": new_sheet(questions, course.variant, catalogue).lines,
        "lists": [key for key in LISTS if key in header_keys(questions)],
    }


def _script() -> str:
    """Join the modules into one, because the page is a single file."""
    modules = [asset("backend.js"), *(asset(f"scripts/{name}.js") for name in _SCRIPTS)]
    return re.sub(r"(?m)^import .*\n", "", "".join(modules))
