"""Make actions of macros, weapons and NPCs' attacks, and give rolls and confrontations their results."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations import rows

revision = "0010"
down_revision = "0009"

Json = dict[str, Any]
_ACTION = dict.fromkeys(("tn", "heal", "rounds", "uses", "range"), 0)
_ACTION_WORDS = dict.fromkeys(("target", "condition", "per", "defense"), "")
_ITEM = {"heal": 0, "single_use": False, "range": 0}
_EFFECT = {"on": "", "until": "", "fresh": False}
_COMBAT = ("Brawl", "Melee", "Shoot")


def _action(old: Json | None, combat: tuple[str, ...] = ()) -> Json | None:
    """Fill a macro in. One with a Combat skill and no damage was an attack with the best weapon for it."""
    if old is None:
        return None
    attack = old["skill"] in combat and not (old["damage"] or old["weapon"])
    return _ACTION | _ACTION_WORDS | old | ({"target": "enemies"} if attack else {})


def _items(items: list[Json]) -> list[Json]:
    return [_ITEM | each for each in items]


def _combat(sheet: Json) -> tuple[str, ...]:
    categories = dict.fromkeys(_COMBAT, "Combat") | sheet.get("categories", {})
    return tuple(name for name, category in categories.items() if category == "Combat")


def _body(sheet: Json) -> Json:
    return sheet | {
        "effects": {name: _EFFECT | each for name, each in sheet.get("effects", {}).items()},
        "macros": {name: _action(each, _combat(sheet)) for name, each in sheet.get("macros", {}).items()},
        "spent": [],
        **({"items": _items(sheet["items"])} if "items" in sheet else {}),
    }


def _results(damage: int = 0, kind: str = "physical", *, attack: bool = False) -> Json:
    amount = {"total": damage, "formula": "", "faces": []}
    rest = {"heals": False, "condition": "", "rounds": 0, "device": ""}
    return {"amount": amount, "type": kind, "open_ended": attack and not damage, **rest}


def _stake(results: Json) -> Json:
    return {"name": "", "results": results, "friends": [], "void": False}


def _sheet(campaign: int, number: int) -> Json:
    people = sa.table(
        "characters", sa.column("campaign_id"), sa.column("number"), sa.column("sheet", sa.JSON)
    )
    found = sa.select(people.c.sheet).where(people.c.campaign_id == campaign, people.c.number == number)
    return op.get_bind().scalar(found) or {}


def _npc_damage(campaign: int, number: int) -> int:
    return int(_sheet(campaign, number).get("damage", 0))


def _check(data: Json) -> Json:
    damage, made_with = data.pop("damage"), _action(data["made_with"])
    return data | {
        "results": _results(damage if data["foe"] else 0, attack=bool(data["foe"])),
        "targets": [each | {"influences": []} for each in data["targets"]],
        "made_with": made_with and made_with | {"target": "enemies"},
        "spare": [],
        "threat": "",
        "chosen": False,
    }


def _confrontation(data: Json, campaign: int) -> Json:
    """Give each side its results. An NPC that won used to deal its own damage, whatever it had done."""
    sides, damage, kind = data["play"]["sides"], data.pop("damage"), data.pop("type")
    stakes = [_results(damage, kind), _results()]
    for at, side in enumerate(sides):
        if side["role"] == "npc" and side["skill"] and not (data["patient"] or stakes[at]["amount"]["total"]):
            stakes[at] = _results(_npc_damage(campaign, side["who"]), stakes[at]["type"], attack=True)
    return data | {
        "play": data["play"] | {"sides": [side | {"committed": False} for side in sides]},
        "made_with": _action(data["made_with"]),
        "action": _stake(stakes[0]),
        "answer": _stake(stakes[1]),
        "several": [],
        "compared": [],
    }


def _data(row: Json) -> Json:
    data: Json = row["data"]
    match row["kind"]:
        case "check":
            return _check(data)
        case "confrontation":
            return _confrontation(data, row["campaign_id"])
        case "offer":
            treatment = data["treatment"]
            return data | {"treatment": treatment | {"working": "", "effect": _EFFECT | treatment["effect"]}}
        case "draft":
            return data | {"sheets": [_body(each) for each in data["sheets"]]}
        case "application" | "preview":
            return data | {key: _body(data[key]) for key in ("sheet", "before") if data.get(key)}
        case "saved_npc":
            return data | {"macros": {}}
    return data | {"items": _items(data["items"])} if row["kind"] == "stash" else data


def _logged(row: Json) -> Json:
    """Fill in the values that a log entry holds whole, so that undoing it still finds them as they are."""

    def filled(name: str, value: Any) -> Any:
        match name.partition("."):
            case "items" | "prices", ".", _item:
                return _ITEM | value
            case "effects", ".", _condition:
                return _EFFECT | value
            case "macros", ".", _macro:
                return _action(value, _combat(_sheet(row["campaign_id"], row["subject"])))
            case "items", "", "":
                return _items(value)
            case "targets", "", "":
                return [each | {"influences": []} for each in value]
        return value

    return {
        side: row[side] and {k: filled(k, v) for k, v in row[side].items()} for side in ("before", "after")
    }


def _threats(fight: Json) -> None:
    """Store the attacks that enemies have declared in the turn that is on."""
    records, campaigns, data = rows.table("records"), rows.table("campaigns"), fight["data"]
    turn, bind = f"{data['number']}.{data['round']}.{data['turn'] or 0}", op.get_bind()
    checks = (
        row for page in rows.pages(records, campaign_id=fight["campaign_id"], kind="check") for row in page
    )
    made = {
        (row["data"]["foe"], row["character"]): row["number"]
        for row in checks
        if (row["data"]["turn"], row["data"]["check"]["role"], row["data"]["void"])
        == (turn, "defense", False)
    }
    for foe in dict.fromkeys(attacker for attacker, _victim in data["attacks"]):
        own = campaigns.c.id == fight["campaign_id"]
        bind.execute(campaigns.update().where(own).values(serial=campaigns.c.serial + 1))
        threat = {
            "results": _results(_npc_damage(fight["campaign_id"], foe), attack=True),
            "rolls": {str(victim): made.get((foe, victim)) for who, victim in data["attacks"] if who == foe},
            "name": "",
            "tn": 0,
            "defense": "",
            "influences": [],
            "turn": turn,
            "paid": False,
            "note": "",
            "void": False,
        }
        number = bind.scalar(sa.select(campaigns.c.serial).where(own))
        new = {
            "number": number,
            "kind": "threat",
            "character": foe,
            "key": turn,
            "open": False,
            "data": threat,
        }
        bind.execute(records.insert().values(fight | new))


def _house(row: Json) -> Json:
    prices = {name: _ITEM | each for name, each in row["house"]["prices"].items()}
    return {"house": row["house"] | {"prices": prices, "conditions": {}}}


def upgrade() -> None:
    """Fill in every old row."""
    rows.rewrite("campaigns", _house)
    rows.rewrite("characters", lambda row: {"sheet": _body(row["sheet"])})
    rows.rewrite("records", lambda row: {"data": _data(row)})
    rows.rewrite("changes", _logged)
    for page in list(rows.pages(rows.table("records"), kind="fight", removed=False)):
        for fight in (each for each in page if each["data"]["attacks"]):
            _threats(fight)
