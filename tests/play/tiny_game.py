"""A third game, as small as one can be: characters have three hearts, and monsters as many as the GM says."""

from dataclasses import dataclass, replace

from rules.changes import ShownFact
from rules.fields import Total
from rules.game import Game, Kind, Npcs
from rules.sheets.sheet import Body, Sheet


@dataclass(frozen=True, kw_only=True)
class Hero(Sheet):
    hearts: Total = 3


@dataclass(frozen=True, kw_only=True)
class Monster(Body):
    hearts: Total


class Hearts:
    def damage(self, body, hit):
        return replace(body, hearts=max(0, body.hearts - hit.amount)), ""

    def conscious(self, body):
        return body.hearts > 0

    def status(self, body):
        return "standing" if body.hearts else "down"


class Monsters(Hearts, Kind):
    key, title, type = "tiny-npc", "Tiny monster", Monster
    amounts = ("hearts",)

    def secrets(self, monster):
        return [ShownFact("Hearts", monster.hearts)]


class Tiny(Hearts, Game):
    key, title, type = "tiny", "Tiny", Hero
    amounts = ("xp", "money", "hearts")
    npcs = Npcs(
        kind=Monsters(),
        words={"hearts": "hearts"},
        example="2 rats, hearts 1",
        make=lambda name, group: Monster(name=name, **group.stats),
    )

    def readings(self, hero):
        return [ShownFact("Hearts", hero.hearts), *super().readings(hero)]

    def rest(self, hero, hours, poor):
        return replace(hero, hearts=3), ""


TINY = Tiny()
