"""Messages and forms that one version posted, kept as JSON and put back into a simulated server."""

from copy import copy
from itertools import count
from unittest.mock import patch

from simcord import InteractionResult
from simcord.backend.models import Message
from simcord.enums import InteractionType
from simcord.interactions import base_payload

from bot.simulator.server import Member
from bot.simulator.shown import walk

_KEPT = ("id", "timestamp", "flags", "components", "interaction_metadata")


def route(target):
    return target.split(":")[1]


def controls(message):
    """A message's buttons and menus."""
    return [each for each in walk(message.components) if "custom_id" in each]


def use_early_ids(server):
    """Give out ids from long ago, which no later simulation repeats. An old interaction would expire."""
    backend = server.env.backend
    current, new_interaction = backend.snowflake, backend.new_interaction

    def new_and_current(*arguments):
        with patch.object(backend, "snowflake", current):
            return new_interaction(*arguments)

    backend.snowflake, backend.new_interaction = count(1 << 59).__next__, new_and_current


def keep(member, move, live):
    """Describe a move that is still to be made, with its message and those of `live` in its channel."""
    messages = member.server.env.backend.messages[member.channel.id]
    wanted = sorted(messages.keys() & {move["message"], *live})
    return move | {
        "server": member.server.guild.id,
        "channel": member.channel.id,
        "member": member.id,
        "gm": member.name == "GM",
        "messages": [{key: getattr(messages[number], key) for key in _KEPT} for number in wanted],
    }


async def put_back(server, kept):
    """Make the server, channel and messages of a kept move, and give the member who makes it."""
    env, backend, here = server.env, server.env.backend, copy(server)
    here.guild = env.create_guild(id=kept["server"])
    with patch.object(backend, "snowflake", return_value=kept["channel"]):
        here.channel = here.guild.create_text_channel("table")
    with patch.object(backend, "snowflake", return_value=kept["member"]):
        user = env.create_user("Member")
    actor = here.guild.add_member(user, roles=[here.guild.create_role("GM")] if kept["gm"] else [])
    for each in kept["messages"]:
        message = Message(channel_id=kept["channel"], author_id=backend.bot_user.id, **each)
        backend.commit_message(message, broadcast=False)
    await env.settle()
    return Member(here, "Member", actor, here.channel)


async def make(member, move):
    """Click the button, pick from the menu or send the form."""
    env = member.server.env
    if "form" in move:
        opening, _ = base_payload(
            env.backend,
            type=InteractionType.MESSAGE_COMPONENT,
            channel_id=member.channel.id,
            guild_id=member.server.guild.id,
            user_id=member.id,
            data={},
        )
        opening.modal, opening.source_message_id = move["form"], move["message"]
        member._form = InteractionResult(env, opening)
        return await member.fill(**move["values"])
    (message,) = (each for each in member.seen if each.id == move["message"])
    (control,) = (each for each in controls(message) if each["custom_id"] == move["target"])
    if "values" in move:
        return await member.pick(*move["values"], menu=control["placeholder"], on=message)
    return await member.click(control["label"], message)
