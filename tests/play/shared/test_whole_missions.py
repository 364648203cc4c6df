"""A whole mission of each game, from the GM's spreadsheet to the last recap."""

import io

import openpyxl

from tests.play.cards import seat_ozens
from tests.play.coverage import refused
from tests.play.fight import rows, seat_kades, tool, tracker, turn
from tests.play.table import exported, seat, thread

HIT = 4, 4, 4, 3


async def fill_in_the_book(gm, **tabs):
    """Fill in the template that an empty campaign exports, by its own headings, and send it back."""
    (template,) = (await gm.run("homebrew export")).files.values()
    book, out = openpyxl.load_workbook(io.BytesIO(template)), io.BytesIO()
    for title, entries in tabs.items():
        headings = [cell.value for cell in book[title][1]]
        for number, entry in enumerate(entries, 3):
            for heading, value in entry.items():
                book[title].cell(number, headings.index(heading) + 1, value)
    book.save(out)
    preview = await gm.run("homebrew import", file=("book.xlsx", out.getvalue()))
    assert "Left out" not in preview.text, preview.text
    await gm.click("Confirm", preview)


def none_refused(server):
    def check(step):
        assert not refused(step.reply), f"{step.deed}: {step.reply.text}"

    server.watchers.append(check)


async def end_fight(gm):
    await gm.click("Confirm", await gm.click("End fight", tracker(gm)))


def in_public(member):
    return "\n".join(each.text for each in member.seen if not each.private)


async def test_three_sessions_of_rbf(server, gm, ana, ben, cy, dice):
    none_refused(server)
    await seat_kades(gm, ana, xp=0, paths={"fighter": 1, "professional": 3}, money=100, items=[])
    await seat(gm, ben, "kade", name="Lark", xp=0, items=[{"name": "Sabre", "damage": 8, "skill": "Melee"}])
    await seat(gm, cy, "mira", xp=0)
    await fill_in_the_book(
        gm,
        Items=[{"Item": "Rifle", "price": 60, "damage": 9, "skill": "Shoot"}],
        Actions=[{"Action": "Frost", "skill": "Cryomancy", "damage": 7, "energy": 2}],
        NPCs=[{"NPC": "Mayor"}, {"NPC": "Voss", "stats": "TN 10, 7 HP, 4 damage"}],
        Encounters=[
            {
                "Encounter": "Ambush",
                "enemies": "thug at C2, TN 10, 8 HP, 3 damage; hidden sniper, TN 10, 7 HP, 6 damage",
            }
        ],
    )
    await gm.run("map", encounter="Ambush", size="8x6", cover="B5")

    # The job, the shop and a chase.
    await gm.run("session start")
    hostages = await gm.run("objective add", name="Rescue the hostages", count=3)
    await gm.run("objective add", name="Unmask the mole", xp=2, secret=True)
    await ana.run("item add", name="Rifle")
    assert (await exported(ana))["money"] == 40
    await cy.run("macro save", name="Frost")
    chase = await gm.run("objective add", name="Catch the courier", count=2, xp=0)
    for _lap in range(2):
        call = await gm.run("call", skill="Piloting or Athletics vs 10")
        await ana.click("Roll Athletics", call)
        assert "of 3 succeeded" in (await gm.click("Roll for the rest", call)).public
        await gm.click("+1", chase)
    await gm.click("Complete", chase)
    first = (await gm.run("session end")).public
    for told in (
        "Catch the courier · ▰▰ 2/2 · completed",
        "Still open: Rescue the hostages",
        "Kade bought Rifle",
    ):
        assert told in first

    # An ambush on a map.
    assert "Rescue the hostages · ▱▱▱ 0/3" in (await gm.run("session start")).public
    await gm.click("Start", await gm.run("encounter list"))
    assert tracker(ana).files
    assert "sniper" not in in_public(ana).lower()
    await ana.run("move", to="cover")
    await ana.click("End turn")
    dice.next(*HIT)
    await ben.run("move", to="Thug")
    await ben.click("Attack Thug")
    await ben.click("Apply 8")
    await tool(gm, "Reveal")
    assert "Sniper" in rows(ana)
    await server.restart()
    energy = (await exported(cy))["energy"]
    dice.next(7, 7)
    await cy.run("use", action="Frost", target="Sniper")
    await cy.click("Apply 7")
    assert (await exported(cy))["energy"] == energy - 2
    await end_fight(gm)
    await gm.click("+1", hostages)
    second = (await gm.run("session end")).public
    assert "The party beat Thug and Sniper" in second
    assert "Still open: Rescue the hostages · ▰▱▱ 1/3" in second

    # The party splits, and the mission is paid for.
    await gm.run("session start")
    cellar = await thread(server, gm.channel)
    await gm.run("fight start", enemies="Voss", character="Kade, Mira")
    await gm.at(cellar).run("fight start", enemies="jailer, TN 10, 8 HP, 2 damage", character="Lark")
    assert (turn(ana), turn(ben.at(cellar))) == ((1, "Kade"), (1, "Lark"))
    dice.next(*HIT)
    await ben.at(cellar).click("Attack Jailer")
    await ben.at(cellar).click("Apply 8")
    await end_fight(gm.at(cellar))
    dice.next(*HIT)
    await ana.click("Attack Voss")
    await ana.click("Apply 9")
    await end_fight(gm)
    await gm.click("+1", hostages)
    await gm.click("Complete", hostages)
    assert "mole" not in in_public(ana)
    await gm.click("Complete", await gm.click("Reveal", await gm.run("objective list")))
    assert [(await exported(each))["xp"] for each in (ana, ben, cy)] == [6, 4, 4]
    third = (await gm.run("session end")).public
    for told in ("beat Voss", "beat Jailer", "hostages · ▰▰▱ 2/3 · completed", "Unmask the mole · completed"):
        assert told in third
    assert "Nothing is waiting" in (await gm.run("waiting")).text
    await ana.run("recap")
    (journal,) = (await ana.click("Download")).files.values()
    assert journal.count(b"Rescue the hostages") == 3
    assert journal.count(b"mole") == 1


async def test_two_sessions_of_faith_to_a_milestone(server, gm, ana, ben):
    none_refused(server)
    await seat_ozens(gm, ana, ben, xp=0)
    await fill_in_the_book(
        gm,
        Upgrades=[
            {"Upgrade": "Gills", "kind": "bio", "cost": 2, "skill": "Athletic", "bonus": 1},
            {"Upgrade": "Ghost Eye", "kind": "tech", "cost": 1, "secret": "yes"},
        ],
    )
    await gm.run("session start", ambience="Space")
    vault = await gm.run("objective add", name="Open the vault", count=2)
    await gm.run("objective add", name="Leave unseen")
    await ana.run("confront", skill="Hacking", attribute="Link", against="Pell", damage=1)
    await ben.click("Let it pass")
    await ben.click("Apply 1")
    await gm.click("+1", vault)
    assert "Still open: Open the vault · ▰▱ 1/2" in (await gm.run("session end")).public

    await server.restart()
    assert "Leave unseen" in (await gm.run("session start")).public
    await gm.click("+1", vault)
    await gm.click("Complete", vault)
    await gm.click("Fail", await gm.run("objective list"))
    assert (await exported(ana))["xp"] == 0
    assert "Completed: Open the vault\n" in (await gm.run("award milestone")).public
    await ben.click("Nominate Ozen")
    await ben.fill(moment="The last lock", skill="Athletic")
    for name, xp in (("Ozen", "2"), ("Pell", "1")):
        await gm.click(f"Award {name}")
        await gm.fill(skill="Athletic", xp=xp)
    assert "Ghost Eye" not in await ana.suggest("xp spend", "buy", "Ghost")
    await ana.run("xp spend", buy="Gills", reason="A week in the tank")
    await gm.click("Approve")
    assert [(await exported(each))["xp"] for each in (ana, ben)] == [0, 1]
    recap = (await gm.run("session end")).public
    for told in (
        "vault · ▰▰ 2/2 · completed",
        "Leave unseen · failed",
        "Ozen earned 2 XP",
        "Ozen bought Gills",
    ):
        assert told in recap
    assert "Ghost" not in in_public(ana)
