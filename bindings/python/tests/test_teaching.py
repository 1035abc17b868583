import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat


def test_explanations_are_the_prompts_text_and_a_page(engine):
    engine.consult("pets.pl", "pet(X) :- cat(X).\ncat(tom).")
    assert (
        str(engine.why("pet(Who).")) == "pet(tom)      % clause 1 (pets.pl:1)\n└─ cat(tom)   % clause 1 (pets.pl:2)\n"
    )
    hostile = "</iframe><script>alert(1)</script>'), halt, ('"
    for explanation in [engine.whynot("pet(Who)", Who=hostile), engine.explain("pet(Who)", Who=hostile)]:
        assert "does not match" in str(explanation)
        page = explanation._repr_html_()
        assert page.count("</iframe>") == 1 and "<script>" not in page
    assert engine.whynot("pet(Who)", Who=object())._repr_html_() is None


def test_the_notebook_runs(examples):
    notebook = nbformat.read(examples / "diagonals.ipynb", as_version=4)
    nbclient.execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    assert "Line = 1.\nfalse.\n" in printed and "Qs = [3, 1, 4, 2].\nQs = [2, 4, 1, 3].\n" in printed
    assert not any(output.get("name") == "stderr" for output in outputs)
    assert sum("<iframe" in output.get("data", {}).get("text/html", "") for output in outputs) == 2


def test_the_readme_runs():
    readme = (Path(__file__).parents[1] / "README.md").read_text()
    exec("\n".join(re.findall(r"```python\n(.*?)```", readme, re.DOTALL)), {})


def test_dask_splits_a_search(examples):
    assert subprocess.check_output([sys.executable, examples / "dask_queens.py", "8"], text=True) == "92\n"


def test_the_command_is_installed():
    command = Path(sys.executable).with_name("ferz")
    done = subprocess.run(
        [command, "--example", "queens"], input="queens(4, Qs).\n", capture_output=True, text=True, check=True
    )
    assert "Qs = [3, 1, 4, 2]" in done.stdout
    assert subprocess.run([command, "-g", "write(a), halt(3)"], capture_output=True, check=False).returncode == 3
