"""The limits that Discord documents, and what a member sees when the bot meets one."""

import asyncio
from dataclasses import replace

import pytest

from tests.process import payloads, standin
from tests.process.host import until
from tests.storage.game import holding

pytestmark = pytest.mark.asyncio(loop_scope="module")
THUG = "thug, TN 10, 10 HP, 4 damage"
SETS = {"cogs.ui.outbox._CHANNEL_WAIT": 1}


@pytest.fixture
def discord(running):
    yield running.discord
    running.discord.upload_seconds = running.discord.backdated_by = running.discord.clock_behind = 0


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

    return [
        each for each in gm.sees() if any(part.get("label") == "GM tools" for part in payloads.parts(each))
    ]


@pytest.mark.parametrize("trouble", [None, "an hour old", "rate limited"])
async def test_a_tracker_is_edited_or_else_posted_again(discord, gm, trouble):
    discord.rights[gm.server + 1] = standin.OPEN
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


async def fight(discord, gm, rights):
    """Start a fight in a channel where the bot has these permissions, and give the tracker on Bram's turn."""
    discord.rights[gm.server + 1 + gm.room] = rights
    await gm.run("fight start", enemies=THUG)
    return await tracker(discord, gm, "Bram’s turn")


async def tracker(discord, gm, words):
    """Wait until the channel has one tracker, which says this."""
    return await until(
        lambda: len(found := trackers(discord, gm)) == 1 and words in payloads.words(found[0]) and found[0]
    )


def saying(gm, words):
    return [each for each in gm.sees() if words in payloads.words(each)]


@pytest.mark.parametrize("where", ["private channel", "commands only", "thread"])
async def test_messages_stay_true_where_the_bot_has_no_access(running, discord, gm, where):
    if where == "commands only":
        gm = await running.gm(2000).begin()
    elif where == "thread":
        gm = replace(gm, room=50, in_thread=True)
    requests = len(discord.requests)
    await fight(discord, gm, 0)
    for number in range(1, 3):
        await gm.run("fight next")
        await tracker(discord, gm, "Thug")
        await gm.run("fight next")
        await tracker(discord, gm, f"Round {number + 1}")
    await gm.run("character edit", name="Renamed")
    await tracker(discord, gm, "Renamed")
    award = await gm.run("award xp", amount=3)
    await gm.run("undo")
    await until(lambda: "ndone" in payloads.words(discord.messages[award.message["id"]]))
    assert not [each for each in discord.requests[requests:] if "/channels/" in each]

    (notice,) = saying(gm, "only for 15 minutes")
    assert notice["flags"] & payloads.EPHEMERAL
    fix = {"commands only": "invite link", "thread": "Send Messages in Threads"}.get(where, "View Channel")
    assert fix in payloads.words(notice)


@pytest.mark.parametrize("where", ["private channel", "commands only", "thread"])
async def test_each_game_fights_on_a_map_where_the_bot_has_no_access(running, discord, gm, where):
    if where == "commands only":
        gm = await running.gm(3000).begin()
    elif where == "thread":
        gm = replace(gm, room=50, in_thread=True)
    player, requests = replace(gm, id=200, gm=False), len(discord.requests)

    async def tap(member, label):
        await until(lambda: any(label in p.get("label", "") for m in gm.sees() for p in payloads.parts(m)))
        # A tracker that is just moving down the channel takes the tap, and the new one shows it.
        await (await member.tap(label)).acknowledgement()

    async def with_dice():
        await player.run("attack", target="Foe", skill="Shoot", bonus=20, damage="9")

    async def with_cards():
        await player.run("confront", skill="Ballistic", attribute="Dexterity", against="Foe", damage="9")
        await tap(gm, "Let it pass")

    for game, template, foe, attack in (
        ("rbf", "pilot", "TN 10, 30 HP", with_dice),
        ("faith", "soldier", "physical 0, mental 0, 30 health", with_cards),
    ):
        await player.run("character pregen", template=template, name=(name := f"Hero {game}"))
        await gm.run("fight start", enemies=f"foe, {foe}", character=name)
        await gm.run("map", size="4x4", cover="B1")
        if game == "faith":
            await tap(player, "Lay top card")
            await tracker(discord, gm, "Waiting for a card from the GM")
            await tap(gm, "Lay top card")
            await tracker(discord, gm, "’s turn")
        await player.run("move", to="B1")
        await tracker(discord, gm, "B1, in cover")
        await attack()
        await tap(player, "Apply 9")
        assert "attachment://map.jpg" in str(await tracker(discord, gm, " hurt"))
        await gm.run("fight next")
        await gm.run("fight next")
        await tracker(discord, gm, "Round 2")
        await gm.run("fight end")
        await until(lambda: not trackers(discord, gm))

    assert not [each for each in discord.requests[requests:] if "/channels/" in each]
    (notice,) = saying(gm, "Play works here")
    assert notice["flags"] & payloads.EPHEMERAL


async def test_only_a_gm_is_told_what_to_allow(running, discord, gm):
    player = replace(gm, id=200, gm=False)
    await player.run("character pregen", template="pilot")
    await player.run("damage", amount="1")
    await player.run("undo")
    await until(lambda: saying(gm, "ndone"))
    await player.run("sheet")
    assert not saying(gm, "View Channel")
    await gm.run("sheet")
    await until(lambda: saying(gm, "View Channel"))


@pytest.mark.parametrize("rights", [standin.OPEN, payloads.VIEW_CHANNEL, 0])
async def test_nothing_sits_under_a_deleted_tracker(discord, gm, rights):
    await fight(discord, gm, rights)
    await gm.tap("Attack")
    await until(lambda: saying(gm, "attacks") or saying(gm, "vs"))
    for words in ("Thug’s turn", "Round 2"):
        await gm.tap("End turn")
        await tracker(discord, gm, words)
    public = [each for each in gm.sees() if not each["flags"] & payloads.EPHEMERAL]
    assert not list(filter(discord.is_orphan, public))
    assert bool(saying(gm, "Play has moved on")) == (rights != standin.OPEN)


@pytest.mark.parametrize("rights", [standin.OPEN, 0])
async def test_an_edit_keeps_the_turns_mention(discord, gm, rights):
    first = await fight(discord, gm, rights)
    await gm.run("character edit", name="Renamed")
    edited = await tracker(discord, gm, "Renamed")
    assert (edited["id"], edited["mentions"]) == (first["id"], [payloads.user(gm.id)])


async def test_a_reply_whose_response_is_lost_is_followed_by_the_rest(discord, gm):
    start = gm.command("fight start", enemies=THUG)
    discord.lost_responses.append(f"{start['token']}/callback")
    exchange = await gm.send(start)
    await tracker(discord, gm, "Bram’s turn")
    assert exchange.pings == [gm.id]
    assert len(saying(gm, "TN 10")) == 1


async def test_a_tracker_whose_response_is_lost_is_posted_once(discord, gm):
    await fight(discord, gm, standin.OPEN)
    discord.lost_responses.append(f"/channels/{gm.server + 1}/messages")
    await gm.tap("End turn")
    await tracker(discord, gm, "Thug’s turn")
    assert not discord.lost_responses


@pytest.mark.parametrize("breaks", [1, 9])
async def test_an_edit_whose_connection_breaks_is_not_called_a_lost_reply(discord, gm, breaks):
    first = await fight(discord, gm, standin.OPEN)
    discord.faults += [(f"/messages/{first['id']}", None)] * breaks
    await gm.run("character edit", name="Renamed")
    (shown,) = await until(lambda: [t for t in trackers(discord, gm) if "Renamed" in payloads.words(t)])
    await gm.run("sheet")
    discord.faults.clear()
    assert (shown["id"] == first["id"]) == (breaks == 1)
    assert not saying(gm, "did not take")


async def test_edits_work_again_after_a_long_global_rate_limit(discord, gm):
    first = await fight(discord, gm, standin.OPEN)
    discord.faults.append((f"/messages/{first['id']}", standin.too_many_requests(1.3, is_global=True)))
    await gm.run("character edit", name="Renamed")
    second = await tracker(discord, gm, "Renamed")
    await gm.run("character edit", name="Again")
    assert (await tracker(discord, gm, "Again"))["id"] == second["id"] != first["id"]


async def test_a_host_whose_clock_is_16_minutes_fast_plays(discord, gm):
    discord.clock_behind = 16 * 60
    for _ in range(2):
        award = await gm.run("award xp", amount=1)
    assert "6 → 7" in award.text
    await gm.click(await gm.miss(), "+1")
    assert (await gm.sheet())["xp"] == 6


async def test_the_same_option_can_be_picked_twice(discord, gm):
    await fight(discord, gm, standin.OPEN)
    await gm.run("fight next")
    shown = await tracker(discord, gm, "Thug’s turn")
    (menu,) = (part for part in payloads.parts(shown) if "options" in part)
    player, newcomer = replace(gm, id=200, gm=False), replace(gm, id=300, gm=False, room=1)
    await newcomer.run("sheet")
    for member, title, value in (
        (player, menu["placeholder"], menu["options"][0]["value"]),
        (newcomer, "Take a ready", "guard"),
    ):
        await (await member.tap(title, value)).result()
        await until(lambda: not discord.picks)
        assert await member.tap(title, value)
        await until(lambda: not discord.picks)


async def test_a_command_sent_again_while_a_429_holds_its_reply_asks_first(running, discord, gm):
    award, process = gm.command("award xp", amount=10), running.processes[0]
    told = process.output.count("could not be told")
    discord.faults.append((f"{award['token']}/callback", standin.too_many_requests(1)))
    held = await discord.deliver(award)
    await until(lambda: not discord.faults)
    # The member has waited 3 s.
    held.sent_at -= standin.FIRST_RESPONSE
    again = await gm.send(gm.command("award xp", amount=10) | {"id": str(payloads.snowflake(seconds_ago=-3))})
    assert again.private
    assert "5 → 15" in again.text
    assert "a second time?" in again.text
    await until(lambda: held.shown or process.output.count("could not be told") > told)
    assert (await gm.sheet())["xp"] == 15
    assert not saying(gm, "An earlier action")

    await gm.click(again, "Do it again")
    await until(lambda: saying(gm, "15 → 25"))
    assert "25 → 35" in (await gm.run("award xp", amount=10)).text
