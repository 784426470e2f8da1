"""A fit as tables, for the command, a Python prompt and a notebook."""

from collections.abc import Sequence
from math import exp, log, pi, sqrt

from ..output.document import Block, Table, as_text, rounded
from ..terminal import WIDTH, display_width, printable
from .fit import Fit

INDENT = 2


def tables(result: Fit) -> list[Table]:
    """Return the coefficients with their tests, and the odds ratios with their intervals."""
    terms, weights = ["(intercept)", *result.names], result.parameters
    tests = zip(terms, weights, result.standard_errors, result.z_values, result.p_values)
    ratios = zip(terms, weights, result.confidence_intervals)
    return [
        Table(
            ["term", "coefficient", "standard error", "z", "p-value"],
            [
                [t, rounded(w), rounded(e), f"{z:z.3f}", _p_value(p, z)]
                for t, w, e, z, p in tests
            ],
        ),
        Table(
            ["term", "odds ratio", "95% interval: from", "to"],
            [[term, *map(_odds_ratio, (w, *ends))] for term, w, ends in ratios],
        ),
    ]


def _p_value(p: float, z: float) -> str:
    """Show four digits, even of a p too small for a float, by the normal tail's series.

    >>> _p_value(0.0167028, 2.39), _p_value(0.0, 40)
    ('0.01670', '7.312e-350')
    """
    if p > 1e-300:
        return f"{p:#.4g}"
    from decimal import Decimal

    log_p = -z * z / 2 - log(abs(z) * sqrt(pi / 2)) + log(1 - z**-2 + 3 * z**-4)
    return f"{Decimal(log_p).exp():.3e}"


def _odds_ratio(weight: float) -> str:
    return rounded(exp(weight)) if abs(weight) < 700 else f"e^{weight:.5g}"


def within_width(blocks: Sequence[Block]) -> str:
    """Show blocks in a terminal. A name too long for its table gets lines of its own."""
    return "\n\n".join(_narrowed(b) if isinstance(b, Table) else as_text([b]) for b in blocks)


def _narrowed(table: Table) -> str:
    bare = as_text([Table(["", *table.header[1:]], [["", *row[1:]] for row in table.rows])])
    room = WIDTH - bare.index("\n")
    names = [printable(row[0]) for row in table.rows]
    short = [name if display_width(name) <= room else "" for name in names]
    rows = [[name, *row[1:]] for name, row in zip(short, table.rows)]
    header, *numbers = as_text([Table(table.header, rows)]).split("\n")
    lines = [header]
    for name, shown, line in zip(names, short, numbers):
        for position, character in enumerate("" if shown else name):
            if position == 0 or display_width(lines[-1] + character) > WIDTH:
                lines.append(" " * INDENT)
            lines[-1] += character
        lines.append(line)
    return "\n".join(lines)


def as_plain_text(result: Fit) -> str:
    return within_width([_summary(result), *tables(result)])


def as_notebook_html(result: Fit) -> str:
    from ..output.page import as_html

    # The classes keep MathJax from reading a $ in a name as mathematics.
    body = as_html([_summary(result), *tables(result)])
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def _summary(result: Fit) -> str:
    likelihood = rounded(result.log_likelihood)
    return f"Fit: log-likelihood {likelihood}, accuracy {result.accuracy:.1%}."
