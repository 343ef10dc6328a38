"""Discord's documented limits. Each function yields the ones that a payload breaks."""

import re

FILE_BYTES = 10 * 2**20
_NAME = re.compile(r"[-_a-z0-9]{1,32}")
_SUBCOMMAND, _GROUP, _STRING = 1, 2, 3


def message_faults(message, files):
    embeds = message.get("embeds") or []
    yield from _size("content", message.get("content") or "", 2000)
    yield from _size("embeds", embeds, 10)
    yield from _size("files", files, 10)
    for name, content in files.items():
        yield from _size(name, content, FILE_BYTES)
    texts = [entry for embed in embeds for entry in _embed_texts(embed)]
    for what, text, limit in texts:
        yield from _size(what, text, limit)
    yield from _size("all embed text", "".join(text for _, text, _ in texts), 6000)
    for embed in embeds:
        yield from _size("fields", embed.get("fields", []), 25)
        image = embed.get("image", {}).get("url")
        if image and image.removeprefix("attachment://") not in files:
            yield f"the image {image} is not attached"
    yield from _button_faults(message.get("components") or [])
    if message.get("allowed_mentions", {}).get("parse") != []:
        yield "the message may ping"


def modal_faults(modal):
    yield from _size("modal title", modal["title"], 45, 1)
    yield from _size("modal id", modal["custom_id"], 100, 1)
    yield from _size("modal rows", modal["components"], 5, 1)
    for row in modal["components"]:
        yield from _size("modal label", row["label"], 45, 1)
        yield from _size("placeholder", row["component"].get("placeholder", ""), 100)


def choice_faults(choices):
    yield from _size("choices", choices, 25)
    for choice in choices:
        yield from _size("choice name", choice["name"], 100, 1)
        yield from _size("choice value", str(choice["value"]), 100)


def command_faults(commands):
    yield from _size("commands", commands, 100)
    for command in commands:
        if command.get("type", 1) == 1:
            yield from _node_faults(command)
            yield from _size(f"/{command['name']} in all", _all_text(command), 8000)
        else:
            yield from _size("menu name", command["name"], 32, 1)


def _size(what, value, most, least=0):
    if not least <= len(value) <= most:
        yield f"{what}: {len(value)} is not from {least} to {most}"


def _embed_texts(embed):
    yield "title", embed.get("title", ""), 256
    yield "description", embed.get("description", ""), 4096
    yield "footer", embed.get("footer", {}).get("text", ""), 2048
    for field in embed.get("fields", []):
        yield "field name", field["name"], 256
        yield "field value", field["value"], 1024


def _button_faults(rows):
    yield from _size("rows", rows, 5)
    ids = []
    for row in rows:
        yield from _size("buttons in a row", row["components"], 5, 1)
        for button in row["components"]:
            yield from _menu_faults(button) if "options" in button else _size("label", button["label"], 80, 1)
            yield from _size("custom id", button["custom_id"], 100, 1)
            ids.append(button["custom_id"])
    if len(set(ids)) < len(ids):
        yield "two buttons share an id"


def _menu_faults(menu):
    yield from _size("placeholder", menu["placeholder"], 150)
    yield from _size("options of a menu", menu["options"], 25, 1)
    for option in menu["options"]:
        yield from _size("option's label", option["label"], 100, 1)
    if not menu["min_values"] <= menu["max_values"] <= len(menu["options"]):
        yield "a menu asks for more than it offers"


def _node_faults(node):
    name, options = node["name"], node.get("options", [])
    if not _NAME.fullmatch(name):
        yield f"{name!r} is no valid name"
    yield from _size(f"description of {name}", node["description"], 100, 1)
    yield from _size(f"options of {name}", options, 25)
    yield from choice_faults(node.get("choices", []))
    if node.get("choices") and node.get("autocomplete"):
        yield f"{name} has both choices and autocomplete"
    if len({option["name"] for option in options}) < len(options):
        yield f"two options of {name} share a name"
    if len({option["type"] in (_SUBCOMMAND, _GROUP) for option in options}) > 1:
        yield f"{name} mixes subcommands and options"
    required = [option.get("required", False) for option in options]
    if required != sorted(required, reverse=True):
        yield f"{name} has a required option after an optional one"
    if node["type"] == _STRING and not 1 <= node.get("max_length", 1) <= 6000:
        yield f"{name} has an invalid max_length"
    if any(abs(node.get(bound, 0)) >= 2**53 for bound in ("min_value", "max_value")):
        yield f"{name} has a range past 2^53"
    for option in options:
        yield from _node_faults(option)


def _all_text(node):
    choices = "".join(f"{choice['name']}{choice['value']}" for choice in node.get("choices", []))
    return node["name"] + node["description"] + choices + "".join(map(_all_text, node.get("options", [])))
