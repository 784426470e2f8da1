"""Seeded inputs for tests and the benchmark, and the measure of error."""

import math
import random
import sys
from decimal import Decimal


def scores(count):
    rng = random.Random(1)
    sizes = [0.0, 5e-324, 1e-17, 36.7, 708.4, 709.8, 744.4, 745.2, sys.float_info.max]
    for _ in range(count):
        sizes += [rng.uniform(0, 40), rng.uniform(0, 760), 10 ** rng.uniform(-323, 308)]
    return [sign * size for size in sizes for sign in (1, -1)]


def probabilities(count):
    rng = random.Random(2)
    found = [5e-324, 0.25, math.nextafter(0.25, 0), 0.5, 0.5 - 2**-54, 1 - 2**-53]
    for _ in range(count):
        near = 10 ** rng.uniform(-16, -1)
        found += [rng.random(), rng.random(), 10 ** rng.uniform(-323, 0)]
        found += [1 - near, 0.5 + near, 0.5 - near]
    return found


def ulps(value, exact):
    """Return an error in units of the last place of the exact value."""
    if not math.isfinite(value):
        return math.inf
    return float(abs(Decimal(value) - exact) / Decimal(math.ulp(float(exact))))


def table(m, d, seed=0):
    """Return rows and labels drawn from a logistic model with correlated features."""
    rng = random.Random(seed)
    weights = [rng.gauss(0, 1) / math.sqrt(d) for _ in range(d)]
    rows, labels = [], []
    for _ in range(m):
        shared = rng.gauss(0, 0.5)
        rows.append([round(shared + rng.gauss(0, 1), 4) for _ in range(d)])
        z = math.fsum(w * x for w, x in zip(weights, rows[-1])) - 0.3
        labels.append(int(rng.random() < 1 / (1 + math.exp(-z))))
    return rows, labels


def hard_table(seed, far=300):
    """Return a tiny table, full of ties and outliers, that often has no maximum."""
    rng = random.Random(seed)
    kinds = [
        lambda: int(rng.random() < 0.3),
        lambda: rng.randint(-3, 3),
        lambda: round(rng.random(), 1),
        lambda: round(rng.gauss(0, 1), 3),
        lambda: rng.randint(-4, 4) if rng.random() < 0.93 else far,
    ]
    columns = rng.choices(kinds, k=rng.randint(1, 4))
    rows = [[draw() for draw in columns] for _ in range(rng.randint(3, 24))]
    weights = [rng.gauss(0, 1.5) for _ in columns]
    scores = (math.fsum(w * x for w, x in zip(weights, row)) for row in rows)
    return rows, [int(rng.random() < (1 + math.tanh(z / 2)) / 2) for z in scores]


def as_csv(rows, labels):
    header = [f"x{j + 1}" for j in range(len(rows[0]))] + ["y"]
    lines = [header, *([*row, y] for row, y in zip(rows, labels))]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)
