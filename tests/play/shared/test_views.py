"""What the shared views do for any game, and in any language."""

import gettext
from dataclasses import replace

import pytest

from rules import games, language
from tests.play.table import refusal, seat


@pytest.fixture
def game_without_views():
    rbf = games.GAMES["rbf"]
    npcs = replace(rbf.npcs, kind=replace(rbf.npcs.kind, key="plain_npc"))
    game = replace(rbf, key="plain", title="Plain", npcs=npcs)
    games.register(game)
    yield
    games.unregister(game)


@pytest.mark.usefixtures("game_without_views")
async def test_a_game_without_views_gets_a_plain_sheet_and_only_end_turn(gm, ana):
    await seat(gm, ana, "kade", game="plain")
    sheet = await ana.run("sheet")
    assert "Plain" in sheet.text
    assert "Melee 3" in sheet.text
    assert sheet.text.count("Kade") == 1
    assert not sheet.buttons
    tracker = await gm.run("fight start", enemies="thug, TN 12, 20 HP, 8 damage")
    assert list(tracker.buttons) == ["End turn", "Numbers (GM)", "Repost", "End fight (GM)"]
    enemy_turn = await ana.click("End turn")
    assert "Thug’s turn" in enemy_turn.public
    assert "Defend" not in enemy_turn.buttons


class OneTerm(gettext.NullTranslations):
    def pgettext(self, context, message):
        return "Esgrima" if (context, message) == ("term", "Melee") else message


@pytest.mark.parametrize("typed", ["esgr", "mele"])
async def test_a_suggestion_is_translated_and_found_in_either_wording(gm, ana, typed):
    await seat(gm, ana, "kade")
    token = language.TRANSLATIONS.set(OneTerm())
    try:
        found = await ana.suggest("roll", "skill", typed)
    finally:
        language.TRANSLATIONS.reset(token)
    assert list(found) == ["Melee"]
    assert found["Melee"].startswith("Esgrima")


async def test_a_refused_form_comes_back_under_labels(gm, ana):
    await seat(gm, ana, "kade")
    await ana.run("character edit")
    reply = await ana.fill(name="Kade", goal="Find the wreck", portrait="not a link")
    assert "Goal Find the wreck" in refusal(reply)
