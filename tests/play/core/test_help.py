import re

from cogs.help import help_messages
from tests.play.coverage import refused
from tests.play.table import every_page


async def test_a_newcomer_gets_from_help_to_a_roll_in_two_clicks(ana):
    assert (await ana.run("help")).private
    await ana.pick("pilot")
    assert "Rook rolls" in (await ana.click("Roll")).public


async def read(member, topic):
    reply = await member.pick(topic, menu="More help")
    pages = [reply.messages[0]]
    while "Next" in reply.buttons:
        reply = await member.click("Next")
        pages += reply.messages
    assert not any(page.files for page in pages)
    return "\n".join(page.text for page in pages)


async def test_the_command_list_is_the_tree(server, ana):
    await ana.run("help")
    listed = re.findall(r"^/([a-z ]+?) [A-Z]", await read(ana, "commands"), re.MULTILINE)
    assert sorted(listed) == sorted(ana.actor.available_commands(server.channel))


async def test_every_topic_can_be_read(ana):
    await ana.run("help")
    for topic in help_messages.TOPICS:
        assert len(await read(ana, topic)) > 200


async def test_each_games_rulings_are_a_topic_of_their_own(ana):
    rbf = await ana.run("help", topic="rbf-rulings")
    assert "Our rulings for RBF" in rbf.text
    assert "Our rulings for FAITH" not in await every_page(ana, rbf)
    assert "Our rulings for FAITH" in (await ana.run("help", topic="FAITH rulings")).text


async def test_a_topic_is_found_as_people_type_it(ana):
    assert "Fights" in (await ana.run("help", topic=" FIGHT")).text
    missed = await ana.run("help", topic="fihgts")
    assert refused(missed)
    assert "Did you mean fights?" in missed.text
    assert next(iter(await ana.suggest("help", "topic", "rul"))) == "rulings"


async def test_commands_features_and_rules_are_found_by_their_words(ana):
    for typed, wanted in {
        "stash": ["/stash ", "The stash\n", "What is left over", "/help topic:gear"],
        "NPC": ["/npc save ", "Our rulings for both games · Saved NPCs"],
        "/import": ["/character import ", "/campaign import "],
        "Focus": ["adds an advantage die", "Our rulings for RBF · Dice"],
        "open mind": ["1 more XP from party awards"],
        "bleeding-out": ["each action costs another counter"],
        "concentracion": ["adds an advantage die"],
    }.items():
        found = await every_page(ana, await ana.run("help", topic=typed))
        assert [each for each in wanted if each not in found] == [], found
        assert "jokers" not in found
    assert next(iter(await ana.suggest("help", "topic", "stash"))) == "stash"
    for nothing in ("*", "stash zebra", "x" * 300):
        assert refused(await ana.run("help", topic=nothing))


async def test_a_search_is_answered_in_spanish_whichever_language_it_is_typed_in(gm):
    await gm.run("campaign settings", language="es")
    for typed in ("Concentración", "Focus"):
        assert "añade un dado de ventaja" in (await gm.run("help", topic=typed)).text
    for typed in ("alijo", "stash"):
        assert "lo que es de todo el grupo" in (await gm.run("help", topic=typed)).text


async def test_every_command_and_option_is_described(server):
    for command in help_messages.commands(server.bot.tree):
        for each in (command, *command.parameters):
            assert len(each.description) > 4, command.qualified_name
            assert not each.description.endswith("…"), command.qualified_name
