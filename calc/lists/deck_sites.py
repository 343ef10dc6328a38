"""What to tell a player who gives a link to a deck, in place of its list."""

import re

# Each site's name, and its export that we read best.
_SITES = {
    "moxfield.com": ("Moxfield", "choose Export (under More), then Copy for Moxfield, which keeps your tags"),
    "archidekt.com": ("Archidekt", "choose Export deck (under Extras), then copy it as text, with its categories"),
    "mtggoldfish.com": ("MTGGoldfish", "choose Download, or Export to Arena"),
    "tappedout.net": ("TappedOut", "choose Download / Export, then Text"),
    "deckstats.net": ("Deckstats", "choose Export, then the text file"),
    "mtgtop8.com": ("MTGTop8", "choose the MTGO or .dec export"),
    "aetherhub.com": ("AetherHub", "choose Export, then Arena"),
    "manabox.app": ("ManaBox", "share the deck as text, not as a link"),
    "scryfall.com": ("Scryfall", "choose Download, then the text file"),
    "edhrec.com": ("EDHREC", "copy the deck to the clipboard"),
    "limitlesstcg.com": ("Limitless", "choose Copy to Clipboard"),
    "pokemoncard.io": ("PokemonCard.io", "export the deck for Pokémon TCG Live"),
    "ygoprodeck.com": ("YGOPRODeck", "download the YDK file, or copy the YDKe link"),
    "duelingbook.com": ("Dueling Book", "choose Export Deck, which gives a YDK file"),
    "masterduelmeta.com": ("Master Duel Meta", "export the deck as a YDK file"),
    "hsreplay.net": ("HSReplay", "choose Copy Deck Code"),
    "hearthpwn.com": ("HearthPwn", "choose Copy Deck Code"),
    "dreamborn.ink": ("Dreamborn", "choose Export, and copy the list as text"),
    "inkdecks.com": ("inkDecks", "export the list as text"),
    "onepiecetopdecks.com": ("One Piece Top Decks", "copy the list for the simulator"),
    "swudb.com": ("SWUDB", "choose Export, then JSON"),
    "piltoverarchive.com": ("Piltover Archive", "choose Export, then Text"),
}
_SITE = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, _SITES))})/", re.IGNORECASE)


def link_advice(text: str) -> str:
    """Empty if the text holds no link."""
    if found := _SITE.search(text):
        name, steps = _SITES[found[1].lower()]
        return f"I cannot open links. On {name}, {steps}. Then paste or attach that here."
    return "I cannot open links. Use the site's Export button, then paste or attach the list." if "://" in text else ""
