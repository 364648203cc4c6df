import io
import re

import pytest
from PIL import Image

from cogs.maps import drawing
from rules import limits
from tests.play.fight import THUGS, rows, seat_kades, tracker
from tests.play.table import entry, refusal


def upload(colour="teal", size=(120, 80)):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), "PNG")
    return "floor.png", file.getvalue()


def squares(member):
    return {name: re.match(r"[A-Z]\d+", said)[0] for name, said in rows(member).items()}


def floor(message):
    """The colour of the picture's last square."""
    picture = Image.open(io.BytesIO(message.files["map.jpg"]))
    return picture.getpixel((picture.width - 40, picture.height - 40))


async def choose(member, label, title="Move"):
    (menu,) = (each for name, each in tracker(member).menus.items() if name.startswith(title))
    (value,) = (each["value"] for each in menu["options"] if each["label"].startswith(label))
    return await member.pick(value, menu=title)


@pytest.fixture
async def fight(gm, ana, ben):
    """Kade and Lark, with Movement 6, at A4 and A5. Three thugs at L3 to L5. A wall with a door at F4:F5."""
    await seat_kades(gm, ana, ben)
    await gm.run("fight start", enemies=THUGS)
    assert not tracker(gm).files
    assert not any(title.startswith("Move") for title in tracker(gm).menus)
    made = await gm.run("map", size="12 x 8", walls="F1:F8", clear="f4-f5", cover="C2")
    assert "adds a map (12×8), adds walls (F1:F3, F6:F8), adds cover (C2)" in made.public


async def test_a_player_moves_by_menu_form_or_command(fight, gm, ana, ben):
    assert squares(ana) == {"Kade": "A4", "Lark": "A5", "Thug 1": "L3", "Thug 2": "L4", "Thug 3": "L5"}
    assert "walls F1:F3 and F6:F8 · cover C2" in tracker(ana).text
    assert "Kade A4, Lark A5" in str(tracker(ana).components)
    offered = [
        (each["label"], each.get("description")) for each in tracker(ana).menus["Move Kade"]["options"]
    ]
    assert offered[0] == ("Next to Thug 1", "K3, 10 spaces, 2 actions")
    assert offered[3:] == [("Nearest cover", "C2, 2 spaces"), ("Type a square…", None)]

    assert "not yours" in (await choose(ben, "Nearest cover")).text
    assert "Kade: A4 → C2, 2 spaces. In cover." in (await choose(ana, "Nearest cover")).public
    assert rows(ana)["Kade"].startswith("C2, in cover")
    assert "there already" in refusal(await ana.run("move", to="cover"))
    await choose(ana, "Type a square")
    assert "C2 → G3, 4 spaces" in (await ana.fill(to="g 3")).public
    assert (await ana.suggest("move", "to"))["Thug 1"] == "Thug 1 · K3, 4 spaces"
    assert await ana.suggest("move", "to", "e3") == {"E3": "E3 · 2 spaces"}
    assert "G3 → K5" in (await ana.run("move", to="next to T3")).public


async def test_a_long_move_asks_first(fight, ana, ben):
    asked = await ana.run("move", to="Thug 2")
    assert asked.private
    assert "K4 is 10 spaces away, and Kade has Movement 6" in asked.text
    assert squares(ana)["Kade"] == "A4"
    assert "A4 → G4, 6 spaces." in (await ana.click("One move, to G4")).public
    await ben.run("move", to="K5")
    assert "A5 → K5, 10 spaces, 2 actions." in (await ben.click("Confirm")).public


async def test_what_cannot_be_is_refused_and_changes_nothing(fight, gm, ana):
    before = tracker(gm).components
    for member, command, options, words in [
        (ana, "move", {"to": "M4"}, "M4 is off the map, which runs from A1 to L8"),
        (ana, "move", {"to": "B99"}, "No map has a square"),
        (ana, "move", {"to": "F1"}, "F1 is a wall"),
        (ana, "move", {"to": "A5"}, "Lark is standing on A5"),
        (ana, "move", {"to": "the door"}, "Or give a square"),
        (ana, "move", {"to": "B2", "character": "Thug 1"}, "Only a GM"),
        (ana, "map", {"picture": upload()}, "Only a GM"),
        (gm, "map", {"size": "27x8"}, "each from 2 to 26"),
        (gm, "map", {"walls": "B1, M1"}, "M1 is off the map"),
        (gm, "map", {"cover": "C2"}, "already like that"),
        (gm, "map", {"picture": ("floor.png", b"Not a picture")}, "not a picture"),
        (gm, "map", {"picture": ("floor.png", bytes(limits.PICTURE_FILE + 1))}, "limit is 10 MiB"),
        (gm, "fight add", {"enemies": "dog at F2, TN 9, 5 HP"}, "F2 is a wall"),
    ]:
        assert words in refusal(await member.run(command, **options))
    assert tracker(gm).components == before


async def test_a_gm_moves_a_group_in_one_pick_and_spreads_a_list(fight, gm, ana, ben):
    await ana.click("End turn")
    await ben.click("End turn")
    (targets,) = (each for title, each in tracker(gm).menus.items() if "targets" in title)
    await gm.pick(targets["options"][1]["value"], menu=targets["placeholder"])
    await choose(gm, "Next to their targets")
    assert {squares(gm)[f"Thug {n}"] for n in (1, 2, 3)} == {"B4", "B5", "B6"}
    await gm.run("move", to="G1", character="thugs")
    assert [squares(gm)[f"Thug {n}"] for n in (1, 2, 3)] == ["G1", "G2", "H1"]


async def test_one_move_is_undone_whatever_others_have_done(fight, gm, ana, ben):
    moved = await ana.run("move", to="C4")
    await ben.run("move", to="C6")
    await ana.click("End turn")
    assert "Kade: C4 → A4" in (await ana.click("Undo", moved)).public
    assert (squares(ana)["Kade"], squares(ana)["Lark"]) == ("A4", "C6")

    moved = await ana.run("move", to="D4")
    await gm.run("map", walls="A3:A4, B4")
    await ben.run("move", to="A5")
    await ana.run("undo", entry=entry(moved))
    assert squares(ana)["Kade"] not in ("D4", "A3", "A4", "B4", "A5")


async def test_a_change_that_takes_someones_square_or_walls_them_in_asks_first(fight, gm, ana):
    asked = await gm.run("map", size="10x8", walls="A4")
    assert asked.private
    assert (
        "Kade (A4), Thug 1 (L3), Thug 2 (L4) and Thug 3 (L5) would be in a wall or off the map" in asked.text
    )
    assert squares(gm)["Thug 1"] == "L3"
    changed = await gm.click("Confirm")
    assert "Thug 1: L3 → J3" in changed.public
    await gm.click("Undo", changed)
    assert (squares(gm)["Kade"], squares(gm)["Thug 1"]) == ("A4", "L3")

    assert "That walls in Kade (A4) and Lark (A5)" in (await gm.run("map", walls="F4:F5")).text
    await gm.click("Confirm")
    assert "Walls cut Kade off from G4" in refusal(await ana.run("move", to="G4"))


async def test_a_map_and_its_background_come_and_go(fight, gm, ana):
    plain = floor(tracker(ana))
    await gm.run("map", picture=upload("red"))
    red = floor(tracker(ana))
    assert red[0] > 2 * red[2]
    assert not (await ana.run("map")).buttons
    await gm.run("map")
    await gm.click("Remove background")
    assert floor(tracker(ana)) == plain
    await gm.run("undo")
    assert floor(tracker(ana)) == red

    await gm.run("map")
    await gm.click("Remove map")
    assert not tracker(ana).files
    assert not (await ana.run("move", to="B2")).buttons
    await gm.run("fight add", enemies="dog, TN 9, 5 HP")
    await gm.run("map")
    await gm.click("Add a 12×8 map")
    assert len(set(squares(ana).values())) == 6


async def test_the_picture_is_drawn_and_sent_only_when_it_has_changed(fight, gm, ana, monkeypatch):
    drawn, draw = [], drawing.draw
    monkeypatch.setattr(drawing, "draw", lambda *given: drawn.append(given) or draw(*given))
    before = tracker(ana)
    await ana.run("damage", amount=2)
    assert tracker(ana).text != before.text
    assert (tracker(ana).files, drawn) == (before.files, [])
    await ana.run("move", to="B4")
    assert tracker(ana).files != before.files
    assert len(drawn) == 1


async def test_backgrounds_have_a_limit_and_unused_ones_make_way(gm, monkeypatch):
    monkeypatch.setattr(limits, "BACKGROUNDS", 2)
    for name in ("Dock", "Bar", "Roof"):
        await gm.run("encounter save", name=name, enemies=THUGS)
    await gm.run("map", encounter="Dock", picture=upload("red"))
    await gm.run("map", encounter="Bar", picture=upload("blue"))
    assert "can keep 2 backgrounds" in refusal(await gm.run("map", encounter="Roof", picture=upload("lime")))
    assert (await gm.run("map", encounter="Roof", picture=upload("red"))).files
    replaced = await gm.run("map", encounter="Bar", picture=upload("lime"))
    green = floor(replaced.messages[0])
    assert green[1] > 2 * green[2]


async def test_a_newcomer_does_not_hide_the_fallen(fight, gm):
    await gm.run("damage", amount=20, character="Thug 2")
    await gm.run("fight add", enemies="sniper, TN 14, 10 HP")
    assert len(set(squares(gm).values())) == 6
