"""Rounds, scenes and sessions."""

from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from bot.services.core import ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.faith import confrontations, decks
from rules import limits
from rules.errors import RuleError
from rules.faith.catalogue import Suit
from rules.house_rules import Clock

MOST_ROUNDS = 100


@dataclass(frozen=True)
class Deaths:
    """Who would die at the scene's end. `token` lets exactly that be confirmed."""

    names: list[str]
    token: int


def round_token(clock: Clock) -> str:
    """Name the current round, for a button that must act on no other."""
    return f"{clock.stamp}.{clock.round}"


def _maintained(character: Character, rounds: int) -> tuple[Any, str]:
    """Run one character's maintenance phases, and stop at the first that changes nothing."""
    kind, sheet, remark = character.kind, character.sheet, ""
    for _round in range(rounds):
        after, remark = kind.end_round(sheet)
        if after == sheet:
            break
        sheet = after
    # The last round's remark would misstate what several rounds recovered.
    recovered = (
        rounds > 1 and sheet is not character.sheet and kind.status(sheet) != kind.status(character.sheet)
    )
    return sheet, "" if recovered else remark


async def maintenance(table: GameTable, rounds: int, expected: str | None = None) -> tuple[Receipt, str]:
    """Run FAITH's maintenance phase, and name the round that then begins."""
    table.require_gm()
    campaign = table.campaign
    if campaign.fight:
        raise RuleError("In a fight, maintenance runs by itself after the last turn. Use /fight next.")
    if expected not in (None, round_token(campaign.clock)):
        raise RuleError(f"That round is over; it is now round {campaign.clock.round}. Use /maintenance.")
    limits.within("The rounds", rounds, 1, MOST_ROUNDS)
    for character in await roster.present(table):
        table.apply(character, _maintained(character, rounds))
    campaign.clock = replace(campaign.clock, round=campaign.clock.round + rounds)
    headline = "Maintenance" + f" for {rounds} rounds" * (rounds > 1)
    return await ledger.record(table, headline), round_token(campaign.clock)


async def next_scene(
    table: GameTable, ambience: Suit | None, *, session: bool, confirmed: int | None = None
) -> Receipt | Deaths:
    """Begin a scene or a session, unless someone would die of it and the GM has not confirmed that."""
    table.require_gm()
    campaign, old = table.campaign, table.campaign.clock
    new, moments = old.next_scene(session=session, fighting=campaign.fight is not None)
    results = {each: each.kind.refresh(each.sheet, moments) for each in await roster.present(table)}
    dying = [
        each
        for each, (after, _) in results.items()
        if each.kind.alive(each.sheet) and not each.kind.alive(after)
    ]
    token = crc32(f"{[each.number for each in dying]}".encode()) << 32 | crc32(old.stamp.encode())
    if confirmed is not None and confirmed % 2**32 != token % 2**32:
        raise RuleError("That scene has already ended.")
    if dying and confirmed != token:
        return Deaths([each.name for each in dying], token)
    await confrontations.call_off_all(table)
    # Before anyone dies, since undoing a death gives no cards back.
    await decks.top_up(table)
    for character, result in results.items():
        table.apply(character, result)
    table.stale_hands |= {decks.GM, *map(decks.holder_of, results)}
    campaign.clock = replace(new, ambience=ambience or old.ambience)
    return await ledger.record(table, f"Session {new.session}" if session else f"Scene {new.scene}")


async def set_ambience(table: GameTable, ambience: Suit) -> Receipt:
    """Change the suit that the surroundings favour."""
    table.require_gm()
    if table.campaign.clock.ambience == ambience:
        raise RuleError(f"The ambience is {ambience} already.")
    table.campaign.clock = replace(table.campaign.clock, ambience=ambience)
    table.stale_hands |= {decks.GM, *map(decks.holder_of, await roster.present(table))}
    return await ledger.record(table, "Ambience")
