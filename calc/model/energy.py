"""Pokémon's basic Energy cards, each of which lists write in several ways."""

import re

_TYPES = ("Grass", "Fire", "Water", "Lightning", "Psychic", "Fighting", "Darkness", "Metal", "Fairy")
_SYMBOLS = dict(zip(_TYPES, "GRWLPFDMY", strict=True))
_NAME = re.compile(r"(?:basic )?[{\[]?(\w+)[}\]]? energy", re.IGNORECASE)


def energy_spellings(name: str) -> tuple[str, ...]:
    """All the names of a basic Energy, given one of them; none for any other card."""
    written = found[1].capitalize() if (found := _NAME.fullmatch(name)) else ""
    for kind, symbol in _SYMBOLS.items():
        if written in (kind, symbol):
            return f"{kind} Energy", f"Basic {kind} Energy", f"Basic {{{symbol}}} Energy", f"{{{symbol}}} Energy"
    return ()
