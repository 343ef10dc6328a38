"""The gateway: one shard, plain JSON frames, and sessions that can be resumed."""

import asyncio

from aiohttp import WSMsgType, web

from tests.standin import payloads

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _ACKNOWLEDGE = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self, servers):
        self.url = ""
        self.servers = servers
        self.sessions = 0
        self.resumes = 0
        self.intents = None
        self._socket = None
        self._sequence = 0

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._receive(socket, frame.json())
        return socket

    async def dispatch(self, event, data):
        self._sequence += 1
        await self._socket.send_json({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})

    async def disconnect(self, code):
        await asyncio.wait_for(self._socket.close(code=code), 5)

    async def _receive(self, socket, frame):
        if frame["op"] == _HEARTBEAT:
            await socket.send_json({"op": _ACKNOWLEDGE})
        elif frame["op"] == _RESUME:
            self._socket = socket
            await self.dispatch("RESUMED", {})
            self.resumes += 1
        elif frame["op"] == _IDENTIFY:
            self._socket, self._sequence, self.intents = socket, 0, frame["d"]["intents"]
            await self.dispatch("READY", self._ready(frame["d"]["shard"]))
            for server in self.servers:
                await self.dispatch("GUILD_CREATE", payloads.guild(server))
            self.sessions += 1

    def _ready(self, shard):
        return {
            "user": payloads.BOT,
            "guilds": [{"id": str(server), "unavailable": True} for server in self.servers],
            "session_id": f"session-{self.sessions}",
            "resume_gateway_url": self.url,
            "shard": shard,
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
        }
