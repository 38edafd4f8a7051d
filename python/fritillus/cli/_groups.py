"""Groups of commands that load a command only when it is asked for."""

from __future__ import annotations

from importlib import import_module
from typing import Any

import click

from fritillus.cli._exit import exit_cleanly


class PackageGroup(click.Group):
    """Its commands are a package's public modules, each of which defines `command`."""

    def __init__(self, *args: Any, package: str, **options: Any) -> None:
        super().__init__(*args, **options)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        from pkgutil import iter_modules

        modules = iter_modules(import_module(self._package).__path__)
        return sorted(module.name for module in modules if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{self._package}.{cmd_name}").command
        command.name = cmd_name
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # click would turn a closed pipe into status 1, which here means a failed submission.
        with exit_cleanly():
            return super().invoke(ctx)
