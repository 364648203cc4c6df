import asyncio

import pytest

from bot.services.core import history, ledger, undo
from bot.services.core.roster import NoCharacter
from bot.services.play import awards, clock, fights
from bot.services.rbf import attacks, group_checks, posted_rolls, stats, xp_burns
from bot.services.rbf import checks as rolls
from bot.services.rbf.checks import CardSkill, Extras
from rules.errors import RuleError
from rules.rbf.checks import Ask
from tests.rules.samples import refused
from tests.services.club import ANN, BEN, CY, GM, GM_NEXT_DOOR, THUGS, at


async def test_dice_need_no_set_up_and_a_skill_needs_a_character(club):
    assert (await club.roll(ANN, "2d6+1", 3, 4)).record.value.plain.total == 8
    with pytest.raises(NoCharacter):
        await club.roll(ANN, "melee")


async def test_a_faith_skill_leads_to_cards(party):
    found = await party.roll(BEN, "hacking")
    assert (type(found), found.skill) == (CardSkill, "Hacking")


async def test_a_spell_is_paid_for_in_the_same_step_or_not_rolled(party):
    await party.roll(CY, "cryomancy", extras=Extras(energy=8))
    for energy, words in ((8, "cannot spend 8"), (-8, "must be from 1")):
        with refused(words):
            await party.roll(CY, "cryomancy", extras=Extras(energy=energy))
    assert (await party.sheet("Mira")).energy == 4
    assert (await party.look(CY, stats.stats, "Mira")).rolls == 1


async def test_a_second_click_shows_the_stored_result_and_costs_nothing(party):
    button = at((await party.roll(CY, "Science", 1, 2, tn=12)).record)
    party.rng.faces = [6, 7, 8, 8]
    first, second = [await party.do(CY, xp_burns.burn, *button, "reroll") for _ in range(2)]
    assert (first.record.value.check.outcome, second.notice) == ("success", xp_burns.BEHIND)
    assert second.record.value == first.record.value
    assert ((await party.sheet("Mira")).xp, party.rng.faces) == (1, [8, 8])
    assert (await party.look(ANN, stats.stats, None)).tallies[0].seen == (1, 1, 0, 0, 0, 1, 1, 0)


@pytest.mark.parametrize("checks", [1, 2])
async def test_two_burns_at_once_with_1_xp_charge_once(party, checks):
    await party.set("Kade", "xp", 1)
    buttons = [at((await party.roll(ANN, "Melee")).record) for _ in range(checks)]
    clicks = (
        party.do(who, xp_burns.burn, *buttons[n], "plus_one") for who, n in ((ANN, 0), (GM_NEXT_DOOR, -1))
    )
    results = await asyncio.gather(*clicks, return_exceptions=True)
    told = sorted(str(each) if isinstance(each, RuleError) else each.notice for each in results)
    assert told[0] == ""
    assert ("already changed" if checks == 1 else "Kade has 0") in told[1]
    assert (await party.look(ANN, history.log, "Kade")).account == {"adjusted": 1, "burnt": -1}
    assert (await party.sheet("Kade")).xp == 0


async def test_an_award_and_a_burn_at_once_both_count(party):
    last = (await party.set("Kade", "xp", 5)).number
    await party.roll(ANN, "Melee")
    award, burn = await asyncio.gather(
        party.do(GM_NEXT_DOOR, awards.xp, "Kade", 3, None),
        party.do(ANN, xp_burns.burn_latest, None, "plus_one"),
    )
    assert (await party.sheet("Kade")).xp == 7
    assert {award.number, burn.receipt.number} == {last + 1, last + 2}


async def test_only_the_player_or_a_gm_burns_and_only_in_that_scene(party):
    button = at((await party.roll(CY, "Science")).record)
    with refused("not yours"):
        await party.do(ANN, xp_burns.burn, *button, "plus_one")
    await party.do(GM, clock.next_scene, None, session=False)
    with refused("earlier scene"):
        await party.do(CY, xp_burns.burn, *button, "plus_one")


async def test_a_secret_roll_stays_out_of_sight_until_revealed(party):
    roll = (await party.roll(CY, "Science", 7, 8, extras=Extras("the vault", secret=True))).record
    burnt = await party.do(CY, xp_burns.burn_latest, None, "plus_one")
    assert [(*line.changes, line.remark) for line in burnt.receipt.lines] == [("XP 2 → 1", "")]
    log = repr(await party.look(ANN, history.log, None))
    assert not any(word in log for word in ("vault", "Science"))
    for service, argument in (
        (posted_rolls.show, roll.number),
        (posted_rolls.reveal, roll.number),
        (stats.stats, None),
    ):
        with refused("secret|in the open"):
            await party.do(ANN, service, argument)
    await party.do(GM, posted_rolls.reveal, roll.number)
    assert (await party.look(ANN, posted_rolls.show, roll.number)).record.value.check.total == 18


async def test_a_burn_turns_a_miss_into_a_hit_that_is_applied_once(party):
    await party.do(GM, fights.start, "rbf", THUGS)
    party.rng.faces = [2, 2, 2, 2]
    miss = (await party.do(ANN, attacks.attack, None, "thug 1", Ask("melee"), Extras(), "sabre", None)).record
    assert (miss.value.weapon, miss.value.check.damage(8)) == ("Sabre", 4)
    hit = (await party.do(ANN, xp_burns.burn_latest, None, None)).record
    await party.set("Kade", "xp", 2)
    hit = (await party.do(ANN, xp_burns.burn, *at(hit), "plus_one")).record
    for button in (at(miss), at(hit), at(hit)):
        await party.do(ANN, attacks.apply_damage, *button)
    assert (await party.sheet("Thug 1")).hp == 12
    with refused("has been applied"):
        await party.do(ANN, xp_burns.burn_latest, None, "reroll")
    assert "20" not in repr((await party.look(ANN, history.log, "Thug 1")).entries[0].receipt)
    assert "HP 20 → 12" in repr(await party.look(GM, history.log, "Thug 1"))


async def test_an_allys_resolute_technique_turns_a_blow_aside(party):
    await party.set("Kade", "fighter path", "Advanced")
    await party.do(GM, fights.start, "rbf", THUGS)
    party.rng.faces = [2, 2]
    rolled = await party.do(CY, attacks.defend, None, "Thug 2", Ask(""), Extras())
    [(key, ally)] = rolled.offers
    saved = await party.do(ANN, xp_burns.use_feature, *at(rolled.record), key, ally.number)
    with refused("no damage"):
        await party.do(CY, attacks.apply_damage, *at(saved.record))
    await party.do(ANN, undo.undo, None)
    await party.do(
        CY, attacks.apply_damage, *at((await party.look(CY, posted_rolls.show, saved.record.number)).record)
    )
    assert ((await party.sheet("Mira")).hp, (await party.sheet("Kade")).used) == (2, ())


async def test_each_clock_refreshes_its_own_features(party):
    await party.bring(ANN, "kade", name="Vex", paths={"fighter": 3, "professional": 2})

    async def still_used_after(service, *args, **options):
        for key, ready in (await party.sheet("Vex")).features.items():
            if ready:
                ask = Ask("Art" if key == "focus" else "Dodge", feature=key)
                await party.do(ANN, rolls.roll, "Vex", ask, Extras())
        await party.do(GM, service, *args, **options)
        return (await party.sheet("Vex")).used

    assert await still_used_after(clock.next_scene, None, session=False) == ("nine_lives",)
    assert await still_used_after(clock.next_scene, None, session=True) == ()
    assert await still_used_after(fights.start, "rbf", THUGS) == ("focus", "nine_lives")
    assert await still_used_after(clock.next_scene, None, session=False) == (
        "resolute_technique",
        "nine_lives",
    )


async def test_a_call_takes_one_roll_from_each_ranger(party):
    number = (await party.do(GM, group_checks.call, "perception", 10)).record.number
    assert [each.name for each in await party.do(ANN, group_checks.answer, number)] == ["Kade"]
    for member in (ANN, BEN):
        with refused("No character of yours"):
            await party.do(member, group_checks.answer, number)
    assert [each.name for each in await party.do(GM, group_checks.answer, number, for_all=True)] == ["Mira"]


async def test_a_round_ends_without_loading_those_who_have_no_maintenance(party):
    async def loaded(table):
        await fights.end_round(table)
        rewritten = [each.name for each in table.characters.values() if each.sheet is not each.stored]
        await ledger.record(table, "Maintenance")
        return [each.name for each in table.characters.values()], rewritten

    assert await party.do(GM, loaded) == (["Ozen"], [])
