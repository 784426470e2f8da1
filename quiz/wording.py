"""A part's prompt, hints and solution for one variant, as the terminal and the sheet show them."""

from collections.abc import Mapping
from string import ascii_lowercase

from .catalogue import Catalogue
from .parts import Calculation, Choice, Formula, Inversion, Part, Stages

_ENTRY = {
    Choice: "choice",
    Formula: "formula",
    Calculation: "number",
    Inversion: "derivation",
    Stages: "derivation",
}


def is_derivation(part: Part) -> bool:
    return _ENTRY[type(part)] == "derivation"


def text(part: Part, key: str, variant: int, catalogue: Catalogue) -> str:
    return catalogue.part(part, key, **_givens(part, variant))


def prompt(part: Part, variant: int, catalogue: Catalogue) -> list[str]:
    """Return the question, a line for each option, and how to enter the answer."""
    lines = [text(part, "prompt", variant, catalogue)]
    if isinstance(part, Choice):
        for letter, option in zip(ascii_lowercase, part.order(variant)):
            lines.append(f"  {letter}) {catalogue.part(part, option)}")
    return [*lines, catalogue.say("entry", _ENTRY[type(part)])]


def model_answer(part: Part, variant: int) -> str:
    if isinstance(part, Choice):
        return ascii_lowercase[part.order(variant).index(part.options[0])]
    if isinstance(part, Calculation):
        givens = part.givens(variant)
        value = float(part.names(givens)[part.target])
        digits = f"{value:.4g}" if float(f"{value:.4g}") == value else f"{value:#.4g}"
        return f"{part.solution.format_map(givens)} = {digits}"
    return part.solution


def _givens(part: Part, variant: int) -> Mapping[str, str]:
    return part.givens(variant) if isinstance(part, Calculation) else {}
