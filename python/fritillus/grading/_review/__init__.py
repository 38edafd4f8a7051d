"""The local web server on which a teacher settles held grades and marks a rubric."""
