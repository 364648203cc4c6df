"""How sheets, the party, and a character's arrival look."""

import json
import re
import zlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bot.services.characters.characters import Joined, Party, SheetView
from bot.services.characters.record_types import Application
from bot.services.core import references
from bot.services.core.entities import Character, Record
from bot.services.core.ledger import Receipt
from cogs import game_views
from cogs.characters import builder_buttons, character_commands, sheet_commands, sheet_messages
from cogs.fights import tracker_messages
from cogs.log import receipts
from cogs.ui import views
from cogs.ui.markup import Md, bold, join, lines, md, member, small
from cogs.ui.message import Aside, Block, Button, Dialog, Download, Message, Select, Tone, paged, private
from cogs.ui.routes import Click
from cogs.ui.views import Summary, View
from rules import games, limits, text
from rules.fields import Document, load
from rules.language import N_, _, term
from rules.sheets import conditions
from rules.sheets.builder_steps import Blank, Form, Menu
from rules.sheets.sheet import Sheet
from rules.typed_sheet import writing

EDITED = ("name", "concept", "goal", "notes", "portrait")
VERDICTS = {"approved": Tone.GOOD, "declined": Tone.BAD, "withdrawn": Tone.PLAIN}
# How many of a game's buttons a sheet has room for, within Discord's 40 components.
_BUTTONS, _BUTTONS_BESIDE_MENUS = 26, 15
_VERDICT_WORDS = {"approved": N_("Approved"), "declined": N_("Declined"), "withdrawn": N_("Withdrawn")}


def select(menu: Menu, action: Click) -> Select:
    """Turn a rule's menu into one to pick from."""
    options = {name: (menu.labels.get(name) or term(name), detail) for name, detail in menu.options.items()}
    several = _("{title} (up to {most})").format(title=menu.title, most=menu.most)
    title = several if menu.most > 1 else menu.title
    return Select(title, action, options, menu.most)


def choice(shown: SheetView) -> Block:
    """Offer a choice that a character has still to make."""
    return (
        select(shown.choice, sheet_commands.Choose(shown.character.number, shown.choice.key))
        if shown.choice
        else ""
    )


def heading(game: str, sheet: Sheet) -> Md:
    """Give a name, and who they are."""
    return lines(
        md("### {}", sheet.name), small(games.GAMES[game].title, *game_views.of(game).identity(sheet))
    )


def sheet(shown: SheetView, page: int = 0, *, public: bool = False) -> Message:
    """Show a page of a sheet. An NPC's is never public."""
    character = shown.character
    if character.is_npc:
        return private(tracker_messages.numbers_of(character))
    game, values = character.game.key, character.sheet_as(Sheet)
    top = lines(heading(game, values), small(_("retired") if character.status == "retired" else ""))
    words, turning = paged(
        top,
        sheet_messages.body(game, values),
        lambda to: sheet_commands.ShowSheet(character.number, to),
        page,
    )
    room = _BUTTONS_BESIDE_MENUS if shown.choice else _BUTTONS
    blocks: list[Block] = [
        Aside(words, values.portrait) if values.portrait else words,
        choice(shown),
        turning,
        [] if public else game_views.of(game).sheet_buttons(values, character.number)[:room],
    ]
    return Message(blocks, private=not public, replaces=True)


def _glance(character: Character, *, playing: bool) -> Md:
    values, name, player = character.sheet_as(Sheet), bold(character.name), member(character.owner_id)
    if character.status == "retired":
        return md("\n{}", join([name, _("retired"), player]))
    away = "" if playing else _("not playing this session")
    words = lines(
        join([name, _("{xp:,} XP").format(xp=values.xp), player]),
        small(away),
        game_views.of(character.game.key).bars(values),
        ", ".join(conditions.labels(values)),
    )
    return md("\n{}", words)


def party(found: Party, page: int = 0) -> Message:
    """Show everyone at a glance, those who are playing first and the retired last."""
    if not found.characters:
        return welcome(_("Nobody has a character here yet. Take a ready one, or build your own."))
    clock = found.clock
    when = small(
        _("Session {number}").format(number=clock.session),
        _("scene {number}").format(number=clock.scene),
        clock.ambience and _("{suit} ambience").format(suit=term(clock.ambience)),
    )
    ranked = sorted(
        found.characters, key=lambda each: (each.status == "retired", not clock.is_playing(each.number))
    )
    glances = [_glance(each, playing=clock.is_playing(each.number)) for each in ranked]
    top = lines(md("### {}", _("The party of {campaign}").format(campaign=found.campaign)), when)
    return private(*paged(top, glances, sheet_commands.ShowParty, page), replaces=True)


def starters() -> list[Block]:
    """Offer the ready characters and the builders."""
    ready = {
        key: (f"{each.name}, {game.title} {term(key)}", term(each.concept))
        for key, (game, each) in games.pregens().items()
    }
    builders = [
        Button(_("Build for {game}").format(game=game.title), builder_buttons.Build(key))
        for key, game in games.GAMES.items()
    ]
    return [Select(_("Take a ready character"), character_commands.TakePregen(), ready), builders]


def welcome(words: str) -> Message:
    """Answer someone who has no character with the ways to get one."""
    # In a new server, the campaign went with the transaction that was refused.
    return Message([words, *starters()], Tone.WAITING, private=True, roaming=True)


def answers(decide: Callable[[bool], Click]) -> list[Button]:
    """Offer the two answers to a request."""
    return [Button(_("Approve"), decide(True), "success"), Button(_("Decline"), decide(False), "danger")]


def decision(words: Md, decide: Callable[[bool], Click], verdict: str, *more: Button) -> Message:
    """Put a request to a GM or, once it is answered, lead with the answer."""
    if verdict != "waiting":
        return Message([lines(bold(_(_VERDICT_WORDS[verdict])), words)], VERDICTS[verdict], replaces=True)
    return Message([words, [*answers(decide), *more]], Tone.WAITING, replaces=True)


def _application(request: Record[Application]) -> Message:
    asked = request.value
    said = (
        _("An update to **{name}** needs a GM’s approval:")
        if request.character
        else _("**{name}** needs a GM’s approval to join:")
    )
    reopens = asked.draft and asked.verdict == "declined" and not request.character
    words = lines(
        md(said, name=asked.sheet["name"]),
        *(f"• {objection}" for objection in asked.objections),
        small(
            md(_("Asked by {member}"), member=member(request.member_id)),
            _("/character create reopens the draft") if reopens else "",
        ),
    )
    look = Button(_("Sheet"), character_commands.ShowApplicant(request.number))
    return replace(
        decision(words, partial(character_commands.Admit, request.number), asked.verdict, look),
        subject=request.reference,
    )


def applicant(asked: Application, number: int, page: int) -> Message:
    """Show the sheet that a request is for."""
    values: Any = load(games.GAMES[asked.game].type, asked.sheet)
    body = sheet_messages.body(asked.game, values)
    return private(
        *paged(
            heading(asked.game, values), body, lambda to: character_commands.ShowApplicant(number, to), page
        ),
        replaces=True,
    )


def arrival(result: Joined | Record[Application]) -> Message:
    """Announce a new character, or ask a GM about one."""
    if not isinstance(result, Joined):
        return _application(result)
    character, receipt = result.character, result.receipt
    look, values = game_views.of(character.game.key), character.sheet
    words = lines(
        md(
            _("**{name}** joins the party: {status}"),
            name=character.name,
            status=character.kind.status(values),
        ),
        small(
            character.game.title,
            *look.identity(values),
            member(character.owner_id),
            _("entry {number}").format(number=receipt.number),
        ),
    )
    sheet_button = Button(_("Sheet"), sheet_commands.ShowSheet(character.number), "primary")
    buttons = [
        sheet_button,
        *look.public_buttons(values, character.number)[:2],
        *receipts.undo_button(receipt),
    ]
    return replace(
        receipts.show(receipt),
        blocks=[words, buttons],
        tone=Tone.GOOD,
        replaces=True,
        subject=references.of_record(result.request),
    )


def approved_already() -> Message:
    """Answer a late click in private, so that the receipt in the channel stays."""
    return private(_("That request has been approved already. Nothing more was changed."))


def handed_over(receipt: Receipt, player: int) -> Message:
    """Announce a transfer with the new player, whom the log does not name."""
    remark = md(_("now played by {member}"), member=member(player))
    return receipts.show(
        replace(receipt, lines=tuple(replace(line, changes=(), remark=remark) for line in receipt.lines))
    )


def chosen(result: tuple[SheetView, Receipt], *, on_own_sheet: bool) -> list[Message]:
    """Announce a choice. Any that is still open is offered on the sheet, or else with the announcement."""
    shown, receipt = result
    return [sheet(shown), receipts.show(receipt)] if on_own_sheet else [receipts.show(receipt, choice(shown))]


def _mark(words: str) -> str:
    """Give a checksum of a text, since a form's id has no room for the text itself."""
    return f"{zlib.crc32(text.paragraphs(words).encode()):x}"


def edited(filled: Mapping[str, str], seen: str) -> dict[str, str]:
    """Keep the blanks that differ from what the form opened with, which `seen` has the marks of."""
    marks = dict(zip(EDITED, seen.split("."), strict=True))
    return {key: words for key, words in filled.items() if key in EDITED and _mark(words) != marks.get(key)}


def edit_form(character: Character) -> Dialog:
    """Open the form for a character's name, story, notes and portrait."""
    values = character.sheet_as(Sheet)
    blanks = [
        Blank("name", _("Name"), default=values.name),
        Blank("concept", _("Concept"), limits.STORY, False, values.concept),
        Blank("goal", _("Goal"), limits.STORY, False, values.goal),
        Blank("notes", _("Notes"), limits.STORY, False, values.notes),
        Blank("portrait", _("Portrait: a link to a picture"), limits.URL, False, values.portrait),
    ]
    seen = ".".join(_mark(getattr(values, key)) for key in EDITED)
    return Dialog(
        Form("edit", _("Edit {name}").format(name=character.name), blanks),
        character_commands.EditCharacter(character.number, seen),
    )


def file_name(name: str, ending: str) -> str:
    """Make a name that Discord leaves as it is."""
    return (re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") or "starhand") + ending


def _as_json(document: Document) -> bytes:
    return json.dumps(document, ensure_ascii=False, indent=2).encode()


_WRITERS = {"json": (".json", _as_json), "text": (".txt", writing.as_text), "csv": (".csv", writing.as_csv)}


def export(document: Document, file_format: str) -> Message:
    """Send a sheet as JSON, text or CSV."""
    ending, write = _WRITERS[file_format]
    words = md(
        _("Here is **{name}** as a file. /character import reads it in any server."), name=document["name"]
    )
    return private(words, Download(file_name(document["name"], ending), write(document)))


def _open_request(request: Record[Application]) -> Summary:
    said = (
        _("An update to **{name}** needs a GM’s approval.")
        if request.character
        else _("**{name}** needs a GM’s approval to join.")
    )
    sheet = Button(_("Sheet"), character_commands.ShowApplicant(request.number))
    buttons = [*answers(partial(character_commands.Admit, request.number)), sheet]
    return Summary(md(said, name=request.value.sheet["name"]), buttons)


views.register(Application, View(arrival, _open_request))
