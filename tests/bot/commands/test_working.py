from tests.bot.conftest import text_of


async def working(server, command, **options):
    answer = await server.slash(command, **options)
    return (await server.player.click(answer.response.message, label="Working")).response


async def test_odds_shows_its_formula_and_the_errors_of_the_shortcuts(server):
    reply = await working(server, "odds")
    text = text_of(reply.message)
    assert reply.ephemeral
    for expected in ("39.95%", "1 - C(56,7)/C(60,7)", "38962/97527", "46.67%  +6.72", "38.30%  -1.65"):
        assert expected in text
    assert "n·K/N is too high" in text
    assert "Binomial is too low" in text


async def test_the_product_can_be_too_high_or_too_low(server):
    assert "Product is too high" in text_of((await working(server, "combo", query="A=1 B=1 seen:10")).message)
    assert "Product is too low" in text_of((await working(server, "combo", query="A=4 and no B=4")).message)


async def test_the_hand_and_turn_come_along(server):
    reply = await working(server, "combo", query="3+ lands=24", turn=3, hand="2 lands, 5 other")
    assert "1 - C(31,2)/C(53,2)" in text_of(reply.message)


async def test_a_shortcut_may_pass_certainty(server):
    assert "280.00%" in text_of((await working(server, "odds", copies=24)).message)


async def test_without_a_formula_it_says_what_was_counted(server):
    text = text_of((await working(server, "combo", query="total hcp>=15", game="bridge")).message)
    assert "too many terms" in text
    assert "5 kinds" in text
    assert "4 × hcp==4" in text
    assert "Of the 635,013,559,600 ways to deal the cards, 90,061,634,944 succeed." in text
