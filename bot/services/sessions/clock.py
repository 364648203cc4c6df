"""Scenes and sessions."""

from dataclasses import dataclass, replace
from zlib import crc32

from bot.services.core import game_hooks, ledger, prompts, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.sessions import sessions
from bot.services.undo import undo
from bot.services.undo.undo import Undoing
from rules import limits, text
from rules.errors import RuleError
from rules.fields import checked, dump
from rules.fights.turns import Moment
from rules.house_rules import Clock
from rules.language import _, ngettext, term
from rules.sheets import conditions


@dataclass(frozen=True)
class Losses:
    """Who would die at the scene's end, and whose damage would lapse. `token` confirms exactly that."""

    dying: list[str]
    owed: list[str]
    token: int


def _refresh(table: GameTable, character: Character, moments: list[Moment]) -> None:
    """Bring a sheet into the new scene. Outside a fight, conditions that were counting down end."""
    if not (table.fight_of(character.number) or "fight" in moments):
        moments = [*moments, "fight"]
    table.remark(character, table.play(character, "refresh", moments=moments))
    before, known = character.sheet, character.kind.defined_conditions(table.house)
    character.sheet = (
        conditions.end(before, known, "scene", "fight")
        if "fight" in moments
        else conditions.end(before, known, "scene", timed=False)
    )
    if ended := [term(name) for name in before.conditions if name not in character.sheet.conditions]:
        said = ngettext("The new scene ends {conditions}.", "The new scene ends {conditions}.", len(ended))
        table.remark(character, said.format(conditions=text.listing(ended)))


async def next_scene(
    table: GameTable,
    ambience: str | None,
    *,
    session: bool,
    confirmed: int | None = None,
    signup: bool = False,
) -> Receipt | Losses:
    """Begin a scene or a session, once the GM has confirmed any death or lapsed damage that it brings."""
    table.require_gm()
    campaign, old = table.campaign, table.campaign.clock
    new, moments = old.next_scene(session=session, fighting=bool(table.fights))
    if session and new.session > limits.SESSIONS:
        raise RuleError(_("A campaign can have {limit:,} sessions.").format(limit=limits.SESSIONS))
    present, dying = await roster.present(table), []
    async for each in table.one_by_one(present):
        if each.kind.alive(each.sheet) and not each.kind.alive(each.kind.refresh(each.sheet, moments)[0]):
            dying.append(each)
    owed = await prompts.owed_damage(table) if session else []
    at_stake = [each.number for each in dying], [each.number for each in owed]
    token = crc32(f"{at_stake}".encode()) << 32 | crc32(old.stamp.encode())
    if confirmed is not None and confirmed % 2**32 != token % 2**32:
        raise RuleError(_("That scene has already ended."))
    if (dying or owed) and confirmed != token:
        return Losses([each.name for each in dying], [each.name for each in owed], token)
    if session:
        await sessions.remember_players(table)
        await table.close_lapsed()
        new = replace(new, signup=signup)
    await game_hooks.call_off(table)
    # Before anyone dies, since undoing a death gives no cards back.
    for hooks in game_hooks.every():
        await hooks.begin_scene(table)
    async for character in table.one_by_one(present):
        _refresh(table, character, moments)
    campaign.clock = checked(Clock, dump(new) | {"ambience": ambience or old.ambience})
    headline = _("Session {session}") if session else _("Scene {scene}")
    return await ledger.record(
        table, headline.format(session=new.session, scene=new.scene), kind="session_start" if session else ""
    )


def _changes_scene(table: GameTable, undoing: Undoing) -> bool:
    return bool(undoing.fields_of(table.campaign) & {"clock.session", "clock.scene"})


@undo.undoing_begins.subscribe
async def _call_off_with_scene(table: GameTable, undoing: Undoing) -> None:
    if _changes_scene(table, undoing):
        await game_hooks.call_off(table)


@undo.undone.subscribe
async def _no_redo_that_deals(table: GameTable, undoing: Undoing) -> None:
    if _changes_scene(table, undoing) and any(
        [await each.scene_deals_cards(table) for each in game_hooks.every()]
    ):
        table.final = ledger.DEALS_CARDS
