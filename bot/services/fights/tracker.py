"""What the fight's tracker shows."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bot.services.core import game_hooks, history, references
from bot.services.core.entities import CAMPAIGN, Character, Record
from bot.services.core.game_table import GameTable
from bot.services.fights import fights, positions
from bot.services.fights.record_types import StoredFight
from bot.services.npcs import npcs, saved_npcs
from bot.services.npcs.record_types import Entrants
from rules.changes import ShownFact
from rules.errors import RuleError
from rules.fights.turns import Fight
from rules.game import Game
from rules.games import GAMES
from rules.house_rules import Clock
from rules.language import _
from rules.maps.board import Board


@dataclass(frozen=True)
class Tracker:
    """The fight as it stands. `awaited` names those whose initiative card is not yet down."""

    fight: Fight
    clock: Clock
    combatants: list[Character]
    token: str
    awaited: list[str]
    # The numbers of those who are down.
    down: frozenset[int] = frozenset()
    undefended: list[game_hooks.Attack] = field(default_factory=list)
    # What the game's own buttons for this turn need.
    details: object | None = None
    # The players that the fight waits for, and the GM if they are to be told that it waits for them.
    players: tuple[int, ...] = ()
    gm: int | None = None
    # When it began to wait for them, in a campaign that plays slowly enough for that to matter.
    since: int | None = None
    # Where it is, if the campaign has other fights to tell it from.
    channel: int | None = None

    @cached_property
    def board(self) -> Board | None:
        """The map, if the fight has one."""
        return positions.board_of(self.fight, self.combatants)

    @property
    def movers(self) -> list[Character]:
        """The one on turn, with the rest of an enemy's group."""
        group = fights.group_on_turn(self.fight, self.combatants)
        return group or [each for each in self.combatants if each.number == self.fight.turn and each.able]

    def open_initiative(self, combatant: Character) -> int | None:
        """Give an initiative score that everyone may see. An NPC's would give away its skill."""
        return None if combatant.is_npc else self.fight.initiative.get(combatant.number)

    def _all_down(self, *, foes: bool) -> bool:
        side = {each.number for each in self.combatants if each.is_foe == foes}
        return bool(side) and side <= self.down

    @property
    def won(self) -> bool:
        """Whether there are enemies, and all of them are down."""
        return self._all_down(foes=True)

    @property
    def lost(self) -> bool:
        """Whether everyone on the party's side is down."""
        return self._all_down(foes=False)

    @property
    def current(self) -> Character | None:
        """Whose turn it is."""
        return next((each for each in self.combatants if each.number == self.fight.turn), None)


async def view(table: GameTable) -> Tracker:
    """Gather the tracker."""
    fight = fights.current(table)
    combatants = await table.numbered(fight.order)
    hooks = game_hooks.of(fight.game)
    late = await hooks.awaited(table)
    on_turn = combatants.get(fight.turn or CAMPAIGN)
    found = Tracker(
        fight,
        table.campaign.clock,
        list(combatants.values()),
        fights.turn_token(table),
        [_("the GM") if who == CAMPAIGN else combatants[who].name for who in late],
        frozenset(who for who, each in combatants.items() if hooks.is_down(each)),
        await fights.undefended(table),
        await hooks.turn_details(table, on_turn) if on_turn else None,
    )
    owners = [each.victim.owner_id for each in found.undefended] or [
        combatants[who].owner_id if who in combatants else None for who in late or [fight.turn or CAMPAIGN]
    ]
    tell_gm = found.won or found.lost or (None in owners and table.house.options.pace == "post")
    players = tuple(dict.fromkeys(filter(None, owners)))
    if len(table.fights) > 1:
        found = replace(found, channel=(await table.fight_channels())[fight.number])
    options = table.house.options
    since = table.records[fight.number].row.since if options.pace == "post" or options.remind else None
    return replace(
        found, players=players, since=since, gm=await history.running_gm(table) if tell_gm else None
    )


@dataclass(frozen=True)
class FightOver:
    """What is left of a tracker."""

    number: int


@references.state_of(StoredFight)
async def _state(table: GameTable, record: Record[StoredFight]) -> Tracker | FightOver:
    with table.in_fight(record.number):
        return FightOver(record.number) if record.removed else await view(table)


async def to_post_here(table: GameTable) -> int:
    """Give the number of the fight, if the caller may post its tracker here. The fight moves with it."""
    number, here = fights.current(table).number, table.caller.places[0]
    channels = await table.fight_channels()
    if len(channels) > 1 and channels[number] != here:
        if here in channels.values():
            raise RuleError(_("This channel has a fight of its own, so that one cannot be shown here."))
        if channels[number] and not table.is_gm:
            raise RuleError(_("That fight is in another channel. /waiting shows where each one is."))
    return number


@dataclass(frozen=True)
class HiddenGroup:
    """Some hidden enemies, with the numbers that they have."""

    record: Record[Entrants]
    numbers: list[ShownFact]


async def _hidden_group(table: GameTable, record: Record[Entrants], game: Game[Any]) -> HiddenGroup:
    saved, group = await npcs.saved_of(table, record.value), record.value.group
    person = await saved_npcs.person(table, saved) if saved and record.value.in_person else None
    group = replace(group, stats=(saved.value.stats if saved else {}) | record.value.stats)
    try:
        body = person.sheet if person else game.npcs.make(group.name, group)
        return HiddenGroup(record, (person.kind if person else game.npcs.kind).secrets(body))
    except RuleError:
        # Its saved NPC has changed since. Revealing it says what is wrong.
        return HiddenGroup(record, [])


@dataclass(frozen=True)
class Numbers:
    """What only a GM sees of a fight."""

    fight: int
    npcs: list[Character]
    hidden: list[HiddenGroup]


async def numbers(table: GameTable) -> Numbers:
    """Give the fight's NPCs, for a GM to read their numbers."""
    table.require_gm()
    fight = fights.current(table)
    shown = [each for each in await fights.combatants(table) if each.is_npc]
    hidden = await npcs.hidden_in(table, fight.number)
    return Numbers(
        fight.number, shown, [await _hidden_group(table, each, GAMES[fight.game]) for each in hidden]
    )
