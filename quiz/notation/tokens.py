"""Cut a line into tokens, using the words that one question allows."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .cleaning import clean
from .errors import UnreadableError
from .spellings import CONSTANTS, FUNCTIONS, OVER_ROWS, PUNCTUATION, ROW, Words

BRACKETS = {"(": ")", "[": "]", "{": "}"}
_COMMA_SEPARATES = {"pow", "dot", "where", "logaddexp", "range"}  # pow(2,3) has no 2,3 in it
_NUMBER = r"(?:[0-9]+(?:MARK(?![.a-z*/^])[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?(?: ?%)?"
_POINT_NUMBER = re.compile(_NUMBER.replace("MARK", r"\."))
_ANY_NUMBER = re.compile(_NUMBER.replace("MARK", r"(?:\.|,(?=[0-9]))"))
_MORE_POINT, _MORE_ANY = re.compile(r"\.[0-9]"), re.compile(r"[.,][0-9]")
_ROW = re.compile(ROW)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """What a question adds to the common words. A meaning must be one of its own spellings."""

    variables: Words = field(default_factory=dict)  # what an answer is written in
    names: Words = field(default_factory=dict)  # labels, such as "odds"
    functions: Words = field(default_factory=dict)  # labels with an argument, such as "logit"
    remarks: tuple[str, ...] = ()  # skipped at the end of a line, such as "for y in {0, 1}"
    times: tuple[str, ...] = ()  # more spellings of multiplication
    row_count: str = ""  # the variable that counts the rows, if there are rows to sum over

    @cached_property
    def labels(self) -> set[str]:
        return {*self.names, *self.functions}

    @cached_property
    def spellings(self) -> Mapping[str, list[tuple[re.Pattern[str], str, str]]]:
        """Return (pattern, kind, meaning) by first character. On a tie, the earlier wins."""
        tables: list[tuple[str, Words]] = [
            ("function", self.functions),
            ("variable", self.variables),
            ("name", self.names),
            ("*", {"*": self.times}),
            ("variable", CONSTANTS),
            ("function", FUNCTIONS),
            *((kind, {kind: spellings}) for kind, spellings in PUNCTUATION.items()),
            *(OVER_ROWS.items() if self.row_count else ()),
        ]
        found: dict[str, list[tuple[re.Pattern[str], str, str]]] = {}
        for kind, words in tables:
            for meaning, spellings in words.items():
                for spelling in spellings:
                    first = spelling.removeprefix("\\")[0]
                    found.setdefault(first, []).append((re.compile(spelling), kind, meaning))
        return found

    @cached_property
    def closing_remark(self) -> re.Pattern[str]:
        remarks = "|".join(self.remarks) or "(?!)"
        return re.compile(
            rf"(?:(?:[,;] ?| )(?:(?:for|where|with) )?\(?(?:{remarks})\)?){{1,2}}$"
        )


class Token(NamedTuple):
    kind: str
    meaning: str
    text: str
    column: int  # in the line as typed
    spaced: bool  # a space stands before it


def tokenize(line: str, vocabulary: Vocabulary) -> list[Token]:
    text, columns = clean(line)
    if vocabulary.remarks:
        text = vocabulary.closing_remark.sub("", text)
    tokens: list[Token] = []
    opened: list[tuple[Token, bool]] = []  # each open bracket, and whether it lists arguments
    at = 0
    while at < len(text):
        if text[at] == " ":
            at += 1
            continue
        in_arguments = bool(opened) and opened[-1][1]
        found = _longest(text, at, vocabulary, in_arguments)
        if found is None:
            raise unknown(line, columns[at], vocabulary)
        kind, meaning, end = found
        token = Token(kind, meaning, text[at:end], columns[at], at > 0 and text[at - 1] == " ")
        if kind == "number" and (_MORE_POINT if in_arguments else _MORE_ANY).match(text, end):
            raise UnreadableError("two_points", columns[end])
        if kind == "open":
            opened.append((token, bool(tokens) and tokens[-1].meaning in _COMMA_SEPARATES))
        elif kind == "close":
            if not opened:
                raise UnreadableError("unopened", token.column, found=meaning)
            if BRACKETS[opener := opened.pop()[0].meaning] != meaning:
                raise UnreadableError("mismatched", token.column, opened=opener, found=meaning)
        tokens.append(token)
        at = end
    if opened:
        raise UnreadableError("unclosed", opened[-1][0].column, found=opened[-1][0].meaning)
    return tokens


def _longest(
    text: str, at: int, vocabulary: Vocabulary, in_arguments: bool
) -> tuple[str, str, int] | None:
    """Return the kind, the meaning and the end of the token that starts here."""
    first = text[at]
    if vocabulary.row_count and first in "_[^" and (row := _ROW.match(text, at)):
        return "row", row[0].strip("_^()[]{}"), row.end()
    if first in "([{)]}":
        return "open" if first in BRACKETS else "close", first, at + 1
    pattern = _POINT_NUMBER if in_arguments else _ANY_NUMBER
    if first in "0123456789." and (number := pattern.match(text, at)):
        return "number", number[0].replace(",", "."), number.end()
    best = None
    for pattern, kind, meaning in vocabulary.spellings.get(first, ()):
        if (match := pattern.match(text, at)) and (best is None or match.end() > best[2]):
            best = kind, meaning, match.end()
    return best


def unknown(line: str, column: int, vocabulary: Vocabulary) -> UnreadableError:
    """Describe text that is no token: the whole word, if it is part of one."""
    if is_hangul(line[column]):
        return UnreadableError("hangul", column)
    start, end = column, column + 1
    if not (line[column].isalpha() or line[column] == "\\"):
        return UnreadableError("unknown_sign", column, found=repr(line[column])[1:-1])
    while end < len(line) and line[end].isalpha():
        end += 1
    while line[column] != "\\" and start > 0 and line[start - 1].isalpha():
        start -= 1
    return unknown_word(line[start:end], column, vocabulary)


def unknown_word(word: str, column: int, vocabulary: Vocabulary) -> UnreadableError:
    cause = "unknown_word" if vocabulary.variables else "numbers_only"
    allowed = ", ".join(vocabulary.variables)
    return UnreadableError(cause, column, found=word[:30], allowed=allowed)


def is_hangul(character: str) -> bool:
    return "HANGUL" in unicodedata.name(character, "")
