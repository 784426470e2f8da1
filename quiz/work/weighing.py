"""Mark one part of a sheet, and see whether what the student added has cost it anything."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, groupby
from math import inf

from ..marking.examine import examine
from ..marking.outcome import Fault, LineMark, Outcome, Verdict
from ..parts import Part
from .comments import Comment
from .remarks import is_only_words
from .sheet import Sheet

MOST_LINES = 8  # Each run of lines within this many lines of a short answer is tried alone.
MOST_COMMENTS = 60  # the most comment lines that are considered for one part


def examined(part: Part, answer: str, variant: int) -> Outcome:
    """Examine an answer with caching, because a class gives the same answers many times."""
    if not part.is_choice:
        # The numbers repeat in a cycle. Only the order of options differs in every variant.
        variant %= len(part.variants)
    return _examined(part, answer, variant)


@lru_cache(maxsize=4096)
def _examined(part: Part, answer: str, variant: int) -> Outcome:
    try:
        return examine(part, answer, variant)
    except Exception:  # A bug that one answer triggers must not stop the grading of the class.
        return Outcome(answer, overall=Fault("grader_failed", is_sure=False))


def counted(part: Part, sheet: Sheet, variant: int) -> Outcome:
    """Return the outcome that counts. A part that is blank may be answered in the comments."""
    outcome = _without_remarks(part, sheet, variant)
    if outcome.answer or part.id in sheet.revealed:
        return outcome
    return _better(part, _with_comments(part, sheet), variant, outcome) or outcome


def reason_to_review(part: Part, sheet: Sheet, variant: int) -> str:
    """Return the [sheet] key of any reason for a person to review a part.

    This may mark many versions of the answer, so a learner is never made to wait for it.
    """
    outcome = _without_remarks(part, sheet, variant)
    if not outcome.problem or part.id in sheet.revealed:
        return ""
    own, near = _comments_near(part, sheet)
    is_in_the_prompt = any(comment.is_added and comment.number < own for comment in near)
    if is_in_the_prompt or _better(part, _with_comments(part, sheet), variant, outcome):
        return "in_comment"
    is_unclear = outcome.verdict is Verdict.UNREADABLE or outcome.marked(LineMark.UNCLEAR)
    if outcome.answer and is_unclear:
        return "unreadable"
    for note in sheet.doubts:
        if part.id in (note.details.get("meant"), note.details.get("found")):
            return "guessed"
    if _better(part, _shorter(part, outcome), variant, outcome):
        return "added_line"
    return ""


def _better(part: Part, texts: Iterable[str], variant: int, outcome: Outcome) -> Outcome | None:
    """Return the outcome of the first text that earns more than `outcome` does."""
    tries = (examined(part, text, variant) for text in texts)
    return next((each for each in tries if each.credit > outcome.credit), None)


def _without_remarks(part: Part, sheet: Sheet, variant: int) -> Outcome:
    """Mark the answer without the lines that are only remarks, if it then earns more."""
    answer = "" if _is_only_a_goodbye(part, sheet) else sheet.value(part.id)
    outcome = examined(part, answer, variant)
    first, *rest = answer.split("\n")
    if not outcome.problem or (part.is_derivation and not outcome.marked(LineMark.UNCLEAR)):
        return outcome
    own = "\n".join([first, *(line for line in rest if not is_only_words(line, part))])
    return max(outcome, examined(part, own, variant), key=lambda each: each.credit)


def _is_only_a_goodbye(part: Part, sheet: Sheet) -> bool:
    """Say whether the sheet's last part is blank, with only words below it."""
    entry = sheet.entries.get(part.id)
    return (
        entry is not None
        and entry is list(sheet.entries.values())[-1]
        and len(entry.values) < len(entry.lines)
        and all(is_only_words(line, part) for line in entry.values)
    )


def _shorter(part: Part, outcome: Outcome) -> list[str]:
    """Return versions of the answer without lines that may be stray, such as a page number."""
    lines = outcome.answer.split("\n")
    if not part.is_derivation:
        places = range(min(len(lines), MOST_LINES) + 1)
        return ["\n".join(lines[start:end]) for start, end in combinations(places, 2)]
    false = {line.text for line in outcome.marked(LineMark.FALSE) if "=" not in line.text}
    kept = (line for line in lines if " ".join(line.split()) not in false)
    return ["\n".join(kept)] if false else []


def _comments_near(part: Part, sheet: Sheet) -> tuple[int, list[Comment]]:
    """Return the part's line number, and the student's comments between the adjacent entries."""
    own = sheet.entries[part.id].lines[0] if part.id in sheet.entries else 0
    others = [entry.lines[0] for key, entry in sheet.entries.items() if key != part.id]
    start = max((line for line in others if line < own), default=0)
    end = min((line for line in others if line > own), default=inf) if own else inf
    return own, [each for each in sheet.comments if start < each.number < end][:MOST_COMMENTS]


def _with_comments(part: Part, sheet: Sheet) -> list[str]:
    """Return candidate answers: each run of comments, alone and combined with the answer."""
    if not sheet.comments:
        return []
    own, near = _comments_near(part, sheet)
    # Along a run of consecutive lines, the line number minus the index is constant.
    runs = groupby(enumerate(near), lambda pair: pair[1].number - pair[0])
    texts = ["\n".join(comment.text for _, comment in run) for _, run in runs]
    texts = [text.removeprefix(f"{part.id}:") for text in texts]
    entry = sheet.entries.get(part.id)
    if entry:
        # The key's own line may hold no value, so lines and values are paired from the end.
        own_lines = zip(entry.lines[::-1], entry.values[::-1])
        below = [(comment.number, comment.text) for comment in near if comment.number > own]
        answer_then_comments = "\n".join(text for _, text in sorted([*own_lines, *below]))
        comments_then_answer = [f"{text}\n{sheet.value(part.id)}" for text in texts]
        texts += [answer_then_comments, *comments_then_answer]
    return texts
