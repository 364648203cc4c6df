"""The game can always go on: in a fight, /waiting names someone, and what it offers ends the turn."""

import re

from tests.play.random_table.screens import meant_for

RULE = "the game can go on"
# What a GM uses to get past a player, and what only looks or goes back.
_NO_WAY_ON = re.compile(
    r".*\(GM\)|Call off|Stand in|Undo|Refresh|Repost|Redraw|Cancel|Previous|Next$|Sheet|Go to|Save as"
    r"|End turn|Show"
)
_COMES_FIRST = re.compile(r"Confirm|GM: targets")
_SHOWS_THE_FIGHT = re.compile(r"Show the fight")
_ENDS_A_TURN = re.compile(r"End turn")
# These are no override while the fight waits for no card.
_GMS_OWN = re.compile(r"Start the round|End fight")
_ANSWERS_AN_ATTACK = re.compile(r"Defend|Take (?!cover)|Apply damage… \(GM")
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
    offers = _offers(table, asked, _COMES_FIRST.match) or _offers(table, asked, _is_a_way_on)
    for offer in table.rng.sample(offers, len(offers))[: 1 if "picture.png" in deed.reply.files else 3]:
        if done := await _try(table, member, *offer, depth - 1):
            return done
    return None


def _heading(message):
    return re.sub(r"\d", "", message.text)[:6]


class _Turn:
    def __init__(self, table):
        self.table = table
        # Each member's answer to /waiting. The bot keeps it up to date.
        self.screens = {}

    async def screen(self, member):
        was = self.screens.get(member.id)
        now = was and self.table.server.message(was.channel_id, was.id)
        if not now or _heading(now) != _heading(was):
            now = (await self.table.type(member, "waiting", counts=False)).posted[0]
        self.screens[member.id] = now
        return now

    async def take_up(self, wanted):
        """Have those whom /waiting names, or else the GM, take up the first such offer that works."""
        table = self.table
        for shown, control in _offers(table, [await self.screen(table.gm)], wanted):
            for member in meant_for(table, shown, control):
                own = await self.screen(member)
                if control in own.controls and (done := await _try(table, member, own, control)):
                    return done
        return None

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
        ways = [_is_a_way_on, _ENDS_A_TURN.match]
        if steps == 0:
            ways.insert(0, _SHOWS_THE_FIGHT.match)
        elif steps >= _ENOUGH:
            ways.reverse()
        if not table.books.on_turn and not _offers(table, [shown], lambda label: label == "Lay top card"):
            ways.insert(0, _GMS_OWN.match)
        for wanted in [_ANSWERS_AN_ATTACK.match, *ways]:
            if done := await self.take_up(wanted):
                return done
        return None


def _names_someone(table, text):
    return re.search(r"<@|\b(GM|DJ)\b", text) or any(each.name in text for each in table.books.fighters)


async def check_defenses(table):
    """After a defense on an enemy's turn, that turn is over or /waiting asks for more."""
    deed = table.last_change
    answered = deed and deed.label.startswith("Defend ") and deed.before.turn == deed.after.turn
    table.last_change = None
    if (
        answered
        and [bool(each["attacks"]) for each in deed.before.fights.values()] == [True]
        and deed.after.on_turn
        and not await _Turn(table).asks_for_an_answer()
    ):
        offered = [*map(table.label, (await _Turn(table).screen(table.gm)).controls)]
        table.fault(RULE, f"It is still {deed.after.on_turn.name}’s turn, and /waiting offers {offered}.")


async def finish_turn(table):
    """Do what /waiting offers until the turn is over."""
    turn, begun = _Turn(table), table.books
    for steps in range(_MOST_STEPS):
        await table.server.wait(3)
        shown = await turn.screen(table.gm)
        if not shown.controls or not _names_someone(table, shown.text):
            return table.fault(RULE, f"In a fight, /waiting says: {shown.text!r}")
        if not (await turn.step(steps) or await _Turn(table).step(steps)):
            return table.fault(RULE, f"Nothing that /waiting offers works: {shown.text!r} {[*shown.buttons]}")
        if table.books.turn != begun.turn:
            table.tally["turns finished from /waiting"] += 1
            return None
        await check_defenses(table)
    return table.fault(RULE, f"{_MOST_STEPS} things that /waiting offered did not end the turn.")
