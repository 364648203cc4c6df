"""How a fight looks."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.core.entities import CAMPAIGN, Character
from bot.services.core.ledger import Line, Receipt
from bot.services.play.tracker import Tracker
from cogs.ui.markup import Md, bold, join, labelled, length, lines, md, member, small
from cogs.ui.message import Action, Block, Button, Message, Part, Post, Select, Tone, paged, private
from cogs.views import game_views, receipts
from rules import limits, text
from rules.language import _, term

_ORDER = 3_400


def _heading(tracker: Tracker) -> Md:
    current = tracker.current
    if current:
        title = _("Round {round}: {name}’s turn")
    elif not any(each.able for each in tracker.combatants):
        title = _("Round {round}: nobody can act")
    else:
        title = _("Round {round}: initiative") if tracker.awaited else _("Round {round}: ready to start")
    heading = md("### {}", title.format(round=tracker.clock.round, name=current.name if current else ""))
    return lines(heading, member(current.owner_id) if current and not current.is_npc else "")


def _combatant(tracker: Tracker, each: Character, room: int) -> Md:
    # An NPC's initiative would give away its skill.
    score = None if each.is_npc else tracker.fight.initiative.get(each.number)
    name = each.name if len(each.name) <= room else f"{each.name[: room - 4]}…{each.name[-3:]}"
    conditions = text.clip(", ".join(map(term, each.sheet.conditions)), 2 * room - 8)
    mark = "▶" if each is tracker.current else "✓" if each.number in tracker.fight.acted else "▫"
    facts = [
        each.kind.status(each.sheet),
        conditions,
        score is not None and room > 16 and _("initiative {score}").format(score=score),
    ]
    return md("{} {}", mark, join([bold(name), *facts]))


def _order(tracker: Tracker) -> Md:
    """List everyone, with names and conditions as long as there is room for."""
    for room in (limits.NAME, 48, 32, 24, 16, 12, 8):
        order = lines(*(_combatant(tracker, each, room) for each in tracker.combatants))
        if length(order) <= _ORDER:
            break
    return order


def menu(title: str, action: Action, combatants: Sequence[Character]) -> Select:
    """Offer combatants to pick from, each with how they are."""
    options = {str(each.number): (each.name, each.kind.status(each.sheet)) for each in combatants}
    return Select(title, action, options)


def start_round(tracker: Tracker) -> Button:
    """Offer a GM to start the round without waiting."""
    return Button(_("Start the round (GM)"), ("turn", tracker.token))


def _moves(tracker: Tracker, *, on_notice: bool) -> list[Block]:
    """Offer what comes next in this turn."""
    views = game_views.of(tracker.fight.game)
    if (current := tracker.current) is None:
        return [[*views.initiative_buttons(tracker, on_notice=on_notice), start_round(tracker)]]
    return views.turn_buttons(tracker, current, Button(_("End turn"), ("turn", tracker.token), "success"))


def _won(tracker: Tracker) -> str:
    standing = any(each.is_npc and each.able for each in tracker.combatants)
    return "" if standing else _("No enemy is standing. A GM can end the fight, or use /fight add.")


def _end_fight(tracker: Tracker) -> Button:
    action = ("end_fight", tracker.fight.number)
    return Button(_("End fight (GM)"), action, "primary" if _won(tracker) else "secondary")


def show(tracker: Tracker) -> Message:
    """Show the tracker."""
    views = game_views.of(tracker.fight.game)
    note = small(views.tracker_note(tracker))
    heading = lines(_heading(tracker), views.initiative_line(tracker))
    running = [
        Button(_("Numbers (GM)"), ("numbers",)),
        Button(_("Repost"), ("repost",)),
        _end_fight(tracker),
    ]
    return Message(
        [heading, lines(_order(tracker), note, _won(tracker)), *_moves(tracker, on_notice=False), running]
    )


def notice(tracker: Tracker) -> Message:
    """Announce a new turn at the foot of the channel, and ping its player alone."""
    ping = tracker.current.owner_id if tracker.current else None
    won = _won(tracker)
    moves = [*_moves(tracker, on_notice=True), [_end_fight(tracker)] if won else []]
    return Message([lines(_heading(tracker), won), *moves], Tone.WAITING, ping=ping)


def begun(receipt: Receipt) -> list[Part]:
    """Post the tracker, after anything that the start of the fight did to a character."""
    news = tuple(line for line in receipt.lines if line.name and (line.changes or line.remark))
    return [*receipts.if_any(replace(receipt, lines=news) if news else None), Post(CAMPAIGN)]


def ended(receipt: Receipt) -> Message:
    """Announce the end of a fight, naming an NPC that goes only if there is more to say of it."""
    news = tuple(replace(line, changes=()) for line in receipt.lines if line.remark)
    # An empty first line keeps the headline on top, even where one NPC alone has news.
    return receipts.show(replace(receipt, lines=(Line("", ()), *news)))


def numbers_of(npc: Character) -> Md:
    """List an NPC's numbers, for GMs."""
    readings = (f"{each.label} {each.value}" for each in npc.kind.secrets(npc.sheet))
    return labelled(npc.name, *readings, *map(term, npc.sheet.conditions))


def numbers(npcs: Sequence[Character], page: int = 0) -> Message:
    """Show a GM the NPCs' numbers."""
    listed: list[str] = [*map(numbers_of, npcs)] or [_("No NPCs are in the fight. Add some with /fight add.")]
    return private(*paged("", listed, ("numbers",), page), replaces=True)
