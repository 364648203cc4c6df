"""Where a click goes. Its id holds all that is needed, so buttons outlive the process that posted them.

An id is `sh:NAME:CAMPAIGN.STAMP:ARGUMENT…`. `timeline` explains the stamp.
"""

import re
from dataclasses import dataclass, fields
from types import NoneType, UnionType
from typing import Any, Literal, Union, dataclass_transform, get_args, get_origin
from urllib.parse import quote, unquote

import discord

from bot.app import Starhand
from bot.services.core import timeline

Interaction = discord.Interaction[Starhand]
PREFIX = "sh"
ROUTES: dict[str, type["Click"]] = {}
_NAMES: dict[type["Click"], str] = {}


@dataclass_transform(frozen_default=True)
class _Fields:
    """Makes each subclass a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Click(_Fields):
    """What a button, a menu or a form does. Its fields travel in the id.

    Each is an int, a bool, a str or a Literal, or optional. An optional str reads an empty one as None.
    """

    def __init_subclass__(cls, name: str) -> None:
        """Have a class take the clicks whose id has this name."""
        super().__init_subclass__()
        if ROUTES.setdefault(name, cls) is not cls:
            raise ValueError(f"Two routes are called {name}")
        _NAMES[cls] = name

    async def run(self, interaction: Interaction) -> None:
        """Do it, and answer."""
        raise NotImplementedError


def _encode(value: object) -> str:
    written = "" if value is None else str(int(value) if isinstance(value, bool) else value)
    return re.sub("[%:#]", lambda found: quote(found[0]), written)


def _decode(kind: Any, written: str) -> object:
    if get_origin(kind) in (Union, UnionType):
        (present,) = set(get_args(kind)) - {NoneType}
        return _decode(present, written) if written else None
    if get_origin(kind) is Literal:
        return {_encode(each): each for each in get_args(kind)}[written]
    return {"0": False, "1": True}[written] if kind is bool else kind(unquote(written))


def address(click: Click, campaign: int, copy: int = 0) -> str:
    """Write a component's id. `copy` tells apart the parts of a long menu."""
    arguments = (_encode(getattr(click, each.name)) for each in fields(click))
    custom_id = ":".join(
        [PREFIX, _NAMES[type(click)], f"{campaign}.{timeline.stamp(campaign):x}", *arguments]
    )
    return f"{custom_id}#{copy}" if copy else custom_id


def _data(interaction: Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})


def _parts(interaction: Interaction) -> list[str]:
    parts = str(_data(interaction).get("custom_id", "")).partition("#")[0].split(":")
    return parts[1:] if parts[0] == PREFIX and len(parts) > 2 else []


def campaign(interaction: Interaction) -> int | None:
    """Give the campaign that a clicked component was posted for."""
    return int(parts[1].partition(".")[0]) if (parts := _parts(interaction)) else None


def drawn(interaction: Interaction) -> int | None:
    """Give a clicked component's stamp. One from an earlier release has none, and gets -1."""
    return int(parts[1].partition(".")[2] or "-1", 16) if (parts := _parts(interaction)) else None


def choice(interaction: Interaction) -> object:
    """Give what a click asks for, which is the same however often its message has been drawn."""
    return _parts(interaction)[:1], _parts(interaction)[2:], picks(interaction)


def picks(interaction: Interaction) -> list[str]:
    """Give what was picked from a menu."""
    return list(_data(interaction).get("values", ()))


def filled(interaction: Interaction) -> dict[str, str]:
    """Give what was entered in a form."""
    fields = (label["component"] for label in _data(interaction).get("components", ()))
    return {each["custom_id"]: each.get("value") or ",".join(each.get("values") or ()) for each in fields}


def clicked(interaction: Interaction) -> Click | None:
    """Read a click or a form from its id; None if another release drew it."""
    if drawn(interaction) in (None, -1):
        return None
    name, _, *arguments = _parts(interaction)
    try:
        written = zip(fields(ROUTES[name]), arguments, strict=True)
        return ROUTES[name](*(_decode(field.type, each) for field, each in written))
    except (KeyError, ValueError):
        return None
