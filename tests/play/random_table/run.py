"""One seed's evening: the moves, with each check at its own pace."""

import re
from contextlib import closing
from functools import partial
from random import Random

from discord import app_commands

from bot.simulator.server import simulate
from tests.play.random_table import files, goods, maps, progress
from tests.play.random_table.inside import hurried
from tests.play.random_table.live import LiveMessages
from tests.play.random_table.players import Players
from tests.play.random_table.table import Table
from tests.play.random_table.undo_model import UndoModel

# By seed: the game of each player. Every seventh seed, from 3 on, is played in Spanish.
_PARTIES = [["rbf"] * 3, ["faith"] * 3, ["rbf"] * 3, ["faith"] * 3, ["rbf", "faith", "faith"]]
_KEPT_MESSAGES = 200


def commands(server):
    return [each for each in server.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


def _count(tally, deed):
    """Count what shows that real play happens."""
    before, after = deed.before, deed.after
    tally["fights"] += bool(after.fight and not before.fight)
    tally["turns"] += bool(after.turn and before.turn and after.turn != before.turn)
    tally["second fights"] += len(after.fights) > len(before.fights) > 0
    tally["enemies revealed"] += bool(
        re.search("^(Out of hiding|Fuera del escondite)", deed.reply.public, re.M)
    )
    tally["refusals"] += deed.refused
    tally["dodges"] += deed.label.startswith("Defend") and any(map(_is_a_dodge, deed.posted))
    tally["taps that moved cards"] += after.decks != before.decks and not deed.command
    tally["hits applied"] += deed.label.startswith(("Apply", "Take ")) and bool(deed.entries)


def _check_fights(table, deed):
    fighting = [who for each in deed.after.fights.values() for who in each["order"]]
    if len(set(fighting)) < len(fighting) or len(deed.after.fights) > len(table.channels):
        table.fault("a character and a channel have one fight at a time", str(deed.after.fights))


def _is_a_dodge(card):
    return bool(re.match(r"\d+ · (Success|Critical success|Éxito)", card.text))


class Evening:
    def __init__(self, table):
        self.table, self.players = table, Players(table)
        self.live = LiveMessages(table)
        table.watchers += [table.secrets.watch, partial(goods.watch, table), UndoModel(table).watch]
        table.watchers += [
            partial(_count, table.tally),
            partial(maps.watch, table),
            partial(_check_fights, table),
        ]
        suggested = [
            (command.qualified_name, option.display_name)
            for command in commands(table.server)
            for option in command.parameters
            if option.autocomplete
        ]
        # Each with the number of moves that it comes after, on average.
        self.chores = [
            (3, partial(table.server.wait, 3)),
            (8, partial(self.live.compare, 2)),
            (10, partial(table.secrets.pry, suggested)),
            (15, partial(table.secrets.pry, [("damage", "character"), ("attack", "target")])),
            (40, self.live.try_a_button),
            (60, self._finish_turn),
            (50, self._forget),
            (120, self._take_a_break),
            (400, self._restart),
            (500, self._audit),
        ]

    async def _finish_turn(self):
        if self.table.books.fight:
            await progress.finish_turn(self.table)
            if self.table.rng.random() < 0.7:
                await self._take_a_break()

    async def _forget(self):
        self.table.server.forget(_KEPT_MESSAGES)

    async def _take_a_break(self):
        """Let private messages grow too old to be edited."""
        self.table.story.append("A quarter of an hour passes.")
        await self.table.server.wait(901)

    async def _restart(self):
        self.table.story.append("The bot restarts.")
        self.table.tally["restarts"] += 1
        await self.table.server.restart()

    async def _audit(self):
        table = self.table
        await self.live.compare()
        goods.check_xp(table)
        await table.type(table.rng.choice(table.players), "privacy export", counts=False)
        await files.move_homebrew(table)
        await files.move_campaign(table, history=table.rng.random() < 0.8)

    async def play(self, moves, *, past_faults):
        table = self.table
        await self.players.sit_down()
        while table.moves < moves and (past_faults or not table.faults):
            before = table.moves
            await self.players.move()
            await progress.check_defenses(table)
            made = table.moves - before
            for every, chore in self.chores:
                if table.rng.random() < made / every:
                    await chore()
        if past_faults or not table.faults:
            await self._audit()
            await files.move_characters(table)


async def play(database_url, seed, moves, *, past_faults=False, story=25):
    """Play one seed, on an SQLite database, and give the table with its `faults` and its `tally`."""
    with hurried() as clock:
        async with simulate(database_url, Random(seed)) as server:
            table = Table(server, seed, _PARTIES[seed % len(_PARTIES)], spanish=seed % 7 == 3, story=story)
            # A minute for each deed, so that in time reminders fall due.
            table.watchers.append(lambda _deed: setattr(clock, "now", clock.now + 60))
            await table.begin()
            with closing(table.inside):
                try:
                    await Evening(table).play(moves, past_faults=past_faults)
                except AssertionError as error:
                    table.fault("Discord would take it, and nothing is logged as an error", str(error))
                    # It has been reported, so it need not be raised again as the bot stops.
                    server.env.errors.clear()
    return table
