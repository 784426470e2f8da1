"""fit(), and the record that it returns."""

from collections.abc import Iterable, Sequence
from math import erfc, exp, inf, isfinite, sqrt
from typing import TYPE_CHECKING, NamedTuple, SupportsFloat

from ..lesson4_likelihood import Labels
from .algebra import Vector
from .checks import as_columns
from .diagnosis import find_maximum
from .errors import FitError, NotConvergedError
from .search import Progress

# A small fit's time is mostly start-up, so what it can do without is imported late.
if TYPE_CHECKING:
    from ..lesson3_model import Model

METHODS = ("newton", "gradient-descent")
Z_95 = 1.959963984540054  # 95% of a normal distribution lies within so many deviations


class Fit(NamedTuple):
    """The model of maximum likelihood, in the data's own units.

    Each statistic has the bias's entry first, then each weight's. The tests and
    intervals are Wald's, which take an estimate to be normally distributed.
    """

    parameters: tuple[float, ...]
    standard_errors: tuple[float, ...]
    log_likelihood: float
    accuracy: float  # the share of these rows that the model decides rightly
    steps: int
    loss_history: tuple[float, ...]  # the mean loss at the start and after each step
    names: tuple[str, ...]  # the weights'

    @property
    def model(self) -> "Model":
        from ..lesson3_model import Model

        return Model(self.parameters[0], self.parameters[1:])

    @property
    def z_values(self) -> tuple[float, ...]:
        """Each parameter over its standard error."""
        return tuple(w / error for w, error in zip(self.parameters, self.standard_errors))

    @property
    def p_values(self) -> tuple[float, ...]:
        """The chance of a z this far from 0, on either side, if the parameter were 0."""
        return tuple(erfc(abs(z) / sqrt(2)) for z in self.z_values)

    @property
    def intercept_p_value(self) -> float:
        return self.p_values[0]

    @property
    def confidence_intervals(self) -> tuple[tuple[float, float], ...]:
        """Each parameter's 95% interval."""
        pairs = zip(self.parameters, self.standard_errors)
        return tuple((w - Z_95 * error, w + Z_95 * error) for w, error in pairs)

    @property
    def odds_ratios(self) -> tuple[float, ...]:
        return tuple(map(_exp, self.parameters))

    @property
    def odds_ratio_intervals(self) -> tuple[tuple[float, float], ...]:
        return tuple((_exp(low), _exp(high)) for low, high in self.confidence_intervals)

    def __repr__(self) -> str:
        from .report import as_plain_text

        return as_plain_text(self)

    def _repr_html_(self) -> str:
        from .report import as_notebook_html

        return as_notebook_html(self)


def _exp(power: float) -> float:
    try:
        return exp(power)
    except OverflowError:
        return inf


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
    names stand for the columns, and a DataFrame brings its own. Progress hears
    of every step.

    >>> result = fit([[0], [0], [0], [0], [1], [1], [1], [1]], [0, 0, 0, 1, 0, 1, 1, 1])
    >>> [round(result.model.probability([x]), 12) for x in (0, 1)]
    [0.25, 0.75]
    """
    if method not in METHODS:
        raise ValueError(f"the method must be {' or '.join(METHODS)}, not {method!r}")
    return fit_columns(*as_columns(rows, labels, names), method, progress)


def fit_columns(
    features: Sequence[Vector],
    labels: Labels,
    names: Sequence[str],
    method: str,
    progress: Progress,
) -> Fit:
    """Do the work of fit(), on columns that are checked already."""
    try:
        # Only Newton's steps can tell whether a maximum exists, so they always run.
        found = find_maximum(features, labels, names, progress)
        errors = found.basis.standard_errors(found.point.hessian())
        if method == "gradient-descent":
            from .descent import by_descent

            found = by_descent(labels, found, progress)
        parameters = found.basis.in_data_units(found.point.parameters)
        if not all(map(isfinite, [*parameters, *errors])):
            raise OverflowError("a coefficient or its standard error is too large to store")
    except FitError:
        raise
    except (ValueError, ArithmeticError) as error:
        raise NotConvergedError(
            f"The maximum could not be reached within the precision of floats ({error}). "
            "The classes may be all but separated, or a value may lie many orders of magnitude "
            "from the rest of its column. Check for such values, or use fewer columns."
        ) from error

    right = sum((z >= 0) == y for z, y in zip(found.point.scores, labels))
    return Fit(
        parameters=tuple(parameters),
        standard_errors=errors,
        log_likelihood=-found.losses[-1] * len(labels),
        accuracy=right / len(labels),
        steps=len(found.losses) - 1,
        loss_history=tuple(found.losses),
        names=tuple(names),
    )
