"""What a live figure is. Its words hold no computed number, so they can be looked up."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...display.document import Table
from ...display.figure import Axis, Figure


class Slider(NamedTuple):
    label: str
    low: float
    high: float
    step: float
    start: float
    along: Axis | None = (
        None  # the figure's x-axis, if it moves a point that can be dragged there
    )


class Drawing(NamedTuple):
    figure: Figure
    numbers: Sequence[tuple[str, str]]  # each a label and its formatted value
    table: Table | None = None


class LiveFigure(NamedTuple):
    after: str  # the passage of the lesson that it follows; "" is the head of the file
    question: str
    sliders: Sequence[Slider]
    draw: Callable[..., Drawing]  # takes one value for each slider
