"""The console's examples, by slug. console.py has their titles."""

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
def lifespan(soup):  # roughly: until its population repeats
    u, counts = playlife.load(soup), [-1]
    while len(counts) < 200 and counts[-3:] != [counts[-1]] * 3:
        u.advance(120)
        counts.append(u.population)
    return u.generation

soups = np.random.default_rng().random((1000, 6, 6)) < 0.5
board = playlife.load(max(soups, key=lifespan))
print("Settles at generation", playlife.identify(board).generation)""",
    "census": """\
board = playlife.read("R-pentomino").after(1103)
playlife.census(board)""",
    "gate": """\
gun = playlife.read("Gosper glider gun")
gate = gun | gun.flip("x").at(45, 1)
eater = playlife.read("2o$obo$2bo$2b2o!").at(24, 10)
board = (gate | eater).after(300)
board""",
}
