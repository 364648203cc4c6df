"""What FAITH adds to the shared services."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.services.actions import aiming, likeliest, uses
from bot.services.core import ledger, roster
from bot.services.core.entities import Character, Record
from bot.services.core.game_hooks import GameHooks
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.core.undo_fields import UndoFields
from bot.services.faith import (
    autocomplete,
    clock,
    confrontations,
    decks,
    declarations,
    initiative,
)
from bot.services.faith.record_types import Contest
from bot.services.maps import reach
from rules.actions.action import Action, DamageType
from rules.faith import health, npc
from rules.faith.catalogue import GOD_NAMES, SKILL_NAMES, SKILLS
from rules.faith.confrontation import ACTOR
from rules.faith.game import FAITH
from rules.faith.sheet import Mortal, Sheet
from rules.games import HOOKS
from rules.language import _
from rules.sheets.sheet import Body

# How many confrontations are searched for what someone did last.
_LATEST = 25


async def _is_free(table: GameTable, actor: Character, name: str, busy: set[int]) -> bool:
    """Say whether an action needs no foe to answer it, or has one who is in no confrontation."""
    action = actor.kind.actions(actor.sheet)[name]
    # A weapon is rolled for even before it has a skill.
    if action.aim != "enemies" or (name in actor.sheet.macros and not action.skill):
        return True
    foes = aiming.candidates(table, actor, action, await aiming.company(table, actor))
    return any(each.number not in busy for each in foes)


class Hooks(GameHooks):
    """Confrontations, decks, initiative and milestones."""

    undo_fields = UndoFields(lists=("upgrades",), death="dead")
    skill_aliases = SKILL_NAMES
    has_initiative = opposes = True
    complete = staticmethod(declarations.complete)
    roll = staticmethod(declarations.roll)
    call_off = staticmethod(confrontations.call_off_all)
    awaited = staticmethod(initiative.awaited)
    fight_changed = staticmethod(initiative.release)

    def is_rolled(self, actor: Character, action: Action) -> bool:
        """Play cards for any action that has a skill."""
        return bool(action.skill)

    def after_action(self, table: GameTable, actor: Character) -> None:
        """Take the counter that acting costs someone who is bleeding out."""
        table.remark(actor, table.play(actor, "act"))

    async def busy(self, table: GameTable) -> set[int]:
        """List those who are in a confrontation."""
        return await confrontations.busy(table)

    async def turn_details(self, table: GameTable, current: Character) -> object | None:
        """Gather the likeliest actions: the usual attack, and then what was used last."""
        busy = await self.busy(table)
        if current.number in busy:
            return likeliest.Choices("", [], [])
        if current.is_npc:
            found = replace(await likeliest.gather(table, current, uses.usual(current).name, []), others=[])
        else:
            contests = (each.value for each in await table.search(Contest, _LATEST))
            recent = [each.action.name for each in contests if each.play.sides[ACTOR].who == current.number]
            attack = await likeliest.attack(table, current, recent)
            found = await likeliest.gather(table, current, attack, recent)
            others = [name for name in found.others if not busy or await _is_free(table, current, name, busy)]
            found = replace(found, others=others)
        free = [each for each in found.foes if each.number not in busy]
        return await reach.measured(table, current, replace(found, foes=free))

    def suggest_attributes(self, body: Body) -> dict[str, str]:
        """Give the attributes, with the cards that each allows."""
        return autocomplete.with_cards(body) if isinstance(body, Sheet) else {}

    def suggest_conditions(self) -> dict[str, str]:
        """Give the built-in conditions."""
        return {each.name: each.details for each in FAITH.built_in_conditions}

    async def before_entry(self, table: GameTable) -> None:
        """Update the open confrontations, and the hands."""
        initiative.follow_bodies(table)
        await confrontations.follow_bodies(table)
        await confrontations.follow_turn(table)
        confrontations.follow_records(table)

    async def begin_scene(self, table: GameTable) -> None:
        """Fill every hand."""
        await decks.top_up(table)
        decks.redraw(table, decks.GM, *map(decks.holder_of, await roster.present(table)))

    async def scene_deals_cards(self, table: GameTable) -> bool:
        """Say whether any character has been dealt a hand."""
        return any(each.row.deck for each in await roster.present(table))

    async def open_round(self, table: GameTable) -> None:
        """Turn the cards over, if all are down."""
        await initiative.reveal(table)

    async def force_round(self, table: GameTable) -> Receipt | None:
        """Lay the top card for everyone who has not laid one."""
        return await initiative.lay(table, await initiative.awaited(table), None)

    async def question_at_round_end(self, table: GameTable) -> str:
        """Ask about neural damage that has not been applied."""
        return await clock.question_about_hits(table, table.fight)

    async def before_maintenance(self, table: GameTable) -> None:
        """Count unapplied neural damage in the round that it was dealt in."""
        await clock.count_hits(table, table.fight)

    async def withdraw(self, table: GameTable, record: Record[Any]) -> Receipt | None:
        """Call off a declared action that nobody has answered."""
        if not (isinstance(record.value, Contest) and record.value.play.stage == "asked"):
            return None
        await confrontations.call_off(table, record.number)
        return await ledger.record(table, _("Action called off"), final=ledger.DECLARE_AGAIN)

    def suggest_skills(self, table: GameTable, character: Character | None) -> dict[str, str]:
        """Give the skills with their full names. An NPC has only a few."""
        if character and character.is_npc:
            return dict.fromkeys(npc.SKILLS, "")
        found = super().suggest_skills(table, character) if character else dict.fromkeys(SKILLS, "")
        return autocomplete.with_full_names(found)

    def suggest_gods(self) -> Collection[str]:
        """List FAITH's gods."""
        return GOD_NAMES

    def damage_types(self, body: Body) -> list[DamageType]:
        """List the types of damage on someone and on their devices."""
        return health.damage_kinds(body) if isinstance(body, Mortal) else []

    def edit_warnings(self, before: Body, after: Body) -> list[str]:
        """Warn if a new species changes the size of the hand."""
        resized = (
            isinstance(before, Sheet) and isinstance(after, Sheet) and before.hand_size != after.hand_size
        )
        return [_("That species holds a different number of cards.")] if resized else []


HOOKS[FAITH.key] = Hooks()
