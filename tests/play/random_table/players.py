"""How the members choose what to do next: mostly what the game asks of them, and now and then a slip."""

import re
from collections import deque

from tests.play.random_table.commands import ANYONE, GM, MOVES
from tests.play.random_table.leaks import UNSEEN_NPC
from tests.play.random_table.seat import SAVED_NPCS, Seat

# How much a label invites a tap; the first that fits counts, and any other has 5.
_WEIGHTS = [
    (r"End fight|Call off|Start over|Clear them|Redraw|Repost|Refresh|[Nn]umbers|Sit out|Send away", 0.5),
    (r"Cancel|Back|Sheet|Undo|Download|Waive|Decline|Close|Start the round|Stand in|Save as", 1.5),
    (r"End turn|Let it pass", 3),
    (r"Apply|Take the hit|Defend|GM: targets|Confront|Pass|Top card|Keep|Confirm|Finish|Update|Approve", 15),
]
_MOST_CHARACTERS = 6


def _weight(label):
    return next((weight for pattern, weight in _WEIGHTS if re.match(pattern, label)), 5)


class Players:
    def __init__(self, table, without=()):
        self.table, self.rng = table, table.rng
        self.moves = [each for each in MOVES if each.command not in without]
        # Messages that had buttons or menus, each as it was at some time.
        self.screens = deque(maxlen=80)
        table.watchers.append(self._look)

    def _look(self, deed):
        self.screens.extend(each for each in deed.reply.messages if each.controls)

    async def sit_down(self):
        """Begin with a character each, and with secrets to keep."""
        table = self.table
        for player in table.players:
            await self._seat(player)
        seat = Seat(table, table.players[0])
        seat.sender = table.gm
        for name in (*SAVED_NPCS, UNSEEN_NPC):
            await table.type(table.gm, "npc save", seat.saved_npc(name))

    async def _seat(self, player):
        table = self.table
        await table.type(table.gm, "character import", {"file": table.new_sheet(player), "owner": player})

    async def move(self):
        """Do one thing, with any question or form that it leads to."""
        chance = self.rng.random()
        if chance < 0.05:
            await self._keep_a_party()
            return
        tapped = chance < 0.5 and await self._tap(late=chance < 0.1)
        deed = tapped or await self.type()
        for _ in range(12):
            mine = [m for m in deed.reply.messages if m.controls and m.viewer == deed.member.id]
            asked = [m for m in mine if m in deed.posted or (deed.on and m.id == deed.on.id)]
            if not asked or self.rng.random() < 0.3:
                break
            deed = await self._use(deed.member, asked[-1], self._control([asked[-1]])[1])

    async def _keep_a_party(self):
        table, player = self.table, self.rng.choice(self.table.players)
        dead = [each for each in table.characters() if each.game == "faith" and each.health.out]
        if spare := dead or table.characters()[_MOST_CHARACTERS:]:
            await table.type(table.gm, "character retire", {"character": spare[0].name})
        elif not table.characters(player):
            await self._seat(player)

    async def type(self, move=None):
        table = self.table
        seat = Seat(table, self.rng.choice(table.players))
        fighting = table.books.fight is not None
        fits = [m.game in (None, seat.game) and m.fight in (None, fighting) for m in self.moves]
        weights = [each.weight * (1 if fit else 0.03) for each, fit in zip(self.moves, fits, strict=True)]
        move = move or self.rng.choices(self.moves, weights)[0]
        if move.who == GM or (move.who == ANYONE and self.rng.random() < 0.4):
            seat.sender = table.gm
        if self.rng.random() < 0.04:
            seat.sender = self.rng.choice(table.members)
        options = move.options(seat)
        if move.suggested:
            offered = await table.secrets.suggestions(seat.sender, move.command, move.suggested, "", options)
            options[move.suggested] = self.rng.choice([*offered] or ["Zzz"])
        return await table.type(seat.sender, move.command, options)

    def _control(self, messages):
        controls = [(message, control) for message in messages for control in message.controls]
        weights = [_weight(self.table.label(c)) / len(message.controls) ** 0.5 for message, c in controls]
        return self.rng.choices(controls, weights)[0]

    def _on_screen(self, late):
        """Give one message as it was a while ago, or else those that were posted or changed last."""
        now = self.table.server.message
        if late:
            return [each for each in [self.rng.choice(self.screens)] if now(each.channel_id, each.id)]
        latest = dict.fromkeys((each.channel_id, each.id) for each in reversed(self.screens))
        return [each for place in list(latest)[:12] if (each := now(*place)) and each.controls][:7]

    def likely_members(self, message, label):
        """List who could tap a button, those whom it seems to be for first."""
        table = self.table
        if message.private:
            return [each for each in table.members if each.id == message.viewer]
        if re.search(r"\bGM\b|Approve|Top card|Advantages|Undo", label):
            return table.members
        text = f"{label} {message.text}"
        named = sorted((text.find(c.name), at) for at, c in enumerate(table.characters()) if c.name in text)
        players = [table.player_of(table.characters()[at]) for _, at in named]
        ordered = [*players[:1], table.gm, *players[1:], *table.players]
        return list({each.id: each for each in ordered}.values())

    async def _tap(self, *, late):
        if not (messages := self.screens and self._on_screen(late)):
            return None
        message, control = self._control(messages)
        members = self.likely_members(message, self.table.label(control))
        self.table.tally["late taps"] += late
        deed = await self._use(self.rng.choices(members, [9, 3, 1, 1][: len(members)])[0], message, control)
        if deed.refused and not late and not message.private and deed.member is not self.table.gm:
            return await self._use(self.table.gm, message, control)
        return deed

    async def _use(self, member, message, control):
        table, picks = self.table, self.table.picks(control)
        deed = await table.tap(member, message, control, picks)
        if deed.changed and self.rng.random() < 0.15 and table.server.message(message.channel_id, message.id):
            table.tally["double taps"] += 1
            if (await table.tap(member, message, control, picks, fill=False)).changed:
                table.fault("a double tap acts once", f"The second tap on [{deed.label}] did more.")
        return deed
