"""Things asked for at the wrong time, twice, or past what there is."""

import pytest

from tests.play.fight import THUGS
from tests.play.gm import overrule
from tests.play.table import exported, refusal, seat

pytestmark = pytest.mark.usefixtures("mixed_party")


async def test_a_fight_is_in_one_game(gm):
    await gm.run("fight start", game="rbf")
    assert "This fight is in RBF" in refusal(await gm.run("fight add", character="Ozen"))


async def test_an_award_passes_over_the_dead_and_the_retired(gm, cy):
    await cy.run("character retire")
    await overrule(gm, "Ozen", "dead", "yes")
    await gm.run("award money", amount=5)
    assert [(await exported(gm, name))["money"] for name in ("Kade", "Mira")] == [305, 300]
    assert "Ozen" not in (await gm.run("award xp", amount=1)).public


async def test_a_request_never_buys_more_than_was_asked(gm, ana):
    await overrule(gm, "Kade", "xp", 9)
    request = await ana.run("xp spend", buy="Melee", reason="Drill")
    await gm.run("xp spend", buy="Melee", reason="Drill", character="Kade")
    now = gm.server.message(gm.channel.id, request.messages[0].id)
    assert ("would now buy Melee 5" in now.text, [*now.buttons]) == (True, ["Decline"])
    assert "would now buy Melee 5" in refusal(await gm.click_late("Approve", request.messages[0]))


async def test_nobody_buys_or_gives_more_than_they_have(ana):
    await ana.run("item add", name="Flare", price=20, quantity=3)
    assert "pay:False" in refusal(await ana.run("item add", name="Ship", price=999))
    assert "only 3 carried" in refusal(await ana.run("item give", item="flare", to="mira", quantity=4))
    assert "Flare ×3 → ×1" in (await ana.run("item give", item="flare", to="mira", quantity=2)).public
    assert [*await ana.suggest("item give", "to")][:2] == ["Ozen", "Mira"]


async def test_a_scenes_end_waits_for_the_gm_to_confirm_exactly_those_deaths(gm, ben):
    await ben.run("character pregen", template="hacker")
    await overrule(gm, "Ozen", "physical counters", 5)
    warned = await gm.run("scene next")
    await overrule(gm, "Nyx", "physical counters", 5)
    again = await gm.click("Confirm", warned)
    assert all(name in again.text for name in ("Ozen", "Nyx"))
    assert (await exported(gm, "Ozen"))["derived"]["state"] == "bleeding_out"
    await gm.click("Confirm", again)
    assert (await exported(gm, "Ozen"))["derived"]["state"] == "dead"
    assert "already ended" in refusal(await gm.click_late("Confirm", again.messages[-1]))


async def test_a_listed_talent_is_changed_then_restored_then_hidden_and_its_sheets_still_move(
    server, gm, ana
):
    await gm.run("homebrew talent", name="melee expert", health=4)
    assert "drops Melee Expert" in (await gm.run("homebrew remove", name="Melee Expert")).public
    assert "hides Melee Expert" in (await gm.run("homebrew remove", name="Melee Expert")).public
    (file,) = (await ana.run("character export")).files.items()
    there = server.neighbour().join("Zed", gm=True)
    await there.run("character import", file=file)
    assert await exported(there) == await exported(ana)


async def test_each_clock_gives_back_its_own_features(gm, ana):
    await seat(gm, ana, "kade", name="Vex", paths={"fighter": 3, "professional": 2})

    async def still_used_after(command, **options):
        for feature, skill in (("focus", "Art"), ("resolute_technique", "Dodge"), ("nine_lives", "Dodge")):
            await ana.run("roll", skill=skill, feature=feature, character="Vex")
        await gm.run(command, **options)
        return {*(await exported(ana, "Vex")).get("used", ())}

    assert await still_used_after("scene next") == {"nine_lives"}
    assert await still_used_after("session start") == set()
    assert await still_used_after("fight start", game="rbf", enemies=THUGS) == {"focus", "nine_lives"}
    assert await still_used_after("scene next") == {"resolute_technique", "nine_lives"}
