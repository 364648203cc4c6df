"""On a map everyone has a square to stand on, and no move ends where another stands."""

import io
from collections import Counter

from PIL import Image


def picture(seat):
    Image.new("RGB", (30, 20), seat.any("red", "teal", "white")).save(file := io.BytesIO(), "PNG")
    return "floor.png", file.getvalue()


def square(seat):
    return seat.any(*"ABCDEFG") + str(seat.few(6))


def edit(seat):
    """Make up some options of /map. The maps are small, so that walls and edges are often in the way."""
    return seat.any(
        {"size": seat.any("5x4", "7x6", "4x6")},
        {"size": "7x6", "walls": "D1:D4", "cover": "B2:B4, F3"},
        {"walls": f"{square(seat)}, {square(seat)}"},
        {"cover": square(seat)},
        {"clear": "A1:D4"},
        {"start": square(seat)},
        {"picture": picture(seat)},
    )


def watch(table, deed):
    for number, fight in deed.after.fights.items():
        if not (ground := fight["map"]):
            continue
        table.tally["moves on a map"] += 1
        was = deed.before.fights.get(number, {"combatants": {}})["combatants"]
        squares = {who: fight["combatants"][str(who)]["square"] for who in fight["order"]}
        for who, at in squares.items():
            off = not at or ord(at[0]) - 64 > ground["columns"] or int(at[1:]) > ground["rows"]
            if off or at in ground["walls"]:
                table.fault("nobody is in a wall or off the edge", f"#{who} is at {at} on {ground}.")
        standing = {who: at for who, at in squares.items() if deed.after.holders[who].stands}
        crowd = Counter(standing.values())
        for who, at in standing.items():
            if str(who) in was and was[str(who)]["square"] not in (at, None):
                table.tally["squares changed"] += 1
                if crowd[at] > 1:
                    table.fault("two who stand do not end on one square", f"#{who} went to {at}: {squares}")
