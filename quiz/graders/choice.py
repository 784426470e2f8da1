"""Read which option was chosen: by its letter, its number or its words."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_lowercase

from ..catalogue import LANGUAGES, Catalogue
from ..notation.errors import MAX_LINE_LENGTH, UnreadableError
from ..notation.tokens import is_hangul
from ..parts import Choice

_MARK = re.compile(
    r"(?:(?:answer|option|choice|정?답) ?[:=]? ?)?[(\[]? ?([a-z]|\d) ?(?:[.:)\]]|번|$) ?(.*)"
)


def read_choice(part: Choice, answer: str, variant: int) -> tuple[str, str]:
    """Return the letter and the key of the option chosen."""
    if len(answer) > MAX_LINE_LENGTH:
        raise UnreadableError("line_too_long", limit=MAX_LINE_LENGTH)
    if not (text := _plain(answer)):
        raise UnreadableError("empty")
    mark = _MARK.fullmatch(text)
    for number, (letter, option) in enumerate(zip(ascii_lowercase, part.order(variant)), 1):
        wordings = [_plain(Catalogue(lang).part(part, option)) for lang in LANGUAGES]
        marked = mark and mark[1] in (letter, str(number)) and mark[2] in ("", *wordings)
        if marked or text in wordings:
            return letter, option
    letters: Sequence[str] = ascii_lowercase[: len(part.options)]
    cause = "hangul" if any(map(is_hangul, text)) else "one_letter"
    error = UnreadableError(cause, 0, letters=", ".join(letters))
    error.line, error.text = 1, answer.strip()
    raise error


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(". ")
