"""Every private name that the grading tests use. When code moves, only these change.

A test belongs on the public functions and commands. It comes here only if it needs thousands of
runs, an input that is no case, or a fault that can't be brought about for real.
"""

# Loaded now, since pytester forgets the modules that a session imports, and cases with them.
import fritillus.grading._output.pages
import fritillus.grading._pytest.outcomes
import fritillus.scripta._match  # noqa: F401
