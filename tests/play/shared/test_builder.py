"""Each game's guided builder, and play from there to a restart."""

import json

import pytest

from tests.play.table import exported, refusal, seat, total

ABOUT_A_DOZEN = 16


@pytest.fixture
def steps(server):
    taken = []
    server.watchers.append(taken.append)
    return taken


def offered(reply, changes=False):
    """The answers to the question on screen or, with `changes`, the earlier choices."""
    menus = [menu for message in reply.messages for menu in message.menus.values()]
    wanted = [menu for menu in menus if (menu["placeholder"] == "Change…") == changes]
    return [option["value"] for menu in wanted for option in menu["options"]]


async def pick_each(member, *answers):
    for answer in answers:
        reply = await member.pick(*answer.split(", "))
        assert reply.private
    return reply


async def rbf_up_to_talents(member):
    await member.run("character create", game="rbf", name="Kade")
    return await pick_each(
        member,
        "Human",
        "Core Professional + Core Fighter",
        "Melee",
        "Computers",
        "Shoot, Athletics",
        "Resilience, Dodge, Stealth, Medicine",
    )


async def faith_up_to_spending(member, start="Standard"):
    await member.run("character create", game="faith", name="Ozen")
    await pick_each(member, "Corvo", "Space", "Hexia")
    await member.pick("Hacking", menu=start)
    return await pick_each(
        member, "Technical", "Piloting, Profession", "Ballistic, Initiative", "EVA, Cunning, Medical"
    )


async def test_rbf_from_the_builder_to_a_restart(server, gm, ana, dice, steps):
    assert "HP 18/18" in (await rbf_up_to_talents(ana)).text
    await pick_each(ana, "Computers Expert", "Melee Expert", "Sword Expert")
    await ana.click("Name and story")
    await ana.fill(name="Kade", concept="A guard", goal="For democracy")
    assert "Kade joins the party" in (await ana.click("Finish")).public
    assert len(steps) <= ABOUT_A_DOZEN

    built = await exported(ana)
    assert built["derived"] == {"max_hp": 18, "max_energy": 0, "movement": 6, "inventory_slots": 10}
    assert (built["money"], built["xp"], built["goal"]) == (300, 0, "For democracy")

    await gm.run("award xp", amount=2)
    await ana.run("damage", amount=5)
    dice.next(1, 2, 2, 3)
    rolled = await ana.run("roll", skill="melee", tn=12)
    assert total(rolled) == 11

    await server.restart()
    assert "12 · Success" in (await ana.click("+1", rolled)).public
    after = await exported(ana)
    assert (after["hp"], after["xp"]) == (13, 1)


async def test_faith_from_the_builder_to_a_restart(server, gm, ana, steps):
    assert "10 XP left" in (await faith_up_to_spending(ana)).text
    assert "4 XP left" in (await ana.pick("Link 3")).text
    await pick_each(ana, "Constitution 2", "Mind 2")
    await ana.click("Name and story")
    await ana.fill(name="Ozen", gender="Male", concept="A hacker", goal="Find his sister")
    assert "Ozen joins the party" in (await ana.click("Finish")).public
    assert len(steps) <= ABOUT_A_DOZEN

    built = await exported(ana)
    assert (built["money"], built["xp"], built["gender"], built["god"]) == (10_000, 0, "Male", "Hexia")
    assert (built["derived"]["physical_health"], built["derived"]["neural_health"]) == (4, 4)

    await ana.run("damage", amount=2, type="neural")
    await gm.run("maintenance")
    await server.restart()
    await gm.click("Next round")
    after = await exported(ana)
    assert (after["damage"]["neural"], after["derived"]["skills"]["Hacking"]) == (1, 4)


async def test_only_legal_rbf_choices_are_offered(ana):
    await ana.run("character create", game="rbf")
    best = offered(await pick_each(ana, "Human", "Core Professional + Core Mage"))
    assert {"Charm", "Cryomancy"} <= {*best}
    assert not {"Melee", "Dodge"} & {*best}
    second = offered(await ana.pick("Charm"))
    assert "Cryomancy" in second
    assert "Science" not in second
    rest = offered(await ana.pick("Cryomancy"))
    assert "Melee" in rest
    assert not {"Telepathy", "Charm"} & {*rest}
    extra = offered(await pick_each(ana, "Melee, Dodge", "Art, Shoot, Brawl, Resilience"))
    assert sorted(extra) == ["Art Expert", "Charm Expert"]
    last = offered(await pick_each(ana, "Art Expert", "Cryomancy Expert"))
    assert "Avian Origin" in last
    assert not {"New Path", "Melee Expert", "Cryomancy Expert"} & {*last}


async def test_an_advanced_path_asks_for_its_skill(ana):
    await ana.run("character create", game="rbf", name="Vex")
    asked = await pick_each(
        ana, "Grai", "Advanced Fighter", "Melee, Dodge", "Shoot, Resilience", "Art, Charm, Science, Stealth"
    )
    assert sorted(offered(asked)) == ["Melee", "Shoot"]
    await pick_each(ana, "Shoot", "Melee Expert", "Melee Elite")
    # 10 + Resilience 2 + Combat 5 + Veteran 5 + Melee Elite 3
    assert "HP 25/25" in (await ana.click("Finish")).public
    assert "3d6" in (await ana.run("roll", skill="Shoot")).public


async def test_back_and_start_over(ana):
    await rbf_up_to_talents(ana)
    back = await ana.click("Back")
    assert "Resilience" in offered(back)
    assert "Shoot 2" in back.text
    await ana.click("Start over")
    over = await ana.click("Clear them")
    assert "Human" in offered(over)
    assert "Back" not in over.buttons
    again = await ana.pick("Lapin")
    assert "Kade" in again.text
    assert "Melee" not in again.text


async def test_a_draft_resumes_after_a_restart(server, ana):
    before = await rbf_up_to_talents(ana)
    await server.restart()
    assert offered(await ana.run("character create", game="rbf")) == offered(before)
    assert "Computers Expert" in (await ana.pick("Computers Expert", on=before)).text


async def test_a_click_on_an_old_screen_answers_nothing(ana):
    old = await rbf_up_to_talents(ana)
    first = await ana.click("Back")
    assert offered(await ana.click_late("Back", old.messages[0])) == offered(first)


async def test_finishing_twice_makes_one_character(ana):
    await faith_up_to_spending(ana)
    (last,) = (await ana.click("Keep the rest")).messages
    await ana.click("Finish")
    assert refusal(await ana.click_late("Finish", last))
    assert (await ana.run("party")).text.count("Ozen") == 1
    assert (await exported(ana))["xp"] == 10


async def test_rbf_write_ins_wait_for_the_gm(gm, ana):
    await ana.run("character create", game="rbf")
    await ana.click("Another species")
    await ana.fill(species="Moth")
    await ana.pick("Advanced Mage")
    await ana.click("Write in a skill")
    await ana.fill(name="Geomancy", category="Arcane")
    await pick_each(ana, "Telepathy", "Meditation, Dodge", "Art, Charm, Science, Stealth", "Telepathy Expert")
    await ana.click("Write in a talent")
    unnamed = await ana.fill(name="Stone Skin", category="Defense")
    assert "Finish" not in unnamed.buttons
    await ana.click("Name and story")
    await ana.fill(name="Pebble")
    asked = await ana.click("Finish")
    assert "Geomancy" in asked.public
    assert "Stone Skin" in asked.public
    assert "Pebble" not in (await ana.run("party")).text

    await gm.click("Approve")
    built = await exported(ana)
    assert (built["species"], built["derived"]["max_energy"]) == ("Moth", 5 + 2 + 3 + 3)
    assert "+ 3 Geomancy" in (await ana.run("roll", skill="geo")).public


async def test_a_declined_character_returns_to_the_builder_and_an_approved_one_leaves_it(gm, ana):
    await faith_up_to_spending(ana)
    await ana.click("Write in an upgrade")
    await ana.fill(name="Optics", kind="Tech", cost="1")
    await ana.click("Keep the rest")
    await ana.click("Finish")
    assert "Ozen is waiting for a GM" in (await ana.run("hand")).text
    assert "/character create reopens" in (await gm.click("Decline")).public

    assert "Optics" in (await ana.run("character create", game="faith")).text
    await ana.click("Finish")
    await gm.click("Approve")
    assert (await exported(ana))["xp"] == 9
    assert "Choose a species" in (await ana.run("character create", game="faith")).text


async def test_a_name_in_use_is_refused_as_soon_as_it_is_typed(gm, ana, ben):
    await seat(gm, ben, "kade")
    await faith_up_to_spending(ana)
    assert "Add a name" not in (await ana.click("Keep the rest")).text
    await ana.click("Name and story")
    said = refusal(await ana.fill(name="KADE", goal="To find her brother"))
    assert "already a character" in said
    assert "To find her brother" in said


async def test_an_advanced_faith_character_with_an_upgrade_and_gear(gm, ana):
    assert "24 XP left" in (await faith_up_to_spending(ana, "Advanced")).text
    await ana.click("Write in an upgrade")
    assert "21 XP left" in (await ana.fill(name="Cortex connector", kind="Tech", cost="3")).text
    await ana.click("Write in an upgrade")
    assert "Link 1" in refusal(await ana.fill(name="Optics", kind="Tech", cost="1"))
    await ana.click("Keep the rest")
    await ana.click("Buy equipment")
    assert "35,000" in refusal(await ana.fill(name="Ship", price="50,000"))
    await ana.click("Buy equipment")
    await ana.fill(name="Suit", price="5000", armour="1")
    await ana.click("Finish")
    await gm.click("Approve")
    built = await exported(ana)
    assert sorted(built["skills"].values(), reverse=True) == [7, 6, 5, 5, 3, 3, 1, 1, 1, 0, 0, 0]
    assert (built["xp"], built["money"]) == (21, 30_000)


async def test_a_name_taken_meanwhile_can_be_changed(gm, ana, ben):
    await faith_up_to_spending(ana)
    await ana.click("Keep the rest")
    await seat(gm, ben, "ozen")
    assert "already" in refusal(await ana.click("Finish"))
    await ana.click("Name and story")
    await ana.fill(name="Ozen II")
    assert "Ozen II joins" in (await ana.click("Finish")).public


async def test_more_than_25_skills_are_all_offered(gm, ana):
    await gm.run("campaign settings", starting_paths=0)
    added = [f"Lore {letter}" for letter in "ABCDEFGHIJ"]
    for name in added:
        await gm.run("homebrew skill", name=name, category="Professional")
    await ana.run("character create", game="rbf")
    skills = offered(await ana.pick("Human"))
    assert len(skills) == 22 + 10
    assert "Lore J 3" in (await ana.pick("Lore J")).text


async def test_with_no_talent_that_qualifies_one_can_be_written_in(gm, ana):
    for talent in ("Cryomancy Expert", "Telepathy Expert"):
        await gm.run("homebrew remove", name=talent)
    await ana.run("character create", game="rbf")
    asked = await pick_each(
        ana, "Ying", "Advanced Mage", "Cryomancy, Telepathy", "Melee, Dodge", "Art, Charm, Science, Stealth"
    )
    assert offered(asked) == []
    assert "Write in a talent" in asked.buttons


async def test_a_first_skill_roll_leads_to_the_builder(ana):
    assert "pilot" in offered(await ana.run("roll", skill="melee"))
    assert "Corvo" in offered(await ana.click("Build for FAITH"))


async def test_start_over_asks_and_keeping_loses_nothing(ana):
    (screen,) = (await rbf_up_to_talents(ana)).messages
    assert "Start over?" in (await ana.click("Start over")).text
    assert "Start over?" in (await ana.click_late("Start over", screen)).text
    assert "Melee 3" in (await ana.click("Keep my choices")).text


async def finish_with_item(member, **item):
    await faith_up_to_spending(member)
    await member.click("Keep the rest")
    await member.click("Buy equipment")
    await member.fill(name="Plate", **item)
    return await member.click("Finish")


async def test_free_starting_armour_waits_and_a_declined_draft_reopens(gm, ana):
    asked = await finish_with_item(ana, armour="99")
    assert "Plate (armour 99, worn) was not paid for" in asked.public
    assert "Choose a species" in (await ana.run("character create", game="faith")).text
    await gm.click("Decline", asked)
    assert "Hacking 5" in (await ana.run("character create", game="faith")).text


async def test_starting_armour_that_is_paid_for_joins_at_once(ana):
    assert "joins the party" in (await finish_with_item(ana, armour="2", price="500")).public


async def rbf_at_the_last_step(member):
    await rbf_up_to_talents(member)
    return await pick_each(member, "Computers Expert", "Melee Expert", "Sword Expert")


async def faith_at_the_last_step(member):
    await faith_up_to_spending(member)
    await pick_each(member, "Link 3", "Constitution 2")
    await member.click("Write in an upgrade")
    await member.fill(name="Foresight", kind="Divine", cost="")
    await member.click("Buy equipment")
    return await member.fill(name="Deck", price="6000", damage="", armour="", energy="")


@pytest.mark.parametrize(
    ("build", "choice", "old", "new"),
    [
        (rbf_at_the_last_step, "species", "Human", "Grai"),
        (rbf_at_the_last_step, "skill:Stealth", "Stealth", "Science"),
        (rbf_at_the_last_step, "talent:Computers Expert", "Computers Expert", "Medicine Expert"),
        (faith_at_the_last_step, "species", "Corvo", "Raag"),
        (faith_at_the_last_step, "affinity", "Space", "Urban"),
        (faith_at_the_last_step, "god", "Hexia", "Ergon"),
        (faith_at_the_last_step, "skill:EVA", "EVA", "CQC"),
    ],
)
async def test_an_earlier_choice_is_changed_in_two_taps_and_the_rest_stay(
    gm, ana, steps, build, choice, old, new
):
    before = await build(ana)
    steps.clear()
    after = await pick_each(ana, choice, new)
    assert len(steps) == 2
    assert "Finish" in after.buttons
    assert new in after.text
    assert old not in after.text
    kept = {each.replace(old, new) for each in offered(before, changes=True)}
    assert set(offered(after, changes=True)) == kept
    await ana.click("Finish")
    if build is faith_at_the_last_step:
        await gm.click("Approve")
    assert new in json.dumps(await exported(ana))


async def test_new_paths_drop_only_what_they_rule_out(server, ana):
    await rbf_at_the_last_step(ana)
    reply = await pick_each(ana, "paths", "Core Professional + Core Mage")
    assert "No longer on the sheet: Skill: Melee\n" in reply.text
    await server.restart()
    assert "No longer on the sheet: Talent: Melee Expert" in (await ana.pick("Telepathy")).text
    await pick_each(ana, "Telepathy Expert", "Medicine Expert")
    await ana.click("Finish")
    built = await exported(ana)
    assert (built["skills"]["Telepathy"], built["skills"]["Shoot"], len(built["skills"])) == (3, 2, 8)
    assert built["talents"] == ["Computers Expert", "Telepathy Expert", "Medicine Expert"]


async def test_what_a_faith_change_rules_out_is_paid_back(ana):
    await faith_at_the_last_step(ana)
    reply = await pick_each(ana, "god", "None")
    assert "No longer on the sheet: Upgrade: Foresight" in reply.text
    assert "2 XP left" in reply.text
    await ana.click("Keep the rest")
    reply = await pick_each(ana, "skill:Profession", "CQC")
    assert "No longer on the sheet: Item: Deck" in reply.text
    await ana.pick("start")
    assert "No longer" not in (await ana.pick("Technical", menu="Standard")).text
    await ana.click("Finish")
    built = await exported(ana)
    assert (built["xp"], built["money"], built["attributes"]["Link"]) == (2, 500, 3)
    assert (built["skills"]["Technical"], built["skills"]["Hacking"]) == (5, 4)


async def test_back_calls_off_a_change(ana):
    before = await rbf_at_the_last_step(ana)
    assert "Finish" not in (await ana.pick("skill:Melee")).buttons
    assert (await ana.click("Back")).text == before.text
