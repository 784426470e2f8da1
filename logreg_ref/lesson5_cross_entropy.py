"""Lesson 5. Where does binary cross-entropy come from?

Training is the search for the best parameters. By custom it makes a number
small, and that number is called the loss. There is no need to invent one:
maximum likelihood has already chosen it.

Next: lesson6_gradient.py finds which way the loss falls.
"""

from collections.abc import Sequence
from math import fsum

from .lesson2_sigmoid import log_sigmoid
from .lesson3_model import Model, Rows, check_rows
from .lesson4_likelihood import Labels, check_label, check_labels, log_likelihood


def binary_cross_entropy(labels: Labels, probabilities: Sequence[float]) -> float:
    """Return minus the log-likelihood: the textbook sum over the rows.

    Multiply, because the rows are independent. Take the log, to get a sum.
    Change the sign, because whatever makes log L largest makes -log L smallest.

            L = prod_i p_i^y_i (1 - p_i)^(1 - y_i)
        log L = sum_i (y_i log(p_i) + (1 - y_i) log(1 - p_i))
          BCE = -sum_i (y_i log(p_i) + (1 - y_i) log(1 - p_i))

    Information theory knows this sum as binary cross-entropy, BCE. Each row
    pays -log of the probability given to its true label: log 2 for a shrug,
    nothing for being certain and right, infinity for being certain and wrong.

    >>> round(binary_cross_entropy([1, 0], [0.5, 0.5]), 4)  # 2 log 2
    1.3863
    >>> binary_cross_entropy([1], [1.0]), binary_cross_entropy([1], [0.0])
    (0.0, inf)
    """
    return 0 - log_likelihood(labels, probabilities)  # a bare minus would give -0.0


def cross_entropy_from_score(y: int, z: float) -> float:
    """Return one row's cross-entropy, from its score z instead of from p.

    A failure with the score 40 should cost about 40. But sigmoid(40) rounds to
    exactly 1, and the textbook form sees a model that is certain and wrong:

    >>> from logreg_ref import sigmoid
    >>> binary_cross_entropy([0], [sigmoid(40)])
    inf

    Nudging p away from 1 would only swap that for another wrong answer.
    Instead, never compute p. By lesson 2, 1 - sigmoid(z) = sigmoid(-z), so

        y = 1:    -log(p)     = -log_sigmoid(z)
        y = 0:    -log(1 - p) = -log_sigmoid(-z)

    >>> cross_entropy_from_score(0, 40), round(cross_entropy_from_score(1, 0), 4)
    (40.0, 0.6931)
    """
    check_label(y)
    return -log_sigmoid(z if y == 1 else -z)


def mean_loss(model: Model, rows: Rows, labels: Labels) -> float:
    """Return the mean cross-entropy of the m rows: J = BCE / m.

    Dividing by m does not change which model is best. It keeps the loss and
    its slopes the same size for any number of rows, so a step that suits 2
    rows also suits 2000.

    >>> model = Model(bias=0, weights=(1,))
    >>> round(mean_loss(model, [[0], [40]], [1, 0]), 4)  # (log 2 + 40) / 2
    20.3466
    >>> round(mean_loss(model, [[0], [40]] * 1000, [1, 0] * 1000), 4)
    20.3466
    """
    check_data(rows, labels)
    m = len(rows)
    losses = [cross_entropy_from_score(y, model.score(x)) for x, y in zip(rows, labels)]
    return fsum(loss / m for loss in losses)


def check_data(rows: Rows, labels: Labels) -> None:
    """Refuse data that are not a table with one label for each row."""
    check_rows(rows)
    check_labels(labels, len(rows))
