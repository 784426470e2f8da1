"""Time the page in Chromium, both ways: python3 -m tests.benchmarks.browser"""

import statistics
import tempfile
import time
from pathlib import Path

from logreg_ref.tutorial.figures import LIVE_FIGURES
from tests.quiz.returned import ROWS
from tests.web.browsing import chromium, one_file, served

# This returns the milliseconds from an event until the page shows its result.
UNTIL = """([form, place, text]) => new Promise((resolve) => {
    const field = document.querySelector(`${form} :is(textarea, input)`);
    const start = performance.now();
    if (text !== null) {
        field.value = text;
        field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const shown = document.querySelector(`${form} ${place}`);
    if (place === "output") field.form.querySelector("[value=check]").click();
    new MutationObserver(() => requestAnimationFrame(() => resolve(performance.now() - start)))
        .observe(shown, { childList: true });
})"""
# This drags a slider for one second, moving it in every frame, and counts the redraws.
DRAG = """async (form) => {
    const slider = document.querySelector(`${form} input`);
    let redraws = 0;
    new MutationObserver(() => (redraws += 1))
        .observe(document.querySelector(`${form} .drawing`), { childList: true });
    const start = performance.now();
    for (let share = 0; share < 1; share = (performance.now() - start) / 1000) {
        slider.value = Number(slider.min) + share * (slider.max - slider.min);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(requestAnimationFrame);
    }
    return redraws;
}"""
DERIVATIONS = [row for row in ROWS if row["file"] in ("calculus", "derivations_in_prose")]
REACH = 500  # milliseconds from the last keystroke to the press of Check


def form_of(row):
    return f'[id="{row["part"]}"]'


def typed(page, row, place=".reading"):
    page.evaluate("id => location.hash = id", row["part"])
    page.wait_for_timeout(600)  # the score of the answer before
    return page.evaluate(UNTIL, [form_of(row), place, row["answer"]])


def report(what, times, target):
    print(
        f"  {what} of {len(times)} derivations: median {statistics.median(times):.0f} ms, "
        f"slowest {max(times):.0f} ms; {sum(each <= target for each in times)} within {target} ms"
    )


def redraws(page, name):
    page.evaluate("id => location.hash = id", name)
    page.locator(f"#{name} form.live").scroll_into_view_if_needed()
    page.wait_for_timeout(600)
    return page.evaluate(DRAG, f"#{name} form.live")


def measure(browser, way, folder):
    page, start = browser.new_context().new_page(), time.perf_counter()
    with way(folder) as address:
        if way is one_file:  # the teacher writes it, and the learner only opens it
            start = time.perf_counter()
        page.goto(f"{address}#odds.formula")
        page.evaluate(UNTIL, ['[id="odds.formula"]', "output", "p/(1-p)"])
        print(f"{way.__name__}: the first mark after {time.perf_counter() - start:.2f} s")
        pasted = [typed(page, row, "output") for row in DERIVATIONS[::2]]
        report("marks, checked at once,", pasted, 100)
        readings = []
        marks = []
        for row in DERIVATIONS[1::2]:
            readings.append(typed(page, row))
            page.wait_for_timeout(REACH)
            marks.append(page.evaluate(UNTIL, [form_of(row), "output", None]))
        report("readings", readings, 50)
        report(f"marks, checked {REACH} ms later,", marks, 100)
        rates = {name: redraws(page, name) for name in LIVE_FIGURES}
        slowest = min(rates, key=rates.get)
        print(f"  redraws a second: from {rates[slowest]} ({slowest}) to {max(rates.values())}")
    page.close()


if __name__ == "__main__":
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for way in (served, one_file):
            measure(browser, way, Path(folder))
