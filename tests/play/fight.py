"""Setting up a fight, and reading its tracker."""

import re
from dataclasses import replace

from tests.play.table import seat

THUGS = "3 thugs, TN 12, 20 HP, 5 damage"
SABRE = {"name": "Sabre", "damage": 8, "skill": "Melee"}
GUARDS = "2 guards, physical 4, mental 2, 4 health, 2 cards, 3 damage"


async def seat_kades(gm, *players, **changes):
    """Give each player a copy of Kade: 18 HP, 4d4+3 with a sabre of 8 damage, Dangerous."""
    for player, name in zip(players, ("Kade", "Lark", "Moss"), strict=False):
        await seat(gm, player, "kade", name=name, **{"items": [SABRE], **changes})


def trackers(member):
    return [each for each in member.seen if "GM tools" in each.buttons]


def tracker(member):
    """The one tracker in the channel."""
    (only,) = trackers(member)
    return only


async def tap_again(member, label, old):
    """Send a click from a tracker that a newer one has replaced."""
    return await member.click_late(label, replace(old, id=tracker(member).id))


def turn(member):
    """The round, and whose turn it is; nobody's while initiative is laid."""
    heading = re.match(r"Round (\d+): (?:(.+)’s turn)?", tracker(member).text)
    return int(heading[1]), heading[2]


def rows(member):
    """The tracker's combatants in order, each with what it says of them."""
    return dict(re.findall(r"^[▶✓▫✕] (.+?) · (.*)$", tracker(member).text, re.MULTILINE))


def pinged(reply):
    return [who for each in reply.messages for who in each.pings]


async def enemy_hp(gm, name):
    return int(re.search(rf"^{name} HP (\d+)", (await gm.click("GM tools")).text, re.MULTILINE)[1])


def now(member, message):
    """A message as it stands by now."""
    (found,) = (each for each in member.seen if each.id == message.id)
    return found


def cards(member, words):
    """The public messages that lead with a total and hold these words."""
    return [m for m in member.seen if not m.private and m.markdown.startswith("## ") and words in m.text]


async def tool(gm, label):
    """Click one of the buttons that are behind GM tools."""
    return await gm.click(label, await gm.click("GM tools"))


async def other(member, *targets, **form):
    """Act through the Other… form, on the targets of these names."""
    fields = [each["component"] for each in (await member.click("Other…")).form["components"]]
    (listed,) = (each["options"] for each in fields if each["custom_id"] == "against")
    picks = [each["value"] for each in listed if each["label"] in targets]
    assert len(picks) == len(targets)
    return await member.fill(against=picks, **form)


async def skip_to(gm, name):
    """End turns until it is next this one's."""
    for _ in range(8):
        await gm.click("End turn")
        if turn(gm)[1] == name:
            return
    raise AssertionError(tracker(gm).text)
