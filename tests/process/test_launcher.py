"""What `run.py` installs."""

import sys
from pathlib import Path

import pytest

import run
from bot import extras
from tests.process.host import ROOT

TOKEN, POSTGRES = "DISCORD_TOKEN=a.b.c", "DATABASE_URL=postgres://me@localhost/game"


@pytest.mark.parametrize(
    ("command", "env", "needed"),
    [
        ("start", "", ["demo"]),
        ("start", TOKEN, []),
        ("start", f"{TOKEN}\n{POSTGRES}", ["postgres"]),
        ("copy", POSTGRES, ["postgres"]),
        ("demo", f"{TOKEN}\nRATE_LIMIT=x", ["demo"]),
        ("check", "", []),
        ("start", "RATE_LIMIT=x", []),
    ],
)
def test_an_extra_is_needed_only_by_what_uses_it(command, env, needed):
    Path(".env").write_text(env)
    assert extras.needed([command]) == needed


def test_the_bot_is_installed_alone_and_then_what_it_asks_for(monkeypatch):
    installed = []
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setattr(run, "PYTHON", sys.executable)
    monkeypatch.setattr(run, "install", lambda extra="": installed.append(extra))
    Path(".env").write_text(POSTGRES)
    assert run.prepare(["copy", "game.db"]) == ["bot", "copy", "game.db"]
    assert installed == ["", "postgres"]
