"""Moving a whole campaign out of a server, and into one."""

import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from random import Random

from bot.services.campaigns import campaign_file, campaigns, old_history
from bot.services.campaigns.campaign_file import Checked
from bot.services.campaigns.packing import CampaignWriter
from bot.services.core import kept_homebrew, ledger
from bot.services.core.entities import Campaign, campaign_title
from bot.services.core.game_table import GameTable
from bot.services.core.large.long_jobs import off_loop
from bot.services.core.ledger import Receipt
from bot.services.core.unit_of_work import StorageError, UnitOfWork, new_campaign
from bot.storage import bulk, queries
from bot.storage.models import (
    CampaignRow,
    ChangeRow,
    CharacterRow,
    EntryRow,
    HomebrewRow,
    InCampaign,
    RecordRow,
)
from rules import text
from rules.errors import RuleError, Unconfirmed
from rules.faith import cards
from rules.fields import Document, dump
from rules.house_rules import House
from rules.language import _

# Seconds after which an unfinished import is taken to have died, and may be cleared away.
ABANDONED_AFTER = 30 * 60
_TABLES: dict[str, type[InCampaign]] = {
    "characters": CharacterRow,
    "records": RecordRow,
    "entries": EntryRow,
    "changes": ChangeRow,
}


@dataclass(frozen=True)
class Imported:
    """A campaign that has arrived, and whether this channel now plays it."""

    name: str
    characters: int
    here: bool


class ReplacesSettings(Unconfirmed):
    """An import would take the place of a campaign whose GM chose other settings."""

    def __init__(self, old: GameTable) -> None:
        said = _(
            "{name} has its own settings here, and the file's would replace them for good. Import it anyway? "
            "To keep both, cancel, and give the import another name with the name option."
        )
        super().__init__(said.format(name=old.campaign.title))
        self.campaign = old.id


def _sorted_deck(holder: Document) -> Document:
    """Leave a deck's order behind, so that even a GM cannot read ahead."""
    deck = holder.get("deck")
    return holder | {"deck": deck | {"stock": sorted(deck["stock"])}} if deck else holder


def _shuffled_deck(holder: Document, rng: Random) -> Document:
    deck = holder.get("deck")
    return holder | {"deck": deck | {"stock": list(cards.shuffled(deck["stock"], rng))}} if deck else holder


def _head(campaign: Campaign) -> Document:
    house = campaign.row.house | campaign.kept.lists
    return _sorted_deck(campaign_file.head_of(vars(campaign.row) | {"house": house}))


async def shows_hands(table: GameTable) -> bool:
    """Say whether an export would show the caller another member's cards."""
    return await bulk.others_hold_cards(table.session, table.id, table.caller.member_id)


async def announce_hands(table: GameTable) -> Receipt:
    """Log that a GM is taking a file with other members' hands in it. Twice in a row is logged once."""
    table.require_gm()
    session, member = table.session, table.caller.member_id
    for last in await queries.entries(session, table.id, 1):
        own = (last.member_id, last.final) == (member, ledger.CARDS_SEEN)
        if own and not await queries.changes(session, table.id, [last.id]):
            return ledger.receipt(last)
    headline = _("A GM exports the campaign, and can see every hand in its file")
    return await ledger.record(table, headline, final=ledger.CARDS_SEEN)


async def export_file(table: GameTable, *, history: bool = True) -> tuple[str, bytes, str]:
    """Write the campaign a page at a time, and give its name, the file's bytes and the file's ending."""
    table.require_gm()
    too_large = (
        _("This campaign is too large for one file. /campaign export history:False leaves out old history.")
        if history
        else _("This campaign is too large for one file, even so. Ask the bot's host for a backup.")
    )
    kept = old_history.KeptRows() if history else await old_history.leave_out(table)
    writer = await off_loop(CampaignWriter, _head(table.campaign), list(_TABLES), too_large)

    def write(key: str, page: bulk.Page) -> None:
        for part in page.parts():
            writer.write(key, [_sorted_deck(row) for row in part])

    for key, model in _TABLES.items():
        summary = kept.summary.get(key, [])
        for start in range(0, len(summary), bulk.PAGE_ROWS):
            await off_loop(writer.write, key, summary[start : start + bulk.PAGE_ROWS])
        async for page in bulk.pages(table.session, model, table.id, *kept.rows.get(key, [])):
            await off_loop(write, key, page)
    return table.campaign.title, *await off_loop(writer.finish)


async def _untouched(table: GameTable) -> bool:
    """Say whether nothing has been made in a campaign. Plain dice and settings do not count."""
    no_homebrew = replace(table.house, options=House().options) == House()
    return no_homebrew and await bulk.holds_only(table.session, table.id, "dice")


async def make_room(table: GameTable, name: str, *, lock: bool = False) -> GameTable | None:
    """Refuse an import under this name, or give the untouched campaign whose place it would take, if any."""
    table.require_gm()
    name = text.name(name)
    same = next((c for c in await campaigns.listing(table) if text.exact(name, [c.name, c.title])), None)
    if same is None:
        await campaigns.require_room(table)
    if same is None or not same.id:
        return None
    target = await campaigns.visit(table, same.id, lock=lock)
    target.require_gm()
    if not await _untouched(target):
        words = _("{name} is in use here. Give the import another name with the name option.")
        raise RuleError(words.format(name=same.title))
    return target


def _hidden_campaign(file: Checked, digest: str, rng: Random) -> CampaignRow:
    head, document = file.head, _shuffled_deck(dump(replace(file.head, house=House())), rng)
    columns = new_campaign(bulk.NOWHERE, head.campaign) | bulk.hidden(int(time.time()) + ABANDONED_AFTER)
    columns |= {key: document[key] for key in campaign_file.HEAD_COLUMNS}
    columns |= {"house": {"options": dump(head.house.options)}, "homebrew": digest}
    return CampaignRow(**columns | {"entries": head.last_entry, "loaded": file.loaded or None})


@dataclass(frozen=True)
class Staged:
    """An imported campaign that is stored, but still out of sight."""

    id: int
    characters: int


@asynccontextmanager
async def staging(tables: UnitOfWork, file: Checked) -> AsyncIterator[Staged]:
    """Store a campaign out of sight, a page to a transaction.

    Unless it is revealed, it is cleared away: at once or, if it waits for a GM's answer, by a later sweep.
    """
    database, waits = tables.database, False
    kept = await off_loop(kept_homebrew.of, file.head.house)
    async with database.write(campaigns.OUT_OF_SIGHT) as session:
        session.add(row := _hidden_campaign(file, kept.digest, tables.rng))
        await session.flush()
        session.add(HomebrewRow(campaign_id=row.id, digest=kept.digest, lists=kept.lists))
    try:
        for key, page in file.pages:
            rows = [_shuffled_deck(each, tables.rng) for each in await off_loop(campaign_file.rows, page)]
            async with database.write(campaigns.OUT_OF_SIGHT) as session:
                await bulk.add(session, _TABLES[key], row.id, rows)
        yield Staged(row.id, file.characters)
    except Unconfirmed:
        waits = True
        raise
    finally:
        if not waits:
            with suppress(StorageError):
                await campaigns.clear_one(database, row.id)


def _loses_settings(old: GameTable, options: Document) -> bool:
    """Say whether these options lack any that were chosen for a campaign."""
    usual = dump(House().options)
    return any(value not in (usual[key], options[key]) for key, value in dump(old.house.options).items())


async def reveal(
    table: GameTable, staged: Staged, name: str, roles: Collection[int], *, sure: bool = False
) -> Imported:
    """Give a staged campaign to this server, under a free name or in the place of an untouched campaign."""
    old, vacant = await make_room(table, name, lock=True), await _untouched(table)
    row = await table.session.get(CampaignRow, staged.id, with_for_update=True)
    late = await bulk.leftovers(table.session, int(time.time()) + 60)
    if row is None or row.guild_id != bulk.NOWHERE or row.id in late:
        raise RuleError(_("That import took too long, and nothing was changed. Try again."))
    name = old.campaign.row.name if old else text.in_english(text.name(name), [queries.DEFAULT_NAME])
    if row.house["options"]["gm_role"] not in roles:
        row.house = row.house | {"options": row.house["options"] | {"gm_role": table.house.options.gm_role}}
    if old:
        if not sure and _loses_settings(old, row.house["options"]):
            raise ReplacesSettings(old)
        await bulk.hide(table.session, old.campaign.row, heir=row.id)
    await campaigns.adopt(table, row, name)
    if vacant and old is not table and table.caller.places:
        await campaigns.attach(await campaigns.visit(table, row.id), *table.caller.places)
    return Imported(campaign_title(name), staged.characters, vacant)


async def reveal_in_place_of(table: GameTable, staged: Staged, old: int, roles: Collection[int]) -> Imported:
    """Reveal a staged campaign, for a GM who has agreed to lose the settings of the campaign `old`."""
    name = (await campaigns.visit(table, old)).campaign.row.name
    return await reveal(table, staged, name, roles, sure=True)
