"""Mark any working: each line must hold, and together they must reach the stages and the goal."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import product
from math import isnan

from ..maths.evaluate import Point
from ..maths.statement import Statement
from ..maths.tree import (
    Meaning,
    Named,
    Node,
    OverRows,
    Slope,
    Symbol,
    children,
    every,
    has_slope,
    walk_through,
)
from ..names.components import has_bias
from ..names.conventions import HELPER_LETTERS
from ..names.following import Step, is_optimum
from ..names.glossary import COUNT, named
from ..names.in_workings import WorkingCandidates
from ..names.samples import LABELS, Sample, Sampler, drawn, in_order
from ..names.senses import is_whole_name
from ..names.working_glossary import WorkingGlossary
from ..outcome import Fault
from ..parts import Part, Stage
from .derivation import Around, Milestone
from .doubts import WORKING_DOUBT_RULES
from .judgement import (
    checked_points,
    counterexample,
    definitions_first,
    is_constant,
    same_mistake,
    where,
)
from .stages import StagedGrader, body_of
from .written import Groundwork

MOST_POINTS = 8


class WorkingGrader(StagedGrader):
    """A subclass is a sort of goal, which the last line of the model answer gives."""

    needs, takes = ("variables",), ("means", "rows", "stages", "constant")
    naming, doubt_rules = WorkingCandidates, WORKING_DOUBT_RULES
    glossary: WorkingGlossary

    def __init__(self, part: Part, variant: int) -> None:
        super().__init__(part, variant)
        self._points = tuple(self.sampler.points)

    @staticmethod
    def groundwork(part: Part, variant: int) -> Groundwork:
        glossary = WorkingGlossary(part, variant)
        points = in_order(drawn(part.variables, part.rows), part.below)
        points = checked_points(glossary, points, MOST_POINTS)
        sampler = Sampler(points[: len(LABELS) if part.rows else MOST_POINTS])
        for node in glossary.spoken_of:
            list(sampler.values(node, sampler.samples(node)))
        return Groundwork(glossary, sampler.points, sampler.known)

    @abstractmethod
    def last_milestones(self, steps: Sequence[Step]) -> list[Milestone]:
        """Return those that follow the stages: some work, and the goal."""

    def is_right(self, sides: Sequence[Node]) -> bool:
        goals = map(named, self.glossary.meaning("answer"))
        return not all(self.sampler.differ(sides[-1], goal) for goal in goals)

    def counts(self, step: Step) -> bool:
        return bool(step.sides)

    def is_shown(self, optional: Statement, steps: Sequence[Step]) -> bool:
        return False

    def prepared(self, statements: list[Statement]) -> list[Statement]:
        """An answer may take the bias in among the weights, and then it is 0."""
        statements = super().prepared(statements)
        if self.glossary.has_weights and "b" in self.part.variables:
            is_named = has_bias([side for statement in statements for side in statement.sides])
            self.sampler.points = self._points if is_named else _without_bias(self._points)
        return self._with_helpers_first(statements)

    def _with_helpers_first(self, statements: list[Statement]) -> list[Statement]:
        """Put the learner's own letters first: "u = 1" is no condition, but a definition."""
        found, defined = list[Statement](), list[Node]()
        for typed in statements:
            own = [
                c for c in typed.conditions if self._is_free(c.subject) and c.relation == "="
            ]
            new = [(c.subject, c.value) for c in own if c.subject not in defined]
            found += (
                Statement(sides, typed.line, typed.tokens, optional=True) for sides in new
            )
            rest = tuple(c for c in typed.conditions if c not in own)
            found.append(typed._replace(conditions=rest))
            defined += [subject for subject, _ in new] + [*typed.sides[:1]]
        return definitions_first(found, self._is_free)

    def _is_free(self, name: Node) -> bool:
        if not isinstance(name, Symbol) or name.primes:
            return False
        return name.base in HELPER_LETTERS and not self.glossary.own(name)

    def milestones(self, steps: Sequence[Step]) -> list[Milestone]:
        stages = [
            Milestone(partial(self.passes, stage), Fault("missing", {"text": stage.missing}))
            for stage in self.part.stages
        ]
        return [*stages, *self.last_milestones(steps)]

    def passes(self, stage: Stage, step: Step) -> bool:
        """Say whether a step writes out a stage in some form, or works on its slope."""
        nodes = (*map(body_of, step.sides), *(slope.of for slope in every(Slope, *step.sides)))
        is_shown = any(self.is_worked(node) and not isinstance(node, Named) for node in nodes)
        forms = self.forms(stage, "max") + self.forms(stage, "min")
        return is_shown and any(self.sampler.alike(*pair) for pair in product(nodes, forms))

    def is_one_of(self, node: Node, its_sense: str) -> bool:
        return any(self.sampler.alike(node, named(m)) for m in self.glossary.meaning(its_sense))

    def is_slope(self, node: Node) -> bool:
        return self.is_worked(node) and self.is_one_of(node, "slope")

    def is_worked(self, side: Node) -> bool:
        """Say whether a side is mathematics of the learner's own, with no derivative left to do."""
        return not has_slope(side) and self.glossary.is_written_out(side)

    def objection(self, step: Step, around: Around) -> Fault | None:
        """If no line has the first stage, a new name such as L was meant for it."""
        if not (step.defines and self.part.stages):
            return None
        stage, name, node = self.part.stages[0], step.defines.symbol, step.defines.meaning.node
        mistake, others = self.mistake(node), (*around.earlier, *around.later)
        is_meant = mistake or (
            is_whole_name(name) and not (name.subscript or is_constant(node))
        )
        if not is_meant or any(self.passes(stage, other) for other in others):
            return None
        names = (
            n for n in surface(node) if isinstance(n, Named) and n.meaning.node != COUNT.node
        )
        is_plain = all(n.symbol.base == n.meaning.role for n in names)
        return mistake or Fault("not_stage", {"stage": stage.title}, is_sure=is_plain)

    def mistake(self, side: Node) -> Fault | None:
        return self.recognise([side], lambda wrong: same_mistake(self.sampler, side, wrong[-1]))

    def explain(self, step: Step) -> Fault:
        sides = list(map(body_of, step.sides))
        for left, right, sample in self.sampler.mismatches(sides):
            if not self.links(left, right, sides):
                found = self.mistake(right) if self.is_worked(right) else None
                return found or self.shown_apart(left, right, sample)
        if any(map(is_optimum, step.sides)):
            return Fault("direction")
        return self.mistake(sides[-1]) or Fault("no_equation", is_sure=False)

    def shown_apart(self, left: Node, right: Node, sample: Sample) -> Fault:
        """Show where two sides differ, in the question's letters that they use."""
        has_sum = any(isinstance(node, OverRows) for node in walk_through(left, right))
        if has_sum and self.sampler.by_row(left) != self.sampler.by_row(right):
            return Fault("outside_sum")
        fault = counterexample(self.sampler, (left, right, sample))
        used, basics = letters_in(left, right), self.glossary.basics
        letters = sorted(used, key=basics.index) if used <= {*basics} else []
        values = {m.role: self.sampler.quick(named(m), *sample) for m in letters}
        if not values or any(map(isnan, values.values())):
            return fault
        return fault._replace(details={**fault.details, "where": where(Point(values))})


@cache
def _without_bias(points: tuple[Point, ...]) -> list[Point]:
    return [Point({**point.values, "b": 0}) for point in points]


def letters_in(*nodes: Node) -> set[Meaning]:
    """Return the question's own letters that expressions are written in."""
    meanings = {node.meaning for node in surface(*nodes) if isinstance(node, Named)}
    return {meaning for meaning in meanings if meaning.kind == "variable"} - {COUNT}


def surface(*nodes: Node) -> Iterator[Node]:
    """Yield every node, going through the learner's own names but not the question's letters."""
    for node in nodes:
        yield node
        if isinstance(node, Named) and node.meaning.kind != "variable":
            yield from surface(node.meaning.node)
        yield from surface(*children(node))
