"""Spanish as Discord meets it: a member's own language, the list of commands, and the limits on length."""

import pytest
from discord import Locale

from bot.simulator import checks
from cogs.help import help_messages
from cogs.ui import layout
from rules import text
from tests.fixtures.scenes import SCENES, Table
from tests.play.table import refusal, seat
from tests.release import posted

SWITCH = "Jugar esta campaña en Español"
PARTS = 4


async def test_help_follows_a_members_discord_and_only_a_gm_is_offered_the_switch(gm, ana, ben):
    ana.set_locale(Locale.latin_american_spanish)
    spanish, english = await ana.run("help"), await ben.run("help")
    assert ("personaje" in spanish.text, "personaje" in english.text) == (True, False)
    assert SWITCH not in spanish.buttons | (await gm.run("help")).buttons
    assert "Nothing is waiting" in (await ana.run("waiting")).text


async def test_a_gm_switches_the_campaign_from_help_with_one_tap(gm, ana):
    gm.set_locale(Locale.spain_spanish)
    page = await gm.run("help")
    assert "English → Español" in (await gm.click(SWITCH, page)).public
    assert "personaje" in (await ana.run("help")).text
    refusal(await gm.click(SWITCH, page))
    assert SWITCH not in (await gm.run("help")).buttons


def longest(part):
    """A command as Discord measures it: each field in the language in which it is longest."""
    words = {
        key: max([part[key], *(part.get(f"{key}_localizations") or {}).values()], key=len)
        for key in ("name", "description")
        if key in part
    }
    return part | words | {key: [*map(longest, part[key])] for key in ("options", "choices") if key in part}


async def test_commands_are_registered_with_spanish_descriptions_and_english_names(server):
    tree = server.bot.tree
    sent = [await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()]
    checks.tree([*map(longest, sent)])
    menus = {each["name"]: each["name_localizations"]["es-ES"] for each in sent if "description" not in each}
    assert menus == {"Save as note": "Guardar como nota", "Sheet": "Ficha"}
    for command in (each for each in sent if "description" in each):
        assert command["description_localizations"].keys() == {"es-ES", "es-419"}
        assert command["description_localizations"]["es-ES"] != command["description"]
        assert not command.get("name_localizations")


async def test_every_page_of_help_fits(gm):
    await gm.run("campaign settings", language="es")
    for topic in help_messages.TOPICS:
        pages = [await gm.run("help", topic=topic)]
        while "Siguiente" in pages[-1].buttons:
            pages.append(await gm.click("Siguiente", pages[-1]))
        assert not any(page.files for page in pages), topic


@pytest.mark.parametrize("part", range(PARTS))
async def test_no_button_menu_form_or_message_is_cut_short(monkeypatch, server, dice, part):
    steps, cut = [], set()

    def clip(words, length):
        cut.update([words] if len(words) > length else [])
        return text.clip(words, length)

    monkeypatch.setattr(layout, "clip", clip)
    server.watchers.append(steps.append)
    for name, play in list(SCENES.items())[part::PARTS]:
        if name != "language":
            here = server.neighbour()
            table = Table(here.join("DJ", gm=True), here.join("Ana"), here.join("Ben"), dice)
            await table.gm.run("campaign settings", language="es")
            dice.seed(1)
            await posted.make(*await play(table))
    assert cut == set()
    assert [step.deed for step in steps if "message.txt" in step.reply.files] == []


@pytest.mark.parametrize(
    ("stem", "numbers"), [("kade", "ND 12, 20 PV"), ("ozen", "physical 0, mental 1, 3 health")]
)
async def test_a_tracker_of_forty_with_the_longest_names_fits(gm, ana, stem, numbers):
    for each in range(20):
        await seat(gm, ana, stem, name="*_" * 31 + f"{each:02}", conditions=["_" * 30, "*" * 30])
    await gm.run("campaign settings", language="es")
    started = await gm.run("fight start", enemies=f"20 {'~|' * 32}, {numbers}")
    assert started.public.count("~|~|") >= 20
    assert not started.files
