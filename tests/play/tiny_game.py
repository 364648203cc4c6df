"""A third game, as small as one can be: characters have three hearts, and monsters as many as the GM says."""

from dataclasses import dataclass, replace

from rules import sheet_reader
from rules.builder_steps import Step
from rules.changes import Reading
from rules.fields import Total
from rules.game import Builder, Game, Kind, Npcs
from rules.overrule import body_setters, sheet_setters
from rules.purchase import choose
from rules.sheet import Body, Sheet, body_readings, sheet_readings


@dataclass(frozen=True, kw_only=True)
class Hero(Sheet):
    hearts: Total = 3


@dataclass(frozen=True, kw_only=True)
class Monster(Body):
    hearts: Total


HEARTS = {
    "damage": lambda body, hit: (replace(body, hearts=max(0, body.hearts - hit.amount)), ""),
    "heal": lambda body, care: (replace(body, hearts=body.hearts + care.amount), ""),
    "conscious": lambda body: body.hearts > 0,
    "status": lambda body: "standing" if body.hearts else "down",
}
MONSTER = Kind(
    key="tiny-npc",
    title="Tiny monster",
    type=Monster,
    readings=body_readings,
    secrets=lambda monster: [Reading("Hearts", monster.hearts)],
    setters=lambda monster, _: body_setters(monster, "hearts"),
    amounts=("hearts",),
    **HEARTS,
)
TINY = Game(
    key="tiny",
    title="Tiny",
    type=Hero,
    readings=lambda hero: [Reading("Hearts", hero.hearts), *sheet_readings(hero, "Coins")],
    setters=lambda hero, _: sheet_setters(hero),
    amounts=("xp", "money", "hearts"),
    npcs=Npcs(
        kind=MONSTER,
        words={"hearts": "hearts"},
        example="2 rats, 1 hearts",
        make=lambda name, group: Monster(name=name, **group.stats),
    ),
    builder=Builder(
        start=lambda name: Hero(name=name),
        step=lambda *_: Step("done", "Ready.", last=True),
        pick=lambda hero, *_: hero,
        write=lambda hero, *_: hero,
    ),
    cards=False,
    read=lambda source, _: Hero(**source.common(needs_skills=False), hearts=source.take("hearts", Total, 3)),
    write=lambda hero: sheet_reader.write_common(hero) | {"hearts": hero.hearts},
    illegal=lambda _: [],
    past_start=lambda *_: [],
    needs_approval=lambda *_: [],
    open_choice=lambda *_: None,
    rest=lambda hero, *_: (replace(hero, hearts=3), ""),
    skills=lambda *_: {},
    offers=lambda *_: [],
    quote=lambda _hero, wish, _house: choose(wish.name, [], {}),
    talents=lambda _: [],
    annotate=lambda hero, *_: hero,
    adopt=lambda hero, *_: hero,
    **HEARTS,
)
