import json

import pytest
from pytest import approx

from tests.running import DATA, call, flat, process

HARD = DATA / "hard-inputs"
EXPECTED = json.loads((HARD / "expected.json").read_text())
REFUSALS = {
    "complete separation": "completely separated by 'x1'",
    "quasi-complete separation": "partly separated by 'x1'",
    "collinear columns (intercept included)": "collinear with",
    "one class": "only one class",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_hard_inputs(name):
    expected, result = EXPECTED[name], call("logreg_ref", "fit", HARD / name, "--json")
    if "refusal" in expected:
        assert (result.returncode, result.stdout) == (1, "")
        assert REFUSALS[expected["refusal"]] in result.stderr
        return
    found = json.loads(result.stdout, parse_constant=pytest.fail)
    assert found["positive_label"] == expected["positive_label"]
    assert list(found["coefficients"].values()) == approx(expected["coefficients"], rel=1e-12)
    for key in ("intercept", "log_likelihood"):
        assert found[key] == approx(expected[key], rel=1e-12)


def test_the_report_from_standard_input():
    result = process("logreg_ref", "fit", "-", typed=(HARD / "labels_yes_no.csv").read_text())
    assert (result.returncode, result.stderr) == (0, "")
    for words in ("P(y = yes)", "8 rows used", "x1 0.5941 0.4322 1.8114", "likelihood -4.2248"):
        assert words in flat(result.stdout)


def test_an_odds_ratio_too_large_for_a_float_is_shown_as_a_power():
    assert "e^5.9408e+05" in call("logreg_ref", "fit", HARD / "tiny_units.csv").stdout


def test_names_stay_text_on_any_console():
    table = (HARD / "labels_pm1.csv").read_text().replace("x1", "시간\x1b[2J")
    result = process("logreg_ref", "fit", "-", typed=table, PYTHONIOENCODING="ascii")
    assert result.returncode == 0
    assert r"\uc2dc\uac04\x1b[2J" in result.stdout


@pytest.mark.parametrize("path", ["no-such-file.csv", HARD])
def test_a_file_that_cannot_be_opened(path):
    result = call("logreg_ref", "fit", path)
    assert result.returncode == 2
    assert str(path) in result.stderr


def test_the_page_never_replaces_the_table(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(original := (HARD / "labels_pm1.csv").read_text())
    assert call("logreg_ref", "fit", path, "--html", path).returncode == 2
    assert path.read_text() == original
