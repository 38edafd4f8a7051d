"""Results and histories as pandas DataFrames."""

from __future__ import annotations

from pandas import DataFrame

from fritillus import grading as grading_api
from fritillus import lcr as lcr_api
from fritillus import scripta as scripta_api
from fritillus.display._frames import grading, lcr, scripta


def frame_of(subject: object) -> DataFrame:
    match subject:
        case lcr_api.Game():
            return lcr.game(subject)
        case lcr_api.Odds():
            return lcr.odds(subject)
        case lcr_api.OddsHistory():
            return lcr.odds_history(subject)
        case lcr_api.Simulation():
            return lcr.simulation(subject)
        case scripta_api.Game():
            return scripta.game(subject)
        case scripta_api.Network():
            return scripta.network(subject)
        case scripta_api.Match():
            return scripta.match(subject)
        case scripta_api.Tournament():
            return scripta.tournament(subject)
        case scripta_api.Analysis():
            return scripta.analysis(subject)
        case scripta_api.Rollout():
            return scripta.rollout(subject)
        case scripta_api.MatchReview():
            return scripta.match_review(subject)
        case scripta_api.Review():
            return scripta.review(subject)
        case grading_api.Report():
            return grading.report(subject)
        case grading_api.ClassReport():
            return grading.class_report(subject)
    raise TypeError(f"there is no frame of {type(subject).__name__} objects")
