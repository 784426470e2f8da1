"""A place in a line's tokens, and the errors that can be reported there."""

from .errors import MAX_DEPTH, UnreadableError
from .tokens import Token, Vocabulary, unknown_word
from .tree import ZERO, Condition, Numeral, Symbol


class Cursor:
    def __init__(self, tokens: list[Token], vocabulary: Vocabulary, end: int) -> None:
        self.tokens = tokens + [Token("end", "", "", end, False)] * 4  # room to look ahead
        self.vocabulary = vocabulary
        self.at = 0
        self.depth = 0

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.at + ahead]

    def sees(self, *kinds: str) -> bool:
        """Say whether the next tokens are of these kinds, in this order."""
        return all(self.tokens[self.at + i].kind == kind for i, kind in enumerate(kinds))

    def take(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, *kinds: str) -> Token | None:
        """Take the next token if it is of one of these kinds."""
        return self.take() if self.tokens[self.at].kind in kinds else None

    def expect(self, *kinds: str) -> Token:
        if self.peek().kind not in kinds:
            raise self.unexpected()
        return self.take()

    def unexpected(self) -> UnreadableError:
        token = self.peek()
        if token.kind == "letter":
            return unknown_word(token.text, token.column, self.vocabulary)
        if self.at and (
            token.kind in ("end", "close") or not self.tokens[self.at - 1].text[0].isalnum()
        ):
            previous = self.tokens[self.at - 1]
            if previous.kind not in ("close", "row"):
                return UnreadableError("missing_after", token.column, found=previous.text)
        if token.kind in ("end", "close"):
            return UnreadableError("unfinished", token.column)
        return UnreadableError("unexpected", token.column, found=token.text)

    def closing(self) -> int:
        """Return where the bracket that opens here closes."""
        at, depth = self.at, 1
        while depth:
            at += 1
            depth += (self.tokens[at].kind == "open") - (self.tokens[at].kind == "close")
        return at

    def descend(self) -> None:
        """Enter a level of nesting. The caller leaves it again by lowering depth."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise UnreadableError("too_deep", self.peek().column, limit=MAX_DEPTH)

    def symbol(self) -> Symbol:
        name = self.expect("variable", "name").meaning
        row = self.accept("row")
        return Symbol(name, row.meaning if row else "")

    def condition(self) -> Condition:
        """Read y = 1, a >= -2, a bare y, or not y, perhaps in brackets."""
        bracketed, negated = self.accept("open"), self.accept("not")
        symbol = self.symbol()
        if not negated and (relation := self.accept("=", "relation")):
            value = Numeral(("-" if self.accept("-") else "") + self.numeral().text)
            condition = Condition(symbol, "=" if relation.kind == "=" else relation.text, value)
        else:
            condition = Condition(symbol, "=" if negated else "!=", ZERO)
        if bracketed:
            self.expect("close")
        return condition

    def numeral(self) -> Numeral:
        token = self.expect("number")
        digits, _, power = token.meaning.rstrip(" %").partition("e")
        if len(power.lstrip("+-")) > 5:
            raise UnreadableError("huge_number", token.column)
        if token.meaning.endswith("%"):
            return Numeral(f"{digits.rstrip('.')}e{int(power or 0) - 2}")
        return Numeral(token.meaning.rstrip("."))
