"""The one file holds what its page needs, and nothing of the teacher's."""

import io
import json
import re
import shutil
import subprocess
import tomllib
import zipfile
from base64 import b64decode

import pytest

from logreg_ref.porting.marking import EXERCISES
from logreg_ref.tutorial.figures import LIVE_FIGURES
from logreg_ref.tutorial.lessons import all_lessons
from quiz.sets.finding import BUILT_IN, text_of_set
from quiz.web.packing import SHIPPED_SETS, packed, without_comments
from tests.running import PYTHON, ROOT, call, process

HOMEWORK = """\
# SECRET: the exam asks this again.
format = 1
id = 'mine'
title = 'Sheet #1'  # SECRET
[[question]]
title = 'Odds'
[[question.part]]
id = 'two'
kind = 'number'
prompt = 'What is 1 + 1?'
answer = '2'
"""
ODD_VALUES = r'''
"a.b" = { "" = [[1, -0.0], [1e300, inf, true], []], c = {} }
when = [1979-05-27T07:32:00Z, 1979-05-27, 07:32:00.5]
literal = '\frac # "σ" 😀'
lines = """
# not a comment\u007f\u0000\t\u2028\\"""
'''
STRAYS = (
    "quiz/ada.txt",
    "quiz/exam.toml",
    "quiz/questions/exam.toml",
    "quiz/languages/exam.toml",
    "quiz/web/answers_of_ada.py",
    "quiz/grade.py",
    "logreg_ref/sigmoid.py",
    "logreg_ref/lesson2_mine.py",
    "logreg_ref/lesson12_exam.py",
    "logreg_ref/porting/mine.txt",
)


def backend_of(path):
    settings = re.search(r'id="_backend">(.*?)</script>', path.read_text("utf-8"))[1]
    return json.loads(settings)


@pytest.fixture
def littered(tmp_path):
    """A copy of both packages, in which a teacher has saved other files."""
    for package in ("quiz", "logreg_ref"):
        shutil.copytree(ROOT / package, tmp_path / package)
    for name in STRAYS:
        (tmp_path / name).write_text(HOMEWORK if "questions" in name else "# SECRET\n")
    return tmp_path


def write_in(folder, *options):
    return process("quiz", "web", "--output", "page.html", *options, cwd=folder, PYTHONPATH="")


def test_stray_files_and_comments_are_left_out(littered):
    written = write_in(littered, "--questions", "quiz/questions/exam.toml")
    assert (written.returncode, len(written.stdout.splitlines())) == (0, 1)
    backend = backend_of(littered / "page.html")
    assert b64decode(backend["packages"]) == packed("en")
    assert "SECRET" not in (littered / "page.html").read_text("utf-8")
    assert tomllib.loads(json.loads(backend["course"])[2]) == tomllib.loads(HOMEWORK)


def test_a_stray_file_is_not_taken_for_a_lesson(littered):
    assert write_in(littered).returncode == 0
    assert "SECRET" not in (littered / "page.html").read_text("utf-8")
    shown = process("logreg_ref", "lesson", 2, cwd=littered, PYTHONPATH="")
    assert shown.stdout == process("logreg_ref", "lesson", 2).stdout


def test_homework_cannot_take_parts_from_a_set_that_is_left_out(littered):
    borrowing = HOMEWORK.partition("kind")[0] + "from = 'exam'\n"
    (littered / "set.toml").write_text(borrowing)
    refused = write_in(littered, "--questions", "set.toml")
    assert refused.returncode == 2
    assert "'from'" in refused.stderr
    assert not (littered / "page.html").exists()


@pytest.mark.parametrize("name", [*BUILT_IN, None])
def test_toml_means_the_same_without_its_comments(name):
    toml = text_of_set(name) if name else ODD_VALUES
    assert repr(tomllib.loads(without_comments(toml))) == repr(tomllib.loads(toml))


def test_the_packed_files_are_enough_and_unchanged(tmp_path):
    assert SHIPPED_SETS == BUILT_IN
    with zipfile.ZipFile(io.BytesIO(packed("en"))) as archive:
        archive.extractall(tmp_path)
        names = archive.namelist()
    for name in names:
        assert (tmp_path / name).read_bytes() == (ROOT / name).read_bytes()
    lessons = [name for name in names if name.startswith("logreg_ref/lesson")]
    assert len(lessons) == len(all_lessons())
    languages = {path.name for path in (ROOT / "quiz/languages").glob("*.toml")}
    assert languages == {path.name for path in (tmp_path / "quiz/languages").glob("*.toml")}

    sources = dict.fromkeys(EXERCISES, "") | {"odds": "def odds(p):\n    return p"}
    requests = [
        {"action": "read", "part": "odds.formula", "answer": "p/(1-p)"},
        {"action": "exercise", "name": "odds", "sources": sources},
    ]
    for name, figure in LIVE_FIGURES.items():
        values = [slider.start for slider in figure.sliders]
        requests.append({"action": "figure", "name": name, "values": values})
    program = (
        "import sys; from quiz.web.handler import handler_for; "
        "print(*map(handler_for(sys.argv[1]), sys.argv[2:]), sep='\\n')"
    )
    command = [PYTHON, "-E", "-S", "-c", program, '["ko", 0, ""]', *map(json.dumps, requests)]
    replies = subprocess.check_output(command, cwd=tmp_path).splitlines()
    assert [json.loads(reply).get("error") for reply in replies] == [None] * len(requests)


def test_no_page_replaces_another_without_force(tmp_path):
    lessons = tmp_path / "lessons.html"
    course = tmp_path / "course.html"
    assert call("logreg_ref", "--html", lessons, "lesson", 1).returncode == 0
    assert call("quiz", "web", "--output", course).returncode == 0
    before = lessons.read_bytes(), course.read_bytes()
    for refused in (
        call("quiz", "web", "--output", lessons),
        call("quiz", "web", "--output", course, "--questions", "calculus"),
        call("logreg_ref", "--html", course, "lesson", 1),
    ):
        assert refused.returncode == 2
        assert "--force" in refused.stderr
    assert (lessons.read_bytes(), course.read_bytes()) == before
    assert call("quiz", "web", "--output", lessons, "--force").returncode == 0
