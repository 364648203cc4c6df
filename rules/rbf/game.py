"""RBF, behind the interface that every game has."""

from rules.game import Builder, Game, Kind, Npcs
from rules.overrule import body_setters
from rules.rbf import advancement, builder, creation, enemy, file, growth, health, overrule, sheet

ENEMY: Kind[enemy.Enemy] = Kind(
    key="rbf-npc",
    title="RBF enemy",
    type=enemy.Enemy,
    amounts=("hp",),
    damage=enemy.damage,
    heal=enemy.heal,
    conscious=lambda each: each.hp > 0,
    status=enemy.status,
    readings=enemy.readings,
    secrets=enemy.secrets,
    setters=lambda each, _: body_setters(each, "hp", "max_hp", "tn", "damage", "armour"),
)

RBF: Game[sheet.Sheet] = Game(
    key="rbf",
    title="RBF",
    type=sheet.Sheet,
    amounts=("xp", "money", "hp_lost", "energy_spent"),
    damage=health.damage,
    heal=health.heal,
    refresh=health.refresh,
    settle=health.settle,
    status=sheet.status,
    readings=sheet.readings,
    setters=overrule.setters,
    npcs=Npcs(kind=ENEMY, words=enemy.WORDS, example=enemy.EXAMPLE, make=enemy.make),
    builder=Builder(
        start=lambda name: sheet.Sheet(name=name), step=builder.step, pick=builder.pick, write=builder.write
    ),
    cards=False,
    read=file.read,
    write=file.write,
    illegal=creation.illegal,
    past_start=creation.past_start,
    needs_approval=creation.needs_approval,
    open_choice=growth.open_choice,
    rest=health.rest,
    party_bonus=advancement.open_mind,
    warning=sheet.warning,
    skills=sheet.skill_list,
    offers=advancement.offers,
    quote=advancement.quote,
    talents=lambda each: [talent.name for talent in each.talents],
    annotate=growth.annotate,
    adopt=growth.adopt,
)
