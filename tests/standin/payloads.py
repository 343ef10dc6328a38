"""The objects that Discord sends, with just the fields that discord.py needs."""

import itertools

import discord

from tests.standin.limits import FILE_BYTES

APPLICATION = 900_000_000_000_000_001
EVERYTHING = discord.Permissions.all().value
MEMBER = discord.Permissions(view_channel=True, send_messages=True, use_application_commands=True).value
EPHEMERAL = 64
_WHEN = "2026-01-01T00:00:00+00:00"
_SERIAL = itertools.count()


def snowflake():
    """An interaction's age is read from its id."""
    return discord.utils.time_snowflake(discord.utils.utcnow()) + next(_SERIAL) % 2**22


def user(number):
    return {"id": str(number), "username": f"player{number}", "discriminator": "0", "avatar": None}


BOT = user(APPLICATION) | {"username": "deckodds", "bot": True}


def application():
    details = {"name": "deckodds", "description": "", "icon": None, "verify_key": "", "flags": 0}
    return details | {"id": str(APPLICATION), "bot_public": True, "bot_require_code_grant": False, "owner": user(1)}


def channel(server):
    """Each server has one channel."""
    return {"id": str(server + 10**9), "type": 0, "name": "table", "position": 0, "permission_overwrites": []}


def guild(server):
    details = {"name": f"Server {server}", "unavailable": False, "member_count": 2, "roles": [], "members": []}
    return details | {"id": str(server), "channels": [channel(server)]}


def message(number, channel_id, body):
    blank = {"content": "", "embeds": [], "components": [], "flags": 0, "type": 20, "pinned": False, "tts": False}
    blank |= {"mentions": [], "mention_roles": [], "mention_everyone": False, "edited_timestamp": None}
    shown = {key: value for key, value in body.items() if key in blank and value is not None}
    place = {"id": str(number), "channel_id": str(channel_id), "author": BOT, "timestamp": _WHEN, "attachments": []}
    return blank | shown | place


def attachment(number, name, size, url):
    return {"id": str(number), "filename": name, "size": size, "url": url, "proxy_url": url}


def interaction(kind, data, server, person, *, installed=True, manager=False, app_permissions=EVERYTHING, on=None):
    """`server` is None in a DM. `installed` is false for a personal install. `on` is the message that was pressed."""
    number = snowflake()
    if server is None:
        place = {"context": 1, "channel": {"id": str(person + 2 * 10**9), "type": 1}, "user": user(person)}
    else:
        member = {"user": user(person), "roles": [], "joined_at": _WHEN, "flags": 0}
        member["permissions"] = str(EVERYTHING if manager else MEMBER)
        place = {"context": 0, "channel": channel(server), "guild_id": str(server), "member": member}
    return {
        "id": str(number),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"interaction-secret-{number}",
        "version": 1,
        "data": data,
        **place,
        "app_permissions": str(app_permissions),
        "authorizing_integration_owners": {"0": str(server or 0)} if installed else {"1": str(person)},
        "attachment_size_limit": FILE_BYTES,
    } | ({"message": on} if on else {})
