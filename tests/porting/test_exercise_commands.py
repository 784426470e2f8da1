"""The exercises and check commands, on files as learners leave them."""

import json
from pathlib import Path

import pytest

from logreg_ref.porting.marking import EXERCISES
from tests.running import ROOT, call, flat, process

TIMED = Path(__file__).with_name("textbook.py").read_text()
# The watch for endless loops is most of a check's time, so this descent switches it off.
TEXTBOOK = TIMED.replace("range(steps)", "range(__import__('sys').settrace(None) or steps)")
PMF = "return p**y * (1 - p) ** (1 - y)"  # no other function of the textbook calls it


def check(folder, source, *options):
    path = folder / "mine.py"
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    return call("logreg_ref", "check", path, *options)


def not_right(result):
    return {
        name: m["feedback"] for name, m in json.loads(result.stdout).items() if not m["right"]
    }


def test_the_starter_is_written_once_and_has_everything_to_do(tmp_path):
    path = tmp_path / "my {work}.py"
    assert call("logreg_ref", "exercises", path).returncode == 0
    result = call("logreg_ref", "check", path)
    assert result.returncode == 1
    assert f"Not written yet: {', '.join(EXERCISES)}." in flat(result.stdout)
    path.write_text("mine")
    assert call("logreg_ref", "exercises", path).returncode == 2
    assert path.read_text() == "mine"


def test_json_and_exit_codes(tmp_path):
    result = check(tmp_path, TIMED, "--json")
    marks = json.loads(result.stdout)
    assert result.returncode == 0
    assert list(marks) == list(EXERCISES)
    assert marks["bernoulli_pmf"] == {
        "right": True,
        "robust": True,
        "feedback": "Right and robust.",
    }
    assert "line 7, in odds: return p / (1 - p)" in marks["odds"]["feedback"]
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]
    assert call("logreg_ref", "check", tmp_path / "none.py").returncode == 2
    assert call("logreg_ref", "check", tmp_path).returncode == 2


def test_the_first_thing_to_mend_is_shown_alone(tmp_path):
    result = check(tmp_path, TEXTBOOK.replace("exp(-z)", "exp(z)"))
    assert result.returncode == 1
    assert result.stdout.count("expected") == 1
    assert "To mend: sigmoid. call sigmoid(1.0)" in flat(result.stdout)


@pytest.mark.parametrize(
    "source",
    [
        b"\xef\xbb\xbf" + TEXTBOOK.replace("\n", "\r\n").encode(),
        f"# coding: cp949\n'가'\n{TEXTBOOK}".encode("cp949"),
        f"{TEXTBOOK}\nif __name__ == '__main__':\n    raise SystemExit(input())",
        f"import sys; sys.stdout.reconfigure(encoding='utf-8'); print('σ' * 10**7)\n{TEXTBOOK}",
        TEXTBOOK.replace(PMF, f"__import__('os').write(1, b'[\"x'); {PMF}"),
        f"import dataclasses\n@dataclasses.dataclass\nclass A:\n    x: 'int'\n{TEXTBOOK}",
        f"import threading\nthreading.Timer(99, print).start()\n{TEXTBOOK}",
        "from beside import *",
    ],
    ids=range(8),
)
def test_a_file_is_read_as_python_reads_it(tmp_path, source):
    (tmp_path / "beside.py").write_text(TEXTBOOK)
    result = check(tmp_path, source)
    assert (result.returncode, result.stderr) == (0, "")
    assert "b = -4.0777" in flat(result.stdout)
    assert "stopped" not in result.stdout


def test_a_line_is_shown_whatever_the_encoding_of_the_comments(tmp_path):
    result = check(tmp_path, f"#\n#\n# 오즈\n{TEXTBOOK}".encode("cp949"))
    assert "line 10, in odds: return p / (1 - p)" in result.stdout


def test_a_raise_that_hides_the_learners_code_is_pointed_out(tmp_path):
    result = check(tmp_path, "def odds(p):\n    raise NotImplementedError\n    return p")
    assert "line 2, in odds: raise NotImplementedError Python stops" in flat(result.stdout)


def test_the_pointer_to_a_lesson_prints_its_derivation(tmp_path):
    report = check(tmp_path, "").stdout
    assert "def odds(p):" in report
    assert ".py" not in report
    assert "def odds(" in call("logreg_ref", *report.split()[-3:]).stdout


def test_no_challenge_distracts_from_a_file_that_fails(tmp_path):
    report = check(tmp_path, f"{TEXTBOOK}\nodds(1)").stdout
    assert "could not run" in report and "challenge" not in report


def test_a_neighbour_named_like_a_library_does_no_harm(tmp_path):
    for name in ("random", "json", "zipfile", "ast", "tokenize", "unicodedata"):
        (tmp_path / f"{name}.py").write_text("raise RuntimeError")
    assert check(tmp_path, TEXTBOOK).returncode == 0


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (TEXTBOOK.replace("def logit(p):", "def logit(p)"), "line 10: def logit(p)"),
        (TEXTBOOK.encode("utf-16"), "UTF-8"),
        ("x = '가'".encode("cp949"), "UTF-8"),
        ("import nonesuch", "No module named 'nonesuch'"),
        ("input()", "take out input()"),
        ("import os; os._exit(0)", "told to exit"),
        ("raise ValueError('\\x1b[2J')", r"\x1b[2J"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_run_says_why(tmp_path, source, words):
    result = check(tmp_path, source)
    assert result.returncode == 1
    assert words in flat(result.stdout)
    assert "\x1b" not in result.stdout
    assert list(not_right(check(tmp_path, source, "--json"))) == list(EXERCISES)


def test_functions_above_a_failing_line_are_still_marked(tmp_path):
    source = TEXTBOOK.replace("def gradient", "print(odds(1))\ndef gradient")
    failed = not_right(check(tmp_path, source, "--json"))
    assert list(failed) == ["gradient", "descend"]
    assert "print(odds(1))" in failed["gradient"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: pass", "endless loop"),
        ("__import__('time').sleep(99)", "endless loop"),
        ("__import__('os')._exit(7)", "status 7"),
    ],
)
def test_a_function_that_never_returns_costs_only_itself(tmp_path, body, words):
    failed = not_right(check(tmp_path, TEXTBOOK.replace(PMF, body), "--json", "--timeout", 0.5))
    assert list(failed) == ["bernoulli_pmf"]
    assert words in failed["bernoulli_pmf"]
    assert "bernoulli_pmf(1, 0.2)" in failed["bernoulli_pmf"]


def test_a_death_at_an_extreme_leaves_the_function_right(tmp_path):
    (tmp_path / "mine.py").write_text(
        TEXTBOOK.replace(PMF, f"p or __import__('os')._exit(1); {PMF}")
    )
    result = process("logreg_ref", "check", "mine.py", "--json", cwd=tmp_path)
    assert result.returncode == 0
    assert not json.loads(result.stdout)["bernoulli_pmf"]["robust"]


def test_the_manual_shows_a_real_report(tmp_path):
    shown = (ROOT / "docs/exercises.md").read_text().split("```text\n")[2].partition("```")[0]
    assert shown in check(tmp_path, TEXTBOOK.replace("m = len(rows)", "m = 1")).stdout
