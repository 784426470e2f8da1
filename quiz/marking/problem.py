"""Everything about a part that is worked out once, and the context in which one answer is marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from ..maths.evaluate import Point
from ..maths.tree import Named, Node
from ..names.candidates import Candidates, Sides
from ..names.glossary import Glossary, named
from ..names.samples import Floats, Sampler
from ..parts import Mistake, Part
from ..reader.statements import SHORT_READER, STEP_READER, Reader
from .outcome import Fault


class Goal(Enum):
    """What an answer must arrive at."""

    FORMULA = auto()  # a short answer in the variables
    NUMBER = auto()  # a short answer with no variables
    INVERSE = auto()  # a definition, solved for the other variable
    STAGE = auto()  # the last of some quantities over the rows, such as the loss
    VALUE = auto()  # a value that holds everywhere, such as a derivative
    SOLUTION = auto()  # the value of an unknown at which a condition holds


class Wanted(NamedTuple):
    """A formula that a mark scheme looks for."""

    sides: Sides  # one is a piece of a line, and two are an equation
    operator: str = ""  # "sum" or "prod", if it must be written as one over the rows
    may_be_named: bool = False  # it need not be written out


Evidence = Sequence[Wanted]  # all of these must be shown


class MethodMark(NamedTuple):
    """One step of a mark scheme. With no evidence listed, any real work earns it."""

    evidence: Sequence[Evidence]  # any one of these earns the mark
    missing: Fault


@dataclass(frozen=True, eq=False)
class Problem:
    part: Part
    goal: Goal
    glossary: Glossary
    naming: type[Candidates]  # the rules for what a learner's names may stand for
    points: Sequence[Point]  # where every line must hold, the plainest first
    known: Floats = field(default_factory=dict)  # values that every answer will need
    scheme: Sequence[MethodMark] = ()  # the result has one more mark of its own
    unknown: Named | None = None  # the variable that is solved for
    given: Named | None = None  # the variable that an inverse is written in
    off_curve: Sequence[Point] = ()  # where an inverse's two variables are unrelated
    at_solution: Sequence[Point] = ()  # the points, with the unknown at its solution
    without_bias: "Problem | None" = None  # the same, for an answer that has no b

    @property
    def is_short(self) -> bool:
        return self.goal in (Goal.FORMULA, Goal.NUMBER)

    @property
    def is_working(self) -> bool:
        return self.goal in (Goal.VALUE, Goal.SOLUTION)

    @property
    def reader(self) -> Reader:
        return SHORT_READER if self.is_short else STEP_READER

    @cached_property
    def targets(self) -> list[Named]:
        """Return what a formula on its own is claimed to be. The first is the usual one."""
        return [named(meaning) for meaning in self.glossary.meaning("answer")]

    @cached_property
    def mistakes(self) -> list[tuple[Mistake, Sides]]:
        """Return each known mistake with its value. For an inverse, it is a whole equation."""
        start = 0 if self.goal is Goal.INVERSE else -1
        return [
            (mistake, self.glossary.sides(mistake.answer["en"], start))
            for mistake in self.part.mistakes
        ]

    @cached_property
    def stages(self) -> Mapping[str, Sequence[Named]]:
        """Return the values that each stage may have, such as the loss as a sum and as a mean."""
        sampler = Sampler(self.points)
        stages = {}
        for stage in self.part.stages:
            values = [named(meaning) for meaning in self.glossary.by_name.get(stage.name, ())]
            if self.goal is Goal.STAGE:
                values = [value for value in values if not sampler.by_row(value)]
            stages[stage.name] = values
        return stages


class Context(NamedTuple):
    """A problem and one answer to it. The sampler keeps the values found, and counts the work."""

    problem: Problem
    sampler: Sampler
    answer: str

    @property
    def glossary(self) -> Glossary:
        return self.problem.glossary

    @property
    def part(self) -> Part:
        return self.problem.part

    @property
    def goal(self) -> Goal:
        return self.problem.goal

    @property
    def telling_points(self) -> Sequence[Point]:
        """Return a few points that tell expressions apart. On an inverse's curve, some agree."""
        return self.problem.off_curve or self.sampler.points[:2]

    def is_one_of(self, node: Node, sense: str) -> bool:
        """Say whether an expression has the value of a quantity with this sense."""
        meanings = self.glossary.meaning(sense)
        return any(self.sampler.alike(node, named(meaning)) for meaning in meanings)


def context_for(problem: Problem, answer: str) -> Context:
    return Context(problem, Sampler(problem.points, problem.known), answer)
