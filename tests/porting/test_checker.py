import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from logreg_ref.porting.cases import OPERATIONS
from tests.running import ROOT, call

PORT = Path(__file__).with_name("python_port.py").read_text()
IMPORT = "from math import exp, inf, log, log1p"
SIGMOID = "return 1 / (1 + exp(-z)) if z >= 0 else exp(z) / (1 + exp(z))"
LOSS = "return -log_sigmoid(z if y else -z)"
PRINT = "print(case, *values)"


def check(source, *options):
    return call("logreg_ref", "check-port", *options, "--", sys.executable, "-S", "-c", source)


def changed(old, new):
    assert old in PORT
    return PORT.replace(old, new)


def sloppy_library(factor):
    """Make exp and the logs miss by two units in the last place."""
    names = ("exp", "log", "log1p")
    return "\n".join([IMPORT, *(f"{f} = lambda x, f={f}: f(x) * ({factor})" for f in names)])


HONEST = {
    "as written": (PRINT, PRINT),
    "backwards sums": ("in values:", "in values[::-1]:"),
    "exact sums": ("total(values) /", "__import__('math').fsum(values) /"),
    "dividing first": (
        "total(values) / len(values)",
        "total([v / len(values) for v in values])",
    ),
    "one-branch sigmoid": (SIGMOID, "return 1 / (1 + (inf if z < -709.78 else exp(-z)))"),
    "textbook logit": ("if p < 0.25", "if True"),
    "logit as a difference": ("log(odds(p)) if p < 0.25", "log(p) - log(1 - p) if True"),
    "mass by powers": ("p if y else 1 - p", "p**y * (1 - p) ** (1 - y)"),
    "no log1p": (
        IMPORT,
        f"{IMPORT}\nlog1p = lambda t: t if 1 + t == 1 else log(1 + t) * t / (1 + t - 1)",
    ),
    "a library that errs high": (IMPORT, sloppy_library("1 + 2**-51")),
    "a library that errs low": (IMPORT, sloppy_library("1 - 2**-51")),
    "other spellings": (
        PRINT,
        "print(' ', case, *(f'{v:+.16E}' for v in values), end='\\r\\n\\n')",
    ),
    "another order": ("in sys.stdin:", "in reversed(list(sys.stdin)):"),
}

# The change, the first operation that it must fail, and words of the diagnosis.
MISTAKES = {
    "log(1 - p)": (
        LOSS,
        "q = bernoulli_pmf(y, sigmoid(z)); return -log(q) if q else inf",
        "cross_entropy_from_score",
        "log(1 - p)",
    ),
    "log(1 + e)": ("log1p(exp(", "log(1 + exp(", "log_sigmoid", "log(1 + e)"),
    "clipped probability": (
        SIGMOID,
        f"return max(1e-15, {SIGMOID.removeprefix('return ')})",
        "sigmoid",
        "clipping",
    ),
    "clipped score": (SIGMOID, f"z = max(z, -500); {SIGMOID}", "sigmoid", "clipping"),
    "clipped loss": (
        LOSS,
        f"z = max(min(z, 709), -709); {LOSS}",
        "cross_entropy_from_score",
        "clip",
    ),
    "sum for mean": (
        "total(values) / len(values)",
        "total(values)",
        "mean_loss",
        "a sum where",
    ),
    "single precision": (
        PRINT,
        "print(case, *__import__('array').array('f', values))",
        "odds",
        "single precision",
    ),
    "few digits": (PRINT, "print(case, *(f'{v:g}' for v in values))", "odds", "too few digits"),
    "one at a time": (
        "slopes[j]",
        "gradient(model, rows)[j]",
        "descend",
        "one parameter at a time",
    ),
    "a step too many": ("int(steps)", "int(steps) + 1", "descend", "a step too many"),
    "forgotten bias": (" + model[0]", "", "mean_loss", "forgotten bias"),
    "flipped gradient": ("[r * [1", "[-r * [1", "gradient", "flipped sign"),
    "uphill": ("-= rate", "+= rate", "descend", "sign"),
    "swapped weights": ("model[1:]", "model[:0:-1]", "mean_loss", "swapped"),
    "the exponent -wx + b": (" + model[0]", " - model[0]", "mean_loss", "-wx + b"),
}


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_port_passes(name):
    result = check(changed(*HONEST[name]))
    assert result.returncode == 0, result.stdout
    assert [line.split()[0] for line in result.stdout.splitlines()[:9]] == list(OPERATIONS)


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_caught_and_named(name):
    old, new, operation, diagnosis = MISTAKES[name]
    result = check(changed(old, new))
    assert result.returncode == 1
    lines = result.stdout.splitlines()
    assert next(line for line in lines if "FAIL" in line).startswith(f"{operation} ")
    assert any(diagnosis in line for line in lines if "likely" in line), result.stdout
    assert OPERATIONS[operation] in result.stdout


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (changed(PRINT, "print(case, 'skip')"), "skipped"),
        (changed(PRINT, f"if case != 'odds-03': {PRINT}"), "1 missing"),
        (changed(PRINT, f"{PRINT}; {PRINT}"), "repeated"),
        (changed(PRINT, "print(case, '0,5')"), "decimal point"),
        (changed(PRINT, "pass"), "flush"),
        (changed(PRINT, "print(case, *(f'{v:.17f}' for v in values))"), "%.17g"),
        (changed(PRINT, "print(case, *values, 1)"), "malformed"),
        (changed(PRINT, "print(case, *['nan'] * len(values))"), "NaN"),
        (PORT + "print('done\\x1b[2J')", r"done\x1b[2J"),
        (PORT + "sys.exit('out of cheese')", "out of cheese"),
        ("import os; os.abort()", "crashed"),
        ("import sys; sys.stdout.buffer.write(b'\\xff\\0')", "Malformed"),
        ("while True: print('x' * 1000, end='')", "flooded"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_broken_port_fails_with_its_cause(source, words):
    result = check(source)
    assert result.returncode == 1
    assert words in result.stdout
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize(
    "source",
    [
        "import time; time.sleep(100)",
        "import sys\nwhile True: sys.stderr.write('x' * 1000)",
        "import subprocess, sys; subprocess.run([sys.executable, '-c', 'while True: pass'])",
    ],
)
def test_a_port_that_never_ends_is_stopped(source):
    result = check(source, "--timeout", 0.3)
    assert result.returncode == 1
    assert "timed out" in result.stdout
    assert len(result.stdout) < 5000


def test_only_checks_the_chosen_operations():
    partial = changed(LOSS, "raise NotImplementedError")
    assert check(partial, "--only", "sigmoid,logit").returncode == 0
    assert check(partial, "--only", "mean_loss").returncode == 1
    assert check(partial, "--only", "softmax").returncode == 2
    assert check(partial, "--only", "").returncode == 2


def test_a_command_that_cannot_start():
    result = call("logreg_ref", "check-port", "--", "./no-such-port")
    assert result.returncode == 2
    assert "no-such-port" in result.stderr


def require(program):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def test_the_javascript_port():
    require("node")
    assert (
        call("logreg_ref", "check-port", "--", "node", ROOT / "docs/ports/port.js").returncode
        == 0
    )


def test_the_c_port(tmp_path):
    require("gcc")
    flags = "-std=c99", "-O2", "-Wall", "-Wextra", "-pedantic", "-Werror"
    source, port = ROOT / "docs/ports/port.c", tmp_path / "port"
    subprocess.run(["gcc", *flags, "-o", port, source, "-lm"], check=True)
    assert call("logreg_ref", "check-port", "--", port).returncode == 0
