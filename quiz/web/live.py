"""A figure that a learner moves, as HTML."""

from collections.abc import Sequence
from html import escape

from logreg_ref.display.figure import Figure
from logreg_ref.display.page import as_html
from logreg_ref.display.plot import figure_as_html
from logreg_ref.tutorial.figures import LIVE_FIGURES, Slider
from logreg_ref.tutorial.translation import translated_block

from .course import Course


def drawn(course: Course, name: str, values: Sequence[float]) -> dict[str, object]:
    """Return the figure and its numbers for these values of its sliders."""
    live = LIVE_FIGURES[name]
    clamped = [
        min(max(value, slider.low), slider.high)
        for value, slider in zip(values, live.sliders, strict=True)
    ]
    figure, numbers, table = live.draw(*clamped)
    shown = "".join(
        f"<small>{escape(course.translated(label))}<b>{escape(value)}</b></small>"
        for label, value in numbers
    )
    below = as_html([translated_block(table, course.lang)]) if table else ""
    drawing = translated_block(figure, course.lang)
    assert isinstance(drawing, Figure)
    return {
        "html": figure_as_html(drawing),
        "numbers": f'<div class="numbers">{shown}</div>{below}',
    }


def figure_form(course: Course, name: str, more: str = "") -> str:
    live = LIVE_FIGURES[name]
    first = drawn(course, name, [slider.start for slider in live.sliders])
    sliders = "".join(_slider(course, slider) for slider in live.sliders)
    return (
        f'<form class="live card" data-name="{name}"><div class="split">'
        f'<div class="drawing">{first["html"]}</div><div>{sliders}'
        f'<div class="values">{first["numbers"]}</div>{more}<output></output></div></div>'
        f'<p class="explore">{escape(course.translated(live.question))}</p></form>'
    )


def _slider(course: Course, slider: Slider) -> str:
    label = escape(course.translated(slider.label))
    axis = slider.along
    ends = f' data-left="{axis.low}" data-right="{axis.high}"' if axis else ""
    return (
        f'<label class="slider">{label}<b aria-hidden="true">{slider.start:g}</b>'
        f'<input type="range" min="{slider.low}" max="{slider.high}" step="{slider.step}" '
        f'value="{slider.start}" autocomplete="off"{ends}></label>'
    )
