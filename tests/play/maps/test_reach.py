"""Reach, cover and whole fights on a map."""

from tests.play.cards import seat_ozens
from tests.play.fight import SABRE, now, rows, seat_kades, tracker, trackers, turn
from tests.play.maps.test_map import choose, floor, squares, upload
from tests.play.table import seat

HIT, MISS = (4, 4, 4, 4), (2, 2, 2, 2)
WEAK = "TN 12, 8 HP, 5 damage"
KNIFE = {"name": "Knife", "damage": 4, "skill": "CQC"}


async def test_out_of_reach_nothing_is_rolled_until_the_player_chooses(gm, ana, dice):
    await seat_kades(gm, ana, items=[SABRE, {"name": "Pistol", "damage": 3, "skill": "Shoot", "range": 3}])
    await gm.run("fight start", enemies=f"near at F4, {WEAK}; far at L8, {WEAK}")
    await gm.run("map", size="12x8")
    asked = await ana.run("attack", target="Far")
    assert asked.private
    assert "Far is out of reach: 11 spaces from Kade, and that reaches 1" in asked.text
    assert list(asked.buttons) == ["Attack anyway", "Cancel"]
    assert "attacks Far" in (await ana.click("Attack anyway")).public
    assert squares(ana)["Kade"] == "A4"

    await ana.run("attack", target="Near", weapon="Pistol")
    shot = await ana.click("Move and attack")
    assert "Kade: A4 → C4, 2 spaces." in shot.public
    assert "attacks Near" in shot.public

    assert "Make a further attack?" in (await attack(ana, "Move and attack Far")).text
    assert squares(ana)["Kade"] == "C4"
    assert "C4 → I8" in (await ana.click("Confirm")).public


async def test_cover_counts_once_on_either_side_and_only_while_one_stands_on_it(gm, ana):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies=f"thug at B4, {WEAK}")
    await gm.run("map", cover="A4:B4")
    assert "cover" in (await ana.run("attack", target="Thug")).messages[0].text
    await ana.run("condition add", condition="cover")
    assert (await ana.run("defend", attacker="Thug")).messages[0].text.count("cover") == 1
    await ana.run("condition remove", condition="cover")
    assert "cover" in (await ana.run("defend", attacker="Thug")).messages[0].text
    await ana.run("move", to="A5")
    assert "cover" not in (await ana.run("defend", attacker="Thug")).messages[0].text


async def test_cover_and_reach_in_faith(gm, ana):
    await seat_ozens(gm, ana)
    await gm.run("fight start", enemies="guard at F4, physical 4, mental 2, 4 health")
    await gm.run("map", cover="F4")
    asked = await ana.run("confront", skill="cqc", attribute="Agility", against="Guard", damage=2)
    assert "Guard is out of reach: 5 spaces" in asked.text
    assert "Ozen: A4 → E4" in (await ana.click("Move and attack")).public
    assert "cover" in (await gm.click("Physical")).public


async def failed_defense(gm, ana, ben, dice):
    """Give the card of Kade's failed defense, with Lark next to him."""
    await seat_kades(gm, ana, ben, paths={"fighter": 2})
    await gm.run("fight start", enemies=f"thug, {WEAK}")
    await gm.run("map", size="12x8")
    dice.next(*MISS)
    (card, *_rest) = (await ana.run("defend", attacker="Thug")).messages
    return card


async def test_resolute_technique_for_an_ally_needs_them_adjacent(gm, ana, ben, dice):
    card = await failed_defense(gm, ana, ben, dice)
    (label,) = (each for each in card.buttons if "Lark" in each)
    moved = await ben.run("move", to="A7")
    assert label not in next(each for each in moved.messages if each.id == card.id).buttons
    assert "next to their ally" in (await ben.click_late(label, card)).text
    await ben.run("move", to="B5")
    assert "Success" in (await ben.click(label)).public


async def test_a_defense_that_waits_for_nobody_still_follows_who_is_adjacent(gm, ana, ben, dice):
    card = await failed_defense(gm, ana, ben, dice)
    await ana.click("Take 5", card)
    await ana.run("undo")
    assert [each for each in now(ana, card).buttons if "Lark" in each]
    await ben.run("move", to="A7")
    assert not [each for each in now(ana, card).buttons if "Lark" in each]


async def attack(member, name):
    """Attack from the tracker, whether it has buttons or a menu."""
    labels = [each for each in tracker(member).buttons if "ttack" in each and name in each]
    if labels:
        return await member.click(labels[0])
    (menu,) = (each for title, each in tracker(member).menus.items() if title.startswith("Attack"))
    (value,) = (each["value"] for each in menu["options"] if name in each["label"])
    return await member.pick(value, menu="Attack")


async def aim(gm, *names):
    (menu,) = (each for title, each in tracker(gm).menus.items() if "targets" in title)
    await gm.pick(
        *(each["value"] for each in menu["options"] if each["label"] in names), menu=menu["placeholder"]
    )


async def test_a_round_of_four_against_three_takes_one_more_interaction_on_a_map(
    server, gm, ana, ben, cy, dice
):
    players, steps, taken = [ana, ben, cy, server.join("Di")], [], []
    for player, name in zip(players, ("Kade", "Lark", "Moss", "Nyx"), strict=True):
        await seat(gm, player, "kade", name=name, items=[SABRE])
    server.watchers.append(steps.append)
    for mapped in (False, True):
        await gm.run("fight start", enemies="3 thugs at G4, TN 12, 40 HP, 5 damage")
        if mapped:
            await gm.run("map", size="12x8")
        steps.clear()
        for player, thug in zip(players, (1, 1, 2, 3), strict=True):
            dice.next(*HIT)
            assert ("→" in (await attack(player, f"Thug {thug}")).public) == mapped
            await player.click("Apply 8")
        await aim(gm, "Nyx")
        if mapped:
            await choose(gm, "Next to their targets")
        for _ in range(3):
            dice.next(*HIT)
            await players[-1].click("Defend")
        assert turn(gm) == (2, "Kade")
        taken.append(len(steps))
        await gm.run("fight end")
    assert taken == [12, 13]


async def prepare(gm, enemies):
    await gm.run("encounter save", name="Dock", enemies=enemies)
    saved = await gm.run(
        "map", encounter="Dock", picture=upload("red"), walls="E1:E3", cover="H4", start="C4"
    )
    assert saved.private
    assert saved.files == (await gm.run("map", encounter="Dock")).files


async def start(gm):
    """Start the encounter in one tap, and see that its map is whole."""
    await gm.click("Start", await gm.run("encounter list"))
    red, _green, blue = floor(tracker(gm))
    assert red > 2 * blue
    assert "walls E1:E3 · cover H4" in tracker(gm).text


async def test_a_prepared_rbf_encounter_is_played_to_its_end(server, gm, ana, ben, dice):
    await seat_kades(gm, ana, ben)
    await prepare(gm, f"2 thugs at H4:H5, {WEAK}; sniper at L1, {WEAK}, hidden")
    await server.restart()
    await start(gm)
    assert squares(ana) == {"Kade": "C4", "Lark": "B4", "Thug 1": "H4", "Thug 2": "H5"}
    assert "Sniper" not in str(tracker(ana).components) + (await ana.run("map")).text
    assert "Move and attack Thug 2 (Sabre)" in tracker(ana).buttons
    dice.next(*HIT)
    assert "C4 → G5" in (await attack(ana, "Thug 2")).public
    await ana.click("Apply 8")
    await server.restart()
    await choose(ben, "Next to Thug 1")
    dice.next(*HIT, 4)
    assert "cover" in (await attack(ben, "Thug 1")).public
    await ben.click("Apply 8")
    assert rows(ana)["Thug 1"] == "H4, in cover · down"
    assert "No enemy is standing" in tracker(ana).text
    await gm.run("fight end")
    assert not trackers(ana)


async def test_a_prepared_faith_encounter_is_played_to_its_end_after_an_import(server, gm, ana):
    await seat_ozens(gm, ana, items=[KNIFE])
    await prepare(gm, "guard at K2, physical 1, mental 1, 2 health")
    await start(gm)
    await ana.run("move", to="D6")
    drawn = tracker(gm).files
    (file,) = (await gm.run("campaign export")).files.items()

    elsewhere = server.neighbour()
    gm, ana = gm.visit(elsewhere, gm=True), ana.visit(elsewhere)
    await gm.run("campaign import", file=file)
    await gm.run("fight show")
    assert tracker(gm).files == drawn
    await gm.run("fight next")
    if turn(gm)[1] != "Ozen":
        await gm.click("End turn")
    await ana.click("Move and attack Guard (Knife)")
    assert "Ozen: D6 → J2, 6 spaces." in (await ana.pick("Agility")).public
    await gm.click("Let it pass")
    await ana.click("Apply")
    assert rows(ana)["Guard"] == "K2 · bleeding out"
    await ana.run("confront", skill="CQC", attribute="Agility", against="Guard", weapon="Knife")
    await gm.click("Let it pass")
    await ana.click("Apply")
    assert "No enemy is standing" in tracker(ana).text
    await gm.run("fight end")
    await start(gm)
    assert squares(ana) == {"Ozen": "C4", "Guard": "K2"}
