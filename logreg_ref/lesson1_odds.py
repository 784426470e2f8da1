"""Lesson 1. What are odds?

We want to predict a yes-or-no outcome, such as whether a student passes. Call
one outcome a success, the other a failure, and write p for the probability of
success.

Formulas are bad at staying between 0 and 1, so the first two lessons stretch
p over the whole number line. Odds take away the ceiling at 1.

Next: lesson2_sigmoid.py takes away the floor at 0.
"""

from fractions import Fraction
from math import inf
from typing import TypeVar

# In a signature, Number says: floats give a float, Fractions an exact Fraction.
Number = TypeVar("Number", float, Fraction)


def odds(p: Number) -> Number | float:
    """Return how many successes there are for each failure: p / (1 - p).

    A probability compares the successes with all trials. Odds compare them
    with the failures. In n trials we expect n p successes, so

        odds = n p / (n (1 - p))     successes over failures
             = p / (1 - p)           cancel n

    A die that wins on 1 or 3 wins on 2 faces and loses on 4. Its probability
    is 2/6, and its odds are 2/4:

    >>> odds(Fraction(2, 6))
    Fraction(1, 2)

    As p runs from 0 to 1, the odds run from 0 to infinity. No Fraction is
    infinite, so that one answer is always a float.

    >>> odds(0.0), odds(0.5), odds(0.75), odds(1.0)
    (0.0, 1.0, 3.0, inf)
    """
    check_probability(p)
    if p == 1:
        return inf
    return p / (1 - p)


def probability_from_odds(o: Number) -> Number:
    """Return the probability whose odds are o: o / (1 + o).

    Solve the definition of the odds for p:

                o = p / (1 - p)
        o (1 - p) = p                   multiply by 1 - p
                o = p (1 + o)           collect p
                p = o / (1 + o)         divide by 1 + o
                p = 1 / (1 / o + 1)     divide top and bottom by o

    The last line is there for infinite odds, where inf / inf has no value.

    >>> probability_from_odds(Fraction(1, 2))
    Fraction(1, 3)
    >>> probability_from_odds(3.0), probability_from_odds(inf)
    (0.75, 1.0)
    """
    if not o >= 0:
        raise ValueError(f"odds must be 0 or more, not {o}")
    if o == inf:
        return 1 / (1 / o + 1)
    return o / (1 + o)


def check_probability(p: float | Fraction) -> None:
    """Refuse a p outside [0, 1]. That includes nan, "not a number"."""
    if not 0 <= p <= 1:
        raise ValueError(f"a probability must be from 0 to 1, not {p}")
