"""The kind and the session of log entries that release 1.0 wrote, which had neither.

It reads only what 1.0 stored, so it does not change when the rules or the sheets do.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

Json = dict[str, Any]


def _amount(value: Any) -> int:
    """Give a number as it is, and an inventory as the count of its things."""
    if isinstance(value, list):
        return sum(_amount(item.get("quantity")) for item in value if isinstance(item, dict))
    return value if isinstance(value, int) else 0


def _moves(change: Json) -> dict[str, int]:
    """Say by how much each changed field rose, or fell."""
    before, after = change["before"] or {}, change["after"]
    return {field: _amount(after.get(field)) - _amount(before.get(field)) for field in before | after}


def _gift(moves: Sequence[dict[str, int]]) -> str:
    """Tell what a GM handed out, if the entry did nothing else."""
    fields = {field for each in moves for field in each}
    if not fields or any(move <= 0 for each in moves for move in each.values()):
        return ""
    if fields <= {"money", "items"}:
        return "loot"
    return "xp" if all(field.startswith("skills.") for field in fields) else ""


def _kind(entry: Json, changes: Sequence[Json]) -> str:
    campaign: Json = next(
        (each for each in changes if each["kind"] == "campaign"), {"before": {}, "after": {}}
    )
    was, now = campaign["before"] or {}, campaign["after"]
    sheets = [each for each in changes if each["kind"] == "character"]
    moves = [_moves(each) for each in sheets]
    kinds = {
        "session_start": "clock.session" in now,
        "fight_start": now.get("fight") and not was.get("fight"),
        "fight_end": was.get("fight") and not now.get("fight"),
        "arrival": entry["account"] == "earned" and any(each["before"] is None for each in sheets),
        "xp": entry["account"] == "earned",
        "purchase": entry["account"] == "spent"
        or any(each.get("money", 0) < 0 < each.get("items", 0) for each in moves),
        "death": any(each["after"].get("dead") for each in sheets),
    }
    gift = _gift(moves) if entry["by_gm"] else ""
    return next((kind for kind, fits in kinds.items() if fits), gift)


def labelled(entries: Iterable[Json], changes: Iterable[Json], session: int = 0) -> list[Json]:
    """Give entries, oldest first, with `kind` and `session`. `session` is the one before the first entry."""
    by_entry: defaultdict[int, list[Json]] = defaultdict(list)
    for change in changes:
        by_entry[change["entry"]].append(change)
    found = []
    for entry in entries:
        own = by_entry[entry["number"]]
        for change in own:
            if change["kind"] == "campaign":
                session = _amount(change["after"].get("clock.session", session))
        found.append(entry | {"kind": "" if entry["reverses"] else _kind(entry, own), "session": session})
    return found
