"""An action on very many characters is worked out without the lock, and is still all or nothing."""

from dataclasses import replace

import pytest

from bot.services.core.game_table import Caller
from bot.services.core.large import crowds
from bot.services.inventory import gear
from bot.services.sessions import awards
from bot.storage import json_text
from rules import limits
from rules.errors import RuleError
from tests.play.table import exported, seat
from tests.storage.game import assert_sound, contents


@pytest.fixture
async def crowd(monkeypatch, gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "ozen")
    monkeypatch.setattr(limits, "CROWD", 1)


async def test_it_is_announced_logged_and_undone_like_any_other(database_url, crowd, gm, ana, ben):
    assert "XP 0 → 3" in (await gm.run("award xp", amount=3)).public
    assert [(await exported(each))["xp"] for each in (ana, ben)] == [3, 3]
    await gm.run("undo")
    assert [(await exported(each))["xp"] for each in (ana, ben)] == [0, 0]
    assert "Session" in (await gm.run("session start")).public
    assert_sound(await contents(database_url))


@pytest.mark.parametrize("interruptions", [1, 3])
async def test_a_payment_made_meanwhile_is_never_lost(server, crowd, gm, ana, interruptions):
    tables, tries = server.bot.tables, []
    as_gm = Caller(server.guild.id, gm.id, manages_server=True)

    async def award(table):
        receipt = await awards.money(table, None, 100, None)
        if len(tries) < interruptions:
            async with tables.write(replace(as_gm, member_id=ana.id)) as other:
                await gear.money(other, None, -1, None, None)
        tries.append(receipt)

    if interruptions < 3:
        await crowds.from_snapshot(tables, as_gm, award)
    else:
        with pytest.raises(RuleError, match="Try again"):
            await crowds.from_snapshot(tables, as_gm, award)
    assert (await exported(ana))["money"] == {1: 399, 3: 297}[interruptions]


async def test_its_sheets_are_turned_into_text_before_it_takes_the_lock(monkeypatch, server, crowd, gm, ana):
    tables, write, to_json, steps = server.bot.tables, server.bot.tables.write, json_text.to_json, []

    def encode(value):
        if isinstance(value, dict) and {"xp", "skills"} <= value.keys():
            steps.append("sheet")
        return to_json(value)

    monkeypatch.setattr(json_text, "to_json", encode)
    monkeypatch.setattr(tables, "write", lambda caller: steps.append("lock") or write(caller))
    as_gm = Caller(server.guild.id, gm.id, manages_server=True)
    await crowds.from_snapshot(tables, as_gm, lambda table: awards.money(table, None, 100, None))
    assert steps == ["sheet", "sheet", "lock"]
    assert (await exported(ana))["money"] == 400
