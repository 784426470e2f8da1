"""Mark a learner's functions, in this process, on the porting vectors."""

import dis
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf, isclose, isfinite
from statistics import median
from types import FunctionType
from typing import Any, NamedTuple

from ..study_hours import HOURS, LABELS
from .calling import Misfit, OutOfTime, Returned, attempt, brief, explain, is_unwritten, numbers
from .cases import OPERATIONS, Case, load_cases
from .clues import entries_right, worked_rows, wrong_packing
from .diagnosis import Reply, diagnose
from .mistakes import Epsilon

SECONDS = 3.0  # for one call
RATE, STEPS = 0.35, 3000
CURVE_HOURS = [i / 10 for i in range(61)]

_OVERFLOW = "exp overflows past 709, so choose the sigmoid's form by the sign of z."

# In order, each with what its extremes ask for, and the lesson that explains why.
EXERCISES = {
    "odds": ("The odds run all the way from 0 to infinity, which is math.inf.", 1),
    "logit": ("The logit runs from -math.inf at p = 0 to math.inf at p = 1.", 2),
    "sigmoid": (f"Even a tiny p should keep its digits. And {_OVERFLOW}", 2),
    "bernoulli_pmf": ("p may be tiny, or exactly 0 or 1, and the answer is still exact.", 4),
    "binary_cross_entropy": (
        "A label that was given no chance costs math.inf, and a certain one costs 0. "
        "0 log(0) has no value, so choose the term by y. Add logs: a long product underflows.",
        4,
    ),
    "mean_loss": (
        "Far from z = 0, p rounds to 0 or 1 and its log is lost. So work out each row's cost "
        "from z without p, using math.log1p and keeping exp's argument at most 0.",
        5,
    ),
    "gradient": (f"A score can be huge. {_OVERFLOW}", 2),
    "descend": (f"A bad start gives huge scores. {_OVERFLOW}", 2),
}


class Mark(NamedTuple):
    """How one function did, and the first thing to mend in it."""

    name: str
    written: bool = True
    right: bool = False
    robust: bool = False
    shown: Sequence[str] = ()  # the call, the expected and received values, the learner's line
    says: str = ""
    remark: str = ""  # something that costs no mark


class Training(NamedTuple):
    values: list[float]  # b, w, the loss before and after, then p at each of CURVE_HOURS
    trouble: str = ""


class Marks(NamedTuple):
    marks: list[Mark]
    training: Training | None = None  # once every exercise is right
    trouble: Mark | None = None  # what stopped the learner's file from running to its end

    def all_right(self) -> bool:
        return all(mark.right for mark in self.marks)


def check_name(name: str, advice: str = "") -> None:
    if name not in EXERCISES:
        raise ValueError(
            f"{name!r} is not one of the exercises: {', '.join(EXERCISES)}{advice}"
        )


def mark_functions(functions: Mapping[str, object], seconds: float = SECONDS) -> Marks:
    """Mark each function as the exercise of its name. None stands for one not written."""
    for name in functions:
        check_name(name)
    marks = [mark(name, functions[name], seconds) for name in EXERCISES if name in functions]
    finished = sum(mark.right for mark in marks) == len(EXERCISES)
    return Marks(marks, train(functions, seconds) if finished else None)


def mark(
    name: str, function: object, seconds: float, before_call: Callable[[Mark], object] = id
) -> Mark:
    """Mark one function. before_call is told what stands if the next call never returns."""
    if unmarkable := _unmarkable(name, function):
        return unmarkable
    assert callable(function)
    result, tries = Mark(name), list[tuple[Case, Returned]]()
    for ordinary in (True, False):
        group = [c for c in load_cases() if c.operation == name and c.is_ordinary() == ordinary]
        for case in group:
            before_call(result._replace(shown=[_call(case)]))
            given = case.arguments()
            count = len(case.expected) if name in ("gradient", "descend") else None
            outcome = attempt(partial(_values, function, count, *given.values()), seconds)
            if changed := _changed(case, given):
                result = result._replace(
                    remark=f"{name} changes its argument {changed}, which its caller may "
                    "still need. Work on a copy."
                )
            tries.append((case, outcome))
            if isinstance(outcome.error, OutOfTime):
                return _failed(result, case, outcome, "")
        if failure := _judged(result, function, tries, len(group)):
            return failure
        result = result._replace(right=True, robust=not ordinary)
    return result


def _signature(name: str) -> str:
    return f"{name}({', '.join(OPERATIONS[name].parameters.split())})"


def _unmarkable(name: str, function: object) -> Mark | None:
    if function is None or _is_empty(function):
        says = f"Write the line def {_signature(name)}: and below it a body that returns the value."
        return Mark(name, written=False, says=says)
    if not callable(function):
        return Mark(name, says=f"{name} is not a function. Has a variable taken its name?")
    if str(getattr(function, "__module__", "")).startswith("logreg_ref.lesson"):
        says = f"This {name} is imported from the lessons. Write your own."
        return Mark(name, written=False, says=says)
    return None


def _judged(
    result: Mark, function: object, tries: Sequence[tuple[Case, Returned]], count: int
) -> Mark | None:
    """Explain the plainest failure so far. The last count of the tries are new."""
    errors = [outcome.error for _, outcome in tries if outcome.error]
    if len(errors) == len(tries) and all(map(is_unwritten, errors)):
        says = "Python stops at that line. Put your own lines in its place, ending in a return."
        return Mark(result.name, written=False, shown=explain(errors[0])[1], says=says)
    replies = [Reply(case, outcome.values) for case, outcome in tries]
    failed, mistake = diagnose(replies)
    if not failed:
        return None
    if not all(isinstance(error, ArithmeticError | ValueError) for error in errors):
        mistake = ""  # a slip in the Python, which no wrong formula would cause
    case, outcome = next(pair for pair in tries if pair[0] is failed[0].case)
    kind, packing = ("Extreme", "") if result.right else ("Ordinary", wrong_packing(tries))
    result = _failed(result, case, outcome, mistake)
    if _has_tiny_epsilon(failed, mistake):
        return result._replace(right=True)
    passed = count - sum(not reply.passes() for reply in replies)
    tally = f"{kind} cases passed: {passed} of {count}."
    code = getattr(function, "__code__", None)
    is_renamed = code and code.co_varnames[: code.co_argcount] != tuple(case.arguments())
    if is_renamed and not result.right:
        tally += f" The arguments come in this order: {_signature(result.name)}."
    return result._replace(says=packing or f"{result.says} {tally}".strip())


def _has_tiny_epsilon(failed: Sequence[Reply], mistake: str) -> bool:
    """Inside a log it is a custom, as clipping is: right, though not robust.

    It shifts a log by epsilon / p, so a typical shift shows its size. The least does not:
    in a logit, two shifts cancel near p = 0.5.
    """
    shifts = (abs(r.values[0] - r.case.expected[0]) if r.values else inf for r in failed)
    is_tiny = median(shifts) < 1e-4
    return Epsilon.mistake in mistake and is_tiny and failed[0].case.operation != "odds"


def _values(function: Callable[..., object], count: int | None, *given: object) -> list[float]:
    return numbers(function(*given), count)


def _changed(case: Case, given: Mapping[str, object]) -> str:
    """Name the arguments that a call has changed. They may now hold anything, even arrays."""
    pairs = case.arguments().items()
    return " and ".join(name for name, value in pairs if repr(value) != repr(given[name]))


def _is_empty(function: object) -> bool:
    """Say whether the body is only a docstring, pass or an ellipsis."""

    def body(function: Callable[..., object]) -> list[tuple[str, object]]:
        steps = dis.get_instructions(function)
        return [(step.opname, step.argval) for step in steps if step.opname != "NOP"]

    return isinstance(function, FunctionType) and body(function) == body(lambda: None)


def _call(case: Case) -> str:
    given = ", ".join(brief(repr(value), 160) for value in case.arguments().values())
    return f"call      {case.operation}({given.replace('inf', 'math.inf')})"


def _failed(result: Mark, case: Case, outcome: Returned, mistake: str) -> Mark:
    def values(entries: list[float]) -> str:
        return repr(entries if len(entries) > 1 else entries[0])

    shown, says = [_call(case), f"expected  {values(case.expected)}"], []
    if outcome.error is None:
        shown.append(f"received  {values(outcome.values)}")
        is_near = partial(isclose, rel_tol=1e-3, abs_tol=1e-6)
        if all(map(is_near, outcome.values, case.expected)):
            shown.append(f"allowed   a difference of {values(case.tolerances)}")
        if not mistake and (rows := worked_rows(case)):
            shown += rows
            says += [
                entries_right(case, outcome.values),
                "Print your own rows' numbers, and compare.",
            ]
    else:
        sentence, lines = explain(outcome.error)
        shown += lines
        says.append(sentence)
    shown += [f"printed   {brief(line)}" for line in outcome.printed.splitlines()[:5]]
    if mistake:
        says.append(f"Likely mistake: {mistake}.")
    return result._replace(shown=shown, says=" ".join(says).strip())


def train(functions: Mapping[str, Any], seconds: float) -> Training:  # Any: learners' functions
    """Fit the study hours with the learner's descend, mean_loss and sigmoid."""

    def call(name: str, b: float, w: float, *settings: float) -> object:
        return functions[name](b, [w], [[x] for x in HOURS], list(LABELS), *settings)

    def run() -> list[float]:
        b, w = numbers(call("descend", 0.0, 0.0, RATE, STEPS), 2)
        results = [call("mean_loss", 0.0, 0.0), call("mean_loss", b, w)]
        results += [functions["sigmoid"](w * x + b) for x in CURVE_HOURS]
        values = [b, w, *(numbers(result, None)[0] for result in results)]
        if not all(map(isfinite, values)):
            raise Misfit("It gave a value that is not finite.")
        return values

    values, error, _ = attempt(run, 2 * seconds)
    return Training(values, "" if error is None else explain(error)[0])
