"""Match a port's replies to the cases, and say what is likely wrong with each."""

import re
from array import array
from collections.abc import Sequence
from math import isclose, isfinite, isnan
from typing import NamedTuple

from .cases import Case


class Failure(NamedTuple):
    case: Case
    kind: str  # wrong, NaN, skipped, missing, repeated or malformed
    received: str = ""
    cause: str = ""


def judge(cases: Sequence[Case], output: str) -> tuple[list[Failure], list[str]]:
    """Return the cases that fail, and the lines that reply to no case."""
    replies: dict[str, list[list[str]]] = {case.id: [] for case in cases}
    strays = []
    for words in filter(None, map(str.split, output.splitlines())):
        if words[0] in replies:
            replies[words[0]].append(words[1:])
        else:
            strays.append(" ".join(words))
    failures = (_judge_one(case, replies[case.id]) for case in cases)
    return [failure for failure in failures if failure], strays


def _judge_one(case: Case, replies: list[list[str]]) -> Failure | None:
    if not replies:
        return Failure(case, "missing")
    received = " ".join(replies[0])
    if len(replies) > 1:
        return Failure(case, "repeated", received, f"it was answered {len(replies)} times")
    if received == "skip":
        return Failure(case, "skipped")
    try:
        values = list(map(float, replies[0]))
    except ValueError:
        cause = "a reply is numbers, such as 0.5 or -Infinity"
        if re.search(r"\d,\d", received):
            cause = "a comma: print with a decimal point, in a format that ignores the locale"
        return Failure(case, "malformed", received, cause)
    if len(values) != len(case.expected):
        cause = f"the count of numbers after the id must be {len(case.expected)}"
        return Failure(case, "malformed", received, cause)
    if case.accepts(values):
        return None
    kind = "NaN" if any(map(isnan, values)) else "wrong"
    return Failure(case, kind, received, _likely_mistake(case, values, replies[0]))


def _likely_mistake(case: Case, values: list[float], words: list[str]) -> str:
    """Recognise a mistake by its values if we can. Otherwise, go by what the case is for."""
    if not all(map(isfinite, values)):
        return case.note
    if case.accepts([-value for value in values]):
        return "a flipped sign"
    if case.operation in ("mean_loss", "gradient"):
        m = int(case.inputs[1])
        if case.accepts([value / m for value in values]):
            return "a sum where the mean is wanted"
    if all(map(_is_rounded_from, words, case.expected)):
        return "too few digits printed: use %.17g, not %g or %.17f"
    close = all(isclose(a, b, rel_tol=1e-5) for a, b in zip(values, case.expected))
    if close and list(array("f", values)) == values and any(value % 1 for value in values):
        return "single precision; use doubles"
    return case.note


def _is_rounded_from(word: str, expected: float) -> bool:
    decimals = len(word.partition(".")[2])
    return decimals > 2 and "e" not in word.lower() and float(word) == round(expected, decimals)
