"""The page's screens: finding one's way, the quiz, the keyboard, and who can read them."""

import socket
from itertools import product

import pytest
from playwright.sync_api import expect

from logreg_ref.tutorial.figures import LIVE_FIGURES
from quiz.marking.examine import model_answer
from quiz.sets.finding import find_set
from tests.running import ROOT, call
from tests.web.browsing import eventually, served
from tests.web.driving import (
    BOTH_WAYS,
    NEEDS_A_BROWSER,
    answer,
    box,
    form,
    opened,
    press,
    reply,
)

pytestmark = NEEDS_A_BROWSER
AXE = ROOT / ".browser/node_modules/axe-core/axe.min.js"
S = "sigmoid.derivation"
SLIP = "ln(p/(1-p)) = a\n\np/(1-p) = e^a\np = e^a - p e^a\np - p e^a = e^a\np = e^a/(1-e^a)"

# A formula is cut off if it reaches beyond the block that holds it, or if it has to scroll.
CUT_OFF = """() => [...document.querySelectorAll("math")].filter((math) => {
    const own = math.getBoundingClientRect();
    const block = math.closest("p, .derivation, .card, main").getBoundingClientRect();
    const holder = math.closest(".overlong");
    const scrolls = holder && holder.scrollWidth > holder.clientWidth + 1;
    return own.width && (own.left < block.left - 1 || own.right > block.right + 1 || scrolls);
}).map((math) => math.textContent)"""
# These are the texts outside code and formulas that have English words, and no Korean.
ENGLISH_PROSE = """() => {
    const texts = [...document.querySelectorAll("nav, main > section:not([hidden])")].flatMap((each) =>
        [...each.querySelectorAll(":not(pre, pre *, code, math, math *, textarea, .lines *)")]
            .flatMap((element) => [...element.childNodes].filter((node) => node.nodeType === 3)));
    const isEnglish = (text) => /[A-Za-z]{3,} [a-z]{2,}/.test(text) && !/[가-힣]/.test(text);
    return texts.map((node) => node.data).filter(isEnglish);
}"""
# This moves a figure's first slider, and gives the figure's height and the slider's place in it.
LAYOUT_AT = """(form, share) => new Promise((resolve) => {
    const slider = form.querySelector("input");
    const top = (element) => element.getBoundingClientRect().top;
    new MutationObserver(() => resolve(`${form.offsetHeight} ${Math.round(top(slider) - top(form))}`))
        .observe(form.querySelector(".values"), { childList: true });
    slider.value = Number(slider.min) + share * (slider.max - slider.min);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
})"""
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 150)} ${each.nodes[0].failureSummary}`)"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with served(tmp_path_factory.mktemp("page")) as found:
        yield found


def with_every_kind_of_reply(page):
    press(answer(page, S, SLIP, "incorrect"), "Hint")
    answer(page, "odds.inverse", "o/(1+", "unreadable")
    answer(page, "_sigmoid", "def sigmoid(z):\n    return 1 / (1 + math.exp(-z))", "correct")
    answer(page, "_odds", "def odds(p):\n    return p", "incorrect")
    press(form(page, "bce.derivation"), "Show the solution")
    reply(page, "Show it")


def screens_of(page):
    return page.evaluate("[...document.querySelectorAll('main > section')].map((s) => s.id)")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_axe_finds_no_serious_fault_on_any_screen(tabs, address, scheme, width):
    page = opened(tabs, address)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate(AXE.read_text("utf-8"))
    with_every_kind_of_reply(page)
    for screen in screens_of(page):
        form(page, screen)
        assert page.evaluate(SERIOUS) == [], screen
    press(form(page, "odds.dice"), "Show the solution")
    expect(page.locator("dialog")).to_be_visible()
    assert page.evaluate(SERIOUS) == []


def test_no_formula_is_cut_off_at_any_width(tabs, address, tmp_path):
    call("logreg_ref", "--html", tmp_path / "lessons.html")
    course = opened(tabs, address)
    with_every_kind_of_reply(course)
    expect(course.locator('[id="bce.derivation"] .help math').first).to_be_visible()
    for page in (course, opened(tabs, (tmp_path / "lessons.html").as_uri())):
        page.evaluate(
            """for (const each of document.querySelectorAll("section, .ours, .yours, details")) {
                Object.assign(each, { hidden: false, open: true });
            }"""
        )
        for width in (320, 375, 641, 768, 896, 1024, 1280, 1920):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(CUT_OFF) == [], width
            assert page.evaluate("document.documentElement.scrollWidth") == width
    page.set_viewport_size({"width": 100, "height": 800})
    assert page.evaluate(CUT_OFF), "the check must notice formulas that cannot fit"


def test_the_way_through_the_lessons(tabs, address):
    page = opened(tabs, address)
    page.get_by_role("link", name="Start the course").click()
    page.get_by_role("link", name="Next Odds").click()
    expect(page).to_have_title("Lesson 1. Odds · Logistic regression")
    lesson = page.locator("#lesson1")
    for unwanted in ("import ", "Next: lesson", "odds.formula", "python3"):
        assert unwanted not in lesson.inner_text()
    press(lesson, "Write it yourself")
    expect(lesson.locator(".ours")).to_be_hidden()
    lesson.get_by_role("link", name="Next Logit").scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    lesson.get_by_role("link", name="Next Logit").click()
    expect(page.locator("#lesson2 h1")).to_be_in_viewport()
    page.go_back()
    expect(lesson.get_by_role("link", name="Next Logit")).to_be_in_viewport()
    assert page.evaluate("scrollY") == place > 1000
    press(page, "Menu")
    expect(page.locator("nav .done")).to_have_text(["0Preview"])
    page.get_by_role("link", name="Logistic regression").click()
    expect(page.get_by_role("link", name="Continue: Odds")).to_be_visible()


def test_marks_stand_beside_the_lines_and_stay_while_another_is_mended(tabs, address):
    page = opened(tabs, address)
    part = answer(page, S, SLIP, "incorrect")
    expect(page.locator("#lesson2 .switch .derivation")).to_be_hidden()
    expect(part.locator("output")).to_contain_text("Line 5 is wrong")
    expect(part.locator("output")).to_contain_text("A line marked ↳ follows from the slip")
    expect(part.locator(".verdict")).to_be_in_viewport()
    marks = "lines => lines.map((line) => line.getAttribute('data-mark'))"
    lines = part.locator(".lines > div")
    assert lines.evaluate_all(marks) == ["true", None, "true", "true", "false", "follows"]
    box(page, S).fill(SLIP.replace("p - p e^a = e^a", "p + p e^a = e^a\n"))
    assert lines.evaluate_all(marks) == ["true", None, "true", "true", None, None, "follows"]
    expect(part.locator("output")).to_be_empty()
    press(part, "Hint")
    expect(part.locator(".help")).to_be_in_viewport(ratio=0.9)
    link = answer(page, "odds.inverse", "o", "incorrect").get_by_role("link")
    for _ in range(2):  # the second time, the address does not change
        link.click()
        expect(page.locator("#lesson1-probability_from_odds")).to_be_in_viewport()
    box(page, "odds.formula").fill("p")
    for key in "/(":
        press(page.locator('[id="odds.formula"]'), key)
    expect(box(page, "odds.formula")).to_have_value("p/(")


def test_a_hint_names_the_slip_that_it_passes_over_and_goes_when_the_working_has_changed(
    tabs, address
):
    page = opened(tabs, address)
    part = answer(page, S, SLIP, "incorrect")
    press(part, "Hint")
    expect(part.locator(".help")).to_contain_text("Line 5 is wrong, so this hint goes on")
    answer(page, S, SLIP.replace("p - p", "p + p"), "incorrect")
    expect(part.locator(".help")).to_be_empty()
    press(part, "Hint")
    press(part, "Show that line, and end my attempt")
    reply(page, "Show it")
    expect(part.locator(".help")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator(f'[name="{S}:practice"]')).to_be_focused()


def test_the_foot_of_a_lesson_leads_to_what_is_left_and_a_tab_survives_a_reload(tabs, address):
    page = opened(tabs, address)
    for part in find_set().questions[0].parts:
        if part.is_choice:
            form(page, part.id).locator(f"[value={model_answer(part, 0)}]").check()
        else:
            box(page, part.id).fill(model_answer(part, 0))
    tally = page.locator("#lesson1 .tally")
    expect(tally).to_contain_text("4 of 5")
    tally.get_by_role("link").click()
    expect(page.locator("#_odds textarea")).to_be_in_viewport()
    answer(page, "_odds", "def odds(p):\n    return p / (1 - p)", "correct")
    expect(tally).to_have_text("You have done everything in this lesson.", use_inner_text=True)
    form(page, "lesson1")
    page.reload()
    expect(page.locator("#_odds .verdict")).to_be_visible()


def test_a_reload_keeps_the_readers_place_below_their_marks(tabs, address):
    page = opened(tabs, address)
    answer(page, "logit.formula", "p", "incorrect")
    answer(page, S, SLIP, "incorrect")
    figure = form(page, "lesson2").locator(".live")
    figure.evaluate("figure => figure.scrollIntoView()")
    top = figure.bounding_box()["y"]
    eventually(lambda: page.evaluate("history.state?.block > 10"))
    page.reload()
    expect(page.locator(f'[id="{S}"] .reading math').first).to_be_attached()
    expect(page.locator('[id="logit.formula"] .reading math')).to_be_attached()
    assert figure.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_function_that_waits_for_another_leads_to_it(tabs, address):
    page = opened(tabs, address)
    waiting = answer(page, "_logit", "def logit(p):\n    return math.log(odds(p))", "incorrect")
    expect(waiting.locator(".verdict")).to_contain_text("cannot be checked yet")
    waiting.get_by_role("link", name="Go to odds, in lesson 1.").click()
    expect(page.locator("#_odds textarea")).to_be_in_viewport()


def test_a_point_is_dragged_by_mouse_and_by_finger_and_a_swipe_still_scrolls(tabs, address):
    page = opened(tabs, address)
    figure = form(page, "lesson2").locator(".live")
    figure.evaluate("figure => figure.scrollIntoView()")
    area = figure.locator(".plot-area").bounding_box()
    shown = figure.locator(".numbers b").first
    y = area["y"] + area["height"] / 2

    def x_of(z):
        return area["x"] + area["width"] * (z + 6) / 12

    page.mouse.move(x_of(1), y)
    page.mouse.down()
    page.mouse.move(x_of(-3), y, steps=5)
    page.mouse.up()
    page.mouse.move(x_of(5), y)
    expect(shown).to_have_text("−3.00")

    screen = tabs.new_cdp_session(page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def swipe(*points):
        for at, (across, down) in enumerate(points):
            touch = {"x": across, "y": down}
            kind = "touchMove" if at else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [touch]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(*((x_of(z), y) for z in range(-3, 5)))
    expect(shown).to_have_text("4.00")
    top = page.evaluate("scrollY")
    swipe(*((x_of(0) + rise / 3, y - rise) for rise in range(0, 90, 3)))
    assert eventually(lambda: page.evaluate("scrollY") > top)
    expect(figure.get_by_role("slider")).to_have_value("4")


def test_nothing_shifts_while_a_slider_moves(tabs, address):
    page = opened(tabs, address)
    for width, name in product((320, 1280), LIVE_FIGURES):
        page.set_viewport_size({"width": width, "height": 800})
        figure = form(page, name).locator(".live")
        layouts = {figure.evaluate(LAYOUT_AT, share) for share in (0.1, 0, 0.5, 0.7, 1)}
        assert len(layouts) == 1, (name, width)


def tab_to(page, selector):
    for _ in range(200):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def activate(page, selector):
    tab_to(page, selector)
    page.keyboard.press("Enter")


def test_every_job_can_be_done_by_keyboard(tabs, address):
    page = opened(tabs, address)
    keys = page.keyboard
    before = page.locator("#home .numbers").inner_text()
    tab_to(page, "[type=range]")
    keys.press("PageUp")
    expect(page.locator("#home .numbers")).not_to_have_text(before, use_inner_text=True)

    activate(page, "#home a[href='#quiz']")
    for number, question in enumerate(find_set().questions, 1):
        expect(page.locator(f"#_question{number} h1")).to_be_focused()
        for part in question.parts:
            tab_to(page, f'[name="{part.id}"]')
            right = model_answer(part, 0)
            output = page.locator(f'[id="{part.id}"] output')
            if part.id == "odds.dice":
                keys.type("7\n")
                expect(output).to_have_attribute("data-verdict", "incorrect")
                keys.press("Control+a")
            if part.is_choice:
                for _ in range("abcdefgh".index(right)):
                    keys.press("ArrowDown")
                keys.press("Space")
            else:
                keys.insert_text(right)
            keys.press("Control+Enter")
            expect(output).to_have_attribute("data-verdict", "correct")
        activate(page, "[rel=next]")
    expect(page.locator("#_results .total")).to_have_text("5 out of 5")
    expect(page.locator("#_results li")).to_have_text(["Lesson 1: Odds"])

    activate(page, "#_results a[href='#_practice']")
    expect(page.locator("#_practice form:visible")).to_have_count(1)
    activate(page, "[value=solution]")
    expect(page.locator("#_practice .help")).to_contain_text("Solution:")

    activate(page, "#_menu")
    activate(page, "nav a[href='#lesson1']")
    expect(page.locator('#lesson1 [name="odds.formula"]')).not_to_be_empty()
    activate(page, "[value=yours]")
    tab_to(page, ".exercise textarea")
    keys.press("Control+a")
    keys.type("def odds(p):\nreturn p / (1 - p)")
    activate(page, "#_odds [value=check]")
    expect(page.locator("#_odds .verdict")).to_have_text("✓ Correct")
    activate(page, "#_odds [value=reset]")
    expect(page.locator("#_odds textarea")).to_have_value(
        "def odds(p):\n    raise NotImplementedError"
    )

    activate(page, "#_menu")
    activate(page, "nav a[href='#_hand_in']")
    with page.expect_download():
        activate(page, "[value=download]")
    tab_to(page, "[type=file]")
    with page.expect_file_chooser():
        keys.press("Space")


def test_text_and_figures_show_before_python_and_a_control_says_that_it_waits(tabs, tmp_path):
    silent = socket.create_server(("127.0.0.1", 0))  # it takes connections, and never answers
    path = tmp_path / "course.html"
    call(
        "quiz",
        "web",
        "--output",
        path,
        "--runtime",
        f"http://127.0.0.1:{silent.getsockname()[1]}/",
    )
    page = opened(tabs, path.as_uri() + "#lesson1")
    expect(page.locator("#lesson1 .plot")).to_be_visible()
    page.locator("#lesson1").get_by_role("slider").press("End")
    expect(page.locator("#lesson1 .live output")).to_contain_text("waiting for Python")
    press(form(page, "odds.formula"), "Check")
    expect(page.locator('[id="odds.formula"] output')).to_contain_text("waiting for Python")
    silent.close()


@BOTH_WAYS
def test_the_page_follows_the_browser_and_switching_keeps_the_work(tabs, way, tmp_path):
    tabs.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['ko-KR'] })")
    with way(tmp_path) as address:
        page = opened(tabs, address)
        expect(page.locator("#home h1")).to_contain_text("로지스틱 회귀")
        expect(answer(page, "odds.formula", "p/(1-p)", "correct")).to_contain_text("정답")
        page.locator("#lesson1").get_by_role("slider").press("Home")
        for screen in screens_of(page):
            form(page, screen)
            assert page.evaluate(ENGLISH_PROSE) == [], screen
        form(page, "odds.formula")
        press(page, "English")
        expect(page.locator('[id="odds.formula"] output')).to_contain_text("Correct")
        expect(page.locator("#lesson1 h1")).to_have_text("What are odds?")
        expect(box(page, "odds.formula")).to_have_value("p/(1-p)")
