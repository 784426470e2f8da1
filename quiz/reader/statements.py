"""Read an answer, short or long, as the statements that it makes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ..maths.statement import Statement
from ..maths.tokens import SCALING, SIGN, SYMBOL, Kind, Letters, Token
from ..maths.unreadable import MAX_STATEMENTS, MAX_STEPS, UnreadableError
from .claims import Claimant, run_together
from .clauses import with_is_as_equals
from .conditions import Found, as_a_case, merged_cases, with_conditions
from .cutting import tokenize
from .rules import Rules, first_answer
from .short_claims import SHORT_CLAIM_RULES
from .spans import Span, find_spans
from .step_claims import IN_EXAMPLE, STEP_CLAIM_RULES
from .vocabulary import SPELT_SIGNS, role
from .wraps import SHORT_UNWRAPPING_RULES, STEP_UNWRAPPING_RULES, UnwrappingRules, unwrapped

UnsayingRules = list[Callable[[list[Statement], Sequence[Token]], None]]


class Text(NamedTuple):
    statements: list[Statement]
    passed_over: list[str]


class Reader(NamedTuple):
    """The rules that differ from one sort of answer to another."""

    unwrapping: UnwrappingRules
    claiming: Rules[Claimant, list[Statement]]
    unsaying: UnsayingRules

    def read(self, answer: str, letters: Letters) -> Text:
        spans, tokens = find_spans(unwrapped(tokenize(answer), self.unwrapping), letters)
        if len(spans) > 4 * MAX_STATEMENTS:
            raise UnreadableError("too_many_statements", limit=MAX_STATEMENTS)
        found = list(self._claims(with_is_as_equals(spans), letters))
        # With no variables, as in a question for a number, "p = 0.8" is never a condition.
        stated = with_conditions(found) if letters.variables else (s for _, s in found)
        cased = map(as_a_case, merged_cases(stated))
        statements = [s for s in cased if s.conditions or s.doubt is not IN_EXAMPLE]
        _check_size(answer, statements)
        for rule in self.unsaying:
            rule(statements, tokens)
        return Text(statements, list(_passed_over(answer, statements, tokens)))

    def _claims(self, spans: Sequence[Span], letters: Letters) -> Iterator[Found]:
        written = list(map(run_together, spans))
        equated = {t.text for span in spans if span.is_equation for t in span.tokens}
        equated.update(letters.variables)
        for span in spans:
            for statement in (
                first_answer(self.claiming, Claimant(span, written, equated)) or ()
            ):
                yield span, statement


def retraction(statements: list[Statement], tokens: Sequence[Token]) -> None:
    """A word that takes something back makes the statement before it unclear: `u = v, oops`."""
    for word in (token for token in tokens if role(token) == "retracts"):
        for at in [at for at, s in enumerate(statements) if s.start < word.start][-1:]:
            statements[at] = statements[at].unclear(UnreadableError("retracted"))


def acting_word(statements: list[Statement], tokens: Sequence[Token]) -> None:
    """A word that acts on a value does so to a short answer, wherever it is: `p/q (negative)`."""
    if word := next((token for token in tokens if role(token) == "acts"), None):
        _act_on_the_last(statements, word)


def carried_on(statements: list[Statement], tokens: Sequence[Token]) -> None:
    """So does a sign in words that opens a clause after it: `p/q, minus one`."""
    for comma, word in pairwise(tokens):
        is_sign = comma.text == "," and SPELT_SIGNS.get(word.text.lower()) in SIGN | SCALING
        if is_sign and word.start > statements[-1].tokens[-1].end:
            _act_on_the_last(statements, word)


def _act_on_the_last(statements: list[Statement], word: Token) -> None:
    cause = UnreadableError("acting_word", word.start, found=word.text)
    statements[-1] = statements[-1].unclear(cause)


SHORT_UNSAYING_RULES: UnsayingRules = [retraction, acting_word, carried_on]
STEP_UNSAYING_RULES: UnsayingRules = [retraction]
SHORT_READER = Reader(SHORT_UNWRAPPING_RULES, SHORT_CLAIM_RULES, SHORT_UNSAYING_RULES)
STEP_READER = Reader(STEP_UNWRAPPING_RULES, STEP_CLAIM_RULES, STEP_UNSAYING_RULES)


def _check_size(answer: str, statements: Sequence[Statement]) -> None:
    if not statements:
        raise UnreadableError("no_mathematics" if answer.strip() else "empty")
    if len({statement.line for statement in statements}) > MAX_STEPS:
        raise UnreadableError("too_many_steps", limit=MAX_STEPS)
    if len(statements) > MAX_STATEMENTS:
        raise UnreadableError("too_many_statements", limit=MAX_STATEMENTS)


def _passed_over(
    answer: str, statements: Sequence[Statement], tokens: Sequence[Token]
) -> Iterator[str]:
    was_read = {token.start for s in statements if not s.optional for token in s.tokens}
    for is_read, group in groupby(tokens, lambda token: token.start in was_read):
        run = list(group)
        if not is_read and any(token.kind in (Kind.PROSE, *SYMBOL) for token in run):
            yield " ".join(answer[run[0].start : run[-1].end].split()).strip(",. ")
