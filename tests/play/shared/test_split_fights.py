"""A party that splits: a fight in each of two channels."""

import pytest

from tests.play.cards import card_names, deal, seat_ozens, suit
from tests.play.fight import GUARDS, THUGS, enemy_hp, pinged, rows, seat_kades, tracker, trackers, turn
from tests.play.table import entry, exported, refusal, thread


@pytest.fixture
def cellar(server):
    return server.guild.create_text_channel("cellar")


@pytest.fixture
async def split(gm, ana, ben, cy, cellar):
    """Kade and Moss fight three thugs at the table, and Lark three more in the cellar."""
    await seat_kades(gm, ana, ben, cy)
    await gm.run("fight start", enemies=THUGS, character="Kade, Moss")
    await gm.at(cellar).run("fight start", enemies=THUGS)


async def test_each_channel_plays_its_own_fight(split, gm, ana, ben, cellar, dice):
    below = ben.at(cellar)
    assert list(rows(ana)) == ["Kade", "Moss", "Thug 1", "Thug 2", "Thug 3"]
    assert list(rows(below)) == ["Lark", "Thug 4", "Thug 5", "Thug 6"]
    dice.next(4, 4, 4, 4)
    await below.click("Attack Thug 4")
    await below.click("Apply")
    assert (turn(ana), turn(below)) == ((1, "Kade"), (1, "Thug 4"))
    for _ in range(3):
        await gm.at(cellar).run("fight next")
    assert (turn(ana), turn(below)) == ((1, "Kade"), (2, "Lark"))
    for typed in ("thugs", "enemies"):
        hit = (await gm.run("damage", amount=2, character=typed)).messages[0].text
        assert "Thug 3" in hit
        assert "Thug 5" not in hit
    assert (await enemy_hp(gm, "Thug 1"), await enemy_hp(gm.at(cellar), "Thug 5")) == (16, 20)
    await gm.at(cellar).run("fight end")
    assert not trackers(below)
    assert list(rows(ana)) == ["Kade", "Moss", "Thug 1", "Thug 2", "Thug 3"]


async def test_a_character_and_a_channel_have_one_fight_at_a_time(split, server, gm, cellar):
    aside = gm.at(await thread(server, cellar))
    assert "on already" in refusal(await gm.run("fight start", character="Lark"))
    assert "nobody is left" in refusal(await aside.run("fight start"))
    assert "another fight" in refusal(await aside.run("fight start", character="Kade"))
    assert "another fight" in refusal(await gm.run("fight add", character="Lark"))
    await aside.run("fight next")
    assert turn(gm.at(cellar)) == (1, "Thug 4")
    left = await gm.run("fight remove", character="Moss")
    await aside.run("fight start", enemies="rat, TN 10, 2 HP")
    assert list(rows(aside)) == ["Moss", "Rat"]
    assert "two fights" in refusal(await gm.run("undo", entry=entry(left)))


async def test_buttons_reach_their_fight_from_anywhere_and_its_tracker_stays(
    split, server, gm, ana, cy, ben, cellar
):
    office = gm.at(server.guild.create_text_channel("office"))
    assert "No fight is on in this channel" in refusal(await office.run("fight next"))
    (listed,) = (await office.run("waiting")).messages
    assert f"<#{server.channel.id}> · It is **Kade**" in listed.markdown
    assert f"<#{cellar.id}> · It is **Lark**" in listed.markdown
    ended = await ana.at(office.channel).run("fight next")
    assert (turn(ana), pinged(ended), trackers(office)) == ((1, "Moss"), [cy.id], [])
    (listed,) = (await gm.run("waiting")).messages
    ends, shows = (
        [each for each in listed.parts if each.get("label") == label]
        for label in ("End turn", "Show the fight")
    )
    await gm.use(listed, ends[1])
    assert (turn(ana), turn(ben.at(cellar))) == ((1, "Moss"), (1, "Thug 4"))
    assert "of its own" in refusal(await gm.use(listed, shows[1]))


async def test_a_hit_applied_from_elsewhere_ends_the_turn_of_its_own_fight(split, gm, ben, cellar, dice):
    dice.next(4, 4, 4, 4)
    await ben.at(cellar).click("Attack Thug 4")
    await gm.click("Apply", await gm.run("waiting"))
    assert (turn(gm), turn(gm.at(cellar))) == ((1, "Kade"), (1, "Thug 4"))


async def test_an_only_fight_is_found_from_any_channel(gm, ana, cellar):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies=THUGS)
    await gm.at(cellar).run("fight next")
    assert (turn(ana), trackers(ana.at(cellar))) == ((1, "Thug 1"), [])
    await ana.at(cellar).run("fight show")
    assert (trackers(ana), turn(ana.at(cellar))) == ([], (1, "Thug 1"))


async def test_an_undo_brings_a_fight_back_only_where_there_is_room(split, gm, cellar):
    below = gm.at(cellar)
    ended = entry(await below.run("fight end"))
    await gm.run("fight remove", character="Moss")
    await below.run("fight start", character="Moss")
    assert "on already" in refusal(await gm.run("undo", entry=ended))
    await below.run("fight end")
    await gm.run("fight add", character="Lark")
    assert "two fights" in refusal(await gm.run("undo", entry=ended))
    await gm.run("fight remove", character="Lark")
    await gm.run("undo", entry=ended)
    assert (turn(gm), turn(below)) == ((1, "Kade"), (1, "Lark"))


async def test_a_file_with_two_fights_plays_on_in_another_server(split, server, gm):
    (file,) = (await gm.run("campaign export")).files.items()
    there = gm.visit(abroad := server.neighbour(), gm=True)
    await there.run("campaign import", file=file)
    other = there.at(abroad.guild.create_text_channel("cellar"))
    for member, place in ((there, 0), (other, 1)):
        (listed,) = (await member.run("waiting")).messages
        await member.use(
            listed, [each for each in listed.parts if each.get("label") == "Show the fight"][place]
        )
    await other.run("fight next")
    assert (turn(there), turn(other)) == ((1, "Kade"), (1, "Thug 4"))


async def test_faith_keeps_initiative_and_maintenance_apart(server, gm, ana, ben, cy, cellar, dice):
    await seat_ozens(gm, ana, ben, cy)
    await deal(dice, ana, *suit("Space", *range(1, 11)))
    await deal(dice, ben, *suit("OS", *range(1, 11)))
    await deal(dice, gm, *suit("Urban", *range(1, 11)))
    await gm.run("damage", amount=2, type="neural", character="party")
    below = gm.at(cellar)
    await gm.run("fight start", enemies=GUARDS, character="Ozen")
    await below.run("fight start", enemies=GUARDS, character="Pell")
    await gm.click("Urban 1", await gm.click("My hand"))
    assert "from Pell, the GM" in tracker(below).text.replace(" and", ",")
    await below.click("Urban 7", await below.click("My hand"))
    turned = await ben.click("OS 5", await ben.run("hand"))
    assert card_names(turned.public) == {"OS 5"}
    assert (turn(gm), turn(below)) == ((1, None), (1, "Guard 3"))
    await ana.click("Space 5", await ana.click("My hand"))
    assert turn(gm) == (1, "Ozen")

    async def counters():
        return [(await exported(each))["damage"]["neural"] for each in (ana, ben, cy)]

    for _ in range(3):
        await gm.run("fight next")
    assert (turn(gm), turn(below), await counters()) == ((2, None), (1, "Guard 3"), [1, 2, 2])
    assert "by itself" in refusal(await gm.run("maintenance"))
    await gm.at(server.guild.create_text_channel("bar")).run("maintenance", rounds=3)
    assert await counters() == [1, 2, 0]


async def test_cards_are_shared_over_a_round_only_by_those_in_a_fight(gm, ana, ben, dice):
    await seat_ozens(gm, ana, ben)
    await gm.run("fight start", enemies=GUARDS, character="Ozen")
    for member, left in ((ana, 1), (ben, 2)):
        await deal(dice, member, *suit("Space", *range(1, 11)))
        await member.run("confront", skill="Hacking", attribute="Link")
        await gm.click("Confront")
        await member.click("Space 3")
        await gm.click("Call off")
        await member.run("confront", skill="Hacking", attribute="Link")
        assert f"0 of {left}" in (await gm.click("Confront")).public
        await gm.click("Call off")


async def test_the_party_in_a_fight_is_without_those_in_the_other(split, gm, ana, ben, cellar):
    below = gm.at(cellar)
    hit = (await below.run("damage", amount=2, character="party")).public
    assert ("Lark" in hit, "Kade" in hit) == (True, False)
    await below.run("fight next")
    await below.run("attack", target="party")
    assert [each for each in tracker(below).buttons if "Defend" in each] == ["Defend Lark from Thug 4"]
    await below.run("map", size="8x8")
    await below.run("move", to="B2", character="party")
    assert "B2 → B3" in (await ben.run("move", to="B3")).public
    assert "Kade" in (await below.run("award xp", amount=1, character="party")).public


async def test_an_action_does_not_reach_into_the_other_fight(split, gm, ben, cellar):
    assert "another fight" in refusal(await ben.at(cellar).run("attack", target="Thug 1"))
    assert "another fight" in refusal(await gm.run("attack", target="Kade", character="Thug 4"))
    assert list(await ben.at(cellar).suggest("attack", "target")) == ["Thug 4", "Thug 5", "Thug 6"]


async def test_a_defense_typed_elsewhere_meets_the_attack_that_waits(split, gm, cy, cellar, dice):
    await gm.run("fight remove", character="Moss")
    await gm.at(cellar).run("fight next")
    await gm.at(cellar).run("attack", target="Moss")
    dice.next(4, 4, 4, 4)
    await cy.run("defend", attacker="Thug 4", character="Moss")
    assert turn(gm.at(cellar)) == (1, "Thug 5")


async def test_a_fight_begins_for_a_latecomer_and_ends_for_one_who_left(gm, ana, ben):
    await seat_kades(gm, ana, ben)
    await ben.run("macro save", name="Duck", condition="cover", target="self", uses=1, per="fight")
    await gm.run("fight start", enemies=THUGS)
    await ben.run("use", action="Duck")
    await gm.run("fight remove", character="Lark")
    assert "Duck" not in (await gm.run("fight add", character="Lark")).messages[-1].text
    await gm.run("fight remove", character="Lark")
    assert "The end of the fight ends cover" in (await gm.run("fight end")).public
    await gm.run("fight start", enemies=THUGS, character="Kade")
    assert "Duck 0/1 → 1/1" in (await gm.run("fight add", character="Lark")).public
