"""A private hand, and what playing a card draws. Ozen has Hacking 5, Link 3 and affinity Space."""

import pytest

from tests.play.cards import card_names, deal, held, in_deck, public, seat_ozens, stack, suit
from tests.play.coverage import refused
from tests.play.table import seat

FIRST = ["Urban 3", "Urban 9", "Space 5", "Space 9", "Space 3", "OS 12", "OS 13"]
NEXT = suit("Wilderness", 11, 12, 13)


@pytest.fixture
async def hand(gm, ana, dice):
    await seat_ozens(gm, ana)
    return await deal(dice, ana, *FIRST, *NEXT)


async def hack(gm, ana):
    """Confront a GM who has no advantage."""
    await ana.run("confront", skill="Hacking", attribute="Link", advantage=1)
    await gm.click("Confront")


async def test_a_hand_is_private_and_comes_as_picture_text_and_buttons(hand, server, ana):
    assert hand.private
    assert held(hand) == card_names(" ".join(hand.buttons)) == {*FIRST}
    assert hand.files["picture.png"].startswith(b"\x89PNG")
    assert in_deck(hand) == 52 - 7
    await server.restart()
    assert held(await ana.click("Refresh")) == {*FIRST}


async def test_humans_hold_eight_and_the_gm_has_two_jokers_for_each_at_the_table(gm, ana, ben):
    await seat_ozens(gm, ana, ben, species="Human")
    assert len(held(await ana.run("hand"))) == 8
    assert in_deck(await gm.run("hand")) == 52 + 2 + 2 * 2 - 7


async def test_only_faith_characters_hold_cards(gm, ana):
    await seat(gm, ana, "kade")
    assert refused(await ana.run("hand"))
    assert refused(await ana.run("confront", skill="Melee", attribute="Agility"))


async def test_one_mulligan(hand, ana, dice):
    stack(dice, *suit("Wilderness", *range(1, 8)))
    again = await ana.click("Redraw")
    assert held(again) == {*suit("Wilderness", *range(1, 8))}
    assert in_deck(again) == 45
    assert refused(await ana.click_late("Redraw", hand.messages[0]))


async def test_a_card_that_nothing_wants_stays_in_the_hand(hand, gm, ana):
    assert refused(await ana.click("OS 13"))
    await ana.run("confront", skill="Hacking", attribute="Link")
    assert refused(await ana.click("OS 13"))
    assert held(await ana.run("hand")) == {*FIRST}


async def test_a_card_from_the_open_hand_is_one_click_and_is_played_once(hand, gm, ana):
    await hack(gm, ana)
    played = await ana.click("OS 13", on=hand)
    assert "Ozen: 18" in played.public
    assert not any(each.button("Redraw") for each in ana.seen)
    assert refused(await ana.click("OS 12"))
    await gm.click("Pass (the GM)")
    assert refused(await ana.click_late("OS 13", hand.messages[0]))
    assert held(await ana.run("hand")) == {*FIRST} - {"OS 13"}


@pytest.mark.parametrize(("card", "draws"), [("Urban 3", 1), ("Urban 9", 1), ("Space 5", 1), ("Space 9", 0)])
async def test_draws_in_urban_ambience(hand, gm, ana, card, draws):
    await gm.run("scene ambience", ambience="Urban")
    await hack(gm, ana)
    opened = await ana.click("My hand")
    assert (f"{card} (draw 1)" in opened.buttons) == bool(draws)
    assert held(await ana.click(card)) == {*FIRST, *NEXT[:draws]} - {card}


@pytest.mark.parametrize(("other", "next_draw"), [("discard", NEXT[2]), (NEXT[0], NEXT[0])])
async def test_affinity_draws_two_and_keeps_one(hand, gm, ana, other, next_draw):
    await gm.run("scene ambience", ambience="Space")
    await hack(gm, ana)
    assert not card_names((await ana.click("Space 3")).public) & {*NEXT}
    kept = held(await ana.click(f"Keep {NEXT[1]}, {other}"))
    assert kept == {*FIRST, NEXT[1]} - {"Space 3"}
    await gm.click("Pass (the GM)")
    assert held(await ana.click("Urban 3")) - kept == {next_draw}


async def test_a_low_card_draws_by_the_skill_after_damage(hand, gm, ana):
    await ana.run("damage", amount=1, type="neural")
    await hack(gm, ana)
    assert len(held(await ana.click("Space 5"))) == 6


async def test_an_empty_hand_draws_one_for_next_time_and_a_scene_tops_it_up(gm, ana, dice):
    await seat_ozens(gm, ana)
    await deal(dice, ana, *suit("OS", *range(6, 14)))
    for three in (suit("OS", 6, 7, 8), suit("OS", 9, 10, 11)):
        await hack(gm, ana)
        for card in three:
            await ana.click(card)
            await gm.click("Pass (the GM)")
    await hack(gm, ana)
    assert held(await ana.click("OS 12")) == {"OS 13"}
    assert refused(await ana.click("OS 13"))
    assert "by 17" in (await gm.click("Pass (the GM)")).public
    await gm.run("scene next")
    topped_up = await ana.run("hand")
    assert "OS 13" in held(topped_up)
    assert (len(held(topped_up)), in_deck(topped_up)) == (7, 52 - 7 - 7)


async def test_the_gms_hand_plays_in_the_confrontation_it_was_opened_from(gm, ana, ben, dice):
    await seat_ozens(gm, ana, ben)
    await deal(dice, gm, *suit("Urban", *range(7, 14)))
    posted = []
    for player in (ana, ben):
        posted.append(await player.run("confront", skill="Hacking", attribute="Link"))
        await gm.click("Confront")
        await player.click("Pass")
    await gm.click("My hand", on=posted[0])
    played = await gm.click("Urban 13")
    assert [each.id for each in played.messages if not each.private] == [public(posted[0])[0].id]
    assert "Ozen" in played.public
