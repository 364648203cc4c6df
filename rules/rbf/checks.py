"""RBF's skill checks: which dice, what is added, and how it turns out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from rules import limits, text
from rules.actions.results import Results
from rules.errors import RuleError
from rules.language import _, term
from rules.rbf import influences
from rules.rbf.catalogue import ADVANCED, MASTER, PATHS, Category, Pool
from rules.rbf.house_rules import RbfRules
from rules.rbf.influences import Role
from rules.rbf.sheet import FEATURES, FeatureKey, Sheet
from rules.rolls import dice, odds
from rules.sheets.conditions import Influence
from rules.sheets.sheet import Body

Outcome = Literal["critical success", "success", "failure", "critical failure"]
Burn = Literal["reroll", "plus_one"]
Trait = Literal["Dangerous", "Warrior", "Determination", "Master Mage"]
# Best mean first, which settles ties.
POOLS: dict[Pool, tuple[int, int]] = {"3d6": (3, 6), "4d4": (4, 4), "2d8": (2, 8)}
UNTRAINED = -2
# An ally adds its TN less this, so that it does as well as those who roll against it would fail.
ALLY_BASE = 9
_ROLES: dict[Category, Role] = {"Combat": "attack", "Defense": "defense"}


@dataclass(frozen=True)
class Ask:
    """A check as a player asks for it."""

    skill: str
    tn: int | None = None
    advantage: int = 0
    disadvantage: int = 0
    bonus: int = 0
    pool: Pool | None = None
    feature: FeatureKey | None = None
    role: Role | None = None
    # What the other side's conditions do to it.
    influences: tuple[Influence, ...] = ()

    def __post_init__(self) -> None:
        limits.within(_("Advantage"), self.advantage, 0, limits.EDGE)
        limits.within(_("Disadvantage"), self.disadvantage, 0, limits.EDGE)
        limits.within(_("The bonus"), self.bonus, -limits.AMOUNT)
        limits.within(_("The TN"), 1 if self.tn is None else self.tn)


@dataclass(frozen=True)
class Check:
    """A check, before its dice are thrown or after. `edge` is advantages minus disadvantages."""

    skill: str
    category: Category
    pool: Pool
    edge: Annotated[int, Field(ge=-limits.EDGE, le=limits.EDGE + 1)]
    modifiers: tuple[tuple[str, int], ...]
    tn: int | None = None
    role: Role | None = None
    traits: tuple[Trait, ...] = ()
    faces: Annotated[tuple[dice.Face, ...], Field(min_length=1, max_length=limits.DICE)] = ()
    plus_ones: int = 0
    rerolls: int = 0
    features: tuple[FeatureKey, ...] = ()
    # What each condition adds to `edge`, by its name.
    edges: tuple[tuple[str, int], ...] = ()

    @property
    def throw(self) -> dice.Throw:
        """The dice that were thrown."""
        keep, sides = POOLS[self.pool]
        return dice.Throw(sides, self.faces, keep, lowest=self.edge < 0)

    @property
    def modifier(self) -> int:
        """All that is added to the dice."""
        return sum(value for _name, value in self.modifiers) + self.plus_ones

    @property
    def total(self) -> int:
        """Dice and modifiers together."""
        return self.throw.total + self.modifier

    def chance(self, tn: int) -> Fraction:
        """Give the chance that a throw of this pool meets a TN."""
        return odds.chance(*POOLS[self.pool], self.edge, tn - self.modifier)

    @property
    def extreme(self) -> Literal["high", "low"] | None:
        """Whether the dice would make a success, or a failure, critical."""
        keep, sides = POOLS[self.pool]
        if self.throw.total >= keep * sides - ("Master Mage" in self.traits):
            return "high"
        return "low" if self.throw.total == keep else None

    @property
    def outcome(self) -> Outcome | None:
        """How it turned out; None if there is no TN and no feature settles it."""
        if "nine_lives" in self.features:
            return "critical success"
        if self.tn is not None and self.total >= self.tn:
            return "critical success" if self.extreme == "high" else "success"
        if "resolute_technique" in self.features:
            return "success"
        if self.tn is None:
            return None
        return "critical failure" if self.extreme == "low" else "failure"

    @property
    def succeeded(self) -> bool:
        """Whether it is a success of either kind."""
        return self.outcome in ("success", "critical success")

    @property
    def triggered(self) -> list[Trait]:
        """The path features that apply to this outcome. With no outcome yet, those that might."""
        when: dict[Trait, bool] = {
            "Warrior": self.succeeded,
            "Dangerous": self.outcome == "failure",
            "Determination": self.outcome == "failure",
        }
        return [trait for trait in self.traits if trait in when and (when[trait] or self.outcome is None)]

    def results(self, full: Results) -> Results:
        """Give what follows for its target. With no outcome, that is for the table to judge."""
        if self.succeeded or self.outcome is None:
            return full
        return full.halved() if "Dangerous" in self.triggered else Results()

    def under(self, more: Sequence[Influence], spare: Sequence[int] = ()) -> "Check":
        """Give the check with more conditions on it. Any dice that they add are taken from `spare`."""
        # Focus may go one past the limit.
        most = limits.EDGE + ("focus" in self.features)
        edge = max(-limits.EDGE, min(self.edge + sum(each.edge for each in more), most))
        return replace(
            self,
            edge=edge,
            modifiers=(*self.modifiers, *((each.name, each.bonus) for each in more if each.bonus)),
            edges=(*self.edges, *((each.name, each.edge) for each in more if each.edge)),
            faces=(*self.faces, *spare)[: POOLS[self.pool][0] + abs(edge)],
        )


def permitted(sheet: Sheet, skill: str, category: Category, base: Pool) -> list[Pool]:
    """List the pools that the campaign and the paths allow on a skill."""
    allowed = {base}
    if category != "Arcane" and any(category in PATHS[path] for path in PATHS if sheet.tier(path)):
        allowed.add("4d4")
    if any(skill in chosen and sheet.tier(path) >= ADVANCED for path, chosen in sheet.path_skills.items()):
        allowed.add("3d6")
    return [pool for pool in POOLS if pool in allowed]


def _grant(pool: Pool, category: Category) -> str:
    professional = category in PATHS["professional"]
    if pool == "4d4" and category != "Arcane":
        return (
            _("That takes the Core Professional path.")
            if professional
            else _("That takes Armsmaster (Core Fighter).")
        )
    if pool == "3d6" and professional:
        return _("An Advanced Professional rolls 3d6 only on their chosen skill.")
    if pool == "3d6" and category == "Combat":
        return _("That takes Combat Focus (Advanced Fighter) in this skill.")
    return _("No path gives those dice. Only the campaign's base_dice setting does.")


def _modifiers(sheet: Sheet, skill: str, category: Category, bonus: int) -> tuple[tuple[str, int], ...]:
    if level := sheet.level(skill):
        base = (skill, level)
    elif sheet.tier("professional") and category != "Arcane":
        base = ("Jack of all Trades", 0)
    else:
        base = ("untrained", UNTRAINED)
    extras = [(talent.name, talent.bonus) for talent in sheet.talents if talent.skill == skill]
    return (base, *(each for each in [*extras, ("bonus", bonus)] if each[1]))


def _traits(sheet: Sheet, skill: str, category: Category, role: Role | None) -> tuple[Trait, ...]:
    fighting = sheet.tier("fighter") > 0 and role == "attack"
    applies: dict[Trait, bool] = {
        "Warrior": fighting and category == "Combat",
        "Dangerous": fighting and skill in ("Melee", "Brawl"),
        "Determination": sheet.tier("professional") >= ADVANCED and category in PATHS["professional"],
        "Master Mage": sheet.tier("mage") == MASTER and category == "Arcane",
    }
    return tuple(trait for trait, does in applies.items() if does)


def options(sheet: Sheet, ask: Ask, house: RbfRules, *, any_pool: bool = False) -> list[Check]:
    """Prepare the check with each pool that may be used, the best first."""
    book = sheet.book(house)
    skill = book.skill(ask.skill)
    category = book.skills[skill]
    pools = permitted(sheet, skill, category, house.options.base_dice)
    if ask.pool and ask.pool not in pools and not any_pool:
        said = _("{name} cannot roll {skill} with {pool}.")
        refusal = said.format(name=sheet.name, skill=term(skill), pool=ask.pool)
        raise RuleError(text.sentences(refusal, _grant(ask.pool, category)))
    gifted = sum(talent.advantage for talent in sheet.talents if talent.skill == skill)
    role = ask.role or _ROLES.get(category)
    conditions = [*influences.on_roll(sheet, role, house), *ask.influences]
    modifiers, traits = _modifiers(sheet, skill, category, ask.bonus), _traits(sheet, skill, category, role)
    edge = ask.advantage + gifted - ask.disadvantage
    checks = [
        Check(skill, category, p, edge, modifiers, ask.tn, role, traits).under(conditions)
        for p in ([ask.pool] if ask.pool else pools)
    ]
    # Focus declared beforehand is one more advantage when the pool is chosen.
    focus = ask.feature == "focus"
    return sorted(checks, key=lambda c: -replace(c, edge=c.edge + focus).chance(ask.tn) if ask.tn else 0)


def for_ally(ally: Body, tn: int, ask: Ask, house: RbfRules) -> Check:
    """Prepare the attack or the defense of an NPC who fights beside the party, and has this TN."""
    modifiers = (("ally", tn - ALLY_BASE), *([("bonus", ask.bonus)] if ask.bonus else []))
    category: Category = "Defense" if ask.role == "defense" else "Combat"
    check = Check(category, category, "2d8", ask.advantage - ask.disadvantage, modifiers, ask.tn, ask.role)
    return check.under([*influences.on_roll(ally, ask.role, house), *ask.influences])


def roll(check: Check, rng: Random) -> Check:
    """Throw the check's dice."""
    keep, sides = POOLS[check.pool]
    return replace(check, faces=dice.throw(rng, keep + abs(check.edge), sides))


def spare_dice(check: Check, theirs: Iterable[Sequence[Influence]], rng: Random) -> tuple[int, ...]:
    """Throw as many more dice as the conditions of any one target could call for."""
    most = max((abs(sum(each.edge for each in own)) for own in theirs), default=0)
    return dice.throw(rng, min(most, limits.EDGE), POOLS[check.pool][1])


def reroll(check: Check, rng: Random) -> Check:
    """Throw the same pool again. The new result stands, and earlier +1s stay."""
    return roll(replace(check, rerolls=check.rerolls + 1), rng)


def plus_one(check: Check) -> Check:
    """Add 1 to the total."""
    return replace(check, plus_ones=check.plus_ones + 1)


def futile(check: Check, use: Burn, xp: int, *, tn_known: bool) -> str:
    """Say why burning XP cannot help a check; nothing if it can. A hidden TN is not given away."""
    if settled := [key for key in check.features if key != "focus"]:
        words = _("{feature} has made that roll a success, so XP cannot improve it.")
        return words.format(feature=term(FEATURES[settled[0]].name))
    if check.succeeded:
        return _("That roll has succeeded already, so there is no need to burn XP.")
    if check.tn is None or not tn_known:
        return ""
    keep, sides = POOLS[check.pool]
    best = keep * sides + check.modifier
    if best + max(xp, 1) < check.tn:
        words = _("The best dice make {best}, and the XP left cannot bring that up to TN {tn}.")
        return words.format(best=best, tn=check.tn)
    if use == "reroll" and best < check.tn:
        words = _("A reroll makes at most {best}, so it cannot reach TN {tn}. Only +1s can get there.")
        return words.format(best=best, tn=check.tn)
    return ""
