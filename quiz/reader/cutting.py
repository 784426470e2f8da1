"""Cut a text into tokens. At each place, the first rule whose pattern matches is applied."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from ..languages import any_of
from ..maths.spellings import FORMS, LAYOUT, SIGNS
from ..maths.tokens import APPLIED, SCRIPT, Gap, Kind, Token
from ..maths.unreadable import MAX_LENGTH, MAX_SYMBOLS, UnreadableError
from .characters import plain
from .lexer import Lexer, kind_of
from .markup import unmarked
from .vocabulary import LATIN, PHRASE, TERM, term_of

CuttingRule = Callable[[Lexer, str], None]
CUTTING_RULES: list[CuttingRule] = []  # in this file's order

_PATTERNS: dict[CuttingRule, str] = {}
_PERCENT = f"(?:%|{any_of('words', 'percent')})"
_ESCAPED = re.compile(r"([\a\b\f\v])([a-z]*)|([\t\n\r])([a-z]{3,})")
_CLOSES_INLINE = re.compile(r"[^$]{0,600}?(?:\\\)|\$(?=[\s.,;:)]|$))")
_IS_SYSTEM = re.compile(r"(?:\([^()]*\)|[^&=()]){0,200}&? ?=")


def tokenize(answer: str) -> list[Token]:
    if len(answer) > MAX_LENGTH:
        raise UnreadableError("too_long", limit=MAX_LENGTH)
    for found in _ESCAPED.finditer(answer):
        name = "abfvtnr"["\a\b\f\v\t\n\r".index(found[0][0])] + found[0][1:]
        if f"\\{name}" in SIGNS or name in (*LAYOUT, "begin") or kind_of(name) is not Kind.WORD:
            raise UnreadableError("lost_backslash", found.start(), found=name)
    text, places = plain(answer)
    is_doubled = re.search(r"\\\\(?:frac|sum|prod|log|ln)", text)  # as Markdown does
    if is_doubled and not re.search(r"(?<!\\)\\[A-Za-z]", text):
        text = text.replace("\\\\", " \\").replace(" \\ \\", "  \\\\")
    lexer, count, pattern = Lexer(unmarked(text), places), 0, _any_of(tuple(CUTTING_RULES))
    while match := pattern.match(lexer.text, lexer.at):
        if lexer.at in lexer.jumps:
            lexer.at = lexer.jumps[lexer.at]
            continue
        lexer.start, lexer.at = match.span()
        rule = CUTTING_RULES[int(str(match.lastgroup)[1:])]
        rule(lexer, match[0])
        if (count := count + (rule is not space)) > MAX_SYMBOLS:
            raise UnreadableError("too_many_symbols", limit=MAX_SYMBOLS)
    return lexer.tokens


@cache
def _any_of(rules: tuple[CuttingRule, ...]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<r{n}>{_PATTERNS[rule]})" for n, rule in enumerate(rules)))


def _matching(*patterns: str) -> Callable[[CuttingRule], CuttingRule]:
    def listed(rule: CuttingRule) -> CuttingRule:
        CUTTING_RULES.append(rule)
        _PATTERNS[rule] = "|".join(patterns)
        return rule

    return listed


@_matching(r"[^\S\n]+")
def space(lexer: Lexer, text: str) -> None:
    """Outside LaTeX, three spaces or a tab make a wide gap: `u = 2   v = u`."""
    wide = (len(text) > 2 or "\t" in text) and not (lexer.inline or lexer.displayed)
    lexer.widen(Gap.WIDE if wide else Gap.SPACE)


@_matching(
    r"(?:\\left ?\\(?:\{|lbrace)\s*)?\\{1,2}(?:begin|end) ?\{[A-Za-z*]+\}(?:\{[lcr| \d]+\})?"
)
def environment(lexer: Lexer, text: str) -> None:
    r"""Cases and matrices are brackets, and other blocks layout: `\begin{align}u = 2\end{align}`."""
    if "\\end" in text:
        lexer.blocks = max(0, lexer.blocks - 1)
        if lexer.lists and lexer.lists.pop():
            return lexer.emit(Kind.CLOSE, ")")
    else:
        lexer.blocks += 1
        braced = "cases" in text or text.startswith("\\left")
        is_value = lexer.back().kind is Kind.EQUALS
        if braced and (is_value or not _IS_SYSTEM.match(lexer.text, lexer.at)):
            lexer.lists.append("cases")
            return lexer.emit(Kind.OPEN, "cases")
        lexer.lists.append("matrix" if re.search("[bp]matrix", text) else "")
        if lexer.lists[-1]:
            return lexer.emit(Kind.OPEN, "(")
    return lexer.widen(Gap.LINE if lexer.gap >= Gap.WRAP else Gap.EDGE)


@_matching(r"\n[ \t>]*", r"(?:\\\\)+(?:\[[\d.]{1,4}[a-z]{2}\])?", r"</?(?:br|p|li|div|tr) ?/?>")
def line_end(lexer: Lexer, text: str) -> None:
    r"""LaTeX and HTML have their own line ends, and LaTeX ignores others: `$u = 2 \\ v = u$`."""
    forced = text[0] == "\\"
    if lexer.inline and not forced:  # it runs on, unless that was a stray dollar sign
        lexer.inline = _CLOSES_INLINE.match(lexer.text, lexer.at) is not None
    if not any(lexer.lists):
        lexer.widen(Gap.WRAP if (lexer.displayed or lexer.inline) and not forced else Gap.LINE)
    elif forced:
        lexer.emit(Kind.ROW, ",")


@_matching(
    r"#.*|https?://[^\s)]+|(?<= )//(?![^\n]*=).*",
    r"(?m:^//)|\A[ >]*>|```\w*|\.\. math::|:math:|\\(?:left|right) ?\.|\\[,;:! ]|\b(?:LEFT|RIGHT)\b",
    r"</?(?:[biu]|em|strong|center|span|font|code|pre|h\d|[uo]l|td|var|p|div|img|a)"
    r"(?: \w+=[^<>\n]{0,400})?/?>",
    r"\b(?:np|numpy|math|torch|jnp|tf|(?:scipy\.)?special)\.(?:float64\b|(?=[a-z]))",
    r"\bdef \w+\([\w, ]*\):|\blambda [\w, ]{1,20}:|\breturn\b|\bprint(?=\()|\barg(?=[ \\,]*m[ai][xn])",
    rf"\b(?i:{any_of('words', 'step')}) ?\d\d? ?(?:[.:)]|[-—] )",
    r"(?<![\w ] )(?<!\w)~|~(?= ?[~\\&])(?! ?\\[Bmot])|[-=]{3,}(?!>)",
)
def layout(lexer: Lexer, text: str) -> None:
    """Remarks, tags, fences and Python's scaffolding are a space: `u = np.log(2)  # or 3`."""
    lexer.widen(Gap.SPACE)


@_matching(r"\$\$?", r"\\[\[\]()]", r"(?<![A-Za-z])`|`(?![A-Za-z(])")
def edge(lexer: Lexer, text: str) -> None:
    """A dollar sign or the like starts or ends a formula: `$u = 2$ $v = u$`."""
    lexer.inline = not lexer.inline if text == "$" else text == r"\("
    lexer.dollars ^= text == "$$"
    lexer.blocks = max(0, lexer.blocks + (text == r"\[") - (text == r"\]"))
    if lexer.gap is Gap.WRAP or not (lexer.displayed or lexer.gap < Gap.WRAP):
        lexer.gap = Gap.LINE
    lexer.widen(Gap.EDGE)


@_matching("&+")
def ampersand(lexer: Lexer, text: str) -> None:
    """An ampersand is a wide gap, or among cases a comma: `u &= 2`."""
    if any(lexer.lists):
        lexer.emit(Kind.COMMA, ",")
    lexer.widen(Gap.WIDE)


@_matching(r"</?su[bp]>")
def html_script(lexer: Lexer, text: str) -> None:
    """HTML raises and lowers with tags: `u = e<sup>a</sup>`."""
    if "/" in text:
        return lexer.emit(Kind.CLOSE, "}")
    lexer.emit(Kind(mark := "^" if "sup" in text else "_"), mark)
    return lexer.emit(Kind.OPEN, "{")


@_matching(r"\^ ?(?:'|\\prime\b)", r"\^ ?\{(?: ?(?:'|\\prime)){1,2} ?\}")
def raised_prime(lexer: Lexer, text: str) -> None:
    r"""A prime is the same when it is raised: `f^{\prime} = 2`."""
    for _ in re.findall("'|prime", text):
        lexer.emit(Kind.PRIME, "'")


@_matching(
    r"(?:\\mathrm\{C\}|C) ?\([nNm], ?[a-z]\)",
    r"C_\{?[nNm]\}?\^(?:\{[a-z]\}|[a-z])",
    r"(?:\{ ?\})?[_^]?\{?(?<![A-Za-z])[nN]\}? ?(?:\\(?:mathrm|text)\{C\}|C) ?_?\{?[a-z]\b\}?",
)
def combinations(lexer: Lexer, text: str) -> None:
    """A capital C between a count and a letter chooses: `u = C(n, k) nCk`."""
    lexer.emit(Kind.BINOM, r"\binom")
    for letter in re.findall(r"[^\WC_]", re.sub(r"\\\w+", "", text)):
        lexer.emit(Kind.LETTER, letter)


@_matching(r"_(?=d[A-Za-z]+\b)")
def underscore_as_slash(lexer: Lexer, text: str) -> None:
    """A program writes a derivative with an underscore: `dL_dw = 2`."""
    is_slope = re.search(r"\bd[A-Za-z]+$", lexer.text[max(0, lexer.start - 12) : lexer.start])
    lexer.emit(*((Kind.DIVIDE, "/") if is_slope else (Kind.LOWER, text)))


@_matching(r"\.(?:(?:sum|prod|mean)\(\)|size\b|shape\[0\]|(?:dot|matmul)(?=\()|T\b)")
def method(lexer: Lexer, text: str) -> None:
    """NumPy's methods are operations: `u = y.sum()`."""
    name = text.strip(".()")
    if name in ("dot", "matmul"):
        lexer.emit(Kind.AT, "@")
    elif name == "T":
        lexer.emit(Kind.TRANSPOSE, "T")
    else:
        lexer.emit(Kind.METHOD, "len" if name.startswith(("size", "shape")) else name)


@_matching(PHRASE)
def phrase(lexer: Lexer, text: str) -> None:
    """A phrase with a role is one word: `u = 2.197 (3 d.p.)`."""
    lexer.emit(Kind.WORD, " ".join(text.split()))


@_matching(rf"[0-9.]*[0-9] ?{any_of('words', 'under_first')} ?[0-9]+")
def denominator_first(lexer: Lexer, text: str) -> None:
    """Some languages say a fraction from the bottom up: `2분의 1`."""
    lexer.emit(Kind.FRAC, r"\frac")
    for digits in reversed(re.findall("[0-9.]+", text)):
        for kind, piece in ((Kind.OPEN, "{"), (Kind.NUMBER, digits), (Kind.CLOSE, "}")):
            lexer.emit(kind, piece)


@_matching(
    r"(?:[0-9]+(?:(?:\.|\{,\})[0-9]+|\.(?= ?[-—+*/)]))?|(?<![.\w)])\.[0-9]+)"
    rf"(?:[eE][-+]?[0-9]+| [eE][-+][0-9]+)?(?: ?\\?{_PERCENT})?"
)
def number(lexer: Lexer, text: str) -> None:
    r"""Digits are a number, a letter's subscript, or both halves of a fraction: `b0 = \frac12`."""
    text = text.lower().replace("{,}", ".").replace("\\", "").replace(" ", "")
    text, last = re.sub(_PERCENT, "%", text), lexer.back()
    is_tight = last.kind is Kind.LETTER and last.text != "e" and not lexer.gap
    if is_tight and text.isdigit() and lexer.back(2).kind not in (Kind.RAISE, Kind.FRAC):
        lexer.emit(Kind.LOWER, "_")
    if last.kind is Kind.FRAC and len(text) == 2 and text.isdigit():
        lexer.emit(Kind.NUMBER, text[0])
        text = text[1]
    lexer.emit(Kind.NUMBER, text)


@_matching(r"[a-z]{3,}(?:_[a-z]{3,})+(?=\()", TERM)
def term(lexer: Lexer, text: str) -> None:
    """The name of a quantity, or of a program's function, is one word: `log odds = a`."""
    name = re.sub(r"\\[ ,;]", " ", text).replace("\\", "")
    lexer.emit(Kind.WORD, name, term_of(name))


@_matching(r"\\math(?:cal|scr) ?(?:\{ ?L ?\}|L)")
def script_l(lexer: Lexer, text: str) -> None:
    r"""A script L is a letter of its own: `\mathcal{L} = ln L`."""
    lexer.emit(Kind.LETTER, "ℒ")


@_matching(r"\\(?:log1p|expm1|[A-Za-z]+)")
def command(lexer: Lexer, text: str) -> None:
    r"""A LaTeX command is a sign, layout, a word of the notation, or a name: `u = \frac{a}{b}`."""
    name = text[1:]
    if text in SIGNS:
        sign(lexer, text)
    elif name in LAYOUT:
        lexer.skip(name)
    elif name.endswith("rightarrow"):  # with a reason written on it
        lexer.skip("tag")
        lexer.emit(Kind.ARROW, "=>")
    elif kind_of(name) is not Kind.WORD or term_of(name):
        lexer.spell(name)
    else:
        lexer.emit(Kind.LETTER, text)


@_matching(
    r"(?i:log1p|expm1|log(?:2|10)(?= ?[(\[{\\]| [a-z]\b))",
    rf"[{LATIN}]+(?:(?<=\w\w)[-'](?![a-z]?(?:log|ln|exp)[a-z]?\b)(?![nk]p\b)[{LATIN}]{{2,}}"
    r"|(?<=\w\w)'[st]\b|(?<=\bI)'[dm]\b|(?<=\b[ijn])-th)*",
    rf"[Ͱ-Ͽ]{{4,}}|[Ͱ-Ͽ]|[^\W\d_{LATIN}Ͱ-Ͽ]+",
)
def word(lexer: Lexer, text: str) -> None:
    """Letters of one script make a word, though Greek ones stand singly: `u = αβ ylnp`."""
    lexer.spell(text)


@_matching(*(re.escape(s) for s in sorted(SIGNS, key=len, reverse=True) if not s[-1].isalpha()))
def sign(lexer: Lexer, text: str) -> None:
    r"""A sign has one form, and braces around a lone one are layout: `u = {\sum}_i p_i`."""
    kind, text, last, brace = SIGNS[text], FORMS.get(text, text), lexer.back(), lexer.back(2)
    is_lone = text == "}" and brace.text == "{" and lexer.back(3).kind not in SCRIPT
    if is_lone and last.kind in (*APPLIED, Kind.EQUALS, Kind.ARROW):
        lexer.tokens[-2:] = [last._replace(gap=max(last.gap, brace.gap))]
    else:
        lexer.emit(kind, text)


@_matching(r"[\s\S]")
def other_character(lexer: Lexer, text: str) -> None:
    """Any other character is a hat, an unknown sign or a mark of prose: `u = 2 ± 1`."""
    if text == "\u0302" and (letter := lexer.back()).kind is Kind.LETTER:
        hat = Token(Kind.ACCENT, r"\hat", letter.start, letter.end, letter.gap)
        lexer.tokens[-1:] = [hat, letter._replace(gap=Gap.NONE)]
    elif text in "\\`":
        lexer.widen(Gap.SPACE)
    else:
        in_formulas = unicodedata.category(text) in ("Sm", "Cc", "Nd", "No") or text == "%"
        lexer.emit(Kind.UNKNOWN if in_formulas else Kind.MARK, text)
