"""The console's examples, by the values of the options in parts/console.html."""

EXAMPLES = {
    "watch": """\
for step in range(5):
    board.advance(30)
    print(board.generation, board.population)
board""",
    "array": """\
y, x = np.ogrid[-20:21, -20:21]
ring = abs(np.hypot(x, y) - 18) < 1
board = playlife.load(ring)
board""",
    "random": """\
noise = np.random.random((40, 40)) < 0.35
board.set_array(noise, x=-20, y=-20)
board""",
    "soups": """\
def lifespan(soup):
    u, counts = playlife.load(soup), []
    while counts[-3:] != [u.population] * 3 and u.generation < 20000:
        counts.append(u.population)
        u.advance(60)
    return u.generation

soups = np.random.default_rng().random((1000, 6, 6)) < 0.5
board = playlife.load(max(soups, key=lifespan))
playlife.identify(board).generation""",
    "census": """\
board = playlife.load(playlife.lexicon.get("R-pentomino").rle)
board.advance(1103)
playlife.census(board)""",
}
