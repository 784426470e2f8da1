"""The tutorial's figures, each computed by the lesson code."""

from functools import cache, partial
from itertools import islice
from math import cos, pi, sin
from statistics import linear_regression

from ..fitting.fit import fit
from ..lesson1_odds import odds
from ..lesson2_sigmoid import logit, sigmoid
from ..lesson3_model import Model
from ..lesson5_cross_entropy import binary_cross_entropy, cross_entropy_from_score, mean_loss
from ..lesson6_gradient import move
from ..lesson7_descent import gradient_descent
from ..lesson8_convexity import safe_learning_rate
from ..lesson9_newton import newton_step
from ..study_hours import HOURS, LABELS, ROWS
from .figure import Axis, Figure, Point, Series, curve

FAR_HOURS = 30.0  # one more student, who passed
SMALL_RATE, LARGE_RATE = 0.02, 2.5
CONTOURS = (0.41, 0.45, 0.55, 0.7, 1)

PROBABILITY = Axis("probability p", 0, 1)
CHANCE_OF_PASSING = Axis("probability of passing", -0.1, 1.1)
STUDENTS = Series("students: 1 passed, 0 failed", list(zip(HOURS, LABELS)), "dots")


@cache
def best_model(with_far_student: bool = False) -> Model:
    if with_far_student:
        return fit([*ROWS, [FAR_HOURS]], [*LABELS, 1]).model
    return fit(ROWS, LABELS).model


def straight_line(with_far_student: bool = False) -> Model:
    """Return the least-squares line, as a model whose score is the line's height."""
    more = int(with_far_student)
    slope, intercept = linear_regression([*HOURS, *[FAR_HOURS] * more], [*LABELS, *[1] * more])
    return Model(intercept, (slope,))


def newton_path(steps: int) -> list[Model]:
    models = [Model(0.0, (0.0,))]
    for _ in range(steps):
        models.append(newton_step(models[-1], ROWS, LABELS))
    return models


def odds_curve() -> Figure:
    series = [curve("odds = p / (1 - p)", odds, 0, 0.95)]
    return Figure("Odds have no ceiling", PROBABILITY, Axis("odds", 0, 10), series)


def logit_curve() -> Figure:
    series = [curve("logit = log(p / (1 - p))", logit, 0.002, 0.998)]
    return Figure("The logit has no floor either", PROBABILITY, Axis("logit", -5, 5), series)


def sigmoid_curve() -> Figure:
    series = [curve("sigmoid = 1 / (1 + e^-z)", sigmoid, -6, 6)]
    return Figure("The sigmoid leads back to p", Axis("logit z", -6, 6), PROBABILITY, series)


def _pulled(title: str, name: str, before: Series, after: Series) -> Figure:
    series = [
        Series("0.5: pass above, fail below", [(0, 0.5), (32, 0.5)], "guide"),
        before._replace(name=f"{name} for the {len(ROWS)} students"),
        after._replace(name=f"{name} with one more, at {FAR_HOURS:g} hours"),
        STUDENTS._replace(points=[*STUDENTS.points, (FAR_HOURS, 1)]),
    ]
    return Figure(title, Axis("hours of study", 0, 32), Axis("prediction", -0.25, 1.5), series)


def line_with_outlier() -> Figure:
    def line(model: Model) -> Series:
        return curve("", lambda hours: model.score([hours]), 0, 32)

    before, after = line(straight_line()), line(straight_line(True))
    return _pulled("One far student drags the line", "line", before, after)


def sigmoid_with_outlier() -> Figure:
    before, after = _passing(best_model(), 32), _passing(best_model(True), 32)
    return _pulled("The sigmoid does not move", "sigmoid", before, after)


def _passing(model: Model, most_hours: float) -> Series:
    return curve("fitted sigmoid", lambda hours: model.probability([hours]), 0, most_hours)


def loss_of_one_row() -> Figure:
    def loss(y: int, p: float) -> float:
        return binary_cross_entropy([y], [p])

    series = [
        curve("y = 1: -log(p)", partial(loss, 1), 0.002, 1),
        curve("y = 0: -log(1 - p)", partial(loss, 0), 0, 0.998),
    ]
    return Figure("Confident mistakes cost most", PROBABILITY, Axis("loss", 0, 4), series)


def convex_beside_squared() -> Figure:
    def squared(z: float) -> float:
        return (sigmoid(z) - 1) ** 2

    series = [
        curve("cross-entropy: convex", partial(cross_entropy_from_score, 1), -6, 4),
        curve("squared error: not convex", squared, -6, 4),
        Series(
            "a straight line under the squared error",
            [(z, squared(z)) for z in (-4, 0)],
            "guide",
        ),
    ]
    title = "Two losses for a row with y = 1"
    return Figure(title, Axis("score z", -6, 4), Axis("loss", 0, 2.5), series)


def loss_by_rate() -> Figure:
    rates = {"too large": LARGE_RATE, "safe": safe_learning_rate(ROWS), "small": SMALL_RATE}
    series = []
    for name, rate in rates.items():
        models = islice(gradient_descent(ROWS, LABELS, rate), 81)
        points = [(step, mean_loss(model, ROWS, LABELS)) for step, model in enumerate(models)]
        series.append(Series(f"{name}: rate {rate:.3g}", points))
    peak = max(loss for _, loss in series[0].points)
    series[0] = series[0]._replace(name=f"{series[0].name}, which peaks at {peak:.1f}")
    title = "Descent at three learning rates"
    return Figure(title, Axis("step", 0, 80), Axis("mean loss", 0.35, 1), series)


def paths_on_contours() -> Figure:
    def places(models: list[Model]) -> list[Point]:
        return [(model.bias, model.weights[0]) for model in models]

    marked = [0, *(2**n for n in range(11))]
    descent = list(
        islice(gradient_descent(ROWS, LABELS, safe_learning_rate(ROWS)), marked[-1] + 1)
    )
    contours = [Series("", places(_contour(level)), "guide") for level in CONTOURS]
    levels = ", ".join(map(str, CONTOURS))
    series = [
        contours[0]._replace(name=f"equal loss, outwards: {levels}"),
        *contours[1:],
        Series(
            f"descent, steps 0, 1, 2, 4, 8, ... {marked[-1]}",
            places([descent[n] for n in marked]),
            "path",
        ),
        Series("Newton, steps 0 to 5", places(newton_path(5)), "path"),
    ]
    title = "Two ways from (0, 0) to the minimum"
    return Figure(title, Axis("bias b", -6, 1), Axis("weight w", -0.5, 2.5), series)


def _contour(level: float) -> list[Model]:
    """Trace one level of the loss. It is convex, so each ray from the minimum meets it once."""
    centre, models = best_model(), []
    mean_hours = sum(HOURS) / len(HOURS)
    for turn in range(121):
        angle = 2 * pi * turn / 120
        ray = [cos(angle) - mean_hours * sin(angle), sin(angle)]  # leaning along the valley
        inside, outside = 0.0, 16.0
        for _ in range(14):
            middle = (inside + outside) / 2
            if mean_loss(move(centre, ray, middle), ROWS, LABELS) < level:
                inside = middle
            else:
                outside = middle
        models.append(move(centre, ray, inside))
    return models


def fitted_curve() -> Figure:
    series = [_passing(best_model(), 6), STUDENTS]
    title = "Who passes the exam?"
    return Figure(title, Axis("hours of study", 0, 6), CHANCE_OF_PASSING, series)
