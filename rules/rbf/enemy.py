"""RBF's enemies, and the skill and weapon that a character fights them with."""

from dataclasses import dataclass, replace

from rules import gear, limits, text
from rules.changes import Reading
from rules.errors import RuleError
from rules.fields import Amount, Positive, checked
from rules.language import N_, _, pgettext
from rules.npcs import Group
from rules.rbf.catalogue import Category
from rules.rbf.health import physical_only
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import Sheet
from rules.sheet import Body, Hit, body_readings, health_in_words

EXAMPLE = N_("3 thugs, TN 12, 20 HP, 8 damage")
WORDS = {"tn": "tn", "hp": "hp", "max hp": "max_hp", "damage": "damage", "armour": "armour"}


@dataclass(frozen=True, kw_only=True)
class Enemy(Body):
    """One TN serves both to hit it and to defend against it."""

    tn: Positive
    hp: Amount
    max_hp: Positive
    damage: Amount = 0
    armour: Amount = 0


class NoSkill(RuleError):
    """An attack depends on which skill a weapon uses, and the weapon does not say."""

    def __init__(self, item: gear.Item) -> None:
        words = _("{weapon} has no skill yet. Give it one with /item edit, or name both weapon and skill.")
        super().__init__(words.format(weapon=item.name))
        self.item = item


def make(name: str, group: Group) -> Enemy:
    """Build one enemy of a group."""
    hp = group.stats.get("hp", group.stats.get("max_hp"))
    if hp is None or "tn" not in group.stats:
        said = _("An enemy needs a TN and HP, as in: {example}.").format(example=_(EXAMPLE))
        usual = _(
            "TN 10 usually has 10 HP, TN 12 has 15 to 30, TN 14 has 45 to 90, and TN 16 has 100 to 200."
        )
        raise RuleError(text.sentences(said, usual))
    limits.within(_("HP"), hp, 0, group.stats.get("max_hp", hp))
    return checked(Enemy, {"name": name, "hp": hp, "max_hp": hp, **group.stats})


def damage(enemy: Enemy, hit: Hit) -> tuple[Enemy, str]:
    """Take a hit, without revealing the armour."""
    taken = physical_only(hit).through(enemy.armour)[0]
    return replace(enemy, hp=max(0, enemy.hp - taken)), ""


def effect(before: Enemy, after: Enemy) -> str:
    """Say what a hit did, with none of the enemy's numbers."""
    if not before.hp:
        return _("Was already down.")
    if after.hp == before.hp:
        return _("Armour stops it all.")
    return _("Takes the hit.") if after.hp else _("Goes down.")


def heal(enemy: Enemy, care: Hit) -> tuple[Enemy, str]:
    """Regain health."""
    return replace(enemy, hp=max(enemy.hp, min(enemy.max_hp, enemy.hp + physical_only(care).amount))), ""


def status(enemy: Enemy) -> str:
    """Describe its health for players."""
    return health_in_words(enemy.hp, enemy.max_hp) if enemy.hp else pgettext("health", "down")


def readings(enemy: Enemy) -> list[Reading]:
    """List what players may see."""
    return [Reading(_("Health"), status(enemy)), *body_readings(enemy)]


def secrets(enemy: Enemy) -> list[Reading]:
    """List what only a GM may see."""
    return [
        Reading(_("HP"), enemy.hp),
        Reading(_("Max HP"), enemy.max_hp),
        Reading(_("TN"), enemy.tn),
        Reading(_("Damage"), enemy.damage),
        Reading(_("Armour"), enemy.armour),
    ]


def _best(sheet: Sheet, category: Category, usual: str) -> str:
    trained = sheet.trained(category)
    return max(trained, key=lambda name: (trained[name], name == usual), default=usual)


def defense_skill(sheet: Sheet) -> str:
    """Choose the character's best Defense skill."""
    return _best(sheet, "Defense", "Dodge")


def weapon_skills(sheet: Sheet, house: RbfRules) -> list[str]:
    """List the skills that a weapon could use."""
    return [name for name, category in sheet.book(house).skills.items() if category == "Combat"]


def caster_choices(sheet: Sheet, house: RbfRules) -> list[str]:
    """List what a mage with no Combat skill could attack with, the best first; nothing for anyone else."""
    if sheet.trained("Combat") or not (arcane := sheet.trained("Arcane")):
        return []
    try:
        armed = [arm(sheet, None, None, house)[0]]
    except NoSkill:
        armed = weapon_skills(sheet, house)
    return list(dict.fromkeys([*sorted(arcane, key=lambda name: -arcane[name]), *armed]))


def _skill_of(item: gear.Item) -> str:
    if not item.skill:
        raise NoSkill(item)
    return item.skill


def arm(sheet: Sheet, skill: str | None, weapon: str | None, house: RbfRules) -> tuple[str, gear.Item | None]:
    """Fill in whichever of skill and weapon an attack leaves out. A weapon's skill is never guessed."""
    if weapon:
        item = gear.find(sheet.items, weapon, _("weapon"))
        return skill or _skill_of(item), item
    weapons = sorted((item for item in sheet.items if item.damage), key=lambda item: -item.damage)
    if not skill:
        return (_skill_of(weapons[0]), weapons[0]) if weapons else (_best(sheet, "Combat", "Brawl"), None)
    book = sheet.book(house)
    skill = book.skill(skill)
    if made_for_it := [item for item in weapons if text.spelt(item.skill, [skill])]:
        return skill, made_for_it[0]
    # A spell or a punch needs no weapon.
    armed = book.skills[skill] == "Combat" and skill != "Brawl"
    if armed and (unknown := [item for item in weapons if not item.skill]):
        raise NoSkill(unknown[0])
    return skill, None
