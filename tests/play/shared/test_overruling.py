"""The GM's last word on sheets, and on the lists."""

from tests.play.table import every_page, exported, refusal, seat, total


async def overrule(gm, character, **fields):
    for field, value in fields.items():
        reply = await gm.run("gm set", character=character, field=field, value=str(value))
        assert character in reply.public, reply.text
    return reply


async def test_an_rbf_sheet_is_overruled_in_the_open(gm, ana):
    await seat(gm, ana, "kade")
    assert "Melee 3 → 9" in (await overrule(gm, "Kade", melee=9)).public
    await overrule(gm, "Kade", hp=4, money="1,000", talent="Avian Origin", **{"mage path": "core"})
    sheet = await exported(ana)
    assert (sheet["hp"], sheet["money"], sheet["energy"]) == (4, 1000, 5)
    assert sheet["derived"]["movement"] == 3 + 9
    assert "Avian Origin" in sheet["talents"]


async def test_a_set_maximum_still_follows_growth(gm, ana):
    await seat(gm, ana, "kade")
    await overrule(gm, "Kade", max_hp=30, Resilience=2)
    assert (await exported(ana))["derived"]["max_hp"] == 31


async def test_a_faith_sheet_is_overruled_even_from_the_dead(gm, ana):
    await seat(gm, ana, "ozen")
    await ana.run("damage", amount=5)
    await ana.run("damage", amount=1)
    await overrule(gm, "Ozen", dead="no", constitution=4, god="none", physical_counters=1)
    derived = (await exported(ana))["derived"]
    assert (derived["state"], derived["physical_health"]) == ("normal", 2 * 4 - 1)


async def test_a_bad_field_or_value_changes_nothing(gm, ana):
    await seat(gm, ana, "kade")
    before = await exported(ana)
    for field, value, hint in [("mony", "1", "money"), ("xp", "lots", "number"), ("hp", "19", "18")]:
        assert hint in refusal(await gm.run("gm set", character="Kade", field=field, value=value))
    assert await exported(ana) == before


async def test_a_homebrew_talent_reaches_the_sheet_and_the_roll_and_outlives_its_entry(gm, ana, dice):
    await seat(gm, ana, "kade", xp=5)
    await gm.run("homebrew talent", name="Deadeye", skill="Shoot", level=2, bonus=2, advantage=1, health=3)
    await gm.run("xp spend", buy="deadeye", reason="Range", character="Kade")
    await gm.run("homebrew remove", name="Deadeye")
    dice.next(1, 2, 3, 4, 4)
    rolled = await ana.run("roll", skill="Shoot")
    assert total(rolled) == (2 + 3 + 4 + 4) + 2 + 2
    assert "+ 2 Deadeye" in rolled.public
    assert "HP 21/21" in (await ana.run("sheet")).text
    assert "Deadeye" not in (await ana.run("homebrew list")).text


async def test_a_listed_talent_can_be_given_an_effect_and_lose_it_by_undo(gm, ana):
    await seat(gm, ana, "kade")
    assert "18 → 20" in (await gm.run("homebrew talent", name="sword expert", health=2)).public
    await gm.run("undo")
    assert (await exported(ana))["hp"] == 18
    assert "skill" in refusal(await gm.run("homebrew talent", name="Lucky", bonus=1))


async def test_skills_are_added_recategorised_and_hidden(gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    await gm.run("homebrew skill", name="Sailing", category="Professional")
    assert "untrained" in (await ben.run("roll", skill="sailing")).public
    await gm.run("homebrew skill", name="stealth", category="Combat")
    assert (await exported(ana))["hp"] == 18 + 1
    await gm.run("homebrew remove", name="Shoot")
    assert "+ 2 Shoot" in (await ana.run("roll", skill="Shoot")).public
    assert "Shoot" in refusal(await ben.run("roll", skill="Shoot"))
    listed = (await ben.run("homebrew list")).text
    assert all(each in listed for each in ("Sailing", "Stealth", "Shoot hidden"))


async def test_a_long_homebrew_list_is_paged(gm, ana):
    names = [f"Implant {n:02}" for n in range(12)]
    for name in names:
        await gm.run("homebrew upgrade", name=name, kind="bio", note="n" * 200)
    first = await ana.run("homebrew list")
    assert names[-1] not in first.text
    whole = await every_page(ana, first)
    assert all(name in whole for name in names)


async def test_a_sign_adds_or_takes_away(gm, ana, cy):
    await seat(gm, ana, "kade")
    await seat(gm, cy, "ozen")
    await overrule(gm, "Kade", money="+50", hp="−3", melee="+ 1", max_hp="+2", conditions="dazed, wet")
    await overrule(gm, "Kade", money="-$20", conditions="-wet")
    await overrule(gm, "Kade", conditions="+prone")
    await overrule(gm, "Ozen", athletics="+2", mind="+1")
    kade, ozen = await exported(ana), await exported(cy)
    assert (kade["money"], kade["hp"], kade["skills"]["Melee"]) == (330, 18 - 3 + 1 + 2, 4)
    assert kade["conditions"] == ["dazed", "prone"]
    assert (ozen["skills"]["Athletic"], ozen["attributes"]["Mind"]) == (2, 3)
    assert "Money is 330" in refusal(await gm.run("gm set", character="Kade", field="money", value="-331"))


async def test_an_enemys_number_is_refused_in_plain_words(gm, ana):
    await seat(gm, ana, "kade")
    await gm.run("fight start", enemies="thug, TN 12, 20 HP, 8 damage")
    said = refusal(await gm.run("gm set", character="thug", field="max_hp", value="0"))
    assert "Max HP must be from 1" in said


async def test_the_same_talent_or_upgrade_twice_stays_and_a_minus_removes_it(gm, ana, cy):
    await seat(gm, ana, "kade")
    await seat(gm, cy, "ozen")
    await gm.run("homebrew upgrade", name="Gills", kind="bio")
    for player, who, field, name in [
        (ana, "Kade", "talent", "Avian Origin"),
        (cy, "Ozen", "upgrade", "Gills"),
    ]:
        await overrule(gm, who, **{field: name[:5]})
        assert f"-{name}" in refusal(await gm.run("gm set", character=who, field=field, value=name[:5]))
        assert name in (await player.run("sheet")).text
        await overrule(gm, who, **{field: f"-{name}"})
        assert name not in (await player.run("sheet")).text


async def test_homebrew_keeps_what_is_left_out_and_a_dash_clears(gm, ana):
    await seat(gm, ana, "ozen")
    assert "kind" in refusal(await gm.run("homebrew upgrade", name="Gills", cost=5))
    await gm.run("homebrew upgrade", name="Gills", kind="bio", cost=5)
    await overrule(gm, "Ozen", upgrade="Gills")
    await gm.run("homebrew upgrade", name="gills", note="Breathes water")
    assert "Gills (bio, 5 XP, Breathes water, changes no number)" in (await ana.run("sheet")).text
    await gm.run("homebrew upgrade", name="Gills", note="-")
    assert "Gills (bio, 5 XP, changes no number)" in (await ana.run("sheet")).text
    await ana.run("character edit", talent="Gills", note="Mine")
    await gm.run("homebrew upgrade", name="Gills", cost=6)
    assert "Mine" in (await ana.run("sheet")).text
    await gm.run("homebrew talent", name="Keen", skill="Shoot", bonus=1, after="Sword Expert", note="Sharp")
    await gm.run("homebrew talent", name="Keen", skill="-", after="-", note="-")
    listed = (await ana.run("homebrew list")).text
    assert "Keen" in listed
    assert not any(word in listed for word in ("Shoot", "Sword", "Sharp"))


async def test_sheets_follow_a_removed_change_or_are_named(gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    await gm.run("homebrew talent", name="Sword Expert", health=50)
    await gm.run("homebrew skill", name="Stealth", category="Combat")
    assert "HP 69 → 19" in (await gm.run("homebrew remove", name="Sword Expert")).public
    assert "HP 19 → 18" in (await gm.run("homebrew remove", name="Stealth")).public
    await gm.run("homebrew talent", name="Tough", health=5)
    await overrule(gm, "Kade", talent="Tough")
    removed = (await gm.run("homebrew remove", name="Tough")).public
    assert "Kade: Keeps Tough" in removed
    assert "Mira" not in removed


async def test_a_change_of_category_reads_well(gm, ana):
    await seat(gm, ana, "kade")
    moved = await gm.run("homebrew skill", name="Stealth", category="Arcane")
    assert "Stealth in the Arcane category" in moved.public
