"""Second taps, the wrong finger and hands that are behind. Ozen has Hacking 5, Medical 1 and Link 3."""

import pytest

from tests.play.cards import card_names, confirmed, deal, hand_of, held, oppose, public, seat_ozens, suit
from tests.play.coverage import refused
from tests.play.fight import GUARDS, tool, tracker, turn
from tests.play.table import exported

OZENS = {*suit("Urban", *range(7, 14))}


@pytest.fixture(autouse=True)
async def _dealt(gm, ana, ben, dice):
    await seat_ozens(gm, ana, ben)
    await deal(dice, ana, *sorted(OZENS))
    await deal(dice, ben, *suit("OS", *range(7, 14)))
    await deal(dice, gm, *suit("Wilderness", *range(1, 8)), *suit("Space", 4, 6, 9, 2))


async def hack(member, **options):
    return await member.run("confront", skill="Hacking", attribute="Link", **options)


async def test_my_hand_is_always_ones_own(gm, ana, ben):
    await hack(ana)
    await gm.click("Confront")
    for member, name in ((gm, "GM"), (ana, "Ozen"), (ben, "Pell")):
        assert (await member.click("My hand")).text.startswith(f"{name}’s hand")
    assert not card_names("\n".join(each.text for each in gm.seen)) & OZENS


async def test_standing_in_is_asked_announced_and_logged_once(gm, ana):
    (question,) = (await gm.run("hand", character="Ozen")).messages
    assert question.private
    assert not card_names(question.text)
    taken = await gm.click("Confirm")
    assert held(taken) == OZENS
    assert "Ozen: A GM can see and play their cards" in taken.public
    assert (await gm.click_late("Confirm", question)).private
    assert (await ana.run("log")).text.count("Standing in") == 1
    assert held(await gm.run("hand", character="Ozen")) == OZENS


async def test_standing_in_is_for_one_gm_one_character_and_one_scene(server, gm):
    await gm.run("hand", character="Ozen")
    await gm.click("Confirm")
    mine = hand_of(gm)
    assert "Confirm" in (await server.join("Second GM", gm=True).run("hand", character="Ozen")).buttons
    assert "Confirm" in (await gm.run("hand", character="Pell")).buttons
    await gm.run("scene next")
    for label in ("Refresh", "Redraw", "Urban 7"):
        asked = await gm.click_late(label, mine)
        assert "Stand in" in asked.text
        assert not card_names(asked.text)


async def test_a_gm_stands_in_from_her_hand_and_plays_for_the_absent(gm, ana):
    await hack(ana)
    await gm.click("Confront")
    await gm.click("My hand")
    await confirmed(gm, "Stand in for Ozen")
    assert "Ozen: 18" in (await gm.click("Urban 13")).public


async def test_a_second_pass_does_not_pass_for_the_player(gm, ana):
    await hack(ana)
    await gm.click("Confront")
    await ana.click("Urban 7")
    await gm.click("Pass (the GM)")
    (question,) = (await gm.click("Pass (Ozen)")).messages
    assert (question.private, question.text) == (True, "It is Ozen’s move. Pass for them?")
    await ana.click("Urban 8")
    await gm.click("Wilderness 1")
    late = await gm.click("Confirm", on=question)
    assert refused(late)
    assert (
        "The GM to play" in [each for each in gm.seen if "Ozen:" in each.text and not each.private][-1].text
    )


async def test_a_gm_can_pass_for_a_player_on_purpose(gm, ana):
    await hack(ana)
    await gm.click("Confront")
    assert "The GM to play" in (await confirmed(gm, "Pass (Ozen)")).public


async def test_a_second_pass_asks_where_one_member_holds_both_sides(gm):
    await gm.run("fight start", enemies=GUARDS)
    await gm.run("confront", skill="Physical", attribute="none", character="Guard 1", against="Guard 2")
    await gm.click("Mental")
    assert "Guard 2 to play" in (await gm.click("Pass (Guard 1)")).public
    assert "Guard 1: success" in (await confirmed(gm, "Pass (Guard 2)")).public


@pytest.mark.parametrize("in_hand", [False, True])
async def test_a_second_pass_does_not_forfeit_first_aid(ana, ben, in_hand):
    await ben.run("damage", amount=5)
    posted = await ana.run("confront", skill="Medical", attribute="Link", first_aid="Pell")
    on = await ana.click("My hand") if in_hand else public(posted)[0]
    await ana.click("Pass", on=on)
    question = await ana.click("Pass", on=on)
    assert question.private
    assert "ends the First Aid for Pell" in question.text
    assert "Pell: Without First Aid, they will die" in (await ana.click("Confirm")).public


async def test_a_late_pass_in_the_hand_does_nothing(gm, ana):
    await hack(ana)
    await gm.click("Confront")
    (before,) = (await ana.click("My hand")).messages
    await ana.click("Pass", on=before)
    await gm.click("Wilderness 1")
    late = await ana.click_late("Pass", before)
    assert late.private
    assert "did nothing" in late.text
    assert "Ozen to play" in late.text


async def test_letting_it_pass_for_a_player_asks_first(gm, ana):
    await hack(ana, against="Pell")
    assert "unconfronted" in (await confirmed(gm, "Let it pass")).public


async def test_a_card_stays_with_the_confrontation_it_was_shown_for(gm, ana):
    await hack(ana)
    await gm.click("Confront")
    (first,) = (await ana.click("My hand")).messages
    await gm.click("Call off")
    await hack(ana)
    await gm.click("Confront")
    late = await ana.click_late("Urban 13", first)
    assert late.private
    assert held(late) == OZENS
    assert "Ozen: 18" in (await ana.click("Urban 13", on=late)).public


async def test_a_card_stays_with_the_round_it_was_shown_for(gm, ana):
    await gm.run("fight start", enemies=GUARDS)
    (first,) = (await ana.click("My hand")).messages
    await tool(gm, "Start the round")
    for _ in range(4):
        await gm.run("fight next")
    assert turn(ana) == (2, None)
    assert held(await ana.click_late("Urban 13", first)) == OZENS
    assert "Urban 13 face down" in (await ana.click("Urban 13")).text


async def test_initiative_and_a_confrontation_share_a_hand_and_no_tap_crosses_over(gm, ana):
    idle = hand_of(ana)
    await hack(ana)
    await gm.click("Confront")
    await gm.run("fight start", enemies=GUARDS)
    assert held(await ana.click_late("Urban 13", idle)) == OZENS
    await ana.click("Go to initiative")
    laid = await ana.click("Urban 13")
    assert "Urban 13 face down" in hand_of(ana).text
    assert "Urban 12" in held(await ana.click("Urban 12", on=laid))
    await ana.click("Go to Ozen against the GM")
    assert "Ozen: 17" in (await ana.click("Urban 12")).public


async def test_the_last_card_of_a_confrontation_is_not_followed_by_one_for_initiative(gm, ana, ben):
    await ana.run("confront", skill="Hacking", attribute="Dexterity", against="Pell")
    await oppose(ben, "Cunning", "Dexterity")
    await ana.click("Urban 7")
    await gm.run("fight start", enemies=GUARDS)
    await ben.run("hand")
    assert "Pell: success by 2" in (await ben.click("OS 13")).public
    again = await ben.click("OS 12")
    assert "OS 12" in held(again)
    assert "Pell: success by 2" in again.text


async def test_an_open_hand_shows_the_result_of_the_gms_last_move(gm, ana):
    await ana.run("confront", skill="Hacking", attribute="Dexterity")
    await gm.click("Confront")
    await ana.click("My hand")
    await ana.click("Urban 7")
    await gm.click("Pass (the GM)")
    assert "Ozen: critical success by 12" in hand_of(ana).text


async def test_a_label_says_what_the_card_will_draw_after_the_ambience_changes(gm, ana):
    await hack(ana)
    await gm.click("Confront")
    await gm.run("scene ambience", ambience="Urban")
    assert "Urban 13" in (await ana.click("My hand")).buttons
    assert len(held(await ana.click("Urban 13"))) == 6
    await gm.click("Call off")
    await hack(ana)
    await gm.click("Confront")
    await gm.run("scene ambience", ambience="OS")
    assert "Urban 12 (draw 1)" in (await ana.click("My hand")).buttons
    assert len(held(await ana.click("Urban 12"))) == 6


async def test_an_undone_death_at_a_scenes_end_leaves_a_full_hand(gm, ana):
    await hack(ana)
    await gm.click("Confront")
    await ana.click("Urban 7")
    await ana.run("damage", amount=5)
    await gm.run("scene next")
    ended = await gm.click("Confirm")
    assert "dead" in ended.public
    await gm.click("Undo", on=ended)
    assert (await exported(ana))["derived"]["state"] == "bleeding_out"
    assert len(held(await ana.run("hand"))) == 7


@pytest.mark.parametrize("label", ["Redraw", "Urban 7"])
async def test_an_undo_after_a_redraw_or_an_initiative_card_changes_nothing(gm, ana, label):
    await gm.run("fight start", enemies=GUARDS)
    await ana.run("item add", name="Grenade")
    await ana.click(label)
    assert "a move with cards" in (await ana.run("undo")).text
    assert "Grenade" in [item["name"] for item in (await exported(ana))["items"]]


async def test_a_confrontation_is_played_to_its_end_from_private_messages(gm, ana, ben):
    async def step(member, label):
        return await member.click(label, on=await member.run("waiting"))

    await hack(ana, against="Pell", damage=2)
    await step(ben, "Confront…")
    await ben.fill(skill="Cunning", attribute="Mind")
    await ana.click("Urban 13", on=await step(ana, "My hand"))
    await step(ben, "Pass (Pell)")
    assert "Ozen: critical success" in (await step(ana, "Pass (Ozen)")).public
    assert "was waived" in (await step(ana, "Waive")).public
    assert "Nothing is waiting" in (await gm.run("waiting")).text


async def test_no_card_slides_into_the_place_of_one_that_another_can_follow(ana, ben):
    await ben.run("damage", amount=5)
    await ana.run("confront", skill="Medical", attribute="Link", first_aid="Pell")
    place = list(hand_of(ana).buttons).index("Urban 9")
    await ana.click("Urban 9")
    labels = list(hand_of(ana).buttons)
    assert labels[place] == "Card played"
    assert refused(await ana.click(labels[place]))
    assert held(await ana.run("hand")) == OZENS - {"Urban 9"}


async def test_a_late_tap_on_an_npcs_top_card_plays_no_second_one(gm):
    await gm.run("fight start", enemies=GUARDS)
    await gm.run("confront", skill="Physical", character="Guard 1", against="Guard 2")
    (before,) = public(await gm.click("Mental"))
    await gm.click("Top card", on=before)
    late = await gm.click_late("Top card", before)
    assert refused(late)
    assert "Guard 2 to play" in late.public


async def test_a_second_tap_lays_no_card_from_a_members_other_deck(server, gm):
    await gm.run("character pregen", template="hacker")
    await gm.run("fight start", enemies=GUARDS)
    await gm.click("Lay top card")
    assert "tapped twice" in (await gm.click("Lay top card")).text
    assert "from Ozen, Pell and the GM." in tracker(gm).text
    await server.env.advance_time(3)
    await gm.click("Lay top card")
    assert "from Ozen and Pell." in tracker(gm).text


async def test_a_hand_that_has_laid_its_card_turns_to_its_confrontation_as_play_goes_on(gm, ana):
    await hack(ana)
    await gm.click("Confront")
    await gm.run("fight start", enemies=GUARDS)
    await ana.click("Go to initiative")
    await ana.click("Urban 13")
    assert "Your initiative card is laid" in hand_of(ana).text
    for _ in range(2):
        await gm.run("money", change=1, character="Ozen")
    assert "Ozen to play" in hand_of(ana).text
