"""Describes what a program can use: names, parameters and flags, as plain data."""

import dataclasses
import inspect
from importlib import import_module
from importlib.metadata import entry_points

import click
from _pytest.config.argparsing import Parser

from fritillus.cli import _command

MODULES = ["fritillus", *(f"fritillus.{n}" for n in ("lcr", "scripta", "grading", "display"))]


def public_names():
    """Each public function, class and member, by its full name."""
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}", value
            for member in _members(value) if inspect.isclass(value) else ():
                yield f"{module.__name__}.{name}.{member}", getattr(value, member, None)


def _members(class_):
    ours = [base for base in class_.__mro__ if base.__module__.startswith("fritillus")]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(class_):
        names |= {field.name for field in dataclasses.fields(class_)}
    protocols = {"__call__", "__contains__", "__getitem__", "__iter__", "__len__"}
    shown = {"_repr_html_", "_repr_svg_"}
    return sorted(name for name in names if name[0] != "_" or name in protocols | shown)


def _parameters(value):
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in parameters
        if not each.name.startswith("_") and each.name != "self"
    ]


def functions():
    # These constructors take private types, and the interpreter makes the others' signatures.
    unfixed = ("Match", "Tournament", "Submission", "Verdict", "__")
    return {
        name: [] if name.endswith(unfixed) else _parameters(value) for name, value in public_names()
    }


def json_fields(value, path=""):
    """The dotted name of each field in a command's JSON."""
    yield path
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from json_fields(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for inner in value:
            yield from json_fields(inner, path)


def commands(command=_command, name="fritillus"):
    """Each command's arguments and flags, and each choice that one of them takes."""
    words = [word for each in command.params for word in (*each.opts, *each.secondary_opts)]
    words += [f"{p.opts[0]}={c}" for p in command.params for c in getattr(p.type, "choices", ())]
    found = {name: sorted(words)}
    context = click.Context(command)
    for inner in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= commands(command.get_command(context, inner), f"{name} {inner}")
    return found


def pytest_words():
    (entry,) = entry_points(group="pytest11", name="fritillus")
    plugin, parser = entry.load(), Parser(_ispytest=True)
    plugin.pytest_addoption(parser)
    flags = [name for option in parser.getgroup("fritillus").options for name in option.names()]
    return sorted([*flags, *(name for name in vars(plugin) if name.endswith(("_case", "mission")))])


def describe():
    return {"functions": functions(), "commands": commands() | {"pytest": pytest_words()}}
