"""How a confrontation stands: what its message shows, and the damage that it offers."""

from __future__ import annotations

from dataclasses import dataclass

from bot.services.actions import aiming, likeliest
from bot.services.core import history, ledger, references
from bot.services.core.entities import Character, Record
from bot.services.core.game_table import GameTable
from bot.services.faith.record_types import Contest
from bot.services.fights import fights
from rules.actions.action import Action
from rules.actions.results import Results
from rules.faith import secrecy
from rules.faith.confrontation import ACTOR, Confrontation
from rules.faith.sheet import Mortal, alive
from rules.house_rules import Options
from rules.language import N_, _

# The sides that are not characters, as named inside a sentence and at the start of a line.
_NAMES = {"gm": N_("the GM"), "wound": N_("the wound"), "several": N_("the targets")}
_ERASED = N_("someone")
_TITLES = {"gm": N_("The GM"), "wound": N_("The wound")}


@dataclass(frozen=True)
class DamageOffer:
    """Results for the side `loser`, or for the winner's friends. With none, damage can be typed."""

    loser: int
    results: Results
    helps: bool
    # Between two player characters, the loser applies it.
    loser_applies: bool
    # Only a GM can give an NPC damage that was not declared.
    gm_chooses: bool

    @property
    def due(self) -> bool:
        """Whether the winner's action has results."""
        return bool(self.results)


@dataclass(frozen=True)
class ConfrontationView:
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
    # The entry for what the action that has just been declared or answered cost.
    cost: ledger.Receipt | None = None
    # The names of the actor's several targets, or of the friends whom the action is for.
    targets: tuple[str, ...] = ()
    # The macro that the opponent could return an attack with.
    return_fire: str = ""
    # Whether the opponent is an NPC who would return an attack with Physical.
    fights_back: bool = False
    # Whether the end of the turn that its damage would bring waits for another confrontation.
    held_up: bool = False

    @property
    def play(self) -> Confrontation:
        """Its sides, and whose move it is."""
        return self.record.value.play

    def title(self, at: int) -> str:
        """Name a side at the start of a line."""
        role = self.play.sides[at].role
        return _(_TITLES[role]) if role in _TITLES else self.names[at]

    @property
    def may_see_numbers(self) -> bool:
        """Whether it has been played out, and has numbers for a GM to look up."""
        return self.play.stage == "done" and secrecy.has_secrets(self.play)

    @property
    def may_play_top_card(self) -> bool:
        """Whether the side to move can play from the top of the deck."""
        return self.play.sides[self.play.turn].role == "npc"

    @property
    def damage_offer(self) -> DamageOffer | None:
        """The damage that can still be applied, if any can."""
        contest = self.record.value
        play, winner = contest.play, contest.play.winner
        settled = contest.applied or contest.waived
        if winner is None or settled or contest.patient or contest.several or not self.loser_here:
            return None
        return DamageOffer(
            loser=1 - winner,
            results=contest.won.results,
            helps=bool(contest.won.friends),
            loser_applies=all(side.role == "character" for side in play.sides) and not contest.won.friends,
            gm_chooses=play.sides[1 - winner].role == "npc",
        )

    def is_spent_npc(self, at: int) -> bool:
        """Say whether a side is an NPC with no cards left this round, which only a GM is told."""
        side = self.play.sides[at]
        return side.role == "npc" and not side.limit


def _here(character: Character) -> bool:
    return not character.is_gone and alive(character.sheet_as(Mortal))


def ends_turn(table: GameTable, contest: Contest) -> bool:
    """Say whether a confrontation is the action of the turn that is on."""
    return fights.is_on(table, contest.turn)


async def is_held_up(table: GameTable, contest: Contest) -> bool:
    """Say whether the actor is in a confrontation that is under way, which keeps their turn from ending."""
    plays = (each.value.play for each in await table.open_records(kind=Contest.kind))
    return any(
        side.who == contest.play.sides[ACTOR].who for play in plays if play.open for side in play.sides
    )


async def fights_back(table: GameTable, contest: Contest) -> bool:
    """Say whether an NPC has an attack to answer, by someone whom it can still strike."""
    actor, opponent = contest.play.sides
    if not (contest.play.stage == "asked" and contest.action.is_attack and opponent.role == "npc"):
        return False
    people = await table.numbered([opponent.who or 0, actor.who or 0])
    npc, attacker = people.get(opponent.who or 0), people.get(actor.who or 0)
    return bool(npc and attacker and not aiming.obstacle(table, npc, Action("Physical", damage=1), attacker))


def _return_fire(table: GameTable, contest: Contest, people: dict[int, Character]) -> str:
    """Name the first macro with which a character could attack whoever attacks them."""
    actor, opponent = (people.get(side.who or 0) for side in contest.play.sides)
    if (
        not (contest.play.stage == "asked" and contest.action.is_attack and actor and opponent)
        or opponent.is_npc
    ):
        return ""
    attacks = ((n, each) for n, each in opponent.sheet.macros.items() if each.skill and each.aim == "enemies")
    return next(
        (name for name, each in attacks if likeliest.can_work(table, opponent, name, each, [actor])), ""
    )


@references.state_of(Contest)
async def view(
    table: GameTable, record: Record[Contest], receipt: ledger.Receipt | None = None
) -> ConfrontationView:
    """Gather what the public message shows."""
    record.store()
    contest = record.value
    people = await table.numbered(list(contest.mentions(None)))
    actor, opponent = (
        people[s.who].name if s.who in people else _(_NAMES.get(s.role, _ERASED)) for s in contest.play.sides
    )
    patient = people[contest.patient].name if contest.patient in people else ""
    acting = [people[side.who] for side in contest.play.sides if contest.play.open and side.who in people]
    aided = tuple(each.name for each in acting if each.sheet_as(Mortal).first_aid == "given")
    here = any(who in people and _here(people[who]) for who in contest.recipients)
    logged = await history.announced(table, contest.entry) if contest.entry else None
    awaited = next((people[who] for who in contest.awaited if who in people), None)
    return ConfrontationView(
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
        targets=tuple(
            people[who].name for who in (*contest.several, *contest.action.friends) if who in people
        ),
        return_fire=_return_fire(table, contest, people),
        fights_back=await fights_back(table, contest),
        held_up=contest.damage_due and ends_turn(table, contest) and await is_held_up(table, contest),
    )


async def numbers(table: GameTable, number: int) -> ConfrontationView:
    """Give a GM a confrontation, to read an NPC's numbers in it."""
    table.require_gm()
    return await view(table, await table.load_record(number, Contest))
