"""Short ways to set a scene, and to read a character back, all through Discord's interface."""

import json
import re
from pathlib import Path

from tests.play.coverage import refused

SHEETS = Path(__file__).parent.parent / "sheets"


def sheet_file(stem, **changes):
    """One of the sample sheets as an upload, with some keys replaced."""
    document = json.loads((SHEETS / f"{stem}.json").read_bytes()) | changes
    return f"{stem}.json", json.dumps(document).encode()


async def seat(gm, player, stem, **changes):
    """Have the GM import a sample sheet for a player."""
    reply = await gm.run("character import", file=sheet_file(stem, **changes), owner=player)
    assert any(target.startswith("sh:sheet:") for target in reply.buttons.values()), reply.text
    assert not reply.private, reply.text
    return reply


async def exported(member, character=None):
    """A character as its sheet file has it."""
    reply = await member.run("character export", **({"character": character} if character else {}))
    (data,) = reply.files.values()
    return json.loads(data)


def refusal(reply):
    """The words of a reply that has to be a private refusal and nothing else."""
    assert refused(reply), reply.text
    assert reply.private, reply.public
    return reply.text


def entry(reply):
    """The number of the log entry that a reply announces."""
    return int(re.findall(r"entry (\d+)", reply.public)[-1])


def total(reply):
    """The total that a roll leads with."""
    texts = [each.text for each in getattr(reply, "messages", [reply])]
    return int(next(found for text in texts if (found := re.match(r"-?\d+", text)))[0])


def offered(reply):
    """Every value in a reply's menus."""
    menus = [menu for message in reply.messages for menu in message.menus.values()]
    return [option["value"] for menu in menus for option in menu["options"]]


async def every_page(member, reply, onward="Next"):
    """The words of a reply and of all the pages after it."""
    pages = [reply.text]
    while onward in reply.buttons:
        reply = await member.click(onward, reply)
        pages.append(reply.text)
    return "\n".join(pages)


async def thread(server, parent):
    """Open a thread in a channel, or a post in a forum."""
    server.env.backend.create_thread(parent.id, "aside", server.bot.user.id)
    await server.env.settle()
    return parent.threads[-1]
