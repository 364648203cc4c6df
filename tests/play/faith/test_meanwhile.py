"""What a card, a hand or a tracker offers, once something that it rests on has changed."""

import pytest

from tests.play.cards import deal, hand_of, oppose, seat_ozens, suit
from tests.play.coverage import refused
from tests.play.fight import GUARDS, now, skip_to, tool, tracker, turn
from tests.play.gm import overrule
from tests.play.table import entry, refusal


@pytest.fixture(autouse=True)
async def _initiative(gm, ana, ben, dice):
    """Ozen and Pell face two guards. Ozen is first once the round starts."""
    await seat_ozens(gm, ana, ben, items=[{"name": "Rig", "energy": 3}])
    await deal(dice, ana, *suit("Urban", *range(6, 14)))
    await deal(dice, ben, *suit("OS", *range(1, 9)))
    await deal(dice, gm, *suit("Wilderness", *range(1, 10)))
    await ana.run("macro save", name="Frag", skill="Hacking", attribute="Link", damage=2, uses=2, per="scene")
    await gm.run("fight start", enemies=GUARDS)


async def test_a_paid_action_on_someone_who_is_down_is_not_called_off(gm, ana):
    await gm.run("damage", amount=5, type="neural", character="Guard 1")
    used = await ana.run("use", action="Frag", target="Guard 1")
    assert "called off" not in used.public
    assert "Frag 1/2 → 2/2" in (await gm.run("undo", entry=entry(used))).public


async def test_no_redo_reopens_a_confrontation_with_someone_who_has_left(gm, ana):
    undone = await gm.run("undo", entry=entry(await ana.run("use", action="Frag", target="Guard 1")))
    await gm.run("fight remove", character="Guard 1")
    assert "Declare the action again" in refusal(await gm.run("undo", entry=entry(undone)))


async def test_no_redo_takes_back_the_discards_of_an_npc_who_entered_with_the_action(gm, ana):
    await gm.run("npc save", name="Voss", stats="physical 7, mental 5, 9 health, 2 cards")
    await ana.run("condition add", condition="marked", bonus=1, on="attackers", until="used")
    paid = entry(await gm.run("confront", character="Voss", skill="Physical", against="Ozen", damage=1))
    await oppose(ana, "Cunning", "Link")
    await gm.click("Top card")
    undone = await gm.run("undo", entry=paid)
    assert "Declare the action again" in refusal(await gm.run("undo", entry=entry(undone)))


async def test_an_npc_does_not_fight_back_against_the_dead(gm, ana):
    await ana.run("use", action="Frag", target="guards")
    await ana.click("Pass")
    await overrule(gm, "Ozen", "dead", "yes")
    answered = await gm.click("Physical")
    assert not refused(answered), answered.text
    assert not [each for each in gm.seen if "Physical (fights back)" in each.buttons]


async def test_acs_damage_is_settled_after_its_device_has_gone(gm, ana, ben):
    await ana.run("confront", skill="Hacking", attribute="Link", against="Pell", damage=2, type="acs")
    won = await ben.click("Let it pass")
    await ben.run("item remove", item="Rig")
    applied = await ben.click("Apply 2", on=won)
    assert "Pell has none" in applied.public, applied.text


async def test_a_hand_asks_for_initiative_only_while_its_holder_can_act(gm, ana):
    await ana.run("hand")
    await gm.run("damage", amount=5, type="neural", character="Ozen")
    assert "face down for initiative" not in hand_of(ana).text
    await gm.run("heal", amount=5, type="neural", character="Ozen")
    assert "face down for initiative" in hand_of(ana).text


async def test_every_targets_hand_follows_the_end_of_the_turn(gm, ana, ben):
    await tool(gm, "Start the round")
    await skip_to(gm, "Guard 1")
    await gm.run("confront", skill="Physical", against="Ozen, Pell", damage=1)
    await gm.click("Pass (Guard 1)")
    for member, name in ((ana, "Ozen"), (ben, "Pell")):
        (card,) = (each for each in member.seen if f"against {name}" in each.text and not each.private)
        await member.run("hand")
        await member.click("Let it pass", card)
    assert "Apply, and keep the turn" in hand_of(ana).buttons
    await gm.run("fight next")
    assert "Apply, and keep the turn" not in {*hand_of(ana).buttons, *hand_of(ben).buttons}


async def test_a_turn_offers_no_action_whose_only_target_is_in_a_confrontation(gm, ana, ben):
    await ana.run(
        "macro save", name="Hex", skill="Hacking", attribute="Link", target="enemies", condition="dazed"
    )
    await gm.run("fight remove", character="Guard 2")
    await tool(gm, "Start the round")
    assert "Hex" in tracker(gm).buttons
    await ben.run("confront", skill="Cunning", attribute="Link", against="Guard 1")
    assert "Hex" not in tracker(gm).buttons


async def test_a_low_value_against_several_is_no_defeat(ana):
    await ana.run("confront", skill="CQC", attribute="Link", against="guards", damage=1, bonus=-2)
    assert "Apply damage…" not in (await ana.click("Pass")).buttons


async def test_a_hand_follows_its_holder_into_another_fight(server, gm, ana):
    await ana.run("hand")
    hand = hand_of(ana)
    await gm.run("fight remove", character="Ozen")
    await gm.at(server.guild.create_text_channel("cellar")).run(
        "fight start", enemies="1 rat, physical 1, mental 1, 1 health", character="Ozen"
    )
    assert "face down for initiative" in (await ana.click_late("Refresh", hand)).text


async def test_a_finished_milestone_drops_an_objective_whose_completion_is_undone(gm):
    await gm.run("objective add", name="Escape")
    done = entry(await gm.click("Complete", await gm.run("objective list")))
    (board,) = (await gm.run("award milestone")).messages
    for name in ("Ozen", "Pell"):
        await gm.click(f"Award {name}")
        await gm.fill(skill="Piloting", xp="1")
    assert "Escape" in now(gm, board).text
    await gm.run("undo", entry=done)
    assert "Escape" not in now(gm, board).text


@pytest.mark.parametrize("target", ["Guard 1", "guards"])
async def test_damage_is_redone_only_while_its_action_is_paid_for(gm, ana, target):
    paid = entry(await ana.run("use", action="Frag", target=target))
    if target == "guards":
        await ana.click("Pass")
    won = await gm.click("Let it pass")
    undone = entry(await gm.run("undo", entry=entry(await gm.click("Apply 2", on=won))))
    refunded = entry(await gm.run("undo", entry=paid))
    assert f"/undo entry:{refunded}" in refusal(await gm.run("undo", entry=undone))
    await gm.run("undo", entry=refunded)
    assert "Redo" in (await gm.run("undo", entry=undone)).public


async def test_the_last_living_target_of_several_ends_the_turn(gm, ana):
    await tool(gm, "Start the round")
    await ana.run("use", action="Frag", target="guards")
    await ana.click("Pass")
    await gm.click("Let it pass")
    await gm.click("Let it pass")
    await overrule(gm, "Guard 1", "dead", "yes")
    await gm.click("Apply 2")
    assert turn(gm) != (1, "Ozen")


async def test_one_of_several_hits_says_that_the_turn_waits_for_the_others(gm, ana):
    await tool(gm, "Start the round")
    await ana.run("use", action="Frag", target="guards")
    await ana.click("Pass")
    assert "Once the other targets are settled" in (await gm.click("Let it pass")).public


@pytest.mark.parametrize("end", ["Call off", "Let it pass", None])
async def test_a_hit_says_that_the_turn_waits_for_its_actors_other_confrontation(gm, ana, ben, end):
    await tool(gm, "Start the round")
    await ana.run("use", action="Frag", target="Guard 1")
    await gm.run("hand")
    await gm.click("Let it pass")
    (card,) = (each for each in gm.seen if "Applying it also" in each.text and not each.private)
    second = await ben.run("confront", skill="Cunning", attribute="Link", against="Ozen")
    for shown in (now(gm, card), hand_of(gm)):
        assert "Once the other confrontation is over" in shown.text
    if end:
        await (ben if end == "Call off" else ana).click(end, second)
        for shown in (now(gm, card), hand_of(gm)):
            assert "Applying it also ends the turn" in shown.text
    await gm.click("Apply 2", now(gm, card))
    assert (turn(gm) != (1, "Ozen")) == bool(end)


async def test_a_hand_with_damage_that_was_undone_follows_the_end_of_the_turn(gm, ana):
    await tool(gm, "Start the round")
    await ana.run("use", action="Frag", target="Guard 1")
    await gm.run("hand")
    await gm.click("Let it pass")
    await gm.click("Apply, and keep the turn", hand_of(gm))
    await gm.run("undo")
    assert "Apply, and keep the turn" in hand_of(gm).buttons
    await gm.run("fight next")
    assert "Apply, and keep the turn" not in hand_of(gm).buttons


async def test_the_gms_hand_comes_back_from_another_fight_to_this_channels(server, gm):
    await gm.run("fight remove", character="Pell")
    here = server.channel
    await gm.at(server.guild.create_text_channel("cellar")).run(
        "fight start", enemies="1 rat, physical 1, mental 1, 1 health", character="Pell"
    )
    (waiting,) = (await gm.at(here).run("waiting")).messages
    await gm.use(waiting, [each for each in waiting.controls if each["label"] == "My hand"][1])
    await gm.click("Wilderness 1", hand_of(gm))
    assert "face down for initiative" in hand_of(gm).text
    await gm.click("Wilderness 2", hand_of(gm))
    assert hand_of(gm).text.count(" face down") == 2


async def test_an_npcs_damage_to_several_is_not_told_before_it_has_won(gm, dice):
    await gm.run("macro save", character="Guard 1", name="Blast", skill="Physical", damage="1d4")
    dice.next(3)
    await gm.run("use", action="Blast", character="Guard 1", target="Ozen, Pell")
    assert "3 damage" not in (await gm.click("Pass (Guard 1)")).public


async def test_help_waits_only_while_someone_whom_it_is_for_is_alive(gm, ana):
    await gm.run("damage", amount=5, type="neural", character="Pell")
    await ana.run("macro save", name="Calm", skill="Hacking", attribute="Link", heal="2", type="neural")
    await ana.run("use", action="Calm", target="Pell")
    await gm.click("Let it pass")
    assert (await gm.run("waiting")).text.startswith("2 things")
    await overrule(gm, "Pell", "dead", "yes")
    assert (await gm.run("waiting")).text.startswith("1 thing")
    await gm.run("undo")
    assert (await gm.run("waiting")).text.startswith("2 things")


async def test_a_players_move_does_not_take_targets_from_an_npcs_turn(gm, ana):
    await gm.run("macro save", character="Guard 1", name="Attack", damage=2)
    await tool(gm, "Start the round")
    await skip_to(gm, "Guard 1")
    await ana.run("damage", amount=1)
    assert {"Attack Ozen", "Attack Pell"} <= {each.partition(" (")[0] for each in tracker(gm).buttons}
