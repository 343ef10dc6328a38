"""The REST side, which holds the bot to Discord's limits and its three seconds, and the players' side."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch

from aiohttp import web

from tests.standin import limits, payloads
from tests.standin.gateway import Gateway

TOKEN = "made-up.token_for-the.stand-in"
# Only a bound on waiting: a busy machine must not fail a test.
PATIENCE = 60
FIRST_RESPONSE_SECONDS = 3
COMMAND, PRESS, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
_MESSAGE, _DEFERRED, _DEFERRED_UPDATE, _UPDATE, _CHOICES, _MODAL = 4, 5, 6, 7, 8, 9


async def eventually(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        await asyncio.sleep(0.01)


def _controls(message, key):
    return [control for row in message["components"] for control in row["components"] if key in control]


@dataclass
class Interaction:
    """What became of one interaction. Times are seconds since it was sent."""

    payload: dict
    # Keeps a file for download, and gives its attachment object.
    upload: Callable
    sent_at: float = field(default_factory=time.monotonic)
    responded_after: float | None = None
    answered_after: float | None = None
    deferred: bool = False
    # By id, with the first also known as @original.
    messages: dict = field(default_factory=dict)
    original: str = ""
    files: dict = field(default_factory=dict)
    choices: list | None = None
    box: dict | None = None

    @property
    def message(self):
        return list(self.messages.values())[-1]

    @property
    def text(self):
        embeds = [embed for message in self.messages.values() for embed in message["embeds"]]
        return "\n".join(embed.get(part, "") for embed in embeds for part in ("title", "description"))

    @property
    def labels(self):
        return [button["label"] for button in _controls(self.message, "label")]

    @property
    def private(self):
        return bool(self.message["flags"] & payloads.EPHEMERAL)

    @property
    def age(self):
        return time.monotonic() - self.sent_at

    async def answered(self):
        await eventually(lambda: self.answered_after is not None, f"an answer to {self.payload['data']}")
        return self

    def keep(self, number, body, files):
        before = self.messages.get(number, {})
        merged = before | body | {"flags": before.get("flags", body.get("flags", 0))}
        self.messages[number] = payloads.message(number, self.payload["channel"]["id"], merged)
        hosted = {f"attachment://{name}": self.upload(content, name) for name, content in files.items()}
        for embed in body.get("embeds") or []:
            # As on Discord, a picture that an embed shows is not listed among the attachments.
            if "image" in embed:
                embed["image"] = {"url": hosted.pop(embed["image"]["url"])["url"]}
        self.messages[number]["attachments"] = list(hosted.values())
        self.files |= {name: len(content) for name, content in files.items()}
        if body.get("embeds") and self.answered_after is None:
            self.answered_after = self.age
        return self.messages[number]


class StandIn:
    def __init__(self, servers):
        self.port = 0
        self.gateway = Gateway(servers)
        self.commands = []
        self.syncs = 0
        # Every limit that the bot broke.
        self.violations = []
        self._interactions = {}
        self._faults = []
        self._uploads = {}

    def fail(self, method, pattern, status, *, code=0, times=1):
        """The next requests whose path matches get this status."""
        self._faults += [(method, pattern, status, code)] * times

    @property
    def faults_left(self):
        return len(self._faults)

    async def slash(self, name, options=None, *, server=1, person=1, focused=None, **details):
        """Sends a command that the bot has synced. Bytes go as a file. `focused` asks for that option's suggestions."""
        root, *words = name.split()
        command = next(command for command in self.commands if command["name"] == root)
        leaf = next(option for option in command["options"] if option["name"] == words[0]) if words else command
        types = {option["name"]: option["type"] for option in leaf["options"]}
        options = options or {}
        files = {key: self._upload(value) for key, value in options.items() if isinstance(value, bytes)}
        given = [
            {"name": key, "type": types[key], "value": value, "focused": key == focused}
            for key, value in (options | {key: file["id"] for key, file in files.items()}).items()
        ]
        nested = [{"name": words[0], "type": 1, "options": given}] if words else given
        data = {"id": command["id"], "name": root, "type": 1, "options": nested}
        if files:
            data["resolved"] = {"attachments": {file["id"]: file for file in files.values()}}
        return await self._send(
            payloads.interaction(AUTOCOMPLETE if focused else COMMAND, data, server, person, **details)
        )

    async def ask(self, name, options=None, **details):
        return await (await self.slash(name, options, **details)).answered()

    async def press(self, message, label, *, server=1, person=1, **details):
        custom_id = next(button["custom_id"] for button in _controls(message, "label") if button["label"] == label)
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._send(payloads.interaction(PRESS, data, server, person, on=message, **details))

    async def pick(self, message, labels, *, server=1, person=1, **details):
        """Chooses from the message's first pick-list."""
        menu = _controls(message, "options")[0]
        values = [option["value"] for option in menu["options"] if option["label"] in labels]
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": values}
        return await self._send(payloads.interaction(PRESS, data, server, person, on=message, **details))

    async def submit(self, opened, text, *, server=1, person=1, **details):
        """Types in the first field of the box that an interaction opened."""
        label = opened.box["components"][0]
        typed = {"type": label["type"], "id": 1, "component": label["component"] | {"id": 2, "value": text}}
        data = {"custom_id": opened.box["custom_id"], "components": [typed]}
        on = opened.payload.get("message")
        return await self._send(payloads.interaction(SUBMIT, data, server, person, on=on, **details))

    async def choose(self, name, text, *, server=1, person=1, **details):
        """Picks an entry from the menu of a message that holds `text`."""
        command = next(command for command in self.commands if command["name"] == name)
        target = payloads.message(payloads.snowflake(), 0, {"content": text})
        data = {key: command[key] for key in ("id", "name", "type")}
        data |= {"target_id": target["id"], "resolved": {"messages": {target["id"]: target}}}
        payload = payloads.interaction(COMMAND, data, server, person, **details)
        target["channel_id"] = payload["channel"]["id"]
        return await self._send(payload)

    def _upload(self, content, name="list.txt"):
        number = str(payloads.snowflake())
        self._uploads[number] = content
        return payloads.attachment(number, name, len(content), f"http://127.0.0.1:{self.port}/uploads/{number}")

    async def _download(self, request):
        return web.Response(body=self._uploads[request.match_info["number"]])

    async def _send(self, payload):
        interaction = self._interactions[payload["token"]] = Interaction(payload, self._upload)
        await self.gateway.dispatch("INTERACTION_CREATE", payload)
        return interaction

    def application(self):
        app = web.Application(middlewares=[self._inject_faults], client_max_size=11 * limits.FILE_BYTES)
        webhook = "/api/v10/webhooks/{application}/{token}"
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/uploads/{number}", self._download)
        app.router.add_get("/api/v10/users/@me", self._authorised(lambda: payloads.BOT))
        app.router.add_get("/api/v10/oauth2/applications/@me", self._authorised(payloads.application))
        app.router.add_get("/api/v10/gateway/bot", self._authorised(self._shards))
        app.router.add_put("/api/v10/applications/{application}/commands", self._sync)
        app.router.add_post("/api/v10/interactions/{id}/{token}/callback", self._callback)
        app.router.add_post(webhook, self._follow_up)
        app.router.add_route("*", webhook + "/messages/{message}", self._edit_or_delete)
        return app

    @web.middleware
    async def _inject_faults(self, request, handler):
        for fault in self._faults:
            method, pattern, status, code = fault
            if request.method == method and fnmatch(request.path, pattern):
                self._faults.remove(fault)
                body = {"message": "Injected fault", "code": code, "retry_after": 0.05, "global": False}
                return _json(body, status)
        try:
            return await handler(request)
        except _RefusedError as refusal:
            return _json({"message": refusal.message, "code": refusal.code}, refusal.status)

    def _authorised(self, answer):
        async def handler(request):
            if request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise _RefusedError(401, 0, "401: Unauthorized")
            return _json(answer())

        return handler

    def _shards(self):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.gateway.url, "shards": 1, "session_start_limit": limit}

    def _enforce(self, faults, status=400, code=50035):
        if faults := list(faults):
            self.violations += faults
            raise _RefusedError(status, code, "; ".join(faults))

    async def _sync(self, request):
        commands = await request.json()
        self._enforce(limits.command_faults(commands))
        owner = {"description": "", "application_id": str(payloads.APPLICATION)}
        self.commands = [owner | command | {"id": str(payloads.snowflake())} for command in commands]
        self.syncs += 1
        return _json(self.commands)

    async def _callback(self, request):
        interaction = self._interactions[request.match_info["token"]]
        body, files = await _read(request)
        kind, data = body["type"], body.get("data") or {}
        if interaction.responded_after is not None:
            self._enforce(["a second first response"], code=40060)
        if interaction.age > FIRST_RESPONSE_SECONDS:
            self._enforce([f"a first response after {interaction.age:.1f} s"], 404, 10062)
        if kind in (_MESSAGE, _UPDATE):
            self._enforce(limits.message_faults(data, files))
        elif kind in (_CHOICES, _MODAL):
            self._enforce(limits.modal_faults(data) if kind == _MODAL else limits.choice_faults(data["choices"]))
            interaction.choices, interaction.box = data.get("choices"), data if kind == _MODAL else None
            interaction.answered_after = interaction.age
        interaction.responded_after, interaction.deferred = interaction.age, kind in (_DEFERRED, _DEFERRED_UPDATE)
        if kind in (_UPDATE, _DEFERRED_UPDATE):
            pressed = interaction.payload["message"]
            interaction.messages[pressed["id"]] = pressed
            interaction.original = interaction.keep(pressed["id"], data, files)["id"]
        elif kind in (_MESSAGE, _DEFERRED):
            interaction.original = interaction.keep(str(payloads.snowflake()), data, files)["id"]
        return _json(
            {"interaction": {"id": interaction.payload["id"], "response_message_id": interaction.original or None}}
        )

    def _acknowledged(self, request):
        interaction = self._interactions[request.match_info["token"]]
        if interaction.responded_after is None:
            raise _RefusedError(404, 10015, "Unknown Webhook")
        return interaction

    async def _follow_up(self, request):
        interaction = self._acknowledged(request)
        body, files = await _read(request)
        self._enforce(limits.message_faults(body, files))
        # While the original is still "thinking", a follow-up only fills it in, and cannot change who sees it.
        thinking = interaction.original in interaction.messages and not interaction.message["embeds"]
        return _json(interaction.keep(interaction.original if thinking else str(payloads.snowflake()), body, files))

    async def _edit_or_delete(self, request):
        interaction = self._acknowledged(request)
        number = request.match_info["message"].replace("@original", interaction.original)
        if number not in interaction.messages:
            raise _RefusedError(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            del interaction.messages[number]
            return web.Response(status=204)
        body, files = await _read(request)
        self._enforce(limits.message_faults(body, files))
        return _json(interaction.keep(number, body, files))


class _RefusedError(Exception):
    def __init__(self, status, code, message):
        self.status, self.code, self.message = status, code, message


def _json(body, status=200):
    """discord.py wants this content type with no charset, and trusts a 429 only when it has a Via header."""
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


async def _read(request):
    if request.content_type == "application/json":
        return await request.json(), {}
    body, files = {}, {}
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = json.loads(await part.read())
        else:
            files[part.filename] = await part.read()
    return body, files


@asynccontextmanager
async def serving(servers=(1, 2)):
    standin = StandIn(servers)
    runner = web.AppRunner(standin.application(), access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        standin.port = runner.addresses[0][1]
        standin.gateway.url = f"ws://127.0.0.1:{standin.port}/gateway"
        yield standin
    finally:
        await runner.cleanup()
