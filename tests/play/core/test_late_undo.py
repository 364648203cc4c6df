"""An undo leaves things as if its entry had never been, whatever has happened since."""

import sqlite3
from contextlib import closing

import pytest

from tests.play.table import entry, exported, refusal, seat
from tests.storage.scratch import POSTGRES

VEST = {"name": "Vest", "armour": 2}


async def play(gm, *moves):
    """Make some moves on the only character, and give their entries' numbers."""
    numbers = []
    for command, options in moves:
        named = {} if command in ("rest", "maintenance") else {"character": "party"}
        numbers.append(entry(await gm.run(command, **named | options)))
    return numbers


def hit(amount, **options):
    return "damage", {"amount": amount, **options}


def heal(amount):
    return "heal", {"amount": amount}


REST = "rest", {"hours": 24}


@pytest.mark.parametrize(
    ("moves", "hp", "conditions"),
    [
        ([hit(50), hit(3)], 15, []),
        ([hit(13), hit(5)], 13, []),
        ([hit(9), hit(12)], 6, []),
        ([hit(9), hit(18)], 0, ["wounded"]),
        ([hit(9), REST, hit(5)], 13, []),
        ([hit(2), heal(9), hit(4)], 14, []),
        ([hit(4), ("gm set", {"character": "Kade", "field": "hp", "value": "7"}), hit(1)], 6, []),
        ([hit(4), ("gm set", {"character": "Kade", "field": "hp", "value": "-2"})], 16, []),
        ([("condition add", {"condition": "poisoned"}), hit(9), REST], 18, []),
        ([("item add", {"character": "Kade", **VEST}), hit(5)], 13, []),
    ],
)
async def test_the_first_of_some_rbf_entries_is_undone_and_redone(gm, ana, moves, hp, conditions):
    await seat(gm, ana, "kade")
    first, *_later = await play(gm, *moves)
    before = await exported(ana)
    undo = await gm.run("undo", entry=first)
    kade = await exported(ana)
    assert (kade["hp"], kade["conditions"]) == (hp, conditions)
    await gm.run("undo", entry=entry(undo))
    assert await exported(ana) == before


async def test_several_are_undone_in_any_order(gm, ana):
    await seat(gm, ana, "kade")
    first, healing, second, idle = await play(gm, hit(10), heal(4), hit(12), heal(1))
    for number, hp in ((healing, 1), (first, 7), (idle, 6), (second, 18)):
        await gm.run("undo", entry=number)
        assert (await exported(ana))["hp"] == hp


async def test_healing_that_did_nothing_counts_once_an_earlier_one_is_undone(gm, ana):
    await seat(gm, ana, "kade")
    _hit, first, second = await play(gm, hit(5), heal(5), heal(5))
    assert "changed nothing" in refusal(await gm.run("undo", entry=second))
    assert "Stays the same" in (await gm.run("undo", entry=first)).public
    assert "HP 18 → 13" in (await gm.run("undo", entry=second)).public


@pytest.mark.parametrize(
    ("moves", "damage"),
    [
        ([hit(5), hit(1)], {"physical": 1, "neural": 0}),
        ([hit(1), hit(4), ("firstaid", {"character": "Ozen"})], {"physical": 4, "neural": 0}),
        (
            [hit(4, type="neural"), hit(1, type="neural"), ("maintenance", {"rounds": 2})],
            {"physical": 0, "neural": 0},
        ),
    ],
)
async def test_faith_counters_and_death_follow(gm, ana, moves, damage):
    await seat(gm, ana, "ozen")
    first, *_later = await play(gm, *moves)
    await gm.run("undo", entry=first)
    ozen = await exported(ana)
    assert ozen["damage"] == damage
    assert "dead" not in (await ana.run("party")).text


async def test_energy_that_was_spent_since_is_in_the_way(gm, ana):
    await seat(gm, ana, "mira")
    await ana.run("energy", change=-12)
    gain = entry(await ana.run("energy", change=5))
    spent = entry(await ana.run("energy", change=-4))
    assert f"/undo entry:{spent}" in refusal(await gm.run("undo", entry=gain))
    assert (await exported(ana))["energy"] == 1


async def test_a_gift_that_was_passed_on_is_not_doubled(gm, ana, ben):
    await seat(gm, ana, "kade", items=["Relic"])
    await seat(gm, ben, "mira")
    gift = entry(await ana.run("item give", item="Relic", to="Mira"))
    onward = entry(await ben.run("item give", item="Relic", to="Stash"))
    assert f"/undo entry:{onward}" in refusal(await gm.run("undo", entry=gift))
    assert not (await exported(ana))["items"]


async def test_neither_a_payment_nor_a_purchase_is_refunded_once_it_is_spent(gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ben, "mira")
    paid = entry(await ana.run("money", change=200, to="Mira"))
    bought = entry(await ben.run("item add", name="Lute", price=450))
    await ben.run("item give", item="Lute", to="Kade")
    for number in (paid, bought):
        assert "cannot be undone" in refusal(await gm.run("undo", entry=number))
    assert [(await exported(each))["money"] for each in (ana, ben)] == [100, 50]


async def test_xp_that_was_set_since_is_in_the_way(gm, ana):
    await seat(gm, ana, "kade")
    award = entry(await gm.run("award xp", amount=4))
    overruled = entry(await gm.run("gm set", character="Kade", field="xp", value="9"))
    assert f"entry {overruled}" in refusal(await gm.run("undo", entry=award))
    await gm.run("undo", entry=overruled)
    await gm.run("undo", entry=award)
    assert (await exported(ana))["xp"] == 0


async def test_a_second_bare_undo_goes_further_back(gm, ana):
    await seat(gm, ana, "kade")
    await ana.run("damage", amount=2)
    await ana.run("damage", amount=5)
    await ana.run("undo")
    second = await ana.run("undo")
    assert "HP 16 → 18" in second.public
    assert "nothing to undo" in refusal(await ana.run("undo"))
    assert "HP 18 → 16" in (await ana.click("Undo this undo", second)).public
    assert "HP 16 → 18" in (await ana.run("undo")).public


@pytest.mark.skipif(POSTGRES, reason="copies a SQLite file")
async def test_after_a_restore_only_the_buttons_of_lost_play_have_expired(server, gm, ana):
    await seat(gm, ana, "kade")
    kept = await gm.run("damage", amount=1, character="Kade")
    with (
        closing(sqlite3.connect(server.bot.database.file)) as live,
        closing(sqlite3.connect(":memory:")) as copy,
    ):
        live.backup(copy)
        lost = await gm.run("damage", amount=2, character="Kade")
        await server.restart()
        copy.backup(live)
    await server.restart()
    assert "expired" in refusal(await gm.click("Undo", lost))
    await gm.run("award xp", amount=7)
    await server.restart()
    await gm.run("award xp", amount=1)
    assert "expired" in refusal(await gm.click("Undo", lost))
    assert "Nothing is waiting" in (await gm.click("What is waiting")).text
    assert "HP 17 → 18" in (await gm.click("Undo", kept)).public
    assert (await exported(ana))["xp"] == 8


async def test_money_is_not_set_again_by_a_difference_after_an_earlier_undo(gm, ana):
    await seat(gm, ana, "kade")
    award = entry(await gm.run("award money", amount=50))
    overruled = entry(await gm.run("gm set", character="Kade", field="money", value="122"))
    unset = entry(await gm.run("undo", entry=overruled))
    taken_back = entry(await gm.run("undo", entry=award))
    assert f"entry {taken_back}" in refusal(await gm.run("undo", entry=unset))
    await gm.run("undo", entry=taken_back)
    await gm.run("undo", entry=unset)
    assert (await exported(ana))["money"] == 122


async def test_money_that_was_set_with_a_dollar_sign_is_in_the_way(gm, ana):
    await seat(gm, ana, "kade")
    award = entry(await gm.run("award money", amount=100))
    overruled = entry(await gm.run("gm set", character="Kade", field="money", value="$500"))
    assert f"entry {overruled}" in refusal(await gm.run("undo", entry=award))
