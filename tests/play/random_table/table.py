"""The members, and the one way in which they do anything, so that every check sees it."""

import re
from collections import Counter, deque
from dataclasses import dataclass, field
from random import Random

from bot.simulator.shown import Reply, Shown, walk
from tests.play.coverage import refused
from tests.play.random_table.inside import Books, Entry, Inside, in_english
from tests.play.random_table.leaks import Secrets
from tests.play.table import sheet_file

NAMES = ("Kade", "Mira", "Rook", "Tavi", "Ozen", "Pell", "Juno", "Wren", "Ibis", "Lark", "Nyx", "Sable")
SABRE = {"name": "Sabre", "damage": 6, "skill": "Melee"}
_SHEETS = {
    "rbf": [
        ("kade", {"paths": {"fighter": 3, "professional": 3}, "items": [SABRE, "Relic"]}),
        ("mira", {}),
        ("kade", {"items": [{"name": "Sabre", "damage": 8}]}),
    ],
    "faith": [("ozen", {"items": [{"name": "Hacking rig", "energy": 3}, "Relic"]}), ("ozen", {})],
}


@dataclass
class Deed:
    """One interaction. It has a `command` with its `options`, or else the `label` of what was tapped."""

    member: object
    before: Books
    command: str = ""
    options: dict = field(default_factory=dict)
    # In English, whichever language it was shown in. A form has the label of the button that opened it.
    label: str = ""
    on: Shown | None = None
    reply: Reply = None
    # The messages that it posted, without those that it edited.
    posted: list[Shown] = None
    after: Books = None
    entries: list[Entry] = None

    @property
    def refused(self):
        return refused(self.reply)

    @property
    def changed(self):
        return self.before.stamp != self.after.stamp

    @property
    def undo(self):
        return next((entry for entry in self.entries if entry.reverses), None)

    def names(self, holder):
        """Say whether a message that it posted, or the one that was tapped, has a line about someone."""
        if not holder.active:
            # Someone in play may have the same name.
            return False
        patients = (self.after.holders.get(number) for each in self.entries for number in each.patients)
        # An offer's receipt is on the offer, and a rest's has no line for a change that does not show.
        unlisted = self.label == "Accept" or self.command == "rest"
        if unlisted and any(each and each.name == holder.name for each in patients):
            return True
        own = [m for m in self.reply.messages if m in self.posted or (self.on and m.id == self.on.id)]
        if self.command:
            # Only a receipt counts: a confrontation that is called off names both its sides too.
            own = [m for m in own if re.search(r"\b(entry|entrada) \d", m.text)][:1]
        return any(re.search(rf"^{re.escape(holder.name)}:", each.text, re.MULTILINE) for each in own)


@dataclass(frozen=True)
class Fault:
    rule: str
    words: str
    move: int
    story: list[str]

    def __str__(self):
        return "\n".join([*self.story, f"Move {self.move} broke “{self.rule}”: {self.words}"])


class Table:
    """A GM and three players. `games` has the game that each player plays."""

    def __init__(self, server, seed, games, *, spanish=False, story=25):
        self.server, self.rng, self.spanish = server, Random(seed), spanish
        self.gm = server.join("GM", gm=True)
        self.players = [server.join(name) for name in ("Ana", "Ben", "Cy")]
        self.members = [self.gm, *self.players]
        self.games = {player.id: game for player, game in zip(self.players, games, strict=True)}
        self.side_channel = server.guild.create_text_channel("side")
        # Where a part of the party may have a fight of its own.
        self.cellar = server.guild.create_text_channel("cellar")
        self.channels = {each.id: each for each in (server.channel, self.cellar)}
        self.secrets = Secrets(self)
        self.watchers = []
        self.moves, self.tally, self.faults, self.story = 0, Counter(), [], deque(maxlen=story)
        # The latest file of each command that gives one.
        self.files = {}
        self.inside = self.books = self.last_change = None
        self._names = {}
        self._newest = self._seated = 0

    async def begin(self):
        await self.gm.run("campaign settings", pace="post", language="es" if self.spanish else "en")
        await self.gm.run("campaign settings", pace=self.rng.choice(["live", "post"]))
        self.inside = Inside(self.server)
        self.books = self.inside.books()

    def fault(self, rule, words):
        self.faults.append(Fault(rule, words, self.moves, list(self.story)))

    def english(self, label):
        return in_english(label) if self.spanish else label

    def renamed(self, words):
        """Put each character's number in the place of any name that they have had."""
        names = sorted(self._names, key=len, reverse=True)
        return re.sub("|".join(map(re.escape, names)), lambda found: f"#{self._names[found[0]]}", words)

    def characters(self, player=None):
        """List the characters in play: everyone's, or one member's."""
        here = [each for each in self.books.holders.values() if each.active and each.owner and not each.npc]
        return [each for each in here if player is None or each.owner == player.id]

    def player_of(self, holder):
        return next((each for each in self.players if holder and each.id == holder.owner), self.gm)

    def viewer_of(self, message):
        return next(each for each in self.members if each.id == message.viewer)

    def new_name(self):
        laps, at = divmod(self._seated, len(NAMES))
        self._seated += 1
        return NAMES[at] + "x" * laps

    def new_sheet(self, player):
        stem, changes = self.rng.choice(_SHEETS[self.games[player.id]])
        return sheet_file(stem, name=self.new_name(), xp=self.rng.choice([2, 20]), **changes)

    async def _do(self, deed, words, action, *, counts=True):
        self.moves += counts
        self.story.append(f"{self.moves} {deed.member.name}: {words}")
        deed.reply = await action
        deed.posted = [each for each in deed.reply.messages if each.id > self._newest]
        self._newest = max([self._newest, *(each.id for each in deed.posted)])
        deed.after = self.books = self.inside.books()
        self._names |= {each.name: number for number, each in deed.after.holders.items() if each.owner}
        if deed.before.holders.keys() - deed.after.holders.keys():
            self.inside.note_erasure()
        self.last_change = deed if deed.changed else self.last_change
        logged = deed.after.last_entry > deed.before.last_entry
        deed.entries = self.inside.entries_after(deed.before.last_entry) if logged else []
        said = (deed.posted or deed.reply.messages)[:1]
        self.story[-1] += "".join(f" → {each.text[:150]!r}" for each in said)
        self.story[-1] += "".join(f" [entry {each.number}]" for each in deed.entries)
        if counts and not deed.refused:
            self.tally[f"/{deed.command}" if deed.command else f"[{deed.label.split()[0]}]"] += 1
        for watcher in self.watchers:
            watcher(deed)
        return deed

    async def type(self, member, command, options=None, *, counts=True, apart=False):
        """Send a command. One that a check sends, to look something up, does not count as a move."""
        options, member.channel = options or {}, self.cellar if apart else self.server.channel
        shown = {k: v[0] if isinstance(v, tuple) else getattr(v, "name", v) for k, v in options.items()}
        words = " ".join([f"/{command}", *(f"{key}:{value}" for key, value in shown.items())])
        words += " in #cellar" * apart
        deed = Deed(member, self.books, command, options)
        if on := options.get("menu_of"):
            member.channel = self.server.channel
            words = f"Apps ▸ {command} on {getattr(on, 'name', None) or on.text[:60]!r}"
        action = member.menu(command, on) if on else member.run(command, **options)
        await self._do(deed, words, action, counts=counts)
        if files := [each for each in deed.reply.files.items() if not each[0].endswith((".png", ".jpg"))]:
            self.files[command] = files[0]
        return await self._fill(deed) if deed.reply.form else deed

    def label(self, control):
        return self.english(control.get("label") or control["placeholder"])

    def picks(self, control):
        values = [each["value"] for each in control.get("options", ())]
        return values and self.rng.sample(values, self.rng.randint(1, min(2, control.get("max_values", 1))))

    async def tap(self, member, message, control, picks=None, *, fill=True):
        """Click a button or pick from a menu, as `message` had it, and send any form that opens."""
        picks, member.channel = picks or self.picks(control), self.channels[message.channel_id]
        deed = Deed(member, self.books, label=self.label(control), on=message)
        chosen = [each["label"] for each in control.get("options", ()) if each["value"] in picks]
        words = f"[{deed.label}] {', '.join(chosen)} on {message.text[:40]!r}"
        await self._do(deed, words, member.use(message, control, *picks))
        return await self._fill(deed) if deed.reply.form and fill else deed

    def _answer(self, blank):
        if "options" in blank:
            return self.rng.choice(blank["options"])["value"]
        if blank.get("value") or (not blank.get("required", True) and self.rng.random() < 0.5):
            return blank.get("value") or ""
        name = self.rng.choice(self.characters() or [None])
        answers = {
            "name": self.rng.choice(["Lunge", "Feint", "Zorb"]),
            "sheet": f"Name: {name and name.name}\nMoney: {self.rng.randint(200, 400)}",
            "condition": "dazed",
            "portrait": "",
            "to": self.rng.choice(["B2", "C3", "E1"]),
        }
        return answers.get(blank["custom_id"], str(self.rng.randint(1, 3)))

    async def _fill(self, opened):
        blanks = [each for each in walk(opened.reply.form["components"]) if "custom_id" in each]
        values = {each["custom_id"]: self._answer(each) for each in blanks}
        deed = Deed(opened.member, self.books, label=opened.label or "Form", on=opened.on)
        values = {key: value for key, value in values.items() if value}
        return await self._do(deed, f"fills in {values}", opened.member.fill(**values))
