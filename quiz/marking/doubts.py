"""A statement that fails is not false if we had to guess what it means. A rule gives the cause.

Without its rule, each example is called incorrect as an answer to a built-in derivation.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..maths.statement import Statement
from ..maths.tokens import BRACKET, TRANSPOSES, Kind
from ..maths.tree import Named, Numeral, Slope, every, kinds_in, symbols_in
from ..maths.unreadable import UnreadableError
from ..names.candidates import MOST_NEW_NAMES, Sides
from ..names.conventions import WEIGHT_LETTERS
from ..names.following import Follower, Step
from ..names.identities import as_a_rule
from ..names.scope import Use, known
from ..names.senses import is_whole_name, sense, usual_roles
from ..reader.rules import Rules
from .examples import is_determined
from .expressions import is_constant
from .holds import holds
from .outcome import Fault
from .problem import Context, Goal

_AT_A_NUMBER = re.compile(r"(?:[Llfg]|ell|sigma)'*\((?:[\d.]+\)|k|r|\\frac)")


class Failure(NamedTuple):
    ctx: Context
    statement: Statement
    follower: Follower
    fault: Fault  # what we would say of it
    new: Sequence[Use]  # its names that have no meaning so far
    unclear: Sequence[Fault]  # the faults of the statements before it
    unread: Sequence[Statement]  # those that may belong to it, but were not parsed or placed

    @property
    def attempt(self) -> Step | None:
        """Return the likeliest attempt at the statement, if there was any."""
        return self.follower.failed[0].steps[-1] if self.follower.failed else None

    @property
    def sides(self) -> Sides:
        return self.attempt.sides if self.attempt else ()

    @property
    def names(self) -> list[Use]:
        return self.follower.names(self.statement)


def _doubt(cause: str, is_doubtful: object) -> UnreadableError | None:
    return UnreadableError(cause) if is_doubtful else None


def beside_unread(at: Failure) -> UnreadableError | None:
    """Its line has other mathematics that was not read, and that may belong to it.

    Example: `dp/dz = p, (1 - p`
    """
    return _doubt("unread", at.unread)


def read_in_doubt(at: Failure) -> UnreadableError | None:
    """The reader had to guess, and the line does not plainly claim a known mistake.

    Example: `p = 1/(1+e^-2a)`
    """
    statement = at.statement
    is_known = at.fault.mistake or at.fault.key == "direction"
    stands_alone = statement.doubt and statement.doubt.cause == "no_equation"
    is_claimed = (statement.sides[1:] or stands_alone) and not statement.conditions
    return None if is_known and is_claimed else statement.doubt


def quoted_rule(at: Failure) -> UnreadableError | None:
    """It would hold as a general rule of differentiation, in letters of its own.

    Example: `d/dx x^n = n x^(n-1)`
    """
    statement = at.statement
    if at.fault.mistake or len(statement.sides) < 2 or statement.continues:
        return None
    rule = as_a_rule(statement.sides, at.ctx.glossary)
    return _doubt("quoted_rule", rule and holds(at.ctx, Step(statement, rule)))


def rests_on_unclear(at: Failure) -> UnreadableError | None:
    """It has a name that an unclear statement may have defined.

    Example: `u = e^(a⏎p = u/(1+u)`
    """
    statements = [fault.statement for fault in at.unclear if fault.statement]
    lost = {token.text for statement in statements for token in statement.tokens}
    return _doubt("rests_on_unclear", any(use.symbol.base in lost for use in at.new))


def guessed_letters(at: Failure) -> UnreadableError | None:
    """We cannot be sure what the learner's own letters stand for.

    Example: `ln(p/(1-p)) = a⏎p = e^a/(1+e^b)`
    """
    loose = _loose_letters(at)
    if len(loose) > MOST_NEW_NAMES:  # not every role can have been tried
        return UnreadableError("names_untold")
    if at.ctx.problem.is_short:
        return _doubt("names_untold", _has_a_unit(at.statement))
    is_settled = set(at.ctx.glossary.variables) <= set(at.follower.scope.values())
    is_titled = any(use.alone and (use.symbol.brackets or use.symbol.term) for use in at.names)
    is_stray = loose and is_settled and not is_titled
    is_reused = at.ctx.goal is Goal.INVERSE and at.follower.renamed(at.statement)
    is_unusual = at.ctx.problem.is_working and not at.fault.mistake and _has_unusual_letter(at)
    return _doubt("names_untold", is_stray or is_reused or is_unusual)


def _has_a_unit(statement: Statement) -> bool:
    """Say whether a word follows a number, as in "2 wins", where it may not be a factor."""
    return any(
        number.kind is Kind.NUMBER and word.kind is Kind.NAME and word.gap and not word.term
        for number, word in pairwise(statement.tokens)
    )


def _loose_letters(at: Failure) -> list[Use]:
    """Return the new names that could stand for anything."""
    samples = [name for name in every(Named, *at.sides) if name.meaning.kind == "sample"]
    in_predictor = set() if at.follower.scope else {name.symbol.base for name in samples}
    return [
        use
        for use in at.new
        if not (use.alone or use.in_limit or use.symbol.base in in_predictor)
        and "count" not in usual_roles(use.symbol)
    ]


def _has_unusual_letter(at: Failure) -> bool:
    for use in at.names:
        symbol = use.symbol
        if at.ctx.glossary.own(symbol) or sense(symbol):
            continue
        meaning = known(symbol, at.follower.scope)
        if at.unclear or (meaning and at.follower.candidates.is_odd(use, meaning, {})):
            return True
        has_usual_role = usual_roles(symbol) or is_whole_name(symbol) or symbol.base == "J"
        if use in at.new and not use.alone and not has_usual_role:
            return True
    return False


def numbers_untold(at: Failure) -> UnreadableError | None:
    """It is about particular numbers or rows, and we cannot tell which.

    Example: `ln(p/(1-p)) = a⏎p = 0.5`
    """
    attempt = at.attempt
    if attempt is None:
        return None
    understood = sum(len(conditions) for conditions in attempt.assumption.values())
    if understood != len(at.statement.conditions):
        return UnreadableError("numbers_untold")
    if at.ctx.problem.is_short:
        is_a_number = len(at.sides) == 1 and isinstance(at.sides[0], Numeral)
        ends_a_list = at.ctx.answer[: at.statement.start].rstrip().endswith(",")
        return _doubt("mentioned", is_a_number and ends_a_list and at.ctx.goal is Goal.FORMULA)
    is_numbered = any(u.symbol.subscript.isdigit() and u.symbol.base in "yp" for u in at.new)
    gives_a_number = isinstance(at.sides[0], Named) and is_constant(at.sides[-1])
    is_open = gives_a_number and not is_determined(at.ctx, attempt)
    return _doubt("numbers_untold", is_open or (is_numbered and at.ctx.glossary.has_rows))


def no_value_here(at: Failure) -> UnreadableError | None:
    """It has a named quantity or a derivative that we cannot evaluate where it stands.

    Example: `ln(p/(1-p)) = logit(a)`
    """
    by = [slope.by for slope in every(Slope, *at.sides)]
    is_undefined = at.fault.key == "undefined"
    if "sample" in kinds_in(*by) or (by and is_undefined):
        return UnreadableError("slope_untold")
    return _doubt("names_untold", is_undefined and any(use.symbol.term for use in at.names))


def function_at_a_number(at: Failure) -> UnreadableError | None:
    """It takes a function at one place, which we would read as a product.

    Example: `L = p^k (1-p)^(n-k)⏎L(1) = 0`
    """
    typed = "".join(token.text for token in at.statement.tokens)
    is_applied = at.ctx.problem.is_working and _AT_A_NUMBER.search(typed)
    return _doubt("names_untold", is_applied and not at.fault.mistake)


def shapes_untold(at: Failure) -> UnreadableError | None:
    """It is about vectors or all the rows at once, and we judge only one component.

    Example: `J = -mean(y ln p + (1-y) ln(1-p))⏎dJ/dw = (p-y) x`
    """
    if not at.ctx.problem.is_working:
        return None
    if has_transpose(at.statement):
        return UnreadableError("matrices")
    is_indexed = any(symbol.row == "i" for symbol in symbols_in(*at.statement.sides))
    return _doubt("rows_untold", at.fault.key == "outside_sum" and not is_indexed)


def has_transpose(statement: Statement) -> bool:
    """Say whether a statement transposes anything other than the weights, as w^T x does."""
    tokens = [token for token in statement.tokens if token.kind not in BRACKET]
    for base, mark, token in zip(tokens, tokens[1:], tokens[2:]):
        is_raised = mark.kind is Kind.RAISE and token.text in TRANSPOSES
        is_transposed = is_raised or mark.kind is Kind.TRANSPOSE
        if is_transposed and base.text.lower() not in WEIGHT_LETTERS:
            return True
    return False


DOUBT_RULES: Rules[Failure, UnreadableError] = [
    beside_unread,
    read_in_doubt,
    quoted_rule,
    rests_on_unclear,
    guessed_letters,
    no_value_here,
    numbers_untold,
    function_at_a_number,
    shapes_untold,
]
