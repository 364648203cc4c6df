"""A little play through the services, and ways to see what a database holds."""

import sqlite3
from collections import Counter
from contextlib import aclosing, asynccontextmanager, closing
from random import Random

from sqlalchemy import select

from bot.services.characters import characters
from bot.services.core.game_table import Caller
from bot.services.core.unit_of_work import UnitOfWork
from bot.services.rbf import checks, roll_sets
from bot.services.sessions import awards
from bot.storage import schema
from bot.storage.database import Database
from bot.storage.models import Base
from rules.rbf.checks import Ask

# Past 32 bits, as Discord's are.
GUILD, PLAYER = 1 << 60, (1 << 59) + 1


class Game:
    def __init__(self, database):
        self.database, self.tables = database, UnitOfWork(database, Random(1))

    async def act(self, service, *arguments, guild=GUILD, member=PLAYER, **caller):
        async with self.tables.write(Caller(guild, member, manages_server=True, **caller)) as table:
            return await service(table, *arguments)

    async def look(self, service, *arguments, guild=GUILD, member=PLAYER, **caller):
        async with self.tables.read(Caller(guild, member, manages_server=True, **caller)) as table:
            return await service(table, *arguments)

    async def begin(self, guild=GUILD):
        """Make Bram, with 5 XP and one roll."""
        await self.act(characters.pregen, "guard", "Bram", guild=guild)
        await self.award(5, guild=guild)
        await self.act(roll_sets.roll, None, Ask("Shoot", 12), checks.Extras(), guild=guild)

    async def award(self, amount, **caller):
        await self.act(awards.xp, "Bram", amount, None, **caller)

    async def xp(self, **caller):
        return (await self.look(characters.export, "Bram", **caller))["xp"]


@asynccontextmanager
async def opened(url):
    async with aclosing(Database(url)) as database:
        await schema.upgrade(database)
        yield Game(database)


@asynccontextmanager
async def holding(url, guild):
    """Stall every write to a server's default campaign, as another process could."""
    async with aclosing(Database(url)) as database, Game(database).tables.write(Caller(guild, PLAYER)):
        yield


def corrupt(file):
    """Spoil the page where the log begins, which neither opening the file nor migrating it reads."""
    with closing(sqlite3.connect(file)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'").fetchone()
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    with file.open("r+b") as raw:
        raw.seek((page - 1) * size)
        raw.write(b"\xff" * size)


async def contents(url):
    """Give every row of every table, from one consistent view."""
    async with aclosing(Database(url)) as database, database.read() as session:
        return {
            table.name: [
                dict(row)
                for row in (await session.execute(select(table).order_by(*table.primary_key))).mappings()
            ]
            for table in Base.metadata.sorted_tables
        }


def assert_sound(rows):
    """Every character's XP is what its log adds up to, and no entry or change is there without the other."""
    logged = Counter()
    for change in rows["changes"]:
        logged[change["campaign_id"], change["subject"]] += change["xp"]
    for character in rows["characters"]:
        assert character["sheet"].get("xp", 0) == logged[character["campaign_id"], character["number"]]
    entries = {(entry["campaign_id"], entry["number"]) for entry in rows["entries"]}
    assert {(change["campaign_id"], change["entry"]) for change in rows["changes"]} <= entries
    campaigns = {campaign["id"]: campaign for campaign in rows["campaigns"]}
    for row in rows["characters"] + rows["records"]:
        assert row["number"] <= campaigns[row["campaign_id"]]["serial"]
    assert all(number <= campaigns[campaign]["entries"] for campaign, number in entries)
