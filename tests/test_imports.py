"""Imports run one way, and never leave the standard library."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from tests.running import ROOT

FOR_LESSONS = {
    *("math", "fractions", "statistics"),
    *("dataclasses", "typing", "collections.abc", "operator", "itertools"),
}


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield resolve_name("." * node.level + (node.module or ""), package)


def test_a_lesson_imports_only_earlier_lessons_and_plain_support():
    lessons = sorted(ROOT.glob("logreg_ref/lesson*.py"))
    assert len(lessons) == 10
    for number, lesson in enumerate(lessons):
        earlier = {f"logreg_ref.{path.stem}" for path in lessons[:number]}
        assert set(imports(lesson)) <= FOR_LESSONS | earlier, lesson


def test_packages_import_only_what_lies_below_them():
    for folder, allowed in [
        ("logreg_ref", ("logreg_ref",)),
        ("quiz", ("logreg_ref", "quiz")),
        ("quiz/notation", ("quiz.notation",)),
    ]:
        for path in (ROOT / folder).rglob("*.py"):
            for name in imports(path):
                standard = name.split(".")[0] in sys.stdlib_module_names
                assert standard or name.startswith(allowed), (path, name)


def test_only_a_command_imports_a_command():
    for path in [*ROOT.glob("logreg_ref/**/*.py"), *ROOT.glob("quiz/**/*.py")]:
        if "cli" not in path.relative_to(ROOT).parts and path.name != "__main__.py":
            assert not [name for name in imports(path) if "cli" in name.split(".")], path


@pytest.mark.parametrize(
    "first_use",
    [
        "from logreg_ref import *; assert Model(0, (1,)).probability([0]) == 0.5",
        "assert {'Model', 'fit', 'sigmoid'} <= set(dir(logreg_ref))",
        "assert logreg_ref.lesson9_newton.newton_step is logreg_ref.newton_step",
        "assert not hasattr(logreg_ref, 'softmax')",
        "import pydoc; assert 'newton_step(model' in pydoc.plain(pydoc.render_doc(logreg_ref))",
    ],
)
def test_the_public_names_are_there_however_they_are_first_used(first_use):
    command = [sys.executable, "-c", f"import logreg_ref; {first_use}"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")
