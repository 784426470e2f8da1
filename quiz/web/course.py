"""The settings of a page: its question set, its language and its variant."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from logreg_ref.tutorial.outline import SHORT_TITLES
from logreg_ref.tutorial.translation import LANGUAGES, translated

from ..languages.catalogue import Catalogue
from ..parts import Part, QuestionSet, in_language
from ..sets.finding import BUILT_IN, COURSE, DEFAULT, find_set, parse_set
from ..wording import Wording
from ..work.record import practice_variant


class Course(NamedTuple):
    """A page's settings, which can be sent as JSON to a web worker or a child process."""

    lang: str
    variant: int
    homework: str  # the TOML of the one set that is asked; empty for the whole course
    follows_browser: bool = True  # whether the browser's language comes before `lang`

    def say(self, key: str, **details: object) -> str:
        return Catalogue(self.lang).say("web", key, **details)

    def translated(self, text: str) -> str:
        """Return a text of the lessons in the page's language."""
        return translated(text, self.lang)

    def lesson_title(self, number: int) -> str:
        return self.translated(SHORT_TITLES[number])

    @property
    def languages(self) -> list[str]:
        """Return the languages that the page offers, with its own first."""
        return list(dict.fromkeys([self.lang, *LANGUAGES]))

    def speaking(self, lang: str) -> "Course":
        """Return the same page in one of its languages."""
        if lang not in self.languages:
            raise ValueError(f"the page is not in {lang!r}")
        return self._replace(lang=lang)

    def wording(self, part: Part, practice: bool = False) -> Wording:
        variant = practice_variant(part, self.variant) if practice else self.variant
        return Wording(part, variant, Catalogue(self.lang))

    def questions(self) -> QuestionSet:
        return parse_set(self.homework) if self.homework else find_set(COURSE)

    def quiz(self) -> QuestionSet:
        """Return the set that is taken one question at a time."""
        return parse_set(self.homework) if self.homework else find_set(DEFAULT)

    def loadable_sets(self) -> Sequence[QuestionSet]:
        """Return the sets whose sheets load into this page. The page's own set comes last."""
        if self.homework:
            return [self.questions()]
        return [*(find_set(name) for name in BUILT_IN if name != COURSE), self.questions()]

    def space(self, questions: QuestionSet) -> str:
        """Return the prefix of the keys under which the browser stores this page's work.

        Sets that were copied from one example share an id, so their titles tell them apart.
        """
        if not self.homework:
            return f"2:course:{self.variant}:"
        title = checksum(in_language(questions.title, "en"))
        return f"2:homework:{questions.id}:{title}:{self.variant}:"

    def first_format_key(self, questions: QuestionSet, part: Part) -> str:
        """Return the key under which format 1 of the browser's storage holds a part."""
        return f"{questions.id}:{checksum(' '.join(questions.parts))}:{self.variant}:{part.id}"


def checksum(text: str) -> str:
    return f"{crc32(text.encode()):x}"
