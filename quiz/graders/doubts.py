"""Why a statement that fails may yet not be false. A rule gives the cause of its doubt.

Without its rule, each example is called incorrect as an answer to some built-in derivation.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..maths.statement import Statement
from ..maths.tree import Named, Slope, every, kinds_in, symbols_in, variables_in
from ..maths.unreadable import UnreadableError
from ..names.candidates import MOST_NEW_NAMES, Sides
from ..names.following import Follower
from ..names.scope import Use, known
from ..names.senses import is_whole_name, sense, usual_roles
from ..outcome import Fault
from ..reader.rules import Rules
from .judgement import is_constant

_AT_A_NUMBER = re.compile(r"(?:[Llfg]|ell|sigma)'*\((?:[\d.]+\)|k|r|\\frac)")


class Failure(NamedTuple):
    statement: Statement
    follower: Follower
    fault: Fault  # what we would say of it
    new: Sequence[Use]  # its names that have no meaning so far
    unclear: Sequence[Fault]  # of the statements before it

    @property
    def sides(self) -> Sides:
        """Return the likeliest attempt at it, if there was any."""
        return self.follower.failed[0].sides if self.follower.failed else ()

    @property
    def names(self) -> list[Use]:
        return self.follower.names(self.statement)

    @property
    def loose_letters(self) -> list[Use]:
        """Return the new names that could stand for anything."""
        samples = (n for n in every(Named, *self.sides) if n.meaning.kind == "sample")
        predictor = set() if self.follower.scope else {name.symbol.base for name in samples}
        inner = (use for use in self.new if not (use.alone or use.in_limit))
        inner = (use for use in inner if "count" not in usual_roles(use.symbol))
        return [use for use in inner if use.symbol.base not in predictor]

    @property
    def learners_names(self) -> list[Use]:
        """Return the names that the learner chose, unless the statement is a known mistake."""
        own, names = self.follower.glossary.own, [] if self.fault.mistake else self.names
        return [use for use in names if not (own(use.symbol) or sense(use.symbol))]


DoubtRules = Rules[Failure, UnreadableError]


def _doubt(cause: str, is_doubtful: object) -> UnreadableError | None:
    return UnreadableError(cause) if is_doubtful else None


def read_in_doubt(at: Failure) -> UnreadableError | None:
    """The reader had to guess, and it is no known mistake that is plainly claimed:
    `p = 1/(1+e^-2a)`.
    """
    statement, is_known = at.statement, at.fault.mistake or at.fault.key == "direction"
    stands_alone = statement.doubt and statement.doubt.cause == "no_equation"
    is_claimed = (statement.sides[1:] or stands_alone) and not statement.conditions
    return None if is_known and is_claimed else statement.doubt


def rests_on_unclear(at: Failure) -> UnreadableError | None:
    """It has a name that an unclear statement may have defined: `u = e^(a⏎p = u/(1+u)`."""
    lost = {t.text for fault in at.unclear if fault.statement for t in fault.statement.tokens}
    return _doubt("rests_on_unclear", any(use.symbol.base in lost for use in at.new))


def stray_letter(at: Failure) -> UnreadableError | None:
    """It brings in a letter when every variable already has one:
    `ln(p/(1-p)) = a⏎p = e^a/(1+e^b)`.
    """
    is_settled = set(at.follower.glossary.variables) <= set(at.follower.scope.values())
    is_titled = any(use.alone and (use.symbol.brackets or use.symbol.term) for use in at.names)
    return _doubt("names_untold", is_settled and not is_titled and at.loose_letters)


def many_letters(at: Failure) -> UnreadableError | None:
    """It has too many new letters for every role to have been tried: `p = (r + s)/(t + u + v)`."""
    return _doubt("names_untold", len(at.loose_letters) > MOST_NEW_NAMES)


def term_with_no_value(at: Failure) -> UnreadableError | None:
    """It has a term, and no value, so that the term may be misapplied: `ln(p/(1-p)) = logit(a)`."""
    has_term = any(use.symbol.term for use in at.names)
    return _doubt("names_untold", has_term and at.fault.key == "undefined")


def letters_reused(at: Failure) -> UnreadableError | None:
    """It would hold if its letters were new: `z = ln(y/(1-y))⏎e^y = z/(1-z)`."""
    return _doubt("names_untold", at.follower.renamed(at.statement))


def particular_rows(at: Failure) -> UnreadableError | None:
    """It is about rows that it numbers: `sum y = y_1 + y_2`."""
    is_numbered = any(u.symbol.subscript.isdigit() and u.symbol.base in "yp" for u in at.new)
    return _doubt("numbers_untold", is_numbered and at.sides and at.follower.glossary.has_rows)


def condition_untold(at: Failure) -> UnreadableError | None:
    """It has a condition on something that is no variable: `p = 1 + e^a if y = 1`."""
    understood = (sum(map(len, step.assumption.values())) for step in at.follower.failed[:1])
    return _doubt("numbers_untold", any(n != len(at.statement.conditions) for n in understood))


def example_untold(at: Failure) -> UnreadableError | None:
    """It gives a name a number, and not all that this rests on: `ln(p/(1-p)) = a⏎p = 0.5`."""
    if not (at.sides and isinstance(at.sides[0], Named) and is_constant(at.sides[-1])):
        return None
    case = at.follower.failed[0].assumption
    is_on_curve = at.follower.glossary.part.asked and case  # where one number tells the other
    return _doubt("numbers_untold", not (is_on_curve or variables_in(at.sides[0]) <= set(case)))


def slope_untold(at: Failure) -> UnreadableError | None:
    """It has a derivative with no value here, or one in a letter of a predictor:
    `p = 1/(1+e^-(wx+b))⏎dp/dw = p(1-p)`.
    """
    letters = [slope.by for slope in every(Slope, *at.sides)]
    has_no_value = letters and at.fault.key == "undefined"
    return _doubt("slope_untold", has_no_value or "sample" in kinds_in(*letters))


def letter_in_an_odd_role(at: Failure) -> UnreadableError | None:
    """An earlier line gave one of its letters an unusual role: `dz/dw = s⏎dL/dw = (p+y) s`."""
    meanings = ((use, known(use.symbol, at.follower.scope)) for use in at.learners_names)
    is_odd = any(m and at.follower.candidates.is_odd(use, m, {}) for use, m in meanings)
    return _doubt("names_untold", is_odd)


def letter_with_no_role(at: Failure) -> UnreadableError | None:
    """It brings in a letter that has no usual role: `dp/dz = q (1 + q)`."""
    new = (use.symbol for use in at.learners_names if use in at.new and not use.alone)
    has_roles = all(usual_roles(s) or is_whole_name(s) or s.base == "J" for s in new)
    return _doubt("names_untold", not has_roles)


def letters_after_unclear(at: Failure) -> UnreadableError | None:
    """It has the learner's own letters, which an unclear line may have changed:
    `m = n - k⏎L = p^k (1-p^m⏎k/p = m/p`.
    """
    return _doubt("names_untold", at.unclear and at.learners_names)


def function_at_a_number(at: Failure) -> UnreadableError | None:
    """It takes a function at one place, which we would read as a product:
    `L = p^k (1-p)^(n-k)⏎L(1) = 0`.
    """
    typed = "".join(token.text for token in at.statement.tokens)
    return _doubt("names_untold", not at.fault.mistake and _AT_A_NUMBER.search(typed))


def rows_untold(at: Failure) -> UnreadableError | None:
    """It sets all the rows beside one, and has no index to show that it means to:
    `J = -mean(y ln p + (1-y) ln(1-p))⏎dJ/dw = (p-y) x`.
    """
    is_indexed = any(symbol.row == "i" for symbol in symbols_in(*at.statement.sides))
    return _doubt("rows_untold", at.fault.key == "outside_sum" and not is_indexed)


_FIRST: DoubtRules = [read_in_doubt, rests_on_unclear, many_letters, term_with_no_value]
_IN_STEPS = [stray_letter, particular_rows, condition_untold, example_untold, slope_untold]
SHORT_DOUBT_RULES = [*_FIRST, condition_untold, slope_untold]
STEP_DOUBT_RULES = [*_FIRST, *_IN_STEPS]
REARRANGEMENT_DOUBT_RULES = [*_FIRST, letters_reused, *_IN_STEPS]
WORKING_DOUBT_RULES = [
    *STEP_DOUBT_RULES,
    letter_in_an_odd_role,
    letter_with_no_role,
    letters_after_unclear,
    function_at_a_number,
    rows_untold,
]
