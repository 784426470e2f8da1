"""What both commands need from a terminal: safe text, progress, and a quiet exit."""

import errno
import io
import os
import re
import sys
import time
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from unicodedata import east_asian_width

from .files import InputError

WIDTH = 79

_OBEY_ESCAPE_CODES = 4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING, in Windows

# Control characters, and those that break a line or reverse the direction of text.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    r"""Spell out whatever a terminal would obey rather than show.

    >>> print(printable("red\x1b[31m\n"))
    red\x1b[31m\n
    """
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda match: ascii(match[0])[1:-1], text)


def wrapped(text: str, width: int) -> list[str]:
    """Break a paragraph at spaces. Unlike textwrap, allow for wide characters."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and display_width(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def display_width(text: str) -> int:
    """Count terminal columns: two for a wide character such as Hangul."""
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def has_colour() -> bool:
    """Say whether standard output is a console that shows colour, and the user wants it."""
    is_unwanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    if is_unwanted or not sys.stdout.isatty():
        return False
    if sys.platform == "win32":
        # A console obeys escape codes only once asked, and an old one never.
        from ctypes import byref, c_ulong, c_void_p, windll
        from msvcrt import get_osfhandle

        console, mode = c_void_p(get_osfhandle(sys.stdout.fileno())), c_ulong()
        return bool(
            windll.kernel32.GetConsoleMode(console, byref(mode))
            and windll.kernel32.SetConsoleMode(console, mode.value | _OBEY_ESCAPE_CODES)
        )
    return True


def complain(message: object) -> None:
    with suppress(OSError):
        sys.stdout.flush()
    with suppress(OSError):
        print(f"error: {printable(str(message))}", file=sys.stderr)


def run(command: Callable[[], int]) -> int:
    """Run a command and return its exit code, with no traceback for what a user can cause."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return command()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except InputError as error:
        complain(error)
    except UnicodeEncodeError as error:  # Output is escaped, so only a file's name can fail.
        complain(
            f"{error.object}: this name cannot be written in {error.encoding}; set PYTHONUTF8=1"
        )
    except OSError as error:
        # The reader, such as head, has seen enough. Windows calls that an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:
            return 141
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
    finally:
        _drop_unwritable_output()
    return 2


def _drop_unwritable_output() -> None:
    """Python would try once more as it ends, and report that with a traceback."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def whole_number(text: str) -> int:
    """Read an option's value."""
    if not (text.isascii() and text.isdigit() and len(text) <= 9):
        raise ArgumentTypeError(f"{text!r} is not a whole number from 0 to 999999999")
    return int(text)


def positive_number(text: str) -> float:
    """Read an option's value."""
    try:
        if 0 < float(text) < float("inf"):
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a positive number")


class ProgressLine:
    """A line that rewrites itself, shown only on a terminal and only for slow work."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 0.3
        self._width = 0

    def show(self, text: str) -> None:
        if time.monotonic() >= self._due and sys.stderr.isatty():
            print(f"\r{text:<{self._width}}", end="", file=sys.stderr, flush=True)
            self._due, self._width = time.monotonic() + 0.1, len(text)

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._width:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)
