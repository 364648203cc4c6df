"""What must hold after every move of a table that plays at random. RANDOM_PLAY=SEEDS,MOVES runs it longer."""

import os
import re
from collections import Counter, defaultdict

import pytest

from bot.services.core.record_types import DiceRoll
from bot.services.faith.confrontations import holder
from bot.services.faith.record_types import Contest
from bot.services.rbf.record_types import CheckRoll
from rules.faith.cards import Deck
from rules.fields import load
from tests.play.random_table import HIDDEN_HP, PREPARED, RandomTable, route
from tests.play.table import seat
from tests.storage.game import assert_sound

SEEDS, MOVES = map(int, os.environ.get("RANDOM_PLAY", "1,120").split(","))
CLOSERS = ("purchase", "call_off", "roll_waive", "card_waive", "call_close", "offer_decline")


def check_cards(table):
    rows = table.rows
    stored = {0: rows["campaigns"][0]["deck"]} | {row["number"]: row["deck"] for row in rows["characters"]}
    decks = {number: load(Deck, deck) for number, deck in stored.items() if deck}
    assert all(deck.whole and (not number or len(deck.cards) == 52) for number, deck in decks.items())
    sides = [side for _, contest in table.values(Contest) if contest.play.open for side in contest.play.sides]
    on_table = Counter((holder(side), card) for side in sides for card in side.played)
    assert on_table == Counter((number, card) for number, deck in decks.items() for card in deck.in_play)


def all_words(message):
    """Its text, labels, menus and files."""
    options = [each["label"] for menu in message.menus.values() for each in menu["options"]]
    files = [data.decode(errors="ignore") for data in message.files.values()]
    return "\n".join([message.text, *message.buttons, *message.menus, *options, *files])


def check_secrets(table, member, seen):
    rows, is_gm = table.rows, member is table.gm
    own = {row["number"] for row in rows["characters"] if row["owner_id"] == member.id}
    stood_in = {row["character"] for row in rows["records"] if row["kind"] == "stand_in"}
    targets = [target.split(":") for message in seen for target in message.buttons.values()]
    hands = {int(parts[3]) for parts in targets if parts[1] in ("card", "keep")}
    assert hands <= (own | stood_in | {0} if is_gm else own)
    if not is_gm:
        words = re.sub(r"<[^>]*>", "", "\n".join(map(all_words, seen)))
        assert not [name for name in PREPARED if name in words and name not in table.appeared], words
        notes = re.findall(r"note-\d+-", words)
        assert all(table.secret_notes.get(note, member) is member for note in notes), words
        assert not re.search(rf"\b{HIDDEN_HP}\b", words), words
        for row, roll in table.values(CheckRoll, DiceRoll):
            assert not (roll.secret and row["member_id"] != member.id and roll.note in notes), words


def check_roll_cards(table, seen):
    cards = defaultdict(set)
    for at, card in enumerate(seen):
        if card.markdown.startswith("## ") and re.match(r"-?\d", card.text):
            targets = [t for t in card.buttons.values() if route(t) in ("burn", "roll_damage")]
            for mark in re.findall(r"note-\d+-", card.text) + [int(t.split(":")[3]) for t in targets]:
                cards[mark].add(at)
    for row, roll in table.values(CheckRoll, DiceRoll):
        own = [seen[at] for at in cards[roll.note] | cards[row["number"]]]
        stored = roll.check.total if isinstance(roll, CheckRoll) else roll.plain.total
        assert {int(re.match(r"-?\d+", card.text)[0]) for card in own} <= {stored}, [c.text for c in own]
        assert sum(not card.private for card in own) <= 1, [card.text for card in own]


async def close_everything(gm):
    await gm.run("fight end")
    for _ in range(MOVES):
        waiting = await gm.run("waiting")
        if not waiting.buttons:
            assert "Nothing is waiting" in waiting.text
            return
        closers = [label for label, target in waiting.buttons.items() if route(target) in CLOSERS]
        assert closers, waiting.text
        await gm.click(closers[-1], waiting)
    pytest.fail(f"Still open: {waiting.text}")


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", ["rbf", "faith"])
async def test_a_table_that_slips_at_random_loses_nothing(gm, ana, ben, game, seed):
    if game == "rbf":
        await seat(gm, ana, "kade", xp=20, paths={"fighter": 3})
        await seat(gm, ben, "mira", xp=20)
    else:
        await seat(gm, ana, "ozen", attributes={"Constitution": 3, "Link": 3, "Mind": 2})
        await seat(gm, ben, "ozen", name="Pell")
    names = ("Kade", "Mira") if game == "rbf" else ("Ozen", "Pell")
    table = RandomTable(seed, game, gm, list(zip((ana, ben), names, strict=True)))
    await table.prepare()
    checked = {member.id: {} for member in table.members}
    for _ in range(MOVES):
        await table.move()
        assert_sound(table.rows)
        check_cards(table)
        for member in table.members:
            seen, earlier = member.seen, checked[member.id]
            check_secrets(table, member, [each for each in seen if earlier.get(each.id) is not each])
            check_roll_cards(table, seen)
            checked[member.id] = {each.id: each for each in seen}
    print(sorted(table.done.items()))
    assert table.done["second tap"] > 5
    assert table.done["burn" if game == "rbf" else "card"] > 0
    assert PREPARED[-1] not in table.appeared
    await close_everything(gm)
    for name, member in zip(names, (ana, ben), strict=True):
        await member.run("character restore", character=name)
        assert (await member.run("sheet", character=name)).text.startswith(name)
