"""Typing in Spanish, and campaigns in different languages."""

import asyncio

import pytest

from cogs.drawing.canvas import Canvas
from rules import language
from tests.play.backstage import table_of
from tests.play.fight import seat_kades
from tests.play.table import exported, refusal, seat


async def switch(gm, code):
    await gm.run("campaign settings", language=code)


@pytest.fixture(params=language.LANGUAGES)
async def party(request, gm, ana, ben):
    await seat_kades(gm, ana, ben)
    await switch(gm, request.param)
    return request.param


async def test_enemies_and_targets(gm, ana, ben, party):
    await gm.run("fight start", enemies="2 ladrones, ND 12, 20 PV, 8 de daño")
    for typed in ("ladrones", "los enemigos", "ladron 1 y Ladrón 2"):
        said = (await gm.run("damage", amount=1, character=typed)).public
        assert "Ladrón 1" in said
        assert "Ladrón 2" in said
    await gm.run("award xp", amount=2, character="el grupo")
    await gm.run("award xp", amount=1, character="Kade y Lark")
    assert [(await exported(each))["xp"] for each in (ana, ben)] == [3, 3]
    assert "0 → 5" in (await gm.run("award money", amount=5, character="el alijo")).public


async def test_a_condition_is_stored_in_english_and_stops_healing(gm, ana, party):
    await gm.run("damage", amount=3, character="Kade")
    await ana.run("condition add", condition="envenenada")
    refusal(await ana.run("condition add", condition="envenenado"))
    await gm.run("rest", hours=8)
    sheet = await exported(ana)
    assert (sheet["conditions"], sheet["hp"]) == (["poisoned"], 15)
    await ana.run("condition remove", condition="envenenada")
    assert (await exported(ana))["conditions"] == []


async def test_fields_and_purchases(gm, ana, party):
    for field, value in (
        ("PX", "50"),
        ("pv", "9"),
        ("dinero", "7"),
        ("percepcion", "5"),
        ("senda de magia", "basica"),
    ):
        reply = await gm.run("gm set", character="Kade", field=field, value=value)
        assert reply.public, reply.text
    refusal(await ana.run("xp spend", buy="Cuerpo a Cuerpo 5", reason="Práctica"))
    asked = await ana.run("xp spend", buy="Cuerpo a Cuerpo 4", reason="Práctica")
    await gm.click("Aprobar" if party == "es" else "Approve", asked)
    sheet = await exported(ana)
    assert sheet["skills"]["Perception"] == 5
    # The level of Melee adds 1 HP.
    assert (sheet["hp"], sheet["money"], sheet["skills"]["Melee"], sheet["paths"]["mage"]) == (10, 7, 4, 1)


@pytest.mark.parametrize("code", language.LANGUAGES)
async def test_a_typed_sheet(gm, ana, code):
    await seat(gm, gm, "kade")
    await switch(gm, code)
    typed = """Nombre: Iria
        Especie: humano
        Afinidad: Naturaleza
        Dios: ninguno
        Atributos: Constitucion 2
        Habilidades: Supervivencia 3, Mecánica 2
        Dinero: 40 creditos
        Objetos: Rifle (3 de daño, habilidad Combate a Distancia)
        Estados: herida"""
    reply = await gm.run("character import", file=("iria.txt", typed.encode()), owner=ana)
    await gm.click("Confirmar" if code == "es" else "Confirm", reply)
    sheet = await exported(ana)
    assert (sheet["species"], sheet["affinity"], sheet["money"]) == ("Human", "Wilderness", 40)
    assert (
        sheet["skills"]["Survival"],
        sheet["skills"]["Technical"],
        sheet["attributes"]["Constitution"],
    ) == (3, 2, 2)
    assert (sheet["items"], sheet["conditions"]) == (
        [{"name": "Rifle", "damage": 3, "skill": "Ballistic"}],
        ["wounded"],
    )


async def test_two_campaigns_served_at_once_never_mix(server, gm):
    other = server.neighbour().join("DJ", gm=True)
    for each in (gm, other):
        await seat(each, each, "kade")
    await switch(other, "es")
    for _ in range(3):
        english, spanish = [await each.run("roll", skill="sigilo") for each in (gm, other)]
        assert ("Stealth" in english.text, "Sigilo" in english.text) == (True, False)
        assert ("Stealth" in spanish.text, "Sigilo" in spanish.text) == (False, True)

    both = asyncio.Barrier(2)

    async def said(member):
        async with table_of(member):
            pass
        await both.wait()
        return language.term("Stealth")

    assert await asyncio.gather(said(gm), said(other)) == ["Stealth", "Sigilo"]


async def test_switching_changes_no_sheet_and_posted_buttons_still_work(gm, ana):
    await seat(gm, ana, "kade")
    before = await exported(ana)
    hit = await gm.run("damage", amount=3, character="Kade")
    hurt = await exported(ana)
    await switch(gm, "es")
    assert await exported(ana) == hurt != before
    assert "PV" in (await gm.click("Undo", hit)).public
    assert await exported(ana) == before


async def test_the_stash_is_named_in_the_campaigns_language(gm, ana):
    await seat(gm, ana, "kade")
    await switch(gm, "es")
    for _ in range(2):
        assert (await gm.run("award money", amount=5, character="alijo")).public.startswith("Alijo: ")
    assert (await gm.run("award item", name="Mapa", character="alijo")).public.startswith("Alijo: ")
    assert "Stash" not in (await gm.run("log")).text
    await switch(gm, "en")
    assert "Stash: " in (await gm.run("log")).text


def test_a_picture_shows_an_accented_letter_as_itself():
    def drawn(words):
        canvas = Canvas(60)
        canvas.write(100, 30, words)
        return canvas.png()

    # A font draws every letter that it lacks as the same box.
    assert len({drawn(words) for words in ("Comodín", "Comodin", "Comodón", "Comod\u4e00n")}) == 4


async def test_a_known_condition_is_translated_in_any_letter_case(gm, ana):
    await seat_kades(gm, ana)
    await switch(gm, "es")
    assert "nuevo estado: herido" in (await ana.run("condition add", condition="Wounded")).public
    await ana.run("condition add", condition="On Fire")
    assert (await exported(ana))["conditions"] == ["wounded", "On Fire"]


async def test_the_gm_is_named_with_an_article(gm, ana):
    await seat(gm, ana, "ozen")
    await switch(gm, "es")
    assert "Mano del DJ" in (await gm.run("hand")).text
    assert "contra el DJ" in (await ana.run("confront", skill="Hackeo", attribute="Conexión")).public


async def test_numbers_and_lists_are_written_as_in_spanish(gm, ana, ben):
    await seat(gm, ana, "kade", name="Harrok")
    await seat(gm, ben, "kade", name="Ilune")
    await switch(gm, "es")
    said = (await gm.run("award money", amount=10_000)).public
    assert ("Recompensa de 10.000" in said, "300 → 10.300" in said) == (True, True)
    assert "→ 12.500" in (await gm.run("gm set", character="Ilune", field="dinero", value="12.500")).public
    assert "$12.500" in (await ben.run("sheet")).text
    assert "Harrok e Ilune" in (await gm.run("session end")).text


async def test_suggestions_are_in_spanish(gm, ana):
    await seat(gm, ana, "ozen")
    assert "Close Quarters Combat" in (await ana.suggest("confront", "skill", "close"))["CQC"]
    await switch(gm, "es")
    assert (await ana.suggest("confront", "skill", "cuerpo"))["CQC"] == "Combate Cuerpo a Cuerpo · 0"
    assert (await ana.suggest("confront", "against", "DJ"))["GM"].startswith("DJ · ")
    assert (await gm.suggest("hand", "character", "DJ"))["GM"].startswith("DJ · ")


async def test_the_default_campaign_has_a_spanish_name(gm):
    await switch(gm, "es")
    assert (await gm.run("campaign list")).text.startswith("Principal · ")
    refusal(await gm.run("campaign create", name="principal"))
    for typed in ("Principal", "Main"):
        assert "¿Borrar Principal " in (await gm.run("campaign delete", name=typed)).text
