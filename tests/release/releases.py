"""The folders that released versions left behind."""

import json
from pathlib import Path

import pytest

RELEASES = sorted(file.parent for file in (Path(__file__).parents[1] / "fixtures").glob("*/game.sqlite3"))
# Those whose buttons have expired, and those that left a third campaign, Vault.
BEFORE_2, SINCE_2 = RELEASES[:2], RELEASES[2:]


def these(releases):
    """Run a test for each of these releases."""
    return pytest.mark.parametrize("release", releases, ids=lambda folder: folder.name)


each_release = these(RELEASES)


def read(file):
    return json.loads(file.read_bytes())


def write(file, entries):
    """Write a JSON object with one entry to a line, so that a change is easy to read."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n")
