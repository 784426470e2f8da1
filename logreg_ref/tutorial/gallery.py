"""The tutorial's figures, each computed by the lesson code."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice
from math import cos, pi, sin
from statistics import linear_regression

from .. import two_features
from ..display.figure import Axis, Coordinates, Figure, Look, Series, curve
from ..fitting.fit import fit
from ..lesson1_odds import odds
from ..lesson2_sigmoid import logit, sigmoid
from ..lesson3_model import Model, Rows, Vector, dot
from ..lesson4_likelihood import Labels
from ..lesson5_cross_entropy import binary_cross_entropy, cross_entropy_from_score, mean_loss
from ..lesson6_gradient import gradient, move
from ..lesson7_descent import gradient_descent, standardise
from ..lesson8_convexity import hessian, safe_learning_rate
from ..lesson9_newton import newton_step, solve
from ..lesson10_evaluation import (
    ConfusionMatrix,
    classify,
    confusion_matrix,
    hold_out,
    precision,
    recall,
)
from ..lesson11_regularisation import penalised_gradient
from ..study_hours import HOURS, LABELS, ROWS

FAR_HOURS = 30.0  # of one more student
SMALL_RATE, LARGE_RATE = 0.02, 2.5
NEWTON_STEPS = 10
RAYS = 72  # along which each contour is found
CONTOURS = (0.41, 0.45, 0.55, 0.7, 1)

PROBABILITY = Axis("probability p", 0, 1)
CHANCE_OF_PASSING = Axis("probability of passing", -0.1, 1.1)
STUDENTS = Series("students: 1 passed, 0 failed", list(zip(HOURS, LABELS)), "dots")
PASSED, FAILED = Look("accent", mark="dot"), Look("warm", mark="ring")


def by_label(points: Sequence[Coordinates], labels: Labels) -> list[Series]:
    """Show the students who passed as filled dots, and those who failed as hollow ones."""
    return [
        Series("passed", [at for at, y in zip(points, labels) if y == 1], "dots", PASSED),
        Series("failed", [at for at, y in zip(points, labels) if y == 0], "dots", FAILED),
    ]


def _students(far_label: int | None) -> tuple[list[float], list[int]]:
    """Return the hours and the labels, with the far student's if there is one."""
    if far_label is None:
        return [*HOURS], [*LABELS]
    return [*HOURS, FAR_HOURS], [*LABELS, far_label]


@cache
def best_model(far_label: int | None = None) -> Model:
    hours, labels = _students(far_label)
    return fit([[x] for x in hours], labels).model


def straight_line(far_label: int | None = None) -> Model:
    """Return the least-squares line, as a model whose score is the line's height."""
    slope, intercept = linear_regression(*_students(far_label))
    return Model(intercept, (slope,))


@cache
def two_feature_model() -> Model:
    return fit(two_features.ROWS, two_features.LABELS).model


def two_feature_rows() -> dict[str, Rows]:
    scaled = zip(standardise(two_features.HOURS), standardise(two_features.MARKS))
    return {"raw": two_features.ROWS, "standardised": list(scaled)}


def losses(rows: Rows, labels: Labels, rate: float, steps: int) -> list[float]:
    """Return the mean loss at the start of a descent, and after each step."""
    models = islice(gradient_descent(rows, labels, rate), steps + 1)
    return [mean_loss(model, rows, labels) for model in models]


def newton_path(steps: int) -> list[Model]:
    models = [Model(0.0, (0.0,))]
    for _ in range(steps):
        models.append(newton_step(models[-1], ROWS, LABELS))
    return models


def odds_curve() -> Figure:
    series = [curve("odds = p / (1 - p)", lambda p: float(odds(p)), 0, 0.95)]
    return Figure("The odds have no upper limit", PROBABILITY, Axis("odds", 0, 10), series)


def logit_curve() -> Figure:
    series = [curve("logit = log(p / (1 - p))", logit, 0.002, 0.998)]
    return Figure("The logit takes every real value", PROBABILITY, Axis("logit", -5, 5), series)


def sigmoid_curve() -> Figure:
    series = [curve("sigmoid = 1 / (1 + e^-z)", sigmoid, -6, 6)]
    return Figure(
        "The sigmoid is the inverse of the logit", Axis("logit z", -6, 6), PROBABILITY, series
    )


def _pulled(title: str, before: Series, after: Series, far_label: int) -> Figure:
    outcome = "passes" if far_label else "fails"
    hours, labels = _students(far_label)
    series = [
        Series("the threshold, 0.5", [(0, 0.5), (32, 0.5)], "guide"),
        before._replace(name=f"fitted to the {len(ROWS)} students"),
        after._replace(name=f"with one who {outcome} after {FAR_HOURS:g} hours"),
        *by_label(list(zip(hours, labels)), labels),
    ]
    return Figure(title, Axis("hours of study", 0, 32), Axis("prediction", -0.25, 1.5), series)


def line_with_far_pass() -> Figure:
    def line(model: Model) -> Series:
        return curve("", lambda hours: model.score([hours]), 0, 32)

    before, after = line(straight_line()), line(straight_line(1))
    return _pulled("An outlier tilts the least-squares line", before, after, 1)


def sigmoid_with_far_pass() -> Figure:
    before, after = passing(best_model(), 32), passing(best_model(1), 32)
    return _pulled("The same outlier leaves the sigmoid alone", before, after, 1)


def sigmoid_with_far_failure() -> Figure:
    before, after = passing(best_model(), 32), passing(best_model(0), 32)
    return _pulled("An outlier that disagrees flattens it", before, after, 0)


def decision_boundary() -> Figure:
    b, (w_1, w_2) = two_feature_model().bias, two_feature_model().weights
    series = [
        curve("z = 0: predict a pass above this line", lambda x: -(w_1 * x + b) / w_2, 0, 6),
        *by_label(two_features.ROWS, two_features.LABELS),
    ]
    title = "A decision boundary, on invented data"
    return Figure(title, Axis("hours of study", 0, 6), Axis("earlier mark", 30, 90), series)


def passing(model: Model, most_hours: float) -> Series:
    return curve("fitted sigmoid", lambda hours: model.probability([hours]), 0, most_hours)


def loss_of_one_row() -> Figure:
    def loss(y: int, p: float) -> float:
        return binary_cross_entropy([y], [p])

    series = [
        curve("y = 1: -log(p)", partial(loss, 1), 0.002, 1),
        curve("y = 0: -log(1 - p)", partial(loss, 0), 0, 0.998),
    ]
    return Figure(
        "A confident mistake has a large loss", PROBABILITY, Axis("loss", 0, 4), series
    )


def squared_error(z: float) -> float:
    """Return the squared error of a row with y = 1."""
    return (sigmoid(z) - 1) ** 2


def convex_beside_squared() -> Figure:
    chord = [(z, squared_error(z)) for z in (-4.0, 0.0)]
    series = [
        curve("cross-entropy: convex", partial(cross_entropy_from_score, 1), -6, 4),
        curve("squared error: not convex", squared_error, -6, 4),
        Series("a chord that lies below the squared error", chord, "guide"),
    ]
    title = "Two losses for a row with y = 1"
    return Figure(title, Axis("score z", -6, 4), Axis("loss", 0, 2.5), series)


def loss_by_rate() -> Figure:
    rates = {"too large": LARGE_RATE, "safe": safe_learning_rate(ROWS), "small": SMALL_RATE}
    series = []
    for name, rate in rates.items():
        points = list(enumerate(losses(ROWS, LABELS, rate, 80)))
        series.append(Series(f"{name}: rate {rate:.3g}", points))
    too_large = series[0]
    peak = max(loss for _, loss in too_large.points)
    thin = Look("warm", "thin")  # so as not to hide the others
    series[0] = too_large._replace(
        name=f"{too_large.name}, which peaks at {peak:.1f}", look=thin
    )
    title = "Gradient descent at three learning rates"
    return Figure(title, Axis("step", 0, 80), Axis("mean loss", 0.35, 1), series)


def loss_by_scaling() -> Figure:
    series = []
    for name, rows in two_feature_rows().items():
        rate = safe_learning_rate(rows)
        points = list(enumerate(losses(rows, two_features.LABELS, rate, 80)))
        series.append(Series(f"{name} features: rate {rate:.2g}", points))
    title = "Scaling speeds up descent, on invented data"
    return Figure(title, Axis("step", 0, 80), Axis("mean loss", 0.3, 0.75), series)


def places(models: Sequence[Model]) -> list[Coordinates]:
    return [(model.bias, model.weights[0]) for model in models]


def contours(name: str) -> list[Series]:
    """Draw the contours of the loss, with one entry in the legend for them all."""
    first, *others = (Series("", places(contour(level)), "guide") for level in CONTOURS)
    return [first._replace(name=name), *others]


def on_contours(title: str, paths: dict[str, list[Model]]) -> Figure:
    series = contours(f"contours of the loss: {', '.join(map(str, CONTOURS))}")
    series += [Series(name, places(models), "path") for name, models in paths.items()]
    return Figure(title, Axis("bias b", -6, 1), Axis("weight w", -0.5, 2.5), series)


def paths_on_contours() -> Figure:
    marked = [0, *(2**n for n in range(11))]
    descent = list(
        islice(gradient_descent(ROWS, LABELS, safe_learning_rate(ROWS)), marked[-1] + 1)
    )
    paths = {
        f"descent, steps 0, 1, 2, 4, 8, ... {marked[-1]}": [descent[n] for n in marked],
        "Newton, steps 0 to 5": newton_path(5),
    }
    return on_contours("Gradient descent and Newton's method", paths)


@cache
def contour(level: float) -> list[Model]:
    """Trace one level of the loss. It is convex, so each ray from the minimum meets it once."""
    centre = best_model()
    models = []
    valley = centre.bias / centre.weights[0]  # the change in b that makes up for a unit of w
    distance = 1.0
    for turn in range(RAYS + 1):
        angle = 2 * pi * turn / RAYS
        ray = [valley * cos(angle) + sin(angle), cos(angle)]  # leaning along the valley
        distance = _distance_to(level, ray, distance)
        models.append(move(centre, ray, distance))
    return models


def _distance_to(level: float, ray: Vector, guess: float) -> float:
    """Find where the loss reaches a level along a ray from the minimum, by Newton's method."""
    while True:
        model = move(best_model(), ray, guess)
        excess = mean_loss(model, ROWS, LABELS) - level
        correction = excess / dot(gradient(model, ROWS, LABELS), ray)
        guess -= correction
        if abs(correction) < guess / 50:  # the error that remains is about its square
            return guess


def precision_and_recall() -> Figure:
    probabilities = [best_model().probability(x) for x in ROWS]

    def measure(of: Callable[[ConfusionMatrix], float], threshold: float) -> float:
        return of(confusion_matrix(LABELS, classify(probabilities, threshold)))

    highest = max(probabilities)  # above it, no row is positive and precision is undefined
    series = [
        curve("precision", partial(measure, precision), 0, highest),
        curve("recall", partial(measure, recall), 0, highest),
    ]
    title = "The threshold trades recall for precision"
    return Figure(title, Axis("threshold", 0, 1), Axis("fraction", 0, 1.05), series)


def loss_by_strength() -> Figure:
    training, validation = hold_out(ROWS, LABELS, every=2)
    exponents = [n / 4 for n in range(-8, 7)]
    models = [penalised_fit(10**exponent) for exponent in exponents]
    series = []
    for name, data in (("training set", training), ("validation set", validation)):
        heights = [mean_loss(model, *data) for model in models]
        series.append(Series(name, list(zip(exponents, heights))))
    strength = Axis("log10 of the strength lambda", exponents[0], exponents[-1])
    title = "From overfitting to underfitting"
    return Figure(title, strength, Axis("mean loss", 0, 2), series)


@cache
def penalised_fit(strength: float) -> Model:
    """Fit lesson 11's training set. Newton's method gets there in time for a reader to watch."""
    (rows, labels), _ = hold_out(ROWS, LABELS, every=2)
    model = Model(0.0, (0.0,))
    for _ in range(NEWTON_STEPS):
        curvatures = hessian(model, rows)
        curvatures[1][1] += strength
        step = solve(curvatures, penalised_gradient(model, rows, labels, strength))
        model = move(model, step, -1)
    return model


def fitted_curve() -> Figure:
    series = [passing(best_model(), 6), *by_label(STUDENTS.points, LABELS)]
    title = "Who passes the exam?"
    return Figure(title, Axis("hours of study", 0, 6), CHANCE_OF_PASSING, series)
