"""What happened in a log entry, read from its kind and its stored fields."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot.services.core import differences, ledger
from bot.services.core.differences import ITEM
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.inventory.stash import Stash
from bot.services.journal import moments
from bot.storage import log
from bot.storage.models import ChangeRow, EntryRow
from rules.fields import Document, checked
from rules.language import term

# The lists that an advance can add to, and the tables in which it can raise a level.
_LEARNT = ("talents", "upgrades")
_LEVELS = ("skills", "attributes", "paths")


@dataclass(frozen=True)
class Written:
    """A note."""

    text: str


@dataclass(frozen=True)
class Fate:
    """Characters who joined the party, or died."""

    what: Literal["arrival", "death"]
    names: tuple[str, ...]


@dataclass(frozen=True)
class Battle:
    """A fight. `standing` are the foes who could still act at its end, and None while it has not ended."""

    foes: tuple[str, ...]
    standing: tuple[str, ...] | None


@dataclass(frozen=True)
class Gain:
    """What one character came by. `things` are items with their quantities, and `learnt` are advances."""

    xp: int = 0
    money: int = 0
    things: tuple[tuple[str, int], ...] = ()
    learnt: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reward:
    """Loot, XP or a purchase: each different gain, with the names of those who had it. "" is the stash."""

    what: str
    gains: dict[Gain, list[str]]
    reason: str


Event = Written | Fate | Battle | Reward


def _rise(before: Any, after: Any) -> int:
    was, now = (each if isinstance(each, int) else 0 for each in (before, after))
    return max(0, now - was)


def _learnt(before: Document, after: Document) -> Iterator[str]:
    for field, value in after.items():
        key, _dot, name = field.partition(".")
        if field in _LEARNT:
            known = Counter(each["name"] for each in before.get(field, ()))
            yield from map(term, Counter(each["name"] for each in value) - known)
        elif key in _LEVELS and _rise(before.get(field), value):
            own = (hooks.step(field, value) for hooks in moments.RECAP_HOOKS)
            yield next(filter(None, own), f"{term(name)} {value}")


def _gain(change: ChangeRow) -> Gain:
    before, after = change.before or {}, change.after
    things = (
        (field.removeprefix(ITEM), _rise(before.get(field, {}).get("quantity"), item.get("quantity")))
        for field, item in after.items()
        if field.startswith(ITEM)
    )
    return Gain(
        max(0, change.xp),
        sum(_rise(before.get(field), after[field]) for field in after if field.partition(".")[0] == "money"),
        tuple(each for each in things if each[1]),
        tuple(_learnt(before, after)),
    )


def of_entry(entry: EntryRow, changes: Sequence[ChangeRow], party: dict[int, str]) -> Iterator[Event]:
    """Tell of an entry's deaths and rewards. `party` has the player characters' names."""
    own = [change for change in changes if change.subject in party]
    if dead := tuple(party[change.subject] for change in own if ledger.is_death(change)):
        yield Fate("death", dead)
    if entry.kind in ("loot", "xp", "purchase"):
        gains: dict[Gain, list[str]] = {}
        for change in [*own, *(each for each in changes if each.kind == Stash.kind)]:
            if (gain := _gain(change)) != Gain():
                gains.setdefault(gain, []).append(party.get(change.subject, ""))
        if gains:
            yield Reward(entry.kind, gains, entry.reason)


async def _stood(table: GameTable, npc: Character, entry: int) -> bool:
    """Say whether an NPC could act after an entry. They may have been hurt or healed since."""
    fields = differences.flatten(npc.document())
    for change in await log.changes_after(table.session, table.id, npc.number, entry):
        fields = {name: value for name, value in fields.items() if name not in change.after}
        fields |= {name: value for name, value in (change.before or {}).items() if not name.startswith(ITEM)}
    return npc.kind.conscious(checked(npc.kind.type, differences.nest(fields)))


async def battle(table: GameTable, npcs: Collection[int], ended: int | None) -> Battle:
    """Tell of a fight against some NPCs, which the entry `ended` ended."""
    foes = [each for each in (await table.numbered(npcs)).values() if each.is_foe]
    standing = tuple([each.name for each in foes if await _stood(table, each, ended)]) if ended else None
    return Battle(tuple(each.name for each in foes), standing)
