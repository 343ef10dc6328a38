"""The real `deckodds run` process, from logging in to SIGTERM, and again on the same data."""

from bot.commands.call_text import read_call
from bot.commands.registry import COMMANDS
from tests.standin.process import connected
from tests.standin.server import eventually, serving

DECK = "4 Lightning Bolt\n24 Mountain\n32 Goblin Guide"
TOUR = """/deck save name:burn list:4 Bolt, 24 Mountain size:60
/report deck:burn
/tune deck:burn
/odds deck:burn card:Bolt
/combo Bolt and 2+ lands deck:burn
/turns Bolt deck:burn save:bolts
/mulligan A=8 and 3+ lands=24 turn:3
/solve A=? target:50
/simulate A=4 deals:1000 seed:1
/deal deck:burn seed:1
/mana sources cost:R
/mana curve deck:burn
/deck tag name:burn tag:removal cards:Bolt
/deck edit name:burn changes:+1 Opt, -1 Bolt
/deck compare name:burn
/deck goal name:burn goal:fast query:Bolt and land
/deck effect name:burn cards:Opt does:draw 1
/deck list
/deck show name:burn
/deck export
/deck history name:burn
/table show name:bolts
/table list
/table delete name:bolts
/deck rename name:burn to:red
/deck delete name:red
/deck restore name:red
/pool start game:scrabble
/pool draw cards:Q, U
/pool return cards:Q
/pool undo
/pool set hidden:7
/pool show
/pool end
/settings game:magic
/help
/storage
/forget""".splitlines()
# These would take away what the next button or command needs.
UNDOING = {"Undo", "End it"}


async def test_a_group_asks_saves_and_finds_it_all_after_a_restart(tmp_path):
    async with serving(servers=(1, 2)) as standin:
        async with connected(standin, tmp_path) as bot:
            assert standin.syncs == 1
            assert "https://discord.com/oauth2/authorize" in bot.log
            assert "integration_type=1" in bot.log

            odds = await standin.ask("odds", {"deck": "60", "copies": 4, "seen": 7})
            assert "38962/97527" in odds.text
            assert "39.95%" in odds.text
            assert not odds.private
            combo = await standin.ask("combo", {"query": "A=1 B=1 seen:10"})
            assert "3/118" in combo.text
            assert not combo.private

            assert not (await standin.ask("deck save", {"name": "burn", "list": DECK})).private
            table = await standin.ask("turns", {"query": "Lightning Bolt", "deck": "burn", "save": "bolts"})
            assert "39.95%" in table.text
            await eventually(lambda: "chart.png" in odds.files, "the chart")
            assert await bot.stop() == 0
            assert "Traceback" not in bot.log

        async with connected(standin, tmp_path) as bot:
            assert standin.syncs == 1
            assert "Lightning Bolt" in (await standin.ask("deck show", {"name": "burn"})).text
            assert "39.95%" in (await standin.ask("table show", {"name": "bolts"})).text
            working = await (await standin.press(odds.message, "Working")).answered()
            assert "39.95%" in working.text

            for command, name in (("deck show", "burn"), ("table show", "bolts")):
                missing = await standin.ask(command, {"name": name}, server=2)
                assert missing.private
                assert "That did not work" in missing.text
                assert "Lightning Bolt" not in missing.text
            assert await bot.stop() == 0
            assert "Traceback" not in bot.log
    assert standin.violations == []


async def test_from_a_paste_to_a_report_to_an_applied_swap(tmp_path):
    pasted = "// game: yugioh\n2 Scout\n3 Ranger\n2 Pot #effect=once, draw 2\n33 Filler"
    async with serving() as standin, connected(standin, tmp_path) as bot:

        async def after(asking):
            return await (await asking).answered()

        saved = await after(standin.submit(await standin.ask("deck save", {"name": "knights"}), pasted))
        asking = await after(standin.press(saved.message, saved.labels[0]))
        assert "Which cards are your starters?" in asking.text
        tagged = await after(standin.pick(asking.message, ["Scout", "Ranger"]))

        report = await after(standin.press(tagged.message, "Report"))
        await eventually(lambda: "Effects played" in report.text, "the played figures")
        await eventually(lambda: "image" in report.message["embeds"][0], "the picture")
        assert "49% of your five-card hands are dealt no starter" in report.text
        swaps = await after(standin.press(report.message, "Best change"))
        assert "Add Scout, cut Filler" in swaps.text
        assert "version 3" in (await after(standin.press(swaps.message, "Apply 1"))).text

        assert "3 Scout" in (await standin.ask("deck show", {"name": "knights"})).text
        assert "42% of your five-card hands" in (await standin.ask("report", {"deck": "knights"})).text
        assert "Traceback" not in bot.log
    assert standin.violations == []


async def test_old_buttons_keep_to_what_they_were_about(tmp_path):
    async with serving() as standin:
        async with connected(standin, tmp_path):
            await standin.ask("deck save", {"name": "burn", "list": DECK})
            edit = await standin.ask("deck edit", {"name": "burn", "changes": "+1 Opt, -1 Mountain"})
            odds = await standin.ask("odds", {"deck": "burn", "card": "Lightning Bolt", "private": True})
            await eventually(lambda: "chart.png" in odds.files, "the chart")
            await standin.ask("deck rename", {"name": "burn", "to": "red"})
            for bolts in (20, 30):
                await standin.ask("deck save", {"name": "burn", "list": f"{bolts} Lightning Bolt", "size": 60})

        async with connected(standin, tmp_path) as bot:
            assert "red has changed again" in (await (await standin.press(edit.message, "Undo")).answered()).text
            assert "30 Lightning Bolt" in (await standin.ask("deck show", {"name": "burn"})).text
            assert "39.95%" in (await (await standin.press(odds.message, "Working")).answered()).text
            shared = await (await standin.press(odds.message, "Share")).answered()
            assert (shared.private, shared.text, shared.files) == (False, odds.text, odds.files)

            # The ids that the first release gave these buttons.
            ids = {"Working": '1:0:p:0:["working",{"query":"A=4"}]', "Share": '1:3:s:0:["odds",{"copies":8}]'}
            buttons = [{"type": 2, "style": 2, "label": label, "custom_id": ids[label]} for label in ids]
            released = odds.message | {"components": [{"type": 1, "components": buttons}]}
            for label in ids:
                assert "39.95%" in (await (await standin.press(released, label)).answered()).text
            assert "Traceback" not in bot.log
    assert standin.violations == []


async def test_every_command_and_button_works_with_real_workers(tmp_path):
    """Each job, result and error has to cross to another process, which no other test of a command asks of it."""
    async with serving() as standin, connected(standin, tmp_path) as bot:
        for place in ({"server": None}, {"server": 99, "installed": False, "person": 2}):
            box = await (await standin.choose("Save as deck", DECK, **place)).answered()
            saved = await (await standin.submit(box, "mine", **place)).answered()
            assert "Saved mine: 60 cards" in saved.text
        assert "Saved mine" in (await standin.ask("deck save", {"name": "mine", "file": DECK.encode()})).text
        assert "^^^^" in (await standin.ask("combo", {"query": "Nope", "deck": "mine"})).text

        pressed = set()
        for line in TOUR:
            call = read_call(line, COMMANDS)
            kinds = {option.name: option.kind for option in COMMANDS[call.command].options}
            options = {key: int(value) if kinds[key] == "integer" else value for key, value in call.options.items()}
            asked = await standin.ask(call.command, options, manager=True)
            assert "That did not work" not in asked.text, line
            message = asked.message
            for label in [label for label in asked.labels if label not in pressed | UNDOING]:
                pressed.add(label)
                result = await (await standin.press(message, label, manager=True)).answered()
                if result.box:
                    result = await (await standin.submit(result, "E", manager=True)).answered()
                assert "That did not work" not in result.text, (line, label)
        assert await bot.stop() == 0
    assert {read_call(line, COMMANDS).command for line in TOUR} == {
        name for name, command in COMMANDS.items() if not command.hidden
    }
    assert "Traceback" not in bot.log
    assert standin.violations == []
