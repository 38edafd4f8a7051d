"""Check a solution with: pytest --grade=solution.py"""


def test_scripta(submission, scripta_case):
    submission.check(scripta_case)
