"""The trained model in use: its threshold, and the strength of its penalty."""

from ...display.document import Table
from ...display.figure import GAP, Figure, Look, Series
from ...lesson2_sigmoid import logit
from ...lesson5_cross_entropy import mean_loss
from ...lesson10_evaluation import (
    ConfusionMatrix,
    accuracy,
    classify,
    confusion_matrix,
    hold_out,
    precision,
    recall,
)
from ...study_hours import HOURS, LABELS, ROWS
from .. import gallery
from .live_figure import Drawing, LiveFigure, Slider
from .numbers import UNDEFINED, decimal, significant
from .pieces import CHANCE_OF_PASSING, HOURS_OF_STUDY, STUDENTS, handle, model_curve, pointer

_TRAINING, _VALIDATION = hold_out(ROWS, LABELS, every=2)
_SPLIT_STUDENTS = [
    Series(name, [(x[0], y) for x, y in zip(*data)], "dots", look)
    for name, data, look in (
        ("training set", _TRAINING, Look("ink", mark="dot")),
        ("validation set", _VALIDATION, Look("good", mark="ring")),
    )
]


def _as_table(counts: ConfusionMatrix) -> Table:
    rows = [
        ["passed", f"{counts.tp}", f"{counts.fn}"],
        ["failed", f"{counts.fp}", f"{counts.tn}"],
    ]
    return Table(["result", "predicted to pass", "predicted to fail"], rows)


def _draw_threshold(threshold: float) -> Drawing:
    model = gallery.best_model()
    predictions = classify([model.probability(x) for x in ROWS], threshold)
    counts = confusion_matrix(LABELS, predictions)
    mistakes = [(x, y) for x, y, predicted in zip(HOURS, LABELS, predictions) if y != predicted]
    boundary = (logit(threshold) - model.bias) / model.weights[0]
    cross = [(0, threshold), (boundary, threshold), GAP, (boundary, 0), (boundary, 1)]
    series = [
        model_curve(model),
        pointer(cross, "good", "the threshold"),
        *STUDENTS,
        Series("wrongly predicted", mistakes, "dots", Look("ink", mark="halo")),
        handle((boundary, threshold), "good"),
    ]
    numbers = [
        ("accuracy", decimal(accuracy(counts), 2)),
        ("precision", decimal(precision(counts), 2) if any(predictions) else UNDEFINED),
        ("recall", decimal(recall(counts), 2)),
    ]
    title = "We predict a pass to the right of the line"
    figure = Figure(title, HOURS_OF_STUDY, CHANCE_OF_PASSING, series)
    return Drawing(figure, numbers, _as_table(counts))


def _draw_penalty(exponent: float) -> Drawing:
    strength = 10**exponent
    model = gallery.penalised_fit(strength)
    fitted = model_curve(model)._replace(look=Look("accent", "solid"))
    numbers = [
        ("strength λ", significant(strength, 3)),
        ("weight w", decimal(model.weights[0], 2)),
        ("training loss", decimal(mean_loss(model, *_TRAINING))),
        ("validation loss", decimal(mean_loss(model, *_VALIDATION))),
    ]
    title = "The penalty flattens the curve"
    figure = Figure(title, HOURS_OF_STUDY, CHANCE_OF_PASSING, [fitted, *_SPLIT_STUDENTS])
    return Drawing(figure, numbers)


THRESHOLD = LiveFigure(
    "recall",
    "What is the highest threshold that finds every student who passed? "
    "What is the precision there?",
    [Slider("threshold", 0.02, 0.99, 0.01, 0.5)],
    _draw_threshold,
)
PENALTY = LiveFigure(
    "best_strength",
    "Which strength gives the lowest validation loss? "
    "Which would you choose if you saw only the training loss?",
    [Slider("log₁₀ λ", -3, 1.5, 0.05, -2)],
    _draw_penalty,
)
