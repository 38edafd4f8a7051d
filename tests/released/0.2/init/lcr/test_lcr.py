"""Check a solution with: pytest --grade=solution.py"""


def test_lcr(submission, lcr_case):
    submission.check(lcr_case)
