"""The kind "derivation": every variable is in rows, and every line is about one of the stages."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain, filterfalse

from ..maths.plain import show
from ..maths.tree import (
    ZERO,
    Named,
    Node,
    OverRows,
    Power,
    Product,
    Symbol,
    difference,
    every,
    functions_in,
    times,
    walk,
)
from ..names.following import Step, is_optimum
from ..names.glossary import COUNT, named
from ..names.in_derivations import DerivationGlossary
from ..names.samples import Mismatch, data_sets
from ..outcome import Fault
from ..parts import Part, Stage, in_language
from .derivation import Around, Milestone
from .judgement import counterexample, is_used, same_mistake, where
from .stages import StagedGrader, body_of
from .written import Groundwork


class OverRowsGrader(StagedGrader):
    needs, is_all_in_rows = ("variables", "means", "stages"), True

    @staticmethod
    def groundwork(part: Part, variant: int) -> Groundwork:
        return Groundwork(DerivationGlossary(part, variant), data_sets(part.variables))

    @cached_property
    def values(self) -> dict[str, list[Named]]:
        each = super().values.items()
        return {name: list(filterfalse(self.sampler.by_row, values)) for name, values in each}

    def is_right(self, sides: Sequence[Node]) -> bool:
        known = map(named, self.glossary.quantities)
        return not all(self.sampler.differ(sides[-1], quantity) for quantity in known)

    def milestones(self, steps: Sequence[Step]) -> list[Milestone]:
        def is_row(side: Node) -> bool:
            is_written = self.glossary.is_written_out(side) and "ln" in functions_in(side)
            return is_written and self.sampler.by_row(side) and self.is_known(side)

        reaches = partial(self._reaches, any(is_row(s) for step in steps for s in step.sides))
        return [
            Milestone(
                partial(reaches, n), Fault("missing", {"text": s.missing}), bool(s.written_as)
            )
            for n, s in enumerate(self.part.stages)
        ]

    def _reaches(self, row_is_written: bool, number: int, step: Step) -> bool:
        """Say whether a step gives the number-th stage, in the form asked for."""
        stage, sides = self.part.stages[number], list(map(body_of, step.sides))
        if stage.written_as == "prod":  # perhaps inside a log
            return any(self._is(node, stage) for node in walk(*sides) if _is_product(node))
        if not stage.written_as:
            return any(self._is(side, stage) and not self._names(side, stage) for side in sides)
        written = sides if row_is_written else filter(self.glossary.is_written_out, sides)
        sums = [side for side in written if _operators(side) and "prod" not in _operators(side)]
        stages = self.part.stages[number:][:2]  # it may come already turned into the next
        return any(self._is(side, each) for side in sums for each in stages)

    def _is(self, node: Node, stage: Stage) -> bool:
        return any(self.sampler.alike(node, value) for value in self.values[stage.name])

    def _stage_of(self, node: Node) -> Stage | None:
        return next((stage for stage in self.part.stages if self._is(node, stage)), None)

    def _names(self, side: Node, stage: Stage) -> bool:
        """Say whether a side rests on a mere name for the stage."""
        labels = (name for name in every(Named, side) if not name.meaning.written)
        return any(name.meaning.role == stage.name or self._is(name, stage) for name in labels)

    def objection(self, step: Step, around: Around) -> Fault | None:
        """A new name for something of a stage's form is meant for one, or for a piece of one."""
        builds = (s for s in around.later if s.sides and self._stage_of(body_of(s.sides[-1])))
        if not step.defines or is_used(step.defines, builds):
            return None
        node = step.defines.meaning.node
        fault, operators = self._explain_value(node), _operators(node)
        switches = any(isinstance(power.exponent, Named) for power in every(Power, node))
        has_form = switches or "ln" in functions_in(node)
        has_all = operators or {s.base for s in every(Symbol, node)} >= set(self.part.variables)
        return fault if fault.mistake or "prod" in operators or (has_form and has_all) else None

    def explain(self, step: Step) -> Fault:
        """Blame a side that is none of the quantities, or else one that differs from the rest."""
        sides = list(map(body_of, step.sides))
        known = [*self.glossary.quantities, *self.glossary.variables]
        for side in reversed(sides):
            is_known = any(self.sampler.alike(side, named(meaning)) for meaning in known)
            if not is_known and (_operators(side) or len(sides) == 1 or self._recognise(side)):
                return self._explain_value(side)
        if mismatch := next(self.sampler.mismatches(sides), None):
            return self._explain_mismatch(mismatch)
        is_optimised = any(map(is_optimum, step.sides))
        return Fault("direction") if is_optimised else self._explain_value(sides[-1])

    def _explain_mismatch(self, mismatch: Mismatch) -> Fault:
        (left, right, _), stages = mismatch, self.part.stages
        if stage := self._stage_of(right):
            # Many let the first stage's name go on to name the last.
            is_letter = isinstance(left, Named) and not left.symbol.term
            is_reused = is_letter and stage is stages[-1] and self._is(left, stages[0])
            details = {"stage": stage.title, "other": show(left)[:60]}
            return Fault("is_stage", details, is_sure=not is_reused)
        if self.sampler.by_row(right) and self._stage_of(left):
            return Fault("outside_sum")
        return counterexample(self.sampler, mismatch)

    def _recognise(self, side: Node) -> Fault | None:
        """Find a known mistake, as it stands, negated or averaged, or for one row."""
        forms = [side, times(side, COUNT.node)]
        forms += [difference(ZERO, form) for form in forms]

        def fits(mistake: Sequence[Node]) -> bool:
            wrong = mistake[-1]
            if self.sampler.by_row(side) and isinstance(wrong, OverRows):
                wrong = wrong.body
            return any(same_mistake(self.sampler, form, wrong) for form in forms)

        return self.recognise([side], fits)

    def _explain_value(self, side: Node) -> Fault:
        cause = self.sampler.row_fault(side, self.sampler.points[0])
        if cause == "limits" or (cause and _operators(side)):
            return Fault(cause, is_sure=not any(map(_is_misprinted, every(OverRows, side))))
        return self._recognise(side) or (
            Fault("no_quantity") if cause else self._no_stage(side)
        )

    def _no_stage(self, side: Node) -> Fault:
        """Show a value beside those of the stages, at a point where it is none of them."""
        sampler, stages = self.sampler, self.part.stages
        values = list(chain(*self.values.values()))
        telling = (
            p for p in sampler.points if all(sampler.differ(side, v, [p]) for v in values)
        )
        if (value := sampler.precise(side, point := next(telling, sampler.points[0]))) is None:
            return Fault("undefined", {"where": where(point)})
        shown = [(s.title, sampler.quick(self.values[s.name][0], point)) for s in stages]
        truths = {
            lang: ", ".join(f"{in_language(title, lang)} = {x:.6g}" for title, x in shown)
            for lang in stages[0].title
        }
        details = {"where": where(point), "value": f"{float(value):.6g}", "truths": truths}
        return Fault("no_stage", details)


def _operators(node: Node) -> set[str]:
    return {inner.operator for inner in every(OverRows, node)}


def _is_misprinted(node: OverRows) -> bool:
    """Say whether a sum runs from 0 to m, or names one index while its body has another."""
    rows = {name.symbol.row for name in every(Named, node.body)} - {""}
    has_other_index = len(rows) == 1 and node.row not in rows
    return has_other_index or (node.low == ZERO and isinstance(node.high, Named))


def _is_product(node: Node) -> bool:
    return isinstance(node, OverRows | Product) and "prod" in _operators(node)
