"""A package of its own can add a game and a feature, with no edit to ours."""

import os
import subprocess
import sys
from pathlib import Path


def test_an_installed_extension_works_with_all_that_is_shared(tmp_path):
    (installed := tmp_path / "dares-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: dares\nVersion: 1\n")
    (installed / "entry_points.txt").write_text(
        "[starhand.extensions]\ndares = tests.play.outside.extension\n"
    )
    command = [sys.executable, "-m", "pytest", "-q", str(Path(__file__).with_name("with_extension.py"))]
    ours = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST_")}
    run = subprocess.run(command, env=ours | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)
    assert "4 passed" in run.stdout, run.stdout + run.stderr
