"""Elo ratings from a round robin, by the Bradley-Terry model."""

from __future__ import annotations

import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

_ELO_A_LOG_ODDS = 400 / math.log(10)
_Z = NormalDist().inv_cdf(0.975)

# The curvature of the likelihood fades in a one-sided match, where a full step would overshoot.
_LONGEST_STEP = 1.0
_MOST_STEPS = 200

# Linear algebra may differ between processors in its last digits.
_DECIMALS = 3


def fit_ratings(
    entrants: int, scores: Mapping[tuple[int, int], tuple[float, float]]
) -> NDArray[np.float64]:
    """A row of (rating, low, high) for each entrant, with ratings that average zero.

    `scores[i, j]` is i's mean score against j, strictly between 0 and 1, and that mean's
    variance. The intervals carry those variances through the fit, so they respect the pairing
    of games and don't assume that the model is true.
    """
    design = np.zeros((len(scores), entrants))
    for row, pairing in zip(design, scores, strict=True):
        row[list(pairing)] = 1, -1
    means, variances = np.array(list(scores.values())).T
    strengths = np.zeros(entrants)
    centring = np.eye(entrants) - 1 / entrants
    for _ in range(_MOST_STEPS):
        expected = 1 / (1 + np.exp(-design @ strengths))
        curvature = design.T * (expected * (1 - expected)) @ design
        # Adding a constant pins the one direction that results leave free: a common shift.
        influence = centring @ np.linalg.solve(curvature + curvature.diagonal().mean(), design.T)
        step = influence @ (means - expected)
        strengths += step / max(1, np.abs(step).max() / _LONGEST_STEP)
        if np.abs(step).max() < 1e-10:
            break
    reach = _Z * np.sqrt(influence**2 @ variances)
    rows = np.column_stack([strengths, strengths - reach, strengths + reach])
    return np.round(_ELO_A_LOG_ODDS * rows, _DECIMALS) + 0.0
