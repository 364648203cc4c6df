"""FAITH's NPCs."""

from dataclasses import dataclass, replace

from rules.actions.action import Action
from rules.changes import ShownFact
from rules.errors import RuleError
from rules.faith import health
from rules.faith.overrule import mortal_setters
from rules.faith.sheet import Mortal, State, conscious
from rules.fields import Amount, Level, Positive, checked
from rules.fights.npcs import Group
from rules.language import N_, T_, _, term
from rules.sheets import repertoire
from rules.sheets.overrule import Setters, body_setters
from rules.sheets.sheet import Hit, body_readings, health_in_words, macro_readings

EXAMPLE = N_("2 guards, physical 4, mental 2, 4 health, 2 cards, 3 damage")
WORDS = {
    "physical": "physical_skill",
    "mental": "mental_skill",
    T_("physical health"): "health",
    "hp": "health",
}
WORDS |= {"neural": "neural_maximum", **{each: each for each in ("cards", "damage", "armour", "energy")}}
SKILLS = ("Physical", "Mental")


@dataclass(frozen=True, kw_only=True)
class Npc(Mortal):
    """Two skills and a card limit stand in for a sheet."""

    physical_skill: Level
    mental_skill: Level
    health: Positive
    neural_maximum: Positive
    cards: Level = 2
    damage: Amount = 0
    armour: Amount = 0
    # A robot has energy, and shuts down when its ACS damage reaches that.
    energy: Amount = 0
    acs: Amount = 0

    @property
    def maximums(self) -> tuple[int, int]:
        """As the GM entered them."""
        return self.health, self.neural_maximum

    @property
    def protection(self) -> int:
        """As the GM entered it."""
        return self.armour

    @property
    def shut_down(self) -> bool:
        """A robot stops when its ACS damage reaches its energy."""
        return 0 < self.energy <= self.acs

    def skill(self, name: str) -> int:
        """Give the Physical or the Mental skill's value now."""
        return self.after_damage(self.physical_skill if name == "Physical" else self.mental_skill)


def make(name: str, group: Group) -> Npc:
    """Build one NPC of a group. Neural health is the same as physical unless it is given."""
    if not {"physical_skill", "mental_skill", "health"} <= group.stats.keys():
        said = _("An NPC needs a physical and a mental skill, and health, as in: {example}")
        raise RuleError(said.format(example=_(EXAMPLE)))
    return checked(Npc, {"name": name, "neural_maximum": group.stats["health"], **group.stats})


def able(npc: Npc) -> bool:
    """Say whether it can act."""
    return conscious(npc) and not npc.shut_down


def _with_acs(npc: Npc, change: int) -> Npc:
    health.require_living(npc)
    if not npc.energy:
        raise health.NoDevice(
            _(
                "ACS damage reaches only devices and robots, and {name} has no energy. "
                "If it is a robot, a GM gives it some with /gm set field:energy."
            ).format(name=npc.name)
        )
    return replace(npc, acs=max(0, min(npc.energy, npc.acs + change)))


def damage(npc: Npc, hit: Hit) -> tuple[Npc, str]:
    """Take a hit, without revealing the armour."""
    if hit.type == "acs":
        return _with_acs(npc, hit.amount), ""
    hurt = health.wound(npc, hit)[0]
    return hurt, health.first_aid_lost(npc, hurt)


def heal(npc: Npc, care: Hit) -> tuple[Npc, str]:
    """Discard counters, or repair a robot."""
    return (_with_acs(npc, -care.amount), "") if care.type == "acs" else health.mend(npc, care)


def maintain(npc: Npc) -> tuple[Npc, str]:
    """Recover as a character does, without revealing the counters."""
    return health.maintain(npc)[0], ""


def status(npc: Npc) -> str:
    """Describe its health for players."""
    if npc.shut_down and npc.state is not State.DEAD:
        return _("shut down") if npc.state is State.NORMAL else f"{npc.state.words}, {_('shut down')}"
    if npc.state is not State.NORMAL:
        return npc.state.words
    gauges = [(npc.physical, npc.health), (npc.neural, npc.neural_maximum), (npc.acs, npc.energy)]
    worse = max((gauge for gauge in gauges if gauge[1]), key=lambda gauge: gauge[0] / gauge[1])
    return health_in_words(worse[1] - worse[0], worse[1])


def readings(npc: Npc) -> list[ShownFact]:
    """List what players may see."""
    return [
        ShownFact(_("Health"), status(npc)),
        ShownFact(_("First Aid"), term(npc.first_aid)),
        *body_readings(npc),
    ]


def secrets(npc: Npc) -> list[ShownFact]:
    """List what only a GM may see."""
    return [
        ShownFact(_("Physical health"), f"{npc.physical_health}/{npc.health}"),
        ShownFact(_("Neural health"), f"{npc.neural_health}/{npc.neural_maximum}"),
        ShownFact(_("Physical skill"), npc.skill("Physical")),
        ShownFact(_("Mental skill"), npc.skill("Mental")),
        ShownFact(_("Cards"), npc.cards),
        ShownFact(_("Damage"), npc.damage),
        ShownFact(_("Armour"), npc.armour),
        *([ShownFact(_("Energy"), npc.energy), ShownFact(_("ACS"), npc.acs)] if npc.energy else []),
        *macro_readings(npc),
    ]


def actions(npc: Npc) -> dict[str, Action]:
    """List its actions, which include an attack with its own damage."""
    return repertoire.of_npc(npc, Action("Physical", damage=npc.damage, target="enemies"))


def levels(npc: Npc, _house: object) -> dict[str, int]:
    """Give both skills' values now."""
    return {name: npc.skill(name) for name in SKILLS}


def setters(npc: Npc, _house: object) -> Setters[Npc]:
    """List every field, each with the way to set it from text."""
    return mortal_setters(npc) | body_setters(npc, *dict.fromkeys(WORDS.values()), "acs")
