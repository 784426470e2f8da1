"""The kinds of part that a question can have. questions.py holds the parts themselves.

Each part's wording is in the catalogues, under its id. Its mistakes map a key
there to the wrong answer that it explains, written as a learner would type it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import NamedTuple

from .notation.tokens import Vocabulary

Values = Mapping[str, float]
Functions = Mapping[str, Callable[[float], float]]


class Domain(NamedTuple):
    """Where a variable is tested."""

    ordinary: Sequence[float]  # the first few are round, to be shown in feedback
    extreme: Sequence[float] = ()
    between: tuple[float, float] = (0, 0)  # an answer's own numbers are also tried in here


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice:
    id: str
    lesson: int
    options: Sequence[str]  # the right one first

    def order(self, variant: int) -> list[str]:
        draw = Random(f"{self.id} {variant}").random  # the one method that never changes
        return sorted(self.options, key=lambda _: draw())


@dataclass(frozen=True, eq=False, kw_only=True)
class Written:
    """Any part whose answer is mathematics."""

    id: str
    lesson: int
    vocabulary: Vocabulary
    solution: str
    mistakes: Mapping[str, str] = field(default_factory=dict)
    functions: Functions = field(default_factory=dict)  # the vocabulary's own


@dataclass(frozen=True, eq=False, kw_only=True)
class Formula(Written):
    domains: Mapping[str, Domain]
    target: str  # the name that is asked for
    names: Callable[[Values], Values]  # the true value of every name, at a point


@dataclass(frozen=True, eq=False, kw_only=True)
class Calculation(Written):
    """Its solution and mistakes are templates, filled from the givens."""

    variants: Sequence[Mapping[str, str]]
    target: str
    names: Callable[[Mapping[str, str]], Mapping[str, float | Fraction]]

    def givens(self, variant: int) -> Mapping[str, str]:
        return self.variants[variant % len(self.variants)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Inversion(Written):
    """A derivation that solves "given = a log of the unknown" for the unknown.

    Its mistakes are wrong relations, each solved for one of the two variables.
    """

    unknown: str
    given: str
    samples: Sequence[float]  # of the unknown, in order
    extras: Sequence[float]  # irregular ones, then extreme ones
    definition: Callable[[float], float]  # the given, from the unknown
    names: Callable[[Values], Values]
    aliases: Mapping[str, str]  # a function's name, and the variable that it stands for
    shorthands: Sequence[str]  # variables that abbreviate an expression in the unknown


@dataclass(frozen=True, eq=False, kw_only=True)
class Stages(Written):
    """A derivation that passes through a series of quantities, computed from rows of data."""

    data: Sequence[Mapping[str, float | Sequence[float]]]  # variables and quantities
    stages: Mapping[str, Sequence[str]]  # in order, each with the quantities that count as it
    row_quantities: Sequence[str]  # what a line about a single row may state
    meanings: Mapping[str, Sequence[str]]  # each name, and the quantities that it may stand for


Part = Choice | Formula | Calculation | Inversion | Stages
