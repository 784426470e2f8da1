"""Speed, as ratios within one run: python3 -m tests.benchmarks.speed"""

import compileall
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from importlib.metadata import version
from operator import mul
from pathlib import Path

import sympy
from math_verify import parse, verify
from sympy.core.cache import clear_cache

import quiz
from logreg_ref import Model, descent_step
from quiz.maths.evaluate import _remembered
from tests.quiz.returned import ROWS, filled, zipped
from tests.running import ROOT
from tests.samples import as_csv, table

FIT = ("-m", "logreg_ref", "fit")
LOAD = "import sys, numpy as np; t = np.loadtxt(sys.argv[1], delimiter=',', skiprows=1)\n"
STATSMODELS = LOAD + (
    "from statsmodels.discrete.discrete_model import Logit\n"
    "r = Logit(t[:, -1], np.c_[np.ones(len(t)), t[:, :-1]]).fit(disp=0); print(r.params, r.bse)"
)
SKLEARN = LOAD + (
    "from sklearn.linear_model import LogisticRegression\n"
    "print(LogisticRegression(C=np.inf).fit(t[:, :-1], t[:, -1]).coef_)"
)
# A small parent, since a child's peak memory starts from that of the process it was forked from.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True)\n"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)"
)
FORMULAS = [
    ("odds.formula", "1/(1-p) - 1", "p/(1-p)"),
    ("odds.inverse", "1/(1+1/o)", "o/(1+o)"),
    ("logit.formula", "-log(1/p - 1)", "log(p/(1-p))"),
    ("sigmoid.formula", "exp(a)/(1+exp(a))", "1/(1+exp(-a))"),
    ("sigmoid.model", "1/(1+exp(-w*x+b))", "1/(1+exp(-(w*x+b)))"),
    ("bernoulli.pmf", "(1-theta)*(theta/(1-theta))**y", "theta**y*(1-theta)**(1-y)"),
    ("bce.single", "y*log(1/p) + (1-y)*log(1/(1-p))", "-(y*log(p) + (1-y)*log(1-p))"),
]
SHORT = {
    "odds.formula": r"\frac{p}{1-p}",
    "odds.inverse": r"\frac{o}{1+o}",
    "odds.dice": r"\frac{1}{2}",
    "logit.formula": r"\ln\left(\frac{p}{1-p}\right)",
    "logit.value": r"\ln 9",
    "sigmoid.formula": r"\frac{1}{1+e^{-a}}",
    "sigmoid.model": r"\frac{1}{1+e^{-(wx+b)}}",
    "bernoulli.pmf": r"\theta^{y}(1-\theta)^{1-y}",
    "bernoulli.value": "0.144",
    "bce.single": r"-(y\ln(p)+(1-y)\ln(1-p))",
}


def best(jobs, repeats):
    """Time the jobs in turn, several times over, and return each one's least time."""
    times = [[] for _ in jobs]
    for _ in range(repeats):
        for job, found in zip(jobs, times):
            start = time.perf_counter()
            job()
            found.append(time.perf_counter() - start)
    return list(map(min, times))


def grade(*arguments, **options):
    """Forget the logs that earlier answers needed, or a repeat would flatter us."""
    _remembered.cache_clear()
    return quiz.grade(*arguments, **options)


def python(*arguments, code=0):
    def run():
        command = [sys.executable, *map(str, arguments)]
        result = subprocess.run(command, cwd=ROOT, capture_output=True)
        assert result.returncode == code, result.stderr
        return result

    return run


def megabytes(*arguments):
    return float(python("-c", PEAK, sys.executable, *arguments)().stdout)


def ours(path, code=0):
    return python(*FIT, path, code=code)


def saved(folder, m, d):
    path = Path(folder, f"{m}x{d}.csv")
    path.write_text(as_csv(*table(m, d)))
    return path


def small_fit(folder):
    path = saved(folder, 200, 7)
    jobs = [ours(path), python("-c", STATSMODELS, path), python("-c", SKLEARN, path)]
    us, statsmodels, sklearn, bare = best([*jobs, python("-c", "pass")], 15)
    print(
        f"fit, 200 x 7: {us * 1e3:.0f} ms; statsmodels {statsmodels * 1e3:.0f} ms, scikit-learn "
        f"{sklearn * 1e3:.0f} ms; {min(statsmodels, sklearn) / us:.1f} times faster"
    )
    print(f"Python alone: {bare * 1e3:.0f} ms")


def one_step():
    rows, labels = table(10_000, 10)
    model, columns = Model(0.1, tuple(rows[0])), list(zip(*rows))

    def by_row():
        return [sum(map(mul, model.weights, x)) for x in rows]

    def dot_products():
        scores = by_row()
        return [sum(map(mul, scores, column)) for column in columns]

    step, bare, scores = best(
        [partial(descent_step, model, rows, labels, 0.1), dot_products, by_row], 40
    )
    print(
        f"descent step, 10,000 x 10: {step * 1e3:.1f} ms; its dot products {bare * 1e3:.1f} ms; "
        f"{step / bare:.1f} times as long ({step / scores:.1f} times the row scores alone)"
    )


def one_formula():
    def simplify(answer, truth):
        clear_cache()
        sympy.simplify(sympy.parse_expr(answer) - sympy.parse_expr(truth))

    pairs = [
        best([partial(grade, part, answer), partial(simplify, answer, truth)], 15)
        for part, answer, truth in FORMULAS
    ]
    us, peer = map(statistics.mean, zip(*pairs))
    ratios = [b / a for a, b in pairs]
    print(
        f"one formula: {us * 1e3:.2f} ms; SymPy {peer * 1e3:.1f} ms; {peer / us:.0f} times faster "
        f"({min(ratios):.0f} to {max(ratios):.0f} by formula)"
    )


def short_answers():
    """The peer reads only what stands between dollar signs, so it is given those."""
    rows = [
        row
        for row in ROWS
        if row["part"] in SHORT and row["verdict"] in ("correct", "incorrect")
    ]
    rows = [row for row in rows if len(row["answer"]) < 100]
    gold = {part: parse(f"${tex}$") for part, tex in SHORT.items()}

    def peer(row):
        clear_cache()
        text = row["answer"]
        return verify(gold[row["part"]], parse(text if "$" in text else f"${text}$"))

    def us(row):
        return grade(row["part"], row["answer"]).verdict == "correct"

    for row in rows[:20]:  # each loads what it needs
        us(row), peer(row)
    for name, judge in (("quiz", us), ("math-verify", peer)):
        passed, times = [], []
        for row in rows[20:]:  # once each, since math-verify remembers what it has parsed
            start = time.perf_counter()
            passed.append(judge(row))
            times.append(time.perf_counter() - start)
        right = [ok for ok, row in zip(passed, rows[20:]) if row["verdict"] == "correct"]
        print(
            f"{len(times)} short answers, {name}: mean {statistics.mean(times) * 1e3:.2f} ms, median "
            f"{statistics.median(times) * 1e3:.2f} ms; passes {sum(right)} of {len(right)} right, "
            f"{sum(passed) - sum(right)} of {len(passed) - len(right)} wrong"
        )


def derivations():
    for file in ("derivations_in_prose", "calculus", "calculus_as_written"):
        jobs = [
            partial(grade, row["part"], row["answer"], questions=row.get("questions"))
            for row in ROWS
            if row["file"] == file
        ]
        times = best(jobs, 5)
        print(
            f"{len(jobs)} of {file}: median {statistics.median(times) * 1e3:.0f} ms, "
            f"slowest {max(times) * 1e3:.0f} ms"
        )


def hostile_answers():
    units = [
        "(",
        "a=b; ",
        "p is ",
        "wx+b ",
        "sum_i ",
        "p/(1-p) = e^a\n",
        "\\frac",
        "word ",
        "i=1,",
        "d/dz ",
        "dL/dw = dA/du du/dv\n",
    ]
    parts = ("sigmoid.derivation", "bce.derivation", "odds.formula", "sigmoid.value")
    parts = [*((part, "review") for part in parts), ("gradient.derivation", "calculus")]
    answers = [
        unit * (size // len(unit)) for unit in units for size in (600, 1900, 19000, 99000)
    ]
    times = best(
        [
            partial(grade, part, answer, questions=name)
            for part, name in parts
            for answer in answers
        ],
        1,
    )
    print(f"the slowest of {len(times)} hostile answers: {max(times):.2f} s")


def growth(folder):
    paths = [saved(folder, m, 10) for m in (10_000, 100_000)]
    *times, peer = best([*map(ours, paths), python("-c", STATSMODELS, paths[1])], 5)
    peaks = [megabytes(*FIT, path) for path in paths]
    print(
        f"fit, 10,000 and 100,000 x 10: {times[0]:.2f} and {times[1]:.2f} s, "
        f"{times[1] / times[0]:.1f} times; {peaks[0]:.0f} and {peaks[1]:.0f} MB, "
        f"{peaks[1] / peaks[0]:.1f} times"
    )
    print(
        f"statsmodels, 100,000 x 10: {peer:.2f} s, {megabytes('-c', STATSMODELS, paths[1]):.0f} MB; "
        f"fit takes {times[1] / peer:.1f} times as long"
    )


def correlated(folder):
    rows, labels = table(100_000, 10)
    shared = table(100_000, 1, seed=1)[0]
    rows = [[round(value + 28 * s, 4) for value in x] for x, (s,) in zip(rows, shared)]
    (path := Path(folder, "correlated.csv")).write_text(as_csv(rows, labels))
    correlation = statistics.correlation(*list(zip(*rows))[:2])
    print(
        f"100,000 x 10, with correlations of {correlation:.3f}: "
        f"{best([ours(path)], 3)[0]:.1f} s, {megabytes(*FIT, path):.0f} MB"
    )


def separated_tables(m, d):
    rows, labels = table(m, d)
    for count in sorted({1, 3, 5, d}):
        yield f"by {count}", rows, [int(sum(x[:count]) > 5e-5) for x in rows]
    rare = [bool(y and x[-1] > 1.5) for x, y in zip(rows, labels)]
    yield "a rare level", [[*x[:-1], int(r)] for x, r in zip(rows, rare)], labels
    levels = [(0, 0) if r else (1, 0) if x[-2] > 0 else (0, 1) for x, r in zip(rows, rare)]
    yield "a reference level", [[*x[:-2], *pair] for x, pair in zip(rows, levels)], labels
    whole = [list(map(round, x)) for x in rows]
    yield "ties", whole, [int(x[0] + x[1] + y > 0) for x, y in zip(whole, labels)]


def separated(folder):
    path = Path(folder, "separated.csv")
    narrow = [(200, 7), (400, 10), (950, 10), (2000, 10), (20_000, 10), (100_000, 10)]
    for m, d in [*narrow, (569, 30), (2500, 30), (4000, 50), (1000, 60), (1000, 100)]:
        with_a_fit, ratios = saved(folder, m, d), []
        for kind, *data in separated_tables(m, d):
            path.write_text(as_csv(*data))
            refused, fitted = best([ours(path, code=1), ours(with_a_fit)], 3)
            ratios.append(f"{kind} {refused / fitted:.1f}")
        print(f"{m:,} x {d}, separated, in times a fit's {fitted:.2f} s:", ", ".join(ratios))


def crossover(folder):
    low, high = 2_000, 300_000
    while high > 1.1 * low:
        m = round((low * high) ** 0.5)
        path = saved(folder, m, 10)
        us, peer = best([ours(path), python("-c", STATSMODELS, path)], 3)
        low, high = (m, high) if us < peer else (low, m)
    print(
        f"statsmodels overtakes, 10 columns, whole process: between {low:,} and {high:,} rows"
    )


def homework(folder):
    """Zip 1,200 full sheets, with derivations in words. No two share a variant or a derivation."""
    rows = [row for row in ROWS if re.search(r"[a-z]{3,} [a-z]{3,} |[가-힣]", row["answer"])]
    sheets = {}
    for n in range(1200):
        sheet = filled(n, ("en", "ko")[n % 2], f"Student {n}")
        for part in ("sigmoid.derivation", "bce.derivation"):
            answers = [row["answer"] for row in rows if row["part"] == part]
            before, _, after = sheet.partition(f"{part}:")
            own = answers[n % len(answers)]
            sheet = f"{before}{part}:\n{own} # {n}" + after[after.index("\n\n") :]
        sheets[f"student{n}.txt"] = sheet
    (path := Path(folder, "class.zip")).write_bytes(zipped(sheets))
    return path


def everyday(folder):
    results = (
        "--output",
        Path(folder, "book.csv"),
        "--feedback",
        Path(folder, "back"),
        "--force",
    )
    tutorial, sheets = best(
        [python("-m", "logreg_ref"), python("-m", "quiz", "grade", homework(folder), *results)],
        2,
    )
    print(f"the first screen: {tutorial:.2f} s")
    print(
        f"1,200 sheets with derivations in words, to a gradebook and feedback: {sheets:.1f} s"
    )


if __name__ == "__main__":
    peers = (
        f"{name} {version(name)}"
        for name in ("statsmodels", "scikit-learn", "sympy", "math-verify")
    )
    print(f"Python {platform.python_version()}, {platform.machine()};", ", ".join(peers))
    for package in ("logreg_ref", "quiz"):
        compileall.compile_dir(ROOT / package, quiet=1)
    one_step()
    one_formula()
    short_answers()
    derivations()
    hostile_answers()
    with tempfile.TemporaryDirectory() as scratch:
        for measure in (small_fit, growth, correlated, separated, crossover, everyday):
            measure(scratch)
