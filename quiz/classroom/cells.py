"""Write a spreadsheet's cells, so that a user's text in them stays text."""

import csv
import io
import re
from collections.abc import Iterable

from logreg_ref.host.terminal import printable

LONGEST = 30_000  # characters, since a spreadsheet's cell holds little more

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# A spreadsheet rewrites a number, a date, a time or a truth value in a form of its own.
_VALUE = re.compile(
    rf"[\d.($][\d\s.,:/%()e+-]*(?:[ap]m)?|true|false"
    rf"|{_MONTH}[ ./-]+\d[\d ,./-]*|\d+[ ./-]+{_MONTH}[\d ,./-]*",
    re.I,
)


def inert(cell: str) -> str:
    """Keep a spreadsheet from running a cell as a formula, even one that splits at semicolons."""
    pieces = []
    for piece in printable(cell).split(";"):
        is_formula = piece.lstrip(' "').startswith(tuple("=+-@＝＋－＠"))
        pieces.append(f"'{piece}" if is_formula else piece)
    return ";".join(pieces)


def as_text(text: str) -> str:
    """Keep a spreadsheet from running the text, or from taking it for a number or a date.

    >>> [as_text(text) for text in ("=p", "1/2", "Jan 2", "true", "p/2")]
    ["'=p", "'1/2", "'Jan 2", "'true", 'p/2']
    """
    lines = [inert(line) for line in text.split("\n")]
    shown = "\n".join(lines)[:LONGEST]
    return f"'{shown}" if _VALUE.fullmatch(shown) else shown


def bare(cell: str) -> str:
    """Remove extra spaces, and the apostrophes of `as_text`, which a spreadsheet may drop.

    >>> bare("'1 /  2 "), bare("f'(z)")
    ('1 / 2', "f'(z)")
    """
    unguarded = re.sub(r"(^|[;\n])'+", r"\1", cell.strip())
    return " ".join(unguarded.split())


def csv_of(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()
