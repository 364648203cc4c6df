"""Objectives: set, counted, paid, kept secret and told."""

import json

from tests.play.table import entry, every_page, exported, refusal, seat

MINUS = "\u22121"


def usable(reply):
    return [each["label"] for each in reply.messages[0].controls]


async def xp(gm, *names):
    return [(await exported(gm, name))["xp"] for name in names]


async def test_complete_is_one_award_for_the_steps_done(gm, ana, ben, cy):
    await seat(gm, ana, "kade", xp=0, paths={"professional": 3})
    await seat(gm, cy, "mira", xp=0)
    await seat(gm, ben, "ozen", xp=0)
    card = await gm.run("objective add", name="Free the *hostages*", count=3, xp=2)
    assert card.public == "Free the *hostages*\n▱▱▱ 0/3\nObjective · 2 XP for each step"
    assert "nothing to award" in refusal(await gm.click("Complete", card))
    assert usable(card) == ["+1", "Complete", "Fail"]
    assert "Only a GM" in refusal(await ana.click("+1", card))
    assert "Only a GM" in refusal(await ana.run("objective add", name="Get rich"))
    assert "already" in refusal(await gm.run("objective add", name="free the *HOSTAGES*"))
    for _ in range(3):
        ticked = await gm.click("+1", card)
    assert usable(ticked) == [MINUS, "Complete", "Fail"]
    (before,) = (await gm.click(MINUS, card)).messages
    assert "▰▰▱ 2/3" in before.text
    done = await gm.click("Complete", card)
    assert "Objective completed: Free the *hostages*" in done.public
    assert "just changed" in (await gm.click_late("Complete", before)).text
    assert await xp(gm, "Kade", "Mira", "Ozen") == [5, 4, 0]
    assert "changed later" in refusal(await gm.run("undo", entry=entry(done) - 1))
    await gm.click("Undo", done)
    assert await xp(gm, "Kade", "Mira") == [0, 0]
    await gm.click("Complete", card)
    assert await xp(gm, "Kade", "Mira") == [5, 4]
    assert "No objective is open" in (await ana.run("objective list")).text


async def test_a_counter_counts_a_double_tap_once_and_each_step_can_be_undone(server, gm, ana):
    await seat(gm, ana, "kade", xp=0)
    (card,) = (await gm.run("objective add", name="Chase", count=2, xp=0)).messages
    await gm.click("+1", card)
    assert "just changed" in (await gm.click_late("+1", card)).text
    assert "▱▱ 0/2" in (await gm.run("undo")).public
    for label in ("+1", "+1", MINUS, "+1"):
        await gm.click(label, card)
    await gm.run("undo", entry=7)
    assert "▰▰ 2/2" in (await ana.run("objective list")).text
    assert "changed later" in refusal(await gm.run("undo", entry=2))
    listed = await gm.run("objective list")
    await server.restart()
    await gm.click(MINUS, card)
    late = await gm.click("Complete", listed)
    assert "just changed" in late.text
    assert "▰▱ 1/2" in late.text
    assert "Objective completed: Chase" in (await gm.click("Complete", listed)).public
    assert await xp(gm, "Kade") == [0]
    await gm.run("objective add", name="Tpyo")
    assert "~~Tpyo~~" in (await gm.run("undo")).public


async def test_a_secret_objective_leaves_no_trace_until_it_is_revealed(gm, ana):
    await seat(gm, ana, "kade", xp=0)
    await gm.run("objective add", name="Reach the port")
    await gm.run("session start")

    async def all_that_ana_sees():
        said = [(await ana.run(each)).text for each in ("objective list", "log", "recap", "waiting")]
        return [*said, *(each.text for each in ana.seen if not each.private)]

    before = await all_that_ana_sees()
    card = await gm.run("objective add", name="Unmask the mole", count=2, secret=True)
    for reply in (card, await gm.click("+1", card), await gm.click("Fail", card), await gm.run("undo")):
        assert reply.private
    assert await all_that_ana_sees() == before
    paid = await gm.click("Complete", card)
    assert "Award of 1 XP" in paid.public
    assert await xp(gm, "Kade") == [1]
    seen = "\n".join(await all_that_ana_sees())
    assert "mole" not in seen
    assert "Steps" not in seen
    assert b"mole" not in b"".join((await ana.run("privacy export")).files.values())
    revealed = await gm.click("Reveal", await gm.run("objective list"))
    assert "Unmask the mole\n▰▱ 1/2 · completed" in revealed.public
    assert "Unmask the mole · ▰▱ 1/2 · completed" in (await ana.run("recap")).text


async def test_sessions_and_recaps_tell_how_the_objectives_stood(server, gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("session start")
    cards = [await gm.run("objective add", name=f"Goal {n}", count=2) for n in range(5)]
    assert "Goal 4" in await every_page(gm, await gm.run("objective list"))
    assert not (await ana.run("objective list")).buttons
    await gm.click("Fail", cards[0])
    await gm.click("+1", cards[1])
    ended = (await gm.run("session end")).public
    assert "- Goal 0 · ▱▱ 0/2 · failed\n- Still open: Goal 1 · ▰▱ 1/2" in ended
    started = await gm.run("session start")
    assert started.public.count("Goal 1") == started.public.count("Goal 0") == 1
    await gm.click("Complete", cards[1])
    assert "Goal 1" not in server.message(gm.channel.id, started.messages[-1].id).text
    assert "Still open: Goal 1\n" in (await ana.run("recap", session=1)).text
    second = (await ana.run("recap")).text
    assert "Goal 1 · ▰▱ 1/2 · completed" in second
    assert "Goal 0" not in second


async def test_the_next_milestone_lists_what_was_completed(gm, ben):
    await seat(gm, ben, "ozen", xp=0)
    card = await gm.run("objective add", name="Open the vault")
    assert "counts towards a milestone" in card.public
    await gm.click("Complete", card)
    await gm.click("Complete", await gm.run("objective add", name="Spare the spy", secret=True))
    await gm.click("Complete", await gm.run("objective add", name="Alarm", xp=0))
    assert await xp(gm, "Ozen") == [0]
    assert "Completed: Open the vault\n" in (await gm.run("award milestone")).public
    await gm.click("Award Ozen")
    await gm.fill(skill="Athletic", xp="1")
    await gm.click("Reveal", await gm.run("objective list"))
    assert "Completed: Spare the spy\n" in (await gm.run("award milestone")).public


async def test_objectives_move_with_the_campaign_and_outlast_their_gm(server, gm, ana):
    await gm.click("+1", await gm.run("objective add", name="Hold the gate", count=3, xp=0))
    await gm.run("objective add", name="The traitor", secret=True)
    (own,) = (await gm.run("privacy export")).files.values()
    assert [each["name"] for each in json.loads(own)["campaigns"][0]["records"]] == [
        "Hold the gate",
        "The traitor",
    ]
    await gm.run("privacy erase")
    await gm.click("Confirm")
    (file,) = (await gm.run("campaign export", history=False)).files.items()
    there = server.neighbour()
    zed = there.join("Zed", gm=True)
    await zed.run("campaign import", file=file)
    assert "traitor" not in (await ana.visit(there).run("objective list")).text
    listed = await zed.run("objective list")
    assert "The traitor" in listed.text
    assert "▰▰▱ 2/3" in (await zed.click("+1", listed)).public


async def test_a_reveal_can_be_undone_unless_the_end_came_after_it(gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("objective add", name="Find the mole", secret=True)
    await gm.click("Complete")
    await gm.click("Reveal")
    await gm.run("undo")
    assert "mole" not in (await ana.run("recap")).text
    await gm.run("objective add", name="Free the spy", secret=True)
    await gm.click("Reveal")
    completed = entry(await gm.click("Complete"))
    assert "changed later" in refusal(await gm.run("undo", entry=completed - 1))


async def test_an_undo_does_not_open_a_second_objective_of_one_name(gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("objective add", name="Hold the gate")
    completed = entry(await gm.click("Complete"))
    await gm.run("objective add", name="hold the gate")
    assert "open objective called Hold the gate already" in refusal(await gm.run("undo", entry=completed))
    await gm.run("undo", entry=completed + 1)
    await gm.run("undo", entry=completed)
    assert (await ana.run("objective list")).text.lower().count("hold the gate") == 1
    assert "already" in refusal(await gm.run("undo", entry=completed + 2))


async def test_complete_waits_for_someone_to_pay(gm, ana):
    card = await gm.run("objective add", name="Hold the gate")
    assert "nobody to pay" in refusal(await gm.click("Complete", card))
    await seat(gm, ana, "kade")
    assert "Kade: XP" in (await gm.click("Complete", card)).public


async def test_a_card_follows_the_games_that_the_party_plays(gm, ana, ben):
    await seat(gm, ben, "ozen")
    assert "counts towards a milestone" in (await gm.run("objective add", name="Hold the gate")).public
    assert "Hold the gate\nObjective · 1 XP" in (await ana.run("character pregen", template="guard")).public
