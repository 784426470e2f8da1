"""Logistic regression, taught through its own source.

Read the lessons in order:

    lesson0_preview.py         the whole method on one screen
    lesson1_odds.py            odds, and back to probability
    lesson2_sigmoid.py         the logit, and the sigmoid as its inverse
    lesson3_model.py           why a line will not do; score, probability, decision
    lesson4_likelihood.py      the Bernoulli distribution; the likelihood and its log
    lesson5_cross_entropy.py   the loss, from maximum likelihood
    lesson6_gradient.py        the chain rule, and a check on it
    lesson7_descent.py         plain gradient descent; scaling the features
    lesson8_convexity.py       why there is no false bottom; a safe learning rate
    lesson9_newton.py          Newton's method

Notation:

    x   one row of d features        w   the d weights
    y   its label, 0 or 1            b   the bias, or intercept
    m   the number of rows           z   the score, w.x + b: a logit
    p   the probability that y = 1   o   the odds, p / (1 - p)
    L   the likelihood               J   the mean loss, -log(L) / m
    g   the gradient of J            H   the Hessian of J

In each lesson the mathematics comes first. What lies below its ruled line is
for a second reading: care over rounding, and the functions named check_...,
which refuse bad input and turn NumPy's numbers into Python's own.
The folders beside the lessons serve them, and need not be read.
public.py lists the names that you can import from here.
"""

from . import requires_python  # noqa: F401

__version__ = "0.2.0"

TYPE_CHECKING = False  # type checkers and editors take it to be True
if TYPE_CHECKING:
    from .public import *  # noqa: F403
else:
    from .on_first_use import list_names, look_up

    __dir__, __getattr__ = list_names, look_up
