"""The names that logreg_ref offers, each from the file that defines it."""

from .fitting.errors import (
    CollinearError,
    FitError,
    NoMaximumError,
    NotConvergedError,
    OneClassError,
    SeparationError,
)
from .fitting.fit import Fit, fit
from .lesson1_odds import odds, probability_from_odds
from .lesson2_sigmoid import log_sigmoid, logit, sigmoid
from .lesson3_model import Model
from .lesson4_likelihood import bernoulli_pmf, likelihood, log_likelihood
from .lesson5_cross_entropy import binary_cross_entropy, cross_entropy_from_score, mean_loss
from .lesson6_gradient import finite_difference_gradient, gradient
from .lesson7_descent import descend, descent_step, gradient_descent, standardise
from .lesson8_convexity import hessian, safe_learning_rate
from .lesson9_newton import newton_step

__all__ = [
    "CollinearError",
    "Fit",
    "FitError",
    "Model",
    "NoMaximumError",
    "NotConvergedError",
    "OneClassError",
    "SeparationError",
    "bernoulli_pmf",
    "binary_cross_entropy",
    "cross_entropy_from_score",
    "descend",
    "descent_step",
    "finite_difference_gradient",
    "fit",
    "gradient",
    "gradient_descent",
    "hessian",
    "likelihood",
    "log_likelihood",
    "log_sigmoid",
    "logit",
    "mean_loss",
    "newton_step",
    "odds",
    "probability_from_odds",
    "safe_learning_rate",
    "sigmoid",
    "standardise",
]
