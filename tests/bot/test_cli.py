import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.scope import Caller, Scope
from bot.store import Store
from calc.model.deck import Card, Deck
from tests.platforms import unix_only

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DECKODDS_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("DECKODDS_CARD_DOWNLOADS", "off")
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    return tmp_path


@pytest.fixture
def starts(monkeypatch):
    """Records what would have been started."""
    calls = []
    monkeypatch.setattr("bot.cogs.run.run_bot", lambda settings, force_sync: calls.append((settings, force_sync)) or 0)
    monkeypatch.setattr("bot.console.run.run_console", lambda *_, **__: calls.append("console") or True)
    return calls


def test_help_and_version_touch_no_data(folder, capsys):
    assert main(["--help"]) == main(["--version"]) == 0
    output = capsys.readouterr().out
    assert "deckodds restore PATH" in output
    assert output.splitlines()[-1].startswith("deckodds 1.")
    assert not (folder / "data").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run"], "DISCORD_TOKEN"),
        (["--jsno"], "no option --jsno"),
        (["restore"], "required: path"),
    ],
)
def test_a_failed_start_is_one_line(arguments, cause, capsys):
    assert main(arguments) == 2
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n")) == ("", 1)
    assert cause in errors


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("-h", "usage: deckodds"),
        ("/ODDS deck:60 --help", "/odds: "),
        ("--help deck save", "/deck save: "),
        ("-h pool", "  /pool "),
        ("odds --version", "deckodds 1."),
    ],
)
def test_help_is_for_what_is_named(line, start, capsys):
    assert main(line.split()) == 0
    assert capsys.readouterr().out.startswith(start)


def test_an_unusable_data_folder_is_one_line(folder, capsys):
    (folder / "data").touch()
    assert main(["help"]) == 2
    assert capsys.readouterr().err.count("\n") == 1


def test_run_passes_sync_on(starts):
    assert main(["run", "--sync"]) == main(["run"]) == 0
    assert [force_sync for _, force_sync in starts] == [True, False]


def test_the_script_starts_the_bot_only_with_a_token_and_no_arguments(folder, starts, monkeypatch):
    checkout = folder / "checkout"
    checkout.mkdir()
    monkeypatch.delenv("DECKODDS_DATA")
    main([], checkout=str(checkout))
    (checkout / ".env").write_text("DISCORD_TOKEN=hush\nDECKODDS_DATA=kept")
    main(["--json"], checkout=str(checkout))
    main([], checkout=str(checkout))
    *others, (settings, _) = starts
    assert others == ["console", "console"]
    assert (settings.token, settings.data, Path.cwd()) == ("hush", checkout / "kept", folder)


def test_cards_update_reports_that_downloads_are_off(capsys):
    assert main(["cards", "update", "Magic"]) == 1
    assert "DECKODDS_CARD_DOWNLOADS" in capsys.readouterr().err


def test_cards_update_is_given_the_saved_pokemon_decks(folder, monkeypatch):
    pokemon, magic = Deck((Card("Iono", 4),), game="pokemon"), Deck((Card("Opt", 4),), game="magic")

    async def save():
        store = await Store.open(folder / "data")
        await store.decks.save(Caller(Scope("server", 1)), "a", lambda _: pokemon)
        await store.decks.save(Caller(Scope("server", 1)), "b", lambda _: magic)
        await store.close()

    asyncio.run(save())
    given = []
    monkeypatch.setattr("bot.cards.cli.run", lambda _, *rest: given.extend(rest) or 0)
    assert main(["cards", "update", "pokemon", "--file", "~/sets.json"]) == 0
    assert given == ["pokemon", Path.home() / "sets.json", [pokemon]]


def test_backup_and_restore(folder, capsys):
    main(["cards", "update"])
    assert main(["backup", "copy.db"]) == 0
    assert (folder / "copy.db").read_bytes().startswith(b"SQLite")
    assert main(["restore", "copy.db"]) == 0
    assert "before-restore" in capsys.readouterr().out
    assert main(["restore", "gone.db"]) == 2
    assert "gone.db" in capsys.readouterr().err


@unix_only
def test_a_backup_goes_where_its_path_says(folder):
    main(["cards", "update"])
    assert main(["backup", "new/"]) == main(["backup", "~old.db"]) == 0
    assert len(list((folder / "new").glob("deckodds-*.sqlite3"))) == 1
    assert (folder / "~old.db").is_file()


def test_workers_import_the_program_cheaply():
    probe = "import sys, bot.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], cwd=CHECKOUT, text=True).split()
    assert not {"asyncio", "dotenv", "calc", "bot.commands"} & set(loaded)


@unix_only
def test_the_script_installs_only_when_the_pins_change_and_keeps_the_streams_clean(folder):
    checkout = folder / "my checkout"
    shutil.copytree(CHECKOUT / "scripts", checkout / "scripts")
    (checkout / "pyproject.toml").touch()
    python = checkout / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    # As pip it swallows its input and chatters; as deckodds it shows its folder and input.
    python.write_text("#!/bin/sh\ncase $1 in -m) cat >/dev/null; echo installing;; -P) pwd -P; cat;; esac\n")
    python.chmod(0o755)
    for pins, installs in [("a==1", True), ("a==1", False), ("a==2", True), ("a==1", True)]:
        (checkout / "constraints.txt").write_text(pins)
        done = subprocess.run([checkout / "scripts/run"], input="/help", text=True, capture_output=True, check=True)
        assert (done.stdout, "installing" in done.stderr) == (f"{folder}\n/help", installs)
