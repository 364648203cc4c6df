"""How sheets, the party, and a character's arrival look."""

import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.services.core.entities import Character, Record
from bot.services.core.ledger import Receipt
from bot.services.core.record_types import Application
from bot.services.play.characters import Joined, Party, SheetView
from cogs.ui.markup import Md, bold, join, lines, md, member, small
from cogs.ui.message import (
    Action,
    Aside,
    Block,
    Button,
    Dialog,
    Download,
    Message,
    Select,
    Tone,
    paged,
    private,
)
from cogs.views import receipts, sheets, tracker
from rules import games, limits, text
from rules.builder_steps import Blank, Form, Menu
from rules.fields import Document, load
from rules.language import _
from rules.sheet import Sheet

EDITED = ("name", "concept", "goal", "notes", "portrait")
VERDICTS = {"approved": Tone.GOOD, "declined": Tone.BAD}


def select(menu: Menu, action: Action) -> Select:
    """Turn a rule's menu into one to pick from."""
    options = {name: (name, detail) for name, detail in menu.options.items()}
    title = menu.title + f" (up to {menu.most})" * (menu.most > 1)
    return Select(title, (*action, menu.key), options, menu.most)


def choice(shown: SheetView) -> Block:
    """Offer a choice that a character has still to make."""
    return select(shown.choice, ("choose", shown.character.number)) if shown.choice else ""


def heading(game: str, sheet: Sheet) -> Md:
    """Give a name, and who they are."""
    return lines(
        md("### {}", sheet.name), small(games.GAMES[game].title, *sheets.LOOKS[game].identity(sheet))
    )


def sheet(shown: SheetView, page: int = 0, *, public: bool = False) -> Message:
    """Show a page of a sheet. An NPC's is never public."""
    character = shown.character
    if character.is_npc:
        return private(tracker.numbers_of(character))
    game, values = character.game.key, character.sheet
    top = lines(heading(game, values), small("retired" * (character.row.status == "retired")))
    words, turning = paged(top, sheets.body(game, values), ("sheet", character.number), page)
    blocks: list[Block] = [
        Aside(words, values.portrait) if values.portrait else words,
        choice(shown),
        turning,
        [] if public else sheets.LOOKS[game].buttons(values, character.number),
    ]
    return Message(blocks, private=not public, replaces=True)


def _glance(character: Character) -> Md:
    values = character.sheet
    facts = [character.kind.status(values), f"{values.xp:,} XP", ", ".join(values.conditions)]
    retired = character.row.status == "retired"
    return join([bold(character.name), *(["retired"] if retired else facts), member(character.row.owner_id)])


def party(found: Party, page: int = 0) -> Message:
    """Show everyone at a glance, the retired last."""
    if not found.characters:
        return welcome("Nobody has a character here yet. Take a ready one, or build your own.")
    clock = found.clock
    when = small(
        f"Session {clock.session}", f"scene {clock.scene}", clock.ambience and f"{clock.ambience} ambience"
    )
    ranked = sorted(found.characters, key=lambda each: each.row.status == "retired")
    top = lines(md("### The party of {}", found.campaign), when)
    return private(*paged(top, [*map(_glance, ranked)], ("party",), page), replaces=True)


def starters() -> list[Block]:
    """Offer the ready characters and the builders."""
    ready = {
        key: (f"{each.name}, {game.title} {key}", each.concept)
        for key, (game, each) in games.pregens().items()
    }
    builders = [Button(f"Build for {game.title}", ("build", key)) for key, game in games.GAMES.items()]
    return [Select("Take a ready character", ("pregen",), ready), builders]


def welcome(words: str) -> Message:
    """Answer someone who has no character with the ways to get one."""
    # In a new server, the campaign went with the transaction that was refused.
    return Message([words, *starters()], Tone.WAITING, private=True, roaming=True)


def decision(words: Md, action: Action, verdict: str, *more: Button) -> Message:
    """Put a request to a GM or, once it is answered, lead with the answer."""
    if verdict != "waiting":
        return Message([lines(bold(verdict.capitalize()), words)], VERDICTS[verdict], replaces=True)
    answers = [Button("Approve", (*action, 1), "success"), Button("Decline", (*action, 0), "danger")]
    return Message([words, [*answers, *more]], Tone.WAITING, replaces=True)


def _application(request: Record[Application]) -> Message:
    asked = request.value
    words = lines(
        md("**{}** needs a GM’s word to join:", asked.sheet["name"]),
        *(f"• {objection}" for objection in asked.objections),
        small(
            md("Asked by {}", member(request.row.member_id)),
            "/character create reopens the draft" * bool(asked.draft and asked.verdict == "declined"),
        ),
    )
    look = Button("Sheet", ("applicant", request.number))
    return replace(decision(words, ("admit", request.number), asked.verdict, look), subject=request.number)


def applicant(asked: Application, number: int, page: int) -> Message:
    """Show the sheet that a request is for."""
    values: Any = load(games.GAMES[asked.game].type, asked.sheet)
    body = sheets.body(asked.game, values)
    return private(*paged(heading(asked.game, values), body, ("applicant", number), page), replaces=True)


def arrival(result: Joined | Record[Application]) -> Message:
    """Announce a new character, or ask a GM about one."""
    if not isinstance(result, Joined):
        return _application(result)
    character, receipt = result.character, result.receipt
    look, values = sheets.LOOKS[character.game.key], character.sheet
    words = lines(
        md("**{}** joins the party: {}", character.name, character.kind.status(values)),
        small(
            character.game.title,
            *look.identity(values),
            member(character.row.owner_id),
            f"entry {receipt.number}",
        ),
    )
    sheet_button = Button("Sheet", ("sheet", character.number), "primary")
    buttons = [
        sheet_button,
        *look.public_buttons(values, character.number)[:2],
        *receipts.undo_button(receipt),
    ]
    return replace(
        receipts.show(receipt), blocks=[words, buttons], tone=Tone.GOOD, replaces=True, subject=result.request
    )


def approved_already() -> Message:
    """Answer a late click in private, so that the receipt in the channel stays."""
    return private(_("That request has been approved already. Nothing more was changed."))


def answered(result: Joined | Record[Application]) -> Message:
    """Show what came of a click on Approve or Decline."""
    late = not isinstance(result, Joined) and result.value.verdict == "approved"
    return approved_already() if late else arrival(result)


def handed_over(receipt: Receipt, player: int) -> Message:
    """Announce a transfer with the new player, whom the log does not name."""
    remark = md("now played by {}", member(player))
    return receipts.show(
        replace(receipt, lines=tuple(replace(line, remark=remark) for line in receipt.lines))
    )


def chosen(result: tuple[SheetView, Receipt], *, on_own_sheet: bool) -> list[Message]:
    """Announce a choice. Any that is still open is offered on the sheet, or else with the announcement."""
    shown, receipt = result
    return [sheet(shown), receipts.show(receipt)] if on_own_sheet else [receipts.show(receipt, choice(shown))]


def _mark(words: str) -> str:
    """Give a few characters that stand for a text, where the text itself would not fit."""
    return f"{zlib.crc32(text.paragraphs(words).encode()):x}"


def edited(filled: Mapping[str, str], seen: str) -> dict[str, str]:
    """Keep the blanks that differ from what the form opened with, which `seen` has the marks of."""
    marks = dict(zip(EDITED, seen.split("."), strict=False))
    return {key: words for key, words in filled.items() if key in EDITED and _mark(words) != marks.get(key)}


def edit_form(character: Character) -> Dialog:
    """Open a character's words for editing."""
    values = character.sheet
    blanks = [
        Blank("name", "Name", default=values.name),
        *(
            Blank(key, key.title(), limits.STORY, False, getattr(values, key))
            for key in ("concept", "goal", "notes")
        ),
        Blank("portrait", "Portrait: a picture's address", limits.URL, False, values.portrait),
    ]
    seen = ".".join(_mark(getattr(values, key)) for key in EDITED)
    return Dialog(Form("edit", f"Edit {character.name}", blanks), ("edit", character.number, seen))


def file_name(name: str, ending: str) -> str:
    """Make a name that Discord leaves as it is."""
    return (re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") or "starhand") + ending


def export(document: Document) -> Message:
    """Hand over a sheet file."""
    data = json.dumps(document, ensure_ascii=False, indent=2).encode()
    words = md("**{}**, whole. /character import reads it in any server.", document["name"])
    return private(words, Download(file_name(document["name"], ".json"), data))
