"""The kinds of part, by the names that a question set gives them."""

from collections.abc import Mapping

from ..maths.unreadable import MAX_DEPTH, UnreadableError
from ..outcome import Outcome, doubt
from ..parts import Part
from .choice import ChoiceGrader
from .formula import FormulaGrader
from .grader import Grader
from .identity import IdentityGrader
from .number import NumberGrader
from .over_rows import OverRowsGrader
from .rearrangement import RearrangementGrader

KINDS: Mapping[str, type[Grader]] = {
    "choice": ChoiceGrader,
    "formula": FormulaGrader,
    "number": NumberGrader,
    "rearrangement": RearrangementGrader,
    "derivation": OverRowsGrader,
    "working": IdentityGrader,
}


def grader_for(part: Part, variant: int) -> Grader:
    return KINDS[part.kind].of(part, variant)


def examine(part: Part, answer: str, variant: int) -> Outcome:
    try:
        return grader_for(part, variant).examine(answer)
    except UnreadableError as error:
        return Outcome(answer, overall=doubt(error))
    except RecursionError:  # definitions within definitions
        return Outcome(answer, overall=doubt(UnreadableError("too_deep", limit=MAX_DEPTH)))


def model_answer(part: Part, variant: int) -> str:
    return grader_for(part, variant).model_answer()
