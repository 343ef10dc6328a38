"""The host's settings, from the environment or a `.env` file. `.env.example` explains each."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.errors import StartError

_SWITCHES = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)


@dataclass(frozen=True)
class Settings:
    data: Path
    token: str = field(default="", repr=False)
    card_downloads: bool = True
    # Card services' addresses that replace the public ones, by lower-case service name.
    service_urls: Mapping[str, str] = field(default_factory=dict)
    privacy_url: str = ""


def load_settings(checkout: str | None = None) -> Settings:
    """The environment wins, even with an empty value, over `.env` in the checkout or else in the working folder."""
    folder = Path(checkout) if checkout and Path(checkout, ".env").exists() else Path()
    try:
        from_file = dotenv_values(folder / ".env", encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise StartError(f"Cannot read .env ({error}). Save it as UTF-8 text.") from error
    values = {name: (value or "").strip() for name, value in {**from_file, **os.environ}.items()}
    downloads = values.get("DECKODDS_CARD_DOWNLOADS") or "on"
    if downloads.lower() not in _SWITCHES:
        raise StartError(f"DECKODDS_CARD_DOWNLOADS is “{downloads}”. Set it to on or off.")
    data = _data_folder(values.get("DECKODDS_DATA"))
    return Settings(
        # A relative folder in that file must be the same one from wherever the program is started.
        data=data if "DECKODDS_DATA" in os.environ else folder / data,
        token=values.get("DISCORD_TOKEN", ""),
        card_downloads=_SWITCHES[downloads.lower()],
        service_urls={
            service: url
            for service in ("scryfall", "tcgdex", "ygoprodeck", "hearthstonejson", "lorcanajson", "optcgapi", "swudb")
            if (url := values.get(f"DECKODDS_{service.upper()}_URL"))
        },
        privacy_url=values.get("DECKODDS_PRIVACY_URL", ""),
    )


def _data_folder(setting: str | None) -> Path:
    try:
        return Path(setting).expanduser() if setting else user_data_path("deckodds", appauthor=False)
    except RuntimeError as error:
        raise StartError("Cannot find the home folder for the data. Set DECKODDS_DATA to a full path.") from error
