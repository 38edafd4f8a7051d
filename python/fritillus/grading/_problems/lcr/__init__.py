"""The LCR simulator as a problem to set."""
