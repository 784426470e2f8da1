"""A whole class, from the files that come back to the gradebook and the feedback."""

import csv
import io
import json
import os
import re
import sys
import zipfile

import pytest

from quiz.classroom import submissions
from quiz.sets.finding import find_set
from quiz.work import weighing
from tests.quiz import returned
from tests.quiz.returned import EN, KO, WORD, filled, hand_in, zipped
from tests.running import call, flat, process

WRONG = EN.replace("odds.formula: p / (1 - p)", "odds.formula: p")
CLASS = {name: case for name, case in returned.CLASS.items() if not name.endswith(".py")}
CONTENTS = {name: content for name, (content, _, _) in CLASS.items()}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, content in files.items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        with open(name, "wb") as file:
            file.write(content if isinstance(content, bytes) else content.encode())


def rows(*arguments):
    return json.loads(call("quiz", "grade", "--format", "json", *arguments).stdout)


def texts(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


@pytest.mark.parametrize(
    "argument", ["class", "class/*", "cl?ss/**", "canvas.zip", "moodle.zip"]
)
def test_every_submission_gets_its_row(tmp_path, argument):
    hand_in(tmp_path / "class")
    litter = {"__MACOSX/._clean.txt": "\0", ".DS_Store": "\0"}
    canvas = {f"king_LATE_1_2_/{name}".replace("_/", "_"): c for name, c in CONTENTS.items()}
    folders = [f"Ada King_{n}_assignsubmission_file/" for n in range(len(CLASS))]
    moodle = {folder + name: c for folder, (name, c) in zip(folders, CONTENTS.items())}
    write({f"class/{name}": content for name, content in litter.items()})
    write({"canvas.zip": zipped(canvas | litter)})
    write(
        {"moodle.zip": zipped(moodle | litter | dict.fromkeys(folders, ""), zipfile.ZIP_STORED)}
    )
    result = call("quiz", "grade", argument, "--output", "book.csv", "--feedback", "back")
    assert result.returncode == 2
    content = (tmp_path / "book.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbffile,")
    table = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert list(table[0])[-6:-3] == ["bce.value", "variant", "review"]
    assert len(table) == len(os.listdir("back")) == len(CLASS)
    assert not any(re.match("class|canvas|moodle", name) for name in os.listdir("back"))
    for name, (_, score, words) in CLASS.items():
        (row,) = (r for r in table if re.search(rf"(/|_2_){re.escape(name)}($|/)", r["file"]))
        assert row["score"] == ("" if score is None else str(score)), name
        review = re.sub(r"( \| )?this student handed in [^|]*count", "", row["review"])
        review = re.sub(r"( \| )?the sheet has no name[^|]*Moodle", "", review)
        assert words in review if words else review == "", name
    assert sorted(os.listdir()) == ["back", "book.csv", "canvas.zip", "class", "moodle.zip"]


def test_a_named_encoding_is_only_for_the_files_that_need_it():
    write({"a": KO.encode("cp949"), "b": KO, "c": KO.encode("utf-16")})
    assert [row["name"] for row in rows("a", "b", "c", "--encoding", "cp949")] == ["홍길동"] * 3
    assert "ascii" in rows("a", "--encoding", "ascii")[0]["review"]
    assert "no text encoding" in call("quiz", "grade", "b", "--encoding", "nonesuch").stderr


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_names_in_a_zip_that_does_not_state_their_encoding(encoding):
    name = "홍길동.txt".encode(encoding)
    write({"a.zip": zipped({"x" * len(name): EN}).replace(b"x" * len(name), name)})
    assert rows("a.zip", "--encoding", "cp949")[0]["file"] == "a.zip/홍길동.txt"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are Unicode")
def test_a_name_that_the_locale_cannot_write_gets_advice_that_works():
    write({"a.zip": zipped({"홍길동.txt": KO})})
    command = "quiz", "grade", "a.zip", "--feedback", "back"
    refused = process(*command, cwd=".", LC_ALL="C", PYTHONUTF8="0")
    assert refused.returncode == 2
    assert refused.stderr.endswith("set PYTHONUTF8=1\n")
    assert process(*command, cwd=".", LC_ALL="C", PYTHONUTF8="1").returncode == 0


def test_finding_nothing_is_a_fault_and_a_loop_is_not():
    write({"hw [1]/a.txt": EN, "none.zip": zipped({}), "folder.zip": zipped({"Bo/": ""})})
    os.mkdir("hw [1]/bo")
    os.symlink(".", "hw [1]/again")
    os.symlink("loop", "loop")
    assert [row["score"] for row in rows("hw [1]", "hw [1]/*.txt")] == [5, None, 5]
    found = rows("*.doc", "none.zip", "folder.zip", "absent.txt", "loop")
    assert [(row["score"], row["parts"], row["variant"]) for row in found] == [
        (None, {}, None)
    ] * 5


def test_a_zip_has_limits_and_a_bad_entry_costs_only_itself(monkeypatch):
    damaged = zipped({"a": EN, "b": WRONG}, zipfile.ZIP_STORED).replace(b"Ada", b"Eve", 1)
    write({"damaged.zip": damaged, "cut.zip": damaged[:500], "bz.zip": zipped({"a": EN}, 12)})
    write({"bomb.zip": zipped({"a": bytes(20_000_000), "b": EN})})
    found = rows("damaged.zip", "cut.zip", "bz.zip", "bomb.zip")
    assert [row["score"] for row in found] == [None, 4.75, None, None, None, 5]
    for row, words in zip(found, ["damaged", "", "unpack", "compression", "1 MB", ""]):
        assert words in row["review"]
    many = zipped({str(n): "" for n in range(submissions.MAX_ENTRIES + 1)})
    write({"many.zip": many, "inner.zip": zipped({"a.zip": many, "b": EN})})
    assert ["5,000 entries" in row["review"] for row in rows("many.zip", "inner.zip")] == [
        1,
        1,
        0,
    ]
    monkeypatch.setattr(submissions, "MAX_UNPACKED", 1_000_000)
    assert "1 MB unpacked" in rows("bomb.zip")[0]["review"]


def test_feedback_is_in_the_language_of_the_sheet_and_holds_no_path(tmp_path):
    korean = KO.replace("odds.formula: p / (1 - p)", "odds.formula: so q")
    sheets = {
        "en": WRONG + "# 어렵다\n",
        "stated": re.sub(r"(?m)^#.*\n", "", korean),
        "stored": korean.replace("lang: ko\n", ""),
        "stored_en": WRONG.replace("lang: en\n", ""),
        "copied": call("quiz", "solutions").stdout,
        "newer": KO.replace("format: 1", "format: 2"),
        "word": WORD,
    }
    write({f"private/{name}.txt": content for name, content in sheets.items()})
    for lang, words in [("en", "Word file"), ("ko", "Word 파일")]:
        paths = tmp_path / "private", tmp_path / "private/absent.txt"
        call("quiz", "grade", *paths, "--feedback", lang, "--lang", lang)
        back = {name[: -len("-feedback.txt")]: t for name, t in texts(tmp_path / lang).items()}
        assert set(back) == {*sheets, "absent"}
        assert "Score: 4.75" in back["en"] == back["stored_en"]
        assert "채점하지 않은 말" in back["stated"] == back["stored"]
        assert "새로운 형식" in back["newer"]
        assert words in back["word"]
        assert "solutions" not in back["copied"]
        assert not re.search(f"private|{tmp_path.name}", "".join(back.values()))


def test_no_name_leads_outside_the_folder_or_onto_another(tmp_path):
    names = [
        "../../a.txt",
        "/a.txt",
        "..\\..\\a.txt",
        "C:a",
        "A.txt",
        "a.md",
        "CON",
        "..",
        "가" * 300,
    ]
    sheets = {name: filled(name=f"../{n}") for n, name in enumerate(names)}
    write({"in/c.zip": zipped(sheets), "in/ada/sheet.txt": EN, "in/bo/sheet.txt": KO})
    assert call("quiz", "grade", "in/c.zip", "in/*/*.txt", "--feedback", "x/y").returncode == 0
    back = texts(tmp_path / "x/y")
    assert len({name.lower() for name in back}) == len(set(back.values())) == len(names) + 2
    assert back["bo_sheet-feedback.txt"].startswith("홍길동")
    assert (sorted(os.listdir()), os.listdir("x")) == (["in", "x"], ["y"])


@pytest.mark.parametrize("command", [["sheet"], ["solutions"], ["grade", "a.txt"]])
def test_output_replaces_nothing_unasked(tmp_path, command):
    write({"a.txt": KO, "out.txt": "mine"})
    command = [*command, "--lang", "ko"]
    result = call("quiz", *command, "--output", "out.txt")
    assert (result.returncode, texts(tmp_path)["out.txt"]) == (2, "mine")
    assert "--force" in result.stderr
    assert call("quiz", *command, "--output", "out.txt", "--force").returncode == 0
    assert texts(tmp_path) == {"a.txt": KO, "out.txt": call("quiz", *command).stdout}


def test_grading_again_spares_edited_feedback_and_skips_our_own_files(tmp_path):
    write({"class/a.txt": EN, "class/b.txt": EN, "class/back/b-feedback.txt": "Well done"})
    command = "grade", "class", "--feedback", "class/back", "--output", "class/book.json"
    assert call("quiz", *command).returncode == 2
    assert texts(tmp_path / "class/back") == {"b-feedback.txt": "Well done"}
    for _ in range(2):
        assert call("quiz", *command, "--force").returncode == 0
        assert len(json.loads((tmp_path / "class/book.json").read_text())) == 2
    result = call("quiz", "grade", "class/a.txt", "--output", "class/a.txt", "--force")
    assert (result.returncode, (tmp_path / "class/a.txt").read_text()) == (2, EN)


def test_the_summary_counts_verdicts_and_names_misconceptions():
    answers = ["p/(1-p)", "p", "1 * p", "(1-p)/p", "p/(", ""]
    write(
        {
            f"c/{n}": EN.replace("formula: p / (1 - p)", f"formula: {a}")
            for n, a in enumerate(answers)
        }
    )
    write({"c/word": WORD})
    summary = flat(call("quiz", "grade", "c", "--format", "summary").stdout)
    assert summary.startswith("Submissions: 7. Graded: 6. Could not be read: 1.")
    assert "right wrong unreadable blank odds.meaning 6 0 0 0 odds.formula 1 3 1 1" in summary
    assert "misconceptions odds.formula, probability: 2 That is the probability" in summary
    assert "word: this is a Word file" in summary
    for lang in ("en", "ko"):
        keys = [
            r["parts"]["odds.formula"]["misconception"] for r in rows("c", "--lang", lang)[:6]
        ]
        assert keys == [None, "probability", "probability", "against", None, None]


def test_gradescope_results():
    write({"a": KO.replace("formula: p / (1 - p)", "formula: p"), "b": WORD})
    results = json.loads(call("quiz", "grade", "a", "--format", "gradescope").stdout)
    tests = results["tests"]
    assert [test["name"] for test in tests] == list(find_set().parts)
    assert results["score"] == 4.75 == pytest.approx(sum(test["score"] for test in tests))
    assert sum(test["max_score"] for test in tests) == pytest.approx(5)
    assert "틀린 식" in tests[1]["output"]
    unread = call("quiz", "grade", "b", "--format", "gradescope")
    assert (unread.returncode, json.loads(unread.stdout)["score"]) == (2, 0)
    assert "Word file" in json.loads(unread.stdout)["output"]
    both = call("quiz", "grade", "b", "a", "--format", "gradescope")
    assert (both.returncode, json.loads(both.stdout)["tests"]) == (0, tests)


def test_a_fault_in_the_grader_costs_one_answer(monkeypatch):
    def examine(part, answer, variant, real=weighing.examine):
        return real(part, answer, variant) if answer != "p/(1-p) + 0" else 1 / 0

    monkeypatch.setattr(weighing, "examine", examine)
    write({"a": EN.replace("formula: p / (1 - p)", "formula: p/(1-p) + 0")})
    (row,) = rows("a")
    assert (row["score"], row["review"]) == (4.75, "an answer could not be read: odds.formula")
    assert "a person must mark it" in row["parts"]["odds.formula"]["feedback"]
