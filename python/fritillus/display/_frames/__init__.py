"""Results and histories as pandas DataFrames."""
