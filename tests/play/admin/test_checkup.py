"""`/campaign check`."""

from importlib.metadata import version

import discord

from tests.play.table import refusal


async def test_a_gm_sees_the_version_the_gms_and_a_round_trip(server, gm, ana):
    assert "Only a GM" in refusal(await ana.run("campaign check"))
    report = await gm.run("campaign check")
    assert report.private
    for words in (version("starhand"), "every permission", f"<@&{server.gm_role.id}>"):
        assert words in report.text
    assert "Buttons work" in (await gm.click("Test a button")).text
    await gm.click("Test a form")
    done = await gm.fill(words="**hello**")
    assert ("“**hello**”" in done.text, done.private, done.buttons) == (True, True, {})


async def test_a_closed_channel_is_named_with_its_cost_and_its_fix(server, gm):
    barred = discord.PermissionOverwrite(view_channel=False)
    closed = server.guild.create_text_channel("closed", overwrites={server.bot.user: barred})
    report = await gm.at(closed).run("campaign check")
    assert "15 minutes" in report.text
    assert "allow: View Channel" in report.text
