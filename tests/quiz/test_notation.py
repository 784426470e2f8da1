import re
from math import isnan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quiz import Verdict, grade
from quiz.maths.evaluate import Point
from quiz.maths.plain import show, show_statement
from quiz.maths.tree import (
    ONE,
    Call,
    Cases,
    Condition,
    Numeral,
    OverRows,
    Power,
    Product,
    Sum,
    Symbol,
)
from quiz.names.conventions import USUAL_LETTERS
from quiz.names.samples import Sampler
from quiz.reader.statements import SHORT_READER
from quiz.sets.finding import find_set
from tests.running import ROOT

PARTS = find_set().parts
POINT = Point({"m": 2, "y": (1, 0), "p": (0.7, 0.4), "L": 0.42})
IS_SUCCESS = Condition(Symbol("y", "i"), "=", ONE)
LEAVES = st.sampled_from(
    [
        *map(Numeral, ("0", "2", "0.5", "3e-1")),
        *map(Symbol, "emLp"),
        Symbol("p", "i"),
        Symbol("y", "i"),
    ]
)


def branches(inner):
    def chain(kind, first_sign, signs):
        rest = st.lists(st.tuples(st.sampled_from(signs), inner), min_size=1, max_size=3)
        return st.builds(lambda first, rest: kind(((first_sign, first), *rest)), inner, rest)

    return st.one_of(
        chain(Sum, "+", "+-"),
        chain(Product, "*", "*/"),
        inner.map(lambda node: Sum((("-", node),))),
        st.builds(Power, inner, inner),
        st.builds(
            Call, st.sampled_from(["ln", "exp", "abs", "log2", "tanh"]), st.tuples(inner)
        ),
        st.builds(lambda a, b: Cases(((a, IS_SUCCESS), (b, None))), inner, inner),
        st.builds(
            OverRows,
            st.sampled_from(["sum", "prod", "mean"]),
            inner,
            st.just("i"),
            st.sampled_from([None, ONE, Numeral("2")]),
            st.sampled_from([None, Symbol("m")]),
            st.sampled_from([None, IS_SUCCESS]),
        ),
    )


def value(node):
    return Sampler([POINT]).quick(node, POINT, row=0)


@settings(max_examples=400)
@given(st.recursive(LEAVES, branches, max_leaves=10))
def test_a_reading_parses_back_to_the_same_value(node):
    (statement,) = SHORT_READER.read(show(node), USUAL_LETTERS).statements
    before, after = value(node), value(*statement.sides)
    assert before == pytest.approx(after, rel=1e-12) or (isnan(before) and isnan(after))


WORDS = r"""
    p y a o m e L 0 1 2 0.5 1e400 + - * / ^ ( ) ( ) [ ] { } | = = , : _ _i . @ % ln log_ exp
    sqrt sum prod if else for in range zip pow where logit sigmoid theta \frac \\ \text{
    \begin{cases} \end{cases} & $ => ² ᵢ ½ ㅔ to odds i not max ... ^T \hat w x b h ' > ** ; ! d/ <sup>
"""
PIECES = st.sampled_from([*WORDS.split(), " ", "\n"])


@settings(max_examples=1000)
@given(
    st.sampled_from(list(PARTS)),
    st.one_of(st.text(max_size=30), st.lists(PIECES, max_size=14).map("".join)),
)
def test_any_text_gets_a_grade(part, text):
    found = grade(part, text)
    assert found == grade(part, text)
    assert found.feedback
    again = grade(part, found.reading)
    assert (again.verdict is Verdict.CORRECT) == (found.verdict is Verdict.CORRECT)


def test_the_readings_in_the_manual_are_real():
    page = (ROOT / "docs/notation.md").read_text(encoding="utf-8")
    table = page.split("| Typed | Read as |")[1].split("\n\n")[0]
    rows = re.findall(r"^\| `(.+?)` \| `(.+?)` \|", table, re.M)
    assert len(rows) >= 10
    for typed, reading in rows:
        assert show_statement(*SHORT_READER.read(typed, USUAL_LETTERS).statements) == reading
