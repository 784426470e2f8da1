"""The record of one learner's work, and its agreement with the grade of its sheet."""

import io
import json
import re
import sys
from fractions import Fraction
from random import Random

import pytest

from quiz.languages.catalogue import Catalogue
from quiz.marking.examine import model_answer
from quiz.sets.finding import find_set
from quiz.work import weighing
from quiz.work.parsing import parse
from quiz.work.record import Work, practice_variant
from quiz.work.writing import new_sheet
from tests.running import call

PARTS = find_set().parts
DICE = PARTS["odds.dice"]
DERIVATION = PARTS["sigmoid.derivation"]
START = "ln(p/(1-p)) = a"
WHOLE = model_answer(DERIVATION, 0)

OWN_SET = """
format = 1
id = "own"
title = "Own"

[[question]]
title = "Sums"

[[question.part]]
id = "{name}"
kind = "number"
prompt = 'What is 1 + 1?'
answer = '2'

[[question.part]]
id = "other"
kind = "number"
prompt = 'What is 1 + 2?'
answer = '3'
"""


def blank():
    return Work(new_sheet(find_set(), 0, Catalogue("en")))


def graded(path, *options):
    path.write_text(path.read_text("utf-8").replace("\nname:\n", "\nname: Ada\n"), "utf-8")
    (sheet,) = json.loads(call("quiz", "grade", path, "--format", "json", *options).stdout)
    return sheet


def test_the_last_answer_counts():
    right = blank().with_try(DICE, "1/2")
    assert right.score == Fraction(1, 4)
    assert right.with_try(DICE, "7").score == 0


@pytest.mark.parametrize("emptied", ["", "# I gave up"])
def test_an_emptied_derivation_earns_nothing(emptied):
    work = blank().with_try(DERIVATION, WHOLE).with_try(DERIVATION, emptied)
    assert work.score == 0


def test_replaced_lines_stay_as_comments_only_on_request():
    work = blank().with_try(DICE, "7")
    assert "# 7" in work.with_try(DICE, "8", keep_old=True).sheet.lines
    assert "# 7" not in work.with_try(DICE, "8").sheet.lines


@pytest.mark.parametrize(
    ("part", "tries", "is_missed"),
    [
        (DICE, ["7", "1/2"], True),
        (DICE, ["1/2", "7"], False),
        (DICE, ["1/(", "1/2"], False),
        (PARTS["odds.meaning"], ["a", "c"], True),
        (DERIVATION, [START, WHOLE], False),
        (DERIVATION, [f"{START}\np = a", WHOLE], True),
    ],
)
def test_a_part_is_missed_by_a_wrong_try_before_a_right_one(part, tries, is_missed):
    work = blank()
    for answer in tries:
        work = work.with_try(part, answer)
    assert work.was_missed(part) == is_missed


def test_a_retyped_line_is_a_miss_unless_the_part_was_right():
    assert blank().with_miss(DERIVATION).was_missed(DERIVATION)
    right = blank().with_try(DERIVATION, WHOLE)
    assert right.with_miss(DERIVATION) == right


def test_an_ended_part_keeps_what_it_had_earned():
    work = blank().with_try(DERIVATION, START).with_ended(DERIVATION)
    assert work.credit(DERIVATION) == Fraction(1, 3)
    assert work.was_missed(DERIVATION)
    assert work.with_try(DERIVATION, WHOLE) == work
    right = blank().with_try(DICE, "1/2").with_ended(DICE)
    assert right.credit(DICE) == 1
    assert not right.was_missed(DICE)


def test_a_revealed_part_earns_nothing():
    work = Work(parse("format: 1\nrevealed: odds.dice\nodds.dice: 1/2", find_set()))
    assert work.score == 0
    assert work.has_ended(DICE)
    assert work.was_missed(DICE)


def test_practice_has_new_numbers_where_there_are_any():
    assert DICE.givens(practice_variant(DICE, 6)) != DICE.givens(6)
    assert practice_variant(DERIVATION, 6) == 6


@pytest.mark.parametrize("line", ["questions: training", "ended: odds.dice", "format: 2"])
def test_a_line_of_an_answer_is_never_taken_for_the_header(line):
    work = blank().with_try(DERIVATION, f"{START}\n{line}")
    assert work.answer(DERIVATION) == f"{START}\n{line}"


def test_the_lists_leave_nothing_to_review(tmp_path):
    work = blank().with_try(DICE, "7").with_try(DICE, "1/2")
    work = work.with_try(DERIVATION, START).with_ended(DERIVATION)
    assert "missed: odds.dice, sigmoid.derivation" in work.sheet.lines
    assert "ended: sigmoid.derivation" in work.sheet.lines
    path = tmp_path / "mine.txt"
    path.write_text(work.sheet.text, encoding="utf-8")
    sheet = graded(path)
    assert sheet["score"] == pytest.approx(float(work.score), abs=0.005)
    assert not sheet["review"]


@pytest.mark.parametrize("name", ["ended", "missed"])
def test_a_part_may_have_the_name_of_a_list(tmp_path, monkeypatch, name):
    questions = tmp_path / "own.toml"
    questions.write_text(OWN_SET.format(name=name))
    path = tmp_path / "mine.txt"
    monkeypatch.setattr(sys, "stdin", io.StringIO("7\n2\nsolution\n"))
    assert (
        "Score: 0.5 out of 1" in call("quiz", "--questions", questions, "--save", path).stdout
    )
    assert f"\n{name}: 2\n" in path.read_text()
    sheet = graded(path, "--questions", questions)
    assert sheet["score"] == 0.5
    assert not sheet["review"]


@pytest.mark.parametrize("seed", range(12))
def test_a_random_dialogue_scores_what_its_sheet_does(tmp_path, monkeypatch, seed):
    random = Random(seed)
    number = random.choice([1, 3, 3, 5])
    parts = find_set().questions[number - 1].parts
    right = [line for part in parts for line in model_answer(part, 0).split("\n")]
    commands = ["hint", "next", "next", "skip", "solution", "yes", ""]
    entries = [*right, *right, *commands, "a", "7", "p = a", "p = (", "# why?", "Thank you"]
    path = tmp_path / "mine.txt"
    for _ in range(3):
        typed = random.choices(entries, k=random.randrange(5, 30))
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(typed)))
        result = call("quiz", "--question", number, "--save", path)
        assert result.returncode == 0
        (score,) = set(re.findall(r"Score: (\S+) out of 1", result.stdout))
        assert float(score) == pytest.approx(graded(path)["score"], abs=0.0051)


def test_a_learner_does_not_wait_for_the_search_that_serves_a_teachers_review(monkeypatch):
    work = blank().with_try(DERIVATION, f"### Start\n{START}\n### Solve\np = e^a")
    marked = []
    examined = weighing.examined

    def watched(part, answer, variant):
        marked.append(answer)
        return examined(part, answer, variant)

    monkeypatch.setattr(weighing, "examined", watched)
    assert work.outcome(DERIVATION).flawed
    assert marked == [f"{START}\np = e^a"]
