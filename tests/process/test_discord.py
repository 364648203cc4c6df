"""The limits that Discord documents, and what a member sees when the bot meets one."""

import asyncio

import pytest

from tests.process import payloads, standin
from tests.process.host import until
from tests.storage.game import holding

pytestmark = pytest.mark.asyncio(loop_scope="module")
THUG = "thug, TN 10, 10 HP, 4 damage"


@pytest.fixture
def discord(running):
    yield running.discord
    running.discord.upload_seconds = running.discord.backdated_by = 0
    running.discord.channels_open = False


async def test_an_action_that_expires_before_it_commits_is_not_charged(running, discord, gm):
    roll, process = await gm.miss(), running.processes[0]
    told = process.output.count("could not be told")
    async with holding(running.database_url, gm.server):
        burn = await discord.deliver(gm.press(roll, "+1"))
        # Its acknowledgement is 3 s on the way.
        burn.sent_at -= standin.FIRST_RESPONSE
        await asyncio.sleep(standin.FIRST_RESPONSE)
        await until(burn.expired.is_set)
    await until(lambda: process.output.count("could not be told") > told)
    assert (burn.shown, (await gm.sheet())["xp"]) == ([], 5)
    await gm.click(roll, "+1")
    assert (await gm.sheet())["xp"] == 4


async def test_an_action_that_arrives_expired_is_not_charged(running, discord, gm):
    process = running.processes[0]
    told = process.output.count("could not be told")
    late = gm.command("award xp", amount=3) | {"id": str(payloads.snowflake(seconds_ago=4))}
    award = await discord.deliver(late)
    award.sent_at -= 4
    await until(lambda: process.output.count("could not be told") > told)
    assert (award.shown, (await gm.sheet())["xp"]) == ([], 5)


async def test_what_was_saved_as_its_token_ran_out_is_told_once_at_the_next_action(running, discord, gm):
    process = running.processes[0]
    told = process.output.count("could not be told")
    async with holding(running.database_url, gm.server):
        award = await discord.deliver(gm.command("award xp", amount=3))
        await award.acknowledgement()
        award.sent_at -= standin.TOKEN_LIFE
    await until(lambda: process.output.count("could not be told") > told)
    assert award.shown == []
    following = await gm.miss()
    await until(lambda: "Discord did not show it" in following.text)
    assert following.private
    assert "5 → 8" in following.last
    later = await gm.miss()
    assert (await gm.sheet())["xp"] == 8
    assert len(later.shown) == 1


@pytest.mark.parametrize("command", ["campaign export", "character export"])
async def test_a_file_whose_upload_takes_4_seconds_arrives(discord, gm, command):
    discord.upload_seconds = 4
    export = await gm.run(command)
    assert b"Bram" in next(iter((await until(lambda: export.files)).values()))
    assert export.callback == standin.THINKING


async def test_a_turn_that_begins_after_a_deferral_still_pings(running, discord, gm):
    await gm.run("fight start", enemies=THUG)
    await gm.run("fight next")
    async with holding(running.database_url, gm.server):
        turn = await discord.deliver(gm.command("fight next"))
        assert await turn.acknowledgement() == standin.THINKING
    await until(lambda: "Bram’s turn" in turn.text)
    assert turn.pings == [gm.id]


async def test_a_sheet_shows_without_a_portrait_that_discord_rejects(discord, gm):
    await gm.run("character edit", portrait=(address := "https://example.com/bram.png"))
    assert address in payloads.pictures((await gm.run("sheet")).message)
    discord.refused_pictures.add(address)
    sheet = await gm.run("sheet")
    assert "Bram" in sheet.text
    assert address not in payloads.pictures(sheet.message)


def trackers(discord, gm):
    here = (each for each in discord.messages.values() if each["channel_id"] == str(gm.server + 1))
    return [each for each in here if any(part.get("label") == "Repost" for part in payloads.parts(each))]


@pytest.mark.parametrize("trouble", [None, "an hour old", "rate limited"])
async def test_a_tracker_is_edited_or_else_posted_again(discord, gm, trouble):
    discord.channels_open = True
    discord.backdated_by = standin.OLD + 1 if trouble == "an hour old" else 0
    await gm.run("fight start", enemies=THUG)
    (first,) = await until(lambda: trackers(discord, gm))
    discord.backdated_by = 0
    if trouble == "rate limited":
        discord.faults.append((f"/messages/{first['id']}", standin.too_many_requests(600, code=30046)))
    await gm.run("character edit", name="Renamed")
    (current,) = await until(lambda: [t for t in trackers(discord, gm) if "Renamed" in payloads.words(t)])
    assert (current["id"] == first["id"]) == (trouble is None)
    await until(lambda: trackers(discord, gm) == [current])


async def test_the_gm_role_counts_in_a_server_that_has_only_the_commands(running):
    role = 777
    owner, referee = running.gm(1000), running.member(200, 1000, roles=(role,))
    await owner.begin()
    await owner.run("campaign settings", gm_role=role)
    awards = await asyncio.gather(
        *(m.run("award xp", amount=1) for m in (referee, running.member(300, 1000)))
    )
    assert [award.private for award in awards] == [False, True]
    assert (await owner.sheet())["xp"] == 6
