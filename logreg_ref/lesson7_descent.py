"""Lesson 7. How do we find the best model?

Start anywhere, take a small step against the gradient, and repeat. Where the
gradient is zero, the steps stop moving. This is gradient descent in its plain
form: every step uses every row, and is the gradient times one fixed number,
the learning rate.

Next: lesson8_convexity.py says when this finds the best model.
"""

from collections.abc import Iterator
from math import inf

from .lesson3_model import Model, Rows
from .lesson4_likelihood import Labels
from .lesson5_cross_entropy import check_data
from .lesson6_gradient import gradient, move


def descent_step(model: Model, rows: Rows, labels: Labels, learning_rate: float) -> Model:
    """Return the model one step downhill.

        new b   = b   - learning_rate * dJ/db
        new w_j = w_j - learning_rate * dJ/dw_j

    All parameters move at once, by slopes measured at the old model. Moving b
    first and then measuring the slope in w would be a different method.

    Lesson 6 found the gradient [0, -0.5] for these data:

    >>> descent_step(Model(bias=0, weights=(0,)), [[1], [3]], [0, 1], 0.1)
    Model(bias=0.0, weights=(0.05,))
    """
    check_learning_rate(learning_rate)
    return move(model, gradient(model, rows, labels), -learning_rate)


def gradient_descent(rows: Rows, labels: Labels, learning_rate: float) -> Iterator[Model]:
    """Yield the model of all zeros, then the model after each step, forever.

    The caller watches, and decides when to stop. On the exam results of twenty
    students, descent arrives at the fit that Wikipedia gives for them:

    >>> from itertools import islice
    >>> from logreg_ref import mean_loss
    >>> from logreg_ref.study_hours import ROWS, LABELS
    >>> models = list(islice(gradient_descent(ROWS, LABELS, 0.35), 3000))
    >>> [round(mean_loss(models[step], ROWS, LABELS), 3) for step in (0, 10, 100)]
    [0.693, 0.588, 0.43]
    >>> round(models[-1].bias, 4), round(models[-1].weights[0], 4)
    (-4.0777, 1.5046)

    A slope only describes the ground nearby. With too large a rate, each step
    jumps across the valley, and the weight oscillates instead of settling:

    >>> models = list(islice(gradient_descent(ROWS, LABELS, 2), 3000))
    >>> [round(model.weights[0], 1) for model in models[-4:]]
    [1.9, 1.4, 1.9, 1.4]
    """
    check_data(rows, labels)
    check_learning_rate(learning_rate)

    # An inner function, so that the checks run now and not at the first step.
    def steps(model: Model) -> Iterator[Model]:
        while True:
            yield model
            model = descent_step(model, rows, labels, learning_rate)

    return steps(Model(bias=0.0, weights=(0.0,) * len(rows[0])))


def check_learning_rate(rate: float) -> None:
    """Refuse a rate that would not step downhill."""
    if not 0 < rate < inf:
        raise ValueError(f"the learning rate must be positive and finite, not {rate}")
