"""The guided builder. A draft is a row, so it survives a restart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.services.characters import characters
from bot.services.characters.characters import Joined
from bot.services.characters.record_types import Application, Draft
from bot.services.core import roster
from bot.services.core.entities import Record
from bot.services.core.game_table import GameTable
from rules import text
from rules.errors import RuleError, refuse
from rules.fields import checked, dump, load
from rules.game import Game
from rules.games import GAMES
from rules.language import _
from rules.sheets.builder_steps import CHANGE, UNNAMED, Form, Step, reopening


@dataclass(frozen=True)
class Screen:
    """A draft as it stands, and its next question."""

    draft: Record[Draft]
    game: Game[Any]
    sheet: Any
    step: Step
    notice: str = ""


class Behind(RuleError):
    """A click on a screen that the draft has moved on from."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(_("This is where the draft stands now."))
        self.screen = replace(screen, notice=str(self))


def _screen(table: GameTable, draft: Record[Draft], notice: str = "") -> Screen:
    draft.store()
    game = GAMES[draft.value.game]
    sheet = load(game.type, draft.value.sheets[-1])
    return Screen(draft, game, sheet, game.builder.step(sheet, draft.value.answered, table.house), notice)


async def current(table: GameTable, number: int, revision: int) -> Screen:
    """Open the caller's draft, unless it has moved on from this revision."""
    draft = await table.load_record(number, Draft)
    if draft.row.member_id != table.caller.member_id:
        raise RuleError(_("That is someone else's draft. Start your own with /character create."))
    if draft.value.submitted:
        raise RuleError(_("That character is finished, and waits for a GM."))
    if draft.row.revision != revision:
        raise Behind(_screen(table, draft))
    return _screen(table, draft)


def _answer(table: GameTable, screen: Screen, key: str, sheet: object, picks: Sequence[str] = ()) -> Screen:
    """Store an answer, and name the earlier choices that it cost, apart from what was just picked."""
    old = screen.draft.value
    sheets = (*old.sheets, dump(checked(screen.game.type, dump(sheet))))
    screen.draft.value = replace(old, sheets=sheets, answered=(*old.answered, key))
    now = _screen(table, screen.draft)
    before, after = (each.step.changes.labels if each.step.changes else {} for each in (screen, now))
    lost = [
        label
        for choice, label in before.items()
        if choice not in (*after, *picks) and choice.partition(":")[2] not in ("", *picks)
    ]
    notice = _("No longer on the sheet: {choices}").format(choices=text.DETAIL.join(lost)) if lost else ""
    return replace(now, notice=notice)


async def start(table: GameTable, key: str, name: str | None) -> Screen:
    """Begin a character, or resume the caller's draft for this game."""
    game = text.find(key, GAMES, _("game"))
    if name is not None:
        await roster.require_free(table, name := text.name(name))
    mine = await table.search(Draft, member_id=table.caller.member_id)
    if drafts := [each for each in mine if each.value.game == game.key and not each.value.submitted]:
        # A declined draft is older than any that was begun while it waited, and comes first.
        draft = drafts[-1]
        if name:
            draft.value = replace(draft.value, sheets=tuple(s | {"name": name} for s in draft.value.sheets))
        return _screen(table, draft, _("Picking up where you left off.") if draft.value.answered else "")
    return _screen(table, table.add_record(Draft(game.key, (dump(game.builder.start(name or UNNAMED)),))))


async def pick(table: GameTable, number: int, revision: int, key: str, picks: Sequence[str]) -> Screen:
    """Answer with picks from one of the step's menus, or take back an earlier choice."""
    screen = await current(table, number, revision)
    menus = [*screen.step.menus, screen.step.changes]
    if (menu := next((menu for menu in menus if menu and menu.key == key), None)) is None:
        raise Behind(screen)
    menu.check(picks)
    sheet = screen.game.builder.pick(screen.sheet, key, picks, table.house)
    return _answer(table, screen, reopening(picks[0]) if key == CHANGE else key, sheet, picks)


def _form(screen: Screen, key: str) -> Form:
    if (found := next((form for form in screen.step.forms if form.key == key), None)) is None:
        raise Behind(screen)
    return found


async def form(table: GameTable, number: int, revision: int, key: str) -> Form:
    """Give one of the step's forms."""
    return _form(await current(table, number, revision), key)


async def write(table: GameTable, number: int, revision: int, key: str, values: Mapping[str, str]) -> Screen:
    """Answer with a form."""
    screen = await current(table, number, revision)
    filled = {blank.key: values.get(blank.key, "") for blank in _form(screen, key).blanks}
    sheet = screen.game.builder.write(screen.sheet, key, filled, table.house)
    if sheet.name != screen.sheet.name:
        await roster.require_free(table, sheet.name)
    return _answer(table, screen, key, sheet)


async def skip(table: GameTable, number: int, revision: int) -> Screen:
    """Skip a step that allows it."""
    screen = await current(table, number, revision)
    if not screen.step.skip:
        raise Behind(screen)
    return _answer(table, screen, screen.step.key, screen.sheet)


async def back(table: GameTable, number: int, revision: int, *, to_start: bool = False) -> Screen:
    """Take back the last answer, or all of them. Words already written are kept."""
    screen = await current(table, number, revision)
    old = screen.draft.value
    kept = len(old.answered)
    while kept and old.answered[kept - 1] == "story":
        kept -= 1
    kept = 0 if to_start else max(0, kept - 1)
    story = {
        key: value for key, value in old.sheets[-1].items() if key in ("name", "concept", "goal", "gender")
    }
    screen.draft.value = Draft(
        old.game, tuple(s | story for s in old.sheets[: kept + 1]), old.answered[:kept]
    )
    return _screen(table, screen.draft)


async def finish(table: GameTable, number: int, revision: int) -> Joined | Record[Application]:
    """Turn the draft into a character, by the same checks as any file."""
    screen = await current(table, number, revision)
    if not screen.step.last or screen.sheet.name == UNNAMED:
        raise Behind(screen)
    problems = screen.game.illegal(screen.sheet) + screen.game.past_start(screen.sheet, table.house)
    refuse(_("The campaign's rules have changed since you began. Go back and fix this:"), problems)
    result = await characters.apply(table, screen.game, screen.sheet, table.caller.member_id)
    if isinstance(result, Joined):
        await table.session.delete(screen.draft.row)
    else:
        screen.draft.value = replace(screen.draft.value, submitted=True)
        result.value = replace(result.value, draft=number)
    return result


async def release(table: GameTable, application: Application) -> None:
    """Drop the draft of an approved character, or hand a declined one's back to its player."""
    draft = await table.any_record(application.draft) if application.draft else None
    if draft is None or not isinstance(draft.value, Draft):
        return
    if application.verdict == "approved":
        await table.session.delete(draft.row)
    else:
        draft.value = replace(draft.value, submitted=False)
