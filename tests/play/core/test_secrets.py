"""A player looks everywhere for a secret, and a GM, looking in the same places, finds it."""

import json
import re

import pytest

from cogs.help import help_messages
from tests.play.cards import NAMES, card_names, deal, held, seat_ozens, suit
from tests.play.coverage import refused
from tests.play.fight import seat_kades, tool
from tests.play.table import exported, sheet_file

LOOK_UPS = ("party", "stats", "hand", "privacy export", "campaign export")
ABOUT_SOMEONE = ("sheet", "hand", "log", "stats", "character export", "xp burn")


def everyone(_member_id):
    return True


class Eavesdropper:
    """Keeps every version of every message, and the options that Discord shows above a public first reply."""

    def __init__(self):
        self.heard, self.newest = [], 0

    def __call__(self, step):
        new = [each for each in step.reply.messages if each.id > self.newest]
        if step.deed.startswith("/") and new and not new[0].private:
            self.heard.append((everyone, step.deed))
        self.newest = max([self.newest, *(each.id for each in new)])
        self.heard.append(
            (lambda who: who == step.member.id, json.dumps(step.reply.form, ensure_ascii=False))
        )
        for each in step.reply.messages:
            files = [data.decode() for name, data in each.files.items() if not name.endswith(".png")]
            words = json.dumps(each.components, ensure_ascii=False) + "".join(files)
            # One member's step can change another's private message, such as an open hand.
            stored = step.member.server.env.backend.get_message(each.channel_id, each.id)
            self.heard.append((stored.visible_to, words))

    def by(self, member):
        return "\n".join(words for reaches, words in self.heard if reaches(member.id))


@pytest.fixture
def overheard(server):
    server.watchers.append(eavesdropper := Eavesdropper())
    return eavesdropper


async def suggestions(member, name):
    return [
        await member.suggest(command.qualified_name, option, **filled)
        for command in help_messages.commands(member.server.bot.tree)
        for options in [{each.display_name: each.autocomplete for each in command.parameters}]
        for option in filter(options.get, options)
        for filled in [{"character": name} if "character" in options.keys() - {option} else {}]
    ]


async def pry(member, overheard, name):
    """All that a member has seen, after asking about someone in every way there is."""
    for command in LOOK_UPS:
        await member.run(command)
    for command in ABOUT_SOMEONE:
        await member.run(command, character=name)
    page = await member.run("log")
    while "Older" in page.buttons:
        page = await member.click("Older", on=page)
    for shown in member.seen:
        for label in shown.buttons:
            if not shown.private and re.search(r"Numbers|hand$|Show me", label):
                await member.click(label, on=shown)
    return overheard.by(member) + str(await suggestions(member, name))


def numbers(words):
    words = re.sub(r"(sh:\w+:\d+)\.[0-9a-f]+", r"\1", words)  # A button's stamp is only the time.
    return {int(each) for each in re.findall(r"\d+", re.sub(r"(?<=\d),(?=\d{3})", "", words))}


async def test_an_rbf_enemys_numbers(overheard, gm, ana, dice):
    await seat_kades(gm, ana, xp=5)
    await gm.run("fight start", enemies="ogre, TN 731, 8642 HP, 977 damage, 313 armour")
    await gm.run("fight add", enemies="imp, TN 739, 7351 HP, 983 damage")
    await ana.run("attack", target="ogre", bonus=1000, damage=413)
    await ana.click("Apply")
    await ana.click("End turn")
    dice.next(2, 2, 3, 3)
    await ana.run("defend", attacker="ogre", dice="2d8", bonus=720)
    await ana.click("Reroll")
    await ana.click("+1")
    await ana.click("Take ")
    for _ in range(2):
        await gm.run("fight next")
    assert "Kade attacks Imp" in (await ana.click("Attack Imp")).public
    await gm.run("damage", amount=413, character="Ogre")
    await gm.run("heal", amount=50, character="Ogre")
    await gm.run("gm set", character="Ogre", field="tn", value="757")
    await gm.run("undo")
    # The ogre's damage is on the button of whoever failed to defend.
    secrets = {731, 757, 739, 7351, 983, 313, 8642, 8542, 8442, 8492}
    assert not secrets & numbers(await pry(ana, overheard, "Ogre"))
    assert secrets <= numbers(await pry(gm, overheard, "Ogre"))


async def test_a_faith_npcs_numbers(overheard, gm, ana, dice):
    await seat_ozens(gm, ana)
    await deal(dice, ana, *suit("Urban", *range(6, 14)))
    await deal(dice, gm, *suit("OS", *range(1, 10)))
    await gm.run("fight start", enemies="mech, physical 83, mental 79, 8642 health, 67 cards, 977 damage")
    await tool(gm, "Start the round")
    await ana.run("confront", skill="Hacking", attribute="Link", against="Mech")
    await gm.click("Mental")
    await ana.click("Urban 6")
    await gm.click("Top card")
    await ana.click("Pass (Ozen)")
    await gm.click("Pass (Mech)")
    # The mech's numbers, its value of 79 + 9, and its margin over 5 + 6.
    secrets = {83, 79, 8642, 67, 977, 88, 77}
    assert not {*secrets, 83 + 8} & numbers(await pry(ana, overheard, "Mech"))
    assert secrets <= numbers(await pry(gm, overheard, "Mech"))


async def test_hands_and_the_order_of_decks(overheard, gm, ana, ben, dice):
    await seat_ozens(gm, ana, ben)
    mine = held(await deal(dice, ana, *suit("Urban", *range(1, 14))))
    await deal(dice, ben, *suit("Space", *range(1, 14)))
    await deal(dice, gm, *suit("OS", *range(1, 14)))
    await gm.run("scene ambience", ambience="Space")
    await ben.run("confront", skill="Hacking", attribute="Link")
    await gm.click("Confront")
    await ben.click("Space 3")
    await ben.click("Keep Space 8, Space 9 on top")
    await gm.click("OS 2")
    await gm.run("fight start", enemies="drone, physical 1, mental 1, 1 health")
    await ben.click("Lay top card")
    known = await pry(ana, overheard, "Pell")
    assert card_names(known) == mine | {"Space 3", "OS 2"}
    # Files and buttons hold cards by number, and only her own may.
    assert {int(each) for each in re.findall(r"sh:(?:card|keep):[^:]+:\d+:(\d+)", known)} == {
        NAMES[each] for each in mine
    }
    assert len(re.findall(r'"hand"', known)) == 1
    assert '"stock"' not in known
    assert '"stock"' in await pry(gm, overheard, "Pell")
    await gm.run("hand", character="Pell")
    await gm.click("Confirm")
    assert card_names(overheard.by(gm)) >= {*suit("Space", *range(1, 10)), *suit("OS", *range(1, 8))}


async def test_a_secret_roll(overheard, gm, ana, ben, dice):
    await seat_kades(gm, ana, ben, xp=2)
    dice.next(2, 3, 8, 7, 863)
    await ben.run(
        "roll", skill="stealth", dice="2d8", bonus=4100, tn=4117, note="palming the key", secret=True
    )
    await ben.click("Reroll")
    await ben.run("xp burn", use="plus_one")
    await ben.run("roll", skill="d1000", secret=True)
    secrets = {4100, 4106, 4116, 4117, 863}
    known = await pry(ana, overheard, "Lark")
    assert not secrets & numbers(known)
    assert not re.search("palming|success|failure", overheard.by(ana), re.IGNORECASE)
    assert refused(await ana.run("stats"))
    assert {4100, 4117, 863} <= numbers(await pry(gm, overheard, "Lark"))
    assert secrets <= numbers(overheard.by(ben))


async def test_a_secret_roll_is_seen_through_its_button_and_revealed_later(server, gm, ana, ben, dice):
    await seat_kades(gm, ana, xp=1)
    dice.next(6, 5)
    mine, notice = (await ana.run("roll", skill="stealth", dice="2d8", tn=13, secret=True)).messages
    assert mine.text.startswith("12 · Failure")
    await server.restart()
    for label in ("Show me", "Reveal"):
        assert refused(await ben.click(label))
    for member in (gm, ana):
        peeked = await member.click("Show me")
        assert peeked.private
        assert peeked.text.startswith("12 · Failure")
    assert "XP 1 → 0" in (await ana.click("+1")).public
    assert (await exported(ana))["xp"] == 0
    assert (await gm.click("Reveal", on=notice)).public.startswith("13 · Success")


async def prepare(gm):
    await gm.run("npc save", name="Zarvox", stats="TN 731, 8642 HP", note="traitor")
    await gm.run("npc save", name="Quellith", stats="physical 83, mental 79, 977 health", ally=True)
    await gm.run(
        "encounter save", name="Moonfall", enemies="Zarvox; 2 gloomhounds, TN 739, 7351 HP, 983 damage"
    )
    await gm.run("npc save", name="Zarvox", stats="TN 757, 8642 HP")
    await gm.run("undo")
    await gm.run("npc remove", name="Quellith")
    await gm.click("Undo")


async def test_what_a_gm_has_prepared(overheard, gm, ana):
    await seat_kades(gm, ana)
    await prepare(gm)
    secrets = ("Zarvox", "Quellith", "Moonfall", "gloomhounds", "traitor")
    for command in ("npc list", "encounter list"):
        await gm.run(command)
        assert refused(await ana.run(command))
    for name in secrets[:2]:
        await gm.run("sheet", character=name, public=True)
        gm_knows = await pry(gm, overheard, name)
    await ana.run("undo")
    if "recap" in {command.qualified_name for command in help_messages.commands(ana.server.bot.tree)}:
        await ana.run("recap")
    known = await pry(ana, overheard, "Kade")
    assert [word for word in secrets if word in known] == []
    assert not {731, 757, 739, 7351, 8642} & numbers(known)
    assert all(word in gm_knows for word in secrets)


async def test_a_player_gets_the_same_answers_whatever_is_prepared(gm, ana):
    async def answers():
        replies = [
            *[
                await ana.run(command, character=name)
                for command in ABOUT_SOMEONE
                for name in ("Zarvox", "Zarv")
            ],
            await ana.run("attack", target="Zarvox"),
            await ana.run("damage", amount=1, character="Zarvox"),
            await ana.run("fight start", enemies="Moonfall"),
            await ana.run("npc save", name="Zarvox", stats="TN 731, 8642 HP"),
            await ana.run("npc remove", name="Zarvox"),
            await ana.run("encounter save", name="Moonfall", enemies="Zarvox"),
            await ana.run("encounter remove", name="Moonfall"),
            await ana.run("log"),
            await ana.run("undo"),
            await ana.run("privacy export"),
        ]
        return [(each.text, each.buttons, each.files) for each in replies], await suggestions(ana, "Zarvox")

    await seat_kades(gm, ana)
    before = await answers()
    await prepare(gm)
    assert await answers() == before
    assert not refused(await ana.run("character import", file=sheet_file("kade", name="Zarvox")))
