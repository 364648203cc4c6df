"""One action: a macro, a weapon, a medkit and a villain's spell are all of this kind."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from rules import limits
from rules.actions import amounts
from rules.actions.amounts import Formula
from rules.errors import RuleError
from rules.fields import Amount, Note, Signed, Whole, Word
from rules.language import N_, _, figure, ngettext, term

Edge = Annotated[int, Field(ge=0, le=limits.EDGE), Whole]
Rounds = Annotated[int, Field(ge=0, le=limits.ROUNDS), Whole]
Uses = Annotated[int, Field(ge=0, le=limits.USES), Whole]
Reach = Annotated[int, Field(ge=0, le=limits.RANGE), Whole]
DamageType = Literal["physical", "neural", "acs"]
Aim = Literal["self", "allies", "enemies", "none"]
Period = Literal["scene", "fight", "session", "rest", "reload"]

_AIMS: dict[Aim, str] = {
    "self": N_("on oneself"),
    "allies": N_("on allies"),
    "enemies": N_("on enemies"),
    "none": N_("no target"),
}
_PERIODS: dict[Period, str] = {
    "scene": N_("{uses} per scene"),
    "fight": N_("{uses} per fight"),
    "session": N_("{uses} per session"),
    "rest": N_("{uses} per rest"),
    "reload": N_("{uses} per reload"),
}


def damage_words(amount: int | str, kind: DamageType) -> str:
    """Write `8 damage`, or `2d6 neural damage`."""
    said = _("{amount} damage") if kind == "physical" else _("{amount} {type} damage")
    return said.format(amount=amounts.shown(amount), type=term(kind))


def healing_words(amount: int | str, kind: DamageType) -> str:
    """Write `5 healing`, or `1d6 neural healing`."""
    said = _("{amount} healing") if kind == "physical" else _("{amount} {type} healing")
    return said.format(amount=amounts.shown(amount), type=term(kind))


def condition_words(condition: str, rounds: int) -> str:
    """Write a condition, with how long it lasts."""
    said = ngettext("{condition} for {count} round", "{condition} for {count} rounds", rounds)
    return said.format(condition=term(condition), count=rounds) if rounds else term(condition)


@dataclass(frozen=True)
class Action:
    """Something that a character or an NPC does. With no `skill` there is no roll.

    `skill` may also be plain dice. `weapon` is the carried item that it is done with.
    """

    skill: Word = ""
    attribute: Word = ""
    weapon: Word = ""
    damage: Formula = 0
    type: DamageType = "physical"
    energy: Amount = 0
    advantage: Edge = 0
    disadvantage: Edge = 0
    bonus: Signed = 0
    note: Note = ""
    tn: Amount = 0
    target: Aim | Literal[""] = ""
    heal: Formula = 0
    condition: Word = ""
    rounds: Rounds = 0
    uses: Uses = 0
    per: Period | Literal[""] = ""
    range: Reach = 0
    # The skill that each target of an RBF NPC's action rolls.
    defense: Word = ""

    @property
    def aim(self) -> Aim:
        """Whom it is for: as stated, or else as its results suggest."""
        if self.target:
            return self.target
        return "allies" if self.heal else "enemies" if self.damage or self.weapon else "none"

    @property
    def has_results(self) -> bool:
        """Whether it does anything to its targets."""
        return bool(self.damage or self.heal or self.condition)

    @property
    def facts(self) -> tuple[str, ...]:
        """Each thing that it sets, in a few words."""
        more = ngettext("{number} advantage", "{number} advantages", self.advantage)
        fewer = ngettext("{number} disadvantage", "{number} disadvantages", self.disadvantage)
        only_type = self.type != "physical" and not (self.damage or self.heal)
        facts = [
            *((name, term(name)) for name in (self.skill, self.attribute, self.weapon)),
            (self.bonus, figure(self.bonus, "+,")),
            (self.tn, _("TN {tn:,}").format(tn=self.tn)),
            (self.defense, _("against {skill}").format(skill=term(self.defense))),
            (self.damage, damage_words(self.damage, self.type)),
            (only_type, _("{type} damage").format(type=term(self.type))),
            (self.heal, healing_words(self.heal, self.type)),
            (self.condition, condition_words(self.condition, self.rounds)),
            (self.target, _(_AIMS[self.aim])),
            (self.range, _("range {spaces}").format(spaces=self.range)),
            (self.energy, _("{amount:,} energy").format(amount=self.energy)),
            (self.per, self.per and _(_PERIODS[self.per]).format(uses=self.uses)),
            (self.advantage, more.format(number=self.advantage)),
            (self.disadvantage, fewer.format(number=self.disadvantage)),
            (self.note, _("“{words}”").format(words=self.note)),
        ]
        return tuple(fact for applies, fact in facts if applies)

    @property
    def details(self) -> str:
        """Its facts, in a line."""
        return ", ".join(self.facts)

    def details_under(self, name: str) -> str:
        """Give its details as they follow a name, which they do not repeat as its weapon."""
        return (replace(self, weapon="") if self.weapon == name else self).details


def require_sense(action: Action) -> Action:
    """Refuse an action, of any game, whose parts do not go together."""
    faults = [
        (action.rounds and not action.condition, N_("Rounds are for a condition. Add the condition option.")),
        (
            action.uses and not action.per,
            N_("Say what brings the uses back. Add per: scene, fight, session, rest or reload."),
        ),
        (action.per and not action.uses, N_("The per option goes with a number of uses. Add uses.")),
        (action.damage and action.heal, N_("An action does damage or heals, not both. Save two actions.")),
        (
            action.has_results and action.aim == "none",
            N_("Say whom it works on. Add target: self, allies or enemies."),
        ),
        (action.range and action.aim == "self", N_("An action on oneself has no range. Leave range out.")),
    ]
    if fault := next((said for applies, said in faults if applies), None):
        raise RuleError(_(fault))
    return action


def require_unset(action: Action, refusal: str, *options: str) -> None:
    """Refuse the first of these options that is set, since it would have no effect."""
    for option in options:
        if getattr(action, option) != getattr(Action(), option):
            raise RuleError(refusal.format(option=option))


def require_roll_for_modifiers(action: Action) -> None:
    """Refuse what only changes a roll, where there is none."""
    if not action.skill:
        refusal = _(
            "With no skill there is no roll, so {option} would do nothing. Add a skill, or leave it out."
        )
        require_unset(action, refusal, "attribute", "tn", "advantage", "disadvantage", "bonus")
