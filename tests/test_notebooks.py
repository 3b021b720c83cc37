"""Every notebook runs from top to bottom, and is stored without its outputs."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from poj import MissingExtraError

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


@pytest.fixture(params=NOTEBOOKS, ids=lambda path: path.stem)
def notebook(request):
    return nbformat.read(request.param, as_version=4)


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_is_stored_without_outputs(notebook):
    nbformat.validate(notebook)
    assert outputs_of(notebook) == []


@pytest.mark.slow
def test_runs_and_shows_tables(notebook, tmp_path):
    try:
        NotebookClient(notebook, timeout=900).execute(cwd=tmp_path)
    except CellExecutionError as error:
        if error.ename in ("MissingExtraError", "ModuleNotFoundError"):
            raise MissingExtraError(error.evalue) from error  # A skip, if it is indeed absent.
        raise
    shown = [output.get("data", {}).get("text/html", "") for output in outputs_of(notebook)]
    assert sum("<table" in html for html in shown) >= 3
