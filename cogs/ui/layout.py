"""From our messages and forms to Discord's components, within Discord's limits."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from itertools import islice
from math import ceil
from typing import Any, cast

import discord
from discord import ui

from cogs.ui import routes
from cogs.ui.markup import Md, escape, length, lines, plain, small
from cogs.ui.message import CHOICES, Aside, Block, Button, Dialog, Download, Message, Picture, Select
from rules import limits
from rules.language import _, term
from rules.sheets.builder_steps import Blank
from rules.text import clip

TEXT = 4_000
_ROW = 5
# Discord's 40, less the container, and the note and the file of a text that is cut.
_COMPONENTS = 37
_PAINTER = ThreadPoolExecutor(1, "pictures")


def _words(block: Block) -> Md:
    return escape(block.text if isinstance(block, Aside) else block if isinstance(block, str) else "")


def _fitted(blocks: Sequence[Block]) -> list[Block]:
    """Cut the longest texts at a line's end until all fit, and attach the whole."""
    texts = [_words(block) for block in blocks]
    if sum(map(length, texts)) <= TEXT:
        return list(blocks)
    whole = plain(lines(*texts))
    cut = small(_("Too long for one message. The file has all of it."))
    kept = [text.split("\n") for text in texts]
    sizes = [length(text) for text in texts]
    while sum(sizes) > TEXT - length(cut) - len(blocks):
        longest = sizes.index(max(sizes))
        sizes[longest] -= length(kept[longest].pop()) + 1
    fitted: list[Block] = []
    for block, left in zip(blocks, kept, strict=True):
        text = Md("\n".join(left) or "…")
        fitted.append(
            replace(block, text=text) if isinstance(block, Aside) else text if _words(block) else block
        )
    return [*fitted, cut, Download("message.txt", whole.encode())]


def _components(block: Block) -> int:
    if isinstance(block, Select):
        return 2 * ceil(len(block.options) / CHOICES)
    if isinstance(block, list):
        return len(block) + ceil(len(block) / _ROW)
    return 3 if isinstance(block, Aside) else 1


def _with_room(blocks: list[Block]) -> list[Block]:
    """Cut the longest menus short until all fit, and say so."""
    menus = [at for at, each in enumerate(blocks) if isinstance(each, Select) and len(each.options) > CHOICES]
    if not menus or sum(map(_components, blocks)) <= _COMPONENTS:
        return blocks
    cut = [*blocks, small(_("There are more choices than these menus can hold. Type the name instead."))]
    while sum(map(_components, cut)) > _COMPONENTS:
        menu = cast(Select, cut[longest := max(menus, key=lambda at: _components(cut[at]))])
        if not (kept := (len(menu.options) - 1) // CHOICES * CHOICES):
            break
        cut[longest] = replace(menu, options=dict(islice(menu.options.items(), kept)))
    return cut


def _button(button: Button, campaign: int) -> ui.Button[Any]:
    custom_id = routes.address(button.action, button.campaign or campaign)
    return ui.Button(
        label=clip(button.label, 80),
        custom_id=custom_id,
        style=discord.ButtonStyle[button.style],
        disabled=button.disabled,
    )


def _selects(select: Select, campaign: int) -> Iterator[ui.Select[Any]]:
    options = [
        discord.SelectOption(label=clip(label, 100), value=value, description=clip(detail, 100) or None)
        for value, (label, detail) in select.options.items()
    ]
    for start in range(0, len(options), CHOICES):
        some = options[start : start + CHOICES]
        title = clip(select.title, 100)
        if len(options) > CHOICES:
            first, last = clip(some[0].label, 20), clip(some[-1].label, 20)
            title = _("{title} ({first} to {last})").format(title=title, first=first, last=last)
        yield ui.Select(
            custom_id=routes.address(select.action, campaign, start),
            placeholder=clip(title, 150),
            options=some,
            max_values=min(select.most, len(some)),
        )


def _items(block: str | list[Button] | Select | Aside, campaign: int) -> list[ui.Item[Any]]:
    if isinstance(block, str):
        return [ui.TextDisplay(escape(block))]
    if isinstance(block, Select):
        return [ui.ActionRow(select) for select in _selects(block, campaign)]
    if isinstance(block, Aside):
        beside = block.beside
        item = (
            _button(beside, campaign)
            if isinstance(beside, Button)
            else ui.Thumbnail(beside, description=_("Portrait"))
        )
        return [ui.Section(escape(block.text), accessory=item)]
    buttons = [_button(button, campaign) for button in block]
    return [ui.ActionRow(*buttons[at : at + _ROW]) for at in range(0, len(buttons), _ROW)]


async def draw(picture: Picture, *loaded: object) -> bytes:
    """Draw a picture in the one thread for that, so that many at once take neither every core nor memory."""
    return await asyncio.wrap_future(_PAINTER.submit(copy_context().run, picture.draw, *loaded))


async def view(
    message: Message, campaign: int, upload: Callable[[Picture], Awaitable[bytes]] | None = draw
) -> tuple[ui.LayoutView, list[discord.File]]:
    """Lay out a message. `upload` gives its picture; with None, it shows the one that Discord has."""
    items: list[ui.Item[Any]] = []
    files = []
    for block in _fitted(_with_room([block for block in message.blocks if block])):
        if isinstance(block, Picture):
            if upload:
                files.append(discord.File(io.BytesIO(await upload(block)), block.name))
            shown = discord.MediaGalleryItem(f"attachment://{block.name}", description=clip(block.alt, 256))
            items.append(ui.MediaGallery(shown))
        elif isinstance(block, Download):
            files.append(discord.File(io.BytesIO(block.data), block.name))
            items.append(ui.File(files[-1]))
        else:
            items += _items(block, 0 if message.roaming else campaign)
    layout = ui.LayoutView(timeout=None).add_item(ui.Container(*items, accent_colour=int(message.tone)))
    # discord.py keeps no stopped view, so nothing can expire: `routes` takes every click.
    layout.stop()
    return layout, files


def _field(blank: Blank) -> ui.Item[Any]:
    if blank.options:
        options = [
            discord.SelectOption(
                label=clip(blank.labels.get(each) or term(each), 100),
                value=each,
                default=each == blank.default,
            )
            for each in blank.options
        ]
        return ui.Select(
            custom_id=blank.key,
            options=options,
            required=blank.required,
            min_values=int(blank.required),
            max_values=min(blank.most, len(options)),
        )
    return ui.TextInput(
        custom_id=blank.key,
        style=discord.TextStyle.long if blank.limit >= limits.STORY else discord.TextStyle.short,
        default=blank.default or None,
        required=blank.required,
        max_length=blank.limit,
    )


def modal(dialog: Dialog, campaign: int) -> ui.Modal:
    """Lay out a form."""
    form = ui.Modal(title=clip(dialog.form.title, 45), custom_id=routes.address(dialog.action, campaign))
    for blank in dialog.form.blanks:
        form.add_item(ui.Label(text=clip(blank.label, 45), component=_field(blank)))
    form.stop()
    return form
