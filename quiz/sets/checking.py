"""Check a teacher's mathematics: every answer passes, and no mistake does."""

from collections.abc import Iterator

from ..catalogue import Catalogue
from ..graders.kinds import examine, grader_for, model_answer
from ..languages import LANGUAGES
from ..maths.unreadable import UnreadableError
from ..outcome import Verdict
from ..parts import Part, QuestionSet, SetError
from ..wording import Wording

_ENGLISH = Catalogue("en")


def check(questions: QuestionSet) -> None:
    for part in questions.parts.values():
        for variant in range(len(part.variants)):
            try:
                if flaw := next(_flaws(part, variant), None):
                    raise SetError(flaw)
            except (SetError, UnreadableError) as error:
                place = f"part '{part.id}'" + f", variant {variant}" * (len(part.variants) > 1)
                cause = error if isinstance(error, SetError) else _unreadable(error)
                raise SetError(f"{place}: {cause}") from None


def _unreadable(error: UnreadableError) -> str:
    formula = f"'{error.formula}'" if error.formula else "a formula"
    return f"{formula} cannot be read. {_ENGLISH.cause(error.cause, error.details)}"


def _flaws(part: Part, variant: int) -> Iterator[str]:
    for lang in LANGUAGES:
        options = [
            o.casefold() for o in Wording(part, variant, Catalogue(lang)).options().values()
        ]
        for option in options:
            if options.count(option) > 1:
                yield f"a mistake equals the answer, or another mistake: '{option}'"
    yield from grader_for(part, variant).flaws()
    outcome = examine(part, model_answer(part, variant), variant)
    trouble = "does not pass" if outcome.verdict is Verdict.INCORRECT else "cannot be read"
    for fault in Wording(part, variant, _ENGLISH).faults(outcome):
        yield f"the answer {trouble}. {fault}"
