"""Every version opens what earlier ones wrote: a database and exported files."""

import json
import shutil
from dataclasses import replace

from tests.process.members import Member
from tests.release.releases import each_release
from tests.storage.game import assert_sound, contents


def assert_kept(old, new):
    """A later version may add keys, but loses and changes nothing."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_kept(value, new[key])
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_kept(*pair)
    else:
        assert new == old


async def assert_plays(gm, campaign, sheets):
    """The campaign in this GM's channel is the one of that file, and can be shown."""
    (data,) = (await gm.run("campaign export")).files.values()
    exported = json.loads(data)
    assert exported["format"] >= campaign["format"]
    assert_kept(campaign | {"format": exported["format"]}, exported)
    for name in (each["name"] for each in campaign["characters"]):
        assert name in (await gm.run("sheet", character=name)).text
        if name in sheets:
            assert_kept(sheets[name], await gm.sheet(character=name))
    assert campaign["entries"][-1]["headline"] in (await gm.run("log")).text


@each_release
async def test_what_an_earlier_version_wrote(host, release):
    shutil.copy(release / "game.sqlite3", host.folder / "game.db")
    if host.database_url.startswith("postgres"):
        assert (await host.finish("copy", "game.db"))[0] == 0
    known = json.loads((release / "discord.json").read_bytes())
    campaigns = [json.loads(file.read_bytes()) for file in sorted(release.glob("campaign.*"))]
    sheets = {
        sheet["name"]: sheet for f in release.glob("character.*") for sheet in [json.loads(f.read_bytes())]
    }
    assert (len(campaigns), len(sheets)) == (len(known["channels"]), 4)
    host.discord.gateway.servers.add(server := known["server"])
    await host.start()

    gm = Member(host.discord, known["gm"], server, gm=True)
    for number, (campaign, channel) in enumerate(zip(campaigns, known["channels"], strict=True)):
        await assert_plays(replace(gm, room=channel - server - 1), campaign, sheets)
        elsewhere = host.gm(1 + number)
        await elsewhere.run("campaign import", file=("old.json", json.dumps(campaign).encode()))
        await assert_plays(elsewhere, campaign, sheets)
    for sheet in sheets.values():
        await host.gm().run("character import", file=("old.json", json.dumps(sheet).encode()))
        assert_kept(sheet, await host.gm().sheet())

    assert_sound(await contents(host.database_url))
