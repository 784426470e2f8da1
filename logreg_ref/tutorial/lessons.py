"""The lesson files, cut into passages: a docstring, and the code that it explains."""

import ast
import re
from functools import cache
from importlib.resources import files
from itertools import pairwise
from textwrap import dedent
from typing import NamedTuple

TITLE = "Logistic regression in eleven lessons"
SECOND_READING = "For a second reading"
BELOW_THE_LINE = "For a second reading, with what is below the ruled line:"

# The files are named, because a reader's own copy of a lesson may stand in the same folder.
FILES = (
    "lesson0_preview.py",
    "lesson1_odds.py",
    "lesson2_sigmoid.py",
    "lesson3_model.py",
    "lesson4_likelihood.py",
    "lesson5_cross_entropy.py",
    "lesson6_gradient.py",
    "lesson7_descent.py",
    "lesson8_convexity.py",
    "lesson9_newton.py",
    "lesson10_evaluation.py",
    "lesson11_regularisation.py",
)

_RULED_LINE = re.compile(r"^ *# -{20,}\n *# (.*)\n", re.M)
_CLOSING_COMMENT = re.compile(r"(?<=\n\n)(?:#.*\n)+(?:\Z|\n\n# -{20})")


class Excerpt(NamedTuple):
    name: str  # of the function or class; "" at the head of the file, and "end" at its foot
    notes: str
    code: str
    text: str  # both, as they stand in the file


class Lesson(NamedTuple):
    number: int
    file: str
    source: str

    @property
    def heading(self) -> str:
        return self.source.partition("\n")[0].strip('"')

    @property
    def topic(self) -> str:
        return self.file.removesuffix(".py").partition("_")[2].replace("_", "-")

    def readings(self) -> tuple[list[Excerpt], list[Excerpt]]:
        """Return the passages above the ruled line, and those below it."""
        lines = self.source.splitlines(keepends=True)
        rule = self._line_of(_RULED_LINE)
        foot = self._line_of(_CLOSING_COMMENT)
        documented = dict(_documented(ast.parse(self.source)))
        above: list[Excerpt] = []
        below: list[Excerpt] = []
        for start, end in pairwise(sorted({*documented, rule, foot, len(lines)})):
            text = "".join(lines[start:end])
            if node := documented.get(start):
                name = getattr(node, "name", "")
                notes = ast.get_docstring(node) or ""
                docstring = node.body[0]
                code = lines[start : docstring.lineno - 1] + lines[docstring.end_lineno : end]
            elif start == foot:
                name = "end"
                notes = re.sub(r"(?m)^# ?", "", text)
                code = []
            else:  # the ruled line and its caption, and any code that follows them
                name = ""
                notes = ""
                code = lines[start + 2 : end]
            notes = notes.removeprefix(self.heading).strip("\n")
            passage = Excerpt(name, notes, dedent("".join(code)).strip("\n"), text)
            (below if start >= rule else above).append(passage)
        return above, below

    def _line_of(self, pattern: re.Pattern[str]) -> int:
        """Return the line, from 0, on which a match starts, or else the number of lines."""
        found = pattern.search(self.source)
        return self.source.count("\n", 0, found.start() if found else None)


Documented = ast.Module | ast.ClassDef | ast.FunctionDef


def _documented(node: Documented) -> list[tuple[int, Documented]]:
    """Return all that has a docstring, each with its first line, counted from 0."""
    found: list[tuple[int, Documented]] = []
    if ast.get_docstring(node):
        decorators = len(getattr(node, "decorator_list", ()))
        found.append((getattr(node, "lineno", 1) - 1 - decorators, node))
    for inner in node.body:
        if isinstance(inner, ast.ClassDef | ast.FunctionDef):
            found += _documented(inner)
    return found


@cache
def all_lessons() -> list[Lesson]:
    """Read them from wherever the package is installed."""
    package = files("logreg_ref")
    return [
        Lesson(number, name, package.joinpath(name).read_text("utf-8"))
        for number, name in enumerate(FILES)
    ]
