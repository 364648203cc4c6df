"""Names, conditions, enemies and files, as members really write them."""

import json

import pytest

from rules import text
from tests.play.table import exported, refusal, seat, sheet_file


async def test_a_name_is_found_without_its_accents_unless_another_is_spelt_that_way(gm, ana, ben):
    await seat(gm, ana, "kade", name="Zoë")
    assert (await exported(gm, "zoe"))["name"] == "Zoë"
    assert list(await gm.suggest("sheet", "character", "zoe")) == ["Zoë"]
    await seat(gm, ben, "mira", name="Zoe")
    assert [(await exported(gm, typed))["name"] for typed in ("zoe", "zoë")] == ["Zoe", "Zoë"]


@pytest.mark.parametrize("blank", ["\u2800", "\u3164"])
async def test_a_name_that_shows_as_nothing_is_refused(gm, ana, blank):
    await seat(gm, ana, "kade")
    for command, options in {
        "character pregen": {"template": "pilot", "name": blank},
        "character edit": {"name": blank},
        "character import": {"file": sheet_file("mira", name=blank)},
        "item add": {"name": blank},
        "condition add": {"condition": blank},
    }.items():
        assert "cannot be blank" in refusal(await ana.run(command, **options)), command
    assert "cannot be blank" in refusal(await gm.run("gm set", character="Kade", field="name", value=blank))
    assert "cannot be blank" in refusal(await gm.run("campaign create", name=blank))


async def test_an_invisible_character_does_not_make_a_new_name(gm, ana, ben):
    await seat(gm, ana, "kade", name="Bram")
    assert "already" in refusal(await ben.run("character pregen", template="pilot", name="Bram\u2060"))


async def test_blank_and_doubled_names_from_an_older_version_still_play(server, gm, ana, monkeypatch):
    names = ["Bram", "Bram\u2060", "\u2800"]
    with monkeypatch.context() as older:
        older.setattr(text, "fold", text.stable_key)
        for name in names:
            await seat(gm, ana, "kade", name=name)
    await server.restart()
    for amount, name in enumerate(names, 1):
        await gm.run("award xp", character=name, amount=amount, reason="Drill")
    assert [(await exported(ana, name))["xp"] for name in names] == [1, 2, 3]
    await ana.run("character edit", character="\u2800", name="Vex")
    assert (await exported(ana, "Vex"))["xp"] == 3


async def test_enemies_joined_by_and_are_three_and_their_numbers_stay_secret(gm, ana):
    line = "2 thugs TN 12 20 HP 8 damage and boss TN 16 45 HP 10 damage"
    started = await gm.run("fight start", enemies=line)
    assert set(await ana.suggest("sheet", "character")) == {"Thug 1", "Thug 2", "Boss"}
    assert "Boss" in started.public
    assert "45" not in started.public


async def test_a_line_of_enemies_that_cannot_be_read_is_refused_in_private(gm, ana):
    assert "Roll 1d6" in refusal(await gm.run("fight start", enemies="1d6 wolves TN 10 5 HP"))
    assert "HP must be at least 1" in refusal(await gm.run("fight start", enemies="wolf, TN 10, 0 HP"))
    assert await ana.suggest("sheet", "character") == {}


@pytest.mark.parametrize("condition", ["poisoned (spider)", "badly wounded"])
async def test_a_condition_with_more_words_stops_healing_until_it_is_cleared(gm, ana, condition):
    await seat(gm, ana, "mira", hp=1, conditions=["not exhausted"])
    assert "does not stop" not in (await ana.run("condition add", condition=condition)).text
    rested = (await gm.run("rest", hours=4)).public
    assert f"while {condition}. Clear that with /condition remove." in rested
    assert (await exported(ana))["hp"] == 1
    await ana.run("condition remove", condition=condition)
    await gm.run("rest", hours=4)
    assert (await exported(ana))["hp"] == 2


async def test_a_faith_file_in_the_words_of_a_printed_sheet(gm, ana):
    await seat(gm, ana, "ozen", species="Humans", affinity="O/S", skills={"Close Quarters Combat": 2})
    found = await exported(ana)
    assert (found["species"], found["affinity"], found["skills"]["CQC"]) == ("Human", "OS", 2)


async def test_a_file_with_a_trailing_comma_is_refused_with_its_line(ana):
    reply = await ana.run("character import", file=("kade.json", b'{\n"game": "rbf",\n}'))
    assert "Line 2 has a comma after the last entry" in refusal(reply)


async def test_enemies_are_counted_as_people_write_it(gm, ana):
    await gm.run("fight start", enemies="thug x2 TN 12 20 HP; two rats, TN 9, 2 HP; 2 dogs: TN 10, 5 HP")
    names = {f"{kind} {number}" for kind in ("Thug", "Rat", "Dog") for number in (1, 2)}
    assert set(await ana.suggest("sheet", "character")) == names
    assert "Roll 2d6" in refusal(await gm.run("fight add", enemies="wolf TN 12 2d6 HP"))


async def test_a_file_may_say_race_and_armor(gm):
    document = json.loads(sheet_file("ozen", items=[{"name": "Vest", "armor": 1}])[1])
    document["race"] = document.pop("species")
    await gm.run("character import", file=("ozen.json", json.dumps(document).encode()))
    found = await exported(gm)
    assert (found["species"], found["items"][0]["armour"]) == ("Corvo", 1)


async def test_a_file_with_a_comment_or_in_a_fence_is_refused_with_its_line(ana):
    for data, cause in {
        b'{\n// mine\n"game": "rbf"}': "Line 2 has a comment",
        b'```json\n{"game": "rbf"}\n```': "Line 1 has the ```",
    }.items():
        assert cause in refusal(await ana.run("character import", file=("kade.json", data)))
