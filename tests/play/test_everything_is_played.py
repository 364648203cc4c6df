"""Lists what must be played. `tests/everything_played.py` holds the run to it, once all tests are done."""

import pytest

from cogs.help import help_messages
from cogs.ui import routes
from tests.everything_played import collected_all


async def test_every_command_and_button_is_listed_for_the_play_tests(request, server):
    if not collected_all(request):
        pytest.skip("needs all the play tests to run")
    registered = {f"/{each.qualified_name}" for each in help_messages.commands(server.bot.tree)} | set(
        routes.ROUTES
    )
    registered |= {f"/{each.name}" for each in help_messages.menus(server.bot.tree)}
    assert {"/roll", "undo", "/Sheet"} <= registered
    request.node.user_properties.append(("registered", sorted(registered)))
