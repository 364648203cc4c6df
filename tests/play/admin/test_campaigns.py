"""Settings, several campaigns in a server, and moving one."""

import json
from contextlib import AsyncExitStack

from bot.services.campaigns import campaigns, old_history
from bot.services.core.large import long_jobs
from cogs.ui.long_jobs import queue
from cogs.ui.respond import Responder
from rules import limits
from tests.play.table import exported, refusal, seat, thread, total


async def party(member):
    return (await member.run("party")).text


async def campaign_file(gm):
    reply = await gm.run("campaign export")
    assert reply.private
    return next(iter(reply.files.items()))


async def test_settings_are_seen_by_all_and_changed_in_the_open(gm, ana):
    assert "2d8" in (await ana.run("campaign settings")).text
    assert "2 → 3" in (await gm.run("campaign settings", starting_paths=3, decisive_margin=4)).public
    assert "critical" in refusal(await gm.run("campaign settings", decisive_margin=11))
    assert "Decisive success in FAITH: win by 4 or more" in (await ana.run("campaign settings")).text
    await ana.run("character create", game="rbf")
    await ana.pick("Human")
    assert "HP 20/20" in (await ana.pick("Master Fighter")).text


async def test_a_channel_a_category_and_a_thread_follow_their_campaign(server, gm, ana):
    wing = server.guild.create_category("Wing")
    inner, own = (server.guild.create_text_channel(name, category=wing) for name in ("inner", "own"))
    await seat(gm, ana, "kade")
    await gm.run("campaign create", name="Tuesday", channel=wing)
    await seat(gm.at(inner), ana, "ozen")
    await gm.run("campaign create", name="Friday")
    await gm.at(own).run("campaign link", name="friday")
    await seat(gm.at(own), ana, "mira")
    for channel, name in [(server.channel, "Kade"), (inner, "Ozen"), (own, "Mira")]:
        for place in (channel, await thread(server, channel)):
            assert (await exported(ana.at(place)))["name"] == name
    listed = (await ana.run("campaign list")).text
    assert all(each in listed for each in ("Main", "Tuesday", f"<#{wing.id}>", f"<#{own.id}>"))
    assert "already" in refusal(await gm.run("campaign create", name="TUESDAY"))


async def test_a_button_stays_with_its_campaign_when_the_channel_moves_on(server, gm, ana, dice):
    await seat(gm, ana, "kade", xp=1)
    rolled = await ana.run("roll", skill="Melee")
    await gm.run("campaign create", name="Next", channel=server.channel)
    await seat(gm, ana, "mira")
    assert total(await ana.click("+1", rolled)) == total(rolled) + 1
    assert (await exported(ana))["xp"] == 2
    await gm.run("campaign link", name="Main")
    assert (await exported(ana))["xp"] == 0


async def test_deleting_a_campaign_asks_first_and_spares_the_others(server, gm, ana):
    side = server.guild.create_text_channel("side")
    await seat(gm, ana, "kade")
    await gm.run("campaign create", name="Side", channel=side)
    joined = await seat(gm.at(side), ana, "ozen")
    assert "Side" in (await gm.run("campaign delete", name="side")).text
    assert "Ozen" in await party(ana.at(side))
    assert "Side" in (await gm.click("Confirm")).public
    assert await campaigns.leftovers(server.bot.database) == []
    await gm.run("campaign create", name="Fresh", channel=side)
    assert "deleted" in refusal(await ana.at(side).click("Sheet", joined))
    assert "Kade" in await party(ana)


async def test_the_default_campaign_starts_afresh(gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("campaign delete")
    await gm.click("Confirm")
    assert "Kade" not in await party(ana)
    await seat(gm, ana, "kade")
    assert "Entry 2" not in (await ana.run("log")).text


async def test_a_campaign_moves_to_another_server_whole(server, gm, ana):
    await seat(gm, ana, "ozen")
    await seat(gm, ana, "kade")
    await gm.run("homebrew skill", name="Sailing", category="Professional")
    await gm.run("scene next", ambience="OS")
    await gm.run("award xp", amount=3, reason="Rescue")
    there = server.neighbour().join("Zed", gm=True)
    assert "2 characters" in (await there.run("campaign import", file=await campaign_file(gm))).public
    for command in ("party", "log", "homebrew list", "campaign settings"):
        assert (await there.run(command)).text == (await gm.run(command)).text
    for name in ("Kade", "Ozen"):
        assert await exported(there, name) == await exported(gm, name)
    await there.run("undo", entry=5)
    assert [(await exported(each, "Kade"))["xp"] for each in (there, gm)] == [0, 3]


async def test_what_a_campaign_remembers_moves_with_it(server, gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    await gm.run("session start")
    await ben.run("session leave")
    await ana.run("note add", text="We docked at Vesta")
    await ana.run("macro save", name="Cleave", skill="Melee")
    await gm.run("homebrew item", name="Star map", price=40)
    await gm.run("award item", name="Star map", character="Stash")
    await gm.run("npc save", name="Voss", stats="TN 14, 60 HP")
    await gm.run("encounter save", name="Raid", enemies="Voss")
    there = server.neighbour().join("Zed", gm=True)
    await there.run("campaign import", file=await campaign_file(gm))
    shown = {"recap": "Vesta", "stash": "Star map", "homebrew list": "40", "encounter list": "Voss"}
    for command, words in shown.items():
        assert words in (await there.run(command)).text
    assert "Cleave" in (await there.run("macro list", character="Kade")).text
    assert "not playing: Mira" in (await there.run("award xp", amount=1)).text


async def test_an_import_never_overwrites_a_campaign(gm, ana):
    await seat(gm, ana, "kade")
    file = await campaign_file(gm)
    await ana.run("damage", amount=5)
    assert "name" in refusal(await gm.run("campaign import", file=file))
    assert "/campaign link" in (await gm.run("campaign import", file=file, name="Backup")).public
    assert (await exported(ana))["hp"] == 13
    await gm.run("campaign link", name="Backup")
    assert (await exported(ana))["hp"] == 18


async def test_a_damaged_campaign_file_brings_in_nothing(server, gm, ana):
    await seat(gm, ana, "kade")
    await seat(gm, ana, "ozen")
    name, data = await campaign_file(gm)
    document = json.loads(data)
    document["characters"][-1]["sheet"]["xp"] = -1
    there = server.neighbour().join("Zed", gm=True)
    for damaged in (json.dumps(document).encode(), data[:-20], b"{}"):
        assert refusal(await there.run("campaign import", file=(name, damaged)))
    assert "Kade" not in await party(there)
    assert "8 MiB" in refusal(await there.run("campaign import", file=(name, bytes(8 * 2**20 + 1))))


async def test_nothing_crosses_servers(server, gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("homebrew skill", name="Sailing", category="Professional")
    await gm.run("campaign create", name="Tuesday")
    await ana.run("roll", skill="Melee")
    there = server.neighbour().join("Zed", gm=True)
    there.actor = there.server.guild.add_member(ana.actor.user, roles=[there.server.gm_role])
    for command in ("party", "log", "sheet", "stats", "undo", "homebrew list", "campaign list"):
        said = (await there.run(command)).text
        assert not any(word in said for word in ("Kade", "Sailing", "Tuesday", "d4")), command
    assert refusal(await there.run("damage", amount=1, character="Kade"))
    assert await there.suggest("sheet", "character") == {}
    await there.run("character pregen", template="guard", name="Kade")
    await there.run("privacy erase")
    await there.click("Confirm")
    assert (await exported(ana))["hp"] == 18


async def test_a_gm_role_that_locks_the_gm_out_asks_first(server, gm):
    keepers = server.guild.create_role("Keepers")
    asked = await gm.run("campaign settings", gm_role=keepers, approval=False, base_dice="3d6")
    assert asked.private
    assert "stop being a GM" in asked.text
    assert "Base dice in RBF: 2d8" in (await gm.run("campaign settings")).text
    assert f"<@&{keepers.id}>" in (await gm.click("Confirm", asked)).public
    shown = (await gm.run("campaign settings")).text
    assert all(words in shown for words in ("needs no approval", "Base dice in RBF: 3d6"))
    assert "Only a GM" in refusal(await gm.run("campaign export"))


async def test_making_everyone_a_gm_asks_first_and_ones_own_role_does_not(server, gm, ana):
    assert (await gm.run("campaign settings", gm_role=server.gm_role)).public
    assert "everyone" in (await gm.run("campaign settings", gm_role=server.guild.default_role)).text
    assert "Only a GM" in refusal(await ana.run("campaign export"))
    await gm.click("Confirm")
    assert (await ana.run("campaign export")).files
    assert "stop being a GM" in (await ana.run("campaign settings", clear_gm_role=True)).text
    await ana.click("Confirm")
    assert "Only a GM" in refusal(await ana.run("campaign export"))


async def test_taking_a_channel_from_another_campaign_needs_a_gm_of_both(server, gm, ana):
    wing, keepers = server.guild.create_category("Wing"), server.guild.create_role("Keepers")
    side, inner = (
        server.guild.create_text_channel("side"),
        server.guild.create_text_channel("in", category=wing),
    )
    await seat(gm, ana, "kade")
    await gm.run("campaign create", name="Tuesday", channel=wing)
    await gm.run("campaign create", name="Side", channel=side)
    await gm.at(side).click("Confirm", await gm.at(side).run("campaign settings", gm_role=keepers))
    keeper = server.join("Keeper")
    keeper.actor = server.guild.add_member(keeper.actor.user, roles=[keepers])
    for channel, played in ((server.channel, "Main"), (inner, "Tuesday")):
        for command, name in (("campaign link", "Side"), ("campaign create", "Mine")):
            said = refusal(await keeper.at(side).run(command, name=name, channel=channel))
            assert f"both campaigns can do that, because {played}" in said
    assert "Kade" in await party(ana)


async def test_plain_dice_do_not_keep_a_campaign_from_arriving(server, gm, ana):
    await seat(gm, ana, "kade")
    there = server.neighbour().join("Zed", gm=True)
    await there.run("roll", skill="d20")
    assert "now plays it" in (await there.run("campaign import", file=await campaign_file(gm))).public
    assert "Kade" in await party(there)
    assert await campaigns.leftovers(server.bot.database) == []


async def test_a_campaign_past_the_limit_moves_without_its_old_history(server, gm, ana, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGN_ROWS", 15)
    monkeypatch.setattr(old_history, "RECENT", 2)
    await seat(gm, ana, "kade")
    for _ in range(8):
        await gm.run("award xp", amount=2)
    assert "history:False" in refusal(await gm.run("campaign export"))
    (file,) = (await gm.run("campaign export", history=False)).files.items()
    there = server.neighbour().join("Zed", gm=True)
    await there.run("campaign import", file=file)
    assert (await exported(there, "Kade"))["xp"] == 16
    assert "+12 XP" in (await there.run("log", character="Kade")).text


async def test_a_member_who_waits_for_another_servers_job_is_told(server, gm, monkeypatch):
    send, other_job = Responder.send, AsyncExitStack()

    async def send_then_finish_the_other_job(responder, reply):
        await send(responder, reply)
        await other_job.aclose()

    monkeypatch.setattr(long_jobs, "QUIET_WAIT", 0)
    monkeypatch.setattr(Responder, "send", send_then_finish_the_other_job)
    await other_job.enter_async_context(queue(server.bot).turn(1))
    reply = await gm.run("campaign export")
    assert reply.private
    assert "ahead of yours" in reply.messages[0].text
    assert reply.messages[1].files


async def test_settings_that_change_nothing_are_refused_and_not_logged(gm):
    await gm.run("campaign settings", pace="post")
    before = (await gm.run("log")).text
    for same in ({"language": "en"}, {"pace": "post"}, {"clear_gm_role": True}):
        assert "Nothing was changed" in refusal(await gm.run("campaign settings", **same))
    assert (await gm.run("log")).text == before
    assert "post → live" in (await gm.run("campaign settings", language="en", pace="live")).public


async def test_one_thread_or_forum_post_can_play_a_campaign_of_its_own(server, gm, ana):
    forum = server.guild.create_forum_channel("forum")
    aside, post, other = (
        await thread(server, server.channel),
        await thread(server, forum),
        await thread(server, forum),
    )
    await seat(gm, ana, "kade")
    await gm.run("campaign create", name="Friday", channel=aside)
    await seat(gm.at(aside), ana, "mira")
    assert f"<#{post.id}>" in (await gm.at(post).run("campaign link", name="Friday")).public
    for place, name in [(server.channel, "Kade"), (aside, "Mira"), (post, "Mira"), (other, "Kade")]:
        assert (await exported(ana.at(place)))["name"] == name
    await gm.run("campaign link", name="Main", channel=post)
    assert (await exported(ana.at(post)))["name"] == "Kade"
