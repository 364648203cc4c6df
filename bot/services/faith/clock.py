"""FAITH's maintenance phase and ambience."""

from dataclasses import replace

from bot.services.core import ledger, roster
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.faith import decks
from bot.services.faith.record_types import Contest
from bot.services.fights import fights
from rules import limits, text
from rules.errors import RuleError
from rules.faith.catalogue import Suit
from rules.fights.turns import Fight
from rules.house_rules import Clock
from rules.language import _, ngettext, term
from rules.sheets import conditions

MOST_ROUNDS = 100


def round_token(clock: Clock) -> str:
    """Name the current round, for a button that must act on no other."""
    return f"{clock.stamp}.{clock.round}"


async def _neural_hits(table: GameTable, fight: Fight | None) -> list[tuple[Record[Contest], Character]]:
    """List this round's unapplied neural hits with their victims: those in a fight, or those in none."""
    found = []
    for record in await table.open_records(kind=Contest.kind):
        contest = record.value
        if (
            contest.damage_due
            and contest.won.results.damage
            and contest.won.results.type == "neural"
            and not contest.late
        ):
            victims = (await table.numbered(contest.awaited)).values()
            found += [
                (record, each)
                for each in victims
                if each.can_be_hurt and table.fight_of(each.number) == fight
            ]
    return found


async def question_about_hits(table: GameTable, fight: Fight | None) -> str:
    """Give what to ask before a round ends while neural damage has still to be applied."""
    if not (names := dict.fromkeys(victim.name for _record, victim in await _neural_hits(table, fight))):
        return ""
    said = _(
        "The neural damage to {names} is not applied yet, and /waiting has its buttons. "
        "End the round anyway? The hit will still count for this round, and stop their recovery."
    )
    return said.format(names=text.listing(names, most=6))


async def count_hits(table: GameTable, fight: Fight | None) -> None:
    """Keep those with unapplied neural damage from recovering in this round, and not in the next."""
    for record, victim in await _neural_hits(table, fight):
        table.play(victim, "expect_hit", amount=record.value.won.results.damage)
        record.value = replace(record.value, late=True)
        table.to_log.append(record)


def _maintain(table: GameTable, character: Character, rounds: int) -> None:
    """Run someone's maintenance phases, and count their conditions down."""
    kind, before, remark = character.kind, character.sheet, ""
    for _round in range(rounds if kind.has_maintenance else 0):
        remark = table.play(character, "end_round")
    # The last round's remark would misstate what several rounds recovered.
    recovered = rounds > 1 and kind.status(before) != kind.status(character.sheet)
    table.apply(character, (conditions.count_down(character.sheet, rounds), "" if recovered else remark))


async def maintenance(table: GameTable, rounds: int, expected: str | None = None) -> tuple[Receipt, str]:
    """Run FAITH's maintenance phase for those who are in no fight, and name the round that then begins."""
    table.require_gm()
    campaign = table.campaign
    outside = [each for each in await roster.present(table) if not table.fight_of(each.number)]
    if table.fights and (await fights.is_here(table) or not outside):
        raise RuleError(_("In a fight, maintenance runs by itself after the last turn. Use /fight next."))
    if expected not in (None, round_token(campaign.clock)):
        raise RuleError(
            _("That round is over; it is now round {round}. Use /maintenance.").format(
                round=campaign.clock.round
            )
        )
    limits.within(_("The rounds"), rounds, 1, MOST_ROUNDS)
    await count_hits(table, None)
    async for character in table.one_by_one(outside):
        _maintain(table, character, rounds)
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
    decks.redraw(table, decks.GM, *map(decks.holder_of, await roster.present(table)))
    return await ledger.record(table, _("Ambience"))
