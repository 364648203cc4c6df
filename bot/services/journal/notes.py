"""The journal's notes. A secret one is for its author and the GMs."""

import time
from dataclasses import dataclass

from bot.services.core.entities import Record
from bot.services.core.finding import library
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.core.records import RecordValue
from rules import limits, text
from rules.errors import RuleError
from rules.fields import Snowflake, Story, Total
from rules.language import N_, _

PAGE = 8
# How many notes a search shows, and how many are suggested for removal.
FOUND, _SUGGESTED = 20, 200
# How much of a note stands for it in a suggestion.
_OPENING = 90


@dataclass(frozen=True)
class JournalNote(RecordValue, kind="note"):
    """A note in the journal. `after_entry` is how long the log was, which puts it in order in a recap."""

    text: Story
    at: Snowflake
    after_entry: Total
    secret: bool = False

    always_logged = True
    own_fields = ("text", "at", "secret")
    limit = limits.NOTES, N_("The journal holds {limit:,} notes. Remove one first.")

    @property
    def is_secret(self) -> bool:
        """Whether it is for its author and the GMs alone."""
        return self.secret

    @property
    def key(self) -> str:
        """Its words."""
        return self.text


@dataclass(frozen=True)
class Changed:
    """A note that was added or removed."""

    receipt: Receipt
    note: JournalNote


@dataclass(frozen=True)
class NotePage:
    """Some notes, the newest first: a page of them all, or those that a search found."""

    notes: list[Record[JournalNote]]
    more: bool
    page: int = 0
    search: str = ""


async def add(table: GameTable, words: str, *, secret: bool) -> Changed:
    """Write a note."""
    if not text.fold(words := text.short(_("A note"), words, limits.STORY)):
        raise RuleError(_("A note cannot be blank. Write what you want to remember."))
    note = JournalNote(words, int(time.time()), table.campaign.row.entries, secret)
    headline = _("Secret note added") if secret else _("Note added")
    return Changed(await library.save(table, note, headline), note)


async def page(table: GameTable, number: int) -> NotePage:
    """Read one page of the notes that the caller may see."""
    found = await library.newest(table, JournalNote, PAGE + 1, number * PAGE)
    return NotePage(found[:PAGE], len(found) > PAGE, number)


async def search(table: GameTable, words: str | None) -> NotePage:
    """Find the notes that have some words in them or, with none, open the first page."""
    if not (words and text.fold(words)):
        return await page(table, 0)
    found = await library.newest(table, JournalNote, FOUND + 1, search=text.one_line(words))
    return NotePage(found[:FOUND], len(found) > FOUND, search=text.one_line(words))


async def _removable(table: GameTable, most: int, words: str = "") -> list[Record[JournalNote]]:
    if table.is_gm:
        return await library.newest(table, JournalNote, most, search=words)
    return await library.newest(table, JournalNote, most, search=words, member_id=table.caller.member_id)


async def suggest(table: GameTable, _name: str | None) -> dict[str, str]:
    """Offer the openings of the latest notes that the caller may remove."""
    return {each.value.text[:_OPENING].strip(): "" for each in await _removable(table, _SUGGESTED)}


def _not_yours() -> RuleError:
    return RuleError(_("Only its author or a GM can remove that note."))


async def remove(table: GameTable, number: int) -> Changed:
    """Remove a note, as its author or a GM."""
    if not (found := await library.newest(table, JournalNote, 1, number=number)):
        raise RuleError(_("That note has been removed already."))
    if (note := found[0]).member_id != table.caller.member_id and not table.is_gm:
        raise _not_yours()
    headline = _("Secret note removed") if note.value.secret else _("Note removed")
    return Changed(await library.remove(table, note, headline), note.value)


async def remove_by_words(table: GameTable, words: str) -> Changed | NotePage:
    """Remove the one note that has these words in it, or list the several that do."""
    if not text.fold(words := text.one_line(words)):
        raise RuleError(_("Type a few words of the note, or pick it from the list."))
    found = await _removable(table, PAGE + 1, words)
    if len(found) > 1:
        return NotePage(found[:PAGE], len(found) > PAGE, search=words)
    if found:
        return await remove(table, found[0].number)
    if await library.newest(table, JournalNote, 1, search=words):
        raise _not_yours()
    raise RuleError(_("No note has {words} in it. /note list shows them.").format(words=text.quote(words)))
