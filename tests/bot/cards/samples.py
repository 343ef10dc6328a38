"""Small made-up records in the services' shapes."""

import gzip
import json


def magic(name, type_line, cost="", cmc=0, text="", **more):
    colours = [letter for letter in "WUBRG" if letter in cost]
    return {
        "object": "card",
        "name": name,
        "layout": "normal",
        "type_line": type_line,
        "mana_cost": cost,
        "cmc": cmc,
        "oracle_text": text,
        "colors": colours,
        "color_identity": colours,
        "legalities": {"vintage": "legal"},
        **more,
    }


def two_faced(layout, front, back, **more):
    joined = {key: f"{front[key]} // {back[key]}" for key in ("name", "type_line")}
    record = {"layout": layout, "cmc": front["cmc"], "card_faces": [front, back], **joined, **more}
    if layout in ("split", "adventure"):
        record["mana_cost"] = f"{front['mana_cost']} // {back['mana_cost']}"
        record["card_faces"] = [{key: face[key] for key in face if key != "colors"} for face in (front, back)]
    return record


def pokemon(card_id, name, category="Pokemon", **more):
    return {"id": card_id, "localId": card_id.rpartition("-")[2], "name": name, "category": category, "set": {}, **more}


def pokemon_set(set_id, code):
    return {"id": set_id, "name": set_id, "cardCount": {"total": 9}, "abbreviation": {"official": code}}


def yugioh(passcode, name, kind, *artworks, **more):
    return {"id": passcode, "name": name, "type": kind, "card_images": [{"id": art} for art in artworks], **more}


def hearthstone(number, name, cost, kind="MINION", **more):
    return {"dbfId": number, "id": f"X{number}", "name": name, "cost": cost, "type": kind, "collectible": True, **more}


def lorcana(name, cost, inkwell, colour="Ruby"):
    return {"fullName": name, "cost": cost, "inkwell": inkwell, "type": "Character", "color": colour}


def onepiece(code, name, kind="Character", **more):
    fields = {"card_color": "Red", "card_cost": "2", "sub_types": "Sky Island Animal", "counter_amount": 0}
    return {"card_set_id": code, "card_name": name, "card_type": kind, **fields, **more}


def swu(number, name, kind="Unit", **more):
    return {"Set": "ONE", "Number": number, "Name": name, "Type": kind, **more}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def packed(*records):
    return gzip.compress(lines(*records))


SPARK = magic("Spark", "Instant", "{R}", 1.0)
OGRE = magic("Ogre Chef", "Creature — Ogre", "{2}{R}", 3)
