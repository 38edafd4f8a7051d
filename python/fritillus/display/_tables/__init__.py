"""Tables of results, as HTML that takes its colours and fonts from the page."""
