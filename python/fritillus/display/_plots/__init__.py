"""Charts, drawn with matplotlib in whatever style the user has chosen."""

from __future__ import annotations

from matplotlib.axes import Axes

from fritillus import grading as grading_api
from fritillus import lcr as lcr_api
from fritillus import scripta as scripta_api
from fritillus.display._plots import grading, lcr, scripta


def plot_of(subject: object, ax: object) -> Axes:
    match subject:
        case lcr_api.Game():
            return lcr.game(subject, ax)
        case lcr_api.Odds():
            return lcr.odds(subject, ax)
        case lcr_api.OddsHistory():
            return lcr.odds_history(subject, ax)
        case lcr_api.Simulation():
            return lcr.simulation(subject, ax)
        case scripta_api.Game():
            return scripta.game(subject, ax)
        case scripta_api.Network():
            return scripta.network(subject, ax)
        case scripta_api.Match():
            return scripta.match(subject, ax)
        case scripta_api.Tournament():
            return scripta.tournament(subject, ax)
        case scripta_api.Analysis():
            return scripta.analysis(subject, ax)
        case scripta_api.Rollout():
            return scripta.rollout(subject, ax)
        case scripta_api.MatchReview():
            return scripta.match_review(subject, ax)
        case scripta_api.Review():
            return scripta.review(subject, ax)
        case grading_api.Report():
            return grading.report(subject, ax)
        case grading_api.ClassReport():
            return grading.class_report(subject, ax)
    raise TypeError(f"there is no plot of {type(subject).__name__} objects")
