"""Three rounds of each game, with a restart in the middle of a turn and a member who leaves."""

from tests.play.cards import deal, held, oppose, seat_ozens, suit
from tests.play.coverage import refused
from tests.play.fight import GUARDS, THUGS, enemy_hp, other, pinged, rows, seat_kades, tool, trackers, turn
from tests.play.table import exported

HIT, MISS, FUMBLE = (3, 2, 2, 2), (2, 2, 2, 2), (1, 1, 1, 1)


async def end_turn(member, *, pings):
    reply = await member.click("End turn")
    assert sorted(pinged(reply)) == [each.id for each in pings], reply.text
    return reply


async def test_three_rounds_of_rbf(server, gm, ana, ben, cy, dice):
    async def strike(member, thug, faces):
        dice.next(*faces)
        assert not pinged(await member.click(f"Attack Thug {thug}"))
        assert not pinged(await member.click("Apply, keep turn"))

    await seat_kades(gm, ana, ben, cy, xp=1)
    assert pinged(await gm.run("fight start", enemies=THUGS)) == [ana.id]
    assert list(rows(cy)) == ["Kade", "Lark", "Moss", "Thug 1", "Thug 2", "Thug 3"]

    await strike(ana, 1, HIT)
    assert refused(await ben.click("End turn"))
    await end_turn(ana, pings=[ben])
    await strike(ben, 1, MISS)
    await end_turn(ben, pings=[cy])
    await strike(cy, 1, HIT)
    assert rows(ana)["Thug 1"] == "down"
    await end_turn(cy, pings=[])
    assert turn(ana) == (1, "Thug 2")
    # A Dodge of 1 needs 11 against TN 12, which 4d4 reaches more often than 2d8.
    dice.next(*MISS)
    await ben.click("Defend")
    await ben.click("Take ")
    assert refused(await ben.click("End turn"))
    await end_turn(gm, pings=[])
    dice.next(3, 3, 3, 2)
    assert "12 · Success" in (await cy.click("Defend")).public
    await end_turn(gm, pings=[ana])

    assert turn(ana) == (2, "Kade")
    dice.next(*FUMBLE, *HIT)
    await ana.click("Attack Thug 2")
    await server.restart()
    await ana.click("Reroll")
    assert pinged(await ana.click("Apply 8")) == [ben.id]
    server.guild.remove_member(cy.actor)
    await strike(ben, 2, HIT)
    assert turn(gm) == (2, "Lark")
    await ben.click("End turn")
    dice.next(*MISS)
    assert "Moss attacks" in (await gm.click("Attack Thug 2")).public
    assert not pinged(await gm.click("Apply 4"))
    assert turn(ana) == (2, "Thug 3")
    await gm.run("defend", attacker="thug 3", character="Moss")
    await end_turn(gm, pings=[ana])

    assert turn(ana) == (3, "Kade")
    await strike(ana, 3, HIT)
    assert pinged(await ana.run("fight next")) == [ben.id]
    await strike(ben, 3, HIT)
    await ben.click("End turn")
    await gm.run("fight next")
    assert turn(ana) == (3, "Thug 3")
    assert [await enemy_hp(gm, f"Thug {each}") for each in (1, 2, 3)] == [0, 0, 4]
    await gm.run("character retire", character="Moss")
    await end_turn(gm, pings=[ana])
    assert (turn(ana), "Moss" in rows(ana)) == ((4, "Kade"), False)

    await gm.run("fight end")
    assert not trackers(ana)
    kade, lark = await exported(ana), await exported(ben)
    assert (kade["hp"], kade["xp"], lark["hp"], lark["xp"]) == (18, 0, 13, 1)


async def test_three_rounds_of_faith(server, gm, ana, ben, cy, dice):
    async def act(member, against, **picks):
        if member is gm:
            await gm.click("GM tools")
        return await other(member, against, **picks)

    await seat_ozens(gm, ana, ben, cy, items=[{"name": "Pistol", "damage": 5}])
    await deal(dice, ana, *suit("Urban", 13, 12, 11, 10, 9, 8, 7))
    await deal(dice, ben, *suit("OS", 13, 12, 11, 10, 9, 8, 7))
    await deal(dice, cy, *suit("Space", 13, 12, 11, 10, 9, 8, 7, 6, 1, 2))
    await deal(dice, gm, *suit("Wilderness", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10))
    assert sorted(pinged(await gm.run("fight start", enemies=GUARDS))) == [ana.id, ben.id, cy.id]

    # Initiative 2 for the characters, and Physical 4 for the guards.
    await ana.click("Urban 9")
    await ben.click("OS 7")
    await cy.click("Lay top card")
    assert turn(ana) == (1, None)
    assert pinged(await gm.click("Wilderness 5")) == [ana.id]
    assert list(rows(ana)) == ["Ozen", "Pell", "Guard 1", "Guard 2", "Quill"]
    await act(ana, skill="Ballistic", attribute="Dexterity", against="Guard 1", weapon="Pistol")
    await gm.click("Physical")
    assert "Urban 13" not in held(await ana.click("Urban 13"))
    await gm.click("Top card")
    # Ballistic 2 + 13 against Physical 4 + 8.
    assert "Ozen: success" in (await gm.click("Pass (Guard 1)")).public
    assert pinged(await ana.click("Apply 5 damage")) == [ben.id]
    assert rows(ana)["Guard 1"] == "bleeding out"
    await end_turn(ben, pings=[])
    await end_turn(gm, pings=[])
    await act(gm, skill="Mental", against="Pell")
    await oppose(ben, "Cunning", "Mind")
    await gm.click("Top card")
    await ben.click("Pass (Pell)")
    # Mental 2 + 9 against Cunning 1.
    assert "Guard 2: critical success" in (await gm.click("Pass (Guard 2)")).public
    await gm.click("Apply damage")
    assert pinged(await gm.fill(amount="2", type="neural")) == [cy.id]
    assert "Pell: No recovery" in (await end_turn(cy, pings=[ana, ben, cy])).public

    assert turn(ana) == (2, None)
    await ben.click("OS 13")
    await ana.click("Urban 7")
    server.guild.remove_member(cy.actor)
    await gm.click("Wilderness 1")
    assert pinged(await tool(gm, "Start the round")) == [ben.id]
    await ben.run("confront", skill="Hacking", attribute="Link", against="Guard 2", damage=4)
    await gm.click("Mental")
    await ben.click("OS 12")
    await server.restart()
    await gm.click("Wilderness 7")
    await ben.click("OS 8")
    await gm.click("Wilderness 6")
    # Hacking 5, less 2 for the neural counters, + 12 + 8 against Mental 2 + 7 + 6.
    won = await ben.click("Pass (Pell)")
    assert "Pell: decisive success" in won.public
    assert "Pell: 23" in won.public
    assert pinged(await ben.click("Apply 4 damage")) == [ana.id]
    await ana.click("End turn")
    for _ in range(3):
        last = await gm.click("End turn")
    assert "Recovers 1" in last.public
    assert (await exported(ben))["damage"]["neural"] == 1

    assert turn(ana) == (3, None)
    await gm.run("hand", character="Quill")
    assert "Quill’s hand" in (await gm.click("Confirm")).text
    await gm.click("Space 13")
    await ana.click("Urban 8")
    await ben.click("OS 9")
    await gm.click("Wilderness 2")
    assert turn(ana) == (3, "Quill")
    await act(gm, skill="Ballistic", attribute="Dexterity", against="Guard 1", weapon="Pistol")
    await gm.click("Let it pass")
    await gm.click("Apply 5 damage")
    assert rows(ana)["Guard 1"] == "dead"
    for _ in range(3):
        await gm.run("fight next")
    assert turn(ana) == (4, None)
    assert (await exported(ben))["damage"] == {"physical": 0, "neural": 0}
    await gm.run("fight end")
    assert held(await ana.run("hand")) == {*suit("Urban", 12, 11, 10)}
