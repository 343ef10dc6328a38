"""The real `deckodds run` process, from logging in to SIGTERM, and again on the same data."""

from tests.standin.process import connected
from tests.standin.server import eventually, serving

DECK = "4 Lightning Bolt\n24 Mountain\n32 Goblin Guide"


async def test_a_group_asks_saves_and_finds_it_all_after_a_restart(tmp_path):
    async with serving(servers=(1, 2)) as standin:
        async with connected(standin, tmp_path) as bot:
            assert standin.syncs == 1
            assert "https://discord.com/oauth2/authorize" in bot.log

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
