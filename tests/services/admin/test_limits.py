"""Each limit takes the largest value, and names itself for the next."""

import json

import pytest

from bot.services.admin import campaign_file, campaigns
from bot.services.core import ledger, roster
from bot.services.faith import milestones
from bot.services.play import awards, characters, clock, fights, gear, health, overruling
from bot.services.rbf import checks
from bot.services.rbf import group_checks as calls
from bot.services.rbf.checks import Extras
from rules import games, homebrew, limits
from rules.rbf.checks import Ask
from rules.sheet import Hit
from tests.rules.samples import document, refused
from tests.services.club import ANN, BEN, GM


def enemies(number):
    return f"{number - 2} thugs, TN 9, 1 HP"


def padded(size):
    return json.dumps(document("kade", name="Vex")).encode().ljust(size)


LIMITS = {
    "name": (64, lambda t, n: characters.pregen(t, "heir", "x" * n)),
    "item name": (64, lambda t, n: gear.add(t, "Kade", {"name": "x" * n}, False)),
    "note": (200, lambda t, n: checks.roll(t, "Kade", Ask("Melee"), Extras("x" * n))),
    "reason": (200, lambda t, n: awards.xp(t, None, 1, "x" * n)),
    **{
        field: (1_000, lambda t, n, field=field: overruling.overrule(t, "Kade", field, "x" * n, None))
        for field in ("concept", "goal", "notes")
    },
    "advantage": (10, lambda t, n: checks.roll(t, "Kade", Ask("Melee", 12, advantage=n), Extras())),
    "disadvantage": (10, lambda t, n: checks.roll(t, "Kade", Ask("Melee", 12, disadvantage=n), Extras())),
    "dice text": (100, lambda t, n: checks.roll(t, None, Ask("d6+" + "1".zfill(n - 3)), Extras())),
    "dice": (100, lambda t, n: checks.roll(t, None, Ask(f"{n}d6"), Extras())),
    "sides": (1_000, lambda t, n: checks.roll(t, None, Ask(f"d{n}"), Extras())),
    "xp": (1_000_000, lambda t, n: awards.xp(t, None, n, None)),
    "money": (1_000_000, lambda t, n: gear.money(t, "Kade", n, None, None)),
    "damage": (1_000_000, lambda t, n: health.damage(t, "Ozen", Hit(n))),
    "hours": (1_000_000, lambda t, n: health.rest(t, None, n, False)),
    "items": (100, lambda t, n: gear.add(t, "Kade", {"name": "Flare", "quantity": n - 1}, False)),
    "conditions": (
        20,
        lambda t, n: overruling.overrule(t, "Kade", "conditions", ",".join(map(str, range(n))), None),
    ),
    "combatants": (40, lambda t, n: fights.start(t, "rbf", enemies(n))),
}


@pytest.mark.parametrize("limit", LIMITS)
async def test_a_limit_on_one_action(party, limit):
    most, act = LIMITS[limit]
    before = await party.export()
    with refused(f"{most:,}"):
        await party.do(GM, act, most + 1)
    assert await party.export() == before
    await party.do(GM, act, most)
    await party.receive(file := await party.export())
    assert file != before


async def test_an_amount_is_at_least_1(party):
    for limit in ("xp", "money", "damage", "hours"):
        with refused("from 1 to"):
            await party.do(GM, LIMITS[limit][1], 0)


async def fill(table, owners):
    game, sheet = games.read(document("kade"), table.house)
    for owner in owners:
        roster.add(table, game, game.builder.start(f"{sheet.name} {table.campaign.row.serial}"), owner)
    await ledger.record(table, "Recruits")


async def test_25_characters_a_member_however_they_arrive(party):
    await party.do(GM, fill, [ANN.member_id] * 24)
    with refused("25 characters"):
        await party.do(ANN, characters.pregen, "heir", None)
    with refused("25 characters"):
        await party.do(BEN, characters.transfer, None, ANN.member_id)


async def test_500_characters_a_campaign(party):
    await party.do(GM, fill, range(1, 498))
    with refused("500 characters"):
        await party.do(ANN, characters.pregen, "heir", None)
    await party.do(ANN, characters.delete, (await party.who("Kade")).number)
    assert (await party.do(ANN, characters.pregen, "heir", None)).character.name == "Juno"


async def test_25_campaigns_a_server(club):
    for number in range(24):
        await club.do(GM, campaigns.create, f"Game {number}", None)
    with refused("25 campaigns"):
        await club.do(GM, campaigns.create, "One more", None)


async def test_the_links_of_a_campaign(club, monkeypatch):
    monkeypatch.setattr(limits, "LINKS", 2)
    for channel in (31, 32, 32):
        await club.do(GM, campaigns.link, "Main", channel)
    with refused("2 linked channels"):
        await club.do(GM, campaigns.link, "Main", 33)


@pytest.mark.parametrize("opening", [(calls.call, "Art", 9), (milestones.begin,)])
async def test_25_calls_or_milestones_wait_in_a_scene(party, opening):
    for _ in range(25):
        await party.do(GM, *opening)
    with refused("25 "):
        await party.do(GM, *opening)
    await party.do(GM, clock.next_scene, None, session=False)
    await party.do(GM, *opening)


async def test_the_nominations_of_a_milestone(party, monkeypatch):
    monkeypatch.setattr(limits, "NOMINATIONS", 1)
    [board], ozen = await party.do(GM, milestones.begin), await party.who("Ozen")
    for moment in ("The leap", "The landing"):
        await party.do(ANN, milestones.nominate, board.record.number, ozen.number, "EVA", moment)
    with refused("1 nominations"):
        await party.do(BEN, milestones.nominate, board.record.number, ozen.number, "EVA", "The leap")


async def test_only_the_newest_deleted_characters_are_offered(party, monkeypatch):
    monkeypatch.setattr(limits, "RESTORABLE", 2)
    for name in ("Kade", "Ozen", "Mira"):
        await party.do(GM, characters.delete, (await party.who(name)).number)
    assert list(await party.look(GM, roster.deleted)) == ["Mira", "Ozen"]


async def test_100_homebrew_entries_of_a_kind(club):
    def many(house):
        for number in range(100):
            house, name = homebrew.set_skill(house, f"Skill {number}", "Social")
        return house, name

    await club.do(GM, overruling.brew, many)
    with refused("at most 100"):
        await club.do(GM, overruling.brew, lambda house: homebrew.set_skill(house, "One more", "Social"))


async def test_the_sizes_of_files(club):
    with refused("256 KiB"):
        await club.do(ANN, characters.import_file, padded(256 * 1024 + 1), None)
    await club.do(ANN, characters.import_file, padded(256 * 1024), None)
    file = json.dumps(await club.export()).encode()
    with refused("8 MiB"):
        campaign_file.read(file.ljust(8 * 1024 * 1024 + 1), "big.json")
    assert campaign_file.read(file.ljust(8 * 1024 * 1024), "big.json").characters[0].name == "Vex"
