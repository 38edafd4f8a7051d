"""The code in the README, the docs and the docstrings is run, so that it stays true."""

import doctest
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import matplotlib
import pytest

import fritillus
from fritillus import lcr, scripta
from manual import pypi

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE_BLOCK = re.compile(r"^```(python|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def read(page):
    return page.read_text(encoding="utf-8")


def run_session(text, namespace, name, line=0):
    session = doctest.DocTestParser().get_doctest(text, {}, name, name, line)
    session.globs = namespace
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False)
    assert not runner.run(session, out=report.append, clear_globs=False).failed, "".join(report)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")  # Or pyplot would open a window, where there is a desktop.


def run_page(page):
    text, namespace = read(page), {"__name__": "page"}
    for block in CODE_BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(2))
        if block[1] == "pycon":
            run_session(block[2], namespace, str(page), line)
        else:
            exec(compile("\n" * line + block[2], page, "exec"), namespace)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if CODE_BLOCK.search(read(p))], ids=lambda p: p.name
)
def test_a_pages_code_runs(page):
    run_page(page)
    for picture in Path().glob("*.svg"):
        if f"(images/{picture.name})" in read(page):
            assert read(picture) == read(ROOT / "docs/images" / picture), "run manual.pictures"


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", read(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        for path, anchor in LINK.findall(CODE_BLOCK.sub("", read(page))):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {path}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to #{anchor}"


def test_the_readme_for_pypi_has_no_relative_link(monkeypatch):
    examples = "![](docs/images/a.svg) [](docs/b.md#c) [](CHANGELOG.md) [](LICENSE)"
    Path("README.md").write_text(read(ROOT / "README.md") + examples, encoding="utf-8")
    monkeypatch.setenv("GITHUB_REPOSITORY", "Owner/name")
    monkeypatch.setenv("GITHUB_SHA", "abc")
    pypi.main()
    text = read(Path("README.md"))
    assert not LINK.search(text)
    assert 'pip install "fritillus[' in text
    assert "not on PyPI" not in text
    assert re.findall(r"\]\((.*?)\)", text)[-4:] == [
        "https://raw.githubusercontent.com/Owner/name/abc/docs/images/a.svg",
        "https://owner.github.io/name/b.html#c",
        "https://owner.github.io/name/changelog.html",
        "https://github.com/Owner/name/blob/abc/LICENSE",
    ]
    assert 'Source = "https://github.com/Owner/name"' in read(Path("pyproject.toml"))


@pytest.mark.parametrize("name", ["lcr", "scripta", "grading", "display"])
def test_every_public_name_has_a_docstring_for_the_api_reference(name):
    module = getattr(fritillus, name)
    for public in module.__all__:
        # A dataclass with no docstring is given its signature as one.
        assert not (getattr(module, public).__doc__ or f"{public}(").startswith(f"{public}(")


def docstrings_with_examples():
    """Walks by hand, since doctest's finder passes over what a module only re-exports."""
    names = [module.name for module in pkgutil.walk_packages(fritillus.__path__, "fritillus.")]
    found = {}
    for module in map(importlib.import_module, ["fritillus", *names]):
        exported = [getattr(module, name) for name in getattr(module, "__all__", [])]
        owned = [
            value
            for value in [*exported, *vars(module).values()]
            if str(getattr(value, "__module__", "")).startswith("fritillus")
        ]
        members = [m for value in owned if inspect.isclass(value) for m in vars(value).values()]
        for value in [module, *owned, *members]:
            text = getattr(value, "__doc__", None)
            if isinstance(text, str) and ">>> " in text:
                name = getattr(value, "__qualname__", None) or getattr(value, "__name__", "member")
                found.setdefault(text, pytest.param(module, text, id=f"{module.__name__}:{name}"))
    return list(found.values())


@pytest.mark.parametrize(("module", "text"), docstrings_with_examples())
def test_a_docstrings_example_runs(module, text):
    run_session(text, {**vars(module), "lcr": lcr, "scripta": scripta}, module.__name__)
