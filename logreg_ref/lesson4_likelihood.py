"""Lesson 4. How well do a model's probabilities explain the labels?

Ask how probable the model makes what really happened. That number is the
likelihood. Choosing the model that makes it largest is maximum likelihood.

Row i has the label y_i, and the model gives it the probability of success p_i.
We write prod_i and sum_i for a product and a sum over all m rows.

Next: lesson5_cross_entropy.py turns the likelihood into a loss.
"""

from collections.abc import Sequence
from math import fsum, inf, log, log1p

from .lesson1_odds import Number, check_probability

Labels = Sequence[int]


def bernoulli_pmf(y: int, p: Number) -> Number:
    """Return the probability of the label y: p^y (1 - p)^(1 - y).

    A Bernoulli variable is one trial with two outcomes, like one toss of a
    bent coin: 1 with probability p, and otherwise 0. (Books often write theta
    for p.) Each outcome has a probability of its own, so this is a probability
    mass function, a pmf. (A density is for continuous outcomes, like height.)

    The exponents are switches, since anything to the power 0 is 1:

        y = 1:    p^1 (1 - p)^0 = p
        y = 0:    p^0 (1 - p)^1 = 1 - p

    The single formula suits algebra, and the two cases suit code.

    >>> from fractions import Fraction
    >>> p = Fraction(1, 3)
    >>> bernoulli_pmf(1, p), bernoulli_pmf(0, p)
    (Fraction(1, 3), Fraction(2, 3))
    >>> [p**y * (1 - p) ** (1 - y) for y in (1, 0)]
    [Fraction(1, 3), Fraction(2, 3)]
    """
    check_label(y)
    check_probability(p)
    return p if y == 1 else 1 - p


def likelihood(labels: Labels, probabilities: Sequence[Number]) -> Number:
    """Return the probability of all the labels together: a product.

    We assume that the rows are independent, so their probabilities multiply.
    The product can be split by class (by label), or merged by the exponents:

        L = prod_{y_i=1} p_i prod_{y_i=0} (1 - p_i)    successes, then failures
          = prod_i p_i^y_i (1 - p_i)^(1 - y_i)         each row picks its factor

    Both forms agree. For two successes and a failure:

    >>> from fractions import Fraction
    >>> from math import prod
    >>> ys, ps = [1, 0, 1], [Fraction(3, 4), Fraction(1, 3), Fraction(1, 2)]
    >>> (ps[0] * ps[2]) * (1 - ps[1])
    Fraction(1, 4)
    >>> prod(p**y * (1 - p) ** (1 - y) for y, p in zip(ys, ps))
    Fraction(1, 4)
    >>> likelihood(ys, ps)
    Fraction(1, 4)
    """
    check_labels(labels, len(probabilities))
    product = bernoulli_pmf(labels[0], probabilities[0])
    for i in range(1, len(labels)):
        product *= bernoulli_pmf(labels[i], probabilities[i])
    return product


def log_likelihood(labels: Labels, probabilities: Sequence[float]) -> float:
    """Return the log of the likelihood: a sum.

    A long product of probabilities underflows: it drops below the smallest
    float and becomes 0, and then all models look equally bad.

    >>> likelihood([1] * 2000, [0.5] * 2000)
    0.0

    So take the log. It always rises with its argument, so the best model stays
    the best. And it turns products into sums, and exponents into factors:

        log L = sum_i log(p_i^y_i (1 - p_i)^(1 - y_i))
              = sum_i (y_i log(p_i) + (1 - y_i) log(1 - p_i))

    >>> round(log_likelihood([1] * 2000, [0.5] * 2000), 2)  # 2000 log(0.5)
    -1386.29

    One of a row's two terms is always switched off. The code skips that term,
    because 0 log(0) has no value. If a label was given no chance at all, L is
    0, and its log is minus infinity.

    >>> log_likelihood([1, 0], [1.0, 0.0]), log_likelihood([1], [0.0])
    (0.0, -inf)
    """
    check_labels(labels, len(probabilities))
    terms = []
    for y, p in zip(labels, probabilities):
        if bernoulli_pmf(y, p) == 0:
            terms.append(-inf)
        else:
            terms.append(log(p) if y == 1 else log1p(-p))
    return fsum(terms)  # a sum that rounds only once, at the end


def check_label(y: object) -> None:
    """Refuse a label other than 0 or 1."""
    if y not in (0, 1):
        raise ValueError(f"a label must be 0 or 1, not {y!r}")


def check_labels(labels: Labels, m: int) -> None:
    """Refuse labels that are not one 0 or 1 for each of m rows."""
    if len(labels) != m:
        raise ValueError(f"there are {len(labels)} labels for {m} rows")
    if m == 0:
        raise ValueError("there must be at least 1 row, not 0")
    for y in labels:
        check_label(y)
