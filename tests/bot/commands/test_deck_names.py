from tests.bot.commands.deck_helpers import said


async def test_a_deck_named_like_a_link_is_no_link_and_opens_by_the_name_that_is_shown(server):
    await said(server, "deck save", name="https://a.example/x", list="4 Opt")
    shown = (await said(server, "deck list")).splitlines()[1].split()[0]
    assert "://" not in shown
    assert "4 Opt" in await said(server, "deck show", name=shown)
