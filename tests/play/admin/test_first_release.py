"""A campaign from release 1.0 plays on, with all that has been added since."""

import json

from tests.play.fight import rows
from tests.play.table import exported
from tests.release.releases import RELEASES


async def bring_in(gm, deleted=None):
    """Import the campaign. The undo of release 1.0 deleted a character by changing only their status."""
    campaign = json.loads((RELEASES[0] / "campaign.main.json").read_bytes())
    for character in campaign["characters"]:
        if character["name"] == deleted:
            character["status"] = "deleted"
    await gm.run("campaign import", file=("old.json", json.dumps(campaign).encode()))


async def test_a_character_whom_it_deleted_is_restored(gm):
    await bring_in(gm, deleted="Odell")
    assert "Odell" not in await gm.suggest("sheet", "character")
    assert "Odell: back in play" in (await gm.run("character restore", character="Odell")).public


async def test_it_takes_npcs_sessions_the_stash_notes_and_macros(gm):
    await bring_in(gm)
    await gm.run("npc save", name="Voss", stats="TN 14, 60 HP")
    await gm.run("fight add", enemies="Voss")
    assert {"Thug 1", "Voss"} <= rows(gm).keys()
    await gm.run("fight end")
    await gm.run("session start")
    await gm.run("session leave", character="Mira")
    assert "not playing: Mira" in (await gm.run("award xp", amount=1)).public
    await gm.run("award item", name="Star map", character="Stash")
    await gm.run("note add", text="Voss got away")
    await gm.run("macro save", name="Cleave", skill="Melee", character="Kade")
    assert "Cleave" in (await exported(gm, "Kade"))["macros"]
    told = (await gm.run("session end")).public
    assert all(words in told for words in ("With Kade", "Star map", "Voss got away"))
