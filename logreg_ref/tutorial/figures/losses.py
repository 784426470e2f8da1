"""Measures of fit: the likelihood, one row's loss, and the shapes of two losses."""

from collections.abc import Callable
from functools import partial

from ...display.figure import Axis, Colour, Figure, Look, Series, curve
from ...lesson3_model import Model
from ...lesson4_likelihood import bernoulli_pmf, likelihood
from ...lesson5_cross_entropy import cross_entropy, cross_entropy_from_score
from ...study_hours import HOURS, LABELS, ROWS
from .. import gallery
from .live_figure import Drawing, LiveFigure, Slider
from .numbers import decimal, scientific
from .pieces import BIAS, HOURS_OF_STUDY, WEIGHT, model_curve, reading, stems

HALF_CHORD = 2

_CHANCE_OF_LABEL = Axis("probability of the student's label", 0, 1)
_LOSS = Axis("loss", 0, 5)
_ROW_LOSSES = [
    curve("y = 1", partial(cross_entropy, 1), 0.005, 1)._replace(look=Look("accent", "solid")),
    curve("y = 0", partial(cross_entropy, 0), 0, 0.995)._replace(look=Look("warm", "dashed")),
]
_SCORE = Axis("score z", -5, 4)


def _likelihood_of(model: Model) -> float:
    return float(likelihood(LABELS, [model.probability(x) for x in ROWS]))


def _draw_likelihood(w: float, b: float) -> Drawing:
    model = Model(b, (w,))
    factors = [float(bernoulli_pmf(y, model.probability(x))) for x, y in zip(ROWS, LABELS)]
    passing = model_curve(model).points
    failing = [(x, 1 - p) for x, p in passing]
    series = [
        *stems([0] * len(factors), factors),
        Series("p", passing, look=Look("accent", "thin")),
        Series("1 \N{MINUS SIGN} p", failing, look=Look("warm", "pointer")),
        *gallery.by_label(list(zip(HOURS, factors)), LABELS),
    ]
    numbers = [
        ("likelihood L", scientific(_likelihood_of(model))),
        ("the maximum", scientific(_likelihood_of(gallery.best_model()))),
    ]
    title = "The likelihood is the product of these heights"
    return Drawing(Figure(title, HOURS_OF_STUDY, _CHANCE_OF_LABEL, series), numbers)


def _draw_one_row(p: float, label: float) -> Drawing:
    y = round(label)
    loss = cross_entropy(y, p)
    look = gallery.PASSED if y == 1 else gallery.FAILED
    series = [*_ROW_LOSSES, *reading((p, loss), gallery.PROBABILITY, _LOSS, look.colour)]
    numbers = [
        ("probability of the label", decimal(float(bernoulli_pmf(y, p)), 2)),
        ("loss", decimal(loss)),
    ]
    return Drawing(Figure("The loss of one row", gallery.PROBABILITY, _LOSS, series), numbers)


def _with_chord(
    name: str, loss: Callable[[float], float], z: float, colour: Colour
) -> tuple[list[Series], float]:
    """Draw a loss with its chord around z, and say how far the chord is above it at z."""
    ends = [(end, loss(end)) for end in (z - HALF_CHORD, z + HALF_CHORD)]
    middle = (ends[0][1] + ends[1][1]) / 2
    series = [
        curve(name, loss, _SCORE.low, _SCORE.high),
        Series("", ends, "path", Look(colour, "thin", "bead")),
        Series("", [(z, loss(z)), (z, middle)], "path", Look(colour, "solid")),
    ]
    return series, middle - loss(z)


def _draw_chords(z: float) -> Drawing:
    convex, convex_gap = _with_chord(
        "cross-entropy", partial(cross_entropy_from_score, 1), z, "ink"
    )
    squared, squared_gap = _with_chord("squared error", gallery.squared_error, z, "accent")
    numbers = [
        ("cross-entropy's gap", decimal(convex_gap)),
        ("squared error's gap", decimal(squared_gap)),
    ]
    title = "Two losses for y = 1, and their chords"
    return Drawing(Figure(title, _SCORE, Axis("loss", 0, 3), [*convex, *squared]), numbers)


LIKELIHOOD = LiveFigure(
    "likelihood",
    "How large can you make the likelihood? What happens to it when one height is near 0?",
    [WEIGHT, BIAS],
    _draw_likelihood,
)
ONE_ROW = LiveFigure(
    "cross_entropy",
    "With y = 1, halve p again and again. How much does each halving add to the loss?",
    [Slider("p", 0.01, 0.99, 0.01, 0.32, gallery.PROBABILITY), Slider("label y", 0, 1, 1, 1)],
    _draw_one_row,
)
CHORDS = LiveFigure(
    "curvature",
    "The gap is the height of a chord above its curve. "
    "Where does a gap turn negative, and what does that say about the loss?",
    [Slider("z", -2.5, 2, 0.05, 0, _SCORE)],
    _draw_chords,
)
