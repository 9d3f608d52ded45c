"""The scripts in tools/."""

import os
import sys
from importlib import import_module

import pytest
from helpers import ROOT

SCRIPTS = [
    path.stem for path in sorted(ROOT.glob("tools/*.py")) if "__main__" in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_answers_help_with_its_docstring_and_does_no_work(name, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [name, "--help"])
    monkeypatch.setattr(os, "environ", os.environ.copy())  # tune.py sets a variable on import
    script = import_module(name)
    with pytest.raises(SystemExit) as stop:
        script.main()
    out = capsys.readouterr().out
    assert stop.value.code == 0 and out.startswith("usage:")
    assert "".join(script.__doc__.split()) in "".join(out.split())
