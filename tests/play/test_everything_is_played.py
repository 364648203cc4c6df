"""Runs after the other play tests."""

from pathlib import Path

import pytest

from cogs.ui import routes
from cogs.views import guide
from tests.play.coverage import PLAYED


async def test_every_command_and_button_is_used_by_some_play_test(request, server):
    collected = {item.path for item in request.session.items}
    if request.config.option.keyword or not collected >= set(Path(__file__).parent.glob("test_*.py")):
        pytest.skip("needs all the play tests to run")
    registered = {f"/{each.qualified_name}" for each in guide.commands(server.bot.tree)} | set(routes.ROUTES)
    assert sorted(registered - PLAYED) == []
