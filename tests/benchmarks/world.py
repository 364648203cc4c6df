"""Large databases: a little is played through the commands of a real process, and then copied."""

import json
from collections import Counter
from contextlib import aclosing, asynccontextmanager
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import delete, insert, literal, select, text, true, update

from bot.storage.database import Database
from bot.storage.models import Base
from tests.process.host import hosting
from tests.process.payloads import server_id
from tests.rules.samples import document

PLAYERS = range(100, 110)
_WORDS = """
the a for with under after before old broken hidden last red airlock guard bribe reactor door cargo pilot
smuggler bridge drone signal ambush rescue repair debt map storm captain market engine shot climb bluff
search escape station colony relic patrol wound fuel contract tunnel beacon wreck duel favour alarm
"""

_TABLES = Base.metadata.tables
_CAMPAIGNS = _TABLES["campaigns"]
# Where a campaign is played and posted belongs to one server.
_COPIED = [
    table
    for table in Base.metadata.sorted_tables
    if "campaign_id" in table.c and table.name not in ("links", "messages")
]
# More than a page of an export, so that repeating it does not make the file pack tighter.
_VARIED_TURNS = 105


@asynccontextmanager
async def _playing(url, servers):
    with TemporaryDirectory() as folder:
        async with hosting(url, Path(folder)) as host:
            host.join(servers)
            await host.settle(process := await host.start())
            yield host
            await process.stop()


@asynccontextmanager
async def _writing(url):
    async with aclosing(Database(url)) as database, database.write() as session:
        # The next process has a stand-in of its own, which never saw these messages.
        await session.execute(delete(_TABLES["messages"]))
        yield session


async def _do(member, command, **options):
    """A refusal must not pass for play."""
    answer = await member.run(command, **options)
    assert not answer.private, answer.text


async def _guards(host, server, players):
    members = [host.member(player, server, gm=True) for player in players]
    for member in members:
        await _do(member, "character pregen", template="guard", name=f"Guard {member.id}")
    return members


async def populate(url, servers, entries=400):
    """Give each server ten characters, then awards and burns in turn. Each burn has its roll."""
    async with _playing(url, 1) as host:
        for member in islice(cycle(await _guards(host, 0, PLAYERS)), (entries - len(PLAYERS)) // 2):
            reason = "For holding the airlock"
            await _do(member, "award xp", amount=2, character=f"Guard {member.id}", reason=reason)
            await _do(member, "roll", skill="Shoot")
            await _do(member, "xp burn", use="plus_one")
    async with _writing(url) as session:
        first = dict((await session.execute(select(_CAMPAIGNS))).mappings().one())
        original = first.pop("id")
        if copies := [first | {"guild_id": server_id(n)} for n in range(1, servers)]:
            await session.execute(insert(_CAMPAIGNS), copies)
        for table in _COPIED:
            _, *columns = table.columns
            rows = select(_CAMPAIGNS.c.id, *columns).select_from(table.join(_CAMPAIGNS, true()))
            rows = rows.where(table.c.campaign_id == original, _CAMPAIGNS.c.id != literal(original))
            # Servers play at the same time, so one campaign's rows lie scattered through the file.
            rows = rows.order_by(columns[0], _CAMPAIGNS.c.id)
            await session.execute(insert(table).from_select(table.columns.keys(), rows))
        if url.startswith("postgres"):
            await session.execute(text("ANALYZE"))


def _words(rng, option):
    """A note or a reason, for one action in three."""
    return (
        {option: " ".join(rng.choices(_WORDS.split(), k=rng.randint(2, 8)))} if rng.random() < 1 / 3 else {}
    )


async def _varied_play(host, server, rng):
    members = await _guards(host, server, PLAYERS[:5])
    # Entry 6 cannot be undone, because entry 7 changes the same thing.
    for goal in ("Find the relic", "Get home"):
        await _do(members[0], "gm set", character="Guard 100", field="goal", value=goal)
    for _ in range(_VARIED_TURNS):
        member = rng.choice(members)
        own = {"character": f"Guard {member.id}"}
        earners = rng.choice([own, own, {}])
        await _do(member, "award xp", amount=rng.randint(1, 3), **earners, **_words(rng, "reason"))
        await _do(member, "money", change=rng.randint(1, 500), **_words(rng, "reason"))
        await _do(member, "damage", amount=str(rng.randint(4, 9)))
        await _do(member, "rest", hours=1_000, **own)
        for _ in range(4):
            skill = rng.choice(["Shoot", "Melee", "Dodge", "Stealth", "2d6+1"])
            await _do(rng.choice(members), "roll", skill=skill, tn=rng.randint(8, 16), **_words(rng, "note"))


async def _repeat(session, campaign, played, size, rng):
    """Give a campaign the characters of `played`, and its log and its rolls over and over."""

    async def add(table, rows):
        await session.execute(insert(_TABLES[table]), [row | {"campaign_id": campaign} for row in rows])

    people, entries = played["characters"], played["entries"]
    by_entry, xp, at = {}, Counter(), entries[0]["at"]
    for change in played["changes"]:
        by_entry.setdefault(change["entry"], []).append(change)
    log = enumerate(islice([*entries[:5], *entries[5:] * (size // 100)], size), 1)
    rolled = enumerate(islice(cycle(played["records"]), size), len(people) + 1)
    while page := list(islice(log, 5_000)):
        made = [c | {"entry": number} for number, entry in page for c in by_entry.get(entry["id"], ())]
        for change in made:
            xp[change["subject"]] += change["xp"]
        await add(
            "entries",
            [entry | {"id": n, "number": n, "at": (at := at + rng.randint(5, 90))} for n, entry in page],
        )
        await add("changes", made)
    while page := list(islice(rolled, 5_000)):
        await add("records", [row | {"number": n} for n, row in page])
    if played["homebrew"]:
        await add("homebrew", played["homebrew"])
    await add("characters", [each | {"sheet": each["sheet"] | {"xp": xp[each["number"]]}} for each in people])
    counters = {"serial": len(people) + size, "entries": size, "public_entries": size, "last_actions": {}}
    await session.execute(update(_CAMPAIGNS).filter_by(id=campaign).values(counters))


async def long_campaigns(url, sizes, model):
    """Give each server in `sizes` that many entries and rolls, copied from play in the server `model`."""
    rng = Random(1)
    async with _playing(url, max(model, *sizes) + 1) as host:
        await _varied_play(host, model, rng)
    async with _writing(url) as session:
        found = await session.execute(select(_CAMPAIGNS).filter_by(guild_id=server_id(model)))
        original = dict(found.mappings().one())
        source, played = original.pop("id"), {}
        for table in _COPIED:
            rows = select(table).filter_by(campaign_id=source).order_by(*table.primary_key)
            played[table.name] = [*map(dict, (await session.execute(rows)).mappings())]
        for server, size in sizes.items():
            copy = insert(_CAMPAIGNS).values(original | {"guild_id": server_id(server)})
            await _repeat(session, await session.scalar(copy.returning(_CAMPAIGNS.c.id)), played, size, rng)


async def crowd(url, server, count, items):
    """Fill a server with FAITH characters who carry many items, each with the longest name and note."""
    rng = Random(1)
    async with _playing(url, server + 1) as host:
        for number in range(100, 100 + count):
            carried = [{"name": rng.randbytes(32).hex(), "note": "n" * 200} for _ in range(items)]
            sheet = json.dumps(document("ozen", name=f"Guard {number}", items=carried)).encode()
            await _do(host.member(number, server, gm=True), "character import", file=("ozen.json", sheet))
