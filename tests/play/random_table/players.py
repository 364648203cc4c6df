"""How the members choose what to do next: mostly what the game asks of them, and now and then a slip."""

from collections import Counter, deque

from tests.play.random_table import screens
from tests.play.random_table.commands import ANYONE, GM, MOVES, THEMES
from tests.play.random_table.leaks import UNSEEN_ITEM, UNSEEN_NPC, UNSEEN_UPGRADE
from tests.play.random_table.seat import SAVED_NPCS, Seat

_MOST_CHARACTERS = 6
# How much typing a command invites, against the buttons on the screen.
_TYPING = 25
# How often a command is typed in the second channel: with one fight on, and with two.
_APART = (0.05, 0.4)


def _is_a_hand(message):
    return "picture.png" in message.files


class Players:
    def __init__(self, table, without=()):
        self.table, self.rng = table, table.rng
        self.moves = [each for each in MOVES if each.command not in without]
        self.sent = Counter()
        # Messages that had buttons or menus, each as it was at some time.
        self.screens = deque(maxlen=80)
        # Each fight's message, which everyone keeps an eye on.
        self.tracker = []
        table.watchers.append(self._look)

    def _look(self, deed):
        shown = [each for each in deed.reply.messages if each.controls]
        self.screens.extend(shown)
        for each in shown:
            if not each.private and self.table.label(each.controls[-1]) == "GM tools":
                self.tracker = [each, *(t for t in self.tracker if t.channel_id != each.channel_id)]

    async def sit_down(self):
        """Begin with a character each, and with secrets to keep."""
        table = self.table
        for player in table.players:
            await self._seat(player)
        seat = Seat(table, table.players[0])
        seat.sender = table.gm
        for name in (*SAVED_NPCS, UNSEEN_NPC):
            await table.type(table.gm, "npc save", seat.saved_npc(name))
        await table.type(table.gm, "homebrew item", seat.secret_entry(UNSEEN_ITEM, price=1))
        await table.type(table.gm, "homebrew upgrade", seat.secret_entry(UNSEEN_UPGRADE, kind="bio", cost=0))
        await table.type(table.gm, "encounter save", {"name": "Ambush", "enemies": SAVED_NPCS[0]})
        await table.type(table.gm, "map", {"encounter": "Ambush", "size": "7x6", "walls": "D1:D4"})

    async def _seat(self, player):
        table = self.table
        return await table.type(
            table.gm, "character import", {"file": table.new_sheet(player), "owner": player}
        )

    async def move(self):
        """Do one thing, with any question or form that it leads to."""
        chance = self.rng.random()
        if chance < 0.2 and await self._keep_a_party():
            return
        if chance > 0.94:
            await self._notice_a_slip_late()
            return
        tapped = chance < 0.8 and await self._tap(late=chance < 0.06)
        await self._follow(tapped or await self._type_anything())

    async def _notice_a_slip_late(self):
        """Do a few things to the same numbers, following what is handed on. Then undo one of the first."""
        table, theme = self.table, self.rng.choice(THEMES)
        seat, entries = Seat(table, self.rng.choice(table.players)), []
        moves = [each for each in self.moves if each.command in theme and each.game in (None, seat.game)]
        for _ in range(self.rng.randint(2, 4)):
            move = self.rng.choices(moves, [each.weight for each in moves])[0]
            deed = await self._type(move, seat)
            entries += [each.number for each in deed.entries]
            seat = seat.after(deed)
        if entries[:-1]:
            deed = await table.type(table.gm, "undo", {"entry": self.rng.choice([entries[0], *entries[:-1]])})
            await self._follow(deed)

    async def _follow(self, deed):
        for _ in range(12):
            mine = [m for m in deed.reply.messages if m.controls and m.viewer == deed.member.id]
            asked = [m for m in mine if m in deed.posted or (deed.on and m.id == deed.on.id)]
            if not asked or (deed.changed and _is_a_hand(asked[-1])):
                break
            if not (chosen := self._control(asked[-1:], 0.3 if _is_a_hand(asked[-1]) else 1.5)):
                break
            deed = await self._use(deed.member, *chosen)

    async def _keep_a_party(self):
        table, player = self.table, self.rng.choice(self.table.players)
        dead = [each for each in table.characters() if each.game == "faith" and each.health.out]
        if spare := dead or table.characters()[_MOST_CHARACTERS:]:
            return await table.type(table.gm, "character retire", {"character": spare[0].name})
        return not table.characters(player) and await self._seat(player)

    async def _type_anything(self):
        table = self.table
        seat = Seat(table, self.rng.choice(table.players))
        fighting = table.books.fight is not None
        fits = [m.game in (None, seat.game) and m.fight in (None, fighting) for m in self.moves]
        weights = [each.weight * (1 if fit else 0.03) for each, fit in zip(self.moves, fits, strict=True)]
        move = self.rng.choices(self.moves, weights)[0]
        if self.rng.random() < 0.25:
            # So that even a short evening has the rare commands.
            fitting = [each for each, fit in zip(self.moves, fits, strict=True) if fit]
            move = min(self.rng.sample(fitting, len(fitting)), key=lambda each: self.sent[each] / each.weight)
        self.sent[move] += 1
        return await self._type(move, seat)

    async def _type(self, move, seat):
        table, seat.sender = self.table, seat.player
        if move.who == GM or (move.who == ANYONE and self.rng.random() < 0.4):
            seat.sender = table.gm
        if self.rng.random() < 0.04:
            seat.sender = self.rng.choice(table.members)
        options = move.options(seat)
        if move.suggested:
            offered = await table.secrets.suggestions(seat.sender, move.command, move.suggested, "", options)
            options[move.suggested] = self.rng.choice([*offered] or ["Zzz"])
        apart = move.apart or (
            bool(table.books.fights) and self.rng.random() < _APART[len(table.books.fights) > 1]
        )
        return await table.type(seat.sender, move.command, options, apart=apart)

    def _control(self, messages, typing):
        """Choose a message and one of its controls, or else None, to type a command instead."""
        controls = [(message, control) for message in messages for control in message.controls]
        weights = [
            screens.weight(self.table.label(control))
            / len(each.controls) ** (1.5 if _is_a_hand(each) else 0.5)
            for each, control in controls
        ]
        return self.rng.choices([*controls, None], [*weights, typing])[0]

    def _on_screen(self, late):
        """Give one message as it was a while ago, or else those that were posted or changed last."""
        now = self.table.server.message
        if late:
            return [each for each in [self.rng.choice(self.screens)] if now(each.channel_id, each.id)]
        latest = dict.fromkeys(
            (each.channel_id, each.id) for each in [*self.tracker, *reversed(self.screens)]
        )
        return [each for place in list(latest)[:16] if (each := now(*place)) and each.controls][:10]

    async def _tap(self, *, late):
        table = self.table
        if not (messages := self.screens and self._on_screen(late)):
            return None
        if keen := table.books.fight and not late and self.rng.random() < 0.65:
            messages = [each for each in messages if not each.private][:4]
        if not (chosen := self._control(messages, 0 if late else 3 if keen else _TYPING)):
            return None
        message, control = chosen
        table.tally["late taps"] += late
        if message.private:
            return await self._use(table.viewer_of(message), message, control)
        slip = self.rng.random() < 0.1
        member = self.rng.choice(table.members) if slip else screens.meant_for(table, message, control)[0]
        return await self._use(member, message, control)

    async def _use(self, member, message, control):
        table, picks = self.table, self.table.picks(control)
        deed = await table.tap(member, message, control, picks)
        if deed.changed and self.rng.random() < 0.15 and table.server.message(message.channel_id, message.id):
            table.tally["double taps"] += 1
            if (await table.tap(member, message, control, picks, fill=False)).changed:
                table.fault("a double tap acts once", f"The second tap on [{deed.label}] did more.")
        return deed
