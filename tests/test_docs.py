"""The manual's examples run, and show what the product prints. pytest runs its doctests."""

import re
import shlex
import shutil

import pytest

from logreg_ref.figures.svg import draw_svg
from quiz import grade, questions
from quiz.questions import PARTS
from tests.draw_images import IMAGES
from tests.running import ROOT, process

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S
    )


def run(line, folder, typed=""):
    _, _, package, *arguments = shlex.split(line, comments=True)
    arguments, target = (
        (arguments[:-2], arguments[-1]) if ">" in arguments else (arguments, None)
    )
    result = process(package, *arguments, typed=typed, cwd=folder)
    assert result.returncode == 0, (line, result.stderr)
    if target:
        (folder / target).write_text(result.stdout, encoding="utf-8")
    return result.stdout


@EACH_PAGE
def test_commands_run_and_transcripts_are_real(page, tmp_path):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    for line in "".join(blocks(page, "sh")).splitlines():
        runnable = "-- node" not in line or shutil.which("node")
        if line.startswith(("python3 -m logreg_ref", "python3 -m quiz")) and runnable:
            run(line, tmp_path)
    for block in blocks(page, "console"):
        command, shown = block.removeprefix("$ ").split("\n", 1)
        typed = "".join(re.findall(r"^(?:line \d+)?> (.*\n)", shown, re.M))
        output = run(command, tmp_path, typed)
        for piece in shown.split("...\n"):
            assert piece in output


@EACH_PAGE
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_images_are_what_the_product_draws_now():
    assert set(IMAGES) == set(ROOT.glob("docs/images/*"))
    for path, figure in IMAGES.items():
        assert path.read_text(encoding="utf-8") == draw_svg(figure())


def test_every_part_is_listed():
    page = (ROOT / "docs/quiz.md").read_text(encoding="utf-8")
    assert [part for part in PARTS if f"`{part}`" not in page] == []


def test_the_example_of_a_new_part_works(monkeypatch):
    (source,) = blocks(ROOT / "docs/quiz.md", "python")
    part = eval(source.strip().rstrip(","), vars(questions))
    monkeypatch.setitem(PARTS, part.id, part)
    assert grade(part.id, "1/p - 1").verdict == "correct"
