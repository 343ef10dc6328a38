import json
import sys
from pathlib import Path

import pytest

from bot.console.session import LINE_LENGTH


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("line", ["--json /toy echo -2 Opt", "toy --json echo -2 Opt", "TOY echo text:-2 Opt --json"])
def test_one_command_as_json(deckodds, line):
    assert deckodds(*line.split()) == (0, '{"text": "-2 Opt"}\n', "")


@pytest.mark.parametrize("text", ["-h", "a -haste", "a -- b", "a --js", "a --sync run"])
def test_dashes_inside_a_command_are_its_own(deckodds, text):
    assert objects(deckodds("--json", "toy", "echo", *text.split())[1]) == [{"text": text}]


def test_every_line_gets_one_object(deckodds):
    lines = [
        b"\xef\xbb\xbf/toy echo a\r",
        b"",
        b"/nonsense",
        b"/toy fraction",
        b"/toy echo " + b"x" * 5 * LINE_LENGTH,
        b"/toy echo b\xff\x0c\rc\xe2\x80\xa8d",
        b"/toy echo last",
    ]
    status, output, _ = deckodds("--json", typed=b"\n".join(lines))
    replies = objects(output)
    assert status == 1
    assert [reply.get("text") for reply in replies] == ["a", None, None, None, None, "b\ufffd\x0c\rc\u2028d", "last"]
    assert all(reply["error"] for reply in replies[1:5])


def test_a_batch_from_powershell(deckodds):
    status, output, _ = deckodds("--json", typed="/toy echo é\r\n/toy echo b\r\n".encode("utf-16"))
    assert (status, objects(output)) == (0, [{"text": "é"}, {"text": "b"}])


def test_bad_bytes_in_arguments_become_valid_text(deckodds):
    assert objects(deckodds("--json", "toy echo a\udcff")[1]) == [{"text": "a\ufffd"}]


def test_a_text_batch_skips_blank_lines_and_goes_on_after_errors(deckodds):
    assert deckodds(typed=b"\n/toy echo a\n \n")[0] == 0
    status, output, errors = deckodds(typed=b"/nonsense\n/toy echo after\n")
    assert status == 1
    assert "after  4" in output
    assert "no command /nonsense" in errors


def test_control_characters_never_reach_the_terminal(deckodds):
    assert deckodds("toy echo a\x1b[2J\x9b\x07\u202eb")[1] == "Echo\na[2Jb\n\nCard   N\na[2Jb  4\n"


def test_buttons_charts_and_files(deckodds, data):
    *text, file, chart = deckodds("toy picture")[1].splitlines()
    assert text == ["Picture", "", "Again: /toy echo text:again"]
    file, chart = Path(file.removeprefix("File saved: ")), Path(chart.removeprefix("Chart saved: "))
    assert (file.parent, file.read_bytes()) == (data / "exports", b"4 Opt")
    assert chart.read_bytes().startswith(b"\x89PNG")


def test_json_draws_no_chart(deckodds, data, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "bot.charts.draw", None)
    assert deckodds("--json", "toy picture") == (0, "{}\n", "")
    assert not caplog.records


def test_a_chart_that_cannot_be_saved_leaves_the_answer(deckodds, data):
    data.mkdir()
    (data / "charts").touch()
    status, output, errors = deckodds("toy picture")
    assert status == 0
    assert output.startswith("Picture")
    assert errors.startswith("Chart not saved")


def test_a_form_without_a_terminal_names_the_option(deckodds):
    status, output, _ = deckodds("--json", "toy store burn")
    assert status == 1
    assert "add list:… or file:PATH to /toy store name:burn" in objects(output)[0]["error"]


def test_a_file_option_takes_a_relative_path(deckodds):
    Path("mono red.txt").write_text("4 Opt")
    assert objects(deckodds("--json", "toy store file:mono red.txt name:a")[1]) == [{"text": "4 Opt"}]
