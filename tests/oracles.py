"""The mathematics again, in decimals and fractions. Shares no code with the product."""

from decimal import Context, Decimal, localcontext
from fractions import Fraction

# Enough digits that the textbook formulas survive 1 - p for every float p.
WIDE = Context(prec=420, Emax=10**17, Emin=-(10**17))
INFINITY = Decimal("Infinity")


def odds(p):
    with localcontext(WIDE):
        return INFINITY if p == 1 else Decimal(p) / (1 - Decimal(p))


def logit(p):
    return odds(p).ln(Context(prec=60))


def _small_exp(z):
    """Return e^-|z|. Past a million, it is 0 as far as any float can tell."""
    size = Decimal(z).copy_abs()
    return Decimal(0) if size > 10**6 else size.copy_negate().exp(Context(prec=60))


def sigmoid(z):
    with localcontext(WIDE):
        return (1 if z >= 0 else _small_exp(z)) / (1 + _small_exp(z))


def log_sigmoid(z):
    with localcontext(WIDE):
        return min(Decimal(z), 0) - (1 + _small_exp(z)).ln(Context(prec=60))


def bernoulli_pmf(y, p):
    with localcontext(WIDE):
        return Decimal(p) if y else 1 - Decimal(p)


def cross_entropy_from_score(y, z):
    return log_sigmoid(z if y else Decimal(z).copy_negate()).copy_negate()


def _score(parameters, row):
    return sum(Decimal(w) * Decimal(x) for w, x in zip(parameters, [1, *row], strict=True))


def mean_loss(parameters, rows, labels):
    with localcontext(WIDE):
        scores = [_score(parameters, row) for row in rows]
        return sum(map(cross_entropy_from_score, labels, scores)) / len(rows)


def gradient(parameters, rows, labels):
    with localcontext(WIDE):
        totals = [Decimal(0)] * len(parameters)
        for row, y in zip(rows, labels, strict=True):
            miss = sigmoid(_score(parameters, row)) - y
            totals = [total + miss * Decimal(x) for total, x in zip(totals, [1, *row])]
        return [total / len(rows) for total in totals]


def descend(rate, steps, parameters, rows, labels):
    with localcontext(Context(prec=60)):
        for _ in range(steps):
            slopes = gradient(parameters, rows, labels)
            parameters = [Decimal(w) - Decimal(rate) * g for w, g in zip(parameters, slopes)]
        return [Decimal(w) for w in parameters]


def verdict(rows, labels):
    """Say exactly why a table has no unique maximum, or return "maximum"."""
    if len(set(labels)) == 1:
        return "one class"
    signed = [
        [(1 if y else -1) * Fraction(str(x)) for x in [1, *row]] for row, y in zip(rows, labels)
    ]
    columns = [list(column) for column in zip(*signed)]
    if _rank(columns) < len(columns):
        return "collinear"
    # Stiemke: a maximum exists when weights of at least 1 make the signed rows cancel.
    if _solvable_in_nonnegatives(columns, [-sum(column) for column in columns]):
        return "maximum"
    # Gordan: separation is complete when no mixture of the signed rows cancels.
    mixture = [*columns, [Fraction(1)] * len(rows)]
    return (
        "partial"
        if _solvable_in_nonnegatives(mixture, [0] * len(columns) + [1])
        else "complete"
    )


def _pivot(table, i, j):
    table[i] = [a / table[i][j] for a in table[i]]
    for k, row in enumerate(table):
        if k != i and row[j]:
            table[k] = [a - row[j] * b for a, b in zip(row, table[i])]


def _rank(matrix):
    table, rank = list(matrix), 0
    for i in range(len(table)):
        if (j := next((j for j, a in enumerate(table[i]) if a), None)) is not None:
            _pivot(table, i, j)
            rank += 1
    return rank


def _solvable_in_nonnegatives(matrix, right):
    """Phase one of the simplex method, with Bland's rule."""
    n = len(matrix[0])
    table = [[a if b >= 0 else -a for a in [*row, b]] for row, b in zip(matrix, right)]
    basic = [n + i for i in range(len(table))]
    table.append([sum(column) for column in zip(*table)])
    while (j := next((j for j in range(n) if table[-1][j] > 0), None)) is not None:
        rows = (i for i in range(len(basic)) if table[i][j] > 0)
        i = min(rows, key=lambda i: (table[i][n] / table[i][j], basic[i]))
        _pivot(table, i, j)
        basic[i] = j
    return table[-1][n] == 0
