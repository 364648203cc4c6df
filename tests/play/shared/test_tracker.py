import discord
import pytest

from bot.simulator.server import Member
from tests.play.cards import offered
from tests.play.coverage import refused
from tests.play.fight import (
    THUGS,
    enemy_hp,
    pinged,
    rows,
    seat_kades,
    tap_again,
    tool,
    tracker,
    trackers,
    turn,
)
from tests.play.table import seat


@pytest.fixture
async def started(gm, ana, ben, cy):
    await seat_kades(gm, ana, ben, cy)
    return await gm.run("fight start", enemies=THUGS)


async def test_the_table_sees_one_message_begin_a_fight(started):
    numbers, public = started.messages
    assert numbers.private
    assert public.text.startswith("Round 1: Kade’s turn")


async def test_only_a_gm_runs_the_fight(started, ana):
    before = tracker(ana)
    for command, options in {
        "start": {},
        "add": {"enemies": THUGS},
        "remove": {"character": "Lark"},
        "move": {"character": "Lark", "position": 1},
        "end": {},
    }.items():
        reply = await ana.run(f"fight {command}", **options)
        assert refused(reply)
        assert "GM" in reply.text
    assert refused(await ana.click("GM tools"))
    assert tracker(ana) == before


async def test_without_a_fight_each_command_says_how_to_begin_one(gm):
    for command in ("next", "show", "end", "add"):
        reply = await gm.run(f"fight {command}")
        assert refused(reply)
        assert "/fight start" in reply.text


@pytest.mark.parametrize("enemies", ["thugs", "3 thugs, TN 12", "41 rats, TN 9, 1 HP", "ogre, TN 9, 3 wits"])
async def test_enemies_that_cannot_be_read_start_nothing(gm, ana, enemies):
    await seat_kades(gm, ana)
    reply = await gm.run("fight start", enemies=enemies)
    assert refused(reply)
    assert reply.private
    assert not trackers(ana)


async def test_the_turn_does_not_jump(started, gm, ana, cy):
    await ana.click("End turn")
    assert not pinged(await gm.run("fight remove", character="Kade"))
    assert turn(ana) == (1, "Lark")
    assert not pinged(await gm.run("fight add", enemies="dart, TN 9, 1 HP", position=1))
    assert turn(ana) == (1, "Lark")
    assert pinged(await gm.run("fight remove", character="Lark")) == [cy.id]
    assert turn(ana) == (1, "Moss")
    await gm.run("fight move", character="Thug 3", position=1)
    await gm.run("fight add", character="Kade")
    assert turn(ana) == (1, "Moss")
    assert list(rows(ana)) == ["Thug 3", "Dart", "Moss", "Thug 1", "Thug 2", "Kade"]


async def test_each_turn_leaves_one_tracker_at_the_foot(started, gm, ana, ben):
    before = len(ana.seen)
    for member, following in ((ana, "Lark"), (ben, "Moss"), (gm, "Thug 1")):
        await member.click("End turn")
        assert ana.seen[-1] == tracker(ana)
        assert (turn(ana), len(ana.seen)) == ((1, following), before)
    await gm.run("fight end")
    assert not [each for each in ana.seen if "End turn" in each.buttons]


async def test_a_double_click_ends_one_turn(started, gm, ana):
    before = tracker(gm)
    await gm.click("End turn", on=before)
    again = await tap_again(gm, "End turn", before)
    assert refused(again)
    assert not pinged(again)
    assert turn(ana) == (1, "Lark")


async def test_damage_healing_and_conditions_reach_npcs_and_the_tracker(started, gm, ana):
    await gm.run("damage", amount=15, character="Thug 2")
    assert rows(ana)["Thug 2"] == "badly hurt"
    await gm.run("heal", amount=7, character="Thug 2")
    await gm.run("condition add", condition="prone", character="Thug 2")
    assert rows(ana)["Thug 2"] == "hurt · prone"
    assert await enemy_hp(gm, "Thug 2") == 12
    await ana.run("damage", amount=4)
    assert "14/18" in rows(ana)["Kade"]
    await ana.run("damage", amount=4, character="Thug 1")
    assert await enemy_hp(gm, "Thug 1") == 20


async def test_a_deleted_tracker_comes_back(started, server, ana):
    moderators = server.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    actor = server.guild.add_member(server.env.create_user("Mod"), roles=[moderators])
    await Member(server, "Mod", actor, server.channel).delete(tracker(ana))
    assert not trackers(ana)
    await ana.run("damage", amount=4)
    assert "14/18" in rows(ana)["Kade"]


async def test_a_repost_leaves_one_tracker_at_the_foot_and_pings_nobody(started, gm, ben):
    for repost in (lambda: ben.run("fight show"), lambda: tool(gm, "Repost")):
        await ben.run("roll", skill="d6")
        assert not pinged(await repost())
        assert ben.seen[-1] == tracker(ben)


async def test_a_fight_runs_where_the_bot_has_no_rights(server, gm, ana, ben, dice):
    barred = {server.guild.me: discord.PermissionOverwrite(view_channel=False, send_messages=False)}
    channel = server.guild.create_text_channel("closed", overwrites=barred)
    gm, ana, ben = (each.at(channel) for each in (gm, ana, ben))
    await seat_kades(gm, ana, ben)
    await gm.run("fight start", enemies=THUGS)
    assert pinged(await ana.click("End turn")) == [ben.id]
    assert turn(ana) == (1, "Lark")
    dice.next(4, 4, 4, 3)
    await ben.click("Attack Thug 1")
    await ben.click("Apply, keep turn")
    assert "Thug 1 · hurt" in trackers(ana)[-1].text
    await ben.click("End turn")
    assert "Thug 1’s turn" in trackers(ana)[-1].text


async def test_buttons_work_after_twenty_minutes_and_a_restart(started, server, gm, ana, ben, dice):
    dice.next(4, 4, 4, 3)
    await ana.click("Attack Thug 1")
    await server.env.advance_time(20 * 60)
    await server.restart()
    assert pinged(await ana.click("Apply")) == [ben.id]
    assert rows(ana)["Thug 1"] == "hurt"
    assert turn(ana) == (1, "Lark")


async def test_an_enemy_named_here_pings_nobody(gm, ana, dice):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies="@here, TN 9, 20 HP, 2 damage; __<@&123>, TN 9, 5 HP")
    assert list(rows(ana)) == ["Kade", "@here", "__<@&123>"]
    dice.next(4, 4, 4, 3)
    replies = [await ana.click(label) for label in ("Attack @here", "Apply, keep turn", "End turn", "Defend")]
    assert all("@here" in each.public and not pinged(each) for each in replies)


async def test_ending_from_the_tracker_asks_first_and_can_be_undone(started, gm, ana):
    await gm.run("damage", amount=8, character="Thug 1")
    await ana.click("End turn")
    assert (await tool(gm, "End fight")).private
    await gm.click("Cancel")
    assert turn(ana) == (1, "Lark")
    await tool(gm, "End fight")
    await gm.click("Confirm")
    assert not trackers(ana)
    assert refused(await ana.run("attack", target="Thug 1"))
    await gm.click("Undo")
    assert turn(ana) == (1, "Lark")
    assert await enemy_hp(gm, "Thug 1") == 12


async def test_an_old_question_does_not_end_the_next_fight(started, gm, ana):
    await tool(gm, "End fight")
    await gm.run("fight end")
    await gm.run("fight start", enemies=THUGS)
    assert refused(await gm.click("Confirm"))
    assert turn(ana) == (1, "Kade")


async def test_the_gm_can_hand_on_the_character_of_a_member_who_left(started, server, gm, ana, ben, cy):
    server.guild.remove_member(ben.actor)
    await ana.click("End turn")
    assert turn(ana) == (1, "Lark")
    await gm.run("character transfer", character="Lark", member=ana)
    assert pinged(await ana.click("End turn")) == [cy.id]


@pytest.mark.parametrize(
    ("stem", "numbers"), [("kade", "TN 12, 20 HP"), ("ozen", "physical 0, mental 1, 3 health")]
)
async def test_forty_combatants_with_the_longest_names_fit(gm, ana, stem, numbers):
    names = ["*_" * 31 + f"{each:02}" for each in range(20)]
    for name in names:
        await seat(gm, ana, stem, name=name, conditions=["_" * 30, "*" * 30])
    await gm.run("fight start", enemies=f"20 {'~|' * 32}, {numbers}")
    assert refused(await gm.run("fight add", enemies=f"straggler, {numbers}"))
    if stem == "ozen":
        await tool(gm, "Start the round")
        await gm.click("GM tools")
        assert len(offered((await gm.click("Other…")).form)["against"]) >= 20
    last = list(await gm.suggest("fight move", "character", "~|"))[-1]
    await gm.run("fight move", character=last, position=1)
    await gm.click("End turn")
    await gm.run("fight move", character=last, position=40)
    shown = tracker(ana)
    assert not shown.files
    assert len(rows(ana)) == 40
    assert turn(ana) == (1, last)
    assert shown.text.splitlines()[-1].startswith("▶")
    pages = [await gm.click("GM tools")]
    while "Next" in pages[-1].buttons:
        pages.append(await gm.click("Next", on=pages[-1]))
    assert sum(page.text.count("Armour") for page in pages) == 20


async def test_the_numbers_that_a_fight_starts_with_can_be_read_again_in_place(gm, ana):
    await seat_kades(gm, ana)
    first = (await gm.run("fight start", enemies="ogre, TN 9, 30 HP")).messages[0]
    await gm.run("damage", amount=7, character="Ogre")
    (again,) = (await gm.click("Numbers now", first)).messages
    assert (again.id, again.private) == (first.id, True)
    assert "Ogre HP 23" in again.text
