"""What a host types."""

import asyncio
import os
import re
import signal
import sys

import pytest

from tests.process.host import ROOT, UNPRIVILEGED, until
from tests.process.payloads import server_id
from tests.storage.game import contents, holding, opened

# It opens the bot's folder for the one command, as becoming the bot's user does.
SUDO = """
sudo() {
    [ "$1" = systemctl ] && return
    [ "$1 $2" = "-u starhand" ] || exit 99
    shift 2
    chmod 700 "$STATE"; "$@"; status=$?; chmod 0 "$STATE"; return $status
}
"""
AS_ON_WINDOWS = """
import asyncio
from bot import cli
def missing(*_):
    raise NotImplementedError
asyncio.SelectorEventLoop.add_signal_handler = missing
raise SystemExit(cli.main())
"""
LAUNCHER = "import run, sys; sys.exit(run.wait_for(sys.argv[1:]))"


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def shell(script, **variables):
    child = await asyncio.create_subprocess_exec(
        *(*UNPRIVILEGED, "bash", "-e", "-o", "pipefail", "-c", script),
        env=os.environ | {"PYTHONPATH": str(ROOT)} | variables,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await child.communicate()
    return child.returncode, output.decode()


async def test_the_documented_backup_and_restore_need_no_right_to_the_bots_folder(tmp_path):
    section = (ROOT / "docs/hosting.md").read_text().split("## Back up and restore")[1].split("\n## ")[0]
    (state := tmp_path / "state").mkdir()
    url = f"sqlite:///{state}/starhand.db"

    async def follow(recipe):
        recipe = recipe.replace("/opt/starhand/bin/starhand", f"{sys.executable} -m bot")
        state.chmod(0)
        status, output = await shell(SUDO + recipe.replace("/var/lib/starhand", str(state)), STATE=str(state))
        state.chmod(0o700)
        assert status == 0, output

    back_up, restore = re.findall(r"(?s)```sh\n(.*?)```", section)
    async with opened(url) as game:
        await game.begin()
        await follow(back_up)
        before = await contents(url)
        await game.award(1)
    (saved,) = state.glob("backup-*.db")
    await follow(restore.replace("backups/starhand-2026-01-31.db", saved.name))
    assert await contents(url) == before
    assert (state / "starhand.db").stat().st_mode & 0o777 == 0o600


async def test_the_demo_ends_quietly_when_its_reader_does():
    assert await shell(f"{sys.executable} -m bot demo --no-serve | head -1") == (0, "=== RBF ===\n")


async def test_ctrl_c_without_signal_handlers_lets_an_action_finish(host):
    (host.folder / "windows.py").write_text(AS_ON_WINDOWS)
    launcher = ("env", "--default-signal=INT", "setsid", sys.executable, "-c", LAUNCHER)
    process = await host.start(prefix=launcher, STANDIN_RUNS="windows")
    gm = host.gm()
    try:
        await gm.begin()
        async with holding(host.database_url, gm.server):
            award = await host.discord.deliver(gm.command("award xp", amount=3))
            await award.acknowledgement()
            # A console sends Ctrl-C to the launcher and the bot alike.
            os.killpg(process.pid, signal.SIGINT)
            await until(lambda: "1 actions to finish" in process.output)
            await asyncio.sleep(0.5)
        assert await process.ended() == 0
    finally:
        if process.child.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
    assert "Award of 3 XP" in award.text


async def test_the_commands_of_a_development_server_can_be_cleared(host, starhand):
    scope = f"/guilds/{server_id(0)}"
    host.discord.commands = {"": [{"name": "roll"}], scope: [{"name": "roll"}]}
    status, output = await starhand("clear-commands", server_id(0))
    assert (status, host.discord.commands[scope]) == (0, []), output
    assert host.discord.commands[""]
    assert await starhand("clear-commands", 5) == (
        78,
        "starhand: 5 is not the id of a server that has the bot.\n",
    )
