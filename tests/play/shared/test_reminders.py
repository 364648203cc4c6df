"""Reminders and nudges, at a table that plays over days."""

import asyncio
import sys
import time

import discord
import pytest
from sqlalchemy import event, insert, text

from bot.services.core.posted import reminders
from bot.services.core.unit_of_work import new_campaign
from bot.storage.models import CampaignRow
from cogs import reminding
from cogs.ui import memory
from tests.play.cards import seat_ozens
from tests.play.fight import GUARDS, THUGS, pinged, seat_kades, tracker
from tests.play.table import refusal, thread

HOUR = 60 * 60
# Takes what is due at a given time, once it is told to go, and prints whom that would ping.
SECOND_PROCESS = """
import asyncio, sys, time
from bot.app import create_bot
from bot.services.core.posted import reminders
from bot.services.core.posted.bookmarks import Bookmarks
from bot.settings import Settings

async def main():
    async with create_bot(Settings.model_construct(database_url=sys.argv[1])) as bot:
        time.time = lambda: float(sys.argv[2])
        campaigns = await reminders.due_campaigns(bot.tables)
        print(len(campaigns), flush=True)
        input()
        for guild, campaign in campaigns:
            owners = lambda thing: tuple(each.owner_id for each in thing.waits_for)
            print(*await reminders.take(bot.tables, guild, campaign, Bookmarks(bot.database), owners))

asyncio.run(main())
"""


@pytest.fixture
def later(server, monkeypatch):
    """Move the clock by some hours, let the bot take its next look, and give the messages that it posts."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def posted():
        return [
            server.show(each) for place in server.env.backend.messages.values() for each in place.values()
        ]

    async def move(hours, *, look=True):
        before = {each.id for each in posted()}
        now[0] += hours * HOUR
        await server.wait(reminding.EVERY if look else 0)
        return [each for each in posted() if each.id not in before]

    return move


async def test_the_player_is_pinged_once_and_then_the_gm_across_restarts(server, gm, ana, ben, later):
    await seat_kades(gm, ana, ben)
    assert "never → 24" in (await gm.run("campaign settings", pace="post")).public
    await gm.run("fight start", enemies=THUGS)
    assert f"the wait began <t:{int(time.time())}:R>" in tracker(ana).markdown
    assert await later(23.9) == []
    await server.restart()
    (first,) = await later(0.1)
    assert (first.pings, first.private) == ([ana.id], False)
    assert "Kade’s turn" in first.text
    await server.restart()
    assert await later(23.9) == []
    assert [each.pings for each in await later(0.1)] == [[gm.id]]
    assert await later(100) == []
    await ana.click("End turn", await ana.click("What is waiting", first))
    assert await later(23) == []
    # After a long outage, the player still gets their day before the GM is told.
    assert [each.pings for each in await later(100)] == [[ben.id]]
    assert await later(1) == []


async def test_a_new_setting_counts_from_when_the_wait_began_and_repeats_nothing(gm, ana, ben, later):
    await seat_kades(gm, ana, ben, xp=9)
    await gm.run("call", skill="athletics")
    await ana.run("xp spend", buy="Melee", reason="Drill")
    assert await later(30) == []
    await ana.click("Roll")
    await gm.run("campaign settings", remind=30, language="es")
    (both,) = await later(0)
    assert sorted(both.pings) == sorted([ben.id, gm.id])
    assert "The table" not in both.text
    await gm.run("campaign settings", remind=48, language="en")
    assert "after 48 hours" in (await ana.run("campaign settings")).text
    assert await later(40) == []
    await gm.run("campaign settings", remind=0, pace="post")
    assert await later(100) == []


async def test_initiative_reminds_those_whose_card_is_not_down(gm, ana, ben, later):
    await seat_ozens(gm, ana, ben)
    await gm.run("campaign settings", remind=2)
    await gm.run("fight start", enemies=GUARDS)
    await ana.click("Lay top card")
    assert [each.pings for each in await later(2)] == [[ben.id]]


async def test_a_reminder_goes_where_the_wait_is_and_a_closed_channel_is_no_error(server, gm, ana, later):
    barred = {server.bot.user: discord.PermissionOverwrite(send_messages=False)}
    closed, aside = (
        server.guild.create_text_channel("closed", overwrites=barred),
        await thread(server, gm.channel),
    )
    await seat_kades(gm, ana)
    await gm.run("campaign settings", pace="post")
    await gm.at(closed).run("call", skill="athletics")
    await gm.at(aside).run("call", skill="insight dis vs 23 # he lies", secret=True)
    (only,) = await later(24)
    assert only.channel_id == aside.id
    assert not any(secret in only.text for secret in ("TN", "lies", "disadvantage"))
    server.complaints.check()


async def test_a_nudge_pings_whoever_else_is_awaited_once_an_hour(gm, ana, ben, later):
    await seat_kades(gm, ana, ben)
    await gm.run("fight start", enemies=THUGS)
    assert "Nudge" not in tracker(ana).buttons
    (listed,) = (await ben.run("waiting")).messages
    assert f"Waiting for <@{ana.id}> · the wait began <t:{int(time.time())}:R>" in listed.markdown
    assert "waiting for you" in refusal(await ana.click("Nudge", await ana.run("waiting")))
    assert pinged(await ben.click("Nudge", listed)) == [ana.id]
    await gm.run("campaign settings", pace="post")
    assert "less than an hour" in refusal(await gm.click("Nudge", tracker(gm)))
    await later(1)
    assert pinged(await gm.click("Nudge", tracker(gm))) == [ana.id]
    await ana.click("End turn")
    assert "nudged nobody" in (await ben.click_late("Nudge", listed)).text


async def test_two_processes_send_each_reminder_once(server, migrated_url, gm, ana, later, pytestconfig):
    tables = [server.neighbour() for _ in range(4)]
    for there in tables:
        await seat_kades(zed := gm.visit(there, gm=True), ana.visit(there))
        await zed.run("campaign settings", pace="post")
        await zed.run("call", skill="athletics")
    await server.bot.get_cog(memory.Memory.__name__).bookmarks.save()
    await later(24, look=False)
    pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
    arguments = sys.executable, "-c", SECOND_PROCESS, migrated_url, str(time.time())
    other = await asyncio.create_subprocess_exec(*arguments, **pipes, cwd=pytestconfig.rootpath)
    assert int(await other.stdout.readline()) == len(tables)
    (said, _), _ = await asyncio.gather(other.communicate(b"\n"), reminding.send_due(server.bot))
    assert other.returncode == 0
    here = [m.channel_id for there in tables for m in gm.at(there.channel).seen if "still waiting" in m.text]
    assert sorted([*here, *map(int, said.split())]) == [there.channel.id for there in tables]


async def test_among_2500_servers_the_due_are_found_by_one_indexed_query(server):
    database, now = server.bot.database, int(time.time())
    times = [now - 1, now + HOUR, None, now + HOUR, None]
    rows = [
        new_campaign(n + 1, "Main") | {"remind_at": times[n % 5 if n < 50 else n % 4 + 1]}
        for n in range(2_500)
    ]
    async with database.write() as session:
        await session.execute(insert(CampaignRow), rows)
        await session.execute(text("ANALYZE"))
    sent = []

    def note(_connection, _cursor, statement, values, *_rest):
        sent.extend([(statement, values)] if statement.startswith("SELECT") else [])

    async with database.read() as session:
        connection = await session.connection()
        event.listen(connection.sync_engine, "before_cursor_execute", note)
        assert len(await reminders.due_campaigns(server.bot.tables)) == 10
        ((statement, values),) = sent
        explain = "EXPLAIN QUERY PLAN" if database.file else "EXPLAIN"
        plan = str((await connection.exec_driver_sql(f"{explain} {statement}", values)).all())
    print(plan)
    assert "ix_campaigns_remind" in plan
    assert not any(slow in plan for slow in ("SCAN campaigns", "Seq Scan"))


async def test_an_enemys_turn_waits_only_for_those_who_have_not_defended(gm, ana, ben, dice, later):
    await seat_kades(gm, ana, ben)
    await gm.run("campaign settings", pace="post")
    await gm.run("fight start", enemies="ogre, TN 12, 20 HP, 5 damage")
    await ana.click("End turn")
    await ben.click("End turn")
    (targets,) = tracker(gm).menus.values()
    await gm.pick(*(each["value"] for each in targets["options"]), on=tracker(gm))
    dice.next(4, 4, 4, 4)
    await ana.click("Defend Kade")
    assert [each.pings for each in await later(24)] == [[ben.id]]
