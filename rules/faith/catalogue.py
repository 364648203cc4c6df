"""FAITH's fixed lists."""

import json
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator

from rules import text
from rules.actions.action import Edge
from rules.fields import Amount, Name, Note, Signed, Word
from rules.language import _, ngettext, term

Suit = Literal["Urban", "Wilderness", "Space", "OS"]
Attribute = Literal["Agility", "Constitution", "Dexterity", "Link", "Mind", "Faith"]
UpgradeKind = Literal["bio", "tech", "divine"]

SUITS: tuple[Suit, ...] = get_args(Suit)
SUIT_NAMES: dict[str, Suit] = {**{suit: suit for suit in SUITS}, "Nature": "Wilderness"}
SUIT_NAMES |= {"Operating System": "OS", "O/S": "OS"}
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SKILLS = (
    *("Ballistic", "CQC", "Hacking", "Initiative", "Survival", "Cunning"),
    *("Piloting", "Athletic", "EVA", "Medical", "Technical", "Profession"),
)
# Every spelling that the books and the printed sheets use, with its skill.
SKILL_NAMES: dict[str, str] = {
    **{skill: skill for skill in SKILLS},
    "Athletics": "Athletic",
    "Close Quarters Combat": "CQC",
    "Extravehicular Activity": "EVA",
}
GODS = ("Ergon", "Kaliva", "Vexal", "Hexia", "Ledger")
GOD_NAMES = {**{god: god for god in GODS}, "None": ""}
SPECIES = ("Corvo", "Iz'kal", "Human", "Raag")
MAX_SKILL, MAX_ATTRIBUTE = 9, 3
CREDITS = (500, 2_000, 5_000, 10_000, 20_000, 35_000)
DIVINE_COST = 2
# The attribute that limits how many upgrades of each kind a character has.
UPGRADE_LIMITS: dict[UpgradeKind, Attribute] = {"bio": "Constitution", "tech": "Link", "divine": "Faith"}


def species(typed: str) -> str:
    """Give the book's name for one of its species, also from a plural such as `Humans`. Any other stays."""
    spellings = {text.fold(each).replace("'", ""): each for each in SPECIES}
    return spellings.get(text.fold(typed).replace("'", "").removesuffix("s"), text.in_english(typed, SPECIES))


def _skill_or_none(typed: str) -> str:
    return text.find(typed, SKILL_NAMES, _("FAITH skill")) if typed else ""


@dataclass(frozen=True)
class Upgrade:
    """An upgrade from the book, with the XP it costs. We have no list of them."""

    name: Name
    kind: Annotated[UpgradeKind, BeforeValidator(lambda value: str(value).strip().lower())]
    cost: Amount = DIVINE_COST
    note: Note = ""
    # Its effects: on one skill or, with none named, on every skill; on armour; and on both healths.
    skill: Annotated[Word, AfterValidator(_skill_or_none)] = ""
    bonus: Signed = 0
    advantage: Edge = 0
    armour: Amount = 0
    physical: Signed = 0
    neural: Signed = 0

    def helps(self, skill: str) -> bool:
        """Say whether its bonus and advantages count for a skill."""
        return self.skill in ("", skill)

    def with_effects_of(self, other: "Upgrade") -> Self:
        """Take another's effects, and keep the rest."""
        return replace(
            self,
            skill=other.skill,
            bonus=other.bonus,
            advantage=other.advantage,
            armour=other.armour,
            physical=other.physical,
            neural=other.neural,
        )

    @property
    def effects(self) -> tuple[str, ...]:
        """Each number that it changes, in words."""
        if self.skill:
            bonus = _("{skill} {amount:+,}")
            edge = ngettext("{amount} advantage in {skill}", "{amount} advantages in {skill}", self.advantage)
        else:
            bonus = _("every skill {amount:+,}")
            edge = ngettext(
                "{amount} advantage in every skill", "{amount} advantages in every skill", self.advantage
            )
        amounts = [
            (bonus, self.bonus),
            (edge, self.advantage),
            (_("armour {amount:+,}"), self.armour),
            (_("physical health {amount:+,}"), self.physical),
            (_("neural health {amount:+,}"), self.neural),
        ]
        skill = term(self.skill) if self.skill else ""
        return tuple(words.format(skill=skill, amount=amount) for words, amount in amounts if amount)

    @property
    def facts(self) -> tuple[str, ...]:
        """Its kind, its cost, any note, and what it changes."""
        plain = filter(None, [term(self.kind), _("{cost} XP").format(cost=self.cost), self.note])
        return (*plain, *(self.effects or [_("changes no number")]))

    @property
    def details(self) -> str:
        """Its facts, in a line."""
        return ", ".join(self.facts)


def _terms() -> list[str]:
    ready = json.loads(files("rules.faith").joinpath("pregens.json").read_bytes())
    return [
        *SKILLS,
        *("Physical", "Mental"),
        *ATTRIBUTES,
        *(f"{name} {level}" for name in ATTRIBUTES for level in range(2, MAX_ATTRIBUTE + 1)),
        *SUITS,
        "Joker",
        *GOD_NAMES,
        *SPECIES,
        *UPGRADE_LIMITS,
        *(kind.title() for kind in UPGRADE_LIMITS),
        *(f"{kind.title()} upgrade" for kind in UPGRADE_LIMITS),
        *("physical", "neural", "acs"),
        *("normal", "bleeding out", "traumatised", "dead"),
        *("none", "given", "spent"),
        *("success", "decisive success", "critical success"),
        *ready,
        *(sheet[key] for sheet in ready.values() for key in ("concept", "goal", "gender")),
        *(name for sheet in ready.values() for name in sheet.get("macros", ())),
        *(i if isinstance(i, str) else i["name"] for sheet in ready.values() for i in sheet["items"]),
    ]


# Every English name that is stored or used as a value, and is shown through `term`.
TERMS = tuple(dict.fromkeys(_terms()))
