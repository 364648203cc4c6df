"""A large database: one campaign played through the services, then copied to every server."""

from collections import Counter
from itertools import cycle, islice
from random import Random

from sqlalchemy import insert, literal, select, text, true

from bot.services.characters import characters
from bot.services.characters.overruling import overrule
from bot.services.core import ledger, roster
from bot.services.health import health
from bot.services.inventory import gear
from bot.services.rbf import checks, xp_burns
from bot.services.sessions import awards
from bot.storage import bulk
from bot.storage.models import CampaignRow, ChangeRow, CharacterRow, EntryRow, RecordRow
from rules import games
from rules.rbf.checks import Ask
from rules.sheet import Hit
from tests.process.payloads import server_id
from tests.rules.samples import document
from tests.storage.game import opened

PLAYERS = range(100, 110)
_WORDS = """
the a for with under after before old broken hidden last red airlock guard bribe reactor door cargo pilot
smuggler bridge drone signal ambush rescue repair debt map storm captain market engine shot climb bluff
search escape station colony relic patrol wound fuel contract tunnel beacon wreck duel favour alarm
"""


async def _play(game, entries):
    """Ten characters, then awards and burns in turn. Each burn has its roll."""
    guild = server_id(0)
    for member in PLAYERS:
        await game.act(characters.pregen, "guard", f"Guard {member}", guild=guild, member=member)
    for turn in range((entries - len(PLAYERS)) // 2):
        who = {"guild": guild, "member": PLAYERS[turn % len(PLAYERS)]}
        await game.act(awards.xp, f"Guard {who['member']}", 2, "For holding the airlock", **who)
        await game.act(checks.roll, None, Ask("Shoot"), checks.Extras(), **who)
        await game.act(xp_burns.burn_latest, None, "plus_one", **who)


async def populate(url, servers, entries=400):
    async with opened(url) as game:
        await _play(game, entries)
        async with game.database.write() as session:
            campaigns = CampaignRow.__table__
            first = dict((await session.execute(select(campaigns))).mappings().one())
            original = first.pop("id")
            if copies := [first | {"guild_id": server_id(n)} for n in range(1, servers)]:
                await session.execute(insert(campaigns), copies)
            for table in (model.__table__ for model in (CharacterRow, RecordRow, EntryRow, ChangeRow)):
                _, *columns = table.columns
                rows = select(campaigns.c.id, *columns).select_from(table.join(campaigns, true()))
                rows = rows.where(table.c.campaign_id == original, campaigns.c.id != literal(original))
                # Servers play at the same time, so one campaign's rows lie scattered through the file.
                rows = rows.order_by(columns[0], campaigns.c.id)
                await session.execute(insert(table).from_select(table.columns.keys(), rows))
            if not game.database.file:
                await session.execute(text("ANALYZE"))


def _words(rng):
    """A note or a reason, for one action in three."""
    return " ".join(rng.choices(_WORDS.split(), k=rng.randint(2, 8))) if rng.random() < 1 / 3 else ""


async def _varied_play(game, guild, rng):
    """More than a page of an export, so that repeating it does not make the file pack tighter."""
    for member in PLAYERS[:5]:
        await game.act(characters.pregen, "guard", f"Guard {member}", guild=guild, member=member)
    # Entry 6 cannot be undone, because entry 7 changes the same thing.
    for goal in ("Find the relic", "Get home"):
        await game.act(overrule, "Guard 100", "goal", goal, None, guild=guild)
    for _ in range(bulk.PAGE_ROWS // 4 + 5):
        who = {"guild": guild, "member": rng.choice(PLAYERS[:5])}
        name = f"Guard {who['member']}"
        await game.act(awards.xp, rng.choice([name, name, None]), rng.randint(1, 3), _words(rng), **who)
        await game.act(gear.money, name, rng.randint(1, 500), None, _words(rng), **who)
        await game.act(health.damage, name, Hit(rng.randint(4, 9)), **who)
        await game.act(health.rest, name, 1_000, False, **who)
        for _ in range(4):
            who["member"] = rng.choice(PLAYERS[:5])
            ask = Ask(rng.choice(["Shoot", "Melee", "Dodge", "Stealth", "2d6+1"]), rng.randint(8, 16))
            await game.act(checks.roll, None, ask, checks.Extras(_words(rng)), **who)


async def _repeat(game, campaign, played, size, rng):
    """Give a campaign the characters of `played`, and its log and its rolls over and over."""
    people, records, entries, changes = played
    by_entry, xp, at = {}, Counter(), entries[0]["at"]
    for change in changes:
        by_entry.setdefault(change["entry"], []).append(change)
    log = enumerate(islice([*entries[:5], *entries[5:] * (size // 100)], size), 1)
    rolled = enumerate(islice(cycle(records), size), len(people) + 1)
    async with game.database.write() as session:
        while page := list(islice(log, 5_000)):
            made = [c | {"entry": number} for number, entry in page for c in by_entry[entry["number"]]]
            for change in made:
                xp[change["subject"]] += change["xp"]
            dated = [entry | {"number": n, "at": (at := at + rng.randint(5, 90))} for n, entry in page]
            await bulk.add(session, EntryRow, campaign, dated)
            await bulk.add(session, ChangeRow, campaign, made)
        while page := list(islice(rolled, 5_000)):
            await bulk.add(session, RecordRow, campaign, [row | {"number": n} for n, row in page])
        grown = [each | {"sheet": each["sheet"] | {"xp": xp[each["number"]]}} for each in people]
        await bulk.add(session, CharacterRow, campaign, grown)
        row = await session.get(CampaignRow, campaign)
        row.serial, row.entries = len(people) + size, size


async def _id(table):
    return table.id


async def long_campaigns(url, sizes, model):
    """Give each server in `sizes` that many entries and rolls, copied from play in the server `model`."""
    rng = Random(1)
    async with opened(url) as game:
        await _varied_play(game, server_id(model), rng)
        source = await game.act(_id, guild=server_id(model))
        async with game.database.read() as session:
            played = [
                await bulk.rows(session, m, source) for m in (CharacterRow, RecordRow, EntryRow, ChangeRow)
            ]
        for server, size in sizes.items():
            await _repeat(game, await game.act(_id, guild=server_id(server)), played, size, rng)


async def crowd(url, server, count, items):
    """Fill a server with FAITH characters who carry many items, each with the longest name and note."""
    rng = Random(1)

    async def recruit(table):
        for number in range(count):
            carried = [{"name": rng.randbytes(32).hex(), "note": "n" * 200} for _ in range(items)]
            game, sheet = games.read(
                document("ozen", name=f"Guard {100 + number}", items=carried), table.house
            )
            roster.add(table, game, sheet, 100 + number)
        await ledger.record(table, "Recruits")

    async with opened(url) as game:
        await game.act(recruit, guild=server_id(server))
