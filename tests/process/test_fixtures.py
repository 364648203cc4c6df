"""The real process starts on what each earlier version wrote."""

import json
import shutil

from tests.process.members import Member
from tests.release.releases import each_release


@each_release
async def test_what_an_earlier_version_wrote(host, starhand, release):
    shutil.copy(release / "game.sqlite3", host.folder / "game.db")
    if host.database_url.startswith("postgres"):
        assert (await starhand("copy", "game.db"))[0] == 0
    known = json.loads((release / "discord.json").read_bytes())
    campaigns = [json.loads(file.read_bytes()) for file in sorted(release.glob("campaign.*"))]
    host.discord.gateway.servers.add(server := known["server"])
    await host.start()
    for campaign, channel in zip(campaigns, known["channels"], strict=True):
        gm = Member(host.discord, known["gm"], server, gm=True, room=channel - server - 1)
        name = campaign["characters"][0]["name"]
        sheet = await gm.run("sheet", character=name)
        assert name in sheet.text
        assert "no character" not in sheet.text
