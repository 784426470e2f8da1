"""Why a step that holds may yet be a fault. Most are definitions that were meant for a quantity."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..maths.tree import (
    ZERO,
    Named,
    Node,
    Power,
    Product,
    Slope,
    Symbol,
    every,
    functions_in,
    has_slope,
    kinds_in,
)
from ..names.following import Step
from ..names.glossary import COUNT
from ..names.senses import is_whole_name
from ..reader.rules import Rules
from .counterexamples import shown_apart
from .curves import Strength, strength
from .explain import explain, explain_as
from .expressions import LOGS, body_of, is_constant, is_used, is_worked, operators_in, surface
from .misconceptions import misconception
from .outcome import Fault
from .problem import Context, Goal
from .results import has_value, is_result, is_start, variables_of
from .schemes import best_forms
from .stages import stage_of, why_no_stage
from .work import conditions_of, shows_a_derivative


class Held(NamedTuple):
    """A step that holds, among the others."""

    ctx: Context
    step: Step
    earlier: Sequence[Step]  # those that were true
    later: Sequence[Step]
    is_whole: bool  # no statement of the answer was left out


def misdefined_variable(at: Held) -> Fault | None:
    """A new name is meant for one of an inverse's two variables, and is not that."""
    ctx, name = at.ctx, at.step.defines
    unknown, given = ctx.problem.unknown, ctx.problem.given
    if not (name and unknown and given and at.step.general) or has_slope(*at.step.sides):
        return None
    variables = variables_of(ctx, name.meaning.node)
    is_a_log = variables == {unknown.meaning.role} and functions_in(name.meaning.node) & LOGS
    if is_a_log and not any(is_start(ctx, step) for step in at.earlier):
        return explain_as(ctx, given, name, at.step)
    is_unused = (at.is_whole or at.later) and not is_used(name, at.later)
    is_a_prediction = name.symbol.brackets or name.symbol.accent
    if is_unused and is_a_prediction and variables == {given.meaning.role}:
        return explain_as(ctx, unknown, name, at.step)
    return None


def misused_given(at: Held) -> Fault | None:
    """If no line is the start, the question's letter for the given was meant to be the given."""
    ctx, given = at.ctx, at.ctx.problem.given
    if not given or len(at.step.sides) < 2 or not at.step.general:
        return None
    for side in at.step.sides:
        if isinstance(side, Named) and side.symbol == given.symbol and not side.meaning.role:
            if not any(is_start(ctx, step) for step in (*at.earlier, at.step, *at.later)):
                return explain_as(ctx, given, side, at.step)
            break
    return None


def extra_solutions(at: Held) -> Fault | None:
    """Before the end, an equation may not have solutions that the definition lacks."""
    ctx, step = at.ctx, at.step
    if ctx.goal is not Goal.INVERSE or not step.general or has_slope(*step.sides):
        return None
    strengths = [strength(ctx, link) for link in pairwise(step.sides)]
    if Strength.WEAKER not in strengths or Strength.EQUIVALENT in strengths:
        return None
    has_started = any(is_start(ctx, each) for each in at.earlier)
    is_over = has_started and any(is_result(ctx, each) for each in at.earlier)
    return None if is_over else Fault("weaker")


def misdefined_stage(at: Held) -> Fault | None:
    """A new name for something of a stage's form is meant for a stage, or for a piece of one."""
    ctx, name = at.ctx, at.step.defines
    if ctx.goal is not Goal.STAGE or not (name and at.step.general):
        return None
    stages = (
        step for step in at.later if step.sides and stage_of(ctx, body_of(step.sides[-1]))
    )
    if is_used(name, stages):
        return None
    node = name.meaning.node
    fault, operators = why_no_stage(ctx, node), operators_in(node)
    has_exponent = any(isinstance(power.exponent, Named) for power in every(Power, node))
    has_form = has_exponent or "ln" in functions_in(node)
    has_all = operators or variables_of(ctx, node) == set(ctx.part.variables)
    return fault if fault.mistake or "prod" in operators or (has_form and has_all) else None


def misdefined_start(at: Held) -> Fault | None:
    """If no line of a working has its first stage, a new name such as L was meant for it."""
    ctx, name = at.ctx, at.step.defines
    if not ctx.problem.is_working or not (name and ctx.part.stages):
        return None
    node = name.meaning.node
    mistake = misconception(ctx, node)
    is_its_letter = is_whole_name(name.symbol) and not name.symbol.subscript
    if not mistake and (not is_its_letter or is_constant(node)):
        return None
    if any(_has_first_stage(ctx, step) for step in (*at.earlier, *at.later)):
        return None
    names = [n for n in surface(node) if isinstance(n, Named) and n.meaning.node != COUNT.node]
    is_plain = all(each.symbol.base == each.meaning.role for each in names)
    return mistake or Fault("not_stage", {"stage": ctx.part.stages[0].title}, is_sure=is_plain)


def _has_first_stage(ctx: Context, step: Step) -> bool:
    """Say whether a step writes out the first stage in some form, or works on its derivative."""
    nodes = [*map(body_of, step.sides), *(slope.of for slope in every(Slope, *step.sides))]
    if not any(is_worked(ctx.glossary, node) and not isinstance(node, Named) for node in nodes):
        return False
    stage = ctx.part.stages[0]
    forms = best_forms(ctx.problem, stage, "max") + best_forms(ctx.problem, stage, "min")
    return any(ctx.sampler.alike(node, form) for node in nodes for form in forms)


def rival_derivative(at: Held) -> Fault | None:
    """After the result, another derivative that does not say what it is may be offered instead."""
    ctx, step = at.ctx, at.step
    if ctx.goal is not Goal.VALUE:
        return None
    first, last = step.statement.sides[0], step.sides[-1]
    is_unnamed = len(step.sides) == 1 or (isinstance(first, Symbol) and first.term == "slope")
    if not is_unnamed or has_value(ctx, last) or not is_worked(ctx.glossary, last):
        return None
    if not ctx.is_one_of(last, "slope"):
        return None
    is_after = any(is_result(ctx, each) for each in at.earlier)
    is_final = not any(each.sides and is_result(ctx, each) for each in at.later)
    return Fault("mentioned", is_sure=False) if is_after and is_final else None


def solved_too_soon(at: Held) -> Fault | None:
    """Until a derivative is found or set to 0, a line about a quantity must hold everywhere."""
    ctx = at.ctx
    if ctx.goal is not Goal.SOLUTION or at.step.assumption:
        return None
    links = [link for link in conditions_of(ctx, at.step) if ZERO not in link]
    if not links or any(
        conditions_of(ctx, s) or shows_a_derivative(ctx, s) for s in at.earlier
    ):
        return None
    for left, right in links:
        if "quantity" in kinds_in(left, right) and (sample := ctx.sampler.differ(left, right)):
            return shown_apart(ctx, (left, right, sample))
    return None


OBJECTIONS: Rules[Held, Fault] = [
    misdefined_variable,
    misused_given,
    extra_solutions,
    misdefined_stage,
    rival_derivative,
    solved_too_soon,
    misdefined_start,
]


def unused_names(ctx: Context, true: Sequence[Step], steps: Sequence[Step]) -> Iterator[Fault]:
    """A new name that is never used may be a failed try at the answer."""
    for step in true:
        name = step.defines
        if not (name and step.general and _is_substantial(name.meaning.node)):
            continue
        if not is_used(name, steps[steps.index(step) + 1 :]):
            claim = step._replace(sides=(*ctx.problem.targets[:1], name.meaning.node))
            fault = explain(ctx, claim)
            yield (fault if fault.mistake else Fault("unused", is_sure=False)).about(
                step.statement
            )


def _is_substantial(node: Node) -> bool:
    """Say whether a definition could be a failed try at something, unlike q = 1 - p."""
    signs = {sign for product in every(Product, node) for sign, _ in product.factors}
    return not is_constant(node) and bool(functions_in(node) or "/" in signs)
