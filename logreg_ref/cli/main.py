"""The command line. Each command's work is in the module of its name, loaded on demand."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from importlib import import_module

from .. import __version__
from ..fitting.fit import METHODS
from .terminal import InputError, help_layout, positive_number, run, whole_number

EXAMPLES = """\
logreg-ref                               the whole tutorial
logreg-ref --html tutorial.html          as a page, with figures and source
logreg-ref lesson 4                      one section
logreg-ref descend --learning-rate 2 --steps 50
logreg-ref fit exam.csv
logreg-ref fit exam.csv --label passed --features hours --html fit.html
logreg-ref check-port -- node port.js
logreg-ref check-port --only sigmoid,logit -- ./port
logreg-ref vectors --json"""

EXIT_CODES = """\
exit codes: 0 done; 1 no maximum, or a port that fails; 2 bad usage or input.
In a clone, python3 -m logreg_ref is the same command."""


def main(arguments: Sequence[str] | None = None) -> int:
    return run(lambda: _dispatch(_parser().parse_args(arguments)))


def _dispatch(options: Namespace) -> int:
    if options.page is not None and options.command not in (None, "lesson"):
        raise InputError("--html goes alone, for the tutorial, or after fit FILE")
    module = (options.command or "lesson").replace("-", "_")
    command: Callable[[Namespace], int] = import_module(f".{module}", __package__).command
    return command(options)


def _epilog(command: str = "") -> str:
    lines = [line for line in EXAMPLES.splitlines() if line.startswith(f"logreg-ref {command}")]
    return "examples:\n  " + "\n  ".join(lines) + "\n\n" + EXIT_CODES


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="logreg-ref",
        description="Logistic regression, taught through its own source.\n"
        "With no command, walk through the nine lessons.",
        epilog=_epilog(),
        formatter_class=help_layout,
    )
    parser.add_argument("--version", action="version", version=f"logreg-ref {__version__}")
    parser.add_argument(
        "--html", dest="page", metavar="FILE", help="write the tutorial as a page"
    )
    parser.set_defaults(number=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=_epilog(name),
            formatter_class=help_layout,
        )

    lesson = add("lesson", "show one section of the tutorial")
    lesson.add_argument("number", type=int, choices=range(1, 10), metavar="N", help="1 to 9")

    descend = add("descend", "watch plain gradient descent, step by step")
    descend.add_argument("file", nargs="?", metavar="FILE", help="default: the study hours")
    descend.add_argument(
        "--learning-rate", type=positive_number, metavar="RATE", help="default: the safe rate"
    )
    descend.add_argument(
        "--steps", type=whole_number, metavar="N", help="stop after N steps at the latest"
    )
    _add_table_options(descend)

    fit = add("fit", "fit your own table")
    fit.add_argument("file", metavar="FILE", help="a text table, or - for standard input")
    _add_table_options(fit)
    fit.add_argument("--method", choices=METHODS, default="newton", help="default: newton")
    fit.add_argument("--json", action="store_true", help="print the result as JSON")
    fit.add_argument("--html", metavar="OUT", help="also write a page with figures")

    check = add("check-port", "check a translation of the lessons")
    check.add_argument("--only", metavar="OP,OP", help="check only these operations")
    check.add_argument(
        "--timeout", type=positive_number, default=20.0, metavar="SECONDS", help="default: 20"
    )
    check.add_argument("port", nargs="+", metavar="COMMAND", help="the port, after --")

    vectors = add("vectors", "print the test vectors for ports")
    vectors.add_argument("--json", action="store_true", help="print them as JSON")
    return parser


def _add_table_options(parser: ArgumentParser) -> None:
    for option, value, meaning in (
        ("--label", "NAME", "the column to predict (default: the last)"),
        ("--features", "A,B", "the columns to predict from (default: the others)"),
        ("--categorical", "A,B", "treat these columns as categories, even if numeric"),
        ("--positive", "VALUE", "the label value that counts as a success"),
        ("--encoding", "NAME", "the file's encoding (default: UTF-8)"),
    ):
        parser.add_argument(option, metavar=value, help=meaning)
