"""The example notebooks run, and show what their text says."""

import os
import shutil
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.slow


def test_the_worked_example_fixes_denials_without_a_trick(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    # To save minutes, it trains for half of the steps and tests on 12 of the 30 questions.
    pd.read_csv(ROOT / "examples/articles.csv")[:42].to_csv(tmp_path / "articles.csv", index=False)
    text = (ROOT / "examples/from_a_failure_to_a_fix.ipynb").read_text("utf-8")
    notebook = nbformat.reads(text.replace("--steps 60", "--steps 30"), 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    table, figure = (cell.outputs[-1].data for cell in cells[-2:])
    scores = [[*map(float, line.split()[-2:])] for line in table["text/plain"].splitlines()[1:]]
    denials, reworded, affirmed, plain = (fixed - squad for squad, fixed in scores)
    assert min(denials, reworded) > 20 and min(affirmed, plain) > -10
    assert "application/vnd.plotly.v1+json" in figure


def test_the_example_notebook_goes_from_a_file_to_a_figure(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    shutil.copy(ROOT / "examples/questions.csv", tmp_path)
    notebook = nbformat.read(ROOT / "examples/from_a_file_to_a_figure.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [cell.outputs[-1].data for cell in notebook.cells if cell.cell_type == "code"]
    assert ["text/html" in data for data in shown[:5]] == [True, True, True, False, True]
    assert shown[4]["text/plain"].startswith("Fooled.")
    assert "application/vnd.plotly.v1+json" in shown[5]
    assert "Added: In summer" in (tmp_path / "figure.svg").read_text(encoding="utf-8")
