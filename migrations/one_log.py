"""What revision 0008 does to one campaign's rows."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations import rows
from migrations.rows import Row
from rules.errors import RuleError
from rules.fights import npcs
from rules.games import GAMES

# Each old table, and the kind of record that its rows become.
SHELVES = {"saved_npcs": "saved_npc", "encounters": "encounter", "notes": "note", "sessions": "session"}
_UPGRADE = {"skill": "", "bonus": 0, "advantage": 0, "armour": 0, "physical": 0, "neural": 0}
# Posts of entries were numbered downwards from the first of these, and posts of edits from the second.
_ENTRIES, _EDITS = -2, -1_000_000_002


def _flat(document: Row) -> Row:
    flat: Row = {}
    for key, value in document.items():
        flat |= (
            {f"{key}.{name}": each for name, each in value.items()} if type(value) is dict else {key: value}
        )
    return flat


def _between(old: Row, new: Row) -> Row:
    was, now = _flat(old), _flat(new)
    before, after = (
        {k: v for k, v in a.items() if k not in b or b[k] != v} for a, b in ((was, now), (now, was))
    )
    return {"before": before, "after": after}


def _side(ally: bool) -> str:
    return "party" if ally else "foes"


def _logged(fields: Row | None, other: Row | None, *, is_npc: bool) -> Row | None:
    """Give one side of a change with the fields as they are logged now."""
    if fields is None:
        return None
    new = dict(fields)
    if "items" in new and "items" in (other or {}):
        theirs = {item["name"]: item for item in (other or {})["items"]}
        own = enumerate(new.pop("items"))
        new |= {
            f"items.{each['name']}": each | {"at": at} for at, each in own if theirs.get(each["name"]) != each
        }
    for name, value in fields.items():
        if name == "upgrades":
            new[name] = [_UPGRADE | each for each in value]
        elif name.startswith("upgrades."):
            new[name] = _UPGRADE | value
    if "ally" in new:
        new["side"] = _side(new.pop("ally"))
    if is_npc and new.get("status") == "deleted":
        new["status"] = "away"
    return new


def _fight(old: Row, in_round: int, people: set[int]) -> Row:
    scores = old["initiative"]
    combatants = {str(each): {"initiative": scores.get(str(each))} for each in sorted(people)}
    kept = {key: old[key] for key in ("number", "game", "order", "turn", "acted", "gm_card")}
    return kept | {"attacks": old.get("attacks", []), "round": in_round, "combatants": combatants}


def _saved_npc(data: Row) -> Row:
    stats: Mapping[str, int] = {}
    if game := GAMES.get(data["game"]):
        with suppress(RuleError):
            stats = npcs.stats_of(data["stats"], game.npcs.words, game.npcs.example)
    kept = {key: data[key] for key in ("name", "game", "ally", "note")}
    # The person who has appeared is told by their number, for as long as the saved numbers are theirs.
    edition = data["character"] if data["character"] and data["appeared_with"] == data["stats"] else 0
    return kept | {"line": data["stats"], "stats": dict(stats), "edition": edition}


def _value(shelf: str, thing: Row) -> Row:
    data: Row = thing["data"]
    if shelf == "saved_npcs":
        return _saved_npc(data)
    return data | {"secret": thing["secret"]} if shelf == "notes" else data


class Move:
    """Moves one campaign."""

    def __init__(self, tables: Mapping[str, sa.Table], campaign: Row) -> None:
        self.tables, self.campaign, self.id = tables, campaign, campaign["id"]
        self.serial: int = campaign["serial"]
        self.npcs: set[int] = set()
        # The game whose money each row of the stash held, and the record that takes their place.
        self.purses: dict[int, str] = {}
        self.stash = 0
        # By a fight's number: how it last stood, its round, and all who have been in it.
        self.fights: dict[int, tuple[Row, int, set[int]]] = {}
        # The edits go before every entry of the log, in their order, and have no public number.
        self.edit_shift = 0

    def _rows(self, name: str, **where: object) -> Iterator[Row]:
        for page in rows.pages(self.tables[name], campaign_id=self.id, **where):
            yield from page

    def _insert(self, name: str, values: Row) -> None:
        op.get_bind().execute(self.tables[name].insert(), values | {"campaign_id": self.id})

    def _update(self, name: str, values: Row, **where: object) -> None:
        op.get_bind().execute(
            self.tables[name].update().filter_by(campaign_id=self.id, **where).values(values)
        )

    def _delete(self, name: str, **where: object) -> None:
        op.get_bind().execute(self.tables[name].delete().filter_by(campaign_id=self.id, **where))

    def _record(self, number: int, kind: str, data: Row, **columns: object) -> None:
        blank = {"member_id": None, "character": None, "scene": "0.0", "revision": 0}
        self._insert("records", blank | {"number": number, "kind": kind, "data": data} | columns)

    def _change(self, entry: int, subject: int, kind: str, fields: Row) -> None:
        blank: Row = {"shown": [], "secret": [], "remark": "", "xp": 0}
        self._insert("changes", blank | fields | {"entry": entry, "subject": subject, "kind": kind})

    def _characters(self) -> None:
        stash: Row = {"money": {}, "items": []}
        for row in self._rows("characters"):
            sheet, number = row["sheet"], row["number"]
            if row["kind"] == "stash":
                self.purses[number], self.stash = sheet["game"], self.stash or number
                stash["money"] |= {sheet["game"]: sheet["money"]} if sheet["game"] else {}
                stash["items"] += sheet["items"]
                self._delete("characters", number=number)
            elif row["owner_id"] is None and row["kind"] not in GAMES:
                self.npcs.add(number)
                numbered = re.fullmatch(r"(.+) \d+", row["name"])
                values = {
                    "side": _side(sheet.pop("ally", False)),
                    "group": numbered[1] if numbered else row["name"],
                }
                status = "away" if row["status"] == "deleted" else row["status"]
                self._update("characters", values | {"sheet": sheet, "status": status}, number=number)
        if self.stash:
            self._record(self.stash, "stash", stash)

    def _records(self) -> None:
        records, changes = self.tables["records"], self.tables["changes"]
        own = (records.c.campaign_id == self.id, records.c.number == changes.c.subject)
        kind = sa.select(records.c.kind).where(*own).scalar_subquery()
        self._update("changes", {"kind": sa.func.coalesce(kind, "record")}, kind="record")
        self._update("records", {"since": int(time.time())}, open=True)
        hidden = sa.func.coalesce(records.c.data["secret"].as_boolean(), False)
        for each in ("dice", "check"):
            self._update("records", {"secret": hidden}, kind=each)

    def _shelves(self) -> None:
        edits = list(self._rows("edits"))
        self.edit_shift = -1 - max((each["number"] for each in edits), default=0)
        numbers: dict[tuple[str, int], int] = {}
        for shelf, kind in SHELVES.items():
            kept = {each["number"]: each for each in self._rows(shelf)}
            gone = {e["thing"]: e["after"] or e["before"] for e in edits if e["shelf"] == shelf}
            for old, thing in sorted((gone | kept).items()):
                self.serial += 1
                numbers[shelf, old] = self.serial
                columns = {key: thing[key] for key in ("member_id", "key", "secret")}
                place = {"scene": f"{thing['session']}.0", "removed": old not in kept}
                self._record(self.serial, kind, _value(shelf, thing), **columns, **place)
                if person := shelf == "saved_npcs" and thing["data"]["character"]:
                    made = {"template": self.serial, "edition": person, "group": ""}
                    self._update("characters", made, number=person)
        latest: dict[tuple[str, int], Row] = {}
        for edit in edits:
            key, entry = (edit["shelf"], edit["thing"]), edit["number"] + self.edit_shift
            earlier, latest[key] = latest.get(key), edit
            opposite = earlier and (earlier["before"], earlier["after"]) == (edit["after"], edit["before"])
            reverses = (
                earlier["number"] + self.edit_shift if earlier and earlier["undone"] and opposite else None
            )
            self._edit(edit, entry, numbers[key], reverses)

    def _edit(self, edit: Row, entry: int, subject: int, reverses: int | None) -> None:
        shelf, thing = edit["shelf"], edit["after"] or edit["before"]
        was, now = (
            _value(shelf, edit[side] or thing) | {"removed": not edit[side]} for side in ("before", "after")
        )
        is_note = shelf == "notes"
        self._insert(
            "entries",
            {key: edit[key] for key in ("at", "member_id", "headline", "secret")}
            | {"id": entry, "reader_id": edit["owner_id"] if is_note and edit["secret"] else None}
            | {"by_gm": not is_note, "reason": "", "account": "adjusted", "final": "", "reverses": reverses}
            | {"session": thing["session"]},
        )
        self._change(entry, subject, SHELVES[shelf], _between(was, now))
        if reverses:
            self._update("entries", {"undone_by": entry}, id=reverses)

    def _stash_change(self, change: Row, merged: dict[int, Row]) -> None:
        game = self.purses[change["subject"]]
        whole = merged.setdefault(change["entry"], {"before": {}, "after": {}, "shown": []})
        for side in ("before", "after"):
            whole[side] |= {f"money.{game}" if k == "money" else k: v for k, v in change[side].items()}
        whole["shown"] += change["shown"]

    def _note_fight(self, fight: Row, in_round: int) -> set[int]:
        people = set(fight["order"]) | (
            self.fights[fight["number"]][2] if fight["number"] in self.fights else set()
        )
        self.fights[fight["number"]] = fight, in_round, people
        return people

    def _fight_change(self, change: Row, on: Row | None, rounds: tuple[int, int]) -> Row | None:
        """Give a fight its own change for what the campaign's change did to it. Give the fight after it."""
        before, after = change["before"], change["after"]
        was, now = (next(iter(side.pop("fight", [on])), None) for side in (before, after))
        if not (was or now):
            return None
        # A fight now counts its own rounds. While it is on, the campaign's count stands at 1.
        outside = 1 if was else rounds[0], 1 if now else rounds[1]
        for side, count in zip((before, after), outside, strict=True):
            side.pop("clock.round", None)
            side |= {"clock.round": count} if outside[0] != outside[1] else {}
        shown = {"shown": change["shown"]} if not (before or after) else {}
        if was and now and was["number"] == now["number"]:
            people = self._note_fight(was, rounds[0]) | self._note_fight(now, rounds[1])
            fields = _between(_fight(was, rounds[0], people), _fight(now, rounds[1], people))
            if fields["before"] or fields["after"]:
                self._change(change["entry"], now["number"], "fight", fields | shown)
            return dict(now)
        for fight, in_round, ends in ((was, rounds[0], True), (now, rounds[1], False)):
            if fight:
                self._note_fight(fight, in_round)
                fields = {"before": {"removed": not ends}, "after": {"removed": ends}}
                self._change(change["entry"], fight["number"], "fight", fields | shown)
                shown = {}
        return now

    def _changes(self) -> None:
        stash: dict[int, Row] = {}
        on, in_round = None, 1
        for change in self._rows("changes"):
            if change["kind"] not in ("campaign", "character") or change["before"] is None:
                continue
            key, old = (
                {"entry": change["entry"], "subject": change["subject"]},
                (change["before"], change["after"]),
            )
            is_npc = change["subject"] in self.npcs
            change |= {"before": _logged(*old, is_npc=is_npc), "after": _logged(*old[::-1], is_npc=is_npc)}
            if change["subject"] in self.purses:
                self._stash_change(change, stash)
                self._delete("changes", **key)
                continue
            if change["kind"] == "campaign":
                rounds = old[0].get("clock.round", in_round), old[1].get("clock.round", in_round)
                on, in_round = self._fight_change(change, on, rounds), rounds[1]
            if (change["before"], change["after"]) == old:
                continue
            if change["kind"] == "campaign" and not (change["before"] or change["after"]):
                self._delete("changes", **key)
            else:
                self._update("changes", {side: change[side] for side in ("before", "after")}, **key)
        for entry, fields in stash.items():
            self._change(entry, self.stash, "stash", fields)

    def _fights(self, on: Row | None) -> None:
        if on:
            self._note_fight(on, self.campaign["clock"]["round"])
        for number, (fight, in_round, people) in self.fights.items():
            is_on = on is not None and number == on["number"]
            state = {"removed": not is_on, "open": is_on, "since": int(time.time())}
            self._record(number, "fight", _fight(fight, in_round, people), **state)

    def _posts(self, on: Row | None) -> None:
        for post in self._rows("posts"):
            subject, reference = post.pop("subject"), None
            if subject > 0 or (subject == 0 and on):
                reference = "record", subject or (on or {})["number"]
            elif subject < _EDITS:
                reference = "entry", _EDITS - subject + self.edit_shift
            elif subject <= _ENTRIES:
                reference = ("entry", _ENTRIES - subject) if subject < _ENTRIES else ("owed", 0)
            if reference:
                self._insert("messages", post | {"kind": reference[0], "number": reference[1]})

    def _last_action(self, action: Row) -> Row:
        if action["kind"] != "edit":
            return action
        return action | {"kind": "entry", "number": action["number"] + self.edit_shift}

    def run(self) -> None:
        """Move all of it."""
        on: Row | None = self.campaign["loaded"]
        self._characters()
        self._records()
        self._changes()
        self._shelves()
        self._fights(on)
        self._posts(on)
        actions = {member: self._last_action(each) for member, each in self.campaign["last_actions"].items()}
        values: dict[str, Any] = {
            "serial": self.serial,
            "last_actions": actions,
            "loaded": on and [on["number"]],
            "clock": self.campaign["clock"] | ({"round": 1} if on else {}),
        }
        op.get_bind().execute(self.tables["campaigns"].update().filter_by(id=self.id).values(values))
