"""Several campaigns in one server."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy.exc import IntegrityError

from bot.services.core import ledger, timeline
from bot.services.core.entities import campaign_title
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.core.unit_of_work import new_campaign
from bot.storage import bulk, queries
from bot.storage.database import Database
from bot.storage.models import CampaignRow, LinkRow
from rules import limits, text
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.house_rules import Options
from rules.language import N_, _

# The lane of writes to campaigns that belong to no server.
OUT_OF_SIGHT = "out of sight"
_BY_HAND = N_("campaigns are managed with /campaign")


@dataclass(frozen=True)
class Listed:
    """One campaign of the server."""

    id: int
    name: str
    channels: list[int]
    here: bool
    default: bool
    # Its name as it is shown.
    title: str = ""


async def listing(table: GameTable) -> list[Listed]:
    """List the server's campaigns. The default one is there even before it has been stored."""
    guild = table.caller.guild_id
    rows = await queries.campaigns(table.session, guild, lock=False)
    links = await queries.links(table.session, guild)
    found = [
        Listed(
            r.id,
            r.name,
            [k.channel_id for k in links if k.campaign_id == r.id],
            r.id == table.id,
            r.key == queries.DEFAULT_KEY,
        )
        for r in rows
    ]
    if not any(each.default for each in found):
        found.insert(0, Listed(0, queries.DEFAULT_NAME, [], not table.id, True))
    # The default campaign is never shown under a name that another one has.
    names = [each.name for each in found]
    titles = {
        name: name if text.exact(campaign_title(name), names) else campaign_title(name) for name in names
    }
    return [replace(each, title=titles[each.name]) for each in found]


async def visit(table: GameTable, number: int, *, lock: bool = True) -> GameTable:
    """Open another campaign of the server, in the same transaction."""
    if number == table.id:
        return table
    if not (rows := await queries.campaigns(table.session, table.caller.guild_id, only=number, lock=lock)):
        raise RuleError(_("That campaign has just been deleted."))
    return await GameTable.open(table.session, table.caller, rows[0], table.rng)


async def require_room(table: GameTable) -> None:
    """Refuse one more campaign in a server that is full."""
    if len(await listing(table)) >= limits.CAMPAIGNS:
        words = _("A server can have {limit} campaigns. Delete one first.")
        raise RuleError(words.format(limit=limits.CAMPAIGNS))


def _taken(name: str) -> RuleError:
    return RuleError(_("There is already a campaign called {name}. Choose another name.").format(name=name))


async def add(table: GameTable, name: str) -> GameTable:
    """Store an empty campaign under a name that is free."""
    if text.fold(name) != queries.DEFAULT_KEY:
        await require_room(table)
    if not await queries.insert_new(table.session, CampaignRow, **new_campaign(table.caller.guild_id, name)):
        raise _taken(name)
    return await visit(table, (await find(table, name)).id)


async def adopt(table: GameTable, row: CampaignRow, name: str) -> None:
    """Give this server a campaign that was out of sight."""
    row.guild_id, row.name, row.key = table.caller.guild_id, name, text.fold(name)
    try:
        await table.session.flush()
    except IntegrityError:
        raise _taken(name) from None


async def find(table: GameTable, name: str | None) -> Listed:
    """Find a campaign by name or, with none, this channel's."""
    campaigns = await listing(table)
    if name is None:
        return next(each for each in campaigns if each.here)
    return text.find(name, {each.name: each for each in campaigns}, _("campaign"))


async def attach(target: GameTable, channel: int, *within: int) -> None:
    """Link a channel or category, once the caller is a GM of the campaign that it plays now.

    `within` are its parent and its category, whose campaign it plays if it has none of its own.
    """
    session, guild = target.session, target.caller.guild_id
    old = await queries.campaign_here(session, guild, (channel, *within), lock=False)
    old = old or CampaignRow(id=0, **new_campaign(guild, queries.DEFAULT_NAME))
    if old.id != target.id and not (await GameTable.open(session, target.caller, old, target.rng)).is_gm:
        words = _("Only a GM of both campaigns can do that, because {name} is played there now.")
        raise RuleError(words.format(name=campaign_title(old.name)))
    linked = {k.channel_id for k in await queries.links(session, guild) if k.campaign_id == target.id}
    if len(linked | {channel}) > limits.LINKS:
        words = _("A campaign can have {limit} linked channels. Use a channel in a linked category instead.")
        raise RuleError(words.format(limit=limits.LINKS))
    await session.merge(LinkRow(channel_id=channel, campaign_id=target.id))


async def create(table: GameTable, name: str, channel: int | None, *within: int) -> Receipt:
    """Make a campaign with this one's GM role, and link a channel to it if one is named."""
    table.require_gm()
    if text.spelt(name := text.name(name), [queries.DEFAULT_NAME]):
        raise RuleError(_("{name} is the default campaign's name. Choose another.").format(name=name))
    new = await add(table, name)
    if role := table.house.options.gm_role:
        new.campaign.house = replace(new.house, options=replace(new.house.options, gm_role=role))
    if channel:
        await attach(new, channel, *within)
    return await ledger.record(new, _("Campaign {name} created").format(name=name), final=_(_BY_HAND))


async def link(table: GameTable, name: str, channel: int, *within: int) -> Receipt:
    """Make a channel or category play a campaign."""
    table.require_gm()
    found = await find(table, name)
    target = await visit(table, found.id) if found.id else await add(table, found.name)
    target.require_gm()
    await attach(target, channel, *within)
    return await ledger.record(
        target, _("Campaign {name} linked").format(name=found.title), final=_(_BY_HAND)
    )


async def doomed(table: GameTable, name: str | None) -> Listed:
    """Find the campaign that a GM asks to delete."""
    table.require_gm()
    if not (found := await find(table, name)).id:
        raise RuleError(_("That campaign is empty already."))
    timeline.note((await visit(table, found.id, lock=False)).campaign.row)
    return found


async def discard(table: GameTable) -> str:
    """Take this campaign from its server, for `clear_away` to delete. The default one starts afresh."""
    table.require_gm()
    await bulk.hide(table.session, table.campaign.row)
    return table.campaign.title


async def clear_one(database: Database, campaign: int) -> None:
    """Delete a campaign if it is out of sight, a page to a transaction."""
    more = True
    while more:
        async with database.write(OUT_OF_SIGHT) as session:
            more = await bulk.delete_some(session, campaign)


async def leftovers(database: Database, now: int | None = None) -> list[int]:
    """List the campaigns that were discarded, and those whose import never finished."""
    async with database.read() as session:
        return await bulk.leftovers(session, now or int(time.time()))


async def clear_away(database: Database, now: int | None = None) -> None:
    """Delete the leftovers."""
    for campaign in await leftovers(database, now):
        await clear_one(database, campaign)


async def role_question(table: GameTable, changes: Mapping[str, object]) -> str:
    """Give what to ask before new settings make everyone a GM, or leave the caller none."""
    table.require_gm()
    if "gm_role" not in changes:
        return ""
    if changes["gm_role"] == table.caller.guild_id:
        return _("Make everyone in this server a GM here? They could all see every secret.")
    options = checked(Options, dump(table.house.options) | {"gm_role": changes["gm_role"]})
    afterwards = await GameTable.open(table.session, table.caller, table.campaign.row, table.rng)
    afterwards.campaign.house = replace(table.house, options=options)
    if afterwards.is_gm:
        return ""
    return _(
        "You do not have that role, so you would stop being a GM here and could not change it back. "
        "Change the GM role anyway?"
    )
