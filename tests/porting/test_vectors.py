import json
import re
from hashlib import sha256

import pytest

import logreg_ref as lr
from logreg_ref.porting.cases import OPERATIONS, load_cases
from tests.porting.generate_vectors import generate
from tests.porting.python_port import problem
from tests.running import ROOT, call

# How many cases of each operation were released, and the digest of their requests.
RELEASED = (22, 26, 37, 37, 24, 74, 26, 26, 23)
DIGEST = "e9b130e4c334b798"


def by_the_lessons(operation, words):
    numbers = list(map(float, words))
    if operation not in ("mean_loss", "gradient", "descend"):
        return [getattr(lr, operation)(*numbers)]
    (bias, *weights), rows = problem(numbers[2:] if operation == "descend" else numbers)
    model, data = (
        lr.Model(bias, tuple(weights)),
        ([r[:-1] for r in rows], [r[-1] for r in rows]),
    )
    if operation == "descend":
        for _ in range(int(numbers[1])):
            model = lr.descent_step(model, *data, numbers[0])
        return [model.bias, *model.weights]
    return (
        lr.gradient(model, *data) if operation == "gradient" else [lr.mean_loss(model, *data)]
    )


def test_the_file_is_current():
    assert call("logreg_ref", "vectors").stdout == generate()


def test_the_lessons_pass():
    for case in load_cases():
        assert case.accepts(by_the_lessons(case.operation, case.inputs)), case.id


def test_released_ids_keep_their_requests():
    cases = load_cases()
    assert len({case.id for case in cases}) == len(cases)
    requests = [
        case.request()
        for operation, count in zip(OPERATIONS, RELEASED)
        for case in [case for case in cases if case.operation == operation][:count]
    ]
    assert sha256("\n".join(requests).encode()).hexdigest()[:16] == DIGEST


def test_json_is_strict_and_complete():
    records = json.loads(
        call("logreg_ref", "vectors", "--json").stdout, parse_constant=pytest.fail
    )
    for record, case in zip(records, load_cases(), strict=True):
        assert (record["id"], record["tolerances"]) == (case.id, case.tolerances)
        assert list(map(float, record["expected"])) == case.expected
        assert list(map(float, record["inputs"])) == list(map(float, case.inputs))


def test_the_specification_is_true():
    page = (ROOT / "docs/porting.md").read_text()
    examples = re.findall(r"request   [a-z] (\w+) (\d+) (.*)\nreply     [a-z] (.*)", page)
    assert len(examples) == 3
    for operation, count, inputs, reply in examples:
        assert len(inputs.split()) == int(count)
        assert by_the_lessons(operation, inputs.split()) == list(map(float, reply.split()))
    assert all(len(case.id) < 64 and len(case.inputs) < 1000 for case in load_cases())
