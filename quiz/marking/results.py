"""Recognise the line that gives a derivation's result, by its value and by its form."""

import re
from collections.abc import Sequence

from ..maths.tree import (
    ZERO,
    Named,
    Node,
    Numeral,
    OverRows,
    Symbol,
    children,
    difference,
    every,
    has_slope,
    symbols_in,
)
from ..names.following import Step, is_optimum
from ..names.glossary import COUNT, named
from ..reader.vocabulary import TERM, term_of
from .expressions import body_of, functions_written, is_worked, letters_in, surface
from .outcome import Fault
from .problem import Context, Goal
from .stages import is_stage


def is_result(ctx: Context, step: Step) -> bool:
    problem = ctx.problem
    if problem.unknown and problem.given:
        return step.general and _expresses(ctx, problem.unknown, problem.given, step.sides)
    if problem.unknown:
        return _is_solved(ctx, problem.unknown, step)
    if ctx.goal is Goal.STAGE:
        return any(is_last_stage(ctx, body_of(side)) for side in step.sides)
    if _is_proved_backwards(ctx, step):
        return True
    return any(has_form(ctx, side) and has_value(ctx, side) for side in step.sides)


def missing_result(ctx: Context) -> Fault:
    problem = ctx.problem
    if problem.unknown and problem.given:
        letters = {"unknown": problem.unknown.meaning.role, "given": problem.given.meaning.role}
        return Fault("no_end", letters)
    if problem.unknown:
        return Fault("no_solution", {"unknown": problem.unknown.meaning.role})
    if ctx.goal is Goal.STAGE:
        return Fault("missing", {"text": ctx.part.stages[-1].missing})
    wanted = sorted(meaning.role for meaning in letters_in(ctx.glossary.value))
    return Fault("no_result", {"text": ", ".join(wanted)})


def states_the_relation(ctx: Context, sides: Sequence[Node]) -> bool:
    """Say whether an equation gives either variable of an inverse in terms of the other."""
    unknown, given = ctx.problem.unknown, ctx.problem.given
    if not (unknown and given):
        return False
    return _expresses(ctx, given, unknown, sides) or _expresses(ctx, unknown, given, sides)


def is_start(ctx: Context, step: Step) -> bool:
    """Say whether a step writes out the definition that is to be inverted."""
    unknown, given = ctx.problem.unknown, ctx.problem.given
    return bool(unknown and given and _expresses(ctx, given, unknown, step.sides))


def variables_of(ctx: Context, node: Node) -> set[str]:
    return {symbol.base for symbol in every(Symbol, node)} & set(ctx.part.variables)


def _expresses(ctx: Context, variable: Named, other: Named, sides: Sequence[Node]) -> bool:
    """Say whether one side is the variable alone, and another is written out in the other."""
    own = [side for side in sides if variables_of(ctx, side) == {variable.meaning.role}]
    if not any(ctx.sampler.alike(side, variable, ctx.problem.off_curve) for side in own):
        return False
    others = [side for side in sides if variables_of(ctx, side) == {other.meaning.role}]
    return any(map(ctx.glossary.is_written_out, others))


def _is_solved(ctx: Context, unknown: Named, step: Step) -> bool:
    if (step.statement.relation == "=") != (ctx.glossary.relation == "="):
        return False
    worked = [side for side in step.sides if is_worked(ctx.glossary, side)]
    if not any(ctx.sampler.alike(side, ctx.glossary.value) for side in worked):
        return False
    if len(step.sides) == 1 or any(map(is_optimum, step.sides)):
        return True
    alone = (side for side in worked if letters_in(side) == {unknown.meaning})
    return any(ctx.sampler.alike(side, unknown) for side in alone)


def is_last_stage(ctx: Context, side: Node) -> bool:
    """Say whether a side gives the last stage, and does not rest on a mere name for it."""
    stage = ctx.part.stages[-1]
    if not is_stage(ctx, side, stage):
        return False
    labels = (name for name in every(Named, side) if not name.meaning.written)
    return not any(n.meaning.role == stage.name or is_stage(ctx, n, stage) for n in labels)


def has_value(ctx: Context, side: Node) -> bool:
    return ctx.is_one_of(side, "answer")


def has_opposite_value(ctx: Context, side: Node) -> bool:
    return ctx.is_one_of(difference(ZERO, side), "answer")


def has_value_or_opposite(ctx: Context, side: Node) -> bool:
    return has_value(ctx, side) or has_opposite_value(ctx, side)


def has_form(ctx: Context, side: Node) -> bool:
    """A derivative in the variables may have any form. Other results are written as the model's."""
    glossary = ctx.glossary
    if not is_worked(glossary, side) or is_subject(ctx, side):
        return False
    if glossary.slope_in and not letters_in(glossary.value).isdisjoint(glossary.variables):
        return True
    has_its_letters = letters_in(side) <= letters_in(glossary.value)
    return has_its_letters and functions_written(side) == functions_written(glossary.value)


def is_subject(ctx: Context, side: Node) -> bool:
    """Say whether a side is only what the question starts from, in any letters."""
    subject = ctx.glossary.subject
    if isinstance(subject, Named):
        subject = subject.meaning.node
    shape = [type(node) for node in surface(side)]
    if len(shape) == 1 or shape != [type(node) for node in surface(subject)]:
        return False
    return functions_written(side) == functions_written(subject)


def _is_proved_backwards(ctx: Context, step: Step) -> bool:
    """A proof of an identity may start from the result, and end at what the question starts from."""
    last = step.sides[-1]
    return not has_slope(last) and is_subject(ctx, last) and has_form(ctx, step.sides[0])


def is_opposite_result(ctx: Context, step: Step) -> bool:
    """Say whether a step gives the derivative of the log-likelihood, in place of the loss's."""
    if ctx.goal is not Goal.VALUE or not has_slope(*step.sides):
        return False
    return any(has_form(ctx, side) and has_opposite_value(ctx, side) for side in step.sides)


def speaks_of_the_likelihood(ctx: Context, steps: Sequence[Step]) -> bool:
    """Say whether an answer may mean to differentiate the log-likelihood."""
    if "log-likelihood" not in ctx.glossary.by_sense:
        return False
    names = {symbol.base for step in steps for symbol in symbols_in(*step.statement.sides)}
    terms = {term_of(found[0]) for found in re.finditer(TERM, ctx.answer)}
    return bool(names & {"l", "ell"} or terms & {"likelihood", "log-likelihood"})


def is_simplified(ctx: Context, step: Step) -> bool:
    """Say whether a result has at most one letter more than the model's, as p x - y x has."""
    most = len(letters_by_value(ctx, ctx.glossary.value)) + 1
    results = (
        side for side in step.sides if has_form(ctx, side) and has_value_or_opposite(ctx, side)
    )
    return any(len(letters_by_value(ctx, side)) <= most for side in results)


def letters_by_value(ctx: Context, side: Node) -> list[str]:
    """Return each use of one of the question's letters. One that is written out counts as one use.

    So (1 / (1 + e^-z) - y) x uses p, y and x.
    """
    letters = [named(meaning) for meaning in ctx.glossary.basics if meaning.node != COUNT.node]
    points = ctx.telling_points
    found = []
    waiting = [side]
    while waiting:
        node = waiting.pop()
        ctx.sampler.spend(len(letters))
        if isinstance(node, Numeral | Symbol):
            continue
        if isinstance(node, Named) and node.meaning.kind == "variable":
            if node.meaning.node != COUNT.node:
                found.append(node.meaning.role)
        elif same := next((n for n in letters if ctx.sampler.alike(node, n, points)), None):
            found.append(same.meaning.role)
        elif isinstance(node, Named):
            waiting.append(node.meaning.node)
        else:
            waiting += [node.body] if isinstance(node, OverRows) else children(node)
    return found
