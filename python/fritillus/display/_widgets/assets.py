"""The scripts and styles that travel to the page inside a widget."""

from importlib.resources import files

from fritillus.display._pictures.card import Card


def asset(*names: str) -> str:
    """The files, joined: a widget's script can't import another without a server."""
    folder = files("fritillus.display._widgets")
    return "\n".join(folder.joinpath(name).read_text(encoding="utf-8") for name in names)


def picture(card: Card) -> dict[str, object]:
    """A card as `showPicture` in parts.js takes it."""
    return {"source": card.data_url(), "alternative": card.alternative, "width": card.shown_width}
