"""All that is open can be answered, whatever became of its message."""

import re

import discord
import pytest

from bot.simulator.server import Member
from tests.play.cards import seat_ozens
from tests.play.fight import GUARDS
from tests.play.table import exported, seat


@pytest.mark.parametrize("moved", [False, True], ids=["messages deleted", "imported elsewhere"])
async def test_waiting_reaches_everything_that_is_open(server, gm, ana, ben, cy, moved):
    await seat_ozens(gm, ana, ben)
    await seat(gm, cy, "kade", xp=9)
    await cy.run("xp spend", buy="Melee", reason="Drill")
    await gm.run("call", skill="athletics")
    await ana.run("confront", skill="Hacking", attribute="Link", against="Pell", damage=2)
    await ben.click("Let it pass")
    await ana.run("confront", skill="Hacking", attribute="Link")
    await gm.run("fight start", game="faith", enemies=GUARDS)
    if moved:
        (file,) = (await gm.run("campaign export")).files.items()
        gm = server.neighbour().join("Zed", gm=True)
        await gm.run("campaign import", file=file)
    else:
        role = server.guild.create_role("Mod", permissions=discord.Permissions(manage_messages=True))
        actor = server.guild.add_member(server.env.create_user("Mod"), roles=[role])
        mod = Member(server, "Mod", actor, server.channel)
        for message in mod.seen:
            await mod.delete(message)
    listed = await gm.run("waiting")
    assert "5 things are waiting" in listed.text
    assert "called for a roll of Athletics" in listed.text
    for label in ("Approve", "Roll for the rest", "Apply 2", "Let it pass", "Start the round"):
        assert (await gm.click(label, listed)).public
    assert re.match(r"1 thing is waiting\nIt is \w+’s turn", (await gm.run("waiting")).text)
    assert (await exported(gm, "Kade"))["skills"]["Melee"] == 4
    assert (await exported(gm, "Pell"))["damage"]["physical"] == 2
