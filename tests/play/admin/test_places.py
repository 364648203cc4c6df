"""Other kinds of channel, members who have left, and text that tries to get out."""

import gc

import discord
import pytest

from tests.play.table import exported, refusal, seat, thread, total

UNRULY = ["a` @everyone `b", "<@&123> **x** ||y||", "# [a](https://example.com) ~~z~~"]


async def forum_post(server):
    return await thread(server, server.guild.create_forum_channel("forum"))


async def voice_chat(server):
    return server.guild.create_voice_channel("voice")


async def closed_to_the_bot(server):
    barred = discord.PermissionOverwrite(send_messages=False, view_channel=False)
    return server.guild.create_text_channel("closed", overwrites={server.bot.user: barred})


@pytest.mark.parametrize("place", [forum_post, voice_chat, closed_to_the_bot])
async def test_play_works_in_any_kind_of_channel(server, gm, ana, place):
    await seat(gm, ana, "kade", xp=1)
    there = ana.at(await place(server))
    rolled = await there.run("roll", skill="Melee")
    burnt = await there.click("+1")
    assert total(burnt) == total(rolled) + 1
    assert "XP 1 → 0" in burnt.public


async def test_a_direct_message_has_plain_dice_and_little_else(ana, dice):
    dice.next(3, 4)
    assert total(await ana.whisper("roll", skill="2d6+1")) == 8
    assert "server" in refusal(await ana.whisper("roll", skill="Melee"))
    assert {*ana.actor.user.available_commands()} <= {"roll", "help"}
    assert await ana.actor.user.autocomplete("roll", "skill", "2d6") == [{"name": "2d6", "value": "2d6"}]


async def test_nothing_fails_for_a_member_who_has_left(server, gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ana, "ozen")
    await ana.run("damage", amount=1)
    server.guild.remove_member(ana.actor)
    assert "Kade" in (await gm.run("award xp", amount=1)).public
    assert "1 damage" in (await gm.run("log")).text
    await gm.run("character retire", character="Ozen")
    await gm.run("character transfer", character="Kade", member=ben)
    assert (await exported(ben))["xp"] == 1
    assert "retired" in (await ben.run("party")).text


@pytest.mark.parametrize("words", UNRULY)
async def test_text_shows_as_typed_and_pings_nobody(gm, ana, words):
    replies = [
        await ana.run("character pregen", template="guard", name=words),
        await ana.run("roll", skill="Shoot", note=words),
        await ana.run("roll", skill="d6", note=words),
        await gm.run("award xp", amount=5, reason=words),
        await ana.run("xp spend", buy="Art", reason=words),
        await ana.run("item add", name=words),
        await ana.run("condition add", condition=words),
        await ana.run("item remove", item="missing"),
        await gm.run("homebrew skill", name=words, category="Social"),
        await gm.run("campaign create", name=words),
        *[await ana.run(each) for each in ("sheet", "party", "log", "homebrew list", "campaign list")],
    ]
    assert all(reply.messages for reply in replies)
    for message in (each for reply in replies for each in reply.messages):
        assert words in message.text
        assert not any(raw in message.markdown for raw in ("a` ", " @everyone", "<@&", "**x**", "||", "[a]"))
        assert message.pings == []


async def test_a_reply_in_a_closed_channel_takes_no_memory_once_it_cannot_be_edited(server, ana):
    channel = await closed_to_the_bot(server)
    for _ in range(5):
        await ana.at(channel).run("roll", skill="d6")

    def held():
        gc.collect()
        found = (each for each in gc.get_objects() if type(each) is discord.Interaction)
        return sum(each.client is server.bot for each in found)

    before = held()
    await server.wait(16 * 60)
    assert before - held() >= 5
