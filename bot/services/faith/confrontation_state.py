"""How a confrontation stands: what its message shows, and the damage that it offers."""

from __future__ import annotations

from dataclasses import dataclass

from bot.services.core import history, ledger, references
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.faith.record_types import Contest
from bot.services.fights import fights
from rules.faith import secrecy
from rules.faith.confrontation import ACTOR, Confrontation
from rules.faith.sheet import Mortal, alive
from rules.house_rules import Options
from rules.language import N_, _

# The sides that are not characters, as named inside a sentence and at the start of a line.
_NAMES = {"gm": N_("the GM"), "wound": N_("the wound")}
_TITLES = {"gm": N_("The GM"), "wound": N_("The wound")}


@dataclass(frozen=True)
class DamageOffer:
    """Damage that the side `loser` can take. If it is `due` with no `amount`, that is an NPC's secret."""

    loser: int
    due: bool
    amount: int | None
    # Between two player characters, the loser applies it.
    loser_applies: bool
    # Only a GM can give an NPC damage that was not declared.
    gm_chooses: bool


@dataclass(frozen=True)
class Standing:
    """A confrontation with the names of its two sides, and of any patient."""

    record: Record[Contest]
    names: tuple[str, str]
    patient: str
    options: Options
    receipt: ledger.Receipt | None = None
    # Whether its loser is alive and still in the campaign, and so could take damage.
    loser_here: bool = True
    # Those whose First Aid would be cancelled by their acting in it.
    aided: tuple[str, ...] = ()
    # The entry that applied or waived its damage.
    settled: ledger.Receipt | None = None
    # Whether applying its damage would end the turn.
    ends_turn: bool = False
    # The character that it waits for, unless it waits for a GM.
    awaited: Character | None = None
    running_gm: int | None = None

    def title(self, at: int) -> str:
        """Name a side at the start of a line."""
        role = self.record.value.play.sides[at].role
        return _(_TITLES[role]) if role in _TITLES else self.names[at]

    def seen_sides(self, *, as_gm: bool) -> list[secrecy.SeenSide]:
        """Give what the table, or a GM, may see of the sides."""
        return secrecy.seen_sides(self.record.value.play, as_gm=as_gm)

    def seen_margin(self, *, as_gm: bool) -> int | None:
        """Give the margin, unless it is secret."""
        return secrecy.seen_margin(self.record.value.play, as_gm=as_gm)

    @property
    def may_see_numbers(self) -> bool:
        """Whether it has been played out, and has numbers for a GM to look up."""
        play = self.record.value.play
        return play.stage == "done" and secrecy.has_secrets(play)

    @property
    def may_play_top_card(self) -> bool:
        """Whether the side to move can play from the top of the deck."""
        play = self.record.value.play
        return play.sides[play.turn].role == "npc"

    @property
    def damage_offer(self) -> DamageOffer | None:
        """The damage that can still be applied, if any can."""
        contest = self.record.value
        play, winner = contest.play, contest.play.winner
        if winner is None or contest.applied or contest.waived or contest.patient or not self.loser_here:
            return None
        return DamageOffer(
            loser=1 - winner,
            due=contest.damage_due,
            amount=declared_damage(contest) or None,
            loser_applies=all(side.role == "character" for side in play.sides),
            gm_chooses=play.sides[1 - winner].role == "npc",
        )

    def is_spent_npc(self, at: int) -> bool:
        """Say whether a side is an NPC with no cards left this round, which only a GM is told."""
        side = self.record.value.play.sides[at]
        return side.role == "npc" and not side.limit


def declared_damage(contest: Contest) -> int:
    """Give the damage that the actor declared if the actor won, or else 0."""
    return contest.damage if contest.play.winner == ACTOR else 0


def loser_number(play: Confrontation) -> int:
    """Give the number of the character who lost, or 0 if no character has."""
    return 0 if play.winner is None else play.sides[1 - play.winner].who or 0


def _here(character: Character) -> bool:
    return not character.is_gone and alive(character.sheet_as(Mortal))


def ends_turn(table: GameTable, contest: Contest) -> bool:
    """Say whether a confrontation is the action of the turn that is on."""
    return fights.is_on(table, contest.turn)


@references.state_of(Contest)
async def view(table: GameTable, record: Record[Contest], receipt: ledger.Receipt | None = None) -> Standing:
    """Gather what the public message shows."""
    record.store()
    contest = record.value
    people = await table.numbered(
        [n for n in (*(side.who for side in contest.play.sides), contest.patient) if n]
    )
    actor, opponent = (
        people[s.who].name if s.who in people else _(_NAMES.get(s.role, N_("someone")))
        for s in contest.play.sides
    )
    patient = people[contest.patient].name if contest.patient in people else ""
    lost = people.get(loser_number(contest.play))
    acting = [people[side.who] for side in contest.play.sides if contest.play.open and side.who in people]
    aided = tuple(each.name for each in acting if each.sheet_as(Mortal).first_aid == "given")
    here = lost is not None and _here(lost)
    logged = await history.announced(table, contest.entry) if contest.entry else None
    awaited = next((people[who] for who in contest.awaited if who in people), None)
    return Standing(
        record,
        (actor, opponent),
        patient,
        table.house.options,
        receipt,
        here,
        aided,
        logged.receipt if logged else None,
        ends_turn(table, contest),
        awaited if awaited and not awaited.is_npc else None,
        await history.running_gm(table) if table.house.options.pace == "post" else None,
    )


async def numbers(table: GameTable, number: int) -> Standing:
    """Give a GM a confrontation, to read an NPC's numbers in it."""
    table.require_gm()
    return await view(table, await table.load_record(number, Contest))
