from collections import Counter
from math import exp, log, sqrt

import numpy as np
import pytest
from pytest import approx

import logreg_ref as lr
from logreg_ref.study_hours import HOURS, LABELS, ROWS
from tests import oracles
from tests.samples import hard_table, table

METHODS = pytest.mark.parametrize("method", ["newton", "gradient-descent"])
BEST = lr.fit(ROWS, LABELS)


def outcome(rows, labels):
    try:
        return lr.fit(rows, labels)
    except lr.FitError as error:
        return error


def test_the_verdict_is_the_exact_oracles_on_random_tables():
    seen = Counter()
    for seed in range(600):
        rows, labels = hard_table(seed)
        result, expected = outcome(rows, labels), oracles.verdict(rows, labels)
        seen[expected] += 1
        if expected == "maximum":
            slopes = oracles.gradient([result.model.bias, *result.model.weights], rows, labels)
            assert max(map(abs, slopes)) < 1e-11, seed
        elif expected in ("complete", "partial"):
            assert isinstance(result, lr.SeparationError), seed
            assert result.complete == (expected == "complete"), seed
            blamed = [[row[int(name[1:]) - 1] for name in result.columns] for row in rows]
            assert oracles.verdict(blamed, labels) == expected, seed
        else:
            kind = lr.OneClassError if expected == "one class" else lr.CollinearError
            assert isinstance(result, kind), seed
    assert len(seen) == 5
    assert min(seen.values()) >= 10


@METHODS
def test_a_two_by_two_table_has_its_closed_form(method):
    counts = {(0, 0): 30, (0, 1): 10, (1, 0): 7, (1, 1): 21}
    pairs = [pair for pair, count in counts.items() for _ in range(count)]
    result = lr.fit([[x] for x, _ in pairs], [y for _, y in pairs], method)
    assert (result.model.bias, *result.model.weights) == approx((log(1 / 3), log(9)), rel=1e-10)
    errors = sqrt(1 / 30 + 1 / 10), sqrt(sum(1 / count for count in counts.values()))
    assert result.standard_errors == approx(errors, rel=1e-10)
    assert result.accuracy == 51 / 68
    assert result.loss_history[0] == approx(log(2))
    assert len(result.loss_history) == result.steps + 1


@METHODS
@pytest.mark.parametrize(
    ("scale", "offset"),
    [(1e-6, 0), (1e100, 0), (1e-290, 0), (1e290, 0), (-4, 1.7e9), (4, 1e15)],
)
def test_scale_and_offset_do_not_matter(method, scale, offset):
    result = lr.fit([[scale * x + offset] for x in HOURS], LABELS, method)
    assert result.model.weights[0] * scale == approx(BEST.model.weights[0], rel=1e-9)
    assert result.standard_errors[1] * abs(scale) == approx(BEST.standard_errors[1], rel=1e-9)
    assert result.model.bias == approx(BEST.model.bias - result.model.weights[0] * offset)
    assert result.log_likelihood == approx(-8.02987846, abs=1e-8)


@pytest.mark.parametrize("far", [1e3, 1e9, 1e15, 1e60])
def test_a_far_row_on_its_own_side_is_not_separation(far):
    result = lr.fit([*ROWS, [far]], [*LABELS, 1])
    assert result.model.weights == approx(BEST.model.weights, rel=1e-12)
    assert result.standard_errors == approx(BEST.standard_errors, rel=1e-10)


def test_a_row_that_is_far_in_two_columns_is_not_collinearity():
    rows, labels = table(40, 2, seed=3)
    plain = lr.fit(rows, labels).model
    far = [1e13, 1e13]
    result = lr.fit([*rows, far], [*labels, plain.decision(far)])
    assert result.model.weights == approx(plain.weights, rel=1e-9)


def test_a_weight_that_only_far_rows_decide_is_the_true_one():
    """Group 1 is split by a wide gap, and its weight balances the two sides' tiny losses."""
    failures = [4, 1, -4, -3]
    rows = [[0, x] for x in (-2, 0, 0, -1, -3)] + [[1, x] for x in (*failures, 300, 300)]
    model = lr.fit(rows, [1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1]).model
    group, slope = model.weights
    balance = (log(2) - 300 * slope - log(sum(exp(slope * x) for x in failures))) / 2
    assert model.bias + group == approx(balance, rel=1e-12)


@pytest.mark.parametrize("seed", [2030, 4868, 7461])
def test_a_maximum_that_floats_cannot_locate_is_not_guessed(seed):
    assert oracles.verdict(*hard_table(seed, 10**5)) == "maximum"
    with pytest.raises(lr.NotConvergedError, match="precision of floats"):
        lr.fit(*hard_table(seed, 10**5))


def test_the_slightest_overlap_has_a_maximum():
    rows, labels = [[1], [2], [3 + 1e-9], [3], [4], [5]], [0, 0, 0, 1, 1, 1]
    assert lr.fit(rows, labels).log_likelihood == approx(2 * log(0.5), abs=1e-6)


def test_descent_agrees_with_newton():
    rows, labels = table(150, 5)
    slow, quick = lr.fit(rows, labels, "gradient-descent"), lr.fit(rows, labels)
    assert slow.model.weights == approx(quick.model.weights, rel=1e-8)
    assert slow.steps > quick.steps


def test_descent_that_runs_out_of_steps_points_to_newton(monkeypatch):
    monkeypatch.setattr("logreg_ref.fitting.descent.MOST_STEPS", 2000)
    with pytest.raises(lr.NotConvergedError, match=r"ran out of steps.*Newton"):
        lr.fit([*ROWS, [1e14]], [*LABELS, 1], "gradient-descent")


@METHODS
def test_the_columns_responsible_are_named(method):
    rows, labels = table(80, 7)
    for change, new_labels, kind, columns in [
        (lambda x: x, [int(x[1] > x[4]) for x in rows], lr.SeparationError, ("x2", "x5")),
        (lambda x: [*x, 0.1], labels, lr.CollinearError, ("x8",)),
        (lambda x: [*x, 1.7e9 + x[0] - x[2]], labels, lr.CollinearError, ("x8", "x1", "x3")),
    ]:
        with pytest.raises(kind) as caught:
            lr.fit(list(map(change, rows)), new_labels, method)
        assert caught.value.columns == columns
        assert all(name in str(caught.value) for name in columns)


def test_any_container_gives_the_same_fit():
    assert lr.fit(np.array(ROWS, dtype=np.float32), np.array(LABELS, dtype=bool)) == BEST
    assert lr.fit(map(list, ROWS), np.array(LABELS, dtype=float)) == BEST


def test_no_features_gives_the_logit_of_the_share():
    assert lr.fit([[]] * 4, [0, 1, 1, 1]).model.bias == approx(log(3))


@pytest.mark.parametrize(
    ("rows", "labels", "named"),
    [
        ([], [], "not 0"),
        ([1, 2], [0, 1], "list of numbers"),
        ([["1"], ["2"]], [0, 1], "list of numbers"),
        ([[1], [None]], [0, 1], "None"),
        ([[1], [2, 3]], [0, 1], "length 2"),
        ([[1], [float("nan")]], [0, 1], "nan"),
        ([[1], [1e305]], [0, 1], "limit"),
        ([[1], [2]], [-1, 1], "-1"),
        ([[1], [2]], [0, 1, 1], "3 labels"),
        ([[0] * 101] * 2, [0, 1], "statsmodels"),
    ],
)
def test_malformed_input_is_a_plain_value_error(rows, labels, named):
    with pytest.raises(ValueError, match=named) as caught:
        lr.fit(rows, labels)
    assert not isinstance(caught.value, lr.FitError)
