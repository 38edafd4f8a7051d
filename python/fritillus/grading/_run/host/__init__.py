"""The only code that shares a sandbox with a submission.

It knows no answers and imports nothing else of Fritillus. Every submission pays
for its start-up, so modules that a plain script doesn't need are imported late.
"""
