"""Is a sign or a letter mathematics, or punctuation and prose?"""

from itertools import takewhile

from ..maths.tokens import ENDS_OPERAND, INFIX, NOTHING, Gap, Kind, Token
from .rules import Rules
from .spot import Spot
from .vocabulary import KEYWORDS, SPELT_SIGNS, role
from .words import word_kind

_ENDS_CLAUSE = {Kind.STOP, Kind.COMMA, Kind.COLON, Kind.DOT, Kind.MARK, Kind.ARROW, Kind.CLOSE}


def factorial(at: Spot) -> Kind | None:
    """An exclamation mark after a count is a factorial: `u = n! / 2`."""
    if at.word != "!" or at.token.gap:
        return None
    ends_in_count = at.before.kind is Kind.CLOSE and at.peek(-2).text in "nk"
    has_another = any(token.kind is Kind.FACTORIAL for token in at.passage.kept[-9:])
    goes_on = has_another or at.after is not NOTHING
    return Kind.FACTORIAL if (at.before.text in "nkNm" or ends_in_count) and goes_on else None


def mark_of_prose(at: Spot) -> Kind | None:
    """A question mark ends a formula, and any other mark is prose: `u = 2?`."""
    return Kind.STOP if at.word == "?" and at.before.kind in ENDS_OPERAND else Kind.PROSE


def function_as_noun(at: Spot) -> Kind | None:
    """A function with nothing to act on is a word: `the log gives u = v`."""
    if at.after.kind is Kind.WORD:
        acts = word_kind(Spot(at.passage, at.place + 1)) is not Kind.PROSE
    else:
        acts = at.after.kind not in _ENDS_CLAUSE
    acts = (acts or at.after is NOTHING) if at.token.latex else acts and at.after.gap < Gap.EDGE
    return None if at.is_bound or acts else Kind.PROSE


def operator_as_noun(at: Spot) -> Kind | None:
    """After a word, and before a name that is being defined, so is a sum: `the product L = u`."""
    after_word = at.before.kind is Kind.PROSE and role(at.before) in ("harmless", "")
    named = at.after.kind is Kind.LETTER and at.peek(2).kind in (Kind.EQUALS, Kind.OPEN)
    return Kind.PROSE if after_word and named and not at.token.latex else None


def x_as_times(at: Spot) -> Kind | None:
    """An x between numbers multiplies: `u = 2 x 3`."""
    is_x = at.word == "x" and at.before.kind is at.after.kind is Kind.NUMBER
    return Kind.TIMES if is_x and bool(at.token.gap) == bool(at.after.gap) else None


def letter_as_word(at: Spot) -> Kind | None:
    """Before a word, "a" and "I" are words: `u = 2 a small number`."""
    is_bound = at.is_bound and not (at.token.text == "I" and at.before.kind is Kind.FUNCTION)
    if at.token.text not in "aAI" or is_bound or at.token.latex or not at.token.gap:
        return None
    if at.after.kind is Kind.NUMBER and at.after.gap:  # rolling a 6
        return Kind.PROSE if at.before.kind is Kind.PROSE else None
    opens = at.word_follows or at.after.term or at.before.kind not in ENDS_OPERAND
    return Kind.PROSE if opens and _leads_a_word(at) else None


def _leads_a_word(at: Spot) -> bool:
    is_word = at.after.kind in (Kind.WORD, Kind.FUNCTION, Kind.OPERATOR)
    is_plain = at.after.gap is Gap.SPACE and at.peek(2).kind is not Kind.OPEN
    return is_word and is_plain and (at.token.text == "I" or not role(at.after))


def long_dash(at: Spot) -> Kind | None:
    """A long dash is a pause before any word: `u = 2 — done`."""
    word = at.word_follows or (at.after.term and at.peek(2).kind not in INFIX | {Kind.OPEN})
    after_word = at.before.kind is Kind.PROSE and not (role(at.before) or at.before.term)
    two_words = Kind.WORD is at.peek(2).kind is at.after.kind
    is_pause = word or after_word or two_words or at.after is NOTHING
    return Kind.STOP if at.word == "—" and is_pause and not at.is_bound else None


def hyphen_before_words(at: Spot) -> Kind | None:
    """A spaced hyphen before two words is a pause: `u = 2 - as before`."""
    is_word = at.word_follows or at.after.kind is Kind.FUNCTION
    remark = is_word and at.peek(2).kind is Kind.WORD
    return Kind.STOP if remark and at.is_spaced and not at.is_bound else None


def bullet(at: Spot) -> Kind | None:
    """A spaced sign with only words around it is a bullet: `u = v. Next - expand(w)`."""
    is_bullet = at.word_follows and at.before.kind not in ENDS_OPERAND
    return Kind.STOP if is_bullet and at.is_spaced and not at.is_bound else None


def equals_a_phrase(at: Spot) -> Kind | None:
    """An equals sign before a phrase explains a name: `n = number of rows`."""
    word, more = at.after, at.peek(2)
    if not (word.kind is more.kind is Kind.WORD and more.gap is Gap.SPACE) or at.is_short(1):
        return None
    joins = more.text.lower() in KEYWORDS or (word.term and more.text.lower() in SPELT_SIGNS)
    return Kind.PROSE if role(more) in ("", "harmless") and not joins else None


def dot_or_full_stop(at: Spot) -> Kind | None:
    """A dot multiplies if it is spaced evenly between operands, or else ends: `u = p . q`."""
    evenly = at.token.gap == at.after.gap < Gap.WIDE
    return Kind.TIMES if at.between_operands and evenly else Kind.STOP


def colon_or_ratio(at: Spot) -> Kind | None:
    """A colon is punctuation, unless it stands as in a ratio: `odds: 1:2`."""
    is_number = at.before.kind is Kind.NUMBER
    pair = is_number and at.after.kind is Kind.NUMBER and at.peek(2) is NOTHING
    pair = pair and at.peek(-2).kind is not Kind.EQUALS  # unlike "y = 1: 0.5"
    ratio = at.after.gap < Gap.EDGE and (at.token.gap or not at.after.gap or pair)
    cut_short = is_number and at.peek(1) is NOTHING
    return None if (at.between_operands and ratio) or cut_short else Kind.STOP


def _is_in_line(token: Token) -> bool:
    return token.gap < Gap.LINE or token.text == "'"


def apostrophe(at: Spot) -> Kind | None:
    """A prime with no operand before it opens a quotation, and the next one closes it: `so 'u = v'`."""
    line = takewhile(_is_in_line, reversed(at.passage.kept[-60:]))
    quotes = sum(token.kind is Kind.STOP and token.text == "'" for token in line)
    closes = quotes % 2 and not (at.after.kind is Kind.OPEN and not at.after.gap)
    is_apart = at.token.gap and not (at.before.latex and at.before.kind is Kind.LETTER)
    return Kind.STOP if closes or is_apart or at.before.kind not in ENDS_OPERAND else None


def border(at: Spot) -> Kind | None:
    """A spaced bar with none before it to close is a border: `u = 2 | v = u`."""
    closes = any(token.kind is Kind.BAR for token in at.passage.kept[-12:])
    return Kind.STOP if at.is_spaced and not (at.is_bound or at.token.latex or closes) else None


def arrow(at: Spot) -> Kind | None:
    """An arrow parts two steps: `u = 2 => v = u`."""
    return Kind.STOP


SIGN_RULES: dict[Kind, Rules[Spot, Kind]] = {
    Kind.MARK: [factorial, mark_of_prose],
    Kind.FUNCTION: [function_as_noun],
    Kind.OPTIMUM: [function_as_noun],
    Kind.OPERATOR: [function_as_noun, operator_as_noun],
    Kind.LETTER: [x_as_times, letter_as_word],
    Kind.MINUS: [long_dash, hyphen_before_words, bullet],
    Kind.PLUS: [bullet],
    Kind.TIMES: [bullet],
    Kind.EQUALS: [equals_a_phrase],
    Kind.DOT: [dot_or_full_stop],
    Kind.COLON: [colon_or_ratio],
    Kind.PRIME: [apostrophe],
    Kind.BAR: [border],
    Kind.ARROW: [arrow],
}
