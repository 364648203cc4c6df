"""What a release stored, opened by today's bot, with the members who played it."""

import json
import re
import shutil
import sqlite3
from contextlib import aclosing, asynccontextmanager, closing
from copy import copy
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple
from unittest.mock import patch

from alembic import command
from simcord.backend.ops.base import BackendBase
from sqlalchemy import MetaData, NullPool, create_engine, text

from bot.simulator.server import Member, simulate
from bot.simulator.shown import walk
from bot.storage import schema
from bot.storage.database import Database
from tests.play.dice import LoadedDice
from tests.play.table import refusal


class Table(NamedTuple):
    gm: Member
    ana: Member
    ben: Member

    def at(self, channel):
        return Table(*(member.at(channel) for member in self))


def stored(file, query, *arguments):
    """Read a released database as it is, with none of today's code."""
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
        connection.row_factory = sqlite3.Row
        return connection.execute(query, arguments).fetchall()


@asynccontextmanager
async def running(url):
    # Every simulation begins in the same millisecond, and would give out the ids of the release's again.
    allocate = BackendBase._allocate_at
    with patch.object(BackendBase, "_allocate_at", lambda backend, time: allocate(backend, time + 1)):
        async with simulate(url, LoadedDice()) as server:
            yield server


def _as_released(target, file):
    """Make an empty PostgreSQL database hold what the release would have stored there."""
    target.execute(text("DROP SCHEMA public CASCADE"))
    target.execute(text("CREATE SCHEMA public"))
    ((revision,),) = stored(file, "SELECT version_num FROM alembic_version")
    command.upgrade(schema.configuration(target), revision)
    (old := MetaData()).reflect(engine := create_engine(f"sqlite:///{file}", poolclass=NullPool))
    with engine.connect() as source:
        for table in old.sorted_tables:
            rows = source.execute(table.select()).mappings().all()
            for row in () if table.name == "alembic_version" else rows:
                target.execute(table.insert().values({k: v for k, v in row.items() if v is not None}))
    target.execute(text("SELECT setval(pg_get_serial_sequence('campaigns', 'id'), max(id)) FROM campaigns"))


@asynccontextmanager
async def upgraded(file, url, folder):
    """Run the bot on a copy of a released database, which it migrates as it starts."""
    own_copy = shutil.copyfile(file, folder / "game.db")
    if url.startswith("postgres"):
        async with aclosing(Database(url)) as database, database.write() as session:
            await (await session.connection()).run_sync(_as_released, own_copy)
    async with running(url) as server:
        yield server


def with_id(server, number):
    return patch.object(server.env.backend, "snowflake", return_value=number)


def add_channel(server, number):
    with with_id(server, number):
        return server.guild.create_text_channel("table")


async def reopen(server, guild, channel, gm):
    """Make a server of the old days. Its GM, Ana and Ben joined in that order, so their ids follow on."""
    here = copy(server)
    here.guild = server.env.create_guild(id=guild)
    here.channel, role = add_channel(here, channel), here.guild.create_role("GM")
    members = []
    for number, name in enumerate(("GM", "Ana", "Ben"), gm):
        with with_id(server, number):
            user = server.env.create_user(name)
        actor = here.guild.add_member(user, roles=[role] if name == "GM" else [])
        members.append(Member(here, name, actor, here.channel))
    await server.env.settle()
    return Table(*members)


async def paged(member, command, onward="Next", **options):
    """Each page of a command's reply in turn, while it is the one on the screen."""
    reply = await member.run(command, **options)
    yield reply
    while onward in reply.buttons:
        reply = await member.click(onward, reply)
        yield reply


async def newest_entry(gm):
    return int(re.search(r"Entry (\d+):", (await gm.run("log")).text)[1])


async def assert_all_undo(gm, entries, outcomes):
    """Undo a log from its end. An outcome is a list of what the undo says, or why it is refused."""
    assert outcomes.keys() == {each["number"] for each in entries}
    newest = await newest_entry(gm)
    for number, outcome in sorted(outcomes.items(), reverse=True):
        reply = await undo(gm, number)
        if isinstance(outcome, str):
            assert outcome in refusal(reply)
        else:
            assert all(words in reply.public for words in outcome), (number, reply.text)
            assert f"entry {(newest := newest + 1)}" in reply.public, (number, reply.text)


def assert_kept(old, new):
    """A later version may add keys, but loses and changes nothing."""
    if isinstance(old, dict):
        for key in old.keys() - {"format"}:
            assert_kept(old[key], new[key])
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_kept(*pair)
    else:
        assert new == old


async def whole_log(member):
    return "\n".join([page.text async for page in paged(member, "log", "Older")])


async def answer(member, words, label):
    """Find in /waiting the thing that is told in these words, and click a button of it."""
    async for page in paged(member, "waiting"):
        (message,) = page.messages
        after = dropwhile(
            lambda part: words not in part.get("content", "").replace("*", ""), walk(message.components)
        )
        if button := next((part for part in after if part.get("label", "").startswith(label)), None):
            # Other things on the page may have a button of the same name.
            return await member.click_late(label, replace(message, components=only(button, message)))
    raise AssertionError(f"/waiting has no “{label}” for “{words}”")


def only(button, message):
    return [{**message.components[0], "components": [{"type": 1, "components": [button]}]}]


async def undo(gm, number):
    reply = await gm.run("undo", entry=number)
    return await gm.click("Confirm", reply) if reply.private and "Confirm" in reply.buttons else reply


def old_log(file, guild, name="Main"):
    """A released campaign's numbered entries, newest first, each with its lines for all and for a GM."""
    (campaign,) = stored(file, "SELECT id FROM campaigns WHERE guild_id = ? AND name = ?", guild, name)
    query = "SELECT * FROM entries WHERE campaign_id = ? AND number IS NOT NULL ORDER BY number DESC"
    # The export that made a release's campaign file is not in that file.
    entries = [each for each in stored(file, query, *campaign) if "GM exports" not in each["headline"]]
    changes = stored(file, "SELECT * FROM changes WHERE campaign_id = ?", *campaign)

    def lines(entry, column):
        # Before secret entries were in the log, an entry's number was its id.
        key = dict(entry).get("id", entry["number"])
        return [line for row in changes if row["entry"] == key for line in json.loads(row[column])]

    return [dict(each, shown=lines(each, "shown"), secret=lines(each, "secret")) for each in entries]


async def assert_log_is_kept(table, entries):
    """Every entry has its old number and words, and only a GM reads the secret ones."""
    for member in (table.gm, table.ben):
        parts = re.split(r"^Entry (\d+): ", await whole_log(member), flags=re.MULTILINE)
        told = dict(zip(map(int, parts[1::2]), parts[2::2], strict=True))
        # Moving a campaign can add entries: that a GM exported it, and that a channel was linked.
        moved = [n for n, words in told.items() if n > len(entries) and re.search("exports|linked", words)]
        old = [number for number in told if number not in moved]
        assert old == [entry["number"] for entry in entries], told
        for entry in entries:
            words = told[entry["number"]]
            assert words.startswith(entry["headline"])
            assert all(line in words for line in (entry["reason"], *entry["shown"])), words
            assert all((line in words) == (member is table.gm) for line in entry["secret"]), words
