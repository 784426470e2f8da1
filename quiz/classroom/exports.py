"""Results for other programs: a spreadsheet, a script, or Gradescope."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction
from itertools import accumulate, pairwise

from logreg_ref.host.terminal import printable

from ..languages.catalogue import Catalogue, shown_score
from ..work import scoring
from ..work.sheet import Note
from .cells import as_text, csv_of, inert
from .reports import cautions, explanation
from .results import Result

_SENT = "student_id", "late", "feedback_file"


def _sent(result: Result) -> dict[str, str | bool | None]:
    return dict(zip(_SENT, (result.sender.id, result.sender.is_late, result.feedback_file)))


def as_csv(results: Sequence[Result], catalogue: Catalogue) -> str:
    questions = results[0].questions.questions
    parts = results[0].questions.parts
    numbered = [f"question {number}" for number in range(1, len(questions) + 1)]
    header = ["file", "name", "score", "out_of", *numbered, *parts, "variant", "review", *_SENT]
    rows: list[Sequence[object]] = [header]
    out_of = shown_score(results[0].questions.out_of)
    for result in results:
        credits = result.credits
        shares = (scoring.score([question], credits) for question in questions)
        cells = list(map(shown_score, [result.score, *shares, *credits.values()]))
        if not result.marks:
            cells = [""] * (len(cells) + len(parts))
        score, *marks = cells
        file = inert(result.file)
        name = as_text(result.name)
        review = inert(result.review(catalogue))
        sender = result.sender
        late = "" if sender.is_late is None else int(sender.is_late)
        sent = inert(sender.id), late, inert(result.feedback_file)
        rows.append([file, name, score, out_of, *marks, result.variant, review, *sent])
    return csv_of(rows)


def as_json(results: Sequence[Result], catalogue: Catalogue) -> str:
    out_of = results[0].questions.out_of
    rows = [
        {
            "file": result.file,
            "name": result.name,
            "score": float(result.score) if result.marks else None,
            "out_of": int(out_of) if out_of.denominator == 1 else float(out_of),
            "parts": {
                id_: {
                    **asdict(mark.grade(catalogue)),
                    "misconception": mark.misconception and mark.misconception.key,
                }
                for id_, mark in result.marks.items()
            },
            "variant": result.variant,
            "review": result.review(catalogue),
            **_sent(result),
        }
        for result in results
    ]
    return json.dumps(rows, indent=2) + "\n"


def as_gradescope(results: Sequence[Result], catalogue: Catalogue) -> str:
    """Return Gradescope's results.json for one student, in the language of their sheet.

    If the student sent several files, the one with the highest score is used.
    """
    result = max(results, key=lambda each: (bool(each.marks), each.score)).for_student()
    # Gradescope knows who the student is, and only one file counts.
    notes = [note for note in result.notes if note.cause not in ("twice", "anonymous")]
    if len(results) > 1 and result.marks:
        notes.append(Note("other_files", None, {"count": len(results)}))
    result = result._replace(notes=notes)
    catalogue = Catalogue(result.lang or catalogue.lang)
    worths = [scoring.worth(each) for each in result.questions.questions for _ in each.parts]
    tests = [
        {
            "name": mark.part.id,
            "score": round(most * float(mark.credit), 4),
            "max_score": most,
            "status": "passed" if mark.credit == 1 else "failed",
            "output": "\n".join(map(printable, explanation(mark, catalogue)))
            or catalogue.say("verdict", mark.verdict),
        }
        for mark, most in zip(result.marks.values(), _rounded(worths))
    ]
    output = "\n".join(map(printable, cautions(result, catalogue)))
    formats = {"output_format": "text", "test_output_format": "text"}
    whole = {
        "score": round(float(result.score), 2),
        "output": output,
        **formats,
        "tests": tests,
    }
    return json.dumps(whole, indent=2) + "\n"


def _rounded(points: Sequence[Fraction]) -> list[float]:
    """Round so that the total stays as it is.

    >>> _rounded([Fraction(1, 3)] * 3)
    [0.3333, 0.3334, 0.3333]
    """
    totals = (round(total, 4) for total in accumulate(points, initial=Fraction(0)))
    return [float(after - before) for before, after in pairwise(totals)]
