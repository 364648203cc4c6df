"""The forms of a confrontation: an action, its answer, and damage that was not declared."""

from collections.abc import Mapping, Sequence

from bot.services.actions.aiming import NOBODY
from bot.services.core.entities import Character
from cogs.actions import turn_messages
from cogs.actions.turn_messages import pick
from cogs.ui.message import CHOICES
from rules import text
from rules.faith import sides
from rules.faith.confrontation import GM_ADVANTAGES
from rules.faith.sheet import Mortal, Sheet, skill_list
from rules.language import _, ngettext, term
from rules.sheets import repertoire
from rules.sheets.builder_steps import Blank, Form


def _with_cards(name: str, left: int, most: int) -> str:
    if left == most:
        detail = ngettext("{count} card", "{count} cards", left)
    elif left:
        detail = ngettext("{count} card left this round", "{count} cards left this round", left)
    else:
        detail = _("no cards left this round")
    return f"{term(name)}{text.DETAIL}{detail.format(count=left)}"


def _means(character: Character, left: Mapping[str, int], *, answering: bool = False) -> list[Blank]:
    """Ask for an action or a skill and, of a character, the attribute and any weapon."""
    body, actions = character.sheet_as(Mortal), character.kind.actions(character.sheet)
    most = sides.cards_left(character.number, body)
    with_cards = {name: _with_cards(name, left[name], most[name]) for name in most}
    skills = with_cards
    if isinstance(body, Sheet):
        skills = {name: f"{term(name)}{text.DETAIL}{value}" for name, value in skill_list(body).items()}
    labels = turn_messages.actions_of(character)
    # A weapon is rolled for even before it has a skill.
    rolled = [
        name for name, each in actions.items() if each.skill or (each.damage and name not in body.macros)
    ]
    usable = rolled if answering else list(actions)
    own = {name: labels[name] for name in usable[: CHOICES - len(skills)]}
    blanks = [pick("skill", _("Action or skill") if own else _("Skill"), own | skills)]
    if isinstance(body, Sheet):
        title = _("Attribute, unless the macro has one") if own else _("Attribute")
        blanks.append(pick("attribute", title, with_cards, required=not own))
    if weapons := {
        each.name: each.name for each in repertoire.items_of(body) if each.damage and not each.shut_down
    }:
        blanks.append(pick("weapon", _("Weapon, for an attack"), weapons, required=False))
    return blanks


def action_form(actor: Character, people: Sequence[Character], left: Mapping[str, int]) -> Form:
    """Ask what a combatant does, and to whom. `left` has the cards that each attribute still allows."""
    targets = turn_messages.targets(people, **({} if actor.is_npc else {str(NOBODY): _("the GM")}))
    return Form(
        "action",
        _("{name} acts").format(name=actor.name),
        [*_means(actor, left), targets, turn_messages.edge()],
    )


def answer_form(opponent: Character | None, left: Mapping[str, int] | None) -> Form:
    """Ask an opponent what they confront an action with."""
    if opponent is None or left is None:
        return Form("answer", _("Confront the action"), [turn_messages.edge(str(GM_ADVANTAGES))])
    title = _("{name} confronts the action").format(name=opponent.name)
    return Form("answer", title, [*_means(opponent, left, answering=True), turn_messages.edge()])


def damage_form(victim: str, *, robot: bool, devices: tuple[str, ...], kind: str, ends_turn: bool) -> Form:
    """Ask how much damage the loser takes."""
    types = ("physical", "neural", *(["acs"] if robot or devices else []))
    blanks = [Blank("amount", _("Damage"), 9), Blank("type", _("Type"), default=kind, options=types)]
    if len(devices) > 1:
        blanks.append(pick("device", _("Device, for ACS damage"), {n: n for n in devices}, required=False))
    if ends_turn:
        choices = {"end": _("End the turn"), "keep": _("Keep the turn")}
        blanks.append(pick("then", _("Afterwards"), choices, "end", required=False))
    return Form("damage", _("Damage to {name}").format(name=victim), blanks)
