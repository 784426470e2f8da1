"""An honest port, for the tests to change one line at a time."""

import sys
from math import exp, inf, log, log1p


def odds(p):
    return inf if p == 1 else p / (1 - p)


def logit(p):
    if p in (0, 1):
        return inf if p else -inf
    return log(odds(p)) if p < 0.25 else log1p((2 * p - 1) / (1 - p))


def sigmoid(z):
    return 1 / (1 + exp(-z)) if z >= 0 else exp(z) / (1 + exp(z))


def log_sigmoid(z):
    return min(z, 0) - log1p(exp(-abs(z)))


def bernoulli_pmf(y, p):
    return p if y else 1 - p


def cross_entropy_from_score(y, z):
    return -log_sigmoid(z if y else -z)


def total(values):
    result = 0
    for value in values:
        result += value
    return result


def mean(values):
    return total(values) / len(values)


def score(model, row):
    return total([w * x for w, x in zip(model[1:], row)]) + model[0]


def mean_loss(model, rows):
    return [mean([cross_entropy_from_score(row[-1], score(model, row)) for row in rows])]


def gradient(model, rows):
    misses = [sigmoid(score(model, row)) - row[-1] for row in rows]
    return [mean([r * [1, *row][j] for r, row in zip(misses, rows)]) for j in range(len(model))]


def descend(rate, steps, model, rows):
    for _ in range(int(steps)):
        slopes = gradient(model, rows)
        for j in range(len(model)):
            model[j] -= rate * slopes[j]
    return model


def problem(numbers):
    width = int(numbers[0]) + 1
    model, *rows = (numbers[at : at + width] for at in range(2, len(numbers), width))
    return model, rows


def reply(operation, numbers):
    if operation == "descend":
        return descend(*numbers[:2], *problem(numbers[2:]))
    if operation in ("mean_loss", "gradient"):
        return globals()[operation](*problem(numbers))
    return [globals()[operation](*numbers)]


if __name__ == "__main__":
    for line in sys.stdin:
        case, operation, _, *words = line.split()
        values = reply(operation, list(map(float, words)))
        print(case, *values)
