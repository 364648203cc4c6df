"""Saved NPCs and encounters, as their GM sees them."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.services.core.entities import Character, Record
from bot.services.npcs.preparation import Listed, Page, Stored
from bot.services.npcs.record_types import Encounter, SavedNpc
from cogs.log import receipts
from cogs.npcs import npc_commands
from cogs.ui.markup import bold, join, lines, quoted, small
from cogs.ui.message import Aside, Block, Button, Message, private, turning
from cogs.ui.routes import Click
from rules import text
from rules.games import GAMES
from rules.language import _

# Of the stats in a list, so that a page fits in a message.
_STATS = 100


def _change(before: str | None, now: str) -> str:
    return now if before in (None, now) else f"{before} → {now}"


def _side(npc: SavedNpc) -> str:
    return _("ally") if npc.ally else _("foe")


def _game_and_side(npc: SavedNpc, side: str) -> list[str]:
    """Someone who is only in the story has no game, and is nobody's foe."""
    return [GAMES[npc.game].title, side] if npc.stats else [side] if npc.ally else []


def _what_follows(stored: Stored[SavedNpc]) -> str:
    npc, before, person = stored.now, stored.before, stored.person
    if not npc.stats:
        said = _("Players see nothing. {name} needs stats only to fight or to take damage.")
    elif before is None:
        said = _("Players see nothing until you use the name, as in /fight start enemies:{name}")
    elif person is None or (npc.edition, npc.ally) == (before.edition, before.ally):
        return ""
    elif person.status == "active":
        said = _("{name} is in play, and changes only after leaving. To change a number now, use /gm set.")
    elif npc.edition == person.row.edition:
        return ""
    else:
        said = _("{name} will come back unhurt, with these numbers.")
    return said.format(name=npc.name)


def npc_saved(stored: Stored[SavedNpc]) -> Message:
    """Show an NPC as it was saved, and what that changes."""
    npc, before = stored.now, stored.before
    side = _change(_side(before) if before else None, _side(npc))
    stats = _change((before and before.line) or None, npc.line)
    facts = small(*_game_and_side(npc, side), quoted(npc.note))
    return receipts.show(stored.receipt, details=lines(stats, facts, small(_what_follows(stored))))


def encounter_saved(stored: Stored[Encounter]) -> Message:
    """Show an encounter as it was saved."""
    enemies = _change(stored.before.enemies if stored.before else None, stored.now.enemies)
    hint = small(_("Start it from /encounter list, or by its name in /fight start."))
    return receipts.show(stored.receipt, details=lines(enemies, small(quoted(stored.now.note)), hint))


def _health(person: Character) -> str:
    """Give someone's present health, which is the first two of their secret numbers."""
    return ", ".join(f"{each.label} {each.value}" for each in person.kind.secrets(person.sheet)[:2])


def _npc(listed: Listed) -> Block:
    npc, person = listed.saved.value, listed.person
    in_play = person is not None and person.status == "active"
    if person is None:
        state = _("not in play") if npc.stats else _("only in the story")
    else:
        where = _("in the fight") if listed.fighting else _("in play") if in_play else _("away")
        state = join([where, person.kind.status(person.sheet), _health(person)])
    words = lines(
        join([bold(npc.name), state]),
        text.clip(npc.line, _STATS),
        small(*_game_and_side(npc, _side(npc)), quoted(npc.note)),
    )
    if person is None or listed.fighting:
        return words
    if in_play:
        return Aside(words, Button(_("Send away"), npc_commands.SendAway(person.number)))
    return Aside(words, Button(_("Start afresh"), npc_commands.StartAfresh(listed.saved.number)))


def _encounter(kept: Record[Encounter]) -> Block:
    name, enemies, note = kept.value.name, kept.value.enemies, kept.value.note
    start = Button(_("Start"), npc_commands.StartEncounter(kept.number), "primary")
    return Aside(lines(bold(name), text.clip(enemies, 3 * _STATS), small(quoted(note))), start)


def _listing(page: Page[Any], to_page: Callable[[int], Click], rows: Sequence[Block]) -> Message:
    pages = turning(to_page, page.number, more=page.more, words=(_("Previous"), _("Next")))
    return private(*rows, pages, replaces=True)


def npcs(page: Page[Listed]) -> Message:
    """Show a page of the saved NPCs."""
    rows = [*map(_npc, page.things)] or [_("No NPCs are saved. Save one with /npc save.")]
    return _listing(page, npc_commands.ListNpcs, rows)


def encounters(page: Page[Record[Encounter]]) -> Message:
    """Show a page of the encounters, each with its Start button."""
    rows = [*map(_encounter, page.things)] or [_("No encounters are saved. Save one with /encounter save.")]
    return _listing(page, npc_commands.ListEncounters, rows)
