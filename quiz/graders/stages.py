"""A derivation that passes through quantities, such as the likelihood and then its log."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

from ..languages import any_of
from ..maths.ellipses import with_rows
from ..maths.statement import Statement
from ..maths.tree import ZERO, Call, E, Named, Node, Power, Slope, difference, quotient
from ..names.following import is_optimum
from ..names.glossary import COUNT, named
from ..outcome import Fault, Outcome
from ..parts import Stage
from ..reader.vocabulary import TERM, term_of
from .derivation import DerivationGrader
from .judgement import with_sides

_STAGE_OF = {"negative log-likelihood": "loss", "mean loss": "loss"}


class StagedGrader(DerivationGrader):
    @cached_property
    def values(self) -> dict[str, list[Named]]:
        """Return what each stage may be, by its name."""
        by_name = self.glossary.by_name
        return {s.name: list(map(named, by_name.get(s.name, ()))) for s in self.part.stages}

    def flaws(self) -> Iterator[str]:
        for name in (name for name, values in self.values.items() if not values):
            yield f"the stage '{name}' needs a sum or product under 'means'"
        yield from super().flaws()

    def examine(self, answer: str) -> Outcome:
        outcome = super().examine(answer)
        if not outcome.overall and self._is_misdirected(answer):
            return outcome._replace(overall=Fault("direction", is_sure=False))
        return outcome

    def _is_misdirected(self, answer: str) -> bool:
        """Words are not judged, but "maximise the loss" is not left to pass."""
        for stage in (stage for stage in self.part.stages if stage.best):
            opposite = any_of("words", "min" if stage.best == "max" else "max")
            said = re.finditer(
                rf"(?i:{opposite}) (?:the |this |our )?\**({TERM})(?! of)", answer
            )
            terms = (term_of(found[1]) for found in said)
            if any(_STAGE_OF.get(term, term) == stage.name for term in terms):
                return True
        return False

    def prepared(self, statements: list[Statement]) -> list[Statement]:
        return with_sides(statements, with_rows)

    def chain_holds(self, sides: Sequence[Node]) -> bool:
        """Sides are equal; or, under max and min, are stages that are best in those directions."""
        if not all(map(self._is_best, filter(is_optimum, sides))):
            return False
        if len(sides) == 1:
            is_label = isinstance(sides[0], Slope) and self.sampler.alike(sides[0], sides[0])
            return is_label or is_optimum(sides[0]) or self.is_known(sides[0])
        return all(
            (is_optimum(a) and is_optimum(b))
            or not self.sampler.differ(body_of(a), body_of(b))
            or self.links(a, b, sides)
            for a, b in pairwise(sides)
        )

    def links(self, a: Node, b: Node, sides: Sequence[Node]) -> bool:
        """Say whether two sides of a chain may be joined, though they are not equal everywhere."""
        return False

    def _is_best(self, side: Node) -> bool:
        """Say whether a max or min asks for a stage at its best."""
        direction = side.function if isinstance(side, Call) else ""
        forms = (self.forms(stage, direction) for stage in self.part.stages if stage.best)
        return any(self.sampler.same(body_of(side), form) for form in chain(*forms))

    def forms(self, stage: Stage, direction: str) -> list[Node]:
        """Return what is best in this direction, just where a stage is at its best."""
        values = self.values[stage.name]
        if stage.best == "min":
            larger = [difference(ZERO, value) for value in values]
            larger += [Power(E, value) for value in larger]
        else:
            logs = [Call("ln", (value,)) for value in values]
            larger = [*values, *logs, *(quotient(log, COUNT.node) for log in logs)]
        return larger if direction == "max" else [difference(ZERO, form) for form in larger]


def body_of(side: Node) -> Node:
    return side.arguments[0] if isinstance(side, Call) and is_optimum(side) else side
