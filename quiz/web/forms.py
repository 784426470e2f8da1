"""The page's forms: a part of a question, and a function to write."""

from html import escape

from logreg_ref.porting.starter import empty_functions, task_of

from ..languages.catalogue import Catalogue
from ..parts import Part, QuestionSet
from ..wording import Wording
from .course import Course, checksum
from .typesetting import text_as_html
from .widgets import button, buttons

# A phone would otherwise capitalise and correct mathematics and code.
_AS_TYPED = 'autocapitalize="off" autocorrect="off" autocomplete="off" spellcheck="false"'


def forms_of_parts(course: Course, questions: QuestionSet) -> dict[str, str]:
    """Return two forms for each part: one for the answer that counts, and one for practice."""
    space = course.space(questions)
    sets = course.loadable_sets()
    forms = {}
    for id_, part in questions.parts.items():
        first_holder = next(each for each in sets if id_ in each.parts)
        old_key = course.first_format_key(first_holder, part)
        forms[id_] = _answer_form(course, part, space, old_key) + _practice_form(course, part)
    return forms


def _answer_form(course: Course, part: Part, space: str, old_key: str) -> str:
    """A teacher may re-issue a homework. So its answers are stored under a checksum of their
    prompts, and a chosen option is stored with its words.
    """
    wording = course.wording(part)
    english = wording._replace(catalogue=Catalogue("en"))
    meaning = checksum(" ".join(english.text(part.prompt).split())) if course.homework else ""
    words = english.options() if course.homework else {}
    offer = (
        f'<div class="offer" hidden><p></p><pre></pre>{buttons(course, "use", "discard")}</div>'
    )
    ended = f'<p class="when-ended">{course.say("final")}</p>'
    return (
        f'<form id="{part.id}" class="part card" lang="{course.lang}" data-part="{part.id}" '
        f'data-key="{space}part:{part.id}:{meaning}" data-old-key="{old_key}">'
        f'<p class="eyebrow check">{course.say("check_yourself")}</p>'
        f"{_field(wording, part.id, words)}{offer}{ended}{_controls(course, part)}</form>"
    )


def _practice_form(course: Course, part: Part) -> str:
    name = f"{part.id}:practice"
    return (
        f'<form id="{name}" class="practice card" lang="{course.lang}" data-part="{part.id}" '
        f"hidden><small>{course.say('practice')}</small>"
        f"{_field(course.wording(part, practice=True), name, {})}{_controls(course, part)}</form>"
    )


def _controls(course: Course, part: Part) -> str:
    """A derivation's reading is long, so it comes last, and the replies stay by the buttons."""
    tip = course.say("tip_working" if part.is_derivation else "tip")
    reading = '<div class="reading"></div>'
    replies = '<output></output><div class="help" role="status" tabindex="-1"></div>'
    return (
        f'<div class="row">{button(course, "check", "primary")}{button(course, "hint")}'
        f"{button(course, 'solution', 'quiet')}<small>{tip}</small></div>"
        + (replies + reading if part.is_derivation else reading + replies)
    )


def _field(wording: Wording, name: str, words_of_options: dict[str, str]) -> str:
    part = wording.part
    prompt = text_as_html(wording.text(part.prompt))
    options = wording.options()
    if options:
        labels = (
            f'<label><input type="radio" name="{name}" value="{letter}" autocomplete="off" '
            f'data-words="{escape(words_of_options.get(letter, ""))}">'
            f"<span>{text_as_html(text)}</span></label>"
            for letter, text in options.items()
        )
        return f'<fieldset><legend class="prompt">{prompt}</legend>{"".join(labels)}</fieldset>'
    entry = wording.catalogue.say("entry", part.entry)
    style = "numbered working" if part.is_derivation else ""
    label = escape(wording.text(part.prompt))
    box = f'name="{name}" rows="{6 if part.is_derivation else 1}" aria-label="{label}"'
    return f'<p class="prompt">{prompt}</p><small class="entry">{entry}</small>{_editor(style, box)}'


def _editor(style: str, attributes: str, text: str = "") -> str:
    return (
        f'<div class="editor {style}"><div class="lines" aria-hidden="true"></div>'
        f"<textarea {attributes} {_AS_TYPED}>{escape(text)}</textarea></div>"
    )


def exercise_form(course: Course, name: str) -> str:
    """The starter's docstring is the task. It stands above the box, and not in it."""
    signature, *_, body = empty_functions()[name].splitlines()
    task, example = task_of(name)
    editor = _editor("numbered code", f'aria-label="{name}" lang="en"', f"{signature}\n{body}")
    return (
        f'<form id="_{name}" class="exercise card" data-name="{name}">'
        f'<p>{escape(course.translated(task))}</p><pre class="example">{escape(example)}</pre>'
        f'<small class="entry">{course.say("imported")}</small>{editor}'
        f'<div class="row" lang="{course.lang}">{button(course, "check", "primary")}'
        f"{button(course, 'reset', 'quiet')}<small>{course.say('tip_code')}</small></div>"
        '<output lang="en"></output></form>'
    )
