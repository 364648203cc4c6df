"""What the bot exports, it imports, to an equal campaign or character."""

import io
import json
import re

import openpyxl

from tests.play.coverage import refused
from tests.play.random_table.leaks import unpacked

RULE = "exports import"


def _difference(ours, theirs, path=""):
    """Say where two files first differ."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        pairs = [(key, ours.get(key), theirs.get(key)) for key in ours | theirs]
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        pairs = [(at, each, theirs[at]) for at, each in enumerate(ours)]
    else:
        return f"{path}: {str(ours)[:200]} became {str(theirs)[:200]}"
    return next(_difference(a, b, f"{path}/{key}") for key, a, b in pairs if a != b)


def _file(reply):
    """The file that was handed over. A tracker or a hand that is drawn meanwhile has a picture."""
    return next((each for each in reply.files.items() if not each[0].endswith((".png", ".jpg"))), None)


def _compare(table, ours, theirs):
    first, second = (json.loads(unpacked(*each)) for each in (ours, theirs))
    if first != second:
        table.fault(RULE, f"The copy of {ours[0]} differs at {_difference(first, second)}")


async def _elsewhere(table):
    gm = table.gm.visit(table.server.neighbour(), gm=True)
    await table.server.wait(0)
    return gm


async def _delete_campaign(table, gm):
    (question,) = (await gm.run("campaign delete")).messages
    await gm.use(question, question.controls[0])


async def move_campaign(table, *, history=True):
    """Export the campaign, import it in another server, and export it from there."""
    export = await table.type(table.gm, "campaign export", {"history": history}, counts=False)
    if not (file := _file(export.reply)):
        table.fault(RULE, f"There is no export: {export.reply.text}")
        return
    there = await _elsewhere(table)
    if refused(reply := await there.run("campaign import", file=file)):
        table.fault(RULE, f"The export was refused: {reply.text}")
        return
    table.tally["campaigns moved"] += 1
    for command in ("party", "stash", "waiting", "npc list"):
        ours, theirs = (await table.type(table.gm, command, counts=False)).posted, await there.run(command)
        # The copy's fights have no channel until they are shown.
        if re.sub(r"<#\d+> · ", "", ours[0].text) != theirs.text:
            table.fault(RULE, f"/{command} says {ours[0].text!r}, and in the copy {theirs.text!r}")
    _compare(table, file, _file(await there.run("campaign export")))
    await _delete_campaign(table, there)


def _rows(file):
    """Give each tab's rows, without the second: it has hints, in the campaign's language."""
    tabs = {tab.title: list(tab.values) for tab in openpyxl.load_workbook(io.BytesIO(file[1]))}
    return {title: {headings, *rows} for title, (headings, _hints, *rows) in tabs.items()}


async def move_homebrew(table):
    """Export the workbook. It changes nothing here, and gives another server the same lists."""
    file = _file((await table.type(table.gm, "homebrew export", counts=False)).reply)
    again = (await table.type(table.gm, "homebrew import", {"file": file}, counts=False)).reply
    if any(each.controls for each in again.messages if each.private):
        table.fault(RULE, f"The campaign's own workbook would change it: {again.text}")
    there = await _elsewhere(table)
    if (preview := (await there.run("homebrew import", file=file)).messages[-1]).controls:
        await there.use(preview, preview.controls[0])
    ours, theirs = _rows(file), _rows(_file(await there.run("homebrew export")))
    # An encounter is rightly left out once an NPC that it names has been removed.
    ours["Encounters"] &= theirs["Encounters"]
    if ours != theirs:
        lost = [ours[tab] ^ theirs[tab] for tab in ours]
        table.fault(RULE, f"The copy of the workbook differs in {lost}: {preview.text}")
    table.tally["workbooks moved"] += 1


async def move_characters(table):
    """Do the same with each character's sheet, in each format."""
    there = await _elsewhere(table)
    for each in table.characters():
        named, kind = {"character": each.name}, table.rng.choice(["json", "text", "csv"])
        file, whole = [
            _file((await table.type(table.gm, "character export", named | {"format": f}, counts=False)).reply)
            for f in (kind, "json")
        ]
        reply = await there.run("character import", file=file)
        if reply.private and (preview := reply.messages[-1]).controls:
            reply = await there.use(preview, preview.controls[0])
        if not (copy := _file(await there.run("character export", **named))):
            table.fault(RULE, f"The {kind} sheet of {each.name} was not taken: {reply.text}")
        else:
            _compare(table, whole, copy)
            table.tally["sheets moved"] += 1
