"""The check-port command: run a port on the vectors, and report by operation."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence

from ..host.commands import lesson_command
from ..host.files import InputError
from ..host.terminal import WIDTH, positive_number, printable, wrapped
from ..porting.calling import brief
from ..porting.cases import FILES, OPERATIONS, REQUIRED, load_cases
from ..porting.diagnosis import FEW_DIGITS, SINGLE, Diagnosis, diagnose
from ..porting.judging import JudgedReply, judge
from ..porting.process import Transcript, run_port

MOST_SHOWN = 2  # failures of each operation
TAIL_LINES = 10
ANSWERED = "wrong", "NaN", "error"  # the faults that are worth showing with their case

EXAMPLES = """\
check-port -- node port.js
check-port --only sigmoid,logit -- ./port
check-port --all --precision single -- ./port"""


def add_options(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--only", metavar="OP,OP", help="check only these operations")
    which.add_argument("--all", action="store_true", help="check the optional operations too")
    parser.add_argument(
        "--precision", choices=FILES, default="double", help="of its floats; default: double"
    )
    parser.add_argument(
        "--timeout", type=positive_number, default=20.0, metavar="SECONDS", help="default: 20"
    )
    parser.add_argument("port", nargs="+", metavar="COMMAND", help="the port, after --")


def command(options: Namespace) -> int:
    operations = list(OPERATIONS) if options.all else _selected(options.only)
    cases = [case for case in load_cases(options.precision) if case.operation in operations]
    requests = "".join(case.request() + "\n" for case in cases)
    try:
        transcript = run_port(options.port, requests, options.timeout)
    except OSError as error:
        raise InputError(f"cannot start {options.port[0]!r}: {error.strerror}") from None
    verdicts, strays = judge(cases, transcript.output)

    mistakes = []
    for operation in operations:
        own = [verdict for verdict in verdicts if verdict.reply.case.operation == operation]
        diagnosis = diagnose([verdict.reply for verdict in own])
        mistakes.append(diagnosis.mistake)
        _report(operation, own, diagnosis)
    failed = [verdict for verdict in verdicts if verdict.fault]
    passed = not (failed or strays or transcript.trouble)
    print(f"\n{'PASS' if passed else 'FAIL'}: {len(cases) - len(failed)} of {len(cases)} cases")
    if passed:
        return 0
    if SINGLE in mistakes:
        print("If the port is meant to use 32-bit floats, add --precision single.")
    if FEW_DIGITS in mistakes:
        print("Print 17 significant digits, as %.17g does.")
    _advise(operations, failed, transcript)
    _show_the_rest(strays, transcript.error_tail.strip())
    return 1


def _show_the_rest(strays: Sequence[str], errors: str) -> None:
    if strays:
        print(f"Malformed output, in lines that start with no request's id: {len(strays):,}.")
        print(f"The first is: {_brief(strays[0])}")
    if errors:
        print("The port's standard error ends:")
        for line in errors.splitlines()[-TAIL_LINES:]:
            print(f"  {printable(line.expandtabs(4))}")


def _selected(only: str | None) -> list[str]:
    if only is None:
        return list(REQUIRED)
    names = only.lower().replace(",", " ").split()
    for name in names or [only]:
        if name not in OPERATIONS:
            raise InputError(f"--only: {name!r} is not one of {', '.join(OPERATIONS)}")
    return [operation for operation in OPERATIONS if operation in names]


def _report(operation: str, verdicts: Sequence[JudgedReply], diagnosis: Diagnosis) -> None:
    faults = Counter(verdict.fault for verdict in verdicts if verdict.fault)
    status = "FAIL: " + ", ".join(f"{n} {fault}" for fault, n in faults.items())
    passes = len(verdicts) - faults.total()
    print(f"{operation:<25} {passes:>3} of {len(verdicts):<3} {status if faults else 'ok'}")
    for reply, fault, received, cause in verdicts:
        if cause:  # a fault of the glue, which no lesson would help with
            print(f"    {_brief(f'{reply.case.id} {received}')}\n      {fault}: {cause}")
            return
    answers = {v.reply.case.id: v.received for v in verdicts if v.fault in ANSWERED}
    shown = [case for case, _ in diagnosis.failed if case.id in answers][:MOST_SHOWN]
    for case in shown:
        print(f"    {case.id}")
        for label, text in (
            ("input", " ".join(case.inputs)),
            ("expected", " ".join(map(repr, case.expected))),
            ("within", " ".join(f"{tolerance:g}" for tolerance in case.tolerances)),
            ("received", answers[case.id]),
        ):
            print(f"      {label:<10}{_brief(text)}")
    if shown:
        if diagnosis.mistake:
            lines = wrapped(diagnosis.mistake, WIDTH - 16)
            print("    likely      " + f"\n{'':16}".join(lines))
        print(f"    read        {lesson_command(OPERATIONS[operation].lesson).line}")


def _advise(
    operations: list[str], failed: Sequence[JudgedReply], transcript: Transcript
) -> None:
    if transcript.trouble:
        print(f"The port {transcript.trouble}.")
    elif not transcript.output.strip():
        print("The port wrote nothing. Does it flush standard output before it exits?")
        print("For a Python file of plain functions, use the check command instead.")
    elif failed:
        first = failed[0].reply.case.operation
        print(f"Start with {first}: later operations build on earlier ones.")
        skipped = {v.reply.case.operation for v in failed if v.fault == "skipped"}
        if skipped and (written := [name for name in operations if name not in skipped]):
            print(f"A skip does not pass. To check the rest alone: --only {','.join(written)}")
    if transcript.timed_out:
        print("It must read to the end of its input and exit. If it is slow, raise --timeout.")
    if missing := [verdict.reply.case for verdict in failed if verdict.fault == "missing"]:
        print(f"The first request left unanswered is: {_brief(missing[0].request())}")
        print("Buffered replies may have been lost, so the cause may be a later request.")
        print("Flush after each reply to be sure.")


def _brief(text: str) -> str:
    return printable(brief(text, 160))
