"""Saving, listing and removing the macros of a character or an NPC, saved or in play."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.services.core import game_hooks, ledger, roster
from bot.services.core.entities import Character
from bot.services.core.finding import library
from bot.services.core.game_table import GameTable
from bot.services.core.ledger import Receipt
from bot.services.core.visibility import EVERYONE, GMS
from bot.services.npcs import saved_npcs
from bot.services.npcs.record_types import SavedNpc
from bot.services.npcs.saved_npcs import Saved
from bot.storage import queries
from rules import limits, text
from rules.actions import editing, option_lines
from rules.actions.action import Action
from rules.errors import RuleError
from rules.fields import Document
from rules.game import Kind
from rules.games import GAMES
from rules.house_rules import House
from rules.language import _, kept_on_value, term
from rules.sheets import gear, repertoire
from rules.sheets.sheet import Body, Sheet


@dataclass(frozen=True)
class Owner:
    """Whose macros are meant. Those of a `saved` NPC go to all the `people` who were made from it."""

    number: int
    kind: Kind[Body]
    body: Body
    people: list[Character]
    saved: Saved | None = None
    may_change: bool = True

    @property
    def user(self) -> int | None:
        """The number of the one in play who can use them."""
        own = (
            each for each in self.people if each.status == "active" and not (self.saved and each.row.group)
        )
        return next((each.number for each in own), None)

    @property
    def is_npc(self) -> bool:
        """Whether only GMs may see them."""
        return not isinstance(self.body, Sheet)


async def _saved_owner(table: GameTable, saved: Saved) -> Owner:
    table.require_gm()
    npc = saved.value
    if not npc.stats:
        raise RuleError(_("{name} has no numbers yet. Give them some with /npc save.").format(name=npc.name))
    rows = await queries.characters(table.session, table.id, template=[saved.number], status=["active"])
    person = await saved_npcs.person(table, saved)
    people = list(dict.fromkeys([*filter(None, [person]), *map(table.track, rows)]))
    kind = GAMES[npc.game].npcs.kind
    body = replace(saved_npcs.body(npc, npc.name), spent=person.sheet.spent if person else ())
    return Owner(saved.number, kind, body, [each for each in people if each.kind is kind], saved)


async def owner(table: GameTable, who: roster.Who, *, to_change: bool = False) -> Owner:
    """Find whose macros are meant, without bringing a saved NPC into play. An NPC's are for GMs alone."""
    if isinstance(who, int) and (record := await table.any_record(who)):
        return await _saved_owner(table, await table.load_record(record.number, SavedNpc))
    if isinstance(who, str) and table.is_gm and (saved := await library.named(table, SavedNpc, who)):
        taken = text.fold(who) in await roster.taken_names(table)
        if not taken or (await roster.find(table, who)).row.template == saved.number:
            return await _saved_owner(table, saved)
    character = await (roster.find_in_play(table, who) if isinstance(who, str) else roster.find(table, who))
    if character.is_npc and not character.row.group and character.row.template and table.is_gm:
        saved = await table.any_record(character.row.template)
        if saved and not saved.removed:
            return await _saved_owner(table, saved)
    if to_change or character.is_npc:
        table.require_control(character)
    return Owner(
        character.number,
        character.kind,
        character.sheet,
        [character],
        None,
        table.is_gm or table.owns(character),
    )


def _skills(table: GameTable, found: Owner) -> dict[str, str]:
    """Give each spelling of an owner's skills, with the skill that it means."""
    skills = found.kind.levels(found.body, table.house)
    return game_hooks.skill_aliases(skills) | {skill: skill for skill in skills}


def checked_for(table: GameTable, found: Owner, action: Action) -> Action:
    """Give an action as it is saved for an owner, with its names spelt out, or refuse it."""
    skills = _skills(table, found)
    if action.weapon and not found.is_npc:
        item = gear.find(repertoire.items_of(found.body), action.weapon, _("weapon"))
        action = replace(action, weapon=item.name)
    action = found.kind.check_macro(found.body, action, table.house)
    return editing.spelt_out(action, skills, table.house.conditions)


async def _store(table: GameTable, found: Owner, name: str, action: Action | None, headline: str) -> Receipt:
    """Put a macro in, or take it out, for everyone who has it from this owner."""

    def changed(macros: Mapping[str, Action]) -> dict[str, Action]:
        return (
            {**macros, name: action} if action else {key: each for key, each in macros.items() if key != name}
        )

    if found.saved:
        found.saved.value = replace(found.saved.value, macros=changed(found.saved.value.macros))
    for each in found.people:
        each.sheet = repertoire.with_macros(each.sheet, changed(each.sheet.macros))
    return await ledger.record(table, headline, audience=GMS if found.is_npc else EVERYONE)


async def _keep(table: GameTable, found: Owner, typed: str, action: Action) -> Receipt:
    macros = found.body.macros
    name, action = (
        text.exact(typed, macros) or editing.name(typed, _skills(table, found)),
        checked_for(table, found, action),
    )
    if macros.get(name) == action:
        raise RuleError(_("{macro} is already saved like that.").format(macro=text.quote(name)))
    if name not in macros and len(macros) >= limits.MACROS:
        said = _("A character can have {most} macros. Make room with /macro remove.")
        raise RuleError(said.format(most=limits.MACROS))
    return await _store(
        table, found, name, action, _("Macro changed") if name in macros else _("Macro saved")
    )


async def save(table: GameTable, who: roster.Who, name: str, given: Document) -> Receipt:
    """Save a macro. What is left out comes from the one of this name, or else from the campaign's action."""
    found = await owner(table, who, to_change=True)
    old = found.body.macros.get(text.exact(name, found.body.macros) or "")
    if old is None and (listed := text.exact(name, table.house.actions)):
        name, old = listed, table.house.actions[listed]
    return await _keep(table, found, name, editing.over(old or Action(), given))


def on_button(found: Owner, checksum: int) -> str:
    """Name the macro that a button stands for."""
    if (name := repertoire.by_checksum(found.body.macros, checksum)) is None:
        raise RuleError(_("That macro has been removed. /macro list shows the others."))
    return name


async def rewrite(table: GameTable, who: int, checksum: int, typed: str) -> Receipt:
    """Replace a macro with the one that a form describes, an option to a line."""
    found = await owner(table, who, to_change=True)
    return await _keep(table, found, on_button(found, checksum), option_lines.read(typed))


async def made_with(table: GameTable, number: int) -> tuple[Owner, Action]:
    """Give who made a roll or a confrontation, and what it was made with."""
    record = await table.any_record(number)
    action = record.value.as_macro() if record else None
    if record is None or action is None or record.character is None:
        raise RuleError(_("That cannot be saved from here. Use /macro save."))
    return await owner(table, record.character, to_change=True), action


async def save_record(table: GameTable, number: int, name: str) -> Receipt:
    """Save what a roll or a confrontation was made with."""
    found, action = await made_with(table, number)
    return await _keep(table, found, name, action)


async def remove(table: GameTable, who: roster.Who, which: str | int) -> Receipt:
    """Remove a macro, by its name or by a button's checksum."""
    found = await owner(table, who, to_change=True)
    if isinstance(which, int):
        name = on_button(found, which)
    else:
        name = text.pick(which, found.body.macros, _("macro"), _("/macro list shows them."))
    return await _store(table, found, name, None, _("Macro removed"))


async def suggestions(table: GameTable, who: str | None) -> dict[str, str]:
    """Offer someone's macros, with what each does."""
    if who is None and await roster.active(table) is None:
        return {}
    return {name: each.details for name, each in (await owner(table, who)).body.macros.items()}


@kept_on_value
def _listed(house: House) -> dict[str, str]:
    return {name: each.details for name, each in house.actions.items()}


async def name_suggestions(table: GameTable, who: str | None) -> dict[str, str]:
    """Offer someone's macros, then the campaign's actions."""
    return (own := await suggestions(table, who)) | _listed(table.house) | own


async def skill_suggestions(table: GameTable, who: str | None) -> dict[str, str]:
    """Offer the skills that a macro can be made with."""
    found = await owner(table, who)
    if found.is_npc:
        return dict.fromkeys(found.kind.levels(found.body, table.house), "")
    return found.people[0].game.skills(found.body, table.house)


async def attribute_suggestions(table: GameTable, who: str | None) -> dict[str, str]:
    """Offer what a macro's attribute can be."""
    found = await owner(table, who)
    return {} if found.is_npc else game_hooks.of(found.kind.key).suggest_attributes(found.body)


async def defense_suggestions(table: GameTable, _who: str | None) -> dict[str, str]:
    """Offer the skills that a target can be made to roll, the Defense ones first."""
    skills = table.house.book.skills
    return {name: term(skills[name]) for name in sorted(skills, key=lambda name: skills[name] != "Defense")}
