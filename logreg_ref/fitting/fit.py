"""fit(), and the record that it returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import SupportsFloat

from ..lesson3_model import Model
from ..lesson8_convexity import hessian
from .checks import as_columns
from .conditioning import parameters_of
from .diagnosis import find_maximum
from .errors import FitError, NotConvergedError
from .search import Progress, by_descent

METHODS = ("newton", "gradient-descent")


@dataclass(frozen=True)
class Fit:
    """The model of maximum likelihood, in the data's own units."""

    model: Model
    standard_errors: tuple[float, ...]  # the bias's, then each weight's
    log_likelihood: float
    accuracy: float  # the share of these rows that the model decides rightly
    steps: int
    loss_history: tuple[float, ...]  # the mean loss at the start and after each step


def fit(
    rows: Iterable[Iterable[SupportsFloat]],
    labels: Iterable[SupportsFloat],
    method: str = "newton",
    *,
    names: Sequence[str] | None = None,
    progress: Progress = lambda step, loss: None,
) -> Fit:
    """Return the maximum-likelihood fit of labels, each 0 or 1, to rows of features.

    Raise NoMaximumError if no unique maximum exists, NotConvergedError if the
    method did not reach it, and a plain ValueError for malformed input. The
    names stand for the columns in errors; progress hears of every step.

    >>> result = fit([[0], [0], [0], [0], [1], [1], [1], [1]], [0, 0, 0, 1, 0, 1, 1, 1])
    >>> [round(result.model.probability([x]), 12) for x in (0, 1)]
    [0.25, 0.75]
    """
    if method not in METHODS:
        raise ValueError(f"the method must be {' or '.join(METHODS)}, not {method!r}")
    features, classes = as_columns(rows, labels)
    if names is None:
        names = [f"x{j + 1}" for j in range(len(features))]
    if len(names) != len(features):
        raise ValueError(f"there are {len(names)} names for {len(features)} columns")

    try:
        # Only Newton's steps can tell whether a maximum exists, so they always run.
        found = find_maximum(features, classes, names, progress)
        if method == "gradient-descent":
            found = by_descent(classes, found, progress)
        model = found.basis.in_data_units(found.model)
        errors = found.basis.standard_errors(hessian(found.model, found.basis.rows))
        if not all(map(isfinite, [*parameters_of(model), *errors])):
            raise OverflowError("a coefficient or its standard error is too large to store")
    except FitError:
        raise
    except (ValueError, ArithmeticError) as error:
        raise NotConvergedError(
            f"The maximum could not be reached within the precision of floats ({error}). "
            "The classes may be all but separated, or a value may lie many orders of magnitude "
            "from the rest of its column. Check for such values, or use fewer columns."
        ) from error

    right = sum((z >= 0) == y for z, y in zip(found.scores(), classes))
    return Fit(
        model=model,
        standard_errors=errors,
        log_likelihood=-found.losses[-1] * len(classes),
        accuracy=right / len(classes),
        steps=len(found.losses) - 1,
        loss_history=tuple(found.losses),
    )
