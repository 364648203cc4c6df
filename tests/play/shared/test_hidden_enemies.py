"""Enemies that only a GM knows of, and saved NPCs with few numbers or none."""

import re

import pytest

from cogs.help import help_messages
from tests.play.cards import seat_ozens
from tests.play.fight import GUARDS, THUGS, enemy_hp, rows, seat_kades, tracker, turn
from tests.play.table import entry, refusal

SNIPER = "hidden sniper, TN 14, 10 HP, 6 damage"
SEEN = ["Kade", "Thug 1", "Thug 2", "Thug 3"]


@pytest.fixture
async def ambush(gm, ana):
    await seat_kades(gm, ana)
    return await gm.run("fight start", enemies=f"{THUGS}; {SNIPER}")


async def all_that_is_seen(gm, ana, hidden, more):
    """Play a little, and give every word that the player can find."""
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies=hidden + THUGS)
    if more:
        assert (await gm.run("fight add", enemies=more)).private
    await gm.run("fight add", enemies="2 thugs, TN 12, 20 HP")
    await gm.run("damage", amount=1, character="enemies")
    await gm.run("damage", amount=1, character="thugs")
    for _ in range(6):
        await gm.click("End turn")
    for name in ("Sniper", "Snipe", "Thug 6"):
        await ana.run("attack", target=name)
    await ana.run("character edit", name="Sniper")
    await ana.click("GM tools")
    offered = [await ana.suggest("attack", "target"), await ana.suggest("damage", "character")]
    for command in ("waiting", "party", "log"):
        await ana.run(command)
    await gm.run("fight end")
    await ana.run("recap")
    own = b"".join((await ana.run("privacy export")).files.values())
    assert b"Marksman" not in own
    return offered, [each.text for each in ana.seen]


async def test_a_player_sees_the_same_whether_or_not_anyone_is_hidden(server, gm, ana):
    plain = await all_that_is_seen(gm, ana, "", "")
    other = server.neighbour()
    hidden = f"{SNIPER}; 2 hidden thugs, TN 12, 20 HP; "
    more = "marksman (hidden), TN 9, 4 HP"
    assert await all_that_is_seen(gm.visit(other, gm=True), ana.visit(other), hidden, more) == plain


async def test_one_click_reveals_and_an_undo_hides_again(ambush, gm, ana):
    assert list(rows(ana)) == SEEN
    numbers = await gm.click("GM tools")
    assert "Sniper HP 10, Max HP 10, TN 14" in numbers.text
    revealed = await gm.click("Reveal", numbers)
    assert "Out of hiding\nSniper" in revealed.public
    assert list(rows(ana)) == [*SEEN, "Sniper"]
    assert "changed since" in refusal(await gm.click_late("Reveal", numbers.messages[1]))
    await gm.run("undo")
    assert list(rows(ana)) == SEEN
    await gm.click("Reveal", await gm.click("GM tools"))
    assert await enemy_hp(gm, "Sniper") == 10


async def test_one_of_a_group_does_not_tell_of_the_others_and_each_keeps_a_square(gm, ana):
    await seat_kades(gm, ana)
    await gm.run("encounter save", name="Roof", enemies="3 hidden snipers, TN 14, 10 HP at F2:H2")
    await gm.run("fight start", enemies="Roof")
    await gm.run("map", size="10x8")
    assert "F2" not in tracker(ana).text
    await gm.click("Reveal one")
    assert list(rows(ana)) == ["Kade", "Sniper"]
    await gm.click("Reveal")
    squares = {name: re.search(r"[A-Z]\d", row)[0] for name, row in rows(ana).items() if name != "Kade"}
    assert squares == {"Sniper": "F2", "Sniper 1": "G2", "Sniper 2": "H2"}


async def test_adding_a_hidden_group_by_its_name_reveals_all_of_it(gm, ana):
    await seat_kades(gm, ana)
    await gm.run("fight start", enemies=f"{THUGS}; 2 hidden snipers, TN 14, 10 HP")
    assert "Out of hiding" in (await gm.run("fight add", enemies="Snipers")).public
    assert [name for name in rows(ana) if "Sniper" in name] == ["Sniper 1", "Sniper 2"]
    assert "Reveal" not in (await gm.click("GM tools")).text


async def test_a_long_list_has_pages(gm, ana):
    await seat_kades(gm, ana)
    kinds = ("bat", "cat", "dog", "eel", "fox", "owl")
    listed = await gm.run("fight start", enemies="; ".join(f"2 hidden {each}s, TN 9, 2 HP" for each in kinds))
    await gm.click("Reveal", await gm.click("Next", listed))
    assert list(rows(ana)) == ["Kade", "Owl 1", "Owl 2"]


async def test_each_step_is_undone_whole(ambush, gm, ana):
    async def hidden():
        return re.findall(r"Sniper|Spy|Rat", (await gm.click("GM tools")).text)

    await gm.run("fight add", enemies="rat, TN 9, 2 HP; spy, TN 9, 2 HP, hidden")
    await gm.run("undo")
    assert await hidden() == ["Sniper"]
    await gm.run("fight add", enemies="spy, hidden, TN 9, 2 HP")
    assert (await gm.run("undo")).private
    assert (await gm.click("Remove", await gm.click("GM tools"))).private
    assert await hidden() == []
    assert (await gm.run("undo")).private
    ended = await gm.run("fight end")
    await gm.run("fight start", enemies="rat, TN 9, 2 HP")
    assert await hidden() == ["Rat"]
    await gm.run("undo")
    await gm.run("undo", entry=entry(ended))
    assert (await hidden(), list(rows(ana))) == (["Sniper"], SEEN)


async def test_naming_reveals_only_with_an_action_that_is_public(ambush, server, gm, ana):
    for each in help_messages.commands(server.bot.tree):
        needed = {option.name for option in each.parameters if option.required}
        if needed <= {"character"} and each.get_parameter("character"):
            reply = await gm.run(each.qualified_name, character="Sniper")
            if "Sniper" in rows(ana):
                assert each.qualified_name in ("fight add", "rest", "heal"), reply.text
                while "Sniper" in rows(ana):
                    assert not (await gm.run("undo")).private
            else:
                assert "Sniper" not in reply.public, each.qualified_name
    assert "would reveal" in refusal(await gm.run("roll", skill="2d6", character="Sniper", secret=True))
    assert "Sniper" in await gm.suggest("defend", "attacker")
    await gm.run("damage", amount=3, character="sniper")
    assert await enemy_hp(gm, "Sniper") == 7
    await gm.run("undo")
    assert await enemy_hp(gm, "Sniper") == 10


async def test_an_enemy_attacks_from_hiding(ambush, gm, ana):
    await gm.run("attack", character="Sniper", target="Kade")
    assert "Sniper" in rows(ana)
    assert "Sniper" in (await ana.click("Defend")).public


async def test_a_saved_npc_acts_from_hiding_in_faith(gm, ana):
    await seat_ozens(gm, ana)
    await gm.run("npc save", name="Voss", stats="physical 4, mental 2, 4 health")
    await gm.run("fight start", enemies=f"{GUARDS}, hidden Voss")
    await gm.run("fight next")
    assert "Voss" not in rows(ana)
    acted = await gm.run("confront", skill="Physical", character="Voss", against="Ozen")
    assert "Voss" in acted.public
    assert "Voss" in rows(ana)
    assert turn(ana)[0] == 1


async def test_the_word_is_read_in_spanish_and_never_guessed_at(gm, ana):
    await seat_kades(gm, ana)
    await gm.run("npc save", name="Hidden Blade", stats="TN 12, 9 HP")
    await gm.run("npc save", name="Voss", stats="TN 12, 9 HP")
    for line in ("Voss, Hidden Blade (hidden), 2 Voss", "rat, TN 9, 2 HP, spy, TN 9, 2 HP, hidden"):
        assert "who is hidden" in refusal(await gm.run("fight start", enemies=line))
    await gm.run("fight start", enemies="Hidden Blade; 2 ratas ocultas, TN 9, 2 HP; Voss, escondido")
    assert list(rows(ana)) == ["Kade", "Hidden Blade"]
    await gm.run("fight add", enemies="Voss", position=2)
    assert list(rows(ana)) == ["Kade", "Voss", "Hidden Blade"]
    assert "Voss" not in (await gm.click("GM tools")).messages[1].text


async def test_someone_only_in_the_story_is_asked_for_numbers(gm, ana):
    await seat_kades(gm, ana)
    await gm.run("npc save", name="Mayor", note="Owes Kade")
    assert "Mayor · only in the story\n“Owes Kade”" in (await gm.run("npc list")).text
    assert "no numbers yet" in refusal(await gm.run("fight start", enemies="Mayor"))
    assert "no numbers yet" in refusal(await gm.run("damage", amount=2, character="Mayor"))
    assert "needs a TN" in refusal(await gm.run("npc save", name="Mayor", stats="9 HP"))
    await gm.run("npc save", name="Mayor", stats="TN 10, 9 HP")
    await gm.run("damage", amount=2, character="Mayor")
    await gm.run("npc save", name="Mayor", note="Paid up")
    assert "HP 7, Max HP 9\nTN 10, 9 HP" in (await gm.run("npc list")).text


async def test_a_saved_name_with_stats_changes_only_those(gm, ana):
    await seat_kades(gm, ana)
    await gm.run("npc save", name="Zombie", stats="TN 12, 22 HP, 6 damage")
    assert "→ TN 12, 30 HP, 6 damage" in (await gm.run("npc save", name="Zombie", stats="Zombie, 30 HP")).text
    started = await gm.run("fight start", enemies="Zombie, 11 HP; 2 zombies, TN 9, 5 HP")
    assert "Zombie HP 11, Max HP 11, TN 12, Damage 6" in started.text
    assert "Zombie 2 HP 5, Max HP 5, TN 9, Damage 6" in started.text


async def test_the_hidden_do_not_push_an_enemys_actions_off_the_screen(ambush, gm):
    await gm.click("End turn")
    hidden, tools = (await gm.click("GM tools")).messages
    assert "Sniper" in hidden.text
    assert list(tools.buttons)[-1] == "Other…"
