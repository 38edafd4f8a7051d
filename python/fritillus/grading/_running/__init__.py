"""Building a submission and running it under limits."""
