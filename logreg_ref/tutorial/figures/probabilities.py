"""From a probability to its odds, and from a logit back to a probability."""

from ...display.figure import Axis, Figure, curve
from ...lesson1_odds import odds
from ...lesson2_sigmoid import sigmoid
from ..gallery import PROBABILITY
from .live_figure import Drawing, LiveFigure, Slider
from .numbers import decimal, significant
from .pieces import reading

_ODDS_AXIS = Axis("odds", 0, 20)
_ODDS_CURVE = curve("", lambda p: float(odds(p)), 0, 0.96)
_LOGIT_AXIS = Axis("logit z", -6, 6)
_SIGMOID_CURVE = curve("", sigmoid, _LOGIT_AXIS.low, _LOGIT_AXIS.high)


def _draw_odds(p: float) -> Drawing:
    height = float(odds(p))
    series = [_ODDS_CURVE, *reading((p, height), PROBABILITY, _ODDS_AXIS)]
    numbers = [
        ("probability p", decimal(p, 2)),
        ("1 \N{MINUS SIGN} p", decimal(1 - p, 2)),
        ("odds", decimal(height, 2)),
    ]
    return Drawing(
        Figure("The odds of a probability", PROBABILITY, _ODDS_AXIS, series), numbers
    )


def _draw_sigmoid(z: float) -> Drawing:
    p = sigmoid(z)
    series = [_SIGMOID_CURVE, *reading((z, p), _LOGIT_AXIS, PROBABILITY)]
    numbers = [
        ("logit z", decimal(z, 2)),
        ("odds", significant(float(odds(p)))),
        ("probability p", decimal(p)),
    ]
    title = "From a logit to a probability"
    return Drawing(Figure(title, _LOGIT_AXIS, PROBABILITY, series), numbers)


ODDS = LiveFigure(
    "odds",
    "Which probability has odds of 1? How much further must p go to reach odds of 9, and of 19?",
    [Slider("p", 0, 0.95, 0.01, 0.75, PROBABILITY)],
    _draw_odds,
)
SIGMOID = LiveFigure(
    "sigmoid",
    "Add 1 to z. By what factor do the odds grow, and does it matter where you start?",
    [Slider("z", -6, 6, 0.05, 1.4, _LOGIT_AXIS)],
    _draw_sigmoid,
)
