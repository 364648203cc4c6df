"""How a fight looks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.services.actions.likeliest import NpcTurn
from bot.services.core.entities import Character
from bot.services.core.game_hooks import Attack
from bot.services.core.ledger import Receipt
from bot.services.fights.tracker import FightOver, Numbers, Tracker
from cogs import game_views
from cogs.fights import fight_commands, hidden_buttons
from cogs.log import receipts
from cogs.maps import map_messages
from cogs.ui import memory, views
from cogs.ui.markup import Md, bold, join, labelled, length, lines, md, member, small
from cogs.ui.message import Block, Button, Message, Select, in_place, paged, private
from cogs.ui.outbox import Outbox
from cogs.ui.routes import Click
from cogs.ui.views import Summary, View
from cogs.waiting import waiting_messages
from rules import limits, text
from rules.language import _, ngettext, pgettext
from rules.sheets import conditions, repertoire

# Characters of text for the heading and the order, which leaves room for the mentions of those pinged.
_ROOM = 3_450
# How many waiting attacks are listed at once. The rest follow as these are answered.
DEFENSES = 5


def _heading(tracker: Tracker) -> Md:
    current = tracker.current
    if current:
        title = _("Round {round}: {name}’s turn")
    elif not any(each.able for each in tracker.combatants):
        title = _("Round {round}: nobody can act")
    else:
        title = _("Round {round}: initiative") if tracker.awaited else _("Round {round}: ready to start")
    heading = md("### {}", title.format(round=tracker.fight.round, name=current.name if current else ""))
    return lines(heading, member(current.owner_id) if current and not current.is_npc else "")


def attacks(waiting: Sequence[Attack]) -> Md:
    """Ask each victim's player to defend."""
    plain, named = (
        _("{player} {foe} attacks **{name}**."),
        _("{player} {foe} attacks **{name}** with {action}."),
    )
    listed = [
        md(
            named if each.name else plain,
            player="" if each.victim.is_npc else member(each.victim.owner_id),
            foe=text.clip(each.foe.name, 20),
            name=text.clip(each.victim.name, 20),
            action=text.clip(each.name, 24),
        )
        for each in waiting[:DEFENSES]
    ]
    rest = len(waiting) - len(listed)
    more = ngettext("{count} more attack follows.", "{count} more attacks follow.", rest).format(count=rest)
    return lines(*listed, small(more if rest else ""))


def _combatant(tracker: Tracker, each: Character, room: int) -> Md:
    score = tracker.open_initiative(each)
    name = each.name if len(each.name) <= room else f"{each.name[: room - 4]}…{each.name[-3:]}"
    acting, acted = each.number in tracker.fight.acting, each.number in tracker.fight.acted
    mark = "▶" if acting else "✕" if each.number in tracker.down else "✓" if acted else "▫"
    health = each.kind.status(each.sheet) if each.is_npc else game_views.of(each.game.key).health(each.sheet)
    facts = [
        map_messages.where(tracker.board, each.number),
        health if room > 12 else each.kind.status(each.sheet),
        each.is_npc and not each.is_foe and pgettext("side in a fight", "ally"),
        text.clip(", ".join(conditions.labels(each.sheet)), 2 * room - 8),
        score is not None and room > 16 and _("initiative {score}").format(score=score),
    ]
    return md("{} {}", mark, join([bold(name), *facts]))


def _order(tracker: Tracker, most: int) -> Md:
    """List everyone, with names and conditions as long as there is room for."""
    for room in (limits.NAME, 48, 32, 24, 16, 12, 8):
        order = lines(*(_combatant(tracker, each, room) for each in tracker.combatants))
        if length(order) <= most:
            break
    return order


def menu(title: str, action: Click, combatants: Sequence[Character], most: int = 1) -> Select:
    """Offer combatants to pick from, each with how they are."""
    options = {str(each.number): (each.name, each.kind.status(each.sheet)) for each in combatants}
    return Select(title, action, options, most)


def start_round(tracker: Tracker) -> Button:
    """Offer a GM to start the round without waiting."""
    return Button(_("Start the round (GM)"), fight_commands.EndTurn(tracker.token))


def end_turn(token: str) -> Button:
    """Offer to end the turn that is on."""
    return Button(_("End turn"), fight_commands.EndTurn(token), "success")


def _moves(tracker: Tracker) -> list[Block]:
    """Offer what comes next in this turn."""
    look = game_views.of(tracker.fight.game)
    if (current := tracker.current) is None:
        anyone = any(each.able for each in tracker.combatants)
        return [look.initiative_buttons(tracker) or [start_round(tracker)]] if anyone else []
    return look.turn_buttons(tracker, current, end_turn(tracker.token))


def _outcome(tracker: Tracker) -> str:
    if tracker.lost:
        return bold(_("The whole party is down. The GM decides what happens next."))
    standing = any(each.is_foe and each.able for each in tracker.combatants)
    return "" if standing else _("No enemy is standing. A GM can end the fight, or use /fight add.")


def end_fight(tracker: Tracker) -> Button:
    """Offer a GM to end the fight."""
    action = fight_commands.EndFight(tracker.fight.number)
    return Button(_("End fight (GM)"), action, "primary" if _outcome(tracker) else "secondary")


def _map(tracker: Tracker) -> tuple[Block, Md, Block]:
    """Give the map's picture, its walls and cover in words, and the menu to move with."""
    if (board := tracker.board) is None:
        return "", Md(), ""
    movers, aimed = (
        [each for each in tracker.movers if each.number in board.pieces],
        bool(tracker.fight.attacks),
    )
    walking = map_messages.move_menu(board, movers, tracker.token, has_targets=aimed) if movers else ""
    return map_messages.picture(board, tracker.fight.acting), map_messages.terrain(board.grid, 8), walking


def show(tracker: Tracker) -> Message:
    """Show the turn, everyone's health and the next buttons."""
    look = game_views.of(tracker.fight.game)
    note = small(look.tracker_note(tracker), tracker.since and waiting_messages.since(tracker.since))
    heading = lines(_heading(tracker), look.initiative_line(tracker), attacks(tracker.undefended))
    picture, terrain, walking = _map(tracker)
    order = lines(_order(tracker, _ROOM - length(heading + terrain)), terrain, note, _outcome(tracker))
    *moves, last = _moves(tracker) or [[]]
    assert isinstance(last, list)
    tools = [
        *([waiting_messages.nudge_button(tracker.fight.number, tracker.since)] if tracker.since else []),
        *([end_fight(tracker)] if _outcome(tracker) else []),
        Button(_("GM tools"), fight_commands.OpenTools(tracker.fight.number)),
    ]
    # On an enemy's turn, the players' defenses come first.
    moves = [*moves, walking] if tracker.current and tracker.current.is_foe else [walking, *moves]
    return Message([heading, picture, order, *moves, [*last, *tools]])


def tools(tracker: Tracker, turn: NpcTurn | None, found: Numbers) -> list[Message]:
    """Show a GM what the NPC on turn can do, the NPCs' numbers, and the buttons that run the fight."""
    start = [start_round(tracker)] if tracker.awaited else []
    running = [*start, Button(_("Repost"), fight_commands.Repost(found.fight)), end_fight(tracker)]
    acting = game_views.of(tracker.fight.game).npc_turn(tracker, turn) if turn else []
    hidden = [replace(hidden_buttons.show(found), replaces=False)] if found.hidden else []
    # A phone shows the foot of the channel, so an NPC's actions come last.
    panel = private(*_page_of_numbers(found, 0), running, *acting)
    return [*hidden, panel] if acting else [panel, *hidden]


def begun(receipt: Receipt) -> list[Message]:
    """Say who was left out, and anything that the start did to a character. The tracker follows by itself."""
    news = tuple(line for line in receipt.lines if line.remark or (line.name and line.changes))
    return [receipts.show(replace(receipt, lines=news))] if news else []


def ended(receipt: Receipt) -> Message:
    """Announce the end of a fight, naming an NPC that goes only if there is more to say of it."""
    news = tuple(replace(line, changes=()) for line in receipt.lines if line.remark)
    return receipts.show(replace(receipt, lines=news))


def numbers_of(npc: Character) -> Md:
    """List an NPC's numbers, for GMs."""
    readings = (f"{each.label} {each.value}" for each in npc.kind.secrets(npc.sheet) if each.group == "gauge")
    macros = (repertoire.label(npc.sheet, name) for name in npc.sheet.macros)
    return labelled(npc.name, *readings, *macros, *conditions.labels(npc.sheet))


def _page_of_numbers(found: Numbers, page: int) -> Sequence[Block]:
    listed: list[str] = [*map(numbers_of, found.npcs)] or [
        _("No NPCs are in the fight. Add some with /fight add.")
    ]
    return paged("", listed, partial(fight_commands.ShowNumbers, found.fight), page)


def numbers(found: Numbers, page: int = 0) -> Message:
    """Show a GM the NPCs' numbers. Play changes them, so they can be read again in place."""
    again = Button(_("Numbers now"), fight_commands.ShowNumbers(found.fight, page))
    return private(*_page_of_numbers(found, page), [again], replaces=True)


def for_gm(found: Numbers) -> list[Message]:
    """Show a GM the NPCs' numbers, and then any hidden enemies."""
    hidden = [replace(hidden_buttons.show(found), replaces=False)] if found.hidden else []
    return [numbers(found), *hidden] if found.npcs or not hidden else [in_place(hidden[0])]


def _summary(tracker: Tracker) -> Summary:
    """Describe the fight for `/waiting`, with its channel if there are several."""
    summary = _next_step(tracker)
    where = Md(f"<#{tracker.channel}>") if tracker.channel else ""
    # The fight's record does not know who has defended, or laid a card.
    return summary._replace(words=join([where, summary.words]), players=tracker.players)


def _next_step(tracker: Tracker) -> Summary:
    """Say whom the fight waits for, with the buttons that move it on."""
    look, current = game_views.of(tracker.fight.game), tracker.current
    if tracker.undefended:
        return Summary(attacks(tracker.undefended), look.defense_buttons(tracker))
    repost = Button(_("Show the fight"), fight_commands.Repost(tracker.fight.number), "primary")
    if current:
        return Summary(
            md(_("It is **{name}**’s turn."), name=current.name), [repost, end_turn(tracker.token)]
        )
    if tracker.awaited and (asking := look.initiative_summary(tracker)):
        return Summary(asking.words, [*asking.buttons, repost, start_round(tracker)])
    if any(each.able for each in tracker.combatants):
        return Summary(md(_("The round is ready to start.")), [repost, start_round(tracker)])
    return Summary(md(_("Nobody in the fight can act.")), [end_fight(tracker)])


def _to_ping(tracker: Tracker, out: Outbox, new_turn: bool) -> tuple[int, ...]:
    """List who must hear that the fight now waits for them, or that one side has just gone down."""
    told, fight = memory.of(out.interaction).decided, (out.campaign, tracker.fight.number)
    decided = tracker.won or tracker.lost
    news = decided and fight not in told
    (told.add if decided else told.discard)(fight)
    gm_is_due = news if decided else new_turn
    gm = (tracker.gm,) if gm_is_due and tracker.gm and tracker.gm != out.interaction.user.id else ()
    return (*tracker.players, *gm) if new_turn and not news else gm


def _forget(over: FightOver, out: Outbox, _new_turn: bool) -> tuple[int, ...]:
    memory.of(out.interaction).decided.discard((out.campaign, over.number))
    return ()


views.register(Tracker, View(show, _summary, needed_for_play=True, to_ping=_to_ping))
views.register(FightOver, View(lambda _over: Message([_("The fight is over.")]), to_ping=_forget))
