"""Give the next line of a derivation from the learner's last true one, in their own letters."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..maths.plain import show
from ..maths.tree import WORDS, Call, Named, Node, Symbol, children, kinds_in
from ..maths.unreadable import UnreadableError
from ..names.following import Step
from ..names.samples import DOMAINS
from ..names.senses import is_whole_name
from ..parts import Part, Words
from .examine import opened
from .expressions import pieces_of, surface
from .fairness import fairest
from .kinds import problem_of
from .one_reading import Marking, mark
from .outcome import LineMark
from .problem import Context
from .routes import Route, claims_of, next_places

MOST_ROUTES_TRIED = 3

# A name in a route's line, with any log before it or row after it. A d may make it a derivative.
_NAME = re.compile(
    r"(?:(?<![\w\\])|(?<=\bd))(\(ln (\w)\)|ln (\w)\b|([A-Za-z]+))(_i)?(?![A-Za-z])"
)


class Hint(NamedTuple):
    why: Words
    line: str  # empty if no way was found to write it in the learner's letters


def next_hint(part: Part, answer: str, variant: int) -> Hint | None:
    """Return None if the true lines already earn every mark, or if the answer cannot be read."""
    problem = problem_of(part, variant)
    try:
        ctx, marking = _up_to_the_slip(part, answer, variant)
        earned = marking.review.earned
        if all(earned):
            return None
        steps = marking.review.true
        level = list(earned).index(False)
        places = next_places(ctx, steps, level)[:MOST_ROUTES_TRIED]
        written = answer.splitlines()
        for route, place in places:
            line, why = route.lines[place]
            for spelt in _spellings(ctx, line, route.steps[place], steps):
                if spelt not in written and _moves_on(ctx, spelt, route, place, level):
                    return Hint(why, spelt)
        route, place = places[0]
        return Hint(route.lines[place].why, "")
    except UnreadableError as error:
        if error.cause not in ("empty", "no_mathematics"):
            return None
        line, why = problem.part.routes[0][0]
        return Hint(why, line)
    except RecursionError:
        return None


def _up_to_the_slip(part: Part, answer: str, variant: int) -> tuple[Context, Marking]:
    """Mark the answer, without its false line and all that follows it."""
    while True:
        ctx, text = opened(problem_of(part, variant), answer)
        marking, _ = fairest(ctx, mark(ctx, text))
        false = marking.outcome.marked(LineMark.FALSE)
        if not false:
            return ctx, marking
        answer = answer[: false[0].statements[0].start].rpartition("\n")[0]


def _moves_on(ctx: Context, line: str, route: Route, place: int, level: int) -> bool:
    """Say whether a line is true after the answer, and does there what it does in its route."""
    longer = ctx._replace(answer=f"{ctx.answer}\n{line}")
    text = ctx.problem.reader.read(longer.answer, ctx.glossary.letters)
    marking = mark(longer, text)
    if marking.outcome.lines[-1].mark is not LineMark.TRUE:
        return False
    due = level + 1 if place == route.earning[level] else level  # the marks due after this line
    if not all(marking.review.earned[:due]):
        return False
    meant = route.claims[place]
    own = [step for step in marking.review.true if step.statement.start > len(ctx.answer)]
    return any(meant.values <= claim.values for step in own for claim in claims_of(ctx, step))


def _spellings(ctx: Context, line: str, step: Step, steps: Sequence[Step]) -> Iterator[str]:
    """Yield a route's line in the learner's names, and then with words for any that they lack."""
    own: dict[str, Node] = {}
    lacking: dict[str, Node] = {}
    for node in surface(*step.sides):
        match node:
            case Call("ln", (Named(symbol),)) if is_whole_name(symbol):
                name = f"ln {symbol.base}"
            case Named(symbol, meaning):
                name = symbol.base
                word = DOMAINS[domain].sense if (domain := ctx.part.variables.get(name)) else ""
                if meaning.kind == "quantity" and meaning.role.isalpha():
                    word = meaning.role
                if word:
                    lacking[name] = Symbol(word)
            case _:
                continue
        if found := _learners_name(ctx, node, steps):
            own[name] = found
    yield from dict.fromkeys([_renamed(line, own), _renamed(line, lacking | own), line])


def _names_typed(*nodes: Node) -> Iterator[Named]:
    for node in nodes:
        if isinstance(node, Named):
            yield node
        yield from _names_typed(*children(node))


def _learners_name(ctx: Context, node: Node, steps: Sequence[Step]) -> Node | None:
    """Return the learner's latest name for a value, or else the predictor that they wrote for it."""
    points = ctx.telling_points
    sides = [side for step in reversed(steps) for side in step.sides]
    for name in _names_typed(*sides):
        is_typed = name.symbol != WORDS and not name.symbol.term.startswith("unsaid")
        is_a_letter = name.meaning.kind != "sample"
        if (
            is_typed
            and is_a_letter
            and name.symbol.base
            and ctx.sampler.alike(name, node, points)
        ):
            return name.symbol
    pieces = (
        piece for side in sides if "sample" in kinds_in(side) for piece in pieces_of(side)
    )
    predictors = (piece for piece in pieces if "sample" in kinds_in(piece))
    return next((piece for piece in predictors if ctx.sampler.alike(piece, node, points)), None)


def _renamed(line: str, names: Mapping[str, Node]) -> str:
    def spelt(found: re.Match[str]) -> str:
        whole, enclosed, bare, word, row = found.groups()
        if logged := enclosed or bare:
            if f"ln {logged}" in names:
                return _shown(names[f"ln {logged}"], row)
            inside = _shown(names[logged], row) if logged in names else logged + (row or "")
            return whole.replace(f" {logged}", f" {inside}")
        if word in names:
            return _shown(names[word], row)
        if word[0] == "d" and word[1:] in names:
            return "d" + _shown(names[word[1:]], row)
        return found[0]

    return _NAME.sub(spelt, line)


def _shown(name: Node, row: str | None) -> str:
    if not isinstance(name, Symbol):
        return f"({show(name)})"
    if is_whole_name(name) or name.base == "J":
        name = name.head()
    if name.base == "ell":  # dell/dw would not be read as a derivative by a person
        name = name._replace(base="ℓ")
    return show(name._replace(row=name.row or "i") if row else name)
