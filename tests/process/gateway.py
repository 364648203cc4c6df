"""Discord's gateway: hello, heartbeats, identify, resume and numbered events, over zlib-stream."""

import asyncio
import json
import zlib

from aiohttp import WSMsgType, web

from tests.process import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Connection:
    def __init__(self, request, socket):
        self.transport, self.socket = request.transport, socket
        self._zlib = zlib.compressobj(1) if request.query.get("compress") == "zlib-stream" else None
        self._turn = asyncio.Lock()

    async def send(self, frame):
        text = json.dumps(frame)
        async with self._turn:
            try:
                if self._zlib:
                    data = self._zlib.compress(text.encode()) + self._zlib.flush(zlib.Z_SYNC_FLUSH)
                    await self.socket.send_bytes(data)
                else:
                    await self.socket.send_str(text)
            except ConnectionError:
                pass  # The session keeps the event for a resume.


class Session:
    def __init__(self, connection, shard):
        self.id, self.connection, self.shard = str(payloads.snowflake()), connection, shard
        self.events = []

    def carries(self, server):
        return (server >> 22) % self.shard[1] == self.shard[0]

    async def dispatch(self, name, data):
        self.events.append({"op": DISPATCH, "s": len(self.events) + 1, "t": name, "d": data})
        await self.connection.send(self.events[-1])


class Gateway:
    def __init__(self, token):
        self.token, self.url = token, ""
        self.servers, self.unavailable = {payloads.server_id(0)}, set()
        self.sessions = {}
        self.identifies, self.resumes, self.close_codes = [], [], []
        self.refuse_with = None
        # What the next connections meet: an HTTP status, or None to be closed before HELLO.
        self.outage = []

    async def handle(self, request):
        if self.outage and self.outage[0]:
            return web.Response(status=self.outage.pop(0))
        socket = web.WebSocketResponse(max_msg_size=4096)
        await socket.prepare(request)
        if self.outage:
            self.outage.pop(0)
            await socket.close(code=1001)
            return socket
        connection = Connection(request, socket)
        await connection.send({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        while (frame := await socket.receive()).type is WSMsgType.TEXT:
            said = frame.json()
            if said["op"] == HEARTBEAT:
                await connection.send({"op": HEARTBEAT_ACK})
            elif self.refuse_with or said["d"]["token"] != self.token:
                await socket.close(code=self.refuse_with or 4004)
            elif said["op"] == IDENTIFY:
                await self._identify(connection, said["d"])
            elif said["op"] == RESUME:
                await self._resume(connection, said["d"])
        if frame.type is WSMsgType.CLOSE:
            self.close_codes.append(frame.data)
        return socket

    async def _identify(self, connection, said):
        session = Session(connection, said["shard"])
        servers = sorted(filter(session.carries, self.servers))
        ready = {
            "v": 10,
            "user": payloads.BOT,
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": session.shard,
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for server in servers:
            if server not in self.unavailable:
                await session.dispatch("GUILD_CREATE", payloads.guild(server) | {"unavailable": False})
        self.sessions[session.shard[0]] = session
        self.identifies.append(said)

    async def _resume(self, connection, said):
        session = next((each for each in self.sessions.values() if each.id == said["session_id"]), None)
        if session is None:
            await connection.send({"op": INVALID_SESSION, "d": False})
            return
        session.connection = connection
        for event in session.events[said["seq"] :]:
            await connection.send(event)
        await session.dispatch("RESUMED", {})
        self.resumes.append(said)

    def session(self, server):
        return next(each for each in self.sessions.values() if each.carries(server))

    def drop(self):
        """Cut every connection, with no closing handshake."""
        for session in self.sessions.values():
            session.connection.transport.abort()

    async def remove_from(self, server, *, outage=False):
        (self.unavailable.add if outage else self.servers.discard)(server)
        await self.session(server).dispatch(
            "GUILD_DELETE", {"id": str(server), **({"unavailable": True} if outage else {})}
        )

    async def add_to(self, server):
        self.servers.add(server)
        await self.session(server).dispatch("GUILD_CREATE", payloads.guild(server))
