"""Lesson 3. How do measurements become a probability?

The data are m rows. A row x holds d measurements, its features, and comes with
a label y: 1 for a success, 0 for a failure. Here x is hours of study, and y
says who passed.

The obvious idea is the least-squares line through the labels: the line with
the smallest sum of squared misses. Predict a pass where it is above 0.5.

>>> from statistics import linear_regression
>>> hours, passed = [1, 2, 3, 4], [0, 0, 1, 1]
>>> slope, intercept = linear_regression(hours, passed)
>>> round((0.5 - intercept) / slope, 2)
2.5

But a line leaves [0, 1]. This one gives 30 hours a "probability" of 11.5:

>>> round(slope * 30 + intercept, 2)
11.5

So a student who studies 30 hours and passes, just as predicted, counts as a
huge miss. The line tilts to meet them, and now fails the student at 3 hours:

>>> slope, intercept = linear_regression([*hours, 30], [*passed, 1])
>>> round((0.5 - intercept) / slope, 2)
3.31

The cure is to keep the line, but let it predict the logit, which may be any
number. The sigmoid turns that into a probability. This is logistic regression.
The tutorial run, python3 -m logreg_ref lesson 3, shows that on real data the
far student does not move it.

It has a price. A sum of squared misses is smallest where its derivatives are
zero. For a line those equations are linear, and a formula solves them. With
the unknowns inside a sigmoid they have no closed form, for least squares or
for the better measure that comes next. So lessons 7 and 9 iterate.

Next: lesson4_likelihood.py measures how well a model explains the labels.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite, isnan
from operator import mul

from .lesson2_sigmoid import sigmoid

Vector = Sequence[float]
Rows = Sequence[Vector]


def dot(u: Vector, v: Vector) -> float:
    """Return the dot product u.v: multiply the entries in pairs, and add.

    >>> dot([2, 3], [10, 100])
    320
    """
    if len(u) != len(v):
        raise ValueError(f"cannot pair the {len(u)} numbers of {u} with the {len(v)} of {v}")
    total: float = sum(map(mul, u, v))
    return total


@dataclass(frozen=True)
class Model:
    """A bias b and a weight w_j for each feature x_j: the model's parameters.

    The index j counts the features, from 1 to d, and w is the list of weights.

    >>> model = Model(bias=-4, weights=(2,))
    >>> model.score([3]), round(model.probability([3]), 4), model.decision([3])
    (2, 0.8808, 1)
    """

    bias: float
    weights: tuple[float, ...]

    def score(self, x: Vector) -> float:
        """Return the logit that the model gives to the row x: z = w.x + b.

        One more unit of x_j adds w_j to the log of the odds, so it multiplies
        the odds by e^w_j.

        >>> Model(bias=1, weights=(2, 3)).score([10, 100])
        321
        """
        z = dot(self.weights, x) + self.bias
        if isnan(z):
            raise ValueError(f"{self} gives the row {x} a score of {z}")
        return z

    def probability(self, x: Vector) -> float:
        """Return the probability of success: p = 1 / (1 + e^-(w.x + b)).

        The minus sign covers the whole score. The exponent is often misprinted
        as -w.x + b, which gives the bias the wrong sign. With w.x = 4 and
        b = -4, the score is 0 and the chances must be even:

        >>> from math import exp
        >>> Model(bias=-4, weights=(2,)).probability([2])
        0.5
        >>> round(1 / (1 + exp(-4 + -4)), 4)  # the misprint
        0.9997
        """
        return sigmoid(self.score(x))

    def decision(self, x: Vector) -> int:
        """Return the likelier label: 1 if p >= 0.5, which is where z >= 0.

        >>> [Model(bias=-4, weights=(2,)).decision([x]) for x in (1, 2, 3)]
        [0, 1, 1]
        """
        return 1 if self.score(x) >= 0 else 0


def check_rows(rows: Rows) -> None:
    """Refuse data that are not a full table of finite numbers."""
    if len(rows) == 0:
        raise ValueError("there must be at least 1 row, not 0")
    d = len(rows[0])
    for x in rows:
        if len(x) != d:
            raise ValueError(f"the row {x} has length {len(x)}, but the first has {d}")
        if not all(map(isfinite, x)):
            raise ValueError(f"features must be finite numbers, not {x}")
