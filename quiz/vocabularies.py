"""What each part's symbols may be called. The tables are those of notation/spellings.py."""

from .notation.spellings import ROW
from .notation.tokens import Vocabulary

# What may follow a name without changing it: the (w, b) of L(w, b).
ARGUMENTS = r"(?: ?(?:\((?:[a-z ,;|=_{}]|\(x\)){1,30}\)|\[[a-z ,;|=]{1,30}\]))?"
LABEL = ARGUMENTS + "(?=[=:])"  # only as the label of what follows
INVERSE = r"\^(?:-1|\{-1\}|\(-1\))"
APPLIED = r"(?= ?[(\[{a-z])"

ANSWER = tuple(word + LABEL for word in ("f", "g", "answer", "ans", "result", "답", "정답"))
ODDS = ("o", "odds?", r"odds? ?\((?:p|y=1)\)", r"o\(p\)", "odds[ _]ratio", "오즈", "승산")
LOGIT = ("a", "z", "logit", "log[- _]?odds" + ARGUMENTS, r"a\(p\)", r"z\(p\)", "로짓")
CHANCE = ("p", "prob(?:ability)?", "확률")
SIGMOID_WORDS = ("sigmoid", "sigma", "logistic", "expit", "시그모이드")
FUNCTIONS = {
    "logit": (
        "logit" + APPLIED,
        *(word + INVERSE for word in SIGMOID_WORDS),
    ),
    "sigmoid": (
        *(word + APPLIED for word in SIGMOID_WORDS),
        "logit" + INVERSE,
        "inv_?logit",
    ),
}
P_REMARKS = ("0 ?<=? ?p ?<=? ?1", r"p in ?[(\[]0, ?1[)\]]")
Y_REMARKS = (r"y(?:_i)? ?(?:in|=) ?[{(]?(?:0(?:, ?| or )1|1(?:, ?| or )0)[})]?",)
THETA_REMARKS = tuple(remark.replace("p", "theta") for remark in P_REMARKS)

# The model's probability of success for a row x, as courses write it.
X = rf"x(?:{ROW}|i)?"
OF_X = rf"(?:_(?:[a-z]+|\{{[a-z, ]+\}}))? ?\({X}(?:[;,|] ?[a-z, ]{{1,8}})?\)"
SUCCESS = rf"pr? ?[(\[]y(?:{ROW}|i)?=1(?:\|{X}(?:=x)?(?:[;,] ?[a-z, ]{{1,8}})?)?[)\]]"
PREDICTION = ("h" + OF_X, "p" + OF_X, "y_?hat", "y_?pred", "p_?hat", "hypothesis", SUCCESS)
SCORE = rf"(?:[az](?:{ROW}|i)?|(?:w|theta)(?:\^t|\^\{{t\}})? ?[*.@]? ?{X}(?: ?\+ ?b)?)"
SIGMOID_OF_SCORE = tuple(rf"{word} ?\({SCORE}\)" for word in ("sigma", "sigmoid"))
SIGMOID_LABEL = (
    *CHANCE,
    *SIGMOID_WORDS,
    *PREDICTION,
    r"p ?\([az]\)",
    r"p ?\(c_(?:1|\{1\})\|x\)",
    "phi" + LABEL,
    *(word + LABEL for word in "syh"),
)

ODDS_FROM_P = Vocabulary(
    variables={"p": CHANCE},
    names={"odds": (*ODDS, *ANSWER)},
    functions=FUNCTIONS,
    remarks=P_REMARKS,
)
P_FROM_ODDS = Vocabulary(
    variables={"o": ODDS},
    names={"p": (*CHANCE, r"p ?\((?:o|odds)\)", *ANSWER)},
    functions=FUNCTIONS,
)
LOGIT_FROM_P = Vocabulary(
    variables={"p": CHANCE},
    names={"logit": (*LOGIT, "l" + LABEL, "y" + LABEL, *ANSWER), "odds": ODDS},
    functions=FUNCTIONS,
    remarks=P_REMARKS,
)
P_FROM_LOGIT = Vocabulary(
    variables={"a": ("a", "z")},
    names={"p": (*SIGMOID_LABEL, *ANSWER), "odds": ODDS},
    functions=FUNCTIONS,
)
P_FROM_FEATURES = Vocabulary(
    variables={
        **{v: (v, v + r"(?:\^t|\^\{t\}|\.t|')") for v in "wx"},
        "b": ("b", "bias"),
    },
    names={"p": (*SIGMOID_LABEL, "f" + OF_X, *ANSWER), "z": ("a", "z")},
    functions=FUNCTIONS,
    times=(r"\.(?= ?[wx])", r"\.(?:dot|matmul)(?=\()"),
)
LOGIT_AND_P = Vocabulary(
    variables={
        "p": ("p", r"p\([az]\)(?==)"),
        "a": ("a", "z", "logit(?=[=:])", "log[- ]odds(?==)"),
        "o": ODDS,
    },
    functions=FUNCTIONS,
    remarks=P_REMARKS,
)

MASS = r" ?[(\[][yx](?:=[yxk])?(?:[|;,] ?[a-z ,;=]{1,12})?[)\]]"
BERNOULLI = Vocabulary(
    variables={"theta": ("theta", "th", "세타"), "y": ("y",)},
    names={
        "P(Y=y)": (
            *(word + r"(?:_(?:y|theta|\{y\}|\{theta\}))?" + MASS for word in ("p", "pr", "f")),
            *("p" + LABEL, "prob(?:ability)?" + ARGUMENTS, "pmf" + ARGUMENTS, "l" + LABEL),
            *(start + "(?:noulli|n)?" + ARGUMENTS for start in ("ber", "y ?~ ?ber")),
            *ANSWER,
        ),
        **{f"P(Y={y})": (rf"pr? ?\([yx]={y}\)",) for y in "01"},
    },
    remarks=Y_REMARKS + THETA_REMARKS,
)

FUNCTION = "(?: function)?" + ARGUMENTS
LOSS_WORDS = (
    *("bce(?:[ _]?loss)?", "loss", "cost", "nll", "ce", "j", "c", "h", "log[-_ ]?loss"),
    *("cross[- _]?entropy(?: loss)?", "binary[ _]cross[- _]?entropy(?: loss)?"),
    *("neg(?:ative)?[- _]log[- _]?lik(?:elihood)?", "total[ _]loss", "error"),
    r"l_(?:b?ce|\{b?ce\})",
    *("손실(?: ?함수)?", "비용(?: ?함수)?", "교차 ?엔트로피", "음의 ?로그 ?(?:가능도|우도)"),
)
LOSS = (*(word + FUNCTION for word in LOSS_WORDS), "e" + LABEL)
LABEL_Y = ("y", "y_?true")
ONE_ROW = Vocabulary(
    variables={"y": (*LABEL_Y, "y_i"), "p": ("p", "p_i", *PREDICTION)},
    names={
        "loss": (*LOSS, "l" + ARGUMENTS, "l_i", *ANSWER),
        "P(Y=y)": (r"pr? ?\(y(?:=y|=y\|[a-z ,;]{1,8}|\|[a-z ,;]{1,8})\)",),
    },
    remarks=Y_REMARKS + P_REMARKS,
)

GIVEN = r"(?:[|;,] ?[a-z ,;_^{}]{1,20}(?:\(i\)\}[a-z ,;]{0,8})?)"
ALL_ROWS = Vocabulary(
    variables={
        "y": (*LABEL_Y, "yi", "ys", "labels"),
        "p": ("p", "pi", "ps", "probs", "f" + OF_X, *PREDICTION, *SIGMOID_OF_SCORE),
        "m": ("m", "n", r"len\((?:[ypx]s?|labels)\)", r"y\.size", r"y\.shape\[0\]"),
    },
    names={
        "L": ("l" + ARGUMENTS,),
        "likelihood": ("lik(?:elihood)?" + FUNCTION, "가능도(?: ?함수)?", "우도(?: ?함수)?"),
        "log-likelihood": (
            *(word + FUNCTION for word in ("ll", "ell", "log[- _]?lik(?:elihood)?", "log_l")),
            "로그 ?(?:가능도|우도)(?: ?함수)?",
        ),
        "loss": LOSS,
        "mean loss": tuple(
            word + "[ _](?:loss|bce|cost|nll)" + ARGUMENTS
            for word in ("mean", "average", "avg")
        ),
        "P(y|x)": (
            rf"pr? ?\((?:y|data|d)(?:=y)?{GIVEN}\)",
            r"pr? ?\((?:data|y=y)\)",
            r"p\(y\)(?==)",
        ),
        "P(y_i|x_i)": (rf"pr? ?\((?:y(?:{ROW})?=)?y(?:{ROW}|i){GIVEN}?\)",),
        "L_i": ("l_i",),
        "loss_i": ("loss_i", "bce_i"),
    },
    remarks=Y_REMARKS,
    row_count="m",
)

DIE = Vocabulary(
    names={"odds": (*ODDS, *ANSWER), "p": CHANCE}, functions={"odds": (r"odds(?=\([\d.])",)}
)
LOGIT_VALUE = Vocabulary(
    names={"logit": (*LOGIT, *ANSWER), "odds": ODDS, "p": CHANCE}, functions=FUNCTIONS
)
SIGMOID_VALUE = Vocabulary(
    names={"p": (*SIGMOID_LABEL, *ANSWER), "a": ("a", "z")}, functions=FUNCTIONS
)
DRAWS_VALUE = Vocabulary(
    names={
        "P": (*CHANCE, r"p ?\([01y, =]{1,12}\)", "l", "likelihood", *ANSWER),
        "theta": ("theta",),
    }
)
LOSS_VALUE = Vocabulary(names={"loss": (*LOSS, "l", *ANSWER), "y": ("y",), "p": ("p",)})
