"""Pictures of both games, as SVG."""
