"""FAITH's maintenance phase and ambience."""

from dataclasses import replace

from bot.services.core import ledger, roster
from bot.services.core.entities import Character
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.faith import decks
from rules import conditions, limits
from rules.errors import RuleError
from rules.faith.catalogue import Suit
from rules.house_rules import Clock
from rules.language import _, ngettext, term

MOST_ROUNDS = 100


def round_token(clock: Clock) -> str:
    """Name the current round, for a button that must act on no other."""
    return f"{clock.stamp}.{clock.round}"


def _maintain(table: GameTable, character: Character, rounds: int) -> None:
    """Run someone's maintenance phases, and count their conditions down."""
    kind, before, remark = character.kind, character.sheet, ""
    for _round in range(rounds if kind.has_maintenance else 0):
        remark = table.play(character, "end_round")
    # The last round's remark would misstate what several rounds recovered.
    recovered = rounds > 1 and kind.status(before) != kind.status(character.sheet)
    table.apply(character, (conditions.count_down(character.sheet, rounds), "" if recovered else remark))


async def maintenance(table: GameTable, rounds: int, expected: str | None = None) -> tuple[Receipt, str]:
    """Run FAITH's maintenance phase, and name the round that then begins."""
    table.require_gm()
    campaign = table.campaign
    if campaign.fight:
        raise RuleError(_("In a fight, maintenance runs by itself after the last turn. Use /fight next."))
    if expected not in (None, round_token(campaign.clock)):
        raise RuleError(
            _("That round is over; it is now round {round}. Use /maintenance.").format(
                round=campaign.clock.round
            )
        )
    limits.within(_("The rounds"), rounds, 1, MOST_ROUNDS)
    for character in await roster.present(table):
        _maintain(table, character, rounds)
        await table.breathe()
    campaign.clock = replace(campaign.clock, round=campaign.clock.round + rounds)
    headline = (
        ngettext("Maintenance for {rounds} round", "Maintenance for {rounds} rounds", rounds).format(
            rounds=rounds
        )
        if rounds > 1
        else _("Maintenance")
    )
    return await ledger.record(table, headline), round_token(campaign.clock)


async def set_ambience(table: GameTable, ambience: Suit) -> Receipt:
    """Change the suit that the surroundings favour."""
    table.require_gm()
    if table.campaign.clock.ambience == ambience:
        raise RuleError(_("The ambience is {suit} already.").format(suit=term(ambience)))
    table.campaign.clock = replace(table.campaign.clock, ambience=ambience)
    table.stale_hands |= {decks.GM, *map(decks.holder_of, await roster.present(table))}
    return await ledger.record(table, _("Ambience"))
