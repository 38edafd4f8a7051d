import click

from fritillus.cli._groups import PackageGroup


@click.group(cls=PackageGroup, package=__name__)
def command() -> None:
    """LCR: the contest problem, exact odds and simulation."""
