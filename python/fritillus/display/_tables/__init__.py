"""Tables of results, as HTML that takes its colours and fonts from the page."""

from __future__ import annotations

from fritillus._native import lcr as lcr_api
from fritillus.display._markup import Markup
from fritillus.display._tables import lcr, scripta


def table_of(subject: object) -> Markup:
    """Each part of the package is loaded only if the subject may be from it."""
    match subject:
        case lcr_api.Odds():
            return lcr.odds(subject)
        case lcr_api.OddsHistory():
            return lcr.odds_history(subject)
        case lcr_api.Simulation():
            return lcr.simulation(subject)

    from fritillus import scripta as scripta_api
    from fritillus.scripta._match_review import WorstTurns

    match subject:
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
        case WorstTurns():
            return scripta.worst_turns(subject)
        case scripta_api.Review():
            return scripta.review(subject)

    if type(subject).__module__.startswith("fritillus.grading"):
        from fritillus import grading as grading_api
        from fritillus.display._tables import grading

        match subject:
            case grading_api.Report():
                return grading.report(subject)
            case grading_api.ClassReport():
                return grading.class_report(subject)
    raise TypeError(f"there is no picture or table of {type(subject).__name__} objects")
