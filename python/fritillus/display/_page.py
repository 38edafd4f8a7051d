"""A page around a picture or table, with the styles that a notebook would have supplied."""

from fritillus.display._markup import Markup, tag

_STYLE = Markup("""
:root { color-scheme: light dark; }
body { font: 15px/1.4 system-ui, sans-serif; margin: 2em; }
table { border-collapse: collapse; margin: 1em 0; font-variant-numeric: tabular-nums; }
thead { border-bottom: 1px solid #888; }
tbody tr:nth-child(even) { background: #8882; }
""")


def page(title: str, body: Markup) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", _STYLE),
    )
    return "<!doctype html>\n" + tag("html", head, tag("body", body), lang="en")
