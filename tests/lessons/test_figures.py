"""The live figures, against numbers worked out without the lessons, and their drawing."""

import re
from itertools import product
from math import exp, log, prod
from xml.etree import ElementTree

import pytest

from logreg_ref import fit
from logreg_ref.display.figure import GAP, Axis, Figure, Series
from logreg_ref.display.plot import figure_as_html
from logreg_ref.display.svg import draw_svg
from logreg_ref.study_hours import HOURS, LABELS
from logreg_ref.tutorial import gallery
from logreg_ref.tutorial.figures import LIVE_FIGURES, descent_from
from logreg_ref.tutorial.lessons import all_lessons


def chance(w, b, x):
    return 1 / (1 + exp(-(w * x + b)))


def likelihood(w, b):
    return prod(chance(w, b, x) if y else 1 - chance(w, b, x) for x, y in zip(HOURS, LABELS))


def loss(w, b):
    return -log(likelihood(w, b)) / 20


def shown(name, *values):
    return [value for _, value in LIVE_FIGURES[name].draw(*values).numbers]


def numbers(name, *values):
    return [float(value.replace("\N{MINUS SIGN}", "-")) for value in shown(name, *values)]


def words(drawing):
    figure = drawing.figure
    names = [series.name for series in figure.series]
    return [figure.title, figure.x, figure.y, names, [label for label, _ in drawing.numbers]]


def test_every_lesson_has_a_figure_after_a_passage_of_its_first_reading():
    assert [*LIVE_FIGURES] == ["home", *(f"lesson{n}" for n in range(12))]
    for lesson in all_lessons():
        passages = [passage.name for passage in lesson.readings()[0]]
        assert LIVE_FIGURES[f"lesson{lesson.number}"].after in passages


@pytest.mark.parametrize("name", LIVE_FIGURES)
def test_the_corners_of_the_ranges_are_drawn_with_the_same_words(name):
    live = LIVE_FIGURES[name]
    for slider in live.sliders:
        assert slider.low <= slider.start <= slider.high
        for value in (slider.start, slider.high):
            steps = (value - slider.low) / slider.step
            assert steps == pytest.approx(round(steps))
    first = live.draw(*(slider.start for slider in live.sliders))
    assert all(slider.along in (None, first.figure.x) for slider in live.sliders)
    for values in product(*((s.low, s.start, s.high) for s in live.sliders)):
        drawing = live.draw(*map(float, values))
        assert words(drawing) == words(first)
        assert 2 <= len(drawing.numbers) <= 4
        for markup in (figure_as_html(drawing.figure), draw_svg(drawing.figure)):
            ElementTree.fromstring(markup)
            assert not re.search(r"\b(nan|inf)\b", f"{markup} {drawing.numbers}")


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("home", (0.9, -1.6), [loss(0.9, -1.6), loss(1.5046, -4.0777)]),
        ("lesson0", (0,), [0, 0, log(2)]),
        ("lesson1", (0.75,), [0.75, 0.25, 3]),
        ("lesson2", (2,), [2, exp(2), exp(2) / (1 + exp(2))]),
        ("lesson5", (0.75, 0), [0.25, log(4)]),
        ("lesson6", (1,), [loss(1, -4), (loss(1.001, -4) - loss(0.999, -4)) / 0.002]),
        ("lesson7", (0.8, 0), [0, 0, log(2)]),
        ("lesson10", (0.8,), [0.8, 1, 0.6]),
    ],
)
def test_the_numbers_agree_with_the_textbook_formulas(name, values, expected):
    assert numbers(name, *values) == pytest.approx(expected, abs=6e-4)


@pytest.mark.parametrize(("hours", "label"), [*product((0, 3, 9, 15), (0, 1))])
def test_the_sigmoid_with_one_more_student_is_the_best_fit(hours, label):
    model = fit([[x] for x in (*HOURS, hours)], [*LABELS, label]).model
    crossing = -model.bias / model.weights[0]
    assert numbers("lesson3", hours, label)[1] == pytest.approx(crossing, abs=0.006)


def test_the_likelihood_is_the_product_of_the_heights_that_are_drawn():
    drawing = LIVE_FIGURES["lesson4"].draw(1, -2)
    dots = [series for series in drawing.figure.series if series.kind == "dots"]
    assert prod(y for s in dots for _, y in s.points) == pytest.approx(likelihood(1, -2))
    assert shown("lesson4", 0, 0)[0].split()[::2] == ["9.5", "10⁻⁷"]  # 1 / 2^20


def test_the_first_step_of_descent_follows_the_gradient():
    slope = sum((0.5 - y) * x for x, y in zip(HOURS, LABELS)) / 20
    assert numbers("lesson7", 2, 1)[:2] == pytest.approx([0, -2 * slope], abs=0.006)


@pytest.mark.parametrize("z", [-6, -5, 0, 5])
def test_the_odds_that_are_shown_grow_by_a_factor_of_e_everywhere(z):
    factor = numbers("lesson2", z + 1)[1] / numbers("lesson2", z)[1]
    assert factor == pytest.approx(exp(1), abs=0.002)


def test_only_the_squared_error_rises_above_a_chord():
    gaps = [numbers("lesson8", n / 2) for n in range(-5, 5)]
    assert all(convex > 0 for convex, _ in gaps)
    assert numbers("lesson8", -2)[1] == pytest.approx(0.61 - 0.78, abs=0.01)


def test_newtons_method_halves_a_long_step_and_converges():
    w, lowest, change, following = numbers("lesson9", 3, 0)
    assert change == pytest.approx(loss(lowest, -4) - loss(3, -4), abs=1e-3)
    assert change > 0
    assert following == pytest.approx((w + lowest) / 2, abs=1e-4)
    best = min((n / 1000 for n in range(1000, 2000)), key=lambda w: loss(w, -4))
    for start in (0.3, 3, 3.5):
        assert numbers("lesson9", start, 5) == pytest.approx([best, best, 0, best], abs=1e-3)


def test_the_confusion_matrix_has_a_row_for_each_result():
    table = LIVE_FIGURES["lesson10"].draw(0.8).table
    assert table.rows == [["passed", "6", "4"], ["failed", "0", "10"]]
    assert shown("lesson10", 0.99)[1] == "\N{EM DASH}"


@pytest.mark.parametrize("exponent", [-3, -1, 1.5])
def test_the_penalised_fit_is_a_minimum(exponent):
    model = gallery.penalised_fit(10**exponent)
    (w,) = model.weights
    errors = [(chance(w, model.bias, x) - y, x) for x, y in zip(HOURS[::2], LABELS[::2])]
    assert sum(error for error, _ in errors) == pytest.approx(0, abs=1e-6)
    assert sum(error * x for error, x in errors) / 10 == pytest.approx(-w * 10**exponent, 1e-4)
    assert numbers("lesson11", exponent)[1] == round(w, 2)


@pytest.mark.parametrize("start", [*product((-1, 4), (-8, 2))])
def test_descent_goes_downhill_from_every_corner_to_the_best_fit(start):
    frames = descent_from(*start)
    losses = [loss(*frame) for frame in frames]
    assert len(frames) == 60
    assert frames[0] == start
    assert losses == sorted(losses, reverse=True)
    assert frames[-1] == pytest.approx((1.5046, -4.0777), abs=0.002)


@pytest.mark.parametrize("level", gallery.CONTOURS)
def test_a_contour_keeps_to_its_level(level):
    for model in gallery.contour(level):
        assert loss(model.weights[0], model.bias) == pytest.approx(level, abs=1e-3)


def test_a_page_figure_keeps_its_words_as_text_outside_the_drawing():
    line = Series("<i>", [(0, 0), (1, 1), GAP, (2, 0), (2, 1)])
    dots = Series("", [(1, 0.25), (3, 0)], "dots")
    figure = Figure('"<b>', Axis("a & b", 0, 2), Axis("y", 0, 1), [line, dots])
    root = ElementTree.fromstring(figure_as_html(figure))
    assert {'"<b>', "a & b", "<i>"} <= set(root.itertext())
    assert not any([*drawing.itertext()] for drawing in root.iter("svg"))
    assert root.find("*[@role='img']").get("aria-label") == '"<b> (x: a & b; y: y). <i>'
    assert next(root.iter("path")).get("d").count("M") == 2
    assert [(dot.get("cx"), dot.get("cy")) for dot in root.iter("circle")] == [
        ("50.0%", "75.0%")
    ]


@pytest.mark.parametrize("make", [gallery.loss_by_rate, gallery.paths_on_contours])
def test_colour_is_never_the_only_cue_in_a_legend(make):
    cues = [(look.line, look.mark) for series, look in make().with_looks() if series.name]
    assert len(set(cues)) == len(cues)
