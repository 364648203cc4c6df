"""Scenes and sessions."""

from dataclasses import dataclass
from zlib import crc32

from bot.services.core import game_hooks, ledger, roster
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.house_rules import Clock
from rules.language import _


@dataclass(frozen=True)
class Deaths:
    """Who would die at the scene's end. `token` lets exactly that be confirmed."""

    names: list[str]
    token: int


async def next_scene(
    table: GameTable, ambience: str | None, *, session: bool, confirmed: int | None = None
) -> Receipt | Deaths:
    """Begin a scene or a session, unless someone would die of it and the GM has not confirmed that."""
    table.require_gm()
    campaign, old = table.campaign, table.campaign.clock
    new, moments = old.next_scene(session=session, fighting=campaign.fight is not None)
    results = {}
    for each in await roster.present(table):
        results[each] = each.kind.refresh(each.sheet, moments)
        await table.breathe()
    dying = [
        each
        for each, (after, _remark) in results.items()
        if each.kind.alive(each.sheet) and not each.kind.alive(after)
    ]
    token = crc32(f"{[each.number for each in dying]}".encode()) << 32 | crc32(old.stamp.encode())
    if confirmed is not None and confirmed % 2**32 != token % 2**32:
        raise RuleError(_("That scene has already ended."))
    if dying and confirmed != token:
        return Deaths([each.name for each in dying], token)
    await game_hooks.call_off(table)
    # Before anyone dies, since undoing a death gives no cards back.
    for hooks in game_hooks.every():
        await hooks.begin_scene(table)
    for character, result in results.items():
        table.apply(character, result)
    campaign.clock = checked(Clock, dump(new) | {"ambience": ambience or old.ambience})
    headline = _("Session {session}") if session else _("Scene {scene}")
    return await ledger.record(table, headline.format(session=new.session, scene=new.scene))
