"""Discord's objects, as its documentation shapes them."""

import itertools
import re
import time

APPLICATION = 900_000_000_000_000_001
MANAGE_SERVER = 1 << 5
VIEW_CHANNEL, SEND_MESSAGES, ATTACH_FILES, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 15, 1 << 38
EPHEMERAL, LOADING = 1 << 6, 1 << 7
_EPOCH, _LONG_AGO = 1_420_070_400_000, "2024-01-01T00:00:00+00:00"
_counter = itertools.count()


def snowflake(seconds_ago=0):
    return (int((time.time() - seconds_ago) * 1000) - _EPOCH) << 22 | next(_counter) % (1 << 22)


def age(number):
    """Seconds since an id was made."""
    return time.time() - ((int(number) >> 22) + _EPOCH) / 1000


def server_id(number):
    """Server `number` is on shard `number % shard_count`, for any count that divides 2**30."""
    return ((1 << 36) + number) << 22


def user(number, *, bot=False):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None, "bot": bot}


BOT = user(APPLICATION, bot=True)


def application():
    said = {"name": "Starhand", "description": "", "icon": None, "verify_key": "", "flags": 0}
    access = {"bot_public": True, "bot_require_code_grant": False, "owner": user(1)}
    said["privacy_policy_url"] = "https://example.com/privacy"
    return {"id": str(APPLICATION), **said, **access}


def member(person, permissions=0):
    state = {"roles": [], "joined_at": _LONG_AGO, "deaf": False, "mute": False, "flags": 0}
    return {"user": person, "permissions": str(permissions), **state}


def thread(server, number):
    """A thread in the server's first channel."""
    about = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _LONG_AGO, "locked": False}
    counts = {"owner_id": "1", "message_count": 0, "member_count": 1, "thread_metadata": about}
    return channel(server, number) | {"type": 11, "parent_id": channel(server)["id"], **counts}


def channel(server, number=0):
    place = {"id": str(server + 1 + number), "guild_id": str(server), "position": number, "parent_id": None}
    return {"type": 0, "name": f"channel-{number}", "permission_overwrites": [], **place}


def role(number, name, position=1):
    plain = {"permissions": "0", "color": 0, "hoist": False, "managed": False, "mentionable": False}
    return {"id": str(number), "name": name, "position": position, **plain}


def guild(server, channels=20, roles=10):
    """A server of a usual size, since the bot's library keeps every channel and role in memory."""
    ranks = [role(server + 1000 * n, f"role-{n}" if n else "@everyone", n) for n in range(roles)]
    return {
        "id": str(server),
        "name": f"Server {server}",
        "owner_id": "1",
        "member_count": 50,
        "roles": ranks,
        "channels": [channel(server, n) for n in range(channels)],
        "members": [member(BOT)],
    }


def message(channel_id, body, seconds_ago=0):
    empty = {key: [] for key in ("mentions", "mention_roles", "attachments", "embeds", "components")}
    state = {"tts": False, "mention_everyone": False, "pinned": False, "type": 0, "flags": 0, "content": ""}
    made = {
        "id": str(snowflake(seconds_ago)),
        "author": BOT,
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
    }
    return edited({"channel_id": str(channel_id), **made, **empty, **state}, body)


def edited(old, body):
    new = old | {key: body[key] for key in ("content", "components") if body.get(key) is not None}
    for number, part in enumerate(parts(new), 1):
        part.setdefault("id", number)
    if "components" in body or "content" in body:
        # An edit works the mentions out afresh, from what this request allows.
        new["mentions"] = list(map(user, pinged(new | {"allowed_mentions": body.get("allowed_mentions")})))
    return new | {"flags": old["flags"] & ~LOADING | body.get("flags", 0)}


def parts(tree):
    """Every component of a message or form, in order."""
    inner = [tree[key] for key in ("accessory", "component") if key in tree]
    for part in [*tree.get("components", []), *inner]:
        yield part
        yield from parts(part)


def words(message):
    return "\n".join(part["content"] for part in (message, *parts(message)) if part.get("content"))


def pinged(body):
    """Those whom a new message notifies."""
    named = set(re.findall(r"<@!?(\d+)>", words(body)))
    allowed = body.get("allowed_mentions") or {"parse": ["users"]}
    if "users" not in allowed.get("parse", []):
        named &= set(map(str, allowed.get("users", [])))
    return sorted(map(int, named))


def pictures(body):
    return [part["media"]["url"] for part in parts(body) if "media" in part]


def registered(definition):
    """A command as Discord gives it back: with ids, sorted sets, and nothing that is false or empty."""

    def stored(value):
        if isinstance(value, list):
            return sorted(value) if all(type(each) is int for each in value) else list(map(stored, value))
        if isinstance(value, dict):
            return {k: stored(v) for k, v in value.items() if v is not False and v not in (None, [], {})}
        return value

    permissions = definition.get("default_member_permissions")
    return stored(definition) | {
        "id": str(snowflake()),
        "application_id": str(APPLICATION),
        "version": str(snowflake()),
        "default_member_permissions": None if permissions is None else str(permissions),
        "nsfw": False,
    }


def interaction(kind, server, who, data, room=0, seconds_ago=0):
    number = snowflake(seconds_ago)
    return {
        "id": str(number),
        "token": f"interaction-{number}",
        "application_id": str(APPLICATION),
        "type": kind,
        "version": 1,
        "context": 0,
        "locale": "en-US",
        "guild_id": str(server),
        "channel_id": channel(server, room)["id"],
        "channel": channel(server, room),
        "member": who,
        "app_permissions": "0",
        "attachment_size_limit": 10 << 20,
        "authorizing_integration_owners": {"0": str(server)},
        "data": data,
    }
