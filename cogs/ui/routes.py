"""Where a click goes. Its id holds all that is needed, so buttons outlive the process that posted them.

An id is `sh:ROUTE:CAMPAIGN.STAMP:ARGUMENT…`. `timeline` explains the stamp.
"""

from collections.abc import Awaitable, Callable
from inspect import signature
from typing import Any, TypeVar

import discord

from bot.app import Starhand
from bot.services.core import timeline
from cogs.ui.message import Action

Interaction = discord.Interaction[Starhand]
Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)
PREFIX = "sh"
ROUTES: dict[str, Handler] = {}


def route(name: str) -> Callable[[H], H]:
    """Have a function take the buttons, menus or forms whose action has this name."""

    def register(handler: H) -> H:
        if ROUTES.setdefault(name, handler) is not handler:
            raise ValueError(f"Two routes are called {name}")
        return handler

    return register


def address(action: Action, campaign: int, copy: int = 0) -> str:
    """Write a component's id. `copy` tells apart the parts of a long menu."""
    name, *arguments = action
    if name not in ROUTES:
        raise LookupError(f"No route is called {name}")
    custom_id = ":".join(map(str, [PREFIX, name, f"{campaign}.{timeline.stamp(campaign):x}", *arguments]))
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
    return {each["custom_id"]: each.get("value") or "".join(each.get("values") or ()) for each in fields}


async def dispatch(interaction: Interaction) -> bool:
    """Hand a click or a form to its route, and say whether there is one."""
    name, _, *arguments = _parts(interaction) or ["", ""]
    if (handler := ROUTES.get(name)) is None:
        return False
    _, *wanted = signature(handler).parameters.values()
    await handler(
        interaction, *(int(a) if p.annotation is int else a for p, a in zip(wanted, arguments, strict=False))
    )
    return True
