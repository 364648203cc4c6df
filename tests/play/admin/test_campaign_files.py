"""Campaign files that are large, damaged or cut short."""

import asyncio
import copy
import gzip
import json
import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.services.campaigns import campaigns, import_export, old_history
from bot.simulator.server import Member
from bot.storage import bulk
from rules import limits
from rules.errors import RuleError
from tests.play.fight import GUARDS
from tests.play.gm import bring_in, campaign, far_gm
from tests.play.table import entry, exported, refusal
from tests.release.releases import RELEASES
from tests.rules.samples import mutate
from tests.storage.game import contents


@pytest.fixture
async def file(mixed_party, gm, ana, ben, cy, dice):
    """The export of a campaign with something of every kind in it."""
    await gm.run("award xp", amount=4, reason="Saved the colony")
    await ana.run("roll", skill="2d6")
    await gm.run("call", skill="Art", tn=9)
    dice.next(2, 3, 2, 1)
    await ana.click("Roll")
    await ana.run("xp spend", buy="Melee", reason="Drill")
    await cy.run("character create", game="rbf")
    await cy.pick("Grai")
    await gm.run("award milestone")
    await gm.run("fight start", game="faith", enemies=GUARDS)
    await ben.run("confront", skill="Hacking", attribute="Link", against="Guard 1")
    await gm.click("Mental")
    hand = await ben.run("hand")
    await ben.click(next(iter(hand.buttons)), hand)
    await gm.click("Confirm", await gm.run("hand", character="Ozen"))
    assert (await ana.run("xp burn", use="plus_one")).public
    # The first export is logged, and one that follows it changes nothing.
    await campaign(gm)
    return await campaign(gm)


@pytest.fixture
def zed(server):
    return far_gm(server)


def visitor(member, server, gm=False):
    """The same member in another server."""
    actor = server.guild.add_member(member.actor.user, roles=[server.gm_role] if gm else [])
    return Member(server, member.name, actor, server.channel)


def upload(gm, data, name="campaign.jsonl.gz"):
    return gm.run("campaign import", file=(name, data))


async def row_counts(url):
    rows = await contents(url)
    return [len(rows[table]) for table in ("campaigns", "characters", "entries")]


async def test_a_campaign_arrives_unchanged_and_its_last_action_undoes(gm, ana, zed, file):
    assert "3 characters" in (await bring_in(zed, file)).public
    assert await campaign(visitor(gm, zed.server, gm=True)) == file
    await (away := visitor(ana, zed.server)).run("undo")
    assert [(await exported(member))["xp"] for member in (away, ana)] == [4, 3]


async def test_a_packed_file_of_the_first_format_imports(zed):
    await upload(zed, gzip.compress((RELEASES[0] / "campaign.main.json").read_bytes()), "OLD.JSON.GZ")
    assert "Medicine" in (await zed.run("waiting")).text


@pytest.fixture
async def paged(gm, file, monkeypatch):
    """The same campaign in pages of three rows."""
    with monkeypatch.context() as patch:
        patch.setattr(limits, "CAMPAIGN_FILE", 1_000)
        patch.setattr(bulk, "PAGE_ROWS", 3)
        ((name, data),) = (await gm.run("campaign export")).files.items()
    assert name.endswith(".jsonl.gz")
    return data


async def test_a_large_campaign_moves_in_pages_unless_they_are_damaged(gm, zed, file, paged):
    lines = gzip.decompress(paged).splitlines()
    assert len(lines) > 8
    for spoilt, words in (
        (lines[:-1], "log adds up"),
        ([*lines, lines[-1]], "misnumbered"),
        ([*lines, lines[1]], "out of order"),
        ([*lines, b'{"changes":{"entry":[1],"xp":[]}}'], "damaged page"),
        ([*lines, b'{"diaries":{"entry":[1]}}'], "damaged page"),
    ):
        assert words in refusal(await upload(zed, gzip.compress(b"\n".join(spoilt))))
    assert "not whole gzip" in refusal(await upload(zed, paged[:-99]))
    assert "24 MiB" in refusal(await upload(zed, gzip.compress(bytes(25 << 20), 1), "big.json.gz"))
    await upload(zed, paged, "main.jsonl (1).gz")
    assert await campaign(visitor(gm, zed.server, gm=True)) == file


async def test_what_an_import_would_refuse_is_not_exported(gm, zed, paged, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGN_FILE", 1_000)
    for limit in ("CAMPAIGN_ROWS", "CAMPAIGN_PAGES", "CAMPAIGN_PACKED"):
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, 10)
            assert "too large" in refusal(await upload(zed, paged))
            assert "history:False" in (await gm.run("campaign export")).text


@pytest.mark.usefixtures("file")
async def test_without_its_old_history_a_campaign_keeps_its_xp_and_all_that_waits(gm, ana, zed, monkeypatch):
    monkeypatch.setattr(old_history, "RECENT", 2)
    for _ in range(3):
        await ana.run("roll", skill="d6")
        award = await gm.run("award xp", amount=1, character="Mira")
    whole, short = await campaign(gm), await campaign(gm, history=False)
    await bring_in(zed, short)
    assert "Saved the colony" not in json.dumps(short)
    assert short["characters"] == whole["characters"]
    assert (await zed.run("waiting")).text == (await gm.run("waiting")).text
    for name in ("Kade", "Mira", "Ozen"):
        here, there = [(await member.run("log", character=name)).text for member in (gm, zed)]
        assert here.splitlines()[0] == there.splitlines()[0]
    await zed.run("undo", entry=entry(award))
    assert (await exported(zed, "Mira"))["xp"] == (await exported(gm, "Mira"))["xp"] - 1


async def test_a_half_imported_campaign_is_never_seen_and_is_cleared_after_a_crash(
    server, zed, file, database_url, monkeypatch
):
    async def dead(*_):
        """A process that was killed finishes nothing, and clears nothing."""

    async def cut_short(*_):
        raise RuleError("Killed")

    before = await row_counts(database_url)
    with monkeypatch.context() as patch:
        patch.setattr(campaigns, "clear_one", dead)
        patch.setattr(import_export, "reveal", cut_short)
        await bring_in(zed, file, name="Half")
    assert "Half" not in (await zed.run("campaign list")).text
    await campaigns.clear_away(server.bot.database)
    assert await row_counts(database_url) == [2 * count for count in before]
    await campaigns.clear_away(server.bot.database, int(time.time()) + import_export.ABANDONED_AFTER)
    assert await row_counts(database_url) == before


async def test_a_refused_import_and_a_deleted_campaign_leave_no_row(gm, zed, file, database_url, monkeypatch):
    monkeypatch.setattr(bulk, "PAGE_ROWS", 3)
    before = await row_counts(database_url)
    assert "in use here" in refusal(await bring_in(gm, file))
    assert await row_counts(database_url) == before
    await bring_in(zed, file)
    await zed.click("Confirm", await zed.run("campaign delete"))
    assert (await row_counts(database_url), await campaign(gm)) == (before, file)


async def test_no_export_tells_the_order_of_a_deck(server, gm):
    await gm.run("character pregen", template="hacker")
    await gm.run("hand", character="Nyx")
    file, tops = await campaign(gm), set()
    (stock,) = (each["deck"]["stock"] for each in file["characters"])
    assert stock == sorted(stock)
    for zed in (far_gm(server) for _ in range(3)):
        await bring_in(zed, file)
        await zed.run("character transfer", character="Nyx", member=(player := zed.server.join("Pia")))
        await zed.run("fight start", enemies=GUARDS)
        await player.click("Lay top card")
        tops.add(re.search(r"\w+ \d+ face down", (await player.run("hand")).text)[0])
    assert len(tops) > 1


async def test_a_file_that_contradicts_itself_is_refused(zed, file):
    def check(file):
        return next(each["data"]["check"] for each in file["records"] if each["kind"] == "check")

    for spoil, words in (
        (lambda f: f["characters"][0]["sheet"].update(xp=99), "not what the log adds up to"),
        (lambda f: f["characters"][0]["sheet"].update(name="MIRA"), "Two characters"),
        (lambda f: f["deck"]["stock"].pop(0), "A deck"),
        (lambda f: f["deck"]["in_play"].append(f["deck"]["stock"].pop()), "A deck"),
        (
            lambda f: next(r for r in f["records"] if r["kind"] == "fight")["data"]["order"].append(1),
            "combatant",
        ),
        (lambda f: check(f).pop("faces"), "faces"),
        (lambda f: f["changes"].append(f["changes"][0]), "misnumbered"),
        (lambda f: f["entries"].pop(0), "belongs to no entry"),
        (lambda f: f["last_actions"].update({"1": {"kind": "nap"}}), "last_actions"),
        (lambda f: f.update(serial=1), "misnumbered"),
        (lambda f: f.update(format=99), "newer Starhand"),
        (lambda f: f.pop("campaign"), "/character import"),
    ):
        spoil(spoilt := copy.deepcopy(file))
        assert words in refusal(await bring_in(zed, spoilt))


async def test_a_flood_of_empty_rows_is_refused_briefly(gm, zed):
    for key, rows, words in (
        ("entries", 1_000_000, "2,000,000 JSON"),
        ("entries", 50_000, "entry 1, id"),
        ("clock", 200_000, "“clock” is missing"),
    ):
        said = refusal(await bring_in(zed, await campaign(gm) | {key: [{}] * rows}))
        assert words in said
        assert len(said) < 1_000


async def play_on(gm, file):
    """Use all that came in. A refusal is an answer; the simulated server fails on any other error."""
    for command in ("waiting", "log", "stats", "privacy export"):
        await gm.run(command)
    await gm.run("undo", entry=file["last_entry"] - 1)
    await gm.run("xp burn", character="Kade", use="reroll")
    for command in ("hand", "fight next", "session start", "fight end"):
        await gm.run(command)


async def test_a_damaged_file_is_refused_whole_or_imports_soundly(server, file):
    damaged = []

    @settings(max_examples=30)
    @given(st.data())
    def collect(data):
        damaged.append(copy.deepcopy(file))
        mutate(damaged[-1], data)

    await asyncio.to_thread(collect)
    accepted, zed = 0, far_gm(server)
    for each in damaged:
        if (await bring_in(zed, each, name="Main")).private:
            assert await zed.suggest("sheet", "character") == {}
        else:
            accepted += 1
            await play_on(zed, file)
            assert (await bring_in(zed, await campaign(zed), name="Later")).public
            zed = far_gm(server)
    assert 0 < accepted < len(damaged)
