import dataclasses
import json
import re
import shutil
from functools import cache, partial
from string import Formatter

import pytest

import logreg_ref as lr
import quiz
from quiz import grade
from quiz.languages import LANGUAGES, SAID
from quiz.languages.catalogue import Catalogue
from quiz.marking.examine import examine, model_answer
from quiz.marking.kinds import problem_of
from quiz.maths.plain import show
from quiz.sets.finding import find_set
from quiz.wording import Wording
from tests.quiz.returned import questions_of
from tests.running import DATA, ROOT, process

BATCH = 25  # answers in a test, to spare pytest's own work on each
ANSWERS = [
    pytest.param(lines[start : start + BATCH], id=f"{path.stem}-{start + 1}")
    for path in sorted(DATA.glob("answers/*.jsonl"))
    for lines in [path.read_text(encoding="utf-8").splitlines()]
    for start in range(0, len(lines), BATCH)
]
PARTS = find_set().parts
MISTAKES = [
    pytest.param(part, mistake, sides, id=f"{part.id}-{mistake.key}")
    for part in find_set("course").parts.values()
    if part.kind != "choice"
    for mistake, sides in problem_of(part, 0).mistakes
]
examine_once = cache(examine)  # it takes no language, and many answers share a reading


@pytest.mark.parametrize("lines", ANSWERS)
def test_labelled_answers(lines, monkeypatch):
    monkeypatch.setattr(quiz.grading, "examine", examine_once)
    for line in lines:
        print(line)  # a failure shows this, and the last is the one that failed
        check_labelled(json.loads(line))


def check_labelled(row):
    grade = partial(quiz.grade, questions=questions_of(row))
    found = grade(row["part"], row["answer"])
    if row["verdict"].startswith("never"):
        assert found.verdict != row["verdict"].removeprefix("never ")
    else:
        assert found.verdict == row["verdict"]
        if "first_wrong_line" in row:
            assert found.first_wrong_line == row["first_wrong_line"]
    korean = grade(row["part"], row["answer"], lang="ko")
    assert dataclasses.replace(korean, feedback=found.feedback) == found
    again = grade(row["part"], found.reading)
    assert (again.verdict == "correct") == (found.verdict == "correct")
    marks = [line.mark for line in found.lines]
    if found.first_wrong_line:
        assert marks.index("false") + 1 == found.first_wrong_line
        assert set(marks[found.first_wrong_line :]) <= {"true", "follows", "unchecked"}
    assert {"correct": found.credit == 1, "incorrect": found.credit < 1}.get(
        found.verdict, True
    )


@pytest.mark.parametrize(("part", "mistake", "sides"), MISTAKES)
def test_each_misconception_is_recognised_by_its_value(part, mistake, sides):
    disguised = " = ".join(f"2 * ({show(side)}) / 2" for side in sides)
    if part.kind == "working":
        disguised = f"{mistake.answer['en'].partition('=')[0]} = {disguised}"
    assert examine(part, disguised, 0).problem.mistake == mistake


@pytest.mark.parametrize(
    ("part", "answer", "key"),
    [
        ("sigmoid.derivation", "log((1-p)/p) = a", "upside_down"),
        ("sigmoid.derivation", "t = log((1-p)/p)", "upside_down"),
        ("sigmoid.derivation", "p = 1/(1+e^a)", "exponent_sign"),
        ("bernoulli.pmf", "theta*y * (1-theta)*(1-y)", "multiplied"),
        ("bernoulli.pmf", "y^theta (1-y)^(1-theta)", "bases"),
        ("bce.single", "-(p log y + (1-p) log(1-y))", "y_for_p"),
        ("bce.derivation", "L = prod y^yhat (1-y)^(1-yhat)", "y_for_p"),
        ("bce.derivation", "J = -1/m sum (p log y + (1-p) log(1-y))", "y_for_p_in_logs"),
    ],
)
def test_a_named_misconception_fits_what_was_typed(part, answer, key):
    assert examine(PARTS[part], answer, 0).problem.mistake.key == key


def test_an_answer_that_only_shares_a_value_of_0_is_not_given_a_misconception():
    assert examine(PARTS["bernoulli.pmf"], "0 * theta", 0).problem.mistake is None


@pytest.mark.parametrize(
    ("part", "answer", "words"),
    [
        ("odds.formula", "2p", "At p = 0.2, this gives 0.4, but should give 0.25"),
        ("odds.formula", "1.00004p/(1-p)", "gives 0.25001, but should give 0.25"),
        ("odds.formula", "p/(1-p", "This is unclear: \"p/(1-p\". This '(' is never closed"),
        (
            "odds.formula",
            "p/q",
            "'q' is unknown here. Define it, or write the answer in terms of p",
        ),
        ("odds.formula", "ｐ⁻¹ + ㅔ", "A Hangul letter"),
        ("odds.formula", r"\dfrac{p}{1-\foo}", r"'\foo' is unknown"),
        ("odds.formula", "\frac{p}{1-p}", "The backslash of \\frac"),
        ("bernoulli.pmf", "\theta^y", "The backslash of \\theta"),
        ("odds.dice", "모르겠어요", "only words"),
        ("odds.formula", "p/(1-p)의 역수", "may change the"),
        ("logit.formula", "log(p/1-p)", 'This is wrong: "log(p/1-p)". Brackets are missing'),
        (
            "sigmoid.derivation",
            "So:\nz = log(p/1-p)",
            'Line 1 is wrong: "z = log(p/1-p)". Brackets',
        ),
        ("odds.formula", "p", "-m logreg_ref lesson 1 (logreg_ref/lesson1_odds.py)"),
        (
            "bce.derivation",
            "L = prod y^t (1-y)^(1-t)\nL = sum t ln y + (1-t) ln(1-y)",
            "one meaning",
        ),
        ("sigmoid.derivation", "a = ln(p/(1+p))", "one side is -1.386 and the other -1.792"),
        ("bce.derivation", "L = prod (-p)^y (1-p)^(1-y)", "this gives -0.0"),
        ("odds.formula", "word " * 30_000, "100,000 characters"),
        ("sigmoid.model", "1/(1+e^(-wx+b))", "-wx + b"),
        ("sigmoid.value", "0.88", "at least 3 significant digits"),
        ("odds.formula", "p" + "+0" * 1000, "2,000 characters"),
        ("odds.formula", "(" * 51 + "p" + ")" * 51, "50 levels"),
        ("odds.formula", "p^" * 51 + "p", "50 levels"),
        ("sigmoid.derivation", "p = p\n" * 51, "50 lines"),
        ("sigmoid.derivation", ("p = p" + "+0" * 900 + "\n") * 50, "20,000 symbols"),
        ("bce.derivation", "sum " * 40 + "p", "300,000 operations"),
    ],
    ids=lambda value: value[:30],
)
def test_feedback_names_the_place_and_the_cause(part, answer, words):
    assert words in grade(part, answer).feedback


@pytest.mark.parametrize(("slip", "is_of_sign"), [("e^-z", True), ("-2 e^-z", False)])
def test_a_slip_of_sign_is_named(slip, is_of_sign):
    marked = grade("slope.derivation", f"u = 1 + e^-z\ndu/dz = {slip}", questions="calculus")
    assert marked.first_wrong_line == 2
    assert ("Check the signs." in marked.feedback) == is_of_sign


def test_answers_at_the_limits_are_read():
    assert grade("odds.formula", "(" * 50 + "p" + ")" * 50 + "/(1-p)").verdict == "correct"
    assert grade("odds.formula", "p/(1-p) " + "+0" * 996).verdict == "correct"
    steps = [f"{n} p/(1-p) = {n} e^a" for n in range(1, 49)]
    answer = "\n".join(["ln(p/(1-p)) = a", *steps, "p = 1/(1+e^-a)"])
    assert grade("sigmoid.derivation", answer).verdict == "correct"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        *(
            (right, "correct")
            for right in (
                "0.881",
                "0.8808",
                "0.880",
                "0.8807",
                "0.88079703",
                ".880797",
                "88.1%",
                "8.81e-1",
            )
        ),
        (repr(lr.sigmoid(2)), "correct"),
        *(
            (wrong, "incorrect")
            for wrong in ("0.9", "0.88", "0.879", "0.8810", "0.8806", "0.880799", "1")
        ),
    ],
)
def test_a_decimal_must_be_rounded_or_truncated_to_three_digits(answer, verdict):
    assert grade("sigmoid.value", answer).verdict == verdict


def test_a_choice_is_read_by_letter_number_or_words():
    part = PARTS["logit.range"]
    letter = model_answer(part, 0)
    number = "abcd".index(letter) + 1
    for answer in (
        letter.upper(),
        f"({letter})",
        f"{number}번",
        "every real number.",
        "모든 실수",
    ):
        assert grade(part.id, answer).verdict == "correct"
    assert [grade(part.id, other).verdict for other in "abcd"].count("incorrect") == 3
    for answer in ("e", "a, b", "a or b", "ab", "ㅁ", ""):
        assert grade(part.id, answer).verdict == "unreadable"


def test_variants_are_the_same_on_every_python():
    choices = [part for part in PARTS.values() if part.kind == "choice"]
    orders = ["".join(model_answer(part, variant) for part in choices) for variant in range(4)]
    assert orders == ["ccaacb", "bbdbaa", "adadac", "daabac"]
    assert grade("odds.dice", "1/5", variant=1).verdict == "correct"
    assert grade("odds.dice", "1/2", variant=1).verdict == "incorrect"


@pytest.mark.parametrize(
    ("part", "function", "first_line"),
    [
        ("sigmoid.derivation", lr.sigmoid, "log(p / (1 - p)) = z"),
        ("bce.derivation", lr.binary_cross_entropy, "L = prod_i"),
    ],
)
def test_the_lessons_own_derivations_pass(part, function, first_line):
    (block,) = (
        text for text in function.__doc__.split("\n\n") if text.strip().startswith(first_line)
    )
    lines = block.splitlines()
    assert grade(part, "\n".join(lines)).verdict == "correct"
    for number, line in enumerate(lines, 1):
        spoilt = [*lines[: number - 1], line.replace(" = ", " = 2 * ", 1), *lines[number:]]
        assert grade(part, "\n".join(spoilt)).first_wrong_line == number


def test_the_steps_of_lesson_4_pass_too():
    text = lr.likelihood.__doc__ + lr.log_likelihood.__doc__
    steps = "\n".join(re.findall(r"^ +(?:log L|L)? ?= (?:prod|sum).*?(?=   |$)", text, re.M))
    assert grade("bce.derivation", steps).feedback.startswith("It is not finished")
    assert grade("bce.derivation", f"{steps}\nBCE = -log L").verdict == "correct"
    assert grade("bernoulli.pmf", "p^y (1 - p)^(1 - y)").verdict == "correct"


def test_no_prompt_holds_an_answer():
    for lang in LANGUAGES:
        text = "".join(
            "".join(Wording(part, 0, Catalogue(lang)).prompt()) for part in PARTS.values()
        )
        for part in PARTS.values():
            if part.kind not in ("choice", "number"):
                for line in part.answer["en"].splitlines():
                    assert line.replace(" ", "") not in text.replace(" ", "")


def test_the_catalogues_are_complete_and_alike():
    def shape(lang):
        return {
            (section, key): {field for _, field, _, _ in Formatter().parse(text) if field}
            for section, texts in SAID[lang].items()
            for key, text in texts.items()
        }

    assert shape("ko") == shape("en")
    for lang in LANGUAGES:
        assert all(shape("en")[key] == fields for key, fields in shape(lang).items())
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("quiz/**/*.py"))
    used = set(re.findall(r'(?:Fault|UnreadableError|SheetError)\(\s*"(\w+)"', source))
    assert used <= {key for _, key in shape("en")}
    for texts in Catalogue("ko").sections.values():
        assert all(re.search(r"[가-힣]|^\W*{\w+}(\W+{\w+})?$", text) for text in texts.values())


def test_a_third_language_is_one_file(tmp_path):
    for package in ("quiz", "logreg_ref"):
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / "quiz/languages/xx.toml").write_text(
        '[feedback]\ncorrect = "Yeps."\n[read.roles]\nis = ["iz"]\n[read.terms]\nodds = ["kvot"]\n'
    )
    typed = "skip\nkvot iz p/(1-p)\n"
    shown = process("quiz", "--lang", "xx", typed=typed, cwd=tmp_path, PYTHONPATH="").stdout
    assert "Yeps." in shown
    assert "Score: 0.25 out of 5" in shown


def test_a_grade_is_frozen_and_bad_arguments_are_refused():
    with pytest.raises(dataclasses.FrozenInstanceError):
        grade("odds.formula", "p").verdict = "correct"
    for arguments, named in [(["odds", "p"], "odds"), (["odds.dice", "1", -1], "-1")]:
        with pytest.raises(ValueError, match=named):
            grade(*arguments)
