"""Since 2.0, a release leaves a third campaign: a split party, with actions, a map and secrets.

Lark fights Voss on a map in the hall. In the cellar, Pell has begun to act against two guards with cards.
"""

import io
import time

import pytest
from PIL import Image

from cogs import reminding
from tests.play.cards import card_names, held
from tests.play.fight import enemy_hp, rows, tracker, turn
from tests.play.table import exported, refusal
from tests.release.old_tables import (
    add_channel,
    answer,
    assert_all_undo,
    assert_kept,
    assert_log_is_kept,
    old_log,
    paged,
    reopen,
    running,
    stored,
    upgraded,
    whole_log,
)
from tests.release.releases import SINCE_2, read, these

pytestmark = these(SINCE_2)
SECRETS = ["Starblade", "Ghost Eye", "Unmask the mole", "Heist", "Sniper", "Baton", "Scream 2/2", "TN 14"]
UNDONE = {
    18: ["Guard 1: leaves", "Guard 2: leaves"],
    17: ["Voss: now hoarse"],
    16: ["Voss: no longer hoarse"],
    15: ["Haste 2/3 → 3/3", "no longer hasted"],
    14: ["Lark: B1 → A2"],
    13: ["Voss: leaves", "drops a map"],
    12: ["drops the macro Haste"],
    11: ["Steps done 1 → 0"],
    10: ["Open the vault"],
    9: ["Stash: loses Medkit"],
    8: ["drops Mend"],
    7: ["drops hasted"],
    6: ["by post → live", "12 → never"],
    5: ["Pell"],
    4: ["Lark"],
    **dict.fromkeys((3, 2, 1), "managed with /campaign"),
}


@pytest.fixture(params=["database", "files"])
async def places(request, release, migrated_url, tmp_path, monkeypatch):
    """The members in the hall, and in the cellar, before any reminder is due."""
    ((last_played,),) = stored(release / "game.sqlite3", "SELECT max(at) FROM entries")
    monkeypatch.setattr(time, "time", lambda: last_played + 60)
    ids, from_files = read(release / "discord.json"), request.param == "files"
    bot = running(migrated_url) if from_files else upgraded(release / "game.sqlite3", migrated_url, tmp_path)
    async with bot as server:
        hall = await reopen(server, ids["server"], ids["channels"][2], ids["gm"])
        cellar = hall.at(add_channel(hall.gm.server, ids["cellar"]))
        if from_files:
            file = release / "campaign.vault.json"
            assert (await hall.gm.run("campaign import", file=(file.name, file.read_bytes()))).public
            for place in (hall, cellar):
                await place.gm.run("campaign link", name="Vault")
        yield hall, cellar


async def everything(member):
    said = [await whole_log(member)]
    for command in ("waiting", "objective list", "homebrew list", "encounter list", "recap", "fight show"):
        said += [page.text async for page in paged(member, command)]
    return "\n".join([*said, (await member.click("GM tools")).text])


async def test_the_sheets_the_log_and_the_secrets_are_kept_and_all_undoes(release, places):
    gm, ana, ben = hall = places[0]
    for member, name in ((ana, "lark"), (ben, "pell")):
        assert_kept(read(release / f"character.{name}.json"), await exported(member))
    entries = old_log(release / "game.sqlite3", read(release / "discord.json")["server"], "Vault")
    await assert_log_is_kept(hall, entries)
    for member, known in ((gm, SECRETS), (ana, [])):
        words = await everything(member)
        assert [secret for secret in SECRETS if secret in words] == known
    await assert_all_undo(gm, entries, UNDONE)


async def test_both_fights_go_on(places, monkeypatch):
    (gm, ana, _), below = places
    assert "after 12 hours" in (await gm.run("campaign settings")).text
    assert "Medkit heals 1d6, single use" in (await ana.run("stash")).text
    assert "Haste 2/3" in (await ana.run("macro list")).text
    assert "Mend" in (await ana.run("homebrew list")).text

    await gm.run("fight show")
    assert (turn(ana), [*rows(ana)]) == ((1, "Lark"), ["Lark", "Voss"])
    assert rows(ana)["Lark"].startswith("B1, in cover")
    picture = Image.open(io.BytesIO(tracker(ana).files["map.jpg"]))
    red, green, blue = picture.getpixel((picture.width - 40, picture.height - 40))
    assert min(green, blue) > red + 30, "The background is teal"
    assert "D1 is a wall" in refusal(await ana.run("move", to="D1"))
    defense = await answer(ana, "Voss uses Scream", "Defend Lark")
    assert all(words in defense.public for words in ("Resilience", "hasted", "hoarse"))
    assert "Scream 1/2" in (await gm.click("GM tools")).text
    await gm.click("Reveal")
    assert await enemy_hp(gm, "Sniper 2") == 10
    assert "▰▱▱ 1/3\n2 XP for each step" in (await ana.run("objective list")).text
    assert "Lark: XP 0 → 1" in (await gm.click("Complete", await gm.run("objective list"))).public

    await answer(below.gm, "Initiative needs a card", "Show the fight")
    assert (turn(below.ben), [*rows(below.ben)]) == ((1, None), ["Pell", "Guard 1", "Guard 2"])
    hand = await below.ben.run("hand")
    assert held(hand) == card_names(
        "Wilderness 13, Urban 12, Wilderness 11, OS 6, OS 5, Urban 4, Wilderness 2"
    )
    await below.ben.click("Urban 12", hand)
    played = (await below.ben.click("Pass")).public
    assert all(words in played for words in ("Pell: 17", "against Guard 1", "against Guard 2"))
    await below.ben.click("Lay top card")
    assert turn(below.ben)[1] in rows(below.ben)

    before, later = len(ana.seen), time.time() + 13 * 60 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    await gm.server.wait(reminding.EVERY)
    assert any(ana.id in each.pings for each in ana.seen[before:])
