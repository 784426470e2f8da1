"""The way down the loss: its tangent, gradient descent, and Newton's method."""

from functools import cache
from itertools import islice

from ...display.figure import Axis, Figure, Look, Series, curve
from ...lesson3_model import Model
from ...lesson5_cross_entropy import mean_loss
from ...lesson6_gradient import gradient
from ...lesson7_descent import gradient_descent
from ...lesson8_convexity import hessian
from ...lesson9_newton import halve_until_downhill
from ...study_hours import LABELS, ROWS
from .. import gallery
from .live_figure import Drawing, LiveFigure, Slider
from .numbers import decimal
from .pieces import handle, pointer

FIXED_BIAS = -4  # near the best, so that the loss can be drawn against w alone
MOST_STEPS = 40

_WEIGHT = Axis("weight w, with b held at \N{MINUS SIGN}4", 0, 4)
_LOSS = Axis("mean loss J", 0, 2)


def _model(w: float) -> Model:
    return Model(FIXED_BIAS, (w,))


def _loss(w: float) -> float:
    return mean_loss(_model(w), ROWS, LABELS)


def _derivative(w: float) -> float:
    return gradient(_model(w), ROWS, LABELS)[1]


def _second_derivative(w: float) -> float:
    return hessian(_model(w), ROWS)[1][1]


@cache
def _loss_curve() -> Series:
    return curve("the loss", _loss, _WEIGHT.low, _WEIGHT.high)


def _draw_tangent(w: float) -> Drawing:
    loss = _loss(w)
    slope = _derivative(w)
    tangent = [(end, loss + slope * (end - w)) for end in (_WEIGHT.low, _WEIGHT.high)]
    series = [_loss_curve(), Series("its tangent", tangent), handle((w, loss))]
    numbers = [("mean loss J", decimal(loss)), ("derivative dJ/dw", decimal(slope))]
    title = "The derivative is the slope of the tangent"
    return Drawing(Figure(title, _WEIGHT, _LOSS, series), numbers)


@cache
def _landscape() -> list[Series]:
    minimum = gallery.places([gallery.best_model()])
    return [
        *gallery.contours("contours of equal loss"),
        Series("the minimum", minimum, "dots", Look("good", mark="dot")),
    ]


def _draw_descent(rate: float, steps: float) -> Drawing:
    models = list(islice(gradient_descent(ROWS, LABELS, rate), round(steps) + 1))
    last = models[-1]
    path = Series("the steps", gallery.places(models), "path")
    series = [*_landscape(), path, handle(path.points[-1])]
    numbers = [
        ("bias b", decimal(last.bias, 2)),
        ("weight w", decimal(last.weights[0], 2)),
        ("mean loss J", decimal(mean_loss(last, ROWS, LABELS))),
    ]
    title = "Gradient descent, a step at a time"
    return Drawing(
        Figure(title, Axis("bias b", -6, 1), Axis("weight w", -1, 3), series), numbers
    )


def _after_newton_step(w: float) -> float:
    step = [0, _derivative(w) / _second_derivative(w)]
    return halve_until_downhill(_model(w), step, ROWS, LABELS).weights[0]


def _draw_newton(start: float, steps: float) -> Drawing:
    w = start
    for _ in range(round(steps)):
        w = _after_newton_step(w)
    loss = _loss(w)
    g = _derivative(w)
    h = _second_derivative(w)

    def parabola(v: float) -> float:
        return loss + g * (v - w) + h * (v - w) ** 2 / 2

    lowest = w - g / h
    following = _after_newton_step(w)
    landing = (following, _loss(following))
    series = [
        _loss_curve(),
        curve("the parabola", parabola, _WEIGHT.low, _WEIGHT.high),
        pointer([(following, _LOSS.low), landing], "warm"),
        handle((w, loss), name="this point"),
        Series("the next point", [landing], "dots", Look("warm", mark="ring")),
    ]
    numbers = [
        ("weight w", decimal(w, 4)),
        ("parabola's minimum", decimal(lowest, 4)),
        ("change in the loss there", decimal(_loss(lowest) - loss, 4)),
        ("next w", decimal(following, 4)),
    ]
    return Drawing(Figure("Newton's method, a step at a time", _WEIGHT, _LOSS, series), numbers)


TANGENT = LiveFigure(
    "gradient",
    "Find the weight at which the tangent is level. "
    "On each side of it, which way does the sign of the derivative tell you to move?",
    [Slider("w", 0.1, 3.9, 0.01, 0.9, _WEIGHT)],
    _draw_tangent,
)
DESCENT = LiveFigure(
    "descend",
    "Each contour joins models that have the same loss. Which learning rate gives the "
    "lowest loss after 15 steps, and at which do the steps begin to zigzag?",
    [Slider("learning rate", 0.05, 2, 0.05, 0.8), Slider("steps", 0, MOST_STEPS, 1, 15)],
    _draw_descent,
)
NEWTON = LiveFigure(
    "halve_until_downhill",
    "How many steps does it take for w to stop changing? "
    "Then set the steps to 0, and start from w = 3. Why must that step be halved?",
    [Slider("starting w", 0.3, 3.5, 0.05, 0.5, _WEIGHT), Slider("steps", 0, 5, 1, 0)],
    _draw_newton,
)
