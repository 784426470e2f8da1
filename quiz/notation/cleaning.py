"""Reduce Unicode and LaTeX to plain, lower-case text, remembering where each character was."""

import re
import string
import unicodedata
from collections.abc import Callable
from itertools import groupby

from .spellings import CHARACTERS, COMMANDS

_CHARACTERS = str.maketrans({c: plain for plain, group in CHARACTERS.items() for c in group})
_COMMANDS = {name: plain for plain, names in COMMANDS.items() for name in names.split()}
_LOWER_CASE = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_SCRIPTS = {"<super>": "^", "<sub>": "_"}
_FONTS = r"\\(?:math[a-z]{2,3}|text[a-z]{0,2}|mbox|operatorname\*?|boldsymbol|bm|vec|hat)"

Rewrite = str | Callable[[re.Match[str]], str]


def _cases(match: re.Match[str]) -> str:
    rows = (row.strip(" ,.;") for row in match[1].split("\\\\"))
    return "(" + ", ".join(row.replace("&", " if ") for row in rows if row) + ")"


def _command(match: re.Match[str]) -> str:
    return _COMMANDS.get(match[1], f" {match[1]} ")


_GROUP = r"\{(?:[^{}]|\{[^{}]{0,60}\}){0,60}\}"

# In order: a pattern, and what replaces it.
_TABLE: list[tuple[str, Rewrite]] = [
    # What surrounds the mathematics: remarks, markdown, step numbers, a Python header.
    (r"#.*|^\s{0,20}```\w*\s{0,20}$", ""),
    (r"(?:\s\s|\.\.\. ?|\\q?quad ?)\(\d\d?\)[\s$]{0,20}$", ""),
    (r"\s\s+|[^\S ]", " "),
    (r"(?:\\q?quad|&&) ?&{0,2} ?\(?\\text ?\{[^{}=]{8,80}\}\)? ?\${0,2} ?$", ""),
    (r"^ ?(?:\* )?\*\*(.+?)\*\*|^ ?\* ", r"\1"),
    (r"^ ?(?:(?i:step) ?\d\d?[.:)]|(?:\(?\d\d?\)|\d\d?\.) (?=[^-+*/^=:]))", ""),
    (r"^ ?(?:def \w+\([\w, ]*\):(?: ?return )?|lambda [\w, ]+:|return )", ""),
    (r"(?<=[가-힣]) ?\([A-Za-z -]{1,30}\)(?= ?[=:])", ""),  # a gloss: 오즈(odds) =
    (r"배? ?(?:입니다|이다)[. ]{0,3}$|배$", ""),
    # LaTeX, and the equation editor of Hangul Word Processor.
    (r"\\begin ?\{d?cases\}(.{0,400}?)\\end ?\{d?cases\}", _cases),
    (r"\\(?:begin|end|tag|label) ?\{[^{}]{0,30}\}|\\(?:left|right) ?\.|LEFT|RIGHT", " "),
    (r"\\(?:wide)?hat ?(?:\{ ?[yY] ?\}|[yY])|[yY]\u0302", "yhat"),
    (r"\\(?:wide)?hat ?\{ ?[yY](_[a-z]) ?\}", r"yhat\1"),
    (_FONTS + r" ?\{((?:[^\W\d]|[ \\:,]|(?<=\w\w)-(?=\w\w)){1,60})\}", r" \1 "),
    (r"\\([{}%_])", r"\1"),
    (r"\\[-,;:! ()\[\]]|[$&`\u0302]", " "),
    (rf"(?<![_^])({_GROUP}) ?over ?({_GROUP})", r" frac\1\2"),
    (r"\\([A-Za-z]+)", _command),
    (r"(?<=\d)\{,\}(?=\d)", ","),
    (r"frac +(\d) ?(\d)", r"frac{\1}{\2}"),
    (r"(?<!\w\w)~(?! ?[A-Za-z]{3}|=)", " "),
    # Other ways to write a function, a product or a fraction.
    (r"(?i)(?<![a-z])(?:np|numpy|math|torch|jnp|(?:scipy\.)?special)\.", ""),
    (r"<(\w), ?(\w) ?>", r"(\1*\2)"),
    (r"\^(\{\d+\})/_(\{\d+\})", r" frac\1\2"),
    (r"(?<![\d.])(\d{1,9}) ?분의 ?(\d{1,9})(?![\d.]\d)", r" frac{\2}{\1}"),
    # Spaces that mean nothing, and closing punctuation.
    (r"  +", " "),
    (r"(?<=[(\[{_^|=]) | (?=[)\]}_^|,;=])", ""),
    (r"^ |(?<![ .,;])[ .,;]+$", ""),
]
_REWRITES = [(re.compile(pattern), rewrite) for pattern, rewrite in _TABLE]


def clean(line: str) -> tuple[str, list[int]]:
    r"""Return the plain text, and for each of its characters the column that it came from.

    >>> clean(r"$\dfrac{1}{1 + \mathrm{e}⁻ᵃ}$.")[0]
    'frac {1}{1 + e^{-a}}'
    """
    text, columns = (line, list(range(len(line)))) if line.isascii() else _plain(line)
    for pattern, rewrite in _REWRITES:
        if pattern.search(text):
            text, columns = _rewritten(text, columns, pattern, rewrite)
    return text.translate(_LOWER_CASE), columns


def _plain(line: str) -> tuple[str, list[int]]:
    """Replace Unicode. Raised and lowered letters go first: NFKC would turn 10² into 102."""
    pieces: list[tuple[str, int]] = []
    for tag, group in groupby(enumerate(line), lambda item: _tag(item[1])):
        run = [(_plain_character(character, tag), column) for column, character in group]
        if tag in _SCRIPTS:
            run = [(_SCRIPTS[tag] + "{", run[0][1]), *run, ("}", run[-1][1])]
        pieces += run
    return "".join(text for text, _ in pieces), [at for text, at in pieces for _ in text]


def _tag(character: str) -> str:
    return unicodedata.decomposition(character).partition(" ")[0]


def _plain_character(character: str, tag: str) -> str:
    plain = unicodedata.normalize("NFKC", character).translate(_CHARACTERS)
    if tag == "<circle>":  # a step's number
        return f"({plain}) "
    if tag == "<fraction>":
        return " frac{" + plain.replace("/", "}{") + "}"
    return plain


def _rewritten(
    text: str, columns: list[int], pattern: re.Pattern[str], rewrite: Rewrite
) -> tuple[str, list[int]]:
    pieces, new_columns, done = [], [], 0
    for match in pattern.finditer(text):
        new = rewrite if isinstance(rewrite, str) else rewrite(match)
        if isinstance(rewrite, str) and "\\" in rewrite:
            new = match.expand(rewrite)
        pieces += [text[done : match.start()], new]
        new_columns += columns[done : match.start()] + [columns[match.start()]] * len(new)
        done = match.end()
    return "".join(pieces) + text[done:], new_columns + columns[done:]
