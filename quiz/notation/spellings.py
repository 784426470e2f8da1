"""Every spelling that is read. To add one, add it to a table.

In the tables of words, a spelling is a regular expression that starts with a
literal character. It is matched against cleaned text, and the longest match wins.
"""

from collections.abc import Mapping

Words = Mapping[str, tuple[str, ...]]  # a meaning, and its spellings

# Plain text for the characters that Unicode's own normal form, NFKC, leaves alone.
CHARACTERS = {
    "-": "−–—‐‑‒―ー",
    "*": "×·⋅∙•∗✕✖⨯・⊙",
    "/": "÷∕⁄",
    "=": "≈≡≃≒≔≜",
    "!=": "≠",
    "<=": "≤",
    ">=": "≥",
    ":": "∶",
    "|": "∣",
    "^": "ˆ∧",
    "'": "′’",
    ".": "。",
    "{": "〖",
    "}": "〗",
    " ": "▒",
    "(": "〔【",
    ")": "〕】",
    "<": "⟨〈",
    ">": "⟩〉",
    "\\": "₩",
    "t": "⊤",
    " => ": "⇒⇔⟹⟺→↔⟶∴",
    " in ": "∈",
    "theta": "θΘ",
    "sigma": "σ",
    "yhat": "ŷŶ",
    " sum ": "Σ∑",
    " prod ": "Π∏",
    " sqrt ": "√",
    "": "\u200b\u200c\u200d\u2060\u2061\u2062\ufeff∎□",
}

# Plain text for LaTeX commands. Any other command is read as the word after its backslash.
COMMANDS = {
    " ": "left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr "
    "displaystyle textstyle limits nolimits quad qquad nonumber notag rm it bf boxed "
    "mathrm mathbf mathit mathcal mathscr mathsf boldsymbol bm vec hat widehat "
    "text textrm textit textbf mbox operatorname qed square blacksquare",
    "frac ": "frac dfrac tfrac cfrac nicefrac sfrac",
    "*": "cdot times ast odot",
    "/": "div",
    "=": "approx equiv simeq coloneqq triangleq",
    "!=": "ne neq",
    "<=": "le leq",
    ">=": "ge geq",
    "|": "vert lvert rvert mid",
    ":": "colon",
    "~": "sim",
    "(": "lparen lbrack",
    ")": "rparen rbrack",
    "{": "lbrace",
    "}": "rbrace",
    "<": "langle lt",
    ">": "rangle gt",
    "...": "dots ldots cdots",
    "t": "top intercal",
    " => ": "implies iff therefore to Rightarrow Leftrightarrow Longrightarrow "
    "Longleftrightarrow rightarrow leftrightarrow longrightarrow",
    " sum ": "Sigma",
    " prod ": "Pi",
    " theta ": "vartheta",
    " l ": "ell",
}

PUNCTUATION: Words = {
    "+": (r"\+",),
    "-": ("-",),
    "*": (r"\*", r"\.\*", "times"),
    "/": ("/", r"\./", "divided by"),
    "^": (r"\^", r"\*\*", r"\.\^"),
    ":": (":", "over"),
    "to": ("to", "-to-", "대"),
    "=": ("==?", ":=", "~=", "is", "are", "equals", "은", "는"),
    "relation": ("!=", "<=?", ">=?"),
    "@": ("@",),
    "_": ("_",),
    "|": (r"\|",),
    ",": (",", ";", "and"),
    "frac": ("frac",),
    "if": ("if", "when"),
    "not": ("not",),
    "else": ("else", "otherwise"),
    "for": ("for",),
    "so": (
        *("==?>", "<==?>", "--?>", "<->", "so", "thus", "hence", "then", "therefore"),
        *("where", "with", "let", "the", "따라서", "그러므로", "즉"),
    ),
}

FUNCTIONS: Words = {
    "exp": ("exp",),
    "expm1": ("expm1",),
    "ln": ("ln", "log", r"loge(?= ?[(\[{])"),
    "log1p": ("log1p",),
    "log2": (r"log2(?= ?[(\[{]| ?frac| [a-z]\b)",),
    "log10": (r"log10(?= ?[(\[{]| ?frac| [a-z]\b)", "lg"),
    "sqrt": ("sqrt",),
    "abs": ("abs", "fabs", "absolute"),
    "sinh": ("sinh",),
    "cosh": ("cosh",),
    "tanh": ("tanh",),
    "atanh": ("atanh", "arc?tanh", r"tanh\^(-1|\{-1\}|\(-1\))"),
    "logaddexp": ("logaddexp",),
    "pow": ("pow", "power"),
    "dot": (r"dot(?=\()",),
    "where": (r"where(?=\()",),
}
ARGUMENT_COUNTS = {"ln": (1, 2), "logaddexp": (2,), "pow": (2,), "dot": (2,), "where": (3,)}

CONSTANTS: Words = {"e": ("e", r"exp(?=\^)")}

# The row of a variable: p_i, p_{i}, p[i], p^{(i)}.
ROW = r"_[ijknt]|_\{[ijknt]\}|_\([ijknt]\)|\[[ijknt]\]|\^\{\([ijknt]\)\}|\^\([ijk]\)"

# Read only by a vocabulary that has rows. The tables are by kind of token.
OVER_ROWS: Mapping[str, Words] = {
    "operator": {
        "sum": ("sum", "fsum", "summation", r"sigma(?=_)"),
        "prod": ("prod", "product", r"pi(?=_)"),
        "mean": ("mean", "fmean", "average", "avg"),
    },
    "method": {name: (rf"\.{name}\(\)",) for name in ("sum", "prod", "mean")},
    "letter": {letter: (letter,) for letter in "ijkt"},
    "to": {"to": (r"\.\.\.?,?", r", ?\.\.\. ?,")},
    "in": {"in": ("in",)},
    "range": {"range": ("range",)},
    "zip": {"zip": ("zip",)},
}
