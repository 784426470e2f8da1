"""What derivations share: milestones, and the definitions that hold and yet will not do."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import compress
from typing import NamedTuple

from ..maths.tree import Node, Product, every, functions_in
from ..names.following import Step
from ..names.in_derivations import DerivationCandidates
from ..outcome import Fault
from ..parts import Part
from ..reader.statements import STEP_READER, Text
from .doubts import STEP_DOUBT_RULES
from .judgement import is_constant, is_used
from .written import Review, WrittenGrader


class Milestone(NamedTuple):
    is_reached: Callable[[Step], bool]
    missing: Fault
    in_order: bool = False  # it counts only at or after the one before
    is_optional: bool = False  # it is asked for only if the model answer has it


class Around(NamedTuple):
    """The other steps, as one of them is looked at."""

    earlier: Sequence[Step]  # those that were true
    later: Sequence[Step]
    whole: bool  # no statement of the answer is left out


class DerivationGrader(WrittenGrader):
    entry, reader = "derivation", STEP_READER
    naming, doubt_rules = DerivationCandidates, STEP_DOUBT_RULES
    answer = ""  # the reading that is being marked

    @abstractmethod
    def milestones(self, steps: Sequence[Step]) -> list[Milestone]: ...

    @abstractmethod
    def objection(self, step: Step, around: Around) -> Fault | None:
        """Say what is wrong with a step that holds."""

    def counts(self, step: Step) -> bool:
        """Say whether a step can reach a milestone."""
        return step.general

    def read(self, answer: str) -> Text:
        self.answer = answer
        return super().read(answer)

    def holds(self, step: Step) -> bool:
        """In an example, a value on its own may be any of the quantities."""
        if step.general or len(step.sides) != 1:
            return super().holds(step)
        steps = (step._replace(sides=(known, *step.sides)) for known in self.glossary.spoken_of)
        return any(map(self.holds, steps))

    def review(self, steps: Sequence[Step], whole: bool) -> Review:
        self.sampler.spend(5 * len(steps) ** 2)  # each is seen beside the others
        faults, true = list[Fault](), list[Step]()
        for number, step in enumerate(steps):
            if not self.counts(step):
                continue
            if fault := self.objection(step, Around(true, steps[number + 1 :], whole)):
                faults.append(fault.about(step.statement))
                if fault.is_sure:
                    break
            else:
                true.append(step)
        milestones = self.milestones(true)
        if any(milestone.is_optional for milestone in milestones):
            milestones = list(compress(milestones, _asked_for(type(self), self.part)))
        reached, missing = _progress(milestones, true)
        if whole and not (missing or faults):
            faults = list(self._unused(true, steps))
        return Review(faults, missing, reached, len(milestones))

    def _unused(self, true: Sequence[Step], steps: Sequence[Step]) -> Iterator[Fault]:
        """A new name that is never used may be a failed try at the answer."""
        for step in true:
            name, later = step.defines, steps[steps.index(step) + 1 :]
            if name and _is_substantial(name.meaning.node) and not is_used(name, later):
                fault = self.explain(
                    step._replace(sides=(*self.meant_alone(), name.meaning.node))
                )
                fault = fault if fault.mistake else Fault("unused", is_sure=False)
                yield fault.about(step.statement)

    def is_known(self, side: Node) -> bool:
        """Say whether a formula on its own is something that the part speaks of."""
        return any(self.sampler.same(side, known) for known in self.glossary.spoken_of)


@cache
def _asked_for(kind: type[DerivationGrader], part: Part) -> list[bool]:
    """Say of each milestone whether a learner must reach it."""
    grader = kind(part, 0)
    follower, _ = grader._follow(grader.prepared(grader.read(part.answer["en"]).statements))
    steps = follower.interpretations[0].steps
    return [
        not m.is_optional or any(map(m.is_reached, steps)) for m in grader.milestones(steps)
    ]


def _progress(
    milestones: Sequence[Milestone], steps: Sequence[Step]
) -> tuple[int, Fault | None]:
    """Return how many milestones are reached, and the first that is missing or out of order."""
    reached, missing, since = 0, None, 0
    for milestone in milestones:
        order = [*range(since, len(steps)), *range(since)]
        place = next((at for at in order if milestone.is_reached(steps[at])), None)
        reached += place is not None
        if place is None or (milestone.in_order and place < since):
            missing = missing or milestone.missing
        since = max(since, place or 0)
    return reached, missing


def _is_substantial(node: Node) -> bool:
    """Say whether a definition could be a failed try at something, unlike q = 1 - p."""
    signs = (sign for product in every(Product, node) for sign, _ in product.factors)
    return not is_constant(node) and (bool(functions_in(node)) or "/" in signs)
