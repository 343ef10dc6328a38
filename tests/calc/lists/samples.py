"""Made-up lists in each tool's layout, with the deck that each must give."""

import base64
import struct
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Sample:
    text: str
    format: str
    game: str | None
    cards: dict[str, int]
    aside: dict[str, int] = field(default_factory=dict)


def counts(deck):
    return {card.name: card.count for card in deck.by_name()}


def zones(deck):
    sizes = {}
    for aside in deck.aside:
        sizes[aside.zone] = sizes.get(aside.zone, 0) + aside.card.count
    return sizes


def unread(deck):
    return [warning for warning in deck.warnings if "not read" in warning]


def singles(count):
    return "".join(f"1 Spell {chr(65 + index // 26)}{chr(97 + index % 26)}\n" for index in range(count))


def deck_code(*numbers):
    data = bytearray()
    for number in (0, 1, 2, *numbers):
        while number > 127:
            data.append(number & 127 | 128)
            number >>= 7
        data.append(number)
    return base64.b64encode(data).decode()


def ydke(*parts):
    return "ydke://" + "".join(f"{base64.b64encode(struct.pack(f'<{len(p)}I', *p)).decode()}!" for p in parts)


SHORT = {"Opt": 4, "Island": 20}
SIDE = {"sideboard": 2}
# One hero; one single; one pair; five of a third; then a sideboard card that the single owns.
CODE = deck_code(1, 637, 1, 90749, 1, 315, 1, 77, 5, 1, 1, 401, 90749, 0, 0)
ONE_PIECE = {f"OP01-{number:03}": 5 for number in range(10, 20)}

SAMPLES = {
    "own": Sample("4 Opt #draw\n20 Filler\n", "plain text", None, {"Opt": 4, "Filler": 20}),
    "arena": Sample(
        "About\nName Blue Test\n\nCompanion\n1 Jegantha (IKO) 222\n\nDeck\n4 Opt (ELD) 59\n12 Island (ELD) 254\n"
        "8 Island (M21) 263\n\nSideboard\n2 Negate (M20) 69\n",
        *("Arena", "magic", SHORT, {"companion": 1, **SIDE}),
    ),
    "arena without headings": Sample(
        "4 Opt (ELD) 59\n56 Island (ELD) 254\n\n2 Negate (M20) 69\n", "Arena", "magic", {"Opt": 4, "Island": 56}, SIDE
    ),
    "arena in french": Sample(
        "Commandant\n1 Talrand (M13) 72\n\nDeck\n4 Opt (ELD) 59\n20 Île (ELD) 254\n\nRéserve\n2 Negate (M20) 69\n",
        *("Arena", "commander", {"Opt": 4, "Île": 20}, {"commander": 1, **SIDE}),
    ),
    "mtgo": Sample("4 Opt\n56 Island\n\n2 Opt\n", "MTGO text", "magic", {"Opt": 4, "Island": 56}, SIDE),
    "dek": Sample(
        '<?xml version="1.0" encoding="utf-8"?>\n<Deck>\n<NetDeckID>0</NetDeckID>\n'
        '<Cards Quantity="4" Sideboard="false" Name="Opt"/>\n<Cards Quantity="20" Sideboard="false" Name="Island"/>\n'
        '<Cards Quantity="2" Sideboard="true" Name="Opt"/>\n</Deck>\n',
        *("MTGO .dek", "magic", SHORT, SIDE),
    ),
    "moxfield": Sample(
        "4 Opt (PLST) XLN-65 *E* #draw #!card selection\n20 Island (UNF) 236★ *F*\n1 Fire / Ice (MH2) 290\n\n"
        "SIDEBOARD:\n2 Negate (M20) 69\n",
        *("Moxfield", "magic", {**SHORT, "Fire // Ice": 1}, SIDE),
    ),
    "archidekt": Sample(
        "4x Opt (eld) 59 *F* [Draw,Maybeboard{noDeck}{noPrice}] ^Have,#37d67a^\n1x Talrand (m13) 72 [Commander{top}]\n"
        "20x Island [Land]\n2x Negate (m20) 69 [Sideboard]\n1x Ponder [Wanted{noDeck},Draw]\n",
        *("Archidekt", "commander", SHORT, {"commander": 1, "wanted": 1, **SIDE}),
    ),
    "deckstats": Sample(
        "//Main\n4 [DKM#4] Opt\n1 Talrand #!Commander\n\n//Lands\n20 Island\n\n//Sideboard\n2 Negate\n",
        *("Deckstats", "commander", SHORT, {"commander": 1, **SIDE}),
    ),
    "tappedout": Sample(
        "1x Talrand *CMDR*\n\nInstant (4)\n4x Opt\n\nLand (20)\n20x Island\n\nSideboard:\n2x Negate\n",
        *("TappedOut", "commander", SHORT, {"commander": 1, **SIDE}),
    ),
    "cockatrice": Sample(
        "<cockatrice_deck>\n<zone name='main'><card number='4' name='Opt'/><card number='20' name='Island'/></zone>\n"
        "<zone name='side'><card number='2' name='Opt'/></zone>\n"
        "<zone name='tokens'><card number='1' name='Drake'/></zone></cockatrice_deck>",
        *("Cockatrice", "magic", SHORT, {"tokens": 1, **SIDE}),
    ),
    "forge": Sample(
        "[metadata]\nName=Blue Test\n[Avatar]\n1 Titania|VAN\n[Main]\n4 Opt+|ELD|1\n12 Island|ELD|1\n8 Island|ELD|2\n"
        "[Sideboard]\n2 Negate|M20\n",
        *("Forge", "magic", SHORT, {"avatar": 1, **SIDE}),
    ),
    "xmage": Sample(
        "NAME:Blue Test\n4 [5DN:36] Opt\n20 [ELD:254] Island\nSB: 2 [M20:69] Negate\n"
        "LAYOUT MAIN:(1,1)(NONE,false,50)|([5DN:36],[ELD:254])\n",
        *("XMage", "magic", SHORT, SIDE),
    ),
    "workstation": Sample(
        "// Deck file for Magic Workstation\n\n// Lands\n    20 [M11] Island\n\n// Spells\n    4 [] Opt\n\n"
        "// Sideboard\nSB: 2 [M11] Negate\n",
        *("Magic Workstation", "magic", SHORT, SIDE),
    ),
    "csv": Sample(
        'Name,Set,Qty,Board\nOpt,ELD,4,main\nIsland,ELD,20,main\n"Talrand, Sky Summoner",M13,1,main\nOpt,ELD,2,side\n',
        *("CSV", "magic", {**SHORT, "Talrand, Sky Summoner": 1}, SIDE),
    ),
    "csv without a header": Sample(
        '4,Opt\n20,Island\n1,"Talrand, Sky Summoner"\n', "CSV", "magic", {**SHORT, "Talrand, Sky Summoner": 1}
    ),
    "pokemon live": Sample(
        "Pokémon: 3\n2 Lugia VSTAR SIT 139 PH\n1 Mew ex MEW 151\n1 Zoroark PR-SW TG05\n\nDresseur : 1\n"
        "4 Pokégear 3.0 SVI 186\n\nEnergy: 2\n4 Basic {W} Energy Energy 11 PH\n1 Basic {W} Energy BWALT 20\n\n"
        "Total Cards: 13\n",
        *("Pokémon text", "pokemon"),
        {"Lugia VSTAR": 2, "Mew ex": 1, "Zoroark": 1, "Pokégear 3.0": 4, "Basic {W} Energy": 5},
    ),
    "pokemon online": Sample(
        "****** Pokémon Trading Card Game Deck List ******\n\n##Pokémon - 2\n\n* 2 Raichu BREAK BKT 50\n\n"
        "##Trainer Cards - 7\n\n* 3 N FCO 105\n* 4 X Speed SSH 5\n\n##Energy - 9\n\n* 9 Fire Energy  2\n\n"
        "Total Cards - 18\n",
        *("Pokémon text", "pokemon", {"Raichu BREAK": 2, "N": 3, "X Speed": 4, "Fire Energy": 9}),
    ),
    "ydk": Sample(
        "#created by player 12345\n#main\n11111111\n11111111\n02222222\n#extra\n33333333\n!side\n11111111\n",
        *(".ydk", "yugioh", {"11111111": 2, "2222222": 1}, {"extra deck": 1, "side deck": 1}),
    ),
    "ydke": Sample(
        ydke([4294967295, 62, 62], [], [7]), "ydke link", "yugioh", {"4294967295": 1, "62": 2}, {"side deck": 1}
    ),
    "yugioh text": Sample(
        "Main Deck:\n7 Colored Fish x3\nJinzo #7 x1\nNibiru, the Primal Being x2\n\n"
        "Extra Deck:\nNumber 39: Utopia x1\n",
        *("Yu-Gi-Oh text", "yugioh", {"7 Colored Fish": 3, "Jinzo #7": 1, "Nibiru, the Primal Being": 2}),
        {"extra deck": 1},
    ),
    "yugioh by type": Sample(
        "Monster\n3 X-Saber Airbellum\nSpell\n1 Dark Hole\nTrap\n2 Skill Drain\nExtra\n1 Linkuriboh\nSide\n2 Raigeki\n",
        *("Yu-Gi-Oh text", "yugioh", {"X-Saber Airbellum": 3, "Dark Hole": 1, "Skill Drain": 2}),
        {"extra deck": 1, "side deck": 2},
    ),
    "hearthstone code": Sample(
        CODE, "Hearthstone deck code", "hearthstone", {"90749": 1, "315": 2, "77": 5}, {"hero": 1, "sideboard": 1}
    ),
    "hearthstone export": Sample(
        "### Band\n# Class: Mage\n#\n# 5x (0) Wisp\n# 1x (4) E.T.C., Band Manager\n#   1x (9) Ysera\n"
        f"# 2x (4) Fireball\n#\n{CODE}\n#\n# To use this deck, copy it\n",
        *("Hearthstone export", "hearthstone", {"Wisp": 5, "E.T.C., Band Manager": 1, "Fireball": 2}),
        {"hero": 1, "sideboard": 1},
    ),
    "lorcana": Sample(
        "4 Olaf - Friendly Snowman\n2 Olaf - Carrot Enthusiast\n4 Moana - Of Motunui\n3 Let It Go\n",
        *("plain text", "lorcana"),
        {"Olaf - Friendly Snowman": 4, "Olaf - Carrot Enthusiast": 2, "Moana - Of Motunui": 4, "Let It Go": 3},
    ),
    "one piece codes": Sample(
        "1xOP01-001\n" + "".join(f"5x{code}\n" for code in ONE_PIECE),
        *("One Piece text", "onepiece", ONE_PIECE, {"leader": 1}),
    ),
    "one piece names": Sample(
        "Leader\n1 Zoro (OP01-001)\n\nCharacter (9)\n4 Zoro (OP01-025)\n1 Zoro (P-042)\n4 Baby 5 (OP04-032)\n",
        *("One Piece text", "onepiece", {"Zoro": 5, "Baby 5": 4}, {"leader": 1}),
    ),
    "swu json": Sample(
        '{"metadata": {"name": "Test"}, "leader": {"id": "SOR_001"}, "secondleader": null,\n'
        '"base": {"id": "SOR_020", "count": 1}, "deck": [{"id": "SOR_050", "count": 3}],\n'
        '"sideboard": [{"id": "SOR_050", "count": 2}]}',
        *("Star Wars Unlimited JSON", "swu", {"SOR_050": 3}, {"leader": 1, "base": 1, **SIDE}),
    ),
    "swu text": Sample(
        "Leaders\n1 | Han Solo | Worth the Risk\n\nBase\n1 | Echo Base\n\nDeck\n3 | 2-1B Surgical Droid\n"
        "2 | Yoda | Old Master\n\nSideboard\n2 | Vanquish\n",
        *("Star Wars Unlimited text", "swu", {"2-1B Surgical Droid": 3, "Yoda | Old Master": 2}),
        {"leader": 1, "base": 1, **SIDE},
    ),
    "riftbound": Sample(
        "Legend:\n1 Jinx, Loose Cannon\n\nChampion:\n1 Jinx, Rebel [OGN-202]\n\nMainDeck:\n2 Jinx, Rebel [OGN-202]\n"
        "3 Gust\n\nBattlefields:\n1 Zaun Warrens\n\nRunes:\n12 Fury Rune\n\nSideboard:\n2 Gust\n",
        *("Riftbound text", "riftbound", {"Jinx, Rebel": 2, "Gust": 3}),
        {"legend": 1, "champion": 1, "battlefields": 1, "runes": 12, **SIDE},
    ),
}
