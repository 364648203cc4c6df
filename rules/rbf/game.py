"""RBF, behind the interface that every game has."""

from operator import attrgetter
from types import MappingProxyType

from rules.actions.action import Action
from rules.fields import Document
from rules.game import Builder, Game, Kind, Npcs, pregens_in
from rules.rbf import (
    advancement,
    builder,
    catalogue,
    creation,
    enemy,
    file,
    growth,
    health,
    influences,
    macro,
    overrule,
    sheet,
    weapons,
)
from rules.rbf.enemy import Enemy
from rules.rbf.house_rules import RbfRules
from rules.rbf.sheet import Sheet
from rules.sheets.overrule import Setters, body_setters
from rules.sheets.repertoire import ATTACK


class RbfEnemy(Kind[Enemy]):
    """RBF's enemies."""

    key = "rbf-npc"
    title = "RBF enemy"
    type = Enemy
    amounts = ("hp",)
    ceilings = MappingProxyType({"hp": "max_hp"})

    damage = staticmethod(enemy.damage)
    heal = staticmethod(enemy.heal)
    status = staticmethod(enemy.status)
    readings = staticmethod(enemy.readings)
    secrets = staticmethod(enemy.secrets)
    actions = staticmethod(enemy.actions)
    check_macro = staticmethod(macro.check_for_npc)
    built_in_conditions = influences.BUILT_IN

    @staticmethod
    def conscious(body: Enemy, /) -> bool:
        """Say whether an enemy has any HP left."""
        return body.hp > 0

    def setters(self, body: Enemy, house: RbfRules, /) -> Setters[Enemy]:
        """Let a GM set each of an enemy's numbers."""
        return body_setters(body, "hp", "max_hp", "tn", "damage", "armour")


ENEMY = RbfEnemy()


class Rbf(Game[Sheet]):
    """RBF's Rangers."""

    key = "rbf"
    title = "RBF"
    type = Sheet
    amounts = (*Game.amounts, "hp_lost", "energy_spent")
    ceilings = MappingProxyType({"hp_lost": "max_hp", "energy_spent": "max_energy"})
    health_rules = MappingProxyType(
        {"energy": lambda ranger, change: (health.change_energy(ranger, change), "")}
    )
    npcs = Npcs(kind=ENEMY, words=enemy.WORDS, example=enemy.EXAMPLE, make=enemy.make)
    builder = Builder(
        start=lambda name: Sheet(name=name), step=builder.step, pick=builder.pick, write=builder.write
    )

    is_close = staticmethod(lambda _ranger, skill: skill in ("Melee", "Brawl"))
    movement = staticmethod(attrgetter("movement"))
    illegal = staticmethod(creation.illegal)
    past_start = staticmethod(creation.past_start)
    needs_approval = staticmethod(creation.needs_approval)
    read = staticmethod(file.read)
    write = staticmethod(file.write)

    damage = staticmethod(health.damage)
    heal = staticmethod(health.heal)
    rest = staticmethod(health.rest)
    settle = staticmethod(health.settle)
    refresh = staticmethod(health.refresh)
    status = staticmethod(sheet.status)
    readings = staticmethod(sheet.readings)
    warning = staticmethod(sheet.warning)
    skills = staticmethod(sheet.skill_list)
    check_macro = staticmethod(macro.check)
    setters = staticmethod(overrule.setters)
    built_in_conditions = influences.BUILT_IN

    party_bonus = staticmethod(advancement.open_mind)
    offers = staticmethod(advancement.offers)
    quote = staticmethod(advancement.quote)
    show_label = staticmethod(advancement.show_label)
    open_choice = staticmethod(growth.open_choice)
    annotate = staticmethod(growth.annotate)
    adopt = staticmethod(growth.adopt)

    def actions(self, body: Sheet, /) -> dict[str, Action]:
        """List a Ranger's actions. One with no weapon at hand can still attack."""
        bare = {} if weapons.at_hand(body) else {ATTACK: Action(weapons.unarmed(body), target="enemies")}
        own = super().actions(body)
        return own | {name: action for name, action in bare.items() if name not in own}

    def levels(self, body: Sheet, house: RbfRules, /) -> dict[str, int]:
        """Give the level of every skill. An untrained one adds 0."""
        return {name: body.level(name) for name in body.book(house).skills}

    def talents(self, sheet: Sheet, /) -> list[str]:
        """List the names of a Ranger's talents."""
        return [talent.name for talent in sheet.talents]

    def pregens(self) -> dict[str, Document]:
        """Give the ready Rangers."""
        return pregens_in("rules.rbf")

    def terms(self) -> list[str]:
        """List RBF's own names."""
        return list(catalogue.TERMS)


RBF = Rbf()
