"""Divide an answer into lines, and read each of them."""

import re
from collections.abc import Iterator

from .errors import MAX_LINE_LENGTH, MAX_LINES, MAX_SYMBOLS, UnreadableError
from .parser import Parser
from .tokens import Vocabulary, tokenize
from .tree import Statement

_BREAK = re.compile(
    r"[\\₩](?P<edge>begin|end) ?\{d?cases\}|[\\₩]{2}(?:\[\d+[a-z]{2}\])?|\r\n?|[\n\u2028]"
)
_MAX_LENGTH = MAX_LINES * (MAX_LINE_LENGTH + 4)


def read(answer: str, vocabulary: Vocabulary) -> list[Statement]:
    """Return the statements of an answer, or raise UnreadableError.

    Lines count from 1, and only those that hold mathematics count.
    """
    if len(answer) > _MAX_LENGTH:
        raise UnreadableError("too_long", lines=MAX_LINES, length=MAX_LINE_LENGTH)
    statements: list[Statement] = []
    number, symbols = 1, 0
    lines = list(filter(str.strip, _lines(answer)))
    if len(lines) > 2 and all(line.lstrip().startswith("- ") for line in lines):
        lines = [line.replace("-", " ", 1) for line in lines]  # a list's bullets
    for count, text in enumerate(lines):
        try:
            if len(text) > MAX_LINE_LENGTH:
                raise UnreadableError("line_too_long", limit=MAX_LINE_LENGTH)
            tokens = tokenize(text, vocabulary)
            if count >= 2 * MAX_LINES or (tokens and number > MAX_LINES):
                raise UnreadableError("too_many_lines", limit=MAX_LINES)
            if (symbols := symbols + len(tokens)) > MAX_SYMBOLS:
                raise UnreadableError("too_many_symbols", limit=MAX_SYMBOLS)
            found = Parser(tokens, vocabulary, len(text.rstrip())).statements(number)
        except UnreadableError as error:
            error.line, error.text = number, text
            raise
        statements += found
        number += bool(found)
    if not statements:
        raise UnreadableError("empty")
    return statements


def _lines(answer: str) -> Iterator[str]:
    """Split at line ends and at LaTeX's double backslash, except inside a block of cases."""
    start, in_cases = 0, False
    for match in _BREAK.finditer(answer):
        if match["edge"]:
            in_cases = match["edge"] == "begin"
        elif not in_cases:
            yield answer[start : match.start()]
            start = match.end()
    yield answer[start:]
