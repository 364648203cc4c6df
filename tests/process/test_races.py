"""Interactions that overlap, come twice, or whose reply is lost."""

import asyncio

import pytest

from tests.process import standin
from tests.process.host import until
from tests.storage.game import assert_sound, contents, holding

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def stored(host, gm, table):
    rows = await contents(host.database_url)
    assert_sound(rows)
    (campaign,) = (each["id"] for each in rows["campaigns"] if each["guild_id"] == gm.server)
    return [row for row in rows[table] if row["campaign_id"] == campaign]


@pytest.mark.parametrize(("rolls", "why"), [(1, "cost nothing"), (2, "XP")])
async def test_paid_twice(running, gm, rolls, why):
    await gm.run("gm set", character="Bram", field="xp", value="1")
    made = [await gm.miss() for _ in range(rolls)]
    clicks = await asyncio.gather(gm.click(made[0], "Reroll"), gm.click(made[-1], "Reroll"))
    (refusal,) = await until(lambda: [each for each in clicks if each.private])
    assert why in refusal.last
    assert (await gm.sheet())["xp"] == 0
    assert sum(roll["data"]["check"]["rerolls"] for roll in await stored(running, gm, "records")) == 1


async def test_a_lost_update(running, gm):
    roll, before = await gm.miss(), len(await stored(running, gm, "entries"))
    await asyncio.gather(gm.run("award xp", amount=3, character="Bram"), gm.click(roll, "+1"))
    assert (await gm.sheet())["xp"] == 7
    assert len(await stored(running, gm, "entries")) == before + 2


async def test_paid_with_nothing_to_show(running, gm):
    roll, process = await gm.miss(), running.processes[0]
    click = gm.press(roll, "Reroll")
    running.discord.faults += [(click["token"], standin.unknown_interaction()) for _ in range(9)]
    lost = await running.discord.deliver(click)
    await until(lambda: "could not be told" in process.output)
    (paid_for,) = await stored(running, gm, "records")
    assert (lost.shown, paid_for["data"]["check"]["rerolls"]) == ([], 1)

    again = await gm.click(roll, "Reroll")
    assert "1 reroll" in again.text
    assert await stored(running, gm, "records") == [paid_for]
    assert (await gm.sheet())["xp"] == 4


async def test_a_reply_that_discord_refuses_is_owned_up_to(running, gm):
    award = gm.command("award xp", amount=3, character="Bram")
    running.discord.faults.append((award["token"], standin.error(400, 50035, "Invalid Form Body")))
    answer = await gm.send(award)
    assert (await gm.sheet())["xp"] == 8
    # On a slow machine the refused request is the deferral, and the result then gets through.
    assert "What you did was saved" in answer.text or "5 → 8" in answer.text


async def test_a_reply_whose_connection_breaks_is_sent_again(running, gm):
    award = gm.command("award xp", amount=3, character="Bram")
    running.discord.faults.append((award["token"], None))
    assert "5 → 8" in (await gm.send(award)).text


async def test_a_slow_database(running, gm):
    roll = await gm.miss()
    async with holding(running.database_url, gm.server):
        burn = await running.discord.deliver(gm.press(roll, "+1"))
        assert await burn.acknowledgement() == standin.DEFERRED_UPDATE
        assert (await gm.sheet())["xp"] == 5
        burn.sent_at -= standin.FIRST_RESPONSE
    await until(lambda: "5 → 4" in burn.text)
    assert (await gm.sheet())["xp"] == 4


async def test_a_refusal_after_a_public_deferral_is_still_private(running, gm):
    async with holding(running.database_url, gm.server):
        award = await running.discord.deliver(gm.command("award xp", amount=1, character="Nobody"))
        assert await award.acknowledgement() == standin.THINKING
    await until(lambda: "Nobody" in award.text and award.original is None)
    assert award.private


async def test_a_look_up_delivered_twice_is_answered_once(running, gm):
    sheet = await gm.run("sheet")
    await running.discord.deliver(sheet.payload)
    await until(lambda: f"{sheet.payload['id']} came twice" in running.processes[0].output)
    assert len(sheet.shown) == 1


@pytest.mark.parametrize("together", [True, False])
async def test_an_interaction_delivered_twice(running, gm, together):
    award, process = gm.command("award xp", amount=3, character="Bram"), running.processes[0]
    exchange = await running.discord.deliver(award)
    if not together:
        await exchange.result()
    await gm.send(award)
    await until(lambda: f"{award['id']} came twice" in process.output)
    assert (await gm.sheet())["xp"] == 8
    assert len(exchange.shown) == 1


async def test_rolls_that_queue_together_keep_their_own_languages(running, gm):
    other = await running.new_table()
    await other.run("campaign settings", language="es")
    rolls = await asyncio.gather(*(each.run("roll", skill="Stealth") for each in (gm, other) * 4))
    assert [("Stealth" in roll.text, "Sigilo" in roll.text) for roll in rolls] == [
        (True, False),
        (False, True),
    ] * 4
