"""The example notebooks, each run from top to bottom in a kernel of its own."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.display.lab import PATIENCE_SECONDS, private_jupyter

EXAMPLES = Path(__file__).parents[2] / "examples"
NOTEBOOKS = sorted(path.name for path in (EXAMPLES / "notebooks").glob("*.ipynb"))
RICH_TYPES = {"text/html", "image/png", "application/vnd.jupyter.widget-view+json"}


def read(name):
    return nbformat.read(EXAMPLES / "notebooks" / name, as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_there_are_five_notebooks_kept_without_outputs():
    assert len(NOTEBOOKS) == 5
    for name in NOTEBOOKS:
        notebook = read(name)
        nbformat.validate(notebook)
        assert not any(cell.outputs or cell.execution_count for cell in code_cells(notebook)), name


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_links_only_to_the_web_or_to_the_folder_that_jupyter_serves(name):
    prose = "\n".join(cell.source for cell in read(name).cells if cell.cell_type == "markdown")
    assert set(re.findall(r"\]\((?!https://)([^)#]+)", prose)) <= set(NOTEBOOKS)


# On Windows, ZeroMQ says this in the client that drives the kernel, and not in the notebook.
@pytest.mark.filterwarnings("ignore:Proactor event loop does not implement:RuntimeWarning")
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_runs_from_its_folder_without_a_warning(name, tmp_path, monkeypatch):
    for variable, value in private_jupyter(tmp_path).items():
        monkeypatch.setenv(variable, value)
    monkeypatch.delenv("MPLBACKEND", raising=False)
    folder = shutil.copytree(EXAMPLES, tmp_path / "examples") / "notebooks"
    notebook = NotebookClient(read(name), startup_timeout=PATIENCE_SECONDS).execute(cwd=folder)

    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    # IPython reports a picture that fails to draw as an output, and goes on.
    assert [output.evalue for output in outputs if output.output_type == "error"] == []
    warnings = [output.text for output in outputs if output.get("name") == "stderr"]
    assert [text for text in warnings if "building the font cache" not in text] == []
    assert sum(bool(RICH_TYPES & set(output.get("data", ()))) for output in outputs) >= 4
    if "learn" in name:
        shown = "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs)
        assert float(re.search(r"<Match: .* interval ([\d.]+)% .* baseline>", shown)[1]) > 50
