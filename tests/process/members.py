"""A member of a server, who types commands as they were registered and clicks what was sent."""

import json
from dataclasses import dataclass

from tests.process import payloads
from tests.process.exchange import Exchange
from tests.process.standin import Discord

COMMAND, CLICK, AUTOCOMPLETE, FORM = 2, 3, 4, 5
_USER, _CHANNEL, _ROLE, _ATTACHMENT = 6, 7, 8, 11


@dataclass
class Member:
    discord: Discord
    id: int = 100
    server: int = payloads.server_id(0)
    gm: bool = False
    room: int = 0
    roles: tuple[int, ...] = ()
    in_thread: bool = False

    def interaction(self, kind, data):
        who = payloads.member(payloads.user(self.id), payloads.MANAGE_SERVER * self.gm)
        who["roles"] = list(map(str, self.roles))
        made = payloads.interaction(kind, self.server, who, data, self.room, self.discord.clock_behind)
        place = {"channel": payloads.thread(self.server, self.room)} if self.in_thread else {}
        return made | place | {"app_permissions": str(self.discord.rights_in(made["channel_id"]))}

    def _resolve(self, kind, value, resolved):
        """Turn a member, a channel's or role's number, or a (name, bytes) file into an option's value."""
        if kind == _USER:
            resolved["users"] = {str(value.id): payloads.user(value.id)}
            resolved["members"] = {str(value.id): payloads.member(payloads.user(value.id))}
            return str(value.id)
        if kind == _CHANNEL:
            channel = payloads.channel(self.server, value) | {"permissions": "0"}
            resolved["channels"] = {channel["id"]: channel}
            return channel["id"]
        if kind == _ROLE:
            resolved["roles"] = {str(value): payloads.role(value, "Referee")}
            return str(value)
        if kind == _ATTACHMENT:
            (name, data), number = value, str(payloads.snowflake())
            self.discord.uploads[name], url = data, f"http://127.0.0.1:{self.discord.port}/attachments/{name}"
            file = {"id": number, "filename": name, "size": len(data), "url": url, "proxy_url": url}
            resolved["attachments"] = {number: file}
            return number
        return value

    def command(self, path, focused=None, /, **values):
        """Build a command. Unlike Discord's client, this lets any value past an option's limits."""
        first, *rest = path.split()
        registered = [each for scope in self.discord.commands.values() for each in scope]
        definition = next(each for each in registered if each["name"] == first)
        data = inner = {"id": definition["id"], "name": first, "type": 1, "resolved": {}}
        for name in rest:
            definition = next(each for each in definition["options"] if each["name"] == name)
            inner["options"] = [{"name": name, "type": definition["type"]}]
            inner = inner["options"][0]
        kinds = {option["name"]: option["type"] for option in definition.get("options", [])}
        inner["options"] = [
            {"name": name, "type": kinds[name], "value": self._resolve(kinds[name], value, data["resolved"])}
            | ({"focused": True} if name == focused else {})
            for name, value in values.items()
        ]
        return self.interaction(AUTOCOMPLETE if focused else COMMAND, data)

    def press(self, exchange, label, *values):
        """Build a click, or a choice in a menu, on the message as that exchange left it."""
        control = exchange.control(label)
        data = {"custom_id": control["custom_id"], "component_type": control["type"], "id": control["id"]}
        data |= {"values": list(values)} if values else {}
        return self.interaction(CLICK, data) | {"message": exchange.message}

    async def send(self, payload):
        return await (await self.discord.deliver(payload)).result()

    async def run(self, path, /, **values):
        return await self.send(self.command(path, **values))

    async def click(self, exchange, label, *values):
        return await self.send(self.press(exchange, label, *values))

    def sees(self):
        """The messages in their channel, the oldest first, with everyone’s private ones."""
        here = payloads.channel(self.server, self.room)["id"]
        return [each for each in self.discord.messages.values() if each["channel_id"] == here]

    async def tap(self, label, *values):
        """Click the newest button or menu whose label begins so. Give None if Discord would send nothing."""

        def has_it(message):
            names = (part.get("label") or part.get("placeholder") or "" for part in payloads.parts(message))
            return any(name.startswith(label) for name in names)

        message = next(filter(has_it, reversed(self.sees())))
        if values and self.discord.picks.get(message["id"]) == values:
            return None
        if values:
            self.discord.picks[message["id"]] = values
        exchange = await self.discord.deliver(self.press(Exchange({"message": message}), label, *values))
        await exchange.acknowledgement()
        return exchange

    async def sheet(self, **values):
        """Give a character as its export has it."""
        (data,) = (await self.run("character export", **values)).files.values()
        return json.loads(data)

    async def begin(self, xp=5):
        """As a GM, take the character Bram, with some XP."""
        await self.run("character pregen", template="guard", name="Bram")
        assert "Bram" in (await self.run("award xp", amount=xp, character="Bram")).text
        return self

    async def miss(self):
        """Make a check with no TN, so that it never succeeds and XP can always be burnt on it."""
        return await self.run("roll", skill="Shoot")
