"""The game can always go on: in a fight, /waiting names someone, and what it offers ends the turn."""

import re

RULE = "the game can go on"
# What a GM uses to get past a player, and what only looks or goes back.
_NO_WAY_ON = re.compile(
    r".*\(GM\)|Call off|Stand in|Undo|Refresh|Repost|Redraw|Cancel|Previous|Next$|Sheet|Go to|Save as"
    r"|End turn"
)
_ENDS_A_TURN = re.compile(r"End turn")
# These are no override while the fight waits for no card.
_GMS_OWN = re.compile(r"Start the round|End fight")
_ANSWERS_AN_ATTACK = re.compile(r"Defend|Take the hit")
# How many other things are done before the turn is ended, and in all.
_ENOUGH, _MOST_STEPS = 4, 60


def _is_a_way_on(label):
    return not _NO_WAY_ON.match(label)


def _offers(table, messages, wanted):
    return [(each, control) for each in messages for control in each.controls if wanted(table.label(control))]


async def _try(table, member, message, control, depth=2):
    """Take up an offer, and answer what it asks. Give the deed that changed something, if any did."""
    if not table.server.message(message.channel_id, message.id):
        return None
    deed = await table.tap(member, message, control)
    if deed.changed:
        return deed
    if deed.refused or not depth:
        return None
    asked = [each for each in deed.reply.messages if each in deed.posted or each.id == message.id]
    offers = _offers(table, asked, lambda label: label == "Confirm") or _offers(table, asked, _is_a_way_on)
    # Of a hand of cards, one is enough to try.
    for offer in offers[:1] + offers[1:][-2:]:
        if done := await _try(table, member, *offer, depth - 1):
            return done
    return None


class _Turn:
    def __init__(self, table):
        self.table = table
        # What /waiting shows each member, until something changes.
        self.screens = {}

    async def screen(self, member):
        if member.id not in self.screens:
            self.screens[member.id] = (await self.table.type(member, "waiting", counts=False)).posted[0]
        return self.screens[member.id]

    async def take_up(self, wanted):
        """Have those whom /waiting names, or else the GM, take up the first such offer that works."""
        table, shown = self.table, await self.screen(self.table.gm)
        if not _offers(table, [shown], wanted):
            return None
        text = f"{shown.text} {' '.join(shown.buttons)}"
        named = [
            each
            for each in table.players
            if str(each.id) in text or any(own.name in text for own in table.characters(each))
        ]
        named.sort(key=lambda each: each is not table.player_of(table.books.on_turn))
        for member in [table.gm, *named] if self._is_the_gms(shown) else [*named, table.gm]:
            for offer in _offers(table, [await self.screen(member)], wanted):
                if done := await _try(table, member, *offer):
                    self.screens = {}
                    return done
        return None

    def _is_the_gms(self, shown):
        on_turn = self.table.books.on_turn
        return on_turn and on_turn.npc and not _offers(self.table, [shown], _ANSWERS_AN_ATTACK.match)

    async def asks_for_an_answer(self):
        """Say whether any page of /waiting has an attack to defend against, or a hit to take."""
        table, page = self.table, await self.screen(self.table.gm)
        while not _offers(table, [page], _ANSWERS_AN_ATTACK.match):
            if not (onward := _offers(table, [page], lambda label: label == "Next")):
                return False
            page = (await table.tap(table.gm, *onward[0])).reply.messages[0]
        return True

    async def step(self, steps):
        table, shown = self.table, await self.screen(self.table.gm)
        ways = [_is_a_way_on, _ENDS_A_TURN.match][:: 1 if steps < _ENOUGH else -1]
        if not table.books.on_turn and not _offers(table, [shown], lambda label: label == "Lay top card"):
            ways.insert(0, _GMS_OWN.match)
        for wanted in [_ANSWERS_AN_ATTACK.match, *ways]:
            if done := await self.take_up(wanted):
                return done
        return None


def _names_someone(table, text):
    return re.search(r"<@|\b(GM|DJ)\b", text) or any(each.name in text for each in table.books.fighters)


async def finish_turn(table):
    """Do what /waiting offers until the turn is over."""
    turn, begun, defended = _Turn(table), table.books, False
    for steps in range(_MOST_STEPS):
        await table.server.wait(3)
        shown = await turn.screen(table.gm)
        if not shown.controls or not _names_someone(table, shown.text):
            return table.fault(RULE, f"In a fight, /waiting says: {shown.text!r}")
        if defended and not await turn.asks_for_an_answer():
            return table.fault(RULE, f"Every attack is settled, and it is still {begun.on_turn.name}’s turn.")
        if not (done := await turn.step(steps)):
            return table.fault(RULE, f"Nothing that /waiting offers works: {shown.text!r} {[*shown.buttons]}")
        if table.books.turn != begun.turn:
            table.tally["turns finished from /waiting"] += 1
            return None
        defended = defended or (done.label.startswith("Defend") and done.on.private)
    return table.fault(RULE, f"{_MOST_STEPS} things that /waiting offered did not end the turn.")
