"""FAITH, behind the interface that every game has."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from rules import text
from rules.faith import (
    advancement,
    builder,
    catalogue,
    creation,
    file,
    health,
    initiative,
    macro,
    npc,
    overrule,
    sheet,
    sides,
)
from rules.faith.npc import Npc
from rules.faith.sheet import Sheet
from rules.fields import Document
from rules.game import Builder, Game, Kind, Npcs, pregens_in

_MARKS = ("dead", "first_aid", "neural_hit_this_round", "hours_rested")
_RULES: Mapping[str, Callable[..., tuple[Any, str]]] = {
    "act": health.act,
    "first_aid": health.first_aid,
    "expect_hit": health.expect_hit,
    "late_hit": health.late_hit,
}


class FaithNpc(Kind[Npc]):
    """FAITH's NPCs."""

    key = "faith-npc"
    title = "FAITH NPC"
    type = Npc
    amounts = ("physical", "neural", "acs")
    ceilings = MappingProxyType({"acs": "energy"})
    health_marks, health_rules = _MARKS, _RULES
    damage = staticmethod(npc.damage)
    heal = staticmethod(npc.heal)
    end_round = staticmethod(npc.maintain)
    refresh = staticmethod(health.refresh)
    settle = staticmethod(health.settle)
    alive = staticmethod(sheet.alive)
    conscious = staticmethod(npc.able)
    status = staticmethod(npc.status)
    readings = staticmethod(npc.readings)
    secrets = staticmethod(npc.secrets)
    setters = staticmethod(npc.setters)
    require_able = staticmethod(sides.require_able)
    actions = staticmethod(npc.actions)
    levels = staticmethod(npc.levels)
    check_macro = staticmethod(macro.check_for_npc)


NPC = FaithNpc()


class Faith(Game[Sheet]):
    """FAITH's player characters."""

    key = "faith"
    title = "FAITH"
    type = Sheet
    cards = True
    xp_for_objectives = False
    amounts = (*Game.amounts, "physical", "neural")
    health_marks, health_rules = _MARKS, _RULES
    npcs = Npcs(kind=NPC, words=npc.WORDS, example=npc.EXAMPLE, make=npc.make, arrive=initiative.arrive)

    is_close = staticmethod(lambda _sheet, skill: text.match(skill, catalogue.SKILL_NAMES) == "CQC")
    illegal = staticmethod(creation.illegal)
    past_start = staticmethod(creation.past_start)
    needs_approval = staticmethod(creation.needs_approval)
    read = staticmethod(file.read)
    write = staticmethod(file.write)

    damage = staticmethod(health.damage)
    heal = staticmethod(health.heal)
    rest = staticmethod(health.rest)
    end_round = staticmethod(health.maintain)
    refresh = staticmethod(health.refresh)
    settle = staticmethod(health.settle)
    alive = staticmethod(sheet.alive)
    conscious = staticmethod(sheet.conscious)
    status = staticmethod(sheet.status)
    readings = staticmethod(sheet.readings)
    skills = staticmethod(sheet.skill_list)
    check_macro = staticmethod(macro.check)
    require_able = staticmethod(sides.require_able)
    setters = staticmethod(overrule.setters)

    offers = staticmethod(advancement.offers)
    quote = staticmethod(advancement.quote)
    show_label = staticmethod(advancement.show_label)
    open_choice = staticmethod(builder.open_choice)
    annotate = staticmethod(advancement.annotate)
    adopt = staticmethod(advancement.adopt)

    builder = Builder(
        start=lambda name: Sheet(name=name), step=builder.step, pick=builder.pick, write=builder.write
    )

    def levels(self, body: Sheet, house: object, /) -> dict[str, int]:
        """Give every skill's value now."""
        return {name: body.skill(name) for name in catalogue.SKILLS}

    def devices(self, body: Sheet, /) -> list[str]:
        """Name the gear that has energy, what still works first."""
        return [item.name for item in sorted(body.items, key=lambda item: item.shut_down) if item.energy]

    def talents(self, sheet: Sheet, /) -> list[str]:
        """List the names of a character's upgrades."""
        return [upgrade.name for upgrade in sheet.upgrades]

    def pregens(self) -> dict[str, Document]:
        """Give the ready characters."""
        return pregens_in("rules.faith")

    def terms(self) -> list[str]:
        """List FAITH's own names."""
        return list(catalogue.TERMS)


FAITH = Faith()
