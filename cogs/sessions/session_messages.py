"""The session's message, and the awards that its end offers."""

from collections.abc import Mapping
from itertools import islice

from bot.services.core.ledger import Receipt
from bot.services.sessions.sessions import AwardedAlready, Ended, Seating
from cogs.log import receipts
from cogs.sessions import session_commands
from cogs.ui import views
from cogs.ui.markup import labelled, lines, small
from cogs.ui.message import CHOICES, Button, Message, Select, private
from cogs.ui.respond import confirm
from cogs.ui.views import View
from rules import limits, text
from rules.language import _
from rules.sheets.builder_steps import Blank, Form

# How many characters the GM's menus hold, and how many each list names.
_IN_MENUS, _NAMED = 4 * CHOICES, 25


def show(seating: Seating) -> Message:
    """Announce a session, with who is playing and the ways to change that."""
    session, everyone = seating.session, seating.playing | seating.out
    playing, out = (text.listing(each.values(), most=_NAMED) for each in (seating.playing, seating.out))
    who = lines(
        labelled(_("Playing:"), playing or _("nobody yet")),
        labelled(_("Not in:") if seating.signup else _("Sitting out:"), out),
        small(_("Tap I'm in to play in this session.") if seating.signup else ""),
        small(_("For those not in the menus, use /session join.") if len(everyone) > _IN_MENUS else ""),
    )
    options = {
        str(number if number in seating.out else -number): (
            name,
            _("Bring in") if number in seating.out else _("Sit out"),
        )
        for number, name in islice(sorted(everyone.items(), key=lambda pair: text.fold(pair[1])), _IN_MENUS)
    }
    buttons = [
        Button(_("I'm in"), session_commands.Join(session), "success"),
        Button(_("Sit out"), session_commands.SitOut(session)),
    ]
    menu = Select(_("GM: bring in or sit out"), session_commands.Seat(session), options, CHOICES)
    return receipts.show(seating.receipt, who, buttons, menu)


def awards(ended: Ended) -> list[Message]:
    """Offer a GM to reward those who played, if anyone did."""
    if not ended.players:
        return []
    ask = _("Give XP to those who played? That is {names}.").format(names=text.listing(ended.players))
    others = small(
        _("/award money, /award item and /award milestone go to them too, until the next session starts.")
    )
    return [
        private(lines(ask, others), [Button(_("Award XP"), session_commands.AskXp(ended.session), "primary")])
    ]


def awarded(session: int, receipt: Receipt) -> list[Message]:
    """Say on the GM's card that the XP was given, and announce it."""
    said = _("You gave the XP for session {session} in entry {entry}.")
    more = Button(_("Award more XP"), session_commands.AskXp(session))
    card = private(said.format(session=session, entry=receipt.number), [more], replaces=True)
    return [card, receipts.show(receipt)]


def award_again(session: int, given: AwardedAlready, typed: Mapping[str, str]) -> Message:
    """Ask before a second award, and hand back anything that was typed for it."""
    kept = (labelled(blank.label, typed.get(blank.key, "")) for blank in xp_form(session).blanks)
    return confirm(lines(str(given), *(kept if typed else ())), session_commands.AskXp(session, given.entry))


def xp_form(session: int) -> Form:
    """Ask how much XP, and why."""
    blanks = [Blank("xp", _("XP for each"), 12), Blank("reason", _("What for"), limits.NOTE, required=False)]
    return Form("session_xp", _("XP for session {session}").format(session=session), blanks)


views.register(Seating, View(show))
