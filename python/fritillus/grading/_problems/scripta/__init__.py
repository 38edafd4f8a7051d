"""The Duodecim Scripta move selector as a problem to set."""
