import os
import re
from dataclasses import fields
from pathlib import Path

import pytest

from bot.errors import StartError
from bot.settings import load_settings
from tests.platforms import unix_only

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DECKODDS_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    return tmp_path / ".env"


def test_a_copy_of_the_example_changes_nothing(env_file):
    defaults = load_settings()
    env_file.write_bytes(EXAMPLE.read_bytes())
    assert load_settings() == defaults


def test_the_example_names_every_setting(env_file):
    defaults = load_settings()
    names = re.findall(r"^#?([A-Z_]+)=", EXAMPLE.read_text(encoding="utf-8"), re.MULTILINE)
    env_file.write_text("".join(f"{name}=off\n" for name in names))
    changed = load_settings()
    assert [f.name for f in fields(changed) if getattr(changed, f.name) == getattr(defaults, f.name)] == []
    assert len(changed.service_urls) == 7


def test_a_file_from_notepad_is_read_and_the_token_stays_out_of_logs(env_file):
    env_file.write_bytes(b'\xef\xbb\xbfDISCORD_TOKEN = "hush"\r\nDECKODDS_DATA=~/odds\r\n')
    settings = load_settings()
    assert (settings.token, settings.data) == ("hush", Path.home() / "odds")
    assert "hush" not in repr(settings)


def test_the_environment_wins_even_when_empty(env_file, monkeypatch):
    env_file.write_text("DISCORD_TOKEN=hush")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert load_settings().token == ""


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"DECKODDS_CARD_DOWNLOADS=maybe", "on or off"),
        (b"\xff\xfe", "UTF-8"),
        pytest.param(b"DECKODDS_DATA=~odds", "full path", marks=unix_only),
    ],
)
def test_bad_settings_say_what_to_do(env_file, content, advice):
    env_file.write_bytes(content)
    with pytest.raises(StartError, match=advice):
        load_settings()
