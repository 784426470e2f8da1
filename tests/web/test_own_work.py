"""In the page, what a learner sees is what they hand in, and it is nobody else's."""

import json
from html import escape
from random import Random

from playwright.sync_api import expect

from quiz.sets.finding import find_set
from quiz.work.parsing import parse
from tests.running import DATA, call
from tests.web.browsing import one_file, served
from tests.web.driving import (
    BOTH_WAYS,
    NEEDS_A_BROWSER,
    answer,
    box,
    downloaded,
    form,
    graded,
    load,
    opened,
    press,
    reply,
    score_on,
)

pytestmark = NEEDS_A_BROWSER
S = "sigmoid.derivation"
BEGUN = "ln(p/(1-p)) = a\np/(1-p) = e^a"
WHOLE = f"{BEGUN}\np = e^a/(1+e^a)"


def sign(page, name):
    form(page, "_hand_in").locator("#_name").fill(name)


@BOTH_WAYS
def test_a_hinted_line_ends_the_attempt_and_keeps_what_was_typed(tabs, way, tmp_path):
    with way(tmp_path) as address:
        page = opened(tabs, address)
        box(page, S).fill(BEGUN)  # and never checked
        part = form(page, S)
        press(part, "Hint")
        press(part, "Show that line, and end my attempt")
        reply(page, "Cancel")
        expect(part.locator("textarea")).to_be_editable()
        expect(part.locator(".help code")).to_have_count(0)
        press(part, "Show that line, and end my attempt")
        reply(page, "Show it")
        expect(part.locator(".help code")).to_have_text("p = e^a (1 - p)")
        expect(part.locator("output")).to_contain_text("Not finished")
        expect(part.locator("textarea")).not_to_be_editable()
        earned = score_on(page)
        answer(page, f"{S}:practice", WHOLE, "correct")
        assert 0 < earned == score_on(page)

        answer(page, "odds.dice", "7", "incorrect")
        answer(page, "odds.dice", "1/2", "correct")
        answer(page, "odds.formula", "p/(1-p)", "correct")
        answer(page, "odds.formula", "p", "incorrect")
        missed = form(page, "_hand_in").locator(".missed li")
        expect(missed).to_have_count(2)
        missed.first.get_by_role("link", name="Practise").click()
        practice = page.locator('#_practice [id="odds.dice:practice"] .prompt')
        expect(practice).to_contain_text("The winning faces are")
        assert practice.inner_text() != form(page, "odds.dice").locator(".prompt").inner_text()

        sheet = downloaded(page)
        text = sheet.read_text("utf-8")
        assert f"\nended: {S}\nmissed: odds.dice, {S}\n" in text
        assert "odds.formula: p\n" in text
        assert "e^a/(1+e^a)" not in text
        assert round(graded(sheet)["score"], 2) == score_on(page)


@BOTH_WAYS
def test_loading_asks_first_and_it_and_starting_afresh_can_be_undone(tabs, way, tmp_path):
    sheet = tmp_path / "review.txt"
    sheet.write_text(
        "format: 1\nvariant: 0\nrevealed: odds.dice\nodds.dice: 1/2\nodds.formula: p/(1-p)\n"
    )
    with way(tmp_path) as address:
        page = opened(tabs, address)
        answer(page, S, WHOLE, "correct")
        box(page, "gradient.sigmoid").fill("p(1-p)")
        load(page, sheet)
        reply(page, "Cancel")
        expect(box(page, S)).to_have_value(WHOLE)
        load(page, sheet)
        reply(page, "Replace")
        expect(box(page, S)).to_have_value("")
        expect(form(page, S).locator("output")).to_be_empty()
        expect(box(page, "gradient.sigmoid")).to_have_value("p(1-p)")  # it is of another set
        expect(form(page, "odds.dice").locator("output")).to_contain_text("earns nothing")
        page.reload()
        press(form(page, "_hand_in"), "Undo")
        expect(form(page, S).locator("output")).to_have_attribute("data-verdict", "correct")
        earned = score_on(page)
        press(form(page, "_hand_in"), "Start afresh")
        assert score_on(page) == 0
        press(form(page, "_hand_in"), "Undo")
        assert score_on(page) == earned > 0
        sheet.write_text("format: 1\nvariant: 3\nodds.formula: p\n")
        load(page, sheet)
        expect(page.locator("#_notice")).to_contain_text("variant 3")


def test_a_mark_never_stands_beside_another_text(tabs, tmp_path):
    with served(tmp_path) as address:
        page = opened(tabs, address)
        second = opened(tabs, address)
        output = answer(page, "odds.formula", "p/(1-p)", "correct").locator("output")
        box(second, "odds.formula").fill("p")
        expect(box(page, "odds.formula")).to_have_value("p")
        expect(output).to_be_empty()

        held = []
        page.route("**/?token=*", lambda route: held.append(route))
        box(page, "odds.formula").fill("p/(1-p)")
        box(page, "odds.formula").press("Enter")
        box(page, "odds.formula").fill("1-p")
        assert any(route.request.post_data_json["action"] == "check" for route in held)
        page.unroute_all()  # the replies now come, late
        expect(page.locator('[id="odds.formula"] .reading')).to_contain_text("1−p")
        assert score_on(page) == 0
        expect(output).to_be_empty()

        answer(page, "odds.dice", "1/2\n2026-10-05", "correct")
        assert round(graded(downloaded(page))["score"], 2) == score_on(page) > 0


@BOTH_WAYS
def test_a_second_student_does_not_inherit_the_firsts_homework(tabs, way, tmp_path):
    with way(tmp_path, "--questions", "review", "--variant", 4) as address:
        page = opened(tabs, address)
        expect(page.locator("main")).to_contain_text("Variant 4")
        answer(page, "odds.formula", "p/(1-p)", "correct")
        press(form(page, "_hand_in"), "Download the sheet")
        expect(page.locator("#_notice")).to_contain_text("Type your name")
        sign(page, "Ada")
        page.reload()
        expect(page.locator("dialog")).to_contain_text("by Ada")
        page.keyboard.press("Escape")
        expect(page.locator('[name="odds.formula"]')).to_have_value("")
        reply(page, "Yes, carry on")
        expect(box(page, "odds.formula")).to_have_value("p/(1-p)")

        page.reload()
        reply(page, "No, I am someone else")
        assert (
            graded(downloaded(page, within=page.locator("dialog")), "review")["name"] == "Ada"
        )
        reply(page, "Delete for good")
        sign(page, "Bo")
        row = graded(downloaded(page), "review")
        assert (row["name"], row["score"], row["variant"]) == ("Bo", 0, 4)
        expect(page.get_by_role("button", name="Undo")).to_be_hidden()

        box(page, "odds.formula").fill("p/(1-p)")
        press(form(page, "_hand_in"), "Start afresh")
        press(form(page, "_hand_in"), "Clear this computer")
        reply(page, "Delete for good")
        expect(page.locator("#_notice")).to_contain_text("no longer holds")
        stored = page.evaluate("JSON.stringify(localStorage)")
        assert not any(text in stored for text in ("Ada", "Bo", "p/(1-p)"))


def homework(path, number, *options):
    right, *wrong = options
    mistakes = ", ".join(f"{{ answer = '{each}', why = 'No.' }}" for each in wrong)
    path.write_text(
        "format = 1\nid = 'mine'\ntitle = 'Week 1'\n[[question]]\ntitle = 'One'\n"
        f"[[question.part]]\nid = 'pick'\nkind = 'choice'\nprompt = 'Which?'\n"
        f"answer = '{right}'\nmistakes = [{mistakes}]\n"
        f"[[question.part]]\nid = 'twice'\nkind = 'number'\nprompt = 'Double {number}.'\n"
        f"answer = '2 * {number}'\n"
    )
    return "--questions", path


def test_a_reissue_keeps_only_the_answers_that_mean_the_same(tabs, tmp_path):
    path = tmp_path / "set.toml"
    with one_file(tmp_path, *homework(path, 3, "Red", "Green", "Blue")) as address:
        page = opened(tabs, address)
        page.get_by_role("radio", name="Green").check()
        box(page, "twice").fill("6")
        sign(page, "Ada")
        sheet = downloaded(page)
    with one_file(tmp_path, "--force", *homework(path, 4, "Green", "Red", "Blue")):
        page.reload()
        reply(page, "Yes, carry on")
        for _ in ("from the browser's storage", "from the sheet"):
            expect(form(page, "pick").get_by_role("radio", name="Green")).to_be_checked()
            expect(box(page, "twice")).to_have_value("")
            expect(form(page, "twice").locator(".offer pre")).to_have_text("6")
            assert score_on(page) == 0.5
            press(form(page, "_hand_in"), "Start afresh")
            load(page, sheet)
            expect(page.locator("#_notice")).to_contain_text("beside its box: twice")
    with one_file(tmp_path, "--force", *homework(path, 4, "Pink", "Red", "Blue")):
        page.reload()
        reply(page, "Yes, carry on")
        expect(form(page, "pick").locator(".offer")).to_contain_text("It was:Green")
        expect(page.locator("input:checked")).to_have_count(0)


def test_the_course_and_a_homework_are_kept_apart(tabs, tmp_path):
    (tmp_path / "homework").mkdir()
    with (
        one_file(tmp_path) as course,
        one_file(tmp_path / "homework", "--questions", "review") as own,
    ):
        page = opened(tabs, course)
        press(form(page, "odds.formula"), "Show the solution")
        reply(page, "Show it")
        page.goto(own)
        answer(page, "odds.formula", "p/(1-p)", "correct")
        assert score_on(page) == 0.25


@BOTH_WAYS
def test_what_the_first_format_stored_opens_whole(tabs, way, tmp_path):
    stored = (DATA / "released/browser_storage.json").read_text("utf-8")
    with way(tmp_path) as address:
        page = opened(tabs, address)
        page.evaluate(
            "all => { localStorage.clear(); Object.assign(localStorage, all) }",
            json.loads(stored),
        )
        page.reload()
        expect(box(page, "odds.formula")).to_have_value("p/(1-p)")
        expect(form(page, "odds.formula").locator(".offer pre")).to_have_text("p")
        expect(box(page, S)).to_have_value(WHOLE)
        expect(box(page, "gradient.sigmoid")).to_have_value("p(1-p)")
        expect(page.locator('[name="odds.meaning"]:checked')).to_have_count(1)
        expect(page.locator("#_hand_in")).to_contain_text("right: 1 of 8")
        sheet = downloaded(page)
        assert graded(sheet)["name"] == "Ada"
        assert "\nrevealed: logit.formula\n" in sheet.read_text("utf-8")
        press(form(page, "odds.formula"), "Put it in the box")
        expect(box(page, "odds.formula")).to_have_value("p")
        expect(form(page, "odds.formula").locator(".offer pre")).to_have_text("p/(1-p)")


def test_work_can_be_downloaded_when_python_never_loads(tabs, tmp_path):
    call("quiz", "web", "--output", tmp_path / "course.html", "--runtime", "missing")
    page = opened(tabs, (tmp_path / "course.html").as_uri())
    expect(page.locator("#_status")).to_contain_text("could not be fetched")
    box(page, S).fill(WHOLE)
    box(page, "_odds").fill("def odds(p):\n    return p / (1 - p)")
    assert graded(downloaded(page))["score"] > 0
    assert "return p / (1 - p)" in downloaded(page, "Download the code").read_text()


def test_the_page_works_in_a_sandboxed_frame(tabs, tmp_path):
    with one_file(tmp_path, "--questions", "review"):
        inner = escape((tmp_path / "course.html").read_text("utf-8"))
        outer = tmp_path / "site.html"
        outer.write_text(
            f'<meta charset="utf-8"><iframe sandbox="allow-scripts" height="600" '
            f'srcdoc="{inner}"></iframe>',
            "utf-8",
        )
        frame = opened(tabs, outer.as_uri()).frame_locator("iframe")
        part = frame.locator('[id="odds.formula"]')
        part.locator("textarea").fill("p")
        press(part, "Check")
        expect(part.locator("output")).to_have_attribute("data-verdict", "incorrect")
        press(part, "Show the solution")
        reply(frame, "Show it")
        expect(part.locator(".help")).to_contain_text("Solution:")
        press(frame, "Menu")
        frame.get_by_role("link", name="Your work").click()
        frame.locator("#_name").fill("Ada")
        press(frame, "Download the sheet")
        assert "odds.formula: p\n" in frame.locator("#_notice textarea").input_value()


TEXTS = {
    "odds.formula": [
        "p/(1-p)",
        "p",
        "",
        "# p/(1-p)",
        "p/(1-p)\nThanks",
        "p/(1-p\nodds.dice: 1/2",
    ],
    "odds.dice": [
        "1/2",
        "2",
        "1/2\n2026-10-05",
        "name: Bo\n0.5",
        " 0.5 ",
        "1/2\u2028bce.value: 7",
    ],
    S: [BEGUN, WHOLE, f"{BEGUN}\np = e^a", f"\n{WHOLE}\n\n# done", "p = 1/(1+e^-a)"],
}


@BOTH_WAYS
def test_the_screen_the_sheet_and_grade_always_agree(tabs, way, tmp_path):
    draw = Random(33)
    with way(tmp_path) as address:
        page = opened(tabs, address)
        sheets = [downloaded(page)]

        def edit(id_):
            if box(page, id_).is_editable():
                box(page, id_).fill(draw.choice(TEXTS[id_]))

        def check(id_):
            edit(id_)
            box(page, id_).press("Control+Enter")

        def load_one(_):
            page.locator("#_notice").evaluate("notice => notice.replaceChildren()")
            load(page, draw.choice(sheets))
            page.wait_for_selector("dialog, #_notice p")
            if page.locator("dialog").count():
                reply(page, "Replace")
            expect(page.locator("#_notice")).to_contain_text("loaded")

        for step in range(12 if way is served else 4):
            for action in draw.choices([edit, check, load_one], [3, 4, 1], k=4):
                action(draw.choice(list(TEXTS)))
            if step % 3 == 2:
                page.reload()
            sheets.append(downloaded(page))
            row = graded(sheets[-1])
            assert round(row["score"], 2) == score_on(page)
            on_sheet = parse(sheets[-1].read_text("utf-8"), find_set("course"))
            for id_ in TEXTS:
                lines = [line.strip() for line in box(page, id_).input_value().splitlines()]
                assert all(line in on_sheet.text for line in lines)
                assert set(on_sheet.value(id_).splitlines()) <= set(lines)
                verdict = form(page, id_).locator("output").get_attribute("data-verdict")
                assert verdict is None or (verdict == "correct") == (
                    row["parts"][id_]["credit"] == 1
                )
