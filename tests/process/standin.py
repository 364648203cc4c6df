"""Discord's REST interface on loopback, with the gateway beside it."""

import json
import time
from contextlib import asynccontextmanager
from email.utils import formatdate

from aiohttp import web

from tests.process import payloads
from tests.process.exchange import Exchange
from tests.process.gateway import Gateway

TOKEN = "stand-in.Token_that.must-stay-secret"
MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7
# Seconds: to acknowledge an interaction, to use its token, and after which a message is old.
FIRST_RESPONSE, TOKEN_LIFE, OLD = 3, 15 * 60, 60 * 60
OPEN = payloads.VIEW_CHANNEL | payloads.SEND_MESSAGES | payloads.SEND_IN_THREADS | payloads.ATTACH_FILES


def _json(value, status=200, **headers):
    # discord.py reads a body as JSON only when its type has no charset.
    return web.Response(
        body=json.dumps(value).encode(), status=status, content_type="application/json", headers=headers
    )


def error(status, code, message):
    return _json({"code": code, "message": message}, status)


def too_many_requests(seconds=0.1, code=0, *, is_global=False):
    said = {"message": "Rate limited", "code": code, "retry_after": seconds, "global": is_global}
    return _json(said, 429, Via="1.1 google")


def unknown_interaction():
    return error(404, 10062, "Unknown interaction")


class _Refused(Exception):
    """Carries the response."""


class Discord:
    def __init__(self):
        self.gateway, self.port = Gateway(TOKEN), 0
        self.commands, self.syncs, self.dropped_commands = {}, [], set()
        self.exchanges, self.messages, self.uploads = {}, {}, {}
        self.requests, self.downloads = [], []
        # Pairs of a piece of a path and a response: the next such request gets it, and has no effect.
        # With None for a response, its connection breaks.
        self.faults = []
        # Pieces of paths: the next such request has its effect, and then its connection breaks.
        self.lost_responses = []
        # How long a file takes to arrive, and how long ago a new message seems to have been posted.
        self.upload_seconds = self.backdated_by = 0
        self.refused_pictures = set()
        # Servers that have the commands, and not the bot as a member.
        self.commands_only = set()
        # The bot's permissions, by channel. In any other it must play through interactions alone.
        self.rights = {}
        # What a message's menu shows as picked, until the message is drawn again.
        self.picks = {}
        # Seconds by which Discord's clock is behind the host's.
        self.clock_behind = 0
        # What the developer portal has for the application.
        self.portal = payloads.application()
        self._nonces, self._senders = {}, {}

    def rights_in(self, channel):
        return self.rights.get(int(channel), 0)

    def is_orphan(self, message):
        """Say whether a message is shown under "Original message was deleted"."""
        return message.get("replies_to") not in (None, *self.messages)

    def application(self):
        app = web.Application(middlewares=[self._front], client_max_size=11 << 20)
        api, commands = "/api/v10", r"/applications/{app}{scope:(/guilds/\d+)?}/commands"
        app.add_routes(
            [
                web.get("/gateway", self.gateway.handle),
                web.get("/attachments/{name}", self._download),
                web.get(api + "/users/@me", self._me),
                web.get(api + "/oauth2/applications/@me", self._application),
                web.route("*", api + commands, self._commands),
                web.post(api + "/interactions/{id}/{token}/callback", self._callback),
                web.post(api + "/webhooks/{app}/{token}", self._follow_up),
                web.route("*", api + "/webhooks/{app}/{token}/messages/{id}", self._webhook_message),
                web.route("*", api + "/channels/{channel}/messages/{id}", self._channel_message),
                web.post(api + "/channels/{channel}/messages", self._channel_post),
                web.route("*", api + "/channels/{rest:.*}", self._no_access),
            ]
        )
        return app

    @web.middleware
    async def _front(self, request, handler):
        self.requests.append(f"{request.method} {request.path}")
        if fault := next((each for each in self.faults if each[0] in request.path), None):
            self.faults.remove(fault)
            if fault[1] is None:
                request.transport.abort()
                return web.Response()
            return fault[1]
        needs_token = request.path.startswith("/api") and "token" not in request.match_info
        if needs_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return error(401, 0, "401: Unauthorized")
        if "/webhooks/" in request.path and self.exchanges[request.match_info["token"]].age > TOKEN_LIFE:
            return error(401, 50027, "Invalid Webhook Token")
        try:
            response = await handler(request)
        except _Refused as refusal:
            return refusal.args[0]
        if lost := next((each for each in self.lost_responses if each in request.path), None):
            self.lost_responses.remove(lost)
            request.transport.abort()
        if self.clock_behind and not response.prepared:
            response.headers["Date"] = formatdate(time.time() - self.clock_behind, usegmt=True)
        return response

    async def _body(self, request):
        if request.content_type == "multipart/form-data":
            form = await request.post()
            files = {
                each.filename: each.file.read() for each in form.values() if isinstance(each, web.FileField)
            }
            body = json.loads(form["payload_json"])
        else:
            body, files = await request.json(), {}
        if files and (exchange := self.exchanges.get(request.match_info.get("token"))):
            exchange.sent_at -= self.upload_seconds
        if self.refused_pictures.intersection(payloads.pictures(body.get("data") or body)):
            raise _Refused(error(400, 50035, "Invalid Form Body"))
        return body, files

    async def _me(self, _):
        return _json(payloads.BOT)

    async def _application(self, _):
        return _json(self.portal)

    async def _no_access(self, _):
        return error(403, 50001, "Missing Access")

    def _require(self, request, *rights):
        has = self.rights_in(request.match_info["channel"])
        if not has & payloads.VIEW_CHANNEL:
            raise _Refused(error(403, 50001, "Missing Access"))
        if not all(has & each for each in rights):
            raise _Refused(error(403, 50013, "Missing Permissions"))

    async def _channel_post(self, request):
        body, files = await self._body(request)
        may_send = payloads.SEND_MESSAGES | payloads.SEND_IN_THREADS
        self._require(request, may_send, *([payloads.ATTACH_FILES] if files else []))
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            made = self._keep(payloads.message(request.match_info["channel"], body, self.backdated_by))
            self._nonces[body.get("nonce")] = made
        return _json(self._nonces[body.get("nonce")])

    def _edit(self, message, body):
        if "components" in body:
            self.picks.pop(message["id"], None)
        return self._keep(payloads.edited(self.messages.get(message["id"], message), body))

    async def _channel_message(self, request):
        self._require(request)
        message = self.messages.get(request.match_info["id"])
        if message is None or message["flags"] & payloads.EPHEMERAL:
            return error(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            del self.messages[message["id"]]
            return web.Response(status=204)
        if payloads.age(message["id"]) > OLD:
            # Discord allows a few such edits, and does not say how many.
            return too_many_requests(OLD, code=30046)
        return _json(self._edit(message, (await self._body(request))[0]))

    async def _download(self, request):
        self.downloads.append(request.match_info["name"])
        return web.Response(body=self.uploads[request.match_info["name"]])

    async def _commands(self, request):
        scope = request.match_info["scope"]
        if scope and int(scope.rpartition("/")[2]) not in self.gateway.servers | self.commands_only:
            return await self._no_access(request)
        if request.method == "PUT":
            sent = [each for each in await request.json() if each["name"] not in self.dropped_commands]
            self.commands[scope] = list(map(payloads.registered, sent))
            self.syncs.append(scope)
        return _json(self.commands.get(scope, []))

    def _keep(self, message):
        self.messages[message["id"]] = message
        return message

    def _new(self, exchange, body):
        """Make a message. Only this notifies those whom it mentions: an edit does not."""
        exchange.pings += payloads.pinged(body)
        made = payloads.message(exchange.payload["channel_id"], body, self.backdated_by)
        self._senders[made["id"]] = exchange
        # It is shown as a reply to the interaction's first response, or else to the clicked message.
        return made | {"replies_to": exchange.original and exchange.original["id"]}

    async def _callback(self, request):
        exchange = self.exchanges[request.match_info["token"]]
        body, files = await self._body(request)
        if exchange.callback:
            return error(400, 40060, "Interaction has already been acknowledged.")
        if exchange.age > FIRST_RESPONSE:
            exchange.expire()
            return unknown_interaction()
        kind, data = body["type"], body.get("data") or {}
        exchange.data, exchange.files = data, files
        if kind == THINKING:
            data = data | {"flags": data.get("flags", 0) | payloads.LOADING}
        if kind in (MESSAGE, THINKING):
            exchange.original = self._keep(self._new(exchange, data))
        elif kind == UPDATE:
            exchange.original = self._edit(exchange.original, data)
        exchange.acknowledge(kind)
        message = exchange.original if kind in (MESSAGE, UPDATE) else None
        if kind not in (THINKING, DEFERRED_UPDATE):
            exchange.answer(message)
        about = {"id": exchange.payload["id"], "type": exchange.payload["type"]}
        if kind in (MESSAGE, THINKING, UPDATE):
            about["response_message_id"] = exchange.original["id"]
        return _json({"interaction": about, "resource": {"type": kind, "message": message}})

    async def _follow_up(self, request):
        exchange = self.exchanges[request.match_info["token"]]
        if not exchange.callback:
            return error(404, 10015, "Unknown Webhook")
        body, files = await self._body(request)
        exchange.files |= files
        if exchange.callback == THINKING and exchange.original and not exchange.shown:
            # The first follow-up fills the placeholder, and so takes its privacy.
            body["flags"] = body.get("flags", 0) & ~payloads.EPHEMERAL
            message = exchange.original = payloads.edited(exchange.original, body)
        else:
            message = self._new(exchange, body)
        exchange.answer(self._keep(message))
        return _json(message)

    async def _webhook_message(self, request):
        exchange, number = self.exchanges[request.match_info["token"]], request.match_info["id"]
        is_original = number == "@original"
        message = self.messages.get(exchange.original and exchange.original["id"] if is_original else number)
        # A token reaches only its own messages.
        if (
            not exchange.callback
            or message is None
            or not (is_original or self._senders.get(number) is exchange)
        ):
            return error(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            del self.messages[message["id"]]
            exchange.original = None if is_original else exchange.original
            return web.Response(status=204)
        if request.method == "PATCH":
            body, files = await self._body(request)
            exchange.files |= files
            exchange.answer(message := self._edit(message, body))
        return _json(message)

    async def deliver(self, payload, shard=None):
        """Send an interaction down the gateway. Sending the same one again is a second delivery."""
        exchange = self.exchanges.setdefault(payload["token"], Exchange(payload))
        gateway = self.gateway
        session = gateway.session(int(payload["guild_id"])) if shard is None else gateway.sessions[shard]
        await session.dispatch("INTERACTION_CREATE", payload)
        return exchange


@asynccontextmanager
async def serving(tls=None):
    discord = Discord()
    runner = web.AppRunner(discord.application(), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048, ssl_context=tls).start()
    discord.port = runner.addresses[0][1]
    discord.gateway.url = f"ws://127.0.0.1:{discord.port}/gateway"
    try:
        yield discord
    finally:
        await runner.cleanup()
