"""What formulas and numbers share: which statements give the answer, and which only prepare it."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from ..maths.plain import show
from ..maths.statement import Statement
from ..maths.tree import ONE, WORDS, Cases, E, Named, Node, Sum, functions_in, rebuilt
from ..maths.unreadable import UnreadableError
from ..names.following import Follower, Step
from ..names.glossary import named
from ..names.in_short_answers import ShortCandidates, ShortGlossary
from ..names.samples import Sampler, grid, in_order
from ..names.scope import Use
from ..outcome import Fault, doubt
from ..parts import Part
from ..reader.statements import SHORT_READER
from .doubts import SHORT_DOUBT_RULES
from .grader import Keys
from .judgement import checked_points, definitions_first, is_used
from .written import Groundwork, Review, WrittenGrader


class ShortAnswerGrader(WrittenGrader):
    takes: ClassVar[Keys] = "asked", "value", "means", "variants", "require", "forbid"
    reader, naming, doubt_rules = SHORT_READER, ShortCandidates, SHORT_DOUBT_RULES
    glossary: ShortGlossary

    @staticmethod
    def groundwork(part: Part, variant: int) -> Groundwork:
        """Work out the values that every grade needs: the answer's, and its mistakes'."""
        glossary, variables = ShortGlossary(part, variant), tuple(part.variables.items())
        points, extremes = (in_order(grid(variables, e), part.below) for e in (False, True))
        checked_points(glossary, points, min(5, max(1, len(points) // 2)))
        sampler = Sampler(points)
        everywhere = sampler.samples(points=[*points, *extremes])
        list(sampler.values(named(glossary.target), everywhere))
        for mistake in part.mistakes:
            list(sampler.values(glossary.formula(mistake.answer["en"]), everywhere[:24]))
        return Groundwork(glossary, points, sampler.known)

    @cached_property
    def target(self) -> Named:
        return named(self.glossary.target)

    def is_right(self, sides: Sequence[Node]) -> bool:
        return self.equal(sides[-1], self.target) and not self.check(sides)

    @abstractmethod
    def equal(self, a: Node, b: Node) -> bool:
        """Say whether one link of a chain holds."""

    @abstractmethod
    def check(self, sides: Sequence[Node]) -> Fault | None:
        """Look closely at all the sides that give the answer."""

    @abstractmethod
    def explain_side(self, side: Node) -> Fault:
        """Say why this is not the answer."""

    def prepared(self, statements: list[Statement]) -> list[Statement]:
        return definitions_first(statements, lambda name: True)

    def chain_holds(self, sides: Sequence[Node]) -> bool:
        chain = sides if len(sides) > 1 else (self.target, *sides)
        return all(map(self.equal, chain, chain[1:]))

    def _gives_answer(self, step: Step) -> bool:
        return any(self.equal(self.target, side) for side in step.sides)

    def is_unknown(self, use: Use, follower: Follower) -> bool:
        return not follower.failed or super().is_unknown(use, follower)

    def review(self, steps: Sequence[Step], whole: bool) -> Review:
        in_turn = sorted(steps, key=lambda step: step.statement.start)
        fault = self._fault(in_turn) if whole else None
        return Review([fault]) if fault and fault.statement else Review(missing=fault)

    def _fault(self, held: Sequence[Step]) -> Fault | None:
        steps = [step for step in held if step.general]
        answers = list(filter(self._gives_answer, steps))
        if not answers and (cases := self._by_cases(held)):
            steps = answers = [cases]
        if fault := self._rival(steps, answers):
            return fault
        if not answers:
            is_written = steps and self.glossary.is_written_out(steps[-1].sides[-1])
            return self._explain_last(steps[-1]) if is_written else self._check_form([])
        sides = [side for step in answers for side in step.sides]
        fault = self.check(sides) or self._check_form(sides)
        return fault and fault.about(answers[-1].statement)

    def _explain_last(self, step: Step) -> Fault:
        return self.explain_side(step.sides[-1]).about(step.statement)

    def _rival(self, steps: Sequence[Step], answers: Sequence[Step]) -> Fault | None:
        for step in steps:
            final = not answers or steps.index(step) > steps.index(answers[-1])
            if step not in answers and self._is_another_answer(step, steps, final):
                fault = self._explain_last(step)
                is_remark = answers and step.statement.sides[0] == WORDS and not fault.mistake
                return (
                    doubt(UnreadableError("mentioned"), step.statement) if is_remark else fault
                )
        return None

    def _by_cases(self, steps: Sequence[Step]) -> Step | None:
        """Put together an answer that is given case by case: "If y = 1, ... If y = 0, ..."."""
        branches = tuple(
            (step.sides[-1], condition._replace(subject=named(self.glossary.by_name[name][0])))
            for step in steps
            for name, (condition, *_) in step.assumption.items()
            if self.part.variables[name] == "label" or condition.relation != "="
        )
        last = [step for step in steps if step.assumption][-1:]
        if len(branches) == 1:
            raise UnreadableError("one_case")
        return last[0]._replace(sides=(Cases(branches),)) if branches else None

    def _is_another_answer(self, step: Step, steps: Sequence[Step], final: bool) -> bool:
        """Say whether a true statement about something else is offered as the answer."""
        first, is_offered = step.sides[0], final and not step.statement.aside
        if is_offered and step.statement.sides[0] == WORDS:
            return True
        others = (other for other in steps if other is not step)
        if isinstance(first, Named) and (first.meaning.role or is_used(first, others)):
            return False  # it says what it is about, or prepares another
        worked = len(step.sides) > 1 + isinstance(first, Named) and not self.glossary.variables
        known = any(self.equal(named(m), step.sides[-1]) for m in self.glossary.quantities)
        if step.defines and not worked and not known:
            return True
        return is_offered and bool(self.explain_side(step.sides[-1]).mistake)

    def _check_form(self, sides: Sequence[Node]) -> Fault | None:
        """One side must be written out, with the functions required and none that is forbidden."""
        part = self.part
        written = list(filter(self.glossary.is_written_out, sides))
        if not written:
            key = "circular" if part.variables else "no_number"
            return Fault(key, {"allowed": ", ".join(part.variables)})
        allowed = [side for side in written if not functions_in(side) & set(part.forbid)]
        if not allowed:
            used = sorted(functions_in(*written) & set(part.forbid))
            return Fault("forbidden", {"functions": ", ".join(used)})
        if not any(all(self._needs(side, name) for name in part.require) for side in allowed):
            return Fault("required", {"functions": ", ".join(part.require)})
        return None

    def _needs(self, side: Node, name: str) -> bool:
        """Say whether a function makes a difference, unlike the one in 0 * tanh(z)."""

        def spoilt(node: Node) -> Node:
            if isinstance(node, Named):
                return spoilt(node.meaning.node) if node.meaning.written else node
            own = functions_in(rebuilt(node, lambda child: E if child == E else ONE))
            changed = rebuilt(node, spoilt)
            return Sum((("+", changed), ("+", ONE))) if name in own else changed

        return not self.sampler.alike(spoilt(side), side)

    def explain(self, step: Step) -> Fault:
        """Blame a side that is written out and wrong, or else the label."""
        first, is_chain = step.sides[0], len(step.sides) > 1
        wrong = [side for side in step.sides if not self.equal(self.target, side)]
        is_other = (
            first in wrong and isinstance(first, Named) and first.meaning.kind == "quantity"
        )
        for side in filter(self.glossary.is_written_out, reversed(wrong)):
            if not (is_chain and isinstance(side, Named)):
                return (
                    Fault("is_not", {"name": show(first)})
                    if is_other
                    else self.explain_side(side)
                )
        if wrong and is_chain:
            return Fault("not_the_answer", {"name": show(wrong[0])[:60]})
        return self.explain_side(step.sides[-1])
