"""Every command, with who sends it, how often, and what they type."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.play.random_table import maps
from tests.play.random_table.leaks import UNSEEN_ITEM, UNSEEN_NPC, UNSEEN_UPGRADE
from tests.play.random_table.seat import SAVED_NPCS, Seat

GM, PLAYER, ANYONE = "GM", "player", "anyone"
_SUITS = ("Urban", "Wilderness", "Space", "OS")
_FIELDS = {
    "rbf": [("xp", "3"), ("xp", "+4"), ("hp", "5"), ("Melee", "5"), ("max_hp", "12"), ("money", "250")],
    "faith": [("xp", "9"), ("Constitution", "3"), ("Mind", "1"), ("dead", "no"), ("physical counters", "0")],
}


@dataclass(frozen=True)
class Move:
    """`game` and `fight` say when it makes sense. At any other time it is sent only as a rare slip."""

    command: str
    who: str
    weight: float
    options: Callable[[Seat], dict] = lambda _seat: {}
    game: str | None = None
    fight: bool | None = None
    # The option whose value is picked from the bot's suggestions.
    suggested: str | None = None
    # Whether it is typed in the second channel. While two fights are on, any command may be.
    apart: bool = False


def _gm_set(s):
    field, value = s.any(*_FIELDS[s.game])
    return {"character": s.me, "field": field, "value": value}


def _npc_action(s):
    return {"skill": s.any("Physical", "Mental"), "character": s.foe, "against": s.me, "damage": s.few(2)}


def _effect(seat):
    on, until = (
        seat.any("rolls", "attacks", "defenses", "attackers"),
        seat.any("used", "fight", "scene", "rest"),
    )
    return {"bonus": seat.any(-2, 1)} | seat.some(on=on, until=until)


def _macro(seat):
    roll = seat.skill() if seat.game == "rbf" else seat.action()
    kinds = (
        {"name": "Mend", "heal": "1d4"} | seat.any({}, roll),
        {"name": "Rally", "target": seat.any("self", "allies"), "condition": "rallied", "rounds": 2},
        {"name": "Hex", "target": "enemies", "condition": "dazed"} | roll,
        {"name": "Burst", "damage": "1d4"} | roll,
    )
    return seat.any(*kinds) | seat.any({}, {"uses": 2, "per": seat.any("scene", "fight", "rest", "reload")})


def _npc_macro(seat):
    how = {"defense": "Resilience", "tn": 11} if seat.game == "rbf" else {"skill": "Physical"}
    more = seat.any({}, {"condition": "dazed", "rounds": 1}, {"uses": 1, "per": "fight"})
    return {"name": "Blast", "character": seat.foe, "damage": "1d4"} | how | more


def _settings(s):
    return s.some(
        approval=s.any(True, True, False),
        pace=s.any("live", "post"),
        base_dice=s.any("2d8", "3d6"),
        remind=s.any(0, 1),
    )


# Commands that change the same numbers. A few of them in a row make a late undo hard.
THEMES = [
    ("damage",),
    ("damage", "heal"),
    ("damage", "heal"),
    ("damage", "heal", "rest", "maintenance"),
    ("damage", "heal", "energy", "rest", "condition remove"),
    ("item give",),
    ("item give", "item remove", "award item"),
    ("money", "award money", "item add"),
    ("award xp", "xp spend", "gm set"),
]
MOVES = [
    Move("help", ANYONE, 0.5, suggested="topic"),
    Move("roll", PLAYER, 4, lambda s: s.skill() | s.some(tn=13, advantage=1, energy=1), "rbf"),
    Move("roll", PLAYER, 1, lambda s: {"skill": s.any("2d6+1", "d6; 2d8", "Lunge")}),
    Move("roll", ANYONE, 1, lambda s: {"skill": s.any("2d6", "d6; 2d8"), "secret": True, "note": s.secret()}),
    Move(
        "roll",
        ANYONE,
        1,
        lambda s: s.skill() | {"character": s.me, "tn": 13, "secret": True, "note": s.secret()},
        "rbf",
    ),
    Move("odds", PLAYER, 0.5, lambda s: s.skill() | s.some(tn=12), "rbf"),
    Move("stats", ANYONE, 0.5, lambda s: s.some(character=s.me)),
    Move("xp burn", PLAYER, 1.5, lambda s: s.some(use=s.any("reroll", "plus_one")), "rbf"),
    Move("xp spend", PLAYER, 2, lambda s: {"reason": "Practice"}, suggested="buy"),
    Move(
        "sheet",
        ANYONE,
        1.5,
        lambda s: {"character": s.any(s.me, s.me, s.foe, UNSEEN_NPC[:-1])} | s.some(public=True),
    ),
    Move("party", ANYONE, 0.5),
    Move("character create", PLAYER, 0.7, lambda s: {"game": s.game, "name": s.table.new_name()}),
    Move(
        "character pregen",
        PLAYER,
        0.3,
        lambda s: {
            "template": s.any("guard", "psychic") if s.game == "rbf" else s.any("medic", "soldier"),
            "name": s.table.new_name(),
        },
    ),
    Move("character import", PLAYER, 0.3, lambda s: {"file": s.table.new_sheet(s.player)}),
    Move(
        "character import",
        PLAYER,
        1,
        lambda s: {"file": ("update.txt", f"Name: {s.me}\nMoney: {s.few(400)}\n".encode())},
    ),
    Move("character paste", PLAYER, 0.5),
    Move(
        "character export",
        ANYONE,
        0.7,
        lambda s: {"character": s.any(s.me, s.foe), "format": s.any("json", "text", "csv")},
    ),
    Move("character use", PLAYER, 0.7, suggested="character"),
    Move(
        "character edit",
        PLAYER,
        0.7,
        lambda s: s.some(concept="Zzz", goal="Zzz") | s.any({}, {}, {"name": s.table.new_name()}),
    ),
    Move("character retire", PLAYER, 0.5, lambda s: {"character": s.me}),
    Move("character delete", PLAYER, 0.5, lambda s: {"character": s.me}),
    Move("character restore", PLAYER, 0.5, suggested="character"),
    Move("character transfer", PLAYER, 0.4, lambda s: {"character": s.me, "member": s.any(*s.table.players)}),
    Move(
        "condition add",
        ANYONE,
        1.5,
        lambda s: (
            {"condition": s.any("dazed", "prone"), "character": s.victims()}
            | s.some(rounds=s.few(), bonus=-1)
        ),
    ),
    Move("condition add", PLAYER, 0.5, lambda s: {"condition": s.any("wounded", "poisoned")}, "rbf"),
    Move("condition remove", PLAYER, 1.5, suggested="condition"),
    Move(
        "damage",
        GM,
        7,
        lambda s: (
            s.hurt() | {"character": s.victims()} | s.any({}, {}, {}, {"pierce": 1}, {"internal": True})
        ),
    ),
    Move("damage", PLAYER, 3, lambda s: s.hurt() | s.some(character=s.any(s.other, s.foe))),
    Move("heal", GM, 6, lambda s: s.hurt() | {"character": s.victims()}),
    Move("heal", PLAYER, 3, lambda s: s.hurt() | s.some(character=s.other)),
    Move("rest", GM, 2, lambda s: {"hours": s.any(4, 8, 24, 100, 168)} | s.some(poor=True, character=s.me)),
    Move(
        "item add",
        PLAYER,
        1.5,
        lambda s: (
            {"name": s.any("Bomb", "Rope", "Zorb")} | s.some(price=s.few(90), quantity=2, character="Stash")
        ),
    ),
    Move("item add", PLAYER, 0.5, lambda s: {"name": "Vest", "armour": 1}),
    Move("item remove", PLAYER, 1, lambda s: {"item": s.item()}),
    Move(
        "item give",
        PLAYER,
        6,
        lambda s: {"item": s.item(), "to": s.any(s.other, s.other, "Stash"), "character": s.me},
    ),
    Move("item give", PLAYER, 1, lambda s: {"character": "Stash", "to": s.me}, suggested="item"),
    Move(
        "item edit",
        PLAYER,
        0.7,
        lambda s: (
            {"item": s.item()}
            | s.any({"worn": False}, {"worn": True}, {"note": "Zzz"}, {"name": "Rope"}, {"quantity": 2})
        ),
    ),
    Move(
        "money",
        PLAYER,
        2,
        lambda s: {"change": s.any(-200, -20, 15, -(s.own.goods["money"] if s.own else 1))},
    ),
    Move("money", PLAYER, 3, lambda s: {"change": s.any(5, 50, 200), "to": s.any(s.other, s.other, "Stash")}),
    Move("money", PLAYER, 1, lambda s: {"change": s.any(5, 50), "to": s.me, "character": "Stash"}),
    Move("stash", ANYONE, 0.5),
    Move("log", ANYONE, 1, lambda s: s.some(character=s.any(s.me, s.foe))),
    Move("undo", ANYONE, 5),
    Move("undo", GM, 10, lambda s: {"entry": s.entry()}),
    Move("undo", PLAYER, 2, lambda s: {"entry": s.entry()}),
    Move("waiting", ANYONE, 1.5),
    Move(
        "macro save",
        PLAYER,
        1,
        lambda s: (
            (s.skill() if s.game == "rbf" else s.action())
            | {"name": s.any("Lunge", "Feint"), "damage": s.few(3)}
        ),
    ),
    Move("macro save", PLAYER, 1.5, _macro),
    Move("macro save", GM, 2, _npc_macro, fight=True),
    Move("use", PLAYER, 5, lambda s: s.some(target=s.any(s.other, s.foe, "enemies")), suggested="action"),
    Move("use", GM, 1, lambda s: {"action": "Blast", "character": s.foe, "target": s.victims()}, fight=True),
    Move(
        "award item",
        GM,
        0.7,
        lambda s: {"name": "Medkit", "heal": "1d4+1", "single_use": True, "character": s.me},
    ),
    Move(
        "award item",
        GM,
        0.7,
        lambda s: {"name": "Grenade", "damage": "1d4", "single_use": True, "character": s.me},
    ),
    Move("condition add", GM, 0.7, lambda s: {"condition": "marked", "character": s.victims()} | _effect(s)),
    Move("homebrew condition", GM, 0.4, lambda s: {"name": s.any("dazed", "cover")} | _effect(s)),
    Move("heal", GM, 0.5, lambda s: s.hurt() | {"amount": "1d4", "character": s.victims()}),
    Move("macro list", PLAYER, 0.5),
    Move("macro remove", PLAYER, 0.4, suggested="name"),
    Move(
        "attack",
        PLAYER,
        4,
        lambda s: (
            {"target": s.any(s.foe, s.foe, s.foe, "enemies")}
            | s.any(
                {},
                {"skill": "Brawl", "damage": 4},
                {"skill": "Lunge"},
                {"skill": "Cryomancy", "energy": 1, "damage": 3},
            )
        ),
        "rbf",
        True,
    ),
    Move("defend", PLAYER, 2, lambda s: {"attacker": s.foe}, "rbf", True),
    Move("call", GM, 1, lambda s: {"skill": "Perception", "tn": 10} | s.some(character=s.me), "rbf"),
    Move(
        "call",
        GM,
        0.5,
        lambda s: {"skill": "Perception", "tn": s.secrets.plant_number(), "secret": True},
        "rbf",
    ),
    Move("energy", PLAYER, 2, lambda s: {"change": s.any(-6, -3, -1, 2, 9)}, "rbf"),
    Move("hand", ANYONE, 3, game="faith"),
    Move("hand", ANYONE, 0.7, lambda s: {"character": s.me}, "faith"),
    Move(
        "confront",
        PLAYER,
        4,
        lambda s: (
            s.action()
            | s.any(
                {}, {"against": s.foe, "damage": s.few(2)}, {"against": s.foe, "damage": 1, "type": "neural"}
            )
        ),
        "faith",
    ),
    Move(
        "confront",
        PLAYER,
        0.5,
        lambda s: {"skill": "Medical", "attribute": "Mind", "first_aid": s.other},
        "faith",
    ),
    Move("confront", GM, 1, _npc_action, "faith", True),
    Move("act", PLAYER, 0.7, game="faith"),
    Move("firstaid", GM, 0.7, game="faith", suggested="character"),
    Move("maintenance", GM, 1, lambda s: s.some(rounds=2), "faith", False),
    Move("award xp", GM, 2, lambda s: {"amount": s.few()} | s.some(character=s.me)),
    Move("award skill", GM, 0.5, lambda s: {"skill": "Piloting", "character": s.me}, "faith"),
    Move("award milestone", GM, 0.5, game="faith"),
    Move(
        "award money",
        GM,
        1.5,
        lambda s: {"amount": s.few(100)} | s.some(split=True, character=s.any(s.me, "Stash")),
    ),
    Move(
        "award item",
        GM,
        1.5,
        lambda s: {"name": s.any("Bomb", "Relic"), "character": s.any(s.me, s.me, "Stash")},
    ),
    Move("scene next", GM, 1, lambda s: s.some(ambience=s.any(*_SUITS))),
    Move("scene ambience", GM, 0.7, lambda s: {"ambience": s.any(*_SUITS)}, "faith"),
    Move("session start", GM, 0.7, lambda s: s.some(signup=True)),
    Move("session join", PLAYER, 1.5),
    Move("session leave", PLAYER, 0.4),
    Move("session end", GM, 0.5),
    Move("fight start", GM, 12, lambda s: {"enemies": s.enemies(), "game": s.game}, fight=False),
    Move(
        "fight add",
        GM,
        1,
        lambda s: s.any({"enemies": s.enemies()}, {"character": s.me}) | s.some(position=1),
        fight=True,
    ),
    Move(
        "fight start",
        GM,
        3,
        lambda s: {"enemies": s.enemies(), "game": s.game, "character": s.me},
        fight=False,
    ),
    Move("fight start", GM, 5, lambda s: {"enemies": s.enemies(), "game": s.game}, fight=True, apart=True),
    Move("fight add", GM, 1.5, lambda s: {"enemies": s.hidden_enemies()}, fight=True),
    Move("damage", GM, 1, lambda s: s.hurt() | {"character": s.lurker()}, fight=True),
    Move("fight remove", GM, 0.7, lambda s: {"character": s.any(s.me, s.foe, s.foe)}, fight=True),
    Move(
        "fight move", GM, 0.7, lambda s: {"character": s.any(s.me, s.foe), "position": s.few(3)}, fight=True
    ),
    Move("fight next", ANYONE, 2, fight=True),
    Move("fight show", ANYONE, 1, fight=True),
    Move("fight end", GM, 1.2, fight=True),
    Move("map", GM, 6, maps.edit, fight=True),
    Move("map", GM, 1, lambda s: maps.edit(s) | {"encounter": "Ambush"}),
    Move("map", ANYONE, 1, fight=True),
    Move("move", PLAYER, 3, lambda s: {"to": s.any(maps.square(s), s.foe, s.other, "cover")}, fight=True),
    Move("move", GM, 2, lambda s: {"to": s.any(maps.square(s), s.me), "character": s.victims()}, fight=True),
    Move("npc save", GM, 0.7, lambda s: s.saved_npc(s.any(*SAVED_NPCS, UNSEEN_NPC))),
    Move("npc save", GM, 0.3, lambda s: {"name": s.any(UNSEEN_NPC, "Mayor"), "note": s.secret()}),
    Move("npc list", GM, 0.5),
    Move("npc remove", GM, 0.3, lambda s: {"name": s.any(*SAVED_NPCS)}),
    Move(
        "encounter save",
        GM,
        0.5,
        lambda s: {"name": "Ambush", "enemies": s.any(*SAVED_NPCS), "note": s.secret()},
    ),
    Move("encounter list", GM, 0.5),
    Move("encounter remove", GM, 0.3, lambda s: {"name": "Ambush"}),
    Move("call", GM, 0.7, lambda s: {"skill": s.any("athletics dis vs 12", "Piloting or Athletics")}, "rbf"),
    Move("call", GM, 0.3, lambda s: {"skill": f"Insight vs 9 # {s.secret()}", "secret": True}, "rbf"),
    Move(
        "objective add", GM, 1, lambda s: {"name": s.table.new_name()} | s.some(count=s.few(), xp=s.any(0, 2))
    ),
    Move("objective add", GM, 1, lambda s: {"name": s.secret(), "secret": True} | s.some(count=2)),
    Move("objective list", ANYONE, 1.5),
    Move("Sheet", ANYONE, 0.5, lambda s: {"menu_of": s.any(*s.table.members)}),
    Move(
        "Save as note",
        ANYONE,
        0.7,
        lambda s: {"menu_of": s.any(*s.sender.at(s.table.server.channel).seen[-6:])},
    ),
    Move("note add", ANYONE, 1.5, lambda s: s.any({"text": "Zzz"}, {"text": s.secret(), "secret": True})),
    Move("note list", ANYONE, 0.7, lambda s: s.some(search="hush")),
    Move("note remove", ANYONE, 0.5, suggested="note"),
    Move("recap", ANYONE, 0.7),
    Move("gm set", GM, 1.5, _gm_set),
    Move(
        "homebrew skill",
        GM,
        0.3,
        lambda s: {"name": s.any("Dodge", "Zazen"), "category": s.any("Combat", "Defense")},
        "rbf",
    ),
    Move("homebrew talent", GM, 0.3, lambda s: {"name": "Melee Expert", "health": s.few()}, "rbf"),
    Move(
        "homebrew upgrade",
        GM,
        0.4,
        lambda s: {"name": "Zing", "kind": "bio", "cost": 1} | s.some(armour=1, physical=1),
        "faith",
    ),
    Move("homebrew item", GM, 0.3, lambda s: {"name": "Zorb", "price": s.few(50)}),
    Move("homebrew remove", GM, 0.3, lambda s: {"name": s.any("Zazen", "Zing", "Zorb", "Melee Expert")}),
    Move("homebrew item", GM, 0.3, lambda s: s.secret_entry(UNSEEN_ITEM, price=s.few(50))),
    Move("homebrew upgrade", GM, 0.3, lambda s: s.secret_entry(UNSEEN_UPGRADE, kind="bio", armour=s.few())),
    Move("homebrew remove", GM, 0.1, lambda s: {"name": s.any(UNSEEN_ITEM, UNSEEN_UPGRADE)}),
    Move(
        "xp spend",
        PLAYER,
        0.2,
        lambda s: {"buy": s.any("Zoom", "Ysombre Zoom"), "reason": "A guess"},
        "faith",
    ),
    Move("homebrew export", GM, 0.3),
    Move("homebrew import", GM, 0.5, lambda s: {"file": s.workbook()}),
    Move("homebrew list", ANYONE, 0.3),
    Move("campaign settings", GM, 0.5, _settings),
    Move("campaign create", GM, 0.2, Seat.side_campaign),
    Move("campaign link", GM, 0.2, Seat.side_campaign),
    Move("campaign check", GM, 0.2),
    Move("campaign list", ANYONE, 0.2),
    Move("campaign export", GM, 0.2, lambda s: s.some(history=False)),
    Move("campaign import", GM, 0.2, lambda s: {"file": s.file("campaign export"), "name": "Side"}),
    Move("campaign delete", GM, 0.2, lambda s: {"name": "Side"}),
    Move("privacy export", ANYONE, 0.4),
    Move("privacy erase", PLAYER, 0.15),
    Move("privacy policy", ANYONE, 0.2),
]
