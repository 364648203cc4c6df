"""Every live message equals what would be drawn for it now, and has no button that cannot work."""

import difflib
import re

from tests.play.random_table import screens

RULE = "live messages are true"
BUTTONS = "live buttons work"
# A line that only mentions those who are pinged is no part of the drawing.
_PINGS = re.compile(r"(<@\d+>( · )?)+")
# Nor is what answers the last tap, and goes with the next edit.
_LATE_TAP = ("Play had moved on", "El juego había avanzado")
_OF_THE_TAP = ("Undo", "Card played")
# Nudge and Complete keep their place, and say what has to happen first.
_NOT_YET = re.compile(
    "They were pinged|Ya avisé|No step is done yet|Aún no se ha cumplido"
    "|Nobody is playing, |Nadie está jugando"
)
_ENTRY = re.compile(r"(entry|entrada) \d+$")


def _lines(message):
    lines = message.text.splitlines()
    return [line for line in lines if not (_PINGS.fullmatch(line) or line.startswith(_LATE_TAP))]


def _controls(table, message):
    """List the buttons and menus. Undo is left out: it may be refused, and then says what is in the way."""
    return [each for each in message.controls if not table.label(each).startswith(_OF_THE_TAP)]


def _choices(table, message):
    controls = _controls(table, message)
    options = [f"{o['label']} {o.get('description', '')}" for c in controls for o in c.get("options", ())]
    return [f"[{each}]" for each in [*(c.get("label") or c["placeholder"] for c in controls), *options]]


def _differ_by_a_receipt(one, other):
    """Say whether one has all the other's lines, and besides them only the receipt of a tap."""
    short, long = sorted((one, other), key=len)
    more = len(long) - len(short)
    return more and any(
        long[:at] + long[at + more :] == short and _ENTRY.search(long[at + more - 1])
        for at in range(len(short) + 1)
    )


def _differences(table, shown, drawn):
    lines, wanted = _lines(shown), _lines(drawn)
    if not _controls(table, shown):
        # What is over keeps the names of its time.
        lines, wanted = ([table.renamed(line) for line in each] for each in (lines, wanted))
        # And it keeps its line about someone who has left since.
        gone = tuple(f"#{number}: " for number, each in table.books.holders.items() if not each.active)
        lines = [line for line in lines if line in wanted or not line.startswith(gone)]
    if _differ_by_a_receipt(lines, wanted):
        lines = wanted
    found = difflib.ndiff(lines + _choices(table, shown), wanted + _choices(table, drawn))
    return [each for each in found if each[0] in "+-"]


def _receipt_differences(table, shown, drawn):
    """A receipt is a note of its time. It follows only whether it is undone, and a session's seats."""
    if shown.text.startswith("~~") != drawn.text.startswith("~~"):
        return [f"- {_lines(shown)[0]}", f"+ {_lines(drawn)[0]}"]
    if _choices(table, drawn) and _choices(table, drawn) != _choices(table, shown):
        return _differences(table, shown, drawn)
    return []


def _live(table):
    live = table.inside.live().items()
    found = [(table.server.message(channel, n), what) for n, what in live for channel in table.channels]
    return sorted([each for each in found if each[0]], key=lambda each: each[0].id)


class LiveMessages:
    def __init__(self, table):
        self.table = table
        # The messages that were found untrue, so that each is reported once.
        self.reported = set()
        self._last_tapped = None
        table.watchers.append(self._watch)

    def _watch(self, deed):
        if deed.changed:
            self._last_tapped = deed.on and deed.on.id

    async def compare(self, most=None):
        """Draw again all the live messages, or some of the latest that have buttons."""
        table, live = self.table, _live(self.table)
        if most:
            latest = [each for each in live if len(each[0].controls) > 1][-8:]
            live = table.rng.sample(latest, min(most, len(latest)))
        for shown, things in live:
            await self._check(shown, things)

    async def _check(self, shown, things):
        """Check a message, and say whether it is a true drawing of something that is not a receipt."""
        table, inside = self.table, self.table.inside
        if shown.id == self._last_tapped and "picture.png" in shown.files:
            # A hand shows what came of its tap until the next action, whatever else wants a card.
            return False
        table.tally["messages redrawn"] += 1
        drawn, is_receipt = await inside.redraw(shown, things[0]), inside.is_receipt(things[0])
        if drawn and not drawn.controls and inside.is_receipt(things[-1]) and not is_receipt:
            # A request or an offer that is granted gives way to its receipt.
            is_receipt = table.renamed(_lines(drawn)[0]) != table.renamed(_lines(shown)[0])
            drawn = await inside.redraw(shown, things[-1]) if is_receipt else drawn
        if drawn is None:
            wrong = [] if is_receipt else _choices(table, shown)
        else:
            wrong = (_receipt_differences if is_receipt else _differences)(table, shown, drawn)
        if wrong and shown.id not in self.reported:
            self.reported.add(shown.id)
            table.fault(RULE, f"{wrong} (- as shown, + as it should be) in {shown.text[:200]!r}")
        return not (wrong or is_receipt)

    async def try_a_button(self):
        """Have one member after another tap a button of a live message, until it is not refused."""
        table = self.table
        await table.server.wait(3)
        # A private copy may show someone else's button, and a menu may have other choices that work.
        offered = [
            (shown, things, control)
            for shown, things in _live(table)
            for control in _controls(table, shown)
            if not (shown.private or "options" in control or table.inside.is_receipt(things[0]))
        ]
        if not offered:
            return
        shown, things, control = table.rng.choice(offered[-40:])
        if not await self._check(shown, things):
            return
        likely, refusals = screens.meant_for(table, shown, control), set()
        for member in likely + [each for each in table.players if each not in likely]:
            if not table.server.message(shown.channel_id, shown.id):
                break
            if not (deed := await table.tap(member, shown, control, fill=False)).refused:
                table.tally["live buttons tried"] += 1
                return
            refusals.add((deed.posted or deed.reply.messages)[0].text)
        label = table.label(control)
        if any(map(_NOT_YET.match, refusals)):
            return
        table.fault(BUTTONS, f"[{label}] is refused to all: {sorted(refusals)} on {shown.text[:200]!r}")
