"""`fritillus review`."""

from __future__ import annotations

import contextlib
import threading
import time
import webbrowser
from pathlib import Path

import click

from fritillus.grading._extra import needing_the_extra


@click.command(short_help="Settle held grades and mark a rubric, in your browser.")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    help="The port on 127.0.0.1.  [default: any that is free]",
)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
def command(folder: Path, port: int, no_browser: bool) -> None:
    """Settle held grades and mark a rubric, in your browser.

    FOLDER holds the results of `fritillus grade`. The page is served to this machine only, at
    the link that is printed. Each decision is saved at once, in overrides.csv. Ctrl-C ends it.
    """
    with needing_the_extra(click.ClickException):
        from fritillus.grading._review.server import serving

    with serving(folder, port) as guard, contextlib.suppress(KeyboardInterrupt):
        click.echo(guard.url)
        click.echo("Keep this link to yourself. Press Ctrl-C when you have finished.", err=True)
        if not no_browser:
            # Opening some browsers waits until they are closed.
            link = guard.single_use_url()
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        while True:
            time.sleep(3600)
