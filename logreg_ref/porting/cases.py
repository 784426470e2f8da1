"""The operations that a port provides, and the cases in vectors.txt."""

from importlib.resources import files
from typing import NamedTuple

FORMAT = 1

# In lesson order, each with the lesson that derives it.
OPERATIONS = {
    "odds": "lesson1_odds.py",
    "logit": "lesson2_sigmoid.py",
    "sigmoid": "lesson2_sigmoid.py",
    "log_sigmoid": "lesson2_sigmoid.py",
    "bernoulli_pmf": "lesson4_likelihood.py",
    "cross_entropy_from_score": "lesson5_cross_entropy.py",
    "mean_loss": "lesson5_cross_entropy.py",
    "gradient": "lesson6_gradient.py",
    "descend": "lesson7_descent.py",
}


class Case(NamedTuple):
    id: str
    operation: str
    inputs: list[str]  # as they are sent
    expected: list[float]
    tolerances: list[float]  # absolute, one for each expected value
    note: str  # the mistake that this case exposes

    def request(self) -> str:
        return " ".join([self.id, self.operation, str(len(self.inputs)), *self.inputs])

    def accepts(self, values: list[float]) -> bool:
        return len(values) == len(self.expected) and all(
            value == expected or abs(value - expected) <= tolerance
            for value, expected, tolerance in zip(values, self.expected, self.tolerances)
        )


def vectors_text() -> str:
    return files("logreg_ref.porting").joinpath("vectors.txt").read_text(encoding="ascii")


def load_cases() -> list[Case]:
    header, *lines = (line for line in vectors_text().splitlines() if not line.startswith("#"))
    if header != f"format {FORMAT}":
        raise ValueError(f"the vectors are in {header!r}, not format {FORMAT}")
    cases = []
    for line in lines:
        request, expected, tolerances, note = line.split(" | ")
        case_id, operation, _, *inputs = request.split()
        cases.append(
            Case(case_id, operation, inputs, _floats(expected), _floats(tolerances), note)
        )
    return cases


def _floats(text: str) -> list[float]:
    return list(map(float, text.split()))
