"""What a kind of part gives."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from ..outcome import Outcome
from ..parts import Part
from ..reader.statements import Text

Keys = tuple[str, ...]


class Grader(ABC):
    """A kind of part. An instance judges one answer."""

    entry: ClassVar[str]
    needs: ClassVar[Keys] = ()  # the keys of a question set that it must have
    takes: ClassVar[Keys] = ()  # and those that it may have
    is_all_in_rows = False  # every variable has a value in each row of data

    def __init__(self, part: Part, variant: int) -> None:
        self.part, self.variant = part, variant

    @classmethod
    def of(cls, part: Part, variant: int) -> "Grader":
        """Return a grader for the part. A kind may have more than one."""
        return cls(part, variant)

    def read(self, answer: str) -> Text:
        """Return an answer's mathematics, unjudged, or raise UnreadableError."""
        return Text([], [])

    @abstractmethod
    def examine(self, answer: str) -> Outcome:
        """Judge an answer, or raise UnreadableError."""

    def model_answer(self) -> str:
        return self.part.answer["en"]

    def flaws(self) -> Iterator[str]:
        """Say what is wrong with a teacher's part, other than a model answer that fails."""
        yield from ()
