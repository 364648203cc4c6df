"""What the sheets of every game have in common."""

import re
from dataclasses import dataclass, field, replace
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from rules import limits, text
from rules.actions.action import Action, DamageType
from rules.actions.effects import Effect
from rules.changes import ShownFact
from rules.errors import RuleError
from rules.fields import Name, Story, Total, Word
from rules.language import _, term
from rules.sheets import gear
from rules.words import condition_names

_URL = re.compile(r"https?://[a-z0-9-]+(\.[a-z0-9-]+)+(:\d{1,5})?([/?][!-~]*)?", re.IGNORECASE | re.ASCII)


def _web_address(value: str) -> str:
    url = value.strip()
    if url and (len(url) > limits.URL or not _URL.fullmatch(url)):
        raise PydanticCustomError("web_address", "not a web address", {"most": limits.URL})
    return url


Url = Annotated[str, AfterValidator(_web_address)]


@dataclass(frozen=True, kw_only=True)
class Body:
    """Anyone who can be hurt: a character or an NPC."""

    name: Name
    conditions: Annotated[tuple[Name, ...], Field(max_length=limits.CONDITIONS)] = ()
    # For the conditions that count down or change rolls.
    effects: Annotated[dict[Name, Effect], Field(max_length=limits.CONDITIONS)] = field(default_factory=dict)
    macros: Annotated[dict[Name, Action], Field(max_length=limits.MACROS)] = field(default_factory=dict)
    # How many uses of each macro are gone. It is a list, so that undo works all of it out as one field.
    spent: Annotated[tuple[tuple[Name, Total], ...], Field(max_length=limits.MACROS)] = ()


@dataclass(frozen=True, kw_only=True)
class Sheet(Body):
    """A player character. In RBF, `goal` is why they joined the Rangers."""

    species: Word = ""
    concept: Story = ""
    goal: Story = ""
    notes: Story = ""
    portrait: Url = ""
    xp: Total = 0
    money: Total = 0
    items: Annotated[gear.Items, Field(max_length=limits.ITEMS)] = ()


B = TypeVar("B", bound=Body)
S = TypeVar("S", bound=Sheet)


@dataclass(frozen=True)
class Hit:
    """Damage on its way to someone or, for healing, the damage to take away."""

    amount: int
    type: DamageType = "physical"
    pierce: int = 0
    internal: bool = False
    device: str | None = None

    def __post_init__(self) -> None:
        limits.within(_("The amount"), self.amount)
        limits.within(_("Pierce"), self.pierce, 0)
        if self.device and self.type != "acs":
            raise RuleError(_("Only ACS damage reaches a device. Add type:acs, or leave the device out."))

    def through(self, armour: int) -> tuple[int, str]:
        """Give what gets past armour, and a remark if any did not."""
        stopped = 0 if self.internal else min(self.amount, max(0, armour - self.pierce))
        return self.amount - stopped, _("Armour stops {amount}.").format(amount=stopped) if stopped else ""


def pay_xp(sheet: S, cost: int) -> S:
    """Take XP, which never goes below 0."""
    if cost > sheet.xp:
        said = _("That costs {cost} XP and {name} has {xp}. A GM gives XP with /award xp.")
        raise RuleError(said.format(cost=cost, name=sheet.name, xp=sheet.xp))
    return replace(sheet, xp=sheet.xp - cost)


def funds_after(owner: str, money: int, change: int, advice: str = "") -> int:
    """Give someone's money after they gain or spend some. It never goes below 0."""
    if money + change < 0:
        said = _("{name} has {money:,} and cannot pay {price:,}.")
        raise RuleError(text.sentences(said.format(name=owner, money=money, price=-change), advice))
    return money + change


def change_money(sheet: S, change: int, advice: str = "") -> S:
    """Gain or spend a character's money."""
    return replace(sheet, money=funds_after(sheet.name, sheet.money, change, advice))


def with_condition(body: B, condition: str) -> B:
    """Add a condition, unless it is there already."""
    if text.spelt(condition, body.conditions):
        return body
    name = condition_names.as_added(text.name(condition, _("A condition")))
    return replace(body, conditions=(*body.conditions, name))


def without_condition(body: B, typed: str) -> B:
    """Remove a condition."""
    gone = text.pick(typed, body.conditions, _("condition on {name}").format(name=body.name))
    effects = {name: effect for name, effect in body.effects.items() if name != gone}
    return replace(body, conditions=tuple(each for each in body.conditions if each != gone), effects=effects)


def health_in_words(left: int, most: int) -> str:
    """Describe an NPC's health without its numbers."""
    return _("unhurt") if left >= most else _("hurt") if left * 2 > most else _("badly hurt")


def body_readings(body: Body) -> list[ShownFact]:
    """List what is shown of anyone."""
    facts = {each: body.effects[each].facts if each in body.effects else () for each in body.conditions}
    conditions = (
        ShownFact(term(each), ", ".join(said), "condition", key=each) for each, said in facts.items()
    )
    return [ShownFact(_("Name"), body.name, key="name"), *conditions]


def macro_readings(body: Body) -> list[ShownFact]:
    """List what is shown of someone's macros, and of the uses that they have left."""
    label, spent = _("the macro {name}"), dict(body.spent)
    return [
        *(
            ShownFact(label.format(name=term(name)), each.details, "entry", key=name, facts=each.facts)
            for name, each in body.macros.items()
        ),
        *(
            ShownFact(term(name), f"{max(0, each.uses - spent.get(name, 0))}/{each.uses}", "uses", key=name)
            for name, each in body.macros.items()
            if each.uses
        ),
    ]


def item_readings(items: gear.Items) -> list[ShownFact]:
    """List what is shown of some items."""
    return [
        ShownFact(each.name, ", ".join(each.facts), "item", each.quantity, facts=each.facts) for each in items
    ]


def sheet_readings(sheet: Sheet, money: str) -> list[ShownFact]:
    """List what is shown of any player character. `money` is the game's label for it."""
    return [
        *body_readings(sheet),
        *item_readings(sheet.items),
        *macro_readings(sheet),
        ShownFact(_("Armour"), gear.armour(sheet.items), key="armour"),
        ShownFact(_("XP"), sheet.xp, key="xp"),
        ShownFact(money, sheet.money, key="money"),
        ShownFact(_("Species"), term(sheet.species) if sheet.species else "", key="species"),
        ShownFact(_("Concept"), sheet.concept, "story", key="concept"),
        ShownFact(_("Goal"), sheet.goal, "story", key="goal"),
        ShownFact(_("Notes"), sheet.notes, "story", key="notes"),
        ShownFact(_("Portrait"), sheet.portrait, "story", key="portrait"),
    ]
