"""Charts, drawn with matplotlib in whatever style the user has chosen."""
