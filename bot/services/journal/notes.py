"""The journal's notes. A secret one is for its author and the GMs."""

import time
from dataclasses import dataclass

from bot.services.core.game_table import GameTable
from bot.services.core.shelf_types import JournalNote
from bot.services.core.shelves import NOTES, Edit, Kept
from rules import limits, text
from rules.errors import RuleError
from rules.language import _

PAGE = 8
# How many notes a search shows, and how many are suggested for removal.
FOUND, _SUGGESTED = 20, 200
# How much of a note stands for it in a suggestion.
_OPENING = 90


@dataclass(frozen=True)
class Changed:
    """A note that was added or removed."""

    edit: Edit
    note: JournalNote


@dataclass(frozen=True)
class NotePage:
    """Some notes, the newest first: a page of them all, or those that a search found."""

    notes: list[Kept[JournalNote]]
    more: bool
    page: int = 0
    search: str = ""


async def add(table: GameTable, words: str, *, secret: bool) -> Changed:
    """Write a note."""
    if not text.fold(words := text.short(_("A note"), words, limits.STORY)):
        raise RuleError(_("A note cannot be blank. Write what you want to remember."))
    note = JournalNote(words, int(time.time()), table.campaign.row.entries)
    headline = _("Secret note added") if secret else _("Note added")
    return Changed(await NOTES.save(table, note, words, headline, secret=secret), note)


async def page(table: GameTable, number: int) -> NotePage:
    """Read one page of the notes that the caller may see."""
    found = await NOTES.newest(table, PAGE + 1, number * PAGE)
    return NotePage(found[:PAGE], len(found) > PAGE, number)


async def search(table: GameTable, words: str | None) -> NotePage:
    """Find the notes that have some words in them or, with none, open the first page."""
    if not (words and text.fold(words)):
        return await page(table, 0)
    found = await NOTES.newest(table, FOUND + 1, search=text.one_line(words))
    return NotePage(found[:FOUND], len(found) > FOUND, search=text.one_line(words))


async def _removable(table: GameTable, most: int, words: str = "") -> list[Kept[JournalNote]]:
    if table.is_gm:
        return await NOTES.newest(table, most, search=words)
    return await NOTES.newest(table, most, search=words, member_id=table.caller.member_id)


async def suggest(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer the openings of the latest notes that the caller may remove."""
    return {each.value.text[:_OPENING].strip(): "" for each in await _removable(table, _SUGGESTED)}


def _not_yours() -> RuleError:
    return RuleError(_("Only its author or a GM can remove that note."))


async def remove(table: GameTable, number: int) -> Changed:
    """Remove a note, as its author or a GM."""
    if not (found := await NOTES.newest(table, 1, number=number)):
        raise RuleError(_("That note has been removed already."))
    if (note := found[0]).member_id != table.caller.member_id and not table.is_gm:
        raise _not_yours()
    headline = _("Secret note removed") if note.secret else _("Note removed")
    return Changed(await NOTES.remove(table, note, headline), note.value)


async def remove_by_words(table: GameTable, words: str) -> Changed | NotePage:
    """Remove the one note that has these words in it, or list the several that do."""
    if not text.fold(words := text.one_line(words)):
        raise RuleError(_("Type a few words of the note, or pick it from the list."))
    found = await _removable(table, PAGE + 1, words)
    if len(found) > 1:
        return NotePage(found[:PAGE], len(found) > PAGE, search=words)
    if found:
        return await remove(table, found[0].number)
    if await NOTES.newest(table, 1, search=words):
        raise _not_yours()
    raise RuleError(_("No note has {words} in it. /note list shows them.").format(words=text.quote(words)))
