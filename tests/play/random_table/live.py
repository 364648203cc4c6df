"""Every live message equals what would be drawn for it now, and has no button that cannot work."""

import difflib
import re

from tests.play.random_table import screens

RULE = "live messages are true"
BUTTONS = "live buttons work"
# A line that only mentions those who are pinged is left out of an edit.
_PINGS = re.compile(r"(<@\d+>( · )?)+")
# What answers the last tap, and goes with the next edit.
_LATE_TAP = ("Play had moved on", "El juego había")
_OF_THE_TAP = ("Undo", "Card played")
_ENTRY = re.compile(r"(entry|entrada) \d+$")


def _lines(message):
    lines = message.text.splitlines()
    return [line for line in lines if not (_PINGS.fullmatch(line) or line.startswith(_LATE_TAP))]


def _choices(table, message):
    """Give a message's labels and options. A receipt's Undo is not among them."""
    labels = [
        c.get("label") or c["placeholder"]
        for c in message.controls
        if not table.label(c).startswith(_OF_THE_TAP)
    ]
    options = [
        f"{o['label']} {o.get('description', '')}" for c in message.controls for o in c.get("options", ())
    ]
    return [f"[{each}]" for each in labels + options]


def _differences(table, shown, drawn):
    lines, wanted = _lines(shown), _lines(drawn)
    more = len(lines) - len(wanted)
    for at in range(len(wanted) + 1 if more > 0 else 0):
        # The tap that last changed it may have added its own receipt.
        if lines[:at] + lines[at + more :] == wanted and _ENTRY.search(lines[at + more - 1]):
            lines = wanted
            break
    if not shown.controls:
        # What is over keeps the names of its time.
        lines, wanted = ([table.renamed(line) for line in each] for each in (lines, wanted))
    found = difflib.ndiff(lines + _choices(table, shown), wanted + _choices(table, drawn))
    return [each for each in found if each[0] in "+-"]


def _is_undone(message):
    return message.text.startswith("~~")


def _live(table):
    found = [(table.server.message(table.gm.channel.id, n), what) for n, what in table.inside.live().items()]
    return sorted([each for each in found if each[0]], key=lambda each: each[0].id)


class LiveMessages:
    def __init__(self, table):
        self.table = table
        # The messages that were found untrue, so that each is reported once.
        self.reported = set()

    async def compare(self, most=None):
        """Draw again all the live messages, or some of the latest that have buttons."""
        table, live = self.table, _live(self.table)
        if most:
            latest = [each for each in live if len(each[0].controls) > 1][-8:]
            live = table.rng.sample(latest, min(most, len(latest)))
        for shown, things in live:
            await self._is_true(shown, things)

    async def _wrong_in(self, shown, things):
        table = self.table
        drawn, is_receipt = await table.inside.redraw(shown, things[0]), table.inside.is_receipt(things[-1])
        if drawn is None:
            return [] if is_receipt and len(things) == 1 else _choices(table, shown)
        # A request or an offer that is granted gives way to its receipt.
        gave_way = not drawn.controls and _lines(drawn)[0] != _lines(shown)[0]
        if is_receipt and (len(things) == 1 or gave_way):
            drawn = drawn if len(things) == 1 else await table.inside.redraw(shown, things[-1])
            if not drawn or not (_is_undone(drawn) or _is_undone(shown) or _choices(table, drawn)):
                return []
        return _differences(table, shown, drawn)

    async def _is_true(self, shown, things):
        self.table.tally["messages redrawn"] += 1
        if (wrong := await self._wrong_in(shown, things)) and shown.id not in self.reported:
            self.reported.add(shown.id)
            self.table.fault(RULE, f"{wrong} (- as shown, + as it should be) in {shown.text[:200]!r}")
        return not wrong

    async def try_a_button(self):
        """Have one member after another tap a button of a live message, until it is not refused."""
        table = self.table
        # An undo may be refused, and so may the shortcuts on a receipt, which is a note of its own time.
        offered = [
            (shown, things, control)
            for shown, things in _live(table)
            for control in shown.controls
            if not (table.label(control).startswith(_OF_THE_TAP) or table.inside.is_receipt(things[0]))
        ]
        if not offered:
            return
        shown, things, control = table.rng.choice(offered[-40:])
        if not await self._is_true(shown, things):
            return
        label, refusals = table.label(control), []
        await table.server.wait(3)
        likely = screens.meant_for(table, shown, control)
        others = [each for each in table.players if each not in likely]
        for member in [table.viewer_of(shown)] if shown.private else likely + others:
            if not table.server.message(shown.channel_id, shown.id):
                break
            if not (deed := await table.tap(member, shown, control, fill=False)).refused:
                table.tally["live buttons tried"] += 1
                return
            refusals.append(deed.posted[0].text if deed.posted else deed.reply.text)
        # A private copy may show someone else's button, and a menu may have other choices that work.
        if not shown.private and "options" not in control:
            table.fault(
                BUTTONS, f"[{label}] is refused to all: {sorted(set(refusals))} on {shown.text[:200]!r}"
            )
