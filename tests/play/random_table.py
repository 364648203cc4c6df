"""A table whose members type and tap at random: twice, late, and on each other's buttons."""

from collections import Counter
from random import Random

from sqlalchemy import select

from bot.services.core.record_types import RECORDS
from bot.simulator.shown import walk
from bot.storage.models import Base
from rules.fields import load
from tests.play.coverage import refused

# Numbers that only a GM may see. Nothing else in the game comes near them.
HIDDEN_HP = 977
ENEMIES = {
    "rbf": f"2 thugs, TN 11, 9 HP, 3 damage; boss, TN 13, {HIDDEN_HP} HP, 4 damage",
    "faith": f"guard physical 3 mental 2 health 4 damage 2; boss physical 2 mental 1 health {HIDDEN_HP}",
}
FOES = {"rbf": ("Thug 1", "Thug 2", "Boss"), "faith": ("Guard", "Boss")}
SAVED = {
    "rbf": f"TN 12, {HIDDEN_HP} HP, 2 damage",
    "faith": f"physical 2 mental 2 health {HIDDEN_HP} damage 1",
}
# NPCs that the GM prepares. The last never appears.
PREPARED = ("Zarvox", "Quellith", "Yssombre")
_TABLES = ("campaigns", "characters", "records", "entries", "changes", "notes", "saved_npcs", "encounters")
# Buttons that change nothing, or that end things. They are tapped less often, so that play gets somewhere.
_RARE = {"numbers", "card_numbers", "repost", "end_fight", "call_off", "sheet", "cancel", "undo", "mulligan"}
_RARE |= {"undo_edit", "edits", "entry_numbers", "recap_download", "session_leave", "log", "sheet_roll"}
_RARE |= {"delete", "build", "hand", "fight_hand"}
# Buttons that bring a confrontation or an attack to its end.
_ONWARD = {"answer_now", "let_pass", "pass", "hand_pass", "top_card", "card_damage", "card_damage_form"}
_ONWARD |= {"roll_damage", "roll_damage_form"}
_WEIGHTS = dict.fromkeys(_RARE, 1) | dict.fromkeys(_ONWARD, 40)


def route(target):
    return target.split(":")[1]


class RandomTable:
    def __init__(self, seed, game, gm, players):
        """`players` pairs each member with the name of their character."""
        self.rng, self.game, self.gm, self.players = Random(seed), game, gm, players
        self.members = [gm, *(member for member, _ in players)]
        self.earlier = []
        self.notes = 0
        self.done = Counter()
        self.rows = None
        # Each record's row and value, by its number.
        self.records = {}
        # The author of each secret note, and the names of all who have been in play.
        self.secret_notes, self.appeared = {}, set()

    async def read(self):
        self.rows = {}
        async with self.gm.server.bot.tables.database.read() as session:
            for table in (Base.metadata.tables[name] for name in _TABLES):
                found = await session.execute(select(table).order_by(*table.primary_key))
                self.rows[table.name] = [dict(row) for row in found.mappings()]
        known, self.records = self.records, {}
        for row in self.rows["records"]:
            was, value = known.get(row["number"], (None, None))
            self.records[row["number"]] = (
                row,
                value if was == row else load(RECORDS[row["kind"]], row["data"]),
            )
        self.appeared |= {row["name"] for row in self.rows["characters"] if row["status"] == "active"}

    def values(self, *kinds):
        return [(row, value) for row, value in self.records.values() if isinstance(value, kinds)]

    def state(self):
        """All that a tap could change."""
        kept = ("house", "clock", "fight", "deck", "entries")
        campaigns = [{key: row[key] for key in kept} for row in self.rows["campaigns"]]
        return campaigns, [self.rows[name] for name in _TABLES[1:]]

    def _note(self):
        self.notes += 1
        return f"note-{self.notes}-"

    def _shared_commands(self, player, name):
        any_of, gm, amount = self.rng.choice, self.gm, self.rng.randint(1, 4)
        other = any_of([each for _, each in self.players if each != name])
        entries = self.rows["campaigns"][0]["entries"]
        return [
            (gm, "award xp", {"amount": amount}),
            (gm, "award item", {"name": "Bomb", "character": name}),
            (gm, "heal", {"amount": 9, "character": name, "type": "physical"}),
            (gm, "fight start", {"enemies": ENEMIES[self.game], "game": self.game}),
            (gm, "fight start", {"enemies": ENEMIES[self.game], "game": self.game}),
            (gm, "fight next", {}),
            (gm, any_of(["scene next", "fight end", "waiting", "log"]), {}),
            (player, "damage", {"amount": 1}),
            (player, "money", {"change": amount, "to": other}),
            (player, "item give", {"item": "Bomb", "to": other}),
            (player, any_of(["sheet", "party", "log", "waiting", "waiting", "character delete"]), {}),
            (player, "character restore", {"character": name}),
            (player, "roll", {"skill": "2d6+1", "secret": amount > 2, "note": self._note()}),
            (any_of(self.members), "undo", {}),
            (any_of(self.members), "undo", {"entry": self.rng.randint(max(1, entries - 12), entries)}),
        ]

    def _quick_commands(self, player, name):
        any_of, gm, amount = self.rng.choice, self.gm, self.rng.randint(1, 4)
        other = any_of([each for _, each in self.players if each != name])
        several = any_of(["party", "enemies", f"{name}, {other}", f"{name}, Boss"])
        macro = {"skill": "athletics"} if self.game == "rbf" else {"skill": "hacking", "attribute": "link"}
        timed = {"condition": any_of(["dazed", "prone"]), "rounds": amount, "bonus": -1}
        return [
            (player, "macro save", {"name": any_of(["Lunge", "Feint"]), "damage": amount, **macro}),
            (player, "macro remove", {"name": "Feint"}),
            (player, "macro list", {}),
            (player, "roll", {"skill": "Lunge"}),
            (player, "roll", {"skill": "d6; 2d8", "secret": amount > 2}),
            (gm, any_of(["damage", "heal"]), {"amount": 1, "character": several, "type": "physical"}),
            (player, any_of(["damage", "heal"]), {"amount": 1, "character": other, "type": "physical"}),
            (gm, "condition add", timed | {"character": several}),
            (player, "condition add", timed | {"character": any_of([name, other])}),
            (player, "condition remove", {"condition": "dazed", "character": any_of([name, other])}),
            (gm, "award money", {"amount": 10 + amount, "split": True}),
            (player, "money", {"change": amount, "to": "Stash"}),
            (player, "money", {"change": amount, "to": name, "character": "Stash"}),
            (player, "item give", {"item": "Bomb", "to": "Stash"}),
            (player, "item give", {"item": "Bomb", "to": name, "character": "Stash"}),
            (player, "stash", {}),
        ]

    def _campaign_commands(self, player):
        any_of, gm, anyone = self.rng.choice, self.gm, self.rng.choice(self.members)
        npc, secret = any_of(PREPARED[:-1]), self._note()
        self.secret_notes[secret] = anyone
        return [
            (gm, "npc save", {"name": any_of(PREPARED), "stats": SAVED[self.game], "game": self.game}),
            (gm, "npc remove", {"name": npc}),
            (gm, "encounter save", {"name": "Ambush", "enemies": npc}),
            (gm, any_of(["fight start", "fight add"]), {"enemies": any_of(["Ambush", npc])}),
            (gm, "damage", {"amount": 1, "character": npc}),
            (any_of([gm, anyone]), any_of(["npc list", "encounter list"]), {}),
            (player, "sheet", {"character": any_of(PREPARED)[:-1]}),
            (anyone, "note add", {"text": self._note()}),
            (anyone, "note add", {"text": secret, "secret": True}),
            (anyone, "note list", {}),
            (anyone, "note remove", {"note": "note"}),
            (gm, "session start", {"signup": any_of([True, False])}),
            (gm, "session end", {}),
            (player, any_of(["session join", "session join", "session leave"]), {}),
            (anyone, "recap", {}),
        ]

    def _game_commands(self, player, name):
        any_of, gm, foe = self.rng.choice, self.gm, self.rng.choice(FOES[self.game])
        if self.game == "rbf":
            roll = {"skill": "athletics", "tn": 13, "note": self._note()}
            return [
                (player, "attack", {"target": "thugs", "skill": "cryomancy", "energy": 1, "damage": 2}),
                (player, "attack", {"target": foe, "skill": "Lunge"}),
                (player, "roll", roll | {"secret": any_of([True, False])}),
                (gm, "roll", roll | {"secret": True, "character": name}),
                (player, "attack", {"target": foe, "note": self._note()}),
                (player, "attack", {"target": foe, "skill": "cryomancy", "energy": 1, "damage": 3}),
                (player, "defend", {"attacker": foe, "note": self._note()}),
                (player, "xp burn", {"use": any_of(["reroll", "plus_one"])}),
                (player, "xp spend", {"buy": "Stealth", "reason": "Practice"}),
                (gm, "call", {"skill": "Perception", "tn": 10}),
            ]
        action = {"skill": any_of(["hacking", "ballistic"]), "attribute": any_of(["link", "mind"])}
        return [
            (player, "confront", action),
            (player, "confront", action | {"against": any_of(self.players)[1], "damage": 1}),
            (player, "confront", {"skill": "Lunge", "against": foe}),
            (player, "confront", action | {"against": foe, "damage": 1}),
            (player, "confront", action | {"against": foe, "damage": 2}),
            (gm, "confront", {"skill": "physical", "attribute": "none", "character": foe, "against": name}),
            (any_of(self.members), "hand", {}),
            (player, "hand", {}),
            (gm, "hand", {"character": name}),
            (gm, "scene ambience", {"ambience": any_of(["Urban", "Space", "OS"])}),
        ]

    async def _type(self):
        player, name = self.rng.choice(self.players)
        shared, own = self._shared_commands(player, name), self._game_commands(player, name)
        kinds = [shared, own, self._quick_commands(player, name), self._campaign_commands(player)]
        member, command, options = self.rng.choice(self.rng.choices(kinds, [3, 4, 2, 2])[0])
        return member, f"/{command}", await member.run(command, **options)

    async def prepare(self):
        """Begin with secrets to keep."""
        for name in PREPARED:
            await self.gm.run("npc save", name=name, stats=SAVED[self.game], game=self.game)
        await self.gm.run("encounter save", name="Raid", enemies=PREPARED[-2])
        for member in self.members:
            self.secret_notes[words := self._note()] = member
            await member.run("note add", text=words, secret=True)
        await self.read()

    async def _fill(self, member, form):
        values = {}
        for field in walk(form["components"]):
            if "options" in field:
                values[field["custom_id"]] = self.rng.choice(field["options"])["value"]
            elif "custom_id" in field:
                values[field["custom_id"]] = field.get("value") or "1"
        return await member.fill(**values)

    async def _tap(self, member, message, label):
        target = message.buttons[label]
        reply = await member.click_late(label, message)
        if reply.form:
            return member, route(target), await self._fill(member, reply.form)
        if self.rng.random() < 0.3 and any(each.id == message.id for each in member.seen):
            await self.read()
            before = self.state()
            second = await member.click_late(label, message)
            await self.read()
            assert self.state() == before, f"A second tap on {label} ({target}) did more: {second.text}"
            self.done["second tap"] += 1
        return member, route(target), reply

    def _buttons(self, late):
        if late:
            there = {each.id for member in self.members for each in member.seen}
            shown = [(member, message) for member, message in self.earlier[-60:] if message.id in there]
        else:
            shown = [(member, message) for member in self.members for message in self._latest(member)]
        self.earlier += [] if late else self.rng.sample(shown, min(2, len(shown)))
        return [(member, message, label) for member, message in shown for label in message.buttons]

    def _latest(self, member):
        """The foot of the channel, and the latest hand and open action wherever they stand."""
        seen = [each for each in member.seen if each.buttons]
        routes = [(each, set(map(route, each.buttons.values()))) for each in seen]
        wanted = [[m for m, has in routes if has & kind][-1:] for kind in ({"card", "keep"}, _ONWARD)]
        return [*seen[-3:], *wanted[0], *wanted[1]]

    async def move(self):
        """Make one move, and count it unless it was refused."""
        chance = self.rng.random()
        if chance < 0.45 or not (buttons := self._buttons(late=chance > 0.9)):
            _, what, reply = await self._type()
        else:
            weights = [_WEIGHTS.get(route(message.buttons[label]), 8) for _, message, label in buttons]
            _, what, reply = await self._tap(*self.rng.choices(buttons, weights)[0])
        self.done[what] += not refused(reply)
        await self.read()
