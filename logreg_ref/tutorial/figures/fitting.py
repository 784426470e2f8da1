"""A curve fitted to the students: by hand, by training, and with an outlier among them."""

from functools import cache
from itertools import islice
from statistics import linear_regression

from ...display.figure import Axis, Figure, Look, Series
from ...lesson3_model import Model, Rows
from ...lesson4_likelihood import Labels
from ...lesson5_cross_entropy import mean_loss
from ...lesson7_descent import descend, gradient_descent
from ...lesson9_newton import newton_step
from ...study_hours import HOURS, LABELS, ROWS
from .. import gallery
from .live_figure import Drawing, LiveFigure, Slider
from .numbers import UNDEFINED, decimal
from .pieces import (
    BIAS,
    CHANCE_OF_PASSING,
    HOURS_OF_STUDY,
    STUDENTS,
    WEIGHT,
    model_curve,
    stems,
)

RATE = 0.35  # the preview's learning rate
FRAMES = 60
STEPS_TO_CONVERGE = 2000  # from anywhere on the sliders, to two decimal places
TRAINING_STEPS = 500

_MANY_HOURS = Axis("hours of study", 0, 15)
_PREDICTION = Axis("prediction", -0.2, 1.4)
_LINE = Look("good", "dashed")


def descent_from(w: float, b: float) -> list[tuple[float, float]]:
    """Return (w, b) at the start of gradient descent, and at ever longer intervals after it."""
    model = Model(b, (w,))
    frames = [(w, b)]
    taken = 0
    for frame in range(1, FRAMES):
        due = round(STEPS_TO_CONVERGE ** (frame / (FRAMES - 1)))
        steps = max(1, due - taken)
        model = descend(model, ROWS, LABELS, RATE, steps)
        taken += steps
        frames.append((model.weights[0], model.bias))
    return frames


def _over_students(title: str, model: Model) -> Figure:
    errors = stems(LABELS, [model.probability(x) for x in ROWS])
    series = [*errors, model_curve(model), *STUDENTS]
    return Figure(title, HOURS_OF_STUDY, CHANCE_OF_PASSING, series)


def _draw_by_hand(w: float, b: float) -> Drawing:
    model = Model(b, (w,))
    numbers = [
        ("your loss", decimal(mean_loss(model, ROWS, LABELS))),
        ("the best", decimal(mean_loss(gallery.best_model(), ROWS, LABELS))),
    ]
    return Drawing(_over_students("Who passes the exam?", model), numbers)


@cache
def _training() -> list[Model]:
    return list(islice(gradient_descent(ROWS, LABELS, RATE), TRAINING_STEPS + 1))


def _draw_training(steps: float) -> Drawing:
    model = _training()[round(steps)]
    numbers = [
        ("bias b", decimal(model.bias, 2)),
        ("weight w", decimal(model.weights[0], 2)),
        ("loss", decimal(mean_loss(model, ROWS, LABELS))),
    ]
    return Drawing(_over_students("Training fits the curve to the results", model), numbers)


def _fitted(rows: Rows, labels: Labels) -> Model:
    """Fit by Newton's method alone, which is quick enough to follow a slider."""
    model = Model(0, (0,))
    while True:
        previous = model
        model = newton_step(previous, rows, labels)
        if abs(model.bias - previous.bias) < 1e-3:  # the error that remains is about its square
            return model


def _hours_at(model: Model, score: float) -> str:
    """Say where a model reaches a score, if that is within the figure."""
    rise = score - model.bias
    w = model.weights[0]
    if w == 0 or not _MANY_HOURS.low <= rise / w <= _MANY_HOURS.high:
        return UNDEFINED
    return decimal(rise / w, 2)


def _draw_outlier(hours: float, label: float) -> Drawing:
    xs = [*HOURS, hours]
    ys = [*LABELS, round(label)]
    slope, intercept = linear_regression(xs, ys)
    line = Model(intercept, (slope,))
    model = _fitted([[x] for x in xs], ys)
    ends = (_MANY_HOURS.low, _MANY_HOURS.high)
    series = [
        gallery.passing(model, _MANY_HOURS.high),
        Series("least-squares line", [(x, line.score([x])) for x in ends], look=_LINE),
        *gallery.by_label(list(zip(xs, ys)), ys),
        Series("the new student", [(hours, ys[-1])], "dots", Look("ink", mark="halo")),
    ]
    numbers = [
        ("line reaches 0.5 at", _hours_at(line, 0.5)),
        ("sigmoid reaches 0.5 at", _hours_at(model, 0)),
    ]
    return Drawing(Figure("One more student", _MANY_HOURS, _PREDICTION, series), numbers)


BY_HAND = LiveFigure(
    "",
    "Can you fit the curve? The weight w sets its steepness, and the bias b moves it sideways. "
    "The loss measures how badly it fits.",
    [WEIGHT, BIAS],
    _draw_by_hand,
)
TRAINING = LiveFigure(
    "end",
    "Move through the steps of training. How far does the loss fall in the first 100 steps, "
    "and how far in the last 100?",
    [Slider("steps", 0, TRAINING_STEPS, 5, 20)],
    _draw_training,
)
OUTLIER = LiveFigure(
    "",
    "Give the new student more and more hours. Which fit moves if they pass (y = 1), "
    "and what changes if they fail (y = 0)?",
    [Slider("hours", 0, 15, 0.25, 9, _MANY_HOURS), Slider("label y", 0, 1, 1, 1)],
    _draw_outlier,
)
