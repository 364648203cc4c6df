"""Who may do what, and how fast."""

import discord

from bot.simulator.server import Member, simulate
from cogs.help import help_messages
from tests.play.table import exported, refusal, seat, sheet_file

FOR_GMS = {
    "award xp": {"amount": 1},
    "award skill": {"skill": "CQC", "character": "Ozen"},
    "award milestone": {},
    "award money": {"amount": 1},
    "award item": {"name": "Gun"},
    "maintenance": {},
    "firstaid": {"character": "Ozen"},
    "rest": {"hours": 8},
    "scene next": {},
    "scene ambience": {"ambience": "OS"},
    "session start": {},
    "session end": {},
    "npc save": {"name": "Voss", "stats": "TN 12, 20 HP"},
    "npc list": {},
    "npc remove": {"name": "Voss"},
    "encounter save": {"name": "Raid", "enemies": "Voss"},
    "encounter list": {},
    "encounter remove": {"name": "Raid"},
    "gm set": {"character": "Ozen", "field": "xp", "value": "9"},
    "campaign settings": {"approval": False},
    "campaign create": {"name": "Mine"},
    "campaign link": {"name": "Main"},
    "campaign export": {},
    "campaign import": {"file": ("main.json", b"{}")},
    "campaign delete": {},
    "homebrew skill": {"name": "Luck", "category": "Social"},
    "homebrew talent": {"name": "Luck"},
    "homebrew upgrade": {"name": "Luck", "kind": "bio"},
    "homebrew item": {"name": "Rope"},
    "homebrew remove": {"name": "Melee"},
    "campaign check": {},
    "objective add": {"name": "Escape"},
    "homebrew condition": {"name": "dazed", "bonus": -1},
    "homebrew export": {},
    "homebrew import": {"file": ("items.csv", b"Item,Price\nRope,5\n")},
}
FOR_THEIR_PLAYER = {
    "roll": {"skill": "Cryomancy"},
    "xp burn": {"use": "plus_one"},
    "xp spend": {"buy": "Art", "reason": "Why not"},
    "energy": {"change": -1},
    "act": {},
    "money": {"change": 1},
    "item add": {"name": "Rock"},
    "item remove": {"item": "Rock"},
    "item give": {"item": "Rock", "to": "Kade"},
    "item edit": {"item": "Rock", "damage": 1},
    "character edit": {"notes": "Mine"},
    "character use": {},
    "character retire": {},
    "character delete": {},
}


def holder(server, name, *roles):
    actor = server.guild.add_member(server.env.create_user(name), roles=roles)
    return Member(server, name, actor, server.channel)


async def is_gm(member):
    return not (await member.run("scene next")).private


async def test_a_player_is_refused_every_gm_command(server, gm, ana, ben):
    marked = {
        c.qualified_name for c in help_messages.commands(server.bot.tree) if c.description.startswith("GM:")
    }
    assert {name for name in marked if name.split()[0] not in ("fight", "call")} <= FOR_GMS.keys()
    await seat(gm, ana, "ozen")
    before = (await gm.run("campaign export")).files
    for command, options in FOR_GMS.items():
        assert "Only a GM" in refusal(await ana.run(command, **options)), command
    assert "Only a GM" in refusal(await ana.run("character import", file=sheet_file("kade"), owner=ben))
    assert (await gm.run("campaign export")).files == before


async def test_a_player_is_refused_anothers_character(gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    before = await exported(ben)
    for command, options in (FOR_THEIR_PLAYER | {"character transfer": {"member": ana}}).items():
        assert "not yours" in refusal(await ana.run(command, character="Mira", **options)), command
    assert "not yours" in refusal(await ana.click("Roll Metaphysics"))
    assert await exported(ben) == before


async def test_a_gms_buttons_and_forms_check_the_right_again(server, gm, ana):
    await seat(gm, ana, "ozen")
    await ana.run("damage", amount=5)
    tick, scene, doom = [await gm.run(c) for c in ("maintenance", "scene next", "campaign delete")]
    await gm.run("award milestone")
    await gm.click("Award Ozen")
    await gm.click("Confirm", await gm.run("campaign settings", gm_role=server.guild.create_role("Keeper")))
    for label, on in [("Next round", tick), ("Undo", tick), ("Confirm", scene), ("Confirm", doom)]:
        assert "GM" in refusal(await gm.click(label, on))
    assert "GM" in refusal(await gm.fill(skill="CQC", xp="2"))
    assert (await exported(ana))["derived"]["state"] == "bleeding_out"


async def test_who_is_a_gm(server, gm):
    keeper_role = server.guild.create_role("Keeper")
    manages = server.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    keeper, staff = holder(server, "Kim", keeper_role), holder(server, "Sam", manages)
    named = holder(server, "Gil", server.guild.create_role("game MASTER"))
    everyone = (gm, named, keeper, staff)
    assert [await is_gm(each) for each in everyone] == [True, True, False, True]
    assert keeper_role.mention in (await staff.run("campaign settings", gm_role=keeper_role)).public
    assert [await is_gm(each) for each in everyone] == [False, False, True, True]
    await keeper.click("Confirm", await keeper.run("campaign settings", clear_gm_role=True))
    assert [await is_gm(each) for each in everyone] == [True, True, False, True]


async def test_the_rate_limit_holds_one_member_back_for_a_moment(database_url, dice):
    async with simulate(database_url, dice, rate_limit=3) as server:
        ana, ben = server.join("Ana"), server.join("Ben")
        await ana.run("character pregen", template="pilot")
        await ana.click("Roll")
        await ana.run("damage", amount=1)
        assert "3 actions in 10 seconds" in refusal(await ana.run("damage", amount=1))
        assert not (await ben.run("roll", skill="d6")).private
        await server.env.advance_time(11)
        assert "HP 12 → 11" in (await ana.run("damage", amount=1)).public


async def test_a_dj_is_a_gm_only_where_the_campaign_chose_that_role(server, gm):
    role = server.guild.create_role("DJ")
    dj = holder(server, "Dee", role)
    await gm.run("campaign settings", language="es")
    assert not await is_gm(dj)
    await gm.click("Confirmar", await gm.run("campaign settings", gm_role=role))
    assert await is_gm(dj)
