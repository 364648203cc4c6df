"""What the bot can say, as plain values. `layout` turns them into Discord's components."""

from collections.abc import Awaitable, Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal

from bot.services.core.entities import Reference
from bot.services.core.game_table import GameTable
from bot.services.core.unit_of_work import UnitOfWork
from cogs.ui.markup import Md, escape, length, lines, small
from cogs.ui.routes import Click
from rules.language import _
from rules.sheets.builder_steps import Form

CHOICES = 25
PAGE = 1_800


class Tone(IntEnum):
    """The stripe beside a message. The words always say as much."""

    PLAIN = 0x5B7CFA
    GOOD = 0x2E9E6B
    BAD = 0xD9534F
    WAITING = 0xE0A030


@dataclass(frozen=True)
class Button:
    """A button. It belongs to the campaign that it is posted in, unless it names another."""

    label: str
    action: Click
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    campaign: int | None = None
    # It only keeps its place, so that its neighbours do not slide under a finger.
    disabled: bool = False


@dataclass(frozen=True)
class Select:
    """A menu of any length: each value, with its label and a line of detail."""

    title: str
    action: Click
    options: Mapping[str, tuple[str, str]]
    most: int = 1


@dataclass(frozen=True)
class Aside:
    """Text with a button, or a picture's address, beside it."""

    text: str
    beside: Button | str


@dataclass(frozen=True)
class Picture:
    """A picture, drawn off the event loop.

    Pictures with equal keys look the same, so an edit leaves in place one that its message already has.
    `load` fetches something large from a campaign for `draw` to take, only when the picture is drawn.
    """

    draw: Callable[..., bytes]
    alt: str
    name: str = "picture.png"
    key: Hashable = None
    load: Callable[[UnitOfWork, int], Awaitable[object]] | None = None


@dataclass(frozen=True)
class Download:
    """A file to save."""

    name: str
    data: bytes


Block = str | list[Button] | Select | Aside | Picture | Download


@dataclass(frozen=True)
class Message:
    """One message. With `replaces` it takes the place of the clicked one, if that is as private as it is.

    With `roaming` its buttons belong to whichever campaign the channel plays when they are clicked.
    """

    blocks: Sequence[Block]
    tone: Tone = Tone.PLAIN
    private: bool = False
    replaces: bool = False
    roaming: bool = False
    # What it shows, so that it is kept up to date, and the id of a log entry that it also announces.
    subject: Reference | None = None
    entry: int | None = None
    # How to draw a private message again, if not by its subject's view. It is also drawn again when the scene
    # changes, or the character whose number its subject has.
    redraw: Callable[[GameTable], Awaitable["Message"]] | None = field(default=None, compare=False)
    # The members to notify whenever it is newly posted. An edit notifies nobody.
    pings: tuple[int, ...] = ()

    @property
    def picture(self) -> Picture | None:
        """Its picture. A message has at most one."""
        return next((block for block in self.blocks if isinstance(block, Picture)), None)

    @property
    def pinged(self) -> list[int]:
        """Everyone that it notifies, each once."""
        return list(dict.fromkeys(filter(None, self.pings)))


@dataclass(frozen=True)
class Dialog:
    """A form to fill in, and what takes it."""

    form: Form
    action: Click


@dataclass(frozen=True)
class Post:
    """Post a live message again: the tracker, a confrontation or a call."""

    record: int


@dataclass(frozen=True)
class Dismiss:
    """Delete the clicked message."""


@dataclass(frozen=True)
class Ping:
    """Tell members, in a short message of its own, that the game waits for them. The caller is left out."""

    members: Sequence[int | None]
    words: str
    buttons: Sequence[Button] = ()
    # A hand-off is announced only in a campaign whose pace is `post`.
    hand_off: bool = False


Part = Message | Dialog | Post | Dismiss | Ping
Reply = Part | Sequence[Part]


def private(*blocks: Block, tone: Tone = Tone.PLAIN, replaces: bool = False) -> Message:
    """Say something to the member alone."""
    return Message(blocks, tone, private=True, replaces=replaces)


def in_place(message: Message) -> Message:
    """Have a message replace the clicked one."""
    return replace(message, replaces=True)


def closing(words: str) -> Message:
    """Replace a private question with a closing remark."""
    return private(words, replaces=True)


def turning(
    to_page: Callable[[int], Click], page: int, *, more: bool, words: tuple[str, str]
) -> list[Button]:
    """Give the buttons to the pages before and after."""
    before, after = Button(words[0], to_page(page - 1)), Button(words[1], to_page(page + 1))
    return ([before] if page > 0 else []) + ([after] if more else [])


def _pages(text: Sequence[str]) -> Iterator[Md]:
    page: list[Md] = []
    for line in (Md(line) for part in text if part for line in escape(part).split("\n")):
        if page and length(lines(*page, line)) > PAGE:
            yield Md("\n".join(page))
            page = []
        page.append(line)
    yield Md("\n".join(page))


def paged(
    heading: str, text: Sequence[str], to_page: Callable[[int], Click], page: int
) -> tuple[Md, list[Button]]:
    """Give one page of a long text under its heading, and the buttons to the others."""
    pages = list(_pages(text))
    page = min(page, len(pages) - 1)
    where = (
        small(_("Page {page} of {pages}").format(page=page + 1, pages=len(pages))) if len(pages) > 1 else ""
    )
    buttons = turning(to_page, page, more=page + 1 < len(pages), words=(_("Previous"), _("Next")))
    return lines(heading, pages[page], where), buttons
