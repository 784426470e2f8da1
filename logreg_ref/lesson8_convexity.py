"""Lesson 8. Can descent get stuck, and which learning rate is safe?

Both answers come from the second derivative. A function is convex if it never
bends downwards along any straight path: it is shaped like a bowl, so any point
with zero gradient is a lowest point. We show below that the loss J is convex.

That is not true of every loss. Squared error through a sigmoid, (p - y)^2,
bends downwards where the model is badly wrong. A convex curve never rises
above the straight line between two of its points, but for y = 1, halfway
between the scores -4 and 0, this one does:

>>> left, middle, right = [(sigmoid(z) - 1) ** 2 for z in (-4, -2, 0)]
>>> round(middle, 2), round((left + right) / 2, 2)
(0.78, 0.61)

To treat b like a weight, this lesson puts a 1 in front of each row:
u = (1, x_1, ..., x_d). The score is then u times (b, w_1, ..., w_d), as a dot
product, and lesson 6 reads: entry j of the gradient is the mean of (p - y) u_j.

Next: lesson9_newton.py uses the bend to choose better steps.
"""

from math import fsum
from operator import mul

from .lesson2_sigmoid import sigmoid
from .lesson3_model import Model, Rows, check_rows, dot

Matrix = list[list[float]]


def curvature(z: float) -> float:
    """Return the second derivative of one row's loss in its score: p (1 - p).

    The first derivative is p - y, and lesson 6 found dp/dz = p (1 - p). That
    equals 1/4 - (p - 1/2)^2, so it is never above 1/4. As before, sigmoid(-z)
    stands for 1 - p without losing digits.

    >>> curvature(0), round(curvature(2), 3), f"{curvature(40):.3g}"
    (0.25, 0.105, '4.25e-18')
    """
    return sigmoid(z) * sigmoid(-z)


def hessian(model: Model, rows: Rows) -> Matrix:
    """Return the Hessian H, the table of second derivatives of the mean loss.

    Differentiate entry j of the gradient by parameter k, with the chain rule:

        H_jk = mean of p (1 - p) u_j u_k

    With p = 0.5 on the rows u = (1, 1) and (1, 3), the last entry is
    (1/4) (1 * 1 + 3 * 3) / 2:

    >>> hessian(Model(bias=0, weights=(0,)), [[1], [3]])
    [[0.25, 0.5], [0.5, 1.25]]

    Now move the parameters by t times some direction v. Each score then moves
    at the rate v.u, so the chain rule, twice, gives the slope and the bend:

          dJ/dt = mean of (p - y) (v.u)        which is g.v, for the gradient g
        d2J/dt2 = mean of p (1 - p) (v.u)^2
                >= 0                           as no factor is negative

    Multiplied out, the bend is the sum over j and k of v_j H_jk v_k. Books
    write that as v'Hv, where the prime is not a derivative.

    So J is convex. The bend is 0 only if v changes no score, which takes a
    feature that is constant or a combination of the others. Short of that,
    there is at most one lowest point. There is none if the classes are
    separated: if some model scores every success >= 0 and every failure <= 0,
    not all exactly 0. Doubling its parameters would always lower the loss.
    """
    check_rows(rows)
    m = len(rows)
    shares = [curvature(model.score(x)) / m for x in rows]
    columns = [(1.0,) * m, *zip(*rows)]  # column j holds u_j for every row
    table = [[0.0] * len(columns) for _ in columns]
    for j, column in enumerate(columns):
        weighted = list(map(mul, shares, column))
        for k in range(j + 1):
            table[j][k] = table[k][j] = dot(weighted, columns[k])
    return table


def safe_learning_rate(rows: Rows) -> float:
    """Return a rate that never raises the loss: 4 / mean(1 + |x|^2).

    Write |v|^2 for v.v, the squared length of v. First, the bend has a ceiling:

        v'Hv <= mean of (1/4) (v.u)^2          as p (1 - p) <= 1/4
             <= mean of (1/4) |u|^2 |v|^2      as (v.u)^2 <= |u|^2 |v|^2
              = C |v|^2                        naming C = mean(|u|^2) / 4

    The middle step is the Cauchy-Schwarz inequality, and |u|^2 = 1 + |x|^2.

    Now step against the gradient at the rate t, so v = -g. The slope starts at
    g.v = -|g|^2, and the bend can raise it to at most -|g|^2 + t C |g|^2.
    Integrate that from 0 to t, and the loss stays below a parabola:

        new J <= J - t |g|^2 + (t^2 / 2) C |g|^2

    The parabola is lowest at t = 1 / C, where it is J - |g|^2 / (2 C): below J
    until the gradient is zero. A larger rate may work, without this promise.

    >>> safe_learning_rate([[1], [3]]) == 4 / ((2 + 10) / 2)
    True
    """
    check_rows(rows)
    m = len(rows)
    return 4 / fsum((1 + dot(x, x)) / m for x in rows)
