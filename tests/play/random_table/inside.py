"""All that the table knows of the bot's insides: a quick read of the books, and a message drawn afresh."""

import json
import re
import sqlite3
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import aiosqlite
from babel.messages.pofile import read_po

import rules
from bot.services.core import differences, references, side_effects
from bot.services.core.entities import Reference
from bot.services.core.game_table import Caller
from bot.simulator.shown import Shown
from cogs.faith import pictures
from cogs.maps import drawing
from cogs.ui import layout, live, views
from cogs.ui.message import Picture
from rules import games
from rules.errors import RuleError
from rules.fields import load
from rules.sheets import gear


@dataclass(frozen=True)
class Health:
    """In RBF, `physical` is the HP that are missing and `out` is wounded. In FAITH, `out` is dead."""

    physical: int = 0
    neural: int = 0
    energy_spent: int = 0
    out: bool = False
    hours_rested: int = 0


@dataclass(frozen=True)
class Build:
    """What the rules of health depend on."""

    physical: int = 0
    neural: int = 0
    energy: int = 0
    armour: int = 0
    resilience: int = 0
    meditation: int = 0
    ill: bool = False


@dataclass(frozen=True)
class Holder:
    """A character, an NPC or a part of the stash. `goods` has money, XP and each item by its name."""

    name: str
    game: str
    npc: bool
    active: bool
    owner: int | None
    goods: Counter
    health: Health
    build: Build
    stands: bool = False
    single_use: frozenset = frozenset()


@dataclass(frozen=True)
class Books:
    """A campaign at one moment. `fight` and `on_turn` are the oldest fight's, and `turn` follows them all."""

    holders: dict[int, Holder]
    last_entry: int
    fight: str | None
    turn: tuple | None
    # Differs for each scene, and each round outside a fight.
    time: tuple
    on_turn: Holder | None
    fighters: list[Holder]
    # Each deck's piles, by its holder. The GM's is 0.
    decks: dict[int, dict[str, list[int]]]
    # Differs whenever anything in the game does.
    stamp: tuple
    # Each fight that is on, as it is stored, by its number.
    fights: dict[int, dict]

    def time_of(self, holder):
        """Give a value that differs for each scene, and for each of someone's own rounds."""
        own = [f for f in self.fights.values() if any(self.holders[n] is holder for n in f["order"])]
        return self.time, [(each["number"], each["round"]) for each in own]


@dataclass(frozen=True)
class Entry:
    number: int
    reverses: int | None
    subjects: set[int]
    # Those of them whose amount of some good changed, and those to whom a rule of health applied.
    traders: set[int]
    patients: set[int]
    # Those who acted, which would have cost them a counter if they had been bleeding out.
    actors: set[int]


def _kind_of(item):
    """Where two different things have one name, the second is numbered."""
    return re.sub(r" \(\d+\)$", "", item.name)


@lru_cache(512)
def _holder(kind, status, owner, name, stored):
    document = json.loads(stored)
    sheet, game, npc = (
        load(games.KINDS[kind].type, document),
        kind.removesuffix("-npc"),
        kind.endswith("-npc"),
    )
    goods = Counter(money=document.get("money", 0), xp=document.get("xp", 0))
    for item in getattr(sheet, "items", ()):
        goods[_kind_of(item)] += item.quantity
    health, build = Health(), Build()
    if kind == "rbf":
        health = Health(sheet.hp_lost, 0, sheet.energy_spent, "wounded" in sheet.conditions)
        skills, ill = map(sheet.level, ("Resilience", "Meditation")), "poisoned" in sheet.conditions
        build = Build(sheet.max_hp, 0, sheet.max_energy, gear.armour(sheet.items), *skills, ill)
    elif game == "rbf":
        health, build = Health(sheet.max_hp - sheet.hp), Build(sheet.max_hp, armour=sheet.armour)
    elif game == "faith":
        health = Health(sheet.physical, sheet.neural, 0, sheet.dead, sheet.hours_rested)
        build = Build(*sheet.maximums, armour=sheet.protection)
    stands = games.KINDS[kind].conscious(sheet) and getattr(sheet, "hp", 1) > 0
    single_use = frozenset(_kind_of(each) for each in getattr(sheet, "items", ()) if each.single_use)
    return Holder(name, game, npc, status == "active", owner, +goods, health, build, stands, single_use)


@lru_cache(64)
def _stash(stored):
    document = json.loads(stored)
    goods = Counter(money=sum(document["money"].values()))
    for item in load(gear.Items, document["items"]):
        goods[_kind_of(item)] += item.quantity
    return Holder("Stash", "stash", False, True, None, +goods, Health(), Build())


def _amounts(stored):
    """Pick the amounts out of one side of a change."""
    fields = json.loads(stored or "null") or {}
    items = {name: item.get("quantity") for name, item in fields.items() if name.startswith(differences.ITEM)}
    return items | {name: value for name, value in fields.items() if name.startswith(("money", "xp"))}


_parsed = lru_cache(64)(json.loads)
_EVERYTHING = """
SELECT total(revision) + count(*) FROM records WHERE campaign_id = :id AND kind != 'use'"""
_MESSAGES = "SELECT message_id, kind, number FROM messages WHERE campaign_id = :id"
_KEPT = "SELECT number, data FROM records WHERE campaign_id = :id AND kind = :kind AND NOT removed"


class Inside:
    """Reads the server's first campaign, straight from its SQLite file."""

    def __init__(self, server):
        self.server, self._last_old, self._last_old_entry = server, 0, 0
        self.file = sqlite3.connect(server.bot.database.file)
        first = "SELECT min(id) FROM campaigns WHERE guild_id = ?"
        (self.id,) = self.file.execute(first, [server.guild.id]).fetchone()

    def close(self):
        self.file.close()

    def _rows(self, query, **values):
        return self.file.execute(query, {"id": self.id, **values}).fetchall()

    def books(self):
        (head,) = self._rows(
            "SELECT public_entries, entries, clock, deck, house FROM campaigns WHERE id = :id"
        )
        people = self._rows(
            "SELECT number, deck, kind, status, owner_id, name, sheet FROM characters WHERE campaign_id = :id"
        )
        holders = {row[0]: _holder(*row[2:]) for row in people}
        holders |= {number: _stash(data) for number, data in self._rows(_KEPT, kind="stash")}
        fights = {number: _parsed(data) for number, data in sorted(self._rows(_KEPT, kind="fight"))}
        fight = next(iter(fights.values()), {})
        clock = _parsed(head[2])
        decks = {number: _parsed(deck) for number, deck, *_ in [(0, head[3]), *people] if deck}
        return Books(
            holders,
            last_entry=head[0],
            fight=fight.get("game"),
            turn=tuple((number, each["round"], each["turn"]) for number, each in fights.items()) or None,
            time=(clock["session"], clock["scene"], clock["round"]),
            on_turn=holders.get(fight.get("turn")),
            fighters=[holders[number] for each in fights.values() for number in each["order"]],
            decks={n: {k: v for k, v in deck.items() if isinstance(v, list)} for n, deck in decks.items()},
            fights=fights,
            stamp=(head, people, self._rows(_EVERYTHING)),
        )

    def entries_after(self, number):
        found = self._rows(
            "SELECT e.id, e.number, undone.number FROM entries e LEFT JOIN entries undone "
            "ON undone.campaign_id = :id AND undone.id = e.reverses "
            "WHERE e.campaign_id = :id AND e.number > :n ORDER BY 1",
            n=number,
        )
        changes = self._rows(
            "SELECT entry, subject, before, after, meant FROM changes "
            "WHERE campaign_id = :id AND entry >= :n",
            n=found[0][0] if found else 2**31,
        )
        entries = {row[0]: Entry(*row[1:], set(), set(), set(), set()) for row in found}
        for entry, subject, before, after, meant in changes:
            if entry in entries:
                entries[entry].subjects.add(subject)
                entries[entry].traders.update([subject] if _amounts(before) != _amounts(after) else [])
                played = [each["rule"] for each in json.loads(meant or "[]") or ()]
                entries[entry].patients.update([subject] if played else [])
                entries[entry].actors.update([subject] if "act" in played else [])
        return [*entries.values()]

    def xp_in_log(self):
        return dict(self._rows("SELECT subject, sum(xp) FROM changes WHERE campaign_id = :id GROUP BY 1"))

    def hidden_names(self):
        return [_parsed(data)["name"] for _number, data in self._rows(_KEPT, kind="hidden_enemies")]

    def cards_on_table(self):
        """Count each holder's cards that lie in an open confrontation."""
        rows = self._rows(
            "SELECT data FROM records WHERE campaign_id = :id AND open AND kind = 'confrontation'"
        )
        plays = [_parsed(data)["play"] for (data,) in rows]
        sides = [side for play in plays if play["stage"] in ("asked", "playing") for side in play["sides"]]
        return Counter(
            (side["who"] if side["role"] == "character" else 0, card)
            for side in sides
            if not side["committed"]
            for card in side["played"]
        )

    def _kept_true(self):
        """List the open records and the latest. The bot corrects any other only when it is clicked."""
        latest = self._rows(
            "SELECT number FROM records WHERE campaign_id = :id AND kind IN ('check', 'confrontation', "
            "'milestone', 'call') ORDER BY number DESC LIMIT 1 OFFSET :n",
            n=side_effects.LATEST,
        )
        self._last_old = max([self._last_old, *(number for (number,) in latest)])
        rows = self._rows("SELECT number, open FROM records WHERE campaign_id = :id")
        return {number for number, is_open in rows if is_open or number > self._last_old}

    def note_erasure(self):
        """An erasure need not edit what was posted and is settled."""
        ((self._last_old, self._last_old_entry),) = self._rows(
            "SELECT serial, entries FROM campaigns WHERE id = :id"
        )

    def live(self):
        """Give each message that the bot keeps up to date, by its id, with what `redraw` needs for it."""
        memory = self.server.bot.get_cog("Memory")
        posts = {Reference(*row[1:]): row[0] for row in self._rows(_MESSAGES)}
        for (campaign, subject), place in memory.bookmarks._unsaved.items():
            if campaign == self.id:
                posts[subject] = place and place[1]
        found, records = {}, self._kept_true()

        def is_kept(subject):
            if subject.kind == "entry":
                return subject.number > self._last_old_entry
            return subject.kind != "record" or subject.number in records

        for subject, message in sorted(posts.items(), reverse=True):
            found.setdefault(message, []).append(subject)
        found = {message: things for message, things in found.items() if is_kept(things[0])}
        with self.server.env.time_context():
            now = time.monotonic()
        for message, copy in memory.copies.get(self.id, {}).items():
            if copy.expires_at > now and is_kept(copy.message.subject):
                found[message] = [copy]
        return found

    async def redraw(self, shown, what):
        """Draw one thing that a live message shows, as it is now. None means that the thing is gone."""
        public = isinstance(what, Reference)
        caller = Caller(self.server.guild.id, 0, (shown.channel_id,)) if public else what.viewer
        try:
            async with self.server.bot.tables.read(caller) as table:
                state = public and await references.state(table, what)
                message = (
                    state and views.public(state) if public else await live.drawn_again(table, what.message)
                )
        except RuleError:
            # It is no longer theirs to see, so it is rightly left as it was.
            return shown
        if not message:
            return None
        blocks = [block for block in message.blocks if not isinstance(block, Picture)]
        view, _files = await layout.view(replace(message, blocks=blocks), self.id)
        return Shown(shown.id, shown.channel_id, shown.private, view.to_components())

    def is_receipt(self, what):
        """Say whether this is an entry of a log, which is worded by its command until it is undone."""
        return isinstance(what, Reference) and what.kind == "entry"


@contextmanager
def hurried():
    """Spare the bot its trips to the database's threads, and all but its first picture of a hand.

    Give the host's clock, which moves only when it is told to, so that a seed always plays the same.
    """
    draw, drawn, clock = pictures.hand, [], SimpleNamespace(now=1_767_225_600)

    async def at_once(_connection, work, *args, **kwargs):
        return work(*args, **kwargs)

    def once(cards):
        drawn[:] = drawn or [draw(cards)]
        return drawn[0]

    with (
        patch.object(aiosqlite.Connection, "_execute", at_once),
        patch.object(pictures, "hand", once),
        patch.object(drawing, "draw", lambda scene, _background: repr(scene).encode()),
        patch.object(time, "time", lambda: clock.now),
    ):
        yield clock


@cache
def _labels():
    """Give the short Spanish messages as patterns, the most particular first."""
    with (Path(rules.__file__).parent / "locales" / "es.po").open("rb") as file:
        messages = [each for each in read_po(file) if each.id and each.string and not each.pluralizable]
    short = [(each.id, re.split(r"\{[^}]*\}", each.string)) for each in messages if len(each.string) < 60]
    # One with no word of its own would match any label.
    short = [each for each in short if any(map(str.isalpha, "".join(each[1])))]
    short.sort(key=lambda each: (not each[1][0], -len("".join(each[1]))))
    return [(english, re.compile(".+".join(map(re.escape, parts)))) for english, parts in short]


@lru_cache(4096)
def in_english(label):
    """Give the English message that a Spanish label was made from, with its {fields} left as they are."""
    return next((english for english, pattern in _labels() if pattern.fullmatch(label)), label)
