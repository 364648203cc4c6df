"""RBF's enemies and allies."""

from dataclasses import dataclass, replace

from rules import limits, text
from rules.actions.action import Action
from rules.changes import ShownFact
from rules.errors import RuleError
from rules.fields import Amount, Positive, checked
from rules.fights.npcs import Group
from rules.language import N_, _, pgettext
from rules.rbf.health import physical_only
from rules.sheets import repertoire
from rules.sheets.sheet import Body, Hit, body_readings, health_in_words, macro_readings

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


def readings(enemy: Enemy) -> list[ShownFact]:
    """List what players may see."""
    return [ShownFact(_("Health"), status(enemy)), *body_readings(enemy)]


def secrets(enemy: Enemy) -> list[ShownFact]:
    """List what only a GM may see."""
    return [
        ShownFact(_("HP"), enemy.hp),
        ShownFact(_("Max HP"), enemy.max_hp),
        ShownFact(_("TN"), enemy.tn),
        ShownFact(_("Damage"), enemy.damage),
        ShownFact(_("Armour"), enemy.armour),
        *macro_readings(enemy),
    ]


def actions(enemy: Enemy) -> dict[str, Action]:
    """List its actions, which include an attack with its own damage."""
    return repertoire.of_npc(enemy, Action(damage=enemy.damage, target="enemies"))
