import json
from dataclasses import replace

import pytest

from bot.services.admin import campaigns, import_export
from bot.services.core import roster
from bot.services.faith import awards as faith_awards
from bot.services.faith import clock as faith_clock
from bot.services.faith import milestones
from bot.services.play import approvals, awards, builder, characters, clock, fights, gear, health, overruling
from bot.services.play.builder import Behind
from rules import homebrew
from rules.purchase import Wish
from rules.sheet import Hit
from tests.rules.samples import SHEETS, refused
from tests.services.club import ANN, BEN, CY, FAR_GM, GM, at


async def test_a_legal_start_joins_at_once_and_another_waits_for_a_gm(club):
    kade, mira = [
        await club.do(ANN, characters.import_file, (SHEETS / f"{n}.json").read_bytes(), None)
        for n in ("kade", "mira")
    ]
    assert (await club.look(ANN, roster.active)).name == kade.character.name
    with refused("Only a GM"):
        await club.do(ANN, approvals.decide_application, mira.number, approve=True)
    for _ in range(2):
        await club.do(GM, approvals.decide_application, mira.number, approve=True)
    assert [each.name for each in await club.look(ANN, roster.party)] == ["Kade", "Mira"]
    assert (await club.look(ANN, roster.active)).name == "Mira"


async def test_a_name_is_found_as_typed_and_never_doubled(party):
    await party.do(ANN, characters.pregen, "Guard", " O'Neil ")
    assert (await party.who("o’neil")).name == "O'Neil"
    with refused("already a character"):
        await party.do(BEN, characters.pregen, "guard", "O’NEIL")
    with refused("already a character"):
        await party.do(ANN, edit, {"name": "mira"})
    copies = [await party.do(member, characters.pregen, "heir", None) for member in (ANN, BEN)]
    assert [each.character.name for each in copies] == ["Juno", "Juno 2"]


async def edit(table, values):
    return await characters.edit(table, await characters.editable(table, None), values)


async def test_the_party_is_the_living_and_unretired(party):
    await party.do(CY, characters.retire, None)
    await party.set("Ozen", "dead", "yes")
    assert [line.name for line in (await party.do(GM, awards.money, None, 5, None)).lines] == ["Kade"]
    await party.do(CY, characters.use, "mira")
    assert len(await party.look(GM, roster.party)) == 2


@pytest.mark.parametrize(
    ("service", "args"),
    [
        (awards.xp, (None, 1, None)),
        (faith_awards.skill, ("Ozen", "EVA", None)),
        (overruling.overrule, ("Kade", "xp", "9", None)),
        (overruling.configure, ({"approval": False},)),
        (health.rest, (None, 8, False)),
        (faith_clock.maintenance, (1,)),
        (fights.start, ("rbf", None)),
        (milestones.begin, ()),
        (import_export.export, ()),
        (campaigns.delete, ()),
        (health.damage, ("Mira", Hit(1))),
        (gear.money, ("Mira", 5, "Kade", None)),
        (characters.transfer, ("Mira", ANN.member_id)),
    ],
)
async def test_a_player_changes_only_their_own(party, service, args):
    with refused("Only .*a GM"):
        await party.do(ANN, service, *args)


async def test_a_set_gm_role_replaces_the_named_one(party):
    await party.do(GM, overruling.configure, {"gm_role": 8})
    with refused("the campaign's GM role"):
        await party.set("Kade", "xp", 1)
    for member in (replace(ANN, roles={8: "Keeper"}), replace(BEN, manages_server=True)):
        await party.do(member, awards.xp, "Kade", 1, None)
    assert (await party.sheet("Kade")).xp == 2


async def test_a_thread_follows_its_channels_campaign_and_nothing_crosses_servers(party):
    await party.do(GM, campaigns.create, "Side", 30)
    seen = [await party.look(who, characters.party) for who in (ANN, replace(ANN, places=(31, 30)), FAR_GM)]
    assert [(each.campaign, len(each.characters)) for each in seen] == [("Main", 3), ("Side", 0), ("Main", 0)]
    with refused("campaign was deleted"):
        await party.look(
            replace(FAR_GM, campaign_id=(await party.who("Kade")).row.campaign_id), characters.party
        )


async def test_xp_is_checked_and_charged_on_approval_once(party):
    await party.set("Kade", "xp", 5)
    elite, melee = [
        (await party.do(ANN, approvals.spend, None, Wish(n), "Drill")).request.number
        for n in ("Melee Elite", "melee")
    ]
    assert (await party.sheet("Kade")).xp == 5
    for _ in range(2):
        await party.do(GM, approvals.decide_purchase, elite, approve=True)
    with refused("Kade has 0"):
        await party.do(GM, approvals.decide_purchase, melee, approve=True)
    await party.set("Kade", "xp", 4)
    await party.do(GM, approvals.decide_purchase, melee, approve=True)
    kade = await party.sheet("Kade")
    assert (kade.xp, kade.hp, kade.movement) == (0, 23, 7)


async def test_a_request_never_buys_more_than_was_asked(party):
    await party.set("Kade", "xp", 9)
    request = (await party.do(ANN, approvals.spend, None, Wish("Melee"), "Drill")).request
    await party.do(GM, overruling.configure, {"approval": False})
    await party.do(ANN, approvals.spend, None, Wish("Melee"), "Drill")
    with refused("would now buy Melee 5"):
        await party.do(GM, approvals.decide_purchase, request.number, approve=True)


async def test_a_milestone_follows_the_nominations_and_is_awarded_once(party):
    [board] = await party.do(GM, milestones.begin)
    place = board.record.number, (await party.who("Ozen")).number
    for member, skill in ((ANN, "CQC"), (ANN, "EVA"), (CY, "eva")):
        await party.do(member, milestones.nominate, *place, skill, "The spacewalk")
    votes = (await party.do(GM, milestones.ballot, *place, as_gm=True)).skills
    assert (next(iter(votes)), votes["EVA"], votes["CQC"]) == ("EVA", 2, 0)
    await party.do(GM, milestones.award, *place, "EVA", 2)
    with refused("has had"):
        await party.do(GM, milestones.award, *place, "EVA", 2)
    ozen = await party.sheet("Ozen")
    assert (ozen.level("EVA"), ozen.xp) == (2, 2)


async def test_homebrew_reaches_sheets_that_have_it_and_its_removal_breaks_none(party):
    await party.do(
        GM, overruling.brew, lambda house: homebrew.set_talent(house, "melee expert", {"health": 4})
    )
    removals = [await party.do(GM, overruling.unbrew, "Melee Expert") for _ in range(2)]
    assert [each.lines[-1].changes for each in removals] == [("drops Melee Expert",), ("hides Melee Expert",)]
    file = await party.look(ANN, characters.export, None)
    arrived = await party.do(FAR_GM, characters.import_file, json.dumps(file).encode(), None)
    assert (arrived.character.sheet, file["hp"]) == (await party.sheet("Kade"), 18)


async def test_gear_is_paid_for_and_changes_hands(party):
    await party.do(ANN, gear.add, None, {"name": "Flare", "price": 20, "quantity": 3}, True)
    with refused("pay:False"):
        await party.do(ANN, gear.add, None, {"name": "Ship", "price": 999}, True)
    with refused("only 3 carried"):
        await party.do(ANN, gear.give, None, "flare", "mira", 4)
    given = await party.do(ANN, gear.give, None, "flare", "mira", 2)
    assert [line.changes for line in given.lines] == [("Flare ×3 → ×1",), ("gains Flare (×2, price 20)",)]
    await party.do(ANN, gear.money, None, 40, "Mira", None)
    sheets = [await party.sheet(name) for name in ("Kade", "Mira")]
    assert [(each.money, each.items[-1].quantity) for each in sheets] == [(200, 1), (340, 2)]


async def test_a_scenes_end_waits_for_the_gm_to_confirm_exactly_those_deaths(party):
    await party.do(BEN, characters.pregen, "hacker", None)
    await party.set("Ozen", "physical counters", 5)
    warned = await party.do(GM, clock.next_scene, None, session=False)
    await party.set("Nyx", "physical counters", 5)
    warned = await party.do(GM, clock.next_scene, None, session=False, confirmed=warned.token)
    assert (warned.names, (await party.sheet("Ozen")).state) == (["Ozen", "Nyx"], "bleeding_out")
    await party.do(GM, clock.next_scene, None, session=False, confirmed=warned.token)
    assert (await party.sheet("Ozen")).state == "dead"
    with refused("already ended"):
        await party.do(GM, clock.next_scene, None, session=False, confirmed=warned.token)


@pytest.mark.parametrize("game", ["rbf", "faith"])
async def test_a_draft_goes_back_resumes_and_finishes(club, game):
    first = await club.do(ANN, builder.start, game, "Vex")
    screen = await club.do(ANN, builder.pick, *at(first.draft), "species", ["Human"])
    with pytest.raises(Behind):
        await club.do(ANN, builder.pick, *at(first.draft), "species", ["Human"])
    with refused("someone else's"):
        await club.do(BEN, builder.back, *at(screen.draft))
    assert (await club.do(ANN, builder.back, *at(screen.draft))).step == first.step
    while not (screen := await club.do(ANN, builder.start, game, None)).step.last:
        menu = screen.step.menus[0]
        await club.do(ANN, builder.pick, *at(screen.draft), menu.key, list(menu.options)[: menu.most])
    assert (await club.do(ANN, builder.finish, *at(screen.draft))).character.sheet == screen.sheet
    assert (await club.do(ANN, builder.start, game, None)).step == first.step
