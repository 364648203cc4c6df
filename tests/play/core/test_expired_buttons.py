"""A button's id reads back as what was drawn. One that this release did not draw has expired."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from cogs.characters.sheet_commands import Choose
from cogs.faith.confrontation_commands import ApplyCardDamage
from cogs.sessions.session_commands import EndScene
from cogs.ui import routes
from tests.play.table import exported, refusal, seat
from tests.release.releases import BEFORE_2, read, these


def read_back(target):
    return routes.clicked(SimpleNamespace(data={"custom_id": target}))


@pytest.mark.parametrize(
    "click",
    [
        ApplyCardDamage(7),
        ApplyCardDamage(7, keep=True, holder=0),
        EndScene(True, None, -3, False),
        EndScene(False, "Urban", 3, True),
        Choose(1, "a:b#c%3A"),
    ],
)
def test_an_id_reads_back_as_it_was_drawn(click):
    assert read_back(routes.address(click, 1, copy=25)) == click


@these(BEFORE_2)
def test_no_button_of_an_earlier_release_is_read(release):
    assert {read_back(each["target"]) for each in read(release / "posted.json").values()} == {None}


@pytest.mark.parametrize(
    "form",
    [
        "sh:undo:{campaign}:{entry}:0",
        "sh:undo:0:{entry}",
        "sh:forgotten:{campaign}.{stamp}:{entry}",
        "sh:undo:{campaign}.{stamp}:{entry}:maybe",
    ],
)
async def test_an_expired_button_changes_nothing_and_offers_what_is_waiting(gm, ana, ben, form):
    await seat(gm, ana, "kade")
    hurt = await ana.run("damage", amount=2)
    await ben.run("heal", amount=1, character="Kade")
    before = await exported(ana)
    _, _, campaign, stamp, entry, _ = hurt.buttons["Undo"].replace(".", ":").split(":")
    target = form.format(campaign=campaign, stamp=stamp, entry=entry)
    button = {"type": 2, "style": 2, "label": "Undo", "custom_id": target}
    old = replace(hurt.messages[0], components=[{"type": 1, "components": [button]}])
    assert "expired" in refusal(await ana.click_late("Undo", old))
    assert await exported(ana) == before
    assert "Accept" in (await ana.click("What is waiting")).buttons
