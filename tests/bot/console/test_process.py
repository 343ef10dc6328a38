"""What only a real process shows: pipes, signals, terminals and imports."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.platforms import WINDOWS, unix_only

CHECKOUT = Path(__file__).parents[3]
PATIENCE = 60


@pytest.fixture
def start(data):
    started = []

    def start(*arguments, streams=PIPE, flags=(), **environment):
        process = subprocess.Popen(
            [sys.executable, *flags, "-m", "tests.bot.console.toys", *arguments],
            cwd=CHECKOUT,
            env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONUNBUFFERED": ""} | environment,
            stdin=streams,
            stdout=streams,
            stderr=subprocess.STDOUT if flags else streams,
            # A shell starts background jobs with Ctrl-C ignored.
            preexec_fn=None if WINDOWS else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()


def read_until(descriptor, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([descriptor], [], [], PATIENCE)[0], seen
        seen += (more := os.read(descriptor, 4096))
        assert more, seen


@unix_only
def test_answers_come_at_once_and_a_closed_pipe_ends_quietly(start):
    process = start("--json")
    os.write(process.stdin.fileno(), b"/toy echo a\n")
    read_until(process.stdout.fileno(), b'{"text": "a"}\n')
    process.stdout.close()
    os.write(process.stdin.fileno(), b"/toy echo b\n")
    assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")


@unix_only
def test_ctrl_c_ends_a_long_count_quietly(start):
    process = start("toy slow")
    read_until(process.stderr.fileno(), b"counting\n")
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=20), process.returncode) == ((b"", b""), 130)


def test_an_ascii_terminal(start):
    output, errors = start("toy echo “Pokémon” 灰", PYTHONIOENCODING="ascii").communicate(timeout=PATIENCE)
    assert (output.splitlines()[1], errors) == (b'"Pokemon" ?', b"")


@pytest.mark.parametrize(("command", "answer"), [("toy picture", "Picture"), ("/odds deck:60 copies:4", "39.95%")])
def test_text_is_printed_before_any_heavy_import(start, command, answer):
    output, _ = start(command, flags=["-X", "importtime"]).communicate(timeout=PATIENCE)
    before, _, after = output.decode(errors="replace").partition(answer)
    loaded = {line.rpartition("|")[2].strip() for line in before.splitlines()}
    assert not loaded & {"discord", "aiohttp", "matplotlib", "numpy", "sympy", "rich", "prompt_toolkit"}
    assert "matplotlib" in after.split()


@unix_only
def test_the_prompt(start, data):
    keyboard, terminal = os.openpty()
    process = start(streams=terminal)
    os.close(terminal)
    for shown, typed in [
        (b"deckodds>", b"/toy store burn\r"),
        (b"Ctrl-D):", b"4 Opt\r\r2 Shock\x04"),
        (b"'4 Opt\\n\\n2 Shock'", b"/toy slow\r"),
        (b"counting", None),
        (b"Stopped.", b"exit\r"),
    ]:
        read_until(keyboard, shown)
        if typed:
            os.write(keyboard, typed)
        else:
            process.send_signal(signal.SIGINT)
    assert process.wait(PATIENCE) == 0
    assert "/toy store burn" in (data / "history").read_text(encoding="utf-8")
    os.close(keyboard)
