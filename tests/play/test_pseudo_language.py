"""Every word that members read goes through the catalogue. Help's articles are translated as whole files."""

from contextlib import closing
from random import Random

import pytest
from discord import app_commands

from bot.simulator.server import simulate
from tests.fixtures.scenes import SCENES, Table, press
from tests.play.coverage import refused
from tests.play.fight import GUARDS, THUGS
from tests.play.pseudo import Listener
from tests.play.random_table.players import Players
from tests.play.random_table.table import Table as RandomTable
from tests.play.table import seat, sheet_file
from tests.release import posted

PARTS = 4
ARTICLES = {"/help", "/privacy policy"}


@pytest.fixture
def listener(monkeypatch, server):
    listener = Listener(monkeypatch)
    listener.listen(server)
    return listener


@pytest.mark.parametrize("part", range(PARTS))
async def test_every_button_and_its_answer(server, dice, listener, part):
    for name, play in list(SCENES.items())[part::PARTS]:
        if not name.startswith(("help", "language")):
            listener.listen(here := server.neighbour())
            dice.seed(1)
            move = await play(Table(here.join("GM", gm=True), here.join("Ana"), here.join("Ben"), dice))
            await posted.make(*move)
    listener.assert_no_english()


@pytest.mark.parametrize("game", ["rbf", "faith"])
async def test_random_play_with_its_refusals(monkeypatch, sqlite_url, game):
    async with simulate(sqlite_url, Random(5)) as server:
        (listener := Listener(monkeypatch)).listen(server)
        await (table := RandomTable(server, 5, [game] * 3)).begin()
        with closing(table.inside):
            await (players := Players(table, without={each[1:] for each in ARTICLES})).sit_down()
            while table.moves < 100:
                await players.move()
    listener.assert_no_english()


async def rbf_commands(gm, ana, ben):
    await seat(gm, ana, "kade", xp=9)
    await ben.run("character import", file=sheet_file("mira", xp=0))
    await seat(gm, ben, "mira", name="Tavi")
    await gm.run("session start", signup=True)
    await ana.run("session join")
    await ben.run("session join")
    await ben.run("energy", change=-2)
    await ana.run("roll", skill="Dodge")
    await ana.run("xp burn", use="plus_one")
    await ana.run("xp spend", buy="Stealth", reason="Zzz")
    await ana.run("odds", skill="Melee", tn=14, advantage=1)
    await ana.run("character use", character="Kade")
    await ana.run("character edit", concept="Zzz")
    await ana.run("condition add", condition="wounded", rounds=2, bonus=-1, disadvantage=1)
    await ana.run("damage", amount=9)
    await ana.run("heal", amount=1)
    await gm.run("award money", amount=101, split=True)
    await gm.run("award item", name="Zither", character="Stash")
    await gm.run("homebrew item", name="Zorb", price=5, damage=3, skill="Melee")
    await gm.run("homebrew skill", name="Zazen", category="Social")
    await gm.run("homebrew talent", name="Zeal", skill="Melee", level=1, health=2, bonus=1)
    await ana.run("item add", name="Zorb")
    await ana.run("item edit", item="Zorb", note="Zzz")
    await ana.run("macro save", name="Zap", skill="Melee", weapon="Zorb", bonus=1, advantage=1)
    await gm.run("homebrew condition", name="Zonked", bonus=1, on="attackers", until="used")
    await ana.run("macro save", name="Zen", target="self", condition="Zonked", rounds=2, uses=1, per="rest")
    await ana.run("use", action="Zen")
    await gm.run("npc save", name="Voss", stats="TN 14, 60 HP, 9 damage", ally=True)
    await gm.run("encounter save", name="Raid", enemies=THUGS)
    await ana.run("note add", text="Zzz")
    await gm.run("fight start", enemies="Raid")
    await gm.run("fight add", enemies="Voss")
    await ana.run("attack", target="Thug 1", weapon="Zorb")
    await ana.run("defend", attacker="Thug 2")
    await gm.run("map", size="12x8", walls="F1:F3", cover="C2", start="B4")
    await ana.run("move", to="cover")
    await ana.run("move", to="Thug 1")
    await ana.run("attack", target="Thug 1", weapon="Zorb")
    await gm.run("map", size="9x8")
    await gm.run("map")
    await gm.run("call", skill="Dodge", tn=12)
    await gm.run("fight move", character="Tavi", position=1)
    await gm.run("fight remove", character="Thug 3")
    for command in ("fight next", "fight show", "waiting", "fight end", "npc list", "encounter list"):
        await gm.run(command)
    for command in ("sheet", "party", "stats", "stash", "macro list", "note list", "homebrew list"):
        await ana.run(command)
    await ana.run("condition remove", condition="wounded")
    await gm.run("rest", hours=8)
    await ana.run("money", change=3, to="Stash")
    await ana.run("item give", item="Zorb", to="Tavi")
    await ben.run("item remove", item="Zorb")
    await gm.run("gm set", character="Kade", field="xp", value="7")
    await gm.run("award xp", amount=2)
    await gm.run("undo")
    await gm.run("objective add", name="Zig", count=2)
    await gm.run("objective list")
    await ben.run("session leave")
    for command in ("session end", "recap", "log"):
        await gm.run(command)
    await ana.run("macro remove", name="Zap")
    await ana.run("note remove", note="Zzz")
    await gm.run("encounter remove", name="Raid")
    await gm.run("npc remove", name="Voss")
    (workbook,) = (await gm.run("homebrew export")).files.items()
    await gm.run("homebrew remove", name="Zazen")
    await gm.run("homebrew import", file=workbook)


async def faith_commands(gm, ana, ben):
    await seat(gm, ana, "ozen", xp=9)
    await ben.run("character pregen", template="hacker", name="Pell")
    await gm.run("homebrew upgrade", name="Zing", kind="bio", cost=1, skill="Hacking", bonus=1, armour=1)
    await gm.run("scene next", ambience="Space")
    await gm.run("scene ambience", ambience="Urban")
    await ana.run("hand")
    await gm.run("damage", amount=5, character="Pell")
    await gm.run("firstaid", character="Pell")
    await ana.run("act")
    await gm.run("maintenance")
    await gm.run("award skill", skill="Piloting", character="Ozen")
    await gm.run("award milestone")
    await gm.run("fight start", enemies=GUARDS)
    await ana.run("confront", skill="Hacking", attribute="Link", against="Guard 1", bonus=1, damage=2)
    for command in ("sheet", "party", "homebrew list", "waiting", "recap", "log"):
        await ana.run(command)


async def housekeeping_commands(gm, ana, ben):
    await ana.run("character paste")
    await ana.run("character create", game="rbf")
    await ana.run("character export", character="Kade")
    await gm.run("character transfer", character="Tavi", member=ana)
    await ana.run("character retire", character="Tavi")
    await ana.run("character delete", character="Kade")
    await press(ana, "delete")
    await ana.run("character restore", character="Kade")
    await gm.run("campaign settings")
    await gm.run("campaign check")
    await gm.run("campaign settings", pace="post", approval=True, base_dice="3d6")
    (file,) = (await gm.run("campaign export")).files.items()
    await gm.run("campaign import", file=file, name="Zenith")
    await gm.run("campaign list")
    await gm.run("campaign delete", name="Zenith")
    await ben.run("privacy export")
    await ben.run("privacy erase")
    await gm.run("campaign create", name="Side")
    await gm.run("campaign link", name="Side")


async def test_every_command(server, listener, gm, ana, ben):
    steps = []
    server.watchers.append(steps.append)
    for commands in (rbf_commands, housekeeping_commands, faith_commands):
        await commands(gm, ana, ben)
    refusals = [f"{step.deed}: {step.reply.text}" for step in steps if refused(step.reply)]
    assert not refusals, "\n".join(refusals)
    listener.assert_no_english()
    every = {
        f"/{c.qualified_name}" for c in server.bot.tree.walk_commands() if isinstance(c, app_commands.Command)
    }
    assert every - {step.target for step in steps} == ARTICLES
