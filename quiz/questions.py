"""The five questions, as data. Every true value comes from logreg_ref."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from logreg_ref import (
    Model,
    bernoulli_pmf,
    binary_cross_entropy,
    likelihood,
    log_likelihood,
    logit,
    odds,
    probability_from_odds,
    sigmoid,
)

from . import vocabularies as words
from .parts import (
    Calculation,
    Choice,
    Domain,
    Formula,
    Functions,
    Inversion,
    Part,
    Stages,
    Values,
)

# The extremes are powers of 2, so that 1 - p is exact.
PROBABILITY = Domain(
    (0.2, 0.7, 0.5, 0.25, 0.75, 0.0137, 0.1093, 0.3719, 0.4583, 0.5821, 0.8647, 0.9871),
    (2**-10, 2**-24, 2**-70, 1 - 2**-10, 1 - 2**-24, 1 - 2**-46),
    between=(0.01, 0.99),
)
ODDS = Domain(
    (4, 0.25, 1, 2, 0.5, 0.0173, 0.137, 0.789, 1.371, 7.93, 61.7),
    (2**-10, 2**-24, 2**-70, 2**10, 2**24, 2**46),
    between=(0.01, 100),
)
SCORE = Domain(
    (3, -3, 0, 1, -1, 0.137, -0.419, 1.731, -2.213, 4.57, -5.39),
    (9.5, -9.5, 21, -21, 33, -60),
    between=(-8, 8),
)
LABEL = Domain((1, 0))

FUNCTIONS: Functions = {"logit": logit, "sigmoid": sigmoid, "odds": lambda p: odds(p)}


def _odds_and_logit(v: Values) -> Values:
    return {"odds": odds(v["p"]), "logit": logit(v["p"])}


def _model(v: Values) -> Values:
    model = Model(v["b"], (v["w"],))
    return {"p": model.probability([v["x"]]), "z": model.score([v["x"]])}


def _masses(v: Values) -> Values:
    labels = {"y": int(v["y"]), "0": 0, "1": 1}
    return {f"P(Y={name})": bernoulli_pmf(y, v["theta"]) for name, y in labels.items()}


def _one_row(v: Values) -> Values:
    y, p = int(v["y"]), v["p"]
    return {"loss": binary_cross_entropy([y], [p]), "P(Y=y)": bernoulli_pmf(y, p), **v}


def _die(sides: int, *faces: int) -> Mapping[str, str]:
    numbers = {"sides": sides, "wins": len(faces), "losses": sides - len(faces)}
    return {"faces": ", ".join(map(str, faces))} | {key: str(n) for key, n in numbers.items()}


def _die_odds(givens: Mapping[str, str]) -> Mapping[str, float | Fraction]:
    p = Fraction(int(givens["wins"]), int(givens["sides"]))
    return {"odds": odds(p), "p": p}


def _draws(theta: str, *labels: int) -> Mapping[str, str]:
    counts = {"ones": str(labels.count(1)), "zeros": str(labels.count(0))}
    return {"theta": theta, "draws": ", ".join(map(str, labels))} | counts


def _chance_of_draws(givens: Mapping[str, str]) -> Mapping[str, float | Fraction]:
    theta, labels = Fraction(givens["theta"]), list(map(int, givens["draws"].split(",")))
    return {"P": likelihood(labels, [theta] * len(labels)), "theta": theta}


def _rows(ys: Sequence[int], ps: Sequence[float]) -> Mapping[str, float | Sequence[float]]:
    m, rows = len(ys), list(zip(ys, ps))
    return {
        "y": ys,
        "p": ps,
        "m": m,
        "product": likelihood(ys, ps),
        "log": log_likelihood(ys, ps),
        "mean log": log_likelihood(ys, ps) / m,
        "total": binary_cross_entropy(ys, ps),
        "mean": binary_cross_entropy(ys, ps) / m,
        "row mass": [bernoulli_pmf(y, p) for y, p in rows],
        "row log": [log_likelihood([y], [p]) for y, p in rows],
        "row loss": [binary_cross_entropy([y], [p]) for y, p in rows],
    }


WHAT_ARE_ODDS: Sequence[Part] = (
    Choice(
        id="odds.meaning", lesson=1, options=("failures", "trials", "against", "difference")
    ),
    Formula(
        id="odds.formula",
        lesson=1,
        vocabulary=words.ODDS_FROM_P,
        functions=FUNCTIONS,
        domains={"p": PROBABILITY},
        target="odds",
        names=_odds_and_logit,
        solution="p / (1 - p)",
        mistakes={
            "probability": "p",
            "against": "(1-p)/p",
            "inverse": "p/(1+p)",
            "brackets": "p/1-p",
            "sign": "p/(p-1)",
            "product": "p(1-p)",
            "logit": "ln(p/(1-p))",
        },
    ),
    Formula(
        id="odds.inverse",
        lesson=1,
        vocabulary=words.P_FROM_ODDS,
        functions=FUNCTIONS,
        domains={"o": ODDS},
        target="p",
        names=lambda v: {"p": probability_from_odds(v["o"])},
        solution="o / (1 + o)",
        mistakes={
            "upside_down": "(1+o)/o",
            "failure": "1/(1+o)",
            "forwards": "o/(1-o)",
            "zero": "0/(1+0)",
            "brackets": "o/1+o",
        },
    ),
    Calculation(
        id="odds.dice",
        lesson=1,
        vocabulary=words.DIE,
        functions=FUNCTIONS,
        variants=(
            _die(6, 1, 3),
            _die(6, 6),
            _die(8, 2, 3, 5),
            _die(6, 1, 2, 4, 5),
            _die(8, 1, 8),
            _die(12, 2, 3, 5, 7, 11),
            _die(10, 3, 6, 9),
        ),
        target="odds",
        names=_die_odds,
        solution="{wins} / {losses}",
        mistakes={
            "probability": "{wins}/{sides}",
            "against": "{losses}/{wins}",
            "losing": "{losses}/{sides}",
            "sign": "-{wins}/{losses}",
        },
    ),
)

WHAT_IS_THE_LOGIT: Sequence[Part] = (
    Formula(
        id="logit.formula",
        lesson=2,
        vocabulary=words.LOGIT_FROM_P,
        functions=FUNCTIONS,
        domains={"p": PROBABILITY},
        target="logit",
        names=_odds_and_logit,
        solution="ln(p / (1 - p))",
        mistakes={
            "no_log": "p/(1-p)",
            "sign": "ln((1-p)/p)",
            "base_10": "log10(p/(1-p))",
            "base_2": "log2(p/(1-p))",
            "quotient": "ln(p)/ln(1-p)",
            "brackets": "ln(p)/(1-p)",
            "added": "ln(p)+ln(1-p)",
            "probability": "ln(p)",
            "sigmoid": "1/(1+e^-p)",
        },
    ),
    Choice(id="logit.range", lesson=2, options=("all", "unit", "positive", "symmetric")),
    Choice(id="logit.symmetry", lesson=2, options=("sign", "same", "reciprocal", "complement")),
    Calculation(
        id="logit.value",
        lesson=2,
        vocabulary=words.LOGIT_VALUE,
        functions=FUNCTIONS,
        variants=[{"p": p} for p in ("0.9", "0.25", "0.6", "0.05", "0.75")],
        target="logit",
        names=lambda givens: {**_odds_and_logit(v := {"p": float(givens["p"])}), **v},
        solution="ln({p} / (1 - {p}))",
        mistakes={
            "no_log": "{p}/(1-{p})",
            "sign": "ln((1-{p})/{p})",
            "base_10": "log10({p}/(1-{p}))",
            "probability": "ln({p})",
        },
    ),
)

HOW_IS_THE_SIGMOID_DERIVED: Sequence[Part] = (
    Inversion(
        id="sigmoid.derivation",
        lesson=2,
        vocabulary=words.LOGIT_AND_P,
        functions=FUNCTIONS,
        unknown="p",
        given="a",
        samples=(1 / 1024, 0.125, 0.25, 0.5, 0.75, 0.875, 1023 / 1024),
        extras=(0.3719, 0.5821, 2**-30, 1 - 2**-30),
        definition=logit,
        names=lambda v: {"o": odds(v["p"])},
        aliases={"logit": "a", "sigmoid": "p"},
        shorthands=("o",),
        solution="ln(p / (1 - p)) = a\n"
        "p / (1 - p) = e^a\n"
        "(1 - p) / p = e^-a\n"
        "1 / p = 1 + e^-a\n"
        "p = 1 / (1 + e^-a)",
        mistakes={
            "exponent_sign": "p = 1/(1+e^a)",
            "negated": "p = 1/(1-e^a)",
            "moved_term": "p = e^a/(1-e^a)",
            "term_by_term": "p = 1+e^a",
            "one_side": "a = p/(1-p)",
            "quotient": "a = ln(p)/ln(1-p)",
            "base_10": "a = log10(p/(1-p))",
            "odds": "p = e^a",
        },
    ),
    Formula(
        id="sigmoid.formula",
        lesson=2,
        vocabulary=words.P_FROM_LOGIT,
        functions=FUNCTIONS,
        domains={"a": SCORE},
        target="p",
        names=lambda v: {"p": sigmoid(v["a"]), "odds": sigmoid(v["a"]) / sigmoid(-v["a"])},
        solution="1 / (1 + e^-a)",
        mistakes={
            "sign": "1/(1+e^a)",
            "minus": "1/(1-e^-a)",
            "brackets": "1/1+e^-a",
            "odds": "e^a",
            "base_10": "1/(1+10^-a)",
        },
    ),
    Formula(
        id="sigmoid.model",
        lesson=3,
        vocabulary=words.P_FROM_FEATURES,
        functions=FUNCTIONS,
        domains={  # multiples of 1/64, so that the score is exact
            "w": Domain((2, -0.734375, 0, 1.203125), (-9.5,)),
            "x": Domain((1.5, -2.140625, 0), (5.25,)),
            "b": Domain((-1, 0.671875, 0), (-11,)),
        },
        target="p",
        names=_model,
        solution="1 / (1 + e^-(w x + b))",
        mistakes={
            "misprint": "1/(1+e^(-wx+b))",
            "short_exponent": "1/(1+e^-w x+b)",
            "bias_outside": "1/(1+e^(-wx)+b)",
            "sign": "1/(1+e^(wx+b))",
            "no_bias": "1/(1+e^(-wx))",
            "line": "wx+b",
        },
    ),
    Calculation(
        id="sigmoid.value",
        lesson=2,
        vocabulary=words.SIGMOID_VALUE,
        functions=FUNCTIONS,
        variants=[{"a": a} for a in ("2", "-1.5", "0.5", "-2", "1.5", "-0.5")],
        target="p",
        names=lambda givens: {"p": sigmoid(float(givens["a"])), "a": float(givens["a"])},
        solution="1 / (1 + e^-({a}))",
        mistakes={"sign": "1/(1+e^({a}))", "odds": "e^({a})"},
    ),
)

WHAT_IS_BERNOULLI: Sequence[Part] = (
    Choice(
        id="bernoulli.meaning", lesson=4, options=("trial", "count", "waiting", "continuous")
    ),
    Formula(
        id="bernoulli.pmf",
        lesson=4,
        vocabulary=words.BERNOULLI,
        domains={"theta": PROBABILITY, "y": LABEL},
        target="P(Y=y)",
        names=_masses,
        solution="theta^y (1 - theta)^(1 - y)",
        mistakes={
            "swapped": "theta^(1-y) (1-theta)^y",
            "successes_only": "theta^y",
            "exponent": "theta^y (1-theta)^(y-1)",
            "added": "theta^y + (1-theta)^(1-y)",
            "bases": "y^theta (1-y)^(1-theta)",
            "brackets": "theta^y (1-theta)^1 - y",
        },
    ),
    Calculation(
        id="bernoulli.value",
        lesson=4,
        vocabulary=words.DRAWS_VALUE,
        variants=(
            _draws("0.6", 1, 0, 1),
            _draws("0.3", 0, 0, 1),
            _draws("0.9", 1, 1, 0),
            _draws("0.4", 0, 1, 0),
            _draws("0.8", 0, 1, 1),
        ),
        target="P",
        names=_chance_of_draws,
        solution="{theta}^{ones} * (1 - {theta})^{zeros}",
        mistakes={
            "swapped": "{theta}^{zeros} (1-{theta})^{ones}",
            "any_order": "3*{theta}^{ones} (1-{theta})^{zeros}",
            "added": "{theta}*{ones} + (1-{theta})*{zeros}",
            "successes_only": "{theta}^{ones}",
        },
    ),
)

DERIVE_CROSS_ENTROPY: Sequence[Part] = (
    Stages(
        id="bce.derivation",
        lesson=5,
        vocabulary=words.ALL_ROWS,
        data=(
            _rows((1, 0, 1), (0.8, 0.3, 0.6)),
            _rows((0, 1, 0, 0, 1, 0, 0), (0.137, 0.219, 0.853, 0.5, 0.947, 0.411, 0.683)),
            _rows((1, 1, 0, 0), (2**-30, 1 - 2**-20, 1 - 2**-30, 2**-20)),
        ),
        stages={
            "likelihood": ["product"],
            "log": ["log", "mean log"],
            "loss": ["total", "mean"],
        },
        row_quantities=("p", "row mass", "row log", "row loss"),
        meanings={
            "L": ["product", "log"],
            "likelihood": ["product"],
            "log-likelihood": ["log"],
            "loss": ["total", "mean"],
            "mean loss": ["mean"],
            "P(y|x)": ["product", "row mass"],
            "P(y_i|x_i)": ["row mass"],
            "L_i": ["row mass", "row log", "row loss"],
            "loss_i": ["row loss"],
        },
        solution="L = prod_i p_i^y_i (1 - p_i)^(1 - y_i)\n"
        "ln L = sum_i (y_i ln(p_i) + (1 - y_i) ln(1 - p_i))\n"
        "BCE = -sum_i (y_i ln(p_i) + (1 - y_i) ln(1 - p_i))",
        mistakes={
            "added_rows": "sum p^y (1-p)^(1-y)",
            "swapped": "prod p^(1-y) (1-p)^y",
            "successes_only": "prod p^y",
            "product_survives": "prod (y ln p + (1-y) ln(1-p))",
            "one_term": "sum y ln p",
            "logs_multiplied": "sum (y ln(p) (1-y) ln(1-p))",
            "swapped_logs": "sum (y ln(1-p) + (1-y) ln p)",
            "half_negated": "sum (-y ln p + (1-y) ln(1-p))",
            "base_10": "sum (y log10(p) + (1-y) log10(1-p))",
        },
    ),
    Choice(id="bce.log", lesson=4, options=("sum", "moves", "positive", "independent")),
    Choice(id="bce.minus", lesson=5, options=("minimise", "moves", "classes", "cancel")),
    Formula(
        id="bce.single",
        lesson=5,
        vocabulary=words.ONE_ROW,
        domains={"p": PROBABILITY, "y": LABEL},
        target="loss",
        names=_one_row,
        solution="-(y ln(p) + (1 - y) ln(1 - p))",
        mistakes={
            "no_minus": "y ln p + (1-y) ln(1-p)",
            "half_negated": "-y ln p + (1-y) ln(1-p)",
            "swapped": "-y ln(1-p) - (1-y) ln p",
            "successes_only": "-y ln p",
            "no_label": "-ln p",
            "no_log": "-p^y (1-p)^(1-y)",
            "squared": "(y-p)^2",
            "base_10": "-y log10(p) - (1-y) log10(1-p)",
            "base_2": "-y log2(p) - (1-y) log2(1-p)",
        },
    ),
    Calculation(
        id="bce.value",
        lesson=5,
        vocabulary=words.LOSS_VALUE,
        variants=[{"p": p} for p in ("0.9", "0.35", "0.6", "0.15")],
        target="loss",
        names=lambda givens: _one_row({"y": 0, "p": float(givens["p"])}),
        solution="-ln(1 - {p})",
        mistakes={"no_minus": "ln(1-{p})", "swapped": "-ln({p})", "base_10": "-log10(1-{p})"},
    ),
)

QUESTIONS = (
    WHAT_ARE_ODDS,
    WHAT_IS_THE_LOGIT,
    HOW_IS_THE_SIGMOID_DERIVED,
    WHAT_IS_BERNOULLI,
    DERIVE_CROSS_ENTROPY,
)
PARTS: Mapping[str, Part] = {part.id: part for question in QUESTIONS for part in question}
