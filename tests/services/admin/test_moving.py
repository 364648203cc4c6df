import asyncio
import copy
import gzip
import json
import time
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.services.admin import campaign_file, campaigns, import_export, old_history, privacy
from bot.services.core import history, live_messages, undo
from bot.services.faith import decks, declarations, hands, milestones
from bot.services.faith.declarations import Action, Stakes
from bot.services.faith.record_types import StandIn
from bot.services.play import approvals, awards, builder, characters, clock, fights
from bot.services.rbf import group_checks, stats, xp_burns
from bot.storage import bulk
from rules import limits
from rules.errors import RuleError
from rules.purchase import Wish
from tests.rules.samples import mutate, refused
from tests.services.club import ANN, BEN, CY, FAR_GM, GM, GUARDS, at


async def stand_in(table, number):
    table.add_record(StandIn(), await table.character(number))


@pytest.fixture
async def file(party):
    """The export of a campaign with something of every kind in it."""
    ozen = (await party.who("Ozen")).number
    await party.do(GM, awards.xp, None, 4, "Saved the colony")
    await party.roll(ANN, "2d6")
    party.rng.faces = [2, 3, 2]
    await party.do(ANN, group_checks.answer, (await party.do(GM, group_checks.call, "Art", 9)).record.number)
    await party.do(ANN, approvals.spend, None, Wish("Melee"), "Drill")
    await party.do(
        CY, builder.pick, *at((await party.do(CY, builder.start, "rbf", None)).draft), "species", ["Grai"]
    )
    await party.do(GM, milestones.begin)
    await party.do(GM, fights.start, "faith", GUARDS)
    standing = await party.do(BEN, declarations.declare, ozen, Action("Hacking", "Link"), Stakes("Guard 1"))
    await party.do(GM, declarations.answer, standing.record.number, Action("Mental"))
    await party.do(BEN, hands.use_card, ozen, (await party.deck(ozen)).hand[0])
    await party.do(GM, stand_in, ozen)
    await party.do(ANN, xp_burns.burn_latest, None, "plus_one")
    return await party.export()


async def test_a_campaign_plays_on_in_another_server(party, file):
    assert await party.receive(file) == import_export.Imported("Main", 3, here=True)
    assert await party.export(FAR_GM) == file
    await party.do(replace(ANN, guild_id=2), undo.undo, None)
    assert (await party.look(FAR_GM, characters.export, "Kade"))["xp"] == 4
    assert (await party.sheet("Kade")).xp == 3


async def test_a_campaign_also_moves_in_memory_and_in_one_transaction(party, file):
    assert await party.look(GM, import_export.export) == file
    read = campaign_file.read(campaign_file.pack(file)[0], "campaign.json")
    assert await party.do(FAR_GM, import_export.import_file, read, None, ()) == import_export.Imported(
        "Main", 3, here=True
    )
    assert await party.export(FAR_GM) == file


@pytest.mark.parametrize("packed", [False, True])
async def test_a_format_1_file_learns_which_records_wait(party, file, packed):
    old = copy.deepcopy(file) | {"format": 1}
    del old["last_actions"]
    for record in old["records"]:
        del record["open"]
    data = json.dumps(old, indent=1).encode()
    await party.upload(*((gzip.compress(data), "old.json.gz") if packed else (data, "old.json")))

    async def waiting(table):
        return [record.row.kind for record in await table.open_records()]

    assert await party.look(FAR_GM, waiting) == await party.look(GM, waiting) != []
    assert (await party.export(FAR_GM))["changes"] == file["changes"]


@pytest.fixture
async def paged(party, file, monkeypatch):
    """The same campaign in pages of three rows."""
    with monkeypatch.context() as patch:
        patch.setattr(limits, "CAMPAIGN_FILE", 1_000)
        patch.setattr(bulk, "PAGE_ROWS", 3)
        _, data, ending = await party.look(GM, import_export.export_file)
    assert ending == ".jsonl.gz"
    return data


async def test_a_large_campaign_moves_in_pages(party, file, paged):
    assert gzip.decompress(paged).count(b"\n") > 8
    await party.upload(paged, "main.jsonl (1).gz")
    assert await party.export(FAR_GM) == file


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda lines: lines[:-1], "log adds up"),
        (lambda lines: [*lines, lines[-1]], "misnumbered"),
        (lambda lines: [*lines, lines[1]], "out of order"),
        (lambda lines: [*lines, b'{"changes":{"entry":[1],"xp":[]}}'], "damaged page"),
        (lambda lines: [*lines, b'{"diaries":{"entry":[1]}}'], "damaged page"),
    ],
)
async def test_damaged_pages_are_refused(paged, spoil, words):
    with refused(words):
        campaign_file.check(gzip.compress(b"\n".join(spoil(gzip.decompress(paged).splitlines()))), "a.gz")


@pytest.mark.parametrize("limit", ["CAMPAIGN_ROWS", "CAMPAIGN_PAGES", "CAMPAIGN_PACKED"])
async def test_what_an_import_would_refuse_is_not_exported(party, paged, monkeypatch, limit):
    monkeypatch.setattr(limits, "CAMPAIGN_FILE", 1_000)
    monkeypatch.setattr(limits, limit, 10)
    with refused("too large"):
        campaign_file.check(paged, "a.gz")
    with refused("history:False"):
        await party.look(GM, import_export.export_file)


@pytest.mark.usefixtures("file")
async def test_without_its_old_history_a_campaign_keeps_its_xp_and_all_that_waits(party, monkeypatch):
    monkeypatch.setattr(old_history, "RECENT", 2)
    for _ in range(3):
        await party.do(GM, awards.xp, "Mira", 1, None)
        await party.roll(ANN, "d6")
    whole, short = await party.export(), await party.export(history=False)
    await party.receive(short)
    assert "Saved the colony" not in json.dumps(short)
    assert short["characters"] == whole["characters"]
    assert [r for r in short["records"] if r["open"]] == [r for r in whole["records"] if r["open"]]
    assert [r["kind"] for r in short["records"]].count("dice") == 2
    for name in ("Kade", "Mira", "Ozen"):
        here, there = [(await party.look(who, history.log, name)).account for who in (GM, FAR_GM)]
        assert here == there
    await party.do(FAR_GM, undo.undo, whole["last_entry"])
    assert (await party.look(FAR_GM, characters.export, "Mira"))["xp"] == (await party.sheet("Mira")).xp - 1


async def test_a_half_imported_campaign_is_never_seen_and_is_cleared_after_a_crash(party, file, monkeypatch):
    database, before = party.tables.database, await party.stored()

    async def dead(*_):
        """A process that was killed clears nothing."""

    with monkeypatch.context() as patch:
        patch.setattr(campaigns, "clear_one", dead)
        async with import_export.staging(
            party.tables, campaign_file.check(json.dumps(file).encode(), "a.json")
        ):
            assert [each.id for each in await party.look(FAR_GM, campaigns.listing)] == [0]
    await campaigns.clear_away(database)
    assert await party.stored() == [2 * count for count in before]
    await campaigns.clear_away(database, int(time.time()) + import_export.ABANDONED_AFTER)
    assert await party.stored() == before


async def test_a_refused_import_and_a_deleted_campaign_leave_no_row(party, file, monkeypatch):
    monkeypatch.setattr(bulk, "PAGE_ROWS", 3)
    before = await party.stored()
    with refused("in use here"):
        await party.receive(file, caller=GM)
    assert await party.stored() == before
    await party.receive(file)
    await party.do(FAR_GM, campaigns.discard)
    assert [each.id for each in await party.look(FAR_GM, campaigns.listing)] == [0]
    await campaigns.clear_away(party.tables.database)
    assert (await party.stored(), await party.export()) == (before, file)


async def test_no_export_tells_the_order_of_a_deck(party, file):
    await party.receive(file)
    here, there = [list((await party.do(who, decks.get, decks.GM)).stock) for who in (GM, FAR_GM)]
    assert file["deck"]["stock"] == sorted(here) == sorted(there)
    assert sorted(here) != here != there != sorted(there)


async def test_an_import_never_overwrites_a_campaign_in_use(party, file):
    with refused("in use here"):
        await party.receive(file, caller=GM)
    assert await party.receive(file, "Copy", GM) == import_export.Imported("Copy", 3, here=False)
    assert await party.export() == file


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda f: f["characters"][0]["sheet"].update(xp=99), "not what the log adds up to"),
        (lambda f: f["characters"][0]["sheet"].update(name="MIRA"), "Two characters"),
        (lambda f: f["deck"]["stock"].pop(0), "A deck"),
        (lambda f: f["deck"]["in_play"].append(f["deck"]["stock"].pop()), "A deck"),
        (lambda f: f["fight"]["order"].append(1), "combatant"),
        (lambda f: f["records"][2]["data"]["check"].pop("faces"), "faces"),
        (lambda f: f["changes"].append(f["changes"][0]), "misnumbered"),
        (lambda f: f["entries"].pop(0), "belongs to no entry"),
        (lambda f: f["last_actions"].update({"1": {"kind": "nap"}}), "last_actions"),
        (lambda f: f.update(serial=1), "misnumbered"),
        (lambda f: f.update(format=3), "newer Starhand"),
        (lambda f: f.pop("campaign"), "/character import"),
    ],
)
async def test_a_file_that_contradicts_itself_is_refused(file, spoil, words):
    spoil(file)
    with refused(words):
        campaign_file.read(json.dumps(file).encode(), "campaign.json")


async def test_a_file_past_8_mib_is_packed_and_read_back(file):
    entry = file["entries"][0] | {"headline": "x" * 9_000}
    file["entries"] += [entry | {"number": number} for number in range(100, 1_100)]
    data, ending = campaign_file.pack(file | {"last_entry": 1_100})
    assert (ending, len(campaign_file.read(data, "BIG.JSON.GZ").entries)) == (
        ".json.gz",
        len(file["entries"]),
    )
    for spoilt, words in ((data[:-99], "not whole gzip"), (gzip.compress(bytes(25 << 20), 1), "24 MiB")):
        with refused(words):
            campaign_file.read(spoilt, "big.json.gz")


@pytest.mark.parametrize(
    ("key", "rows", "words"),
    [
        ("entries", 1_000_000, "2,000,000 JSON"),
        ("entries", 50_000, "entry 1, number"),
        ("clock", 200_000, "too large"),
    ],
)
async def test_a_flood_of_empty_rows_is_refused_briefly(club, key, rows, words):
    flood = await club.export() | {key: [{}] * rows}
    with refused(words) as refusal:
        campaign_file.read(json.dumps(flood).encode(), "flood.json")
    assert len(str(refusal.value)) < 1_000


async def play_on(club, guild, file):
    """Use all that came in. A refusal is an answer; any other error is a fault."""
    master, cy = replace(GM, guild_id=guild, manages_server=True), replace(CY, guild_id=guild)
    moves = [
        *((live_messages.state, each["number"]) for each in file["records"][-2:-1]),
        (history.log, None),
        (stats.stats, None),
        (hands.own, "Ozen"),
        (undo.undo, file["last_entry"]),
        (xp_burns.burn_latest, "Kade", "reroll"),
        (fights.next_turn,),
        (lambda table: clock.next_scene(table, None, session=True),),
        (fights.end,),
    ]
    for caller, service, *args in [
        (cy, builder.start, "rbf", None),
        (cy, privacy.export),
        *((master, *m) for m in moves),
    ]:
        with suppress(RuleError):
            await club.do(caller, service, *args)
    return await club.export(master)


async def test_a_damaged_file_is_refused_whole_or_imports_soundly(party, file):
    damaged = []

    @settings(max_examples=150)
    @given(st.data())
    def collect(data):
        damaged.append(copy.deepcopy(file))
        mutate(damaged[-1], data)

    await asyncio.to_thread(collect)
    accepted = 0
    for guild, each in enumerate(damaged, 100):
        master = replace(GM, guild_id=guild, places=(), manages_server=True)
        try:
            await party.receive(each, "Main", master)
        except RuleError:
            assert [campaign.id for campaign in await party.look(master, campaigns.listing)] == [0]
        else:
            accepted += 1
            later = await play_on(party, guild, each)
            assert (
                campaign_file.read(json.dumps(later).encode(), "later.json").last_entry > file["last_entry"]
            )
    assert 10 < accepted < len(damaged) - 10
