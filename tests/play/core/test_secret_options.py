"""Discord shows everyone the options of a command whose first reply is public."""

import pytest

from cogs.help import help_messages
from cogs.ui.respond import Responder
from tests.play.coverage import refused
from tests.play.table import seat

# An option with one of these names holds a secret, or says that the others do.
SECRET_OPTIONS = {"secret", "stats", "enemies"}
SECRET_USES = {
    "roll": {"skill": "Melee", "tn": 23, "energy": 1, "character": "Mira", "secret": True},
    "call": {"skill": "Perception", "tn": 23, "secret": True},
    "note add": {"text": "She is a robot", "secret": True},
    "objective add": {"name": "Find the robot", "secret": True},
    "homebrew item": {"name": "Relic", "secret": True},
    "homebrew upgrade": {"name": "Gills", "kind": "bio", "cost": 1, "secret": True},
    "npc save": {"name": "Voss", "stats": "TN 23, 20 HP"},
    "encounter save": {"name": "Raid", "enemies": "thug, TN 23, 8 HP"},
    "fight start": {"enemies": "thug, TN 23, 8 HP"},
    "fight add": {"enemies": "boss, TN 23, 8 HP"},
}


@pytest.mark.parametrize("slow", [False, True])
async def test_the_first_reply_to_a_secret_option_is_private(server, gm, ana, monkeypatch, slow):
    commands = help_messages.commands(server.bot.tree)
    secret = {each.qualified_name for each in commands if SECRET_OPTIONS & {p.name for p in each.parameters}}
    assert secret == SECRET_USES.keys()
    await seat(gm, ana, "mira")
    write = Responder.write

    async def deferred(responder, work):
        await responder.out.acknowledge()
        return await write(responder, work)

    if slow:
        monkeypatch.setattr(Responder, "write", deferred)
    for command, options in SECRET_USES.items():
        result, reply = await server.step(gm.actor.slash(gm.channel, command, **options))
        assert not refused(reply), reply.text
        assert result.ephemeral, command
