"""FAITH, behind the interface that every game has."""

from rules.faith import advancement, builder, creation, file, health, initiative, npc, overrule, sheet
from rules.game import Builder, Game, Kind, Npcs

_DEATH = ("dead", "physical", "neural", "first_aid")

NPC: Kind[npc.Npc] = Kind(
    key="faith-npc",
    title="FAITH NPC",
    type=npc.Npc,
    amounts=("physical", "neural", "acs"),
    damage=npc.damage,
    heal=npc.heal,
    end_round=npc.maintain,
    settle=health.settle,
    refresh=health.refresh,
    alive=sheet.alive,
    conscious=npc.able,
    status=npc.status,
    readings=npc.readings,
    secrets=npc.secrets,
    setters=npc.setters,
    entangled=_DEATH,
)

FAITH: Game[sheet.Sheet] = Game(
    key="faith",
    title="FAITH",
    type=sheet.Sheet,
    amounts=("xp", "money", "physical", "neural"),
    damage=health.damage,
    heal=health.heal,
    end_round=health.maintain,
    settle=health.settle,
    refresh=health.refresh,
    alive=sheet.alive,
    conscious=sheet.conscious,
    status=sheet.status,
    readings=sheet.readings,
    setters=overrule.setters,
    entangled=_DEATH,
    npcs=Npcs(kind=NPC, words=npc.WORDS, example=npc.EXAMPLE, make=npc.make, arrive=initiative.arrive),
    builder=Builder(
        start=lambda name: sheet.Sheet(name=name), step=builder.step, pick=builder.pick, write=builder.write
    ),
    cards=True,
    read=file.read,
    write=file.write,
    illegal=creation.illegal,
    past_start=creation.past_start,
    needs_approval=creation.needs_approval,
    open_choice=builder.open_choice,
    rest=health.rest,
    skills=sheet.skill_list,
    offers=advancement.offers,
    quote=advancement.quote,
    talents=lambda each: [upgrade.name for upgrade in each.upgrades],
    annotate=advancement.annotate,
    adopt=advancement.adopt,
)
