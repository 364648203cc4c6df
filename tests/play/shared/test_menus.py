"""The commands in the menus of messages and members."""

from tests.play.table import refusal, seat


async def test_a_message_is_saved_as_a_note(gm, ana, ben):
    said = await ben.say(f"The code is *4711*,\nsays <@{gm.id}> @everyone")
    saved = await ana.menu("Save as note", said)
    assert "Note added\nThe code is *4711*, says @GM" in saved.public
    assert not saved.messages[0].pings
    assert "4711" in (await ben.run("recap")).text
    await ana.click("Undo")
    assert "4711" not in (await ben.run("note list")).text
    assert "no text" in refusal(await ana.menu("Save as note", await ben.say("\u200b")))


async def test_a_long_message_is_shortened_in_a_form(ana):
    assert (await ana.menu("Save as note", await ana.say("far " * 400))).form
    assert "A long way" in (await ana.fill(text="A long way")).public


async def test_a_private_message_of_the_bot_becomes_a_secret_note(gm, ana):
    (card,) = (await gm.run("objective add", name="The *mole*", secret=True)).messages
    saved = await gm.menu("Save as note", card)
    assert saved.private
    assert "Secret note added\nThe *mole* Objective" in saved.text
    assert "mole" not in (await ana.run("note list")).text


async def test_a_members_menu_opens_their_active_sheet(gm, ana, ben):
    await seat(gm, ana, "kade")
    await seat(gm, ana, "mira")
    shown = await ben.menu("Sheet", ana)
    assert shown.private
    assert shown.text == (await ben.run("sheet", character="Mira")).text
    assert "no character" in refusal(await ana.menu("Sheet", ben))
