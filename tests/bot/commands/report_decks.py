"""Made-up decks, marked by hand, that between them fill every row of every plan."""

COMMANDER = """// game: commander
15 Island
15 Swamp
6 Fen #land #U #B #tapped
9 Signet #ramp #mana_cost=2 #effect=tap for U/B
10 Study #draw #mana_cost=1UU #effect=look 3 take 1 creature
8 Doom #removal #mana_cost=1B
20 Knight #creature #mana_cost=2B
16 Giant #creature #mana_cost=4U

Commander:
1 Baron, of the Fen #mana_cost=2UB"""
MAGIC = """// game: magic
12 Mountain
10 Forest
2 Awakening #mdfc #G #mana_cost=4G
4 Bolt #removal #mana_cost=R
4 Elf #ramp #mana_cost=G
4 Muse #draw #mana_cost=1RR
24 Bear #mana_cost=1G"""
POKEMON = """// game: pokemon
4 Pup #basics
6 Owl #basics
1 Wolf
1 Map
8 Professor #supporter
12 Spark #energy
28 Filler"""
YUGIOH = """// game: yugioh
6 Scout #starter
3 Alder #extender
3 Birch #extender
2 Pot #effect=once, draw 2
9 Veil #handtrap
2 Anvil #brick
15 Filler"""
LORCANA = """// game: lorcana
8 Mouse #cost=1
12 Duck #cost=2
16 Bear #cost=3
12 Whale #cost=4
12 Dragon #cost=7 #uninkable"""
ONE_PIECE = """// game: onepiece
4 Lookout #cost=1 #effect=look 5 take 1 crew
14 Cook #cost=3 #crew #counter
12 Sniper #cost=5 #trigger
20 Admiral #cost=7"""
DECKS = {"commander": COMMANDER, "magic": MAGIC, "pokemon": POKEMON, "yugioh": YUGIOH}
DECKS |= {"lorcana": LORCANA, "onepiece": ONE_PIECE}
