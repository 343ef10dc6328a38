from pathlib import Path

import pytest

from bot.console.files import KEPT, read_file, save_file
from bot.errors import UserError
from bot.reply import File
from calc.limits import LIST_BYTES
from tests.platforms import unix_only


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("typed", ["a b.txt", '"a b.txt"', "'~/a b.txt'", "“./a b.txt”", r"~/a\ b.txt"])
def test_ways_to_write_a_path(typed):
    Path("a b.txt").write_bytes(b"4 Opt")
    assert read_file(typed) == File("a b.txt", b"4 Opt")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "needs a path"),
        ("~", "is a folder"),
        ("gone.txt", "no file gone.txt"),
        ("a\0", "null"),
        pytest.param("a" * 999, "long", marks=unix_only),
    ],
)
def test_bad_paths_name_the_cause(typed, cause):
    with pytest.raises(UserError, match=cause):
        read_file(typed)


def test_the_size_limit():
    Path("full").write_bytes(bytes(LIST_BYTES))
    Path("over").write_bytes(bytes(LIST_BYTES + 1))
    assert len(read_file("full").content) == LIST_BYTES
    with pytest.raises(UserError, match="1 MB"):
        read_file("over")


def test_saved_files_are_bounded_and_others_are_left_alone(tmp_path):
    Path("mine.png").touch()
    paths = [save_file(tmp_path, File("chart.png", b"%d" % n)) for n in range(KEPT + 5)]
    assert len(list(tmp_path.iterdir())) == KEPT + 1
    assert Path("mine.png").exists()
    assert paths[-1].read_bytes() == b"%d" % (KEPT + 4)
