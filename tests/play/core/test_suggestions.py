"""Autocomplete."""

from functools import partial

import pytest

from cogs import options
from cogs.help import help_messages
from tests.play.table import exported, seat

FIGHTING = ("fight", "attack", "defend", "call", "hand", "confront", "move")


@pytest.fixture(autouse=True)
async def _party(gm, ana, ben):
    await seat(gm, ben, "ozen")
    await seat(gm, ana, "kade", xp=4, conditions=["prone"])


def completed(server):
    """Each command and option with suggestions."""
    commands = (
        c for c in help_messages.commands(server.bot.tree) if c.qualified_name.split()[0] not in FIGHTING
    )
    return [(c.qualified_name, p.display_name) for c in commands for p in c.parameters if p.autocomplete]


async def test_every_option_suggests_something_fitting(server, gm):
    await gm.run("character pregen", template="pilot", name="Gone")
    await gm.click("Confirm", await gm.run("character delete"))
    await gm.run("character pregen", template="guard")
    await gm.run("item add", name="Visor", energy=1)
    await gm.run("condition add", condition="poisoned")
    await gm.run("npc save", name="Voss", stats="TN 14, 60 HP")
    await gm.run("encounter save", name="Ambush", enemies="Voss")
    await gm.run("homebrew item", name="Rope")
    await gm.run("macro save", name="Jab", skill="Melee")
    await gm.run("note add", text="Vesta")
    expected = {
        **dict.fromkeys(("item add name", "award item name", "homebrew item name"), "Rope"),
        "homebrew upgrade skill": "Hacking",
        "npc remove name": "Voss",
        **dict.fromkeys(("macro remove name", "macro save name", "action"), "Jab"),
        "macro save condition": "poisoned",
        "homebrew condition name": "cover",
        "defense": "Dodge",
        "target": "Kade",
        "encounter": "Ambush",
        "encounter remove name": "Ambush",
        **dict.fromkeys(("character", "to"), "Kade"),
        **dict.fromkeys(("item", "device"), "Visor"),
        **dict.fromkeys(("homebrew talent name", "after"), "Art Expert"),
        **dict.fromkeys(("campaign link name", "campaign delete name"), "Main"),
        **dict.fromkeys(("skill", "homebrew remove name"), "Computers"),
        "award skill skill": "Hacking",
        "character restore character": "Gone",
        "attribute": "Link",
        "weapon": "Service carbine",
        "note": "Vesta",
        "buy": "Shoot 4",
        "condition": "poisoned",
        "field": "xp",
        "god": "Hexia",
        "talent": "Shoot Expert",
        "template": "pilot",
        "topic": "rulings",
    }
    for command, option in completed(server):
        wanted = expected.get(f"{command} {option}") or expected[option]
        whose = {"character": "Ozen"} if option == "attribute" else {}
        assert wanted in await gm.suggest(command, option, **whose), (command, option)


async def test_no_option_fails_for_a_newcomer_or_on_odd_text(server):
    newcomer = server.neighbour().join("Zed")
    for command, option in completed(server):
        assert "Kade" not in await newcomer.suggest(command, option)
        assert len(await newcomer.suggest(command, option, "`@" * 300)) <= 1, (command, option)


async def test_a_characters_own_skills_come_first_with_their_levels(ana):
    skills = await ana.suggest("roll", "skill")
    assert {*list(skills)[:2]} == {"Melee", "Computers"}
    assert "3" in skills["Melee"]
    assert next(iter(await ana.suggest("roll", "skill", "med"))) == "Medicine"
    assert next(iter(await ana.suggest("roll", "skill", "meele"))) == "Melee"
    assert next(iter(await ana.suggest("roll", "skill", "2d6+1"))) == "2d6+1"
    assert "5" in (await ana.suggest("roll", "skill", character="Ozen"))["Hacking"]


async def test_a_label_sent_back_whole_is_understood(ana):
    label = (await ana.suggest("roll", "skill"))["Melee"]
    assert "+ 3 Melee" in (await ana.run("roll", skill=label)).public
    label = (await ana.suggest("xp spend", "buy"))["Melee 4"]
    assert "Melee 4" in (await ana.run("xp spend", buy=label, reason="Drill")).public


async def test_purchases_show_prices_and_only_what_is_allowed(ana, ben):
    offers = await ana.suggest("xp spend", "buy")
    assert "4 XP" in offers["Melee 4"]
    assert "Cryomancy 1" not in await ana.suggest("xp spend", "buy", "cryo")
    assert "20 XP" in (await ana.suggest("xp spend", "buy", "path"))["New Path: Core Mage"]
    faith = await ben.suggest("xp spend", "buy")
    assert ("4 XP" in faith["Mind 3"], "Link 4" in faith) == (True, False)


async def test_a_player_is_offered_only_what_they_can_change(gm, ana):
    assert list(await ana.suggest("energy", "character")) == ["Kade"]
    assert list(await ana.suggest("damage", "character")) == ["Kade", "Ozen", "party"]
    assert list(await ana.suggest("sheet", "character")) == ["Kade", "Ozen"]
    assert list(await ana.suggest("condition remove", "condition")) == ["prone"]
    assert await ana.suggest("gm set", "field", character="Kade") == {}
    assert "Mind" in await gm.suggest("gm set", "field", "mi", character="Ozen")


async def test_every_label_of_every_option_means_its_value(server, gm, cy, monkeypatch):
    await seat(gm, cy, "mira", name="Kade · RBF")
    await gm.run("character pregen", template="guard")
    for character in ("Kade", "Ozen"):
        await gm.run(
            "item add", character=character, name="Gun · Mk 2", damage=2, energy=1, note="long " * 30
        )
    await gm.run("condition add", character="Kade", condition="cursed · badly")
    await gm.run("fight start", game="rbf", enemies="2 thugs, TN 12, 20 HP")
    autocomplete, read = options.Suggested.autocomplete, {}

    async def sending_labels_back(self, interaction, typed):
        choices = await autocomplete(self, interaction, typed)
        for each in choices:
            interaction.extras.clear()
            read[each.name] = await self.transform(interaction, each.name)
        return choices

    monkeypatch.setattr(options, "_LABEL_DEADLINE", 60)
    labels = set()
    for command in help_messages.commands(server.bot.tree):
        for option in (each for each in command.parameters if each.autocomplete):
            parameter = command._params[option.name]
            monkeypatch.setattr(
                parameter, "autocomplete", partial(sending_labels_back, parameter._annotation)
            )
            takes_character = option.name != "character" and command.get_parameter("character")
            offered = {}
            for filled in [{"character": "Kade"}, {"character": "Ozen"}] if takes_character else [{}]:
                found = await gm.suggest(command.qualified_name, option.display_name, **filled)
                assert [read[label] for label in found.values()] == list(found), command.qualified_name
                offered |= found
            labels |= set(offered.values())
    assert {"Kade", "Kade · RBF · RBF", "cursed · badly", "GM · the GM's own hand"} <= labels
    assert any(label.startswith("Gun · Mk 2 · ") and label.endswith("…") for label in labels)


async def test_a_label_means_its_value_where_any_text_is_allowed(ana):
    dice_label = (await ana.suggest("roll", "skill", "plain"))["2d8"]
    rolled = (await ana.run("roll", skill=dice_label)).public
    assert "2d8" in rolled
    await ana.run("condition add", condition=(await ana.suggest("condition add", "condition"))["exhausted"])
    await ana.run("condition add", condition="poisoned · spider")
    assert (await exported(ana))["conditions"] == ["prone", "exhausted", "poisoned · spider"]


async def test_a_faith_skill_is_suggested_by_its_full_name(ben):
    for typed, skill in {"close q": "CQC", "Extravehicular": "EVA", "Athletics": "Athletic"}.items():
        assert next(iter(await ben.suggest("roll", "skill", typed))) == skill
