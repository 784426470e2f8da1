"""All wording, in one module a language. Each has the same sections and keys."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

import logreg_ref

from ..graders.judgement import Fault
from ..notation.errors import UnreadableError
from ..parts import Part

LANGUAGES = ("en", "ko")


class Catalogue:
    def __init__(self, lang: str) -> None:
        if lang not in LANGUAGES:
            raise ValueError(f"the language must be {' or '.join(LANGUAGES)}, not {lang!r}")
        self.lang = lang
        self.sections: Mapping[str, Mapping[str, str]] = import_module(
            f".{lang}", __name__
        ).TEXT

    def say(self, section: str, key: str, /, **details: object) -> str:
        return self.sections[section][key].format_map(details)

    def part(self, part: Part, key: str, /, **details: object) -> str:
        return self.say(part.id, key, **details)

    def fault(self, part: Part, fault: Fault) -> str:
        section = part.id if fault.key in self.sections[part.id] else "feedback"
        text = self.say(section, fault.key, **fault.details)
        return (
            self.say("feedback", "on_line", line=fault.line, text=text) if fault.line else text
        )

    def cause(self, error: UnreadableError) -> str:
        return self.say("unreadable", error.cause, **error.details)

    def unreadable(self, error: UnreadableError) -> str:
        """Give the cause, after its position if it has one."""
        if error.line is None:
            return self.cause(error)
        if error.column is None:
            return self.say("feedback", "on_line", line=error.line, text=self.cause(error))
        place = {"line": error.line, "column": error.column + 1}
        return self.say("feedback", "at_column", **place, text=self.cause(error))

    def reread(self, part: Part) -> str:
        return self.say("feedback", "reread", number=part.lesson, file=lesson_file(part.lesson))


@cache
def lesson_file(number: int) -> str:
    names = (module.name for module in iter_modules(logreg_ref.__path__))
    return next(
        f"logreg_ref/{name}.py" for name in names if name.startswith(f"lesson{number}_")
    )
