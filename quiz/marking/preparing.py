"""Put an answer's statements into the form and the order in which they are followed."""

from collections.abc import Callable, Iterable, Sequence

from ..maths.ellipses import with_rows
from ..maths.parser import Parser
from ..maths.statement import Statement
from ..maths.tokens import partners
from ..maths.tree import Call, Node, Symbol, rebuilt, symbols_in, walk
from ..maths.unreadable import UnreadableError
from ..names.conventions import ESTIMATES, HELPER_LETTERS, USUAL_LETTERS
from ..names.senses import key
from .numbers import are_near
from .problem import Context, Goal


def prepared(ctx: Context, statements: list[Statement]) -> list[Statement]:
    if ctx.goal is Goal.NUMBER:
        statements = [_unglossed(ctx, _as_update(s)) if s.sides else s for s in statements]
    if ctx.problem.is_short:
        return _definitions_first(statements, lambda name: True)
    if ctx.goal is Goal.SOLUTION:
        statements = _with_sides(statements, _unmarked)
    statements = _with_sides(statements, with_rows)
    if ctx.problem.is_working:
        statements = _with_helpers_defined(ctx, statements)
        return _definitions_first(statements, lambda name: _is_helper(ctx, name))
    return statements


def with_log_odds_as_a_name(statements: Sequence[Statement]) -> list[Statement]:
    """Read log(odds) as a name for the logit, and not as a formula."""

    def renamed(node: Node) -> Node:
        match node:
            case Call("ln", (Symbol(term="odds"),)):
                return Symbol("log odds", term="logit")
        return rebuilt(node, renamed)

    return _with_sides(statements, renamed)


def _with_sides(
    statements: Iterable[Statement], change: Callable[[Node], Node]
) -> list[Statement]:
    return [each._replace(sides=tuple(map(change, each.sides))) for each in statements]


def _as_update(statement: Statement) -> Statement:
    """In w = w - 0.1, the name on the left is the new w."""
    first, *rest = statement.sides
    if isinstance(first, Symbol) and first not in rest and first in walk(*rest):
        return statement._replace(sides=(first._replace(primes=1), *rest))
    return statement


def _unglossed(ctx: Context, statement: Statement) -> Statement:
    """Read 1:2 (0.5) as the same value twice, and not as a product."""
    tokens = statement.tokens
    for start, end in partners(tokens).items():
        if start and end == len(tokens) - 1 and tokens[start].gap:
            try:
                head = Parser(tokens[:start], USUAL_LETTERS).sides()
                gloss = Parser(tokens[start:], USUAL_LETTERS).sides()
            except UnreadableError:
                break
            if are_near(ctx, head[-1], gloss[0]):
                title = statement.sides[: len(statement.sides) - len(head)]
                return statement._replace(sides=(*title, *head, *gloss))
    return statement


def _unmarked(node: Node) -> Node:
    """The unknown may have a hat, a star or a subscript such as MLE, to mark the solution."""
    if not isinstance(node, Symbol):
        return rebuilt(node, _unmarked)
    if node.accent in ("hat", "star") or node.subscript.lower() in ESTIMATES:
        node = node._replace(accent="", subscript="")
    return node._replace(arguments=tuple(map(_unmarked, node.arguments)))


def _is_helper(ctx: Context, name: Node) -> bool:
    """Say whether a name is one that learners give to a piece of a formula, such as u."""
    if not isinstance(name, Symbol) or name.primes:
        return False
    return name.base in HELPER_LETTERS and not ctx.glossary.own(name)


def _with_helpers_defined(ctx: Context, statements: Sequence[Statement]) -> list[Statement]:
    """The "u = 1" of a quotient rule looks like a condition, but is a definition."""
    found: list[Statement] = []
    defined: list[Node] = []
    for typed in statements:
        own = [c for c in typed.conditions if c.relation == "=" and _is_helper(ctx, c.subject)]
        for subject, _, value in own:
            if subject not in defined:
                found.append(
                    Statement((subject, value), typed.line, typed.tokens, optional=True)
                )
                defined.append(subject)
        others = tuple(condition for condition in typed.conditions if condition not in own)
        found.append(typed._replace(conditions=others))
        defined += typed.sides[:1]
    return found


def _definitions_first(
    statements: Sequence[Statement], may_move: Callable[[Symbol], bool]
) -> list[Statement]:
    """Move up the "where q = 1 - p" that explains an earlier name."""
    moved: list[Statement] = []
    rest: list[Statement] = []
    for number, statement in enumerate(statements):
        name, *others = statement.sides or (None,)
        is_in_a_chain = any(each.continues for each in statements[number : number + 2])
        if others and not is_in_a_chain and isinstance(name, Symbol) and may_move(name):
            earlier = [side for s in statements[:number] for side in s.sides if side != name]
            if {key(name), key(name.head())} & set(map(key, symbols_in(*earlier))):
                moved.insert(0, statement)
                continue
        rest.append(statement)
    return moved + rest
