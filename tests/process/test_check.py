"""`starhand check`, passing and with each failure."""

import os
import shutil
import sqlite3
import ssl
import subprocess
import time
from contextlib import closing
from datetime import date

import discord
import pytest
import truststore

from bot import hosted
from bot.storage import backups, ownership
from tests.process import payloads, standin
from tests.release.releases import RELEASES
from tests.storage.game import contents, corrupt, opened

CHANNEL = payloads.server_id(0) + 1
SAMPLES = ["Text and a button", "A menu", "A portrait", "A picture", "A file"]


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
async def backup(host):
    """Play a little, and give the day's backup."""
    async with opened(host.database_url) as game:
        await game.begin()
    return backups.Backups(host.folder / "game.db", host.folder / "backups", 7).make_if_due(date.today())


def failures(status, output):
    found = dict(line[6:].split(": ", 1) for line in output.splitlines() if line.startswith("FAIL"))
    assert status == bool(found), output
    return found


async def test_a_sound_installation_passes_and_is_left_as_it_was(host, backup):
    host.discord.rights[CHANNEL] = standin.OPEN
    before = await contents(host.database_url)
    status, output = await host.finish("check", str(CHANNEL))
    assert status == 0, output
    *tests, invite, verdict = output.splitlines()
    settings = ["Token", "Clock", "Interactions endpoint", "Code grant", "Privacy policy"]
    names = [*settings, "Database", "Backups", "Commands", *SAMPLES]
    assert [line.split(":")[0] for line in tests] == [f"ok    {name}" for name in names]
    assert (f"permissions={standin.OPEN}" in invite, verdict) == (True, "All passed.")
    in_channel = [each.split()[0] for each in host.discord.requests if "/channels/" in each]
    assert in_channel == ["POST", "PATCH", "DELETE"] * len(SAMPLES)
    assert (host.discord.messages, host.discord.gateway.identifies) == ({}, [])
    assert await contents(host.database_url) == before


async def test_before_a_first_start_it_registers_the_commands_once_and_makes_no_file(host, starhand):
    scope = f"/guilds/{payloads.server_id(0)}"
    for syncs in (1, 1, 2):
        if syncs == 2:
            host.discord.commands[scope][0]["description"] = "As an older version had it"
        assert failures(*await starhand("check", DEV_GUILD_ID=payloads.server_id(0))) == {}
        assert host.discord.syncs == [scope] * syncs
    assert list(host.folder.iterdir()) == []


async def test_an_earlier_versions_database_is_not_migrated(host, starhand):
    file = shutil.copy(RELEASES[0] / "game.sqlite3", host.folder / "game.db")
    before = file.read_bytes()
    status, output = await starhand("check", BACKUP_DAYS=0)
    assert (status, "will be migrated" in output, file.read_bytes() == before) == (0, True, True)


async def test_every_wrong_setting_is_named_at_once_with_its_fix(host, starhand):
    host.discord.portal |= {
        "interactions_endpoint_url": "https://example.com/interactions",
        "bot_require_code_grant": True,
        "privacy_policy_url": None,
    }
    host.discord.clock_behind, host.discord.dropped_commands = 16 * 60, {"roll"}
    host.discord.rights[CHANNEL] = standin.OPEN & ~payloads.ATTACH_FILES
    fixes = {
        "Clock": "ahead of Discord's",
        "Interactions endpoint": "clear Interactions Endpoint URL",
        "Code grant": "turn off Requires OAuth2 Code Grant",
        "Privacy policy": "set Privacy Policy URL",
        "Commands": "other definitions of /roll.",
        "A picture": "Attach Files",
        "A file": "Attach Files",
    }
    found = failures(*await starhand("check", CHANNEL))
    assert list(found) == list(fixes)
    assert all(words in found[name] for name, words in fixes.items()), found


async def test_a_sample_is_deleted_even_if_its_edit_fails(host, starhand):
    host.discord.rights[CHANNEL] = standin.OPEN
    host.discord.faults += [("/messages/", standin.error(400, 50035, "Invalid Form Body"))]
    assert list(failures(*await starhand("check", CHANNEL))) == SAMPLES[:1]
    assert host.discord.messages == {}


@pytest.mark.parametrize(
    ("token", "words"),
    [("", "is not set"), ("not.the-right.one", "Reset it"), (standin.TOKEN, "Bot [token]")],
)
async def test_a_token_that_fails_is_never_printed(host, starhand, token, words):
    if token == standin.TOKEN:
        host.discord.faults.append(("/users/@me", standin.error(400, 0, f"Bad header: Bot {token}")))
    status, output = await starhand("check", CHANNEL, DISCORD_TOKEN=token)
    assert list(found := failures(status, output)) == ["Token"]
    assert words in found["Token"]
    assert "the-right" not in output
    assert "ok    Database" in output


def mark_as_newer(file):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize(
    ("spoil", "test", "words"),
    [
        (lambda file, _: corrupt(file), "Database", "is corrupt"),
        (lambda file, _: mark_as_newer(file), "Database", "newer Starhand"),
        (lambda file, _: file.unlink(), "Backups", "starhand restore"),
        (lambda _, backup: backup.unlink(), "Backups", "there is no backup"),
        (lambda _, backup: corrupt(backup), "Backups", "is damaged"),
        (lambda _, backup: os.utime(backup, (0, time.time() - 3 * 86_400)), "Backups", "the last is from"),
        (lambda _, backup: shutil.rmtree(backup.parent) or backup.parent.touch(), "Backups", "cannot write"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_fault_in_the_database_or_its_backups(host, starhand, backup, spoil, test, words):
    spoil(host.folder / "game.db", backup)
    assert list(found := failures(*await starhand("check", DISCORD_TOKEN=""))) == ["Token", test]
    assert words in found[test]


async def test_another_applications_commands_are_left_alone(host, starhand, backup):
    async with opened(host.database_url) as game:
        await ownership.claim(game.database, 5)
    found = failures(*await starhand("check"))
    assert (list(found), host.discord.syncs) == (["Database", "Commands"], [])
    assert f"starhand adopt {payloads.APPLICATION}" in found["Database"]


async def test_it_trusts_the_systems_certificates_and_no_others(starhand, monkeypatch, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=stand-in"
    more = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *more], check=True, capture_output=True)  # noqa: ASYNC221
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    async with standin.serving(tls) as secure, hosted.connector() as connector:
        assert isinstance(connector._ssl, truststore.SSLContext)
        monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{secure.port}/api/v10")
        assert "certificate verify failed" in failures(*await starhand("check"))["Token"]
        assert failures(*await starhand("check", SSL_CERT_FILE=certificate)) == {}
