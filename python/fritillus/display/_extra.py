"""Telling the user which extra a plot, a frame or a widget needs."""

from importlib import import_module


def needs_extra(feature: str, library: str) -> None:
    try:
        import_module(library)
    except ModuleNotFoundError as error:
        # A library that is there but broken should show its own error.
        if error.name != library:
            raise
        message = (
            f"{feature} needs {library}, which comes with the 'notebook' extra: "
            "install fritillus[notebook]"
        )
        raise ModuleNotFoundError(message, name=library) from None
