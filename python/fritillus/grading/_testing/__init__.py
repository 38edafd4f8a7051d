"""The working part of the pytest plugin."""
