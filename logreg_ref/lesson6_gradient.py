"""Lesson 6. Which way does the loss fall?

The loss J depends on the parameters b, w_1, ..., w_d. Hold all but one of them
still, and J has an ordinary derivative in that one. The list of these slopes,
bias first, is the gradient. Moving each parameter a little way against its
slope lowers J.

Next: lesson7_descent.py does that over and over.
"""

from math import fsum

from .lesson2_sigmoid import sigmoid
from .lesson3_model import Model, Rows, Vector, dot
from .lesson4_likelihood import Labels, check_label
from .lesson5_cross_entropy import check_data, mean_loss


def residual(y: int, z: float) -> float:
    """Return the slope of one row's loss in its score z: p - y.

    The score sets p, and p sets the loss. Differentiate each link:

               p = 1 / (1 + e^-z)
           dp/dz = e^-z / (1 + e^-z)^2
                 = p (1 - p)                   as 1 - p = e^-z / (1 + e^-z)

            loss = -y log(p) - (1 - y) log(1 - p)
        dloss/dp = -y / p + (1 - y) / (1 - p)
                 = (p - y) / (p (1 - p))       over a common denominator

    The chain rule multiplies the two, and p (1 - p) cancels:

        dloss/dz = p - y

    >>> residual(1, 0), residual(0, 0)
    (-0.5, 0.5)

    Subtracting 1 from a p close to 1 leaves no digits, so for y = 1 we use
    p - 1 = -sigmoid(-z).

    >>> sigmoid(40) - 1, f"{residual(1, 40):.3g}"
    (0.0, '-4.25e-18')
    """
    check_label(y)
    return -sigmoid(-z) if y == 1 else sigmoid(z)


def gradient(model: Model, rows: Rows, labels: Labels) -> list[float]:
    """Return the slopes of the mean loss in b, w_1, ..., w_d.

    One more link: z = w.x + b, so dz/db = 1 and dz/dw_j = x_j. The slope of a
    mean is the mean of the slopes, so, taking means over the rows,

        dJ/db   = mean of (p - y)
        dJ/dw_j = mean of (p - y) x_j

    With all parameters 0, every p is 0.5. Here p - y is 0.5 and then -0.5, so
    dJ/db = (0.5 - 0.5) / 2 and dJ/dw = (0.5 * 1 - 0.5 * 3) / 2:

    >>> gradient(Model(bias=0, weights=(0,)), [[1], [3]], [0, 1])
    [0.0, -0.5]
    """
    check_data(rows, labels)
    m = len(rows)
    shares = [residual(y, model.score(x)) / m for x, y in zip(rows, labels)]
    columns = zip(*rows)  # column j holds x_j for every row
    return [fsum(shares)] + [dot(shares, column) for column in columns]


def move(model: Model, direction: Vector, amount: float) -> Model:
    """Return a new model: the parameters plus amount times the direction.

    Like the gradient, a direction has an entry for each parameter, bias first.

    >>> move(Model(bias=1, weights=(2, 3)), [1, 0, -1], 10)
    Model(bias=11, weights=(2, -7))
    """
    bias = model.bias + amount * direction[0]
    pairs = zip(model.weights, direction[1:], strict=True)
    return Model(bias, tuple(w + amount * v for w, v in pairs))


def finite_difference_gradient(
    model: Model, rows: Rows, labels: Labels, h: float = 1e-5
) -> list[float]:
    """Return the gradient without calculus, as a check on the algebra.

    Nudge one parameter by h each way, and take the rise over the run:

        slope = (J(parameter + h) - J(parameter - h)) / (2 h)

    This is slow and only approximate: a large h feels the curve bend, and a
    tiny h drowns in rounding. The default suits features of about size 1.

    >>> start = Model(bias=0, weights=(0,))
    >>> slopes = finite_difference_gradient(start, [[1], [3]], [0, 1])
    >>> [round(slope, 8) for slope in slopes]
    [0.0, -0.5]
    """
    if not h > 0:
        raise ValueError(f"h must be positive, not {h}")
    count = 1 + len(model.weights)
    slopes = []
    for j in range(count):
        only_j = [1 if k == j else 0 for k in range(count)]
        above = mean_loss(move(model, only_j, h), rows, labels)
        below = mean_loss(move(model, only_j, -h), rows, labels)
        slopes.append((above - below) / (2 * h))
    return slopes
