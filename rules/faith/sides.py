"""What a character, an NPC, the GM or a wound brings to a confrontation."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules import limits, text
from rules.errors import RuleError
from rules.faith import health, npc
from rules.faith.catalogue import ATTRIBUTES, SKILL_NAMES
from rules.faith.confrontation import Modifier, Side
from rules.faith.npc import Npc
from rules.faith.sheet import Mortal, Sheet, State
from rules.language import _, term
from rules.sheets.conditions import Influence


@dataclass(frozen=True)
class Approach:
    """A skill, an attribute, advantages minus disadvantages, a bonus, and what conditions add."""

    skill: str
    attribute: str = ""
    edge: int = 0
    bonus: int = 0
    influences: tuple[Influence, ...] = ()

    def __post_init__(self) -> None:
        limits.within(_("Advantages minus disadvantages"), self.edge, -limits.EDGE, limits.EDGE)
        limits.within(_("The bonus"), self.bonus, -limits.AMOUNT)


def skill_named(body: Mortal, typed: str) -> str:
    """Spell out one of the skills that a character or an NPC has."""
    if isinstance(body, Npc):
        return text.pick(typed, npc.SKILLS, _("NPC skill"))
    return text.find(typed, SKILL_NAMES, _("FAITH skill"))


def _fresh(who: int, body: Mortal, approach: Approach) -> Side:
    skill = skill_named(body, approach.skill)
    if isinstance(body, Npc):
        return Side("npc", who, skill, body.skill(skill), skill, body.cards, approach.edge)
    assert isinstance(body, Sheet)
    if not approach.attribute:
        said = _("Say which attribute {name} uses with {skill}: {attributes}.")
        choices = text.listing(map(term, ATTRIBUTES), "or")
        raise RuleError(said.format(name=body.name, skill=term(skill), attributes=choices))
    attribute = text.find(approach.attribute, {name: name for name in ATTRIBUTES}, _("attribute"))
    limit = body.attribute(attribute)
    return Side("character", who, skill, body.skill(skill), attribute, limit, approach.edge, body.affinity)


def _modifiers(body: Mortal, skill: str, influences: Iterable[Influence]) -> tuple[Modifier, ...]:
    upgrades = body.upgrades if isinstance(body, Sheet) else ()
    found = [
        *(Modifier(u.name, u.bonus, u.advantage, in_skill=True) for u in upgrades if u.helps(skill)),
        *(Modifier(each.name, each.bonus, each.edge) for each in influences),
    ]
    return tuple(each for each in found if each.bonus or each.edge)


def require_able(body: Mortal) -> None:
    """Refuse an action by someone who is dead, traumatised or shut down."""
    health.require_conscious(body)
    if isinstance(body, Npc) and body.shut_down:
        raise RuleError(_("{name} is shut down. /heal type:acs repairs it.").format(name=body.name))


def cards_left(who: int, body: Mortal, this_round: Iterable[Side] = ()) -> dict[str, int]:
    """Count the cards that each attribute, or each skill of an NPC, still allows in this round."""
    assert isinstance(body, Sheet | Npc)
    left: dict[str, int] = (
        dict.fromkeys(npc.SKILLS, body.cards)
        if isinstance(body, Npc)
        else {name: body.attribute(name) for name in ATTRIBUTES}
    )
    for side in this_round:
        if side.who == who and side.attribute in left and not side.committed:
            left[side.attribute] = max(0, left[side.attribute] - len(side.played))
    return left


def acting(who: int, body: Mortal, approach: Approach, this_round: Iterable[Side] = ()) -> Side:
    """Work out a side's value and its cards, less those it has played with that attribute this round."""
    require_able(body)
    side = _fresh(who, body, approach)
    modifiers = _modifiers(body, side.skill, approach.influences)
    return replace(
        side,
        limit=cards_left(who, body, this_round)[side.attribute],
        edge=side.edge + sum(each.edge for each in modifiers),
        bonus=approach.bonus,
        modifiers=modifiers,
    )


def influenced(side: Side, influences: Iterable[Influence]) -> Side:
    """Give a side with more conditions on it, such as the cover of the one whom it attacks."""
    more = tuple(Modifier(each.name, each.bonus, each.edge) for each in influences)
    return replace(side, edge=side.edge + sum(each.edge for each in more), modifiers=side.modifiers + more)


def following(side: Side, body: Mortal) -> Side:
    """Give a side the value that its skill has now."""
    assert isinstance(body, Sheet | Npc)
    return replace(side, base=body.skill(side.skill)) if side.skill and not side.committed else side


def is_first_aid(skill: str, target: Mortal) -> bool:
    """Say whether an action is aid: Medical on someone bleeding out, or an NPC's Mental on such an NPC."""
    helps = skill == "Medical" or (skill == "Mental" and isinstance(target, Npc))
    return helps and target.state is State.BLEEDING_OUT


def gm(actor: Side, sheet: Sheet, edge: int) -> Side:
    """Give the GM the actor's attribute and affinity, and no skill."""
    attribute = text.find(actor.attribute, {name: name for name in ATTRIBUTES}, _("attribute"))
    return Side(
        "gm", attribute=attribute, limit=sheet.attribute(attribute), edge=edge, affinity=actor.affinity
    )


def wound(medic: Side, patient: Mortal) -> Side:
    """Oppose First Aid with a card for each point of physical health below 0."""
    health.require_patient(patient)
    if medic.skill not in ("Medical", "Mental"):
        raise RuleError(_("First Aid uses Medical, or an NPC's Mental skill."))
    return Side("wound", limit=-patient.physical_health)
