"""Each limit takes the largest value, and names itself for the next. Discord itself holds some options."""

import json

import pytest

from rules import limits
from tests.play.gm import bring_in, campaign, far_gm
from tests.play.table import refusal, seat, sheet_file


def setting(field, value):
    return "gm set", {"character": "Kade", "field": field, "value": value}


# The largest size, and the command that has a size.
TYPED = {
    "name": (64, lambda n: setting("name", "x" * n)),
    "item name": (64, lambda n: ("item add", {"name": "x" * n})),
    "dice text": (100, lambda n: ("roll", {"skill": "d6+" + "1".zfill(n - 3)})),
    "dice": (100, lambda n: ("roll", {"skill": f"{n}d6"})),
    "sides": (1_000, lambda n: ("roll", {"skill": f"d{n}"})),
    "items": (100, lambda n: ("item add", {"name": "Flare", "quantity": n - 1})),
    "conditions": (20, lambda n: setting("conditions", ",".join(map(str, range(n))))),
    "combatants": (40, lambda n: ("fight start", {"enemies": f"{n - 1} thugs, TN 9, 1 HP"})),
}


@pytest.mark.parametrize("limit", TYPED)
async def test_a_limit_on_what_is_typed(server, gm, limit):
    await seat(gm, gm, "kade")
    most, typed = TYPED[limit]
    before, (command, options) = await campaign(gm), typed(most + 1)
    assert f"{most:,}" in refusal(await gm.run(command, **options))
    assert await campaign(gm) == before
    command, options = typed(most)
    assert (await gm.run(command, **options)).public
    assert (await bring_in(far_gm(server), await campaign(gm))).public


async def test_the_most_that_discord_lets_through_is_taken_and_can_be_moved(server, gm):
    await seat(gm, gm, "kade")
    note, story, most = "x" * 200, "x" * 1_000, 1_000_000
    for command, options in (
        ("roll", {"skill": "Melee", "tn": most, "advantage": 10, "note": note}),
        ("roll", {"skill": "Melee", "disadvantage": 10, "bonus": most}),
        ("character edit", {"concept": story, "goal": story, "notes": story}),
        ("award xp", {"amount": most, "reason": note}),
        ("money", {"change": most}),
        ("damage", {"amount": most}),
        ("rest", {"hours": most}),
    ):
        assert (await gm.run(command, **options)).public, command
    assert (await bring_in(far_gm(server), await campaign(gm))).public


async def test_characters_count_however_they_arrive_and_the_deleted_do_not(gm, ana, ben, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_PER_MEMBER", 2)
    monkeypatch.setattr(limits, "CHARACTERS", 3)
    for member, name in ((ana, "Ash"), (ana, "Bo"), (ben, "Cole")):
        await member.run("character pregen", template="heir", name=name)
    assert "2 characters" in refusal(await ben.run("character transfer", member=ana))
    assert "3 characters" in refusal(await ben.run("character pregen", template="heir"))
    await ben.click("Confirm", await ben.run("character delete", character="Cole"))
    assert "2 characters" in refusal(await ana.run("character pregen", template="heir"))
    assert (await ben.run("character pregen", template="heir")).public


async def test_25_campaigns_a_server(gm):
    for number in range(24):
        await gm.run("campaign create", name=f"Game {number}")
    assert "25 campaigns" in refusal(await gm.run("campaign create", name="One more"))


async def test_the_links_of_a_campaign(server, gm, monkeypatch):
    monkeypatch.setattr(limits, "LINKS", 2)
    first, second, third = map(server.guild.create_text_channel, "abc")
    await gm.run("campaign create", name="Side")
    for channel in (first, second, second):
        assert (await gm.run("campaign link", name="Side", channel=channel)).public
    assert "2 linked channels" in refusal(await gm.run("campaign link", name="Side", channel=third))


@pytest.mark.usefixtures("mixed_party")
@pytest.mark.parametrize(("command", "options"), [("call", {"skill": "Art"}), ("award milestone", {})])
async def test_25_calls_or_milestones_wait_in_a_scene(gm, command, options):
    for _ in range(25):
        await gm.run(command, **options)
    assert "25 " in refusal(await gm.run(command, **options))
    await gm.run("scene next")
    assert (await gm.run(command, **options)).public


async def test_the_nominations_of_a_milestone(gm, ana, ben, monkeypatch):
    async def nominate(member, moment):
        await member.click("Nominate Ozen")
        return await member.fill(moment=moment, skill="EVA")

    monkeypatch.setattr(limits, "NOMINATIONS", 1)
    await seat(gm, ben, "ozen")
    await gm.run("award milestone")
    for moment in ("The leap", "The landing"):
        assert moment in (await nominate(ana, moment)).public
    assert "1 nominations" in refusal(await nominate(ben, "The leap"))


@pytest.mark.usefixtures("mixed_party")
async def test_only_the_newest_deleted_characters_are_offered(gm, monkeypatch):
    monkeypatch.setattr(limits, "RESTORABLE", 2)
    for name in ("Kade", "Ozen", "Mira"):
        await gm.click("Confirm", await gm.run("character delete", character=name))
    assert [*await gm.suggest("character restore", "character")] == ["Mira", "Ozen"]


async def test_a_file_may_fill_its_limit(server, gm):
    name, sheet = sheet_file("kade")
    assert "256 KiB" in refusal(await gm.run("character import", file=(name, sheet.ljust(2**18 + 1))))
    assert (await gm.run("character import", file=(name, sheet.ljust(2**18)))).public
    whole = json.dumps(await campaign(gm)).encode().ljust(2**23)
    assert "1 character" in (await far_gm(server).run("campaign import", file=("big.json", whole))).public
