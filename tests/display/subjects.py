"""One object of every kind that can be shown, each made once."""

from functools import cache

from fritillus import grading, lcr, scripta

# What must stay text: markup, a closing quote, mathematics, and a character that XML forbids.
NAME = '<script>alert(1)</script>" & $x^$ \x1b'
SHOWN_NAME = '<script>alert(1)</script>" & $x^$ \ufffd'
POSITION = scripta.Position({4: 4, 7: 5, 10: 2}, {9: 2, 13: 1, 15: 5, 21: 3})


def report(student, *mistakes):
    verdict = grading.Verdict.WRONG_ANSWER if mistakes else grading.Verdict.ACCEPTED
    rules = (
        grading.RuleScore("center", "C goes to the center.", True, 60),
        grading.RuleScore("win", "The last with chips wins.", not mistakes, 40),
    )
    results = (
        grading.CaseResult("center", "center", grading.Verdict.ACCEPTED),
        grading.CaseResult("win", "win", verdict, hidden=True),
    )
    diagnosis = tuple(grading.Mistake(name, f"Title of {name}", "Advice.") for name in mistakes)
    example = grading.Counterexample("3 C\n0\n", "right\n", NAME, verdict, "Why.", NAME, NAME)
    example = example if mistakes else None
    return grading.Report(student, "LCR", "Python", "limits", rules, results, diagnosis, example)


def class_report():
    reports = [report("student_01"), report(NAME, "rare", "common"), report("student_03", "common")]
    by_name = {each.student: each for each in reports}
    return grading.ClassReport("LCR", 100, by_name, {"student_04": "nothing was handed in"})


PICTURED = {
    "lcr.State": lambda: lcr.State([3, 0, 2], center=4),
    "lcr.Turn": lambda: lcr.Game(3).step("LCR"),
    "lcr.Game": lambda: lcr.Game(3).play("LR.CCR"),
    "scripta.Position": lambda: POSITION,
    "scripta.Selection": lambda: scripta.Selector().select(POSITION, (3, 4, 4)),
    "scripta.Move": lambda: POSITION.moves((3, 4, 5))[0],
    "scripta.Turn": lambda: scripta.Game(POSITION).roll((3, 4, 5)),
    "scripta.Game": lambda: made("scripta.Match").game(0),
    "scripta.ReviewedTurn": lambda: made("scripta.MatchReview").worst[0],
}
TABULAR = {
    "lcr.Odds": lambda: lcr.odds(3),
    "lcr.OddsHistory": lambda: lcr.Game(3).play("LR.CCR.L.RLLLCL").odds_history(),
    "lcr.Simulation": lambda: lcr.simulate(3, 1000, seed=1),
    "scripta.Match": lambda: scripta.match("baseline", "random", 40, seed=1),
    "scripta.Tournament": lambda: scripta.tournament(
        {NAME: "random", "rating": "baseline", "_acsl": "acsl"}, 40, seed=1
    ),
    "scripta.Analysis": lambda: scripta.analyze(POSITION, (3, 4, 5)),
    "scripta.Rollout": lambda: scripta.rollout(POSITION, (3, 4, 5), moves=3, games=8, seed=1),
    "scripta.Review": lambda: made("scripta.Game").review(),
    "scripta.MatchReview": lambda: made("scripta.Tournament").match(NAME, "_acsl").review(games=1),
    "scripta.Network": lambda: scripta.train(20, seed=1),
    "grading.Report": lambda: report(NAME, "common"),
    "grading.ClassReport": class_report,
}
CHARTED = [*TABULAR, "lcr.Game", "scripta.Game"]


@cache
def made(kind):
    return (PICTURED | TABULAR)[kind]()
