"""How a fight looks."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services.core.entities import CAMPAIGN, Character
from bot.services.core.ledger import Line, Receipt
from bot.services.play.tracker import Tracker
from cogs.ui.markup import Md, bold, join, labelled, length, lines, md, member, small
from cogs.ui.message import Action, Block, Button, Message, Part, Post, Select, Tone, paged, private
from cogs.views import receipts
from rules import limits, text
from rules.language import _

_ORDER = 3_400
_ATTACK_BUTTONS = 10


def _heading(tracker: Tracker) -> Md:
    title, current = f"Round {tracker.clock.round}", tracker.current
    if current:
        player = Md() if current.is_npc else member(current.row.owner_id)
        return lines(md("### {}: {}’s turn", title, current.name), player)
    if not any(each.able for each in tracker.combatants):
        return md("### {}: nobody can act", title)
    return md("### {}: {}", title, "initiative" if tracker.awaited else "ready to start")


def _awaited(tracker: Tracker) -> str:
    waiting = text.listing((text.clip(name, 24) for name in tracker.awaited), most=6)
    return f"Waiting for a card from {waiting}." if waiting else ""


def _combatant(tracker: Tracker, each: Character, room: int) -> Md:
    # An NPC's initiative would give away its skill.
    score = None if each.is_npc else tracker.fight.initiative.get(each.number)
    name = each.name if len(each.name) <= room else f"{each.name[: room - 4]}…{each.name[-3:]}"
    conditions = text.clip(", ".join(each.sheet.conditions), 2 * room - 8)
    mark = "▶" if each is tracker.current else "✓" if each.number in tracker.fight.acted else "▫"
    facts = [
        each.kind.status(each.sheet),
        conditions,
        score is not None and room > 16 and f"initiative {score}",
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


def _attacks(tracker: Tracker) -> Block:
    foes = [each for each in tracker.combatants if each.is_npc and each.able]
    if len(foes) > _ATTACK_BUTTONS:
        return menu("Attack", ("attack_pick", tracker.token), foes)
    return [
        Button(f"Attack {text.clip(each.name, 30)}", ("attack", each.number, tracker.token)) for each in foes
    ]


def _moves(tracker: Tracker, *, on_notice: bool) -> list[Block]:
    """Offer what comes next in this turn."""
    current = tracker.current
    hand = Button("My hand", ("fight_hand",), "secondary" if current else "primary")
    if current is None:
        start = Button("Start the round (GM)", ("turn", tracker.token))
        return [
            [hand, Button("Lay top card", ("lay_top", int(on_notice))), start] if tracker.awaited else [start]
        ]
    end = Button("End turn", ("turn", tracker.token), "success")
    if tracker.cards:
        return [[Button("Act…", ("action_form", current.number), "primary"), hand, end]]
    if current.is_npc:
        defend = Button("Defend", ("defend", current.number, tracker.token), "primary")
        return [[defend, end] if current.able else [end]]
    attacks = _attacks(tracker)
    return [[*attacks, end]] if isinstance(attacks, list) else [attacks, [end]]


def _won(tracker: Tracker) -> str:
    standing = any(each.is_npc and each.able for each in tracker.combatants)
    return "" if standing else _("No enemy is standing. A GM can end the fight, or use /fight add.")


def _end_fight(tracker: Tracker) -> Button:
    action = ("end_fight", tracker.fight.number)
    return Button("End fight (GM)", action, "primary" if _won(tracker) else "secondary")


def show(tracker: Tracker) -> Message:
    """Show the tracker."""
    ambience = small(tracker.cards and tracker.clock.ambience and f"Ambience: {tracker.clock.ambience}")
    heading = lines(_heading(tracker), _awaited(tracker))
    running = [
        Button("Numbers (GM)", ("numbers",)),
        Button("Repost", ("repost",)),
        _end_fight(tracker),
    ]
    return Message(
        [heading, lines(_order(tracker), ambience, _won(tracker)), *_moves(tracker, on_notice=False), running]
    )


def notice(tracker: Tracker) -> Message:
    """Announce a new turn at the foot of the channel, and ping its player alone."""
    ping = tracker.current.row.owner_id if tracker.current else None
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
    """Word an NPC's numbers, for GMs."""
    readings = (f"{each.label} {each.value}" for each in npc.kind.secrets(npc.sheet))
    return labelled(npc.name, *readings, *npc.sheet.conditions)


def numbers(npcs: Sequence[Character], page: int = 0) -> Message:
    """Show a GM the NPCs' numbers."""
    listed: list[str] = [*map(numbers_of, npcs)] or ["No NPCs are in the fight. /fight add brings some."]
    return private(*paged("", listed, ("numbers",), page), replaces=True)
