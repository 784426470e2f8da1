"""Scores in the form that Canvas's gradebook or Moodle's grading worksheet imports."""

from collections.abc import Sequence

from ..languages.catalogue import Catalogue, shown_score
from ..parts import in_language
from .cells import as_text, csv_of
from .results import Result


def as_canvas(results: Sequence[Result], catalogue: Catalogue) -> str:
    """Return a gradebook whose last column is the assignment. Canvas matches rows by ID."""
    questions = results[0].questions
    title = as_text(in_language(questions.title, catalogue.lang))
    rows = [
        ["Student", "ID", "Section", title],
        ["Points Possible", "", "", shown_score(questions.out_of)],
    ]
    for result in _best_of_each(results, "canvas"):
        # Canvas takes any row whose name holds these words for the row above.
        name = as_text(result.name).replace("Points Possible", "points possible")
        rows.append([name, result.sender.id, "", shown_score(result.score)])
    return csv_of(rows)


def as_moodle(results: Sequence[Result], catalogue: Catalogue) -> str:
    """Return a grading worksheet. Moodle requires the last column, though it has no dates."""
    rows = [["Identifier", "Full name", "Grade", "Last modified (grade)"]]
    for result in _best_of_each(results, "moodle"):
        sender = result.sender
        identifier = f"Participant {sender.id}"
        rows.append([identifier, as_text(sender.name), shown_score(result.score), ""])
    return csv_of(rows)


def left_out(results: Sequence[Result], service: str) -> list[Result]:
    """Return the graded sheets that cannot be uploaded, because the service's id is unknown."""
    return [result for result in results if result.marks and result.sender.service != service]


def passed_over(results: Sequence[Result], service: str) -> list[Result]:
    """Return the graded sheets whose student has another sheet that counts instead."""
    counted = {result.file for result in _best_of_each(results, service)}
    return [result for result in _graded(results, service) if result.file not in counted]


def _graded(results: Sequence[Result], service: str) -> list[Result]:
    """Leave out files that could not be read, since an empty score may erase a grade."""
    return [result for result in results if result.marks and result.sender.service == service]


def _best_of_each(results: Sequence[Result], service: str) -> list[Result]:
    best: dict[str, Result] = {}
    for result in _graded(results, service):
        rival = best.get(result.sender.id)
        if rival is None or result.score > rival.score:
            best[result.sender.id] = result
    return list(best.values())
