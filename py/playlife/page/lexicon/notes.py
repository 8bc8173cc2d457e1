"""Our own few sentences on the best-known Lexicon entries."""

from playlife.page.shell.dom import text


def note(slug: str) -> str:
    """Empty if the entry has none."""
    return notes().get(slug, "")


def notes() -> dict[str, str]:
    return {
        "block": text(
            "Four cells in a square, and the commonest still life. Each cell has three live neighbours, "
            "so all survive, and no empty cell has enough to be born."
        ),
        "beehive": text(
            "A ring of six cells, and the commonest still life after the block. Beehives often appear "
            "four at a time, as a honey farm."
        ),
        "loaf": text(
            "A still life of seven cells, like a beehive with one side pushed out. Run a random board and"
            " you will usually find a few."
        ),
        "boat": text(
            "The only still life with five cells. It is a tub with one corner filled in. Fill the "
            "opposite corner too and you have a ship."
        ),
        "tub": text(
            "Four cells round an empty middle. With the block, it is one of the two smallest still lifes."
            " The middle stays empty because four neighbours are one too many for a birth."
        ),
        "ship": text(
            "A still life of six cells. Despite its name it goes nowhere: the patterns that travel are "
            "called spaceships."
        ),
        "pond": text(
            "Eight cells in a ring round a square of empty ones. Each has exactly two live neighbours, so"
            " nothing changes."
        ),
        "barge": text(
            "A tub stretched along its diagonal. Add two cells at a time and it stays a still life at any"
            " length."
        ),
        "snake": text(
            "A still life of six cells that is only two rows high. It is small, yet it seldom arises by "
            "chance."
        ),
        "eater1": text(
            "A hook of seven cells that can swallow a glider and be whole again a few generations later. "
            "Builders use it to remove gliders that they do not want. Try putting one in the stream of a "
            "gun."
        ),
        "honey-farm": text(
            "Four beehives round an empty middle. Many small patterns end this way, a straight row of "
            "seven cells among them."
        ),
        "blinker": text(
            "Three cells in a row, and the smallest oscillator. The two ends die of loneliness while two "
            "cells are born beside the middle, so the row seems to turn."
        ),
        "toad": text(
            "Two rows of three cells, one shifted along by a cell. It puffs open and snaps shut every two"
            " generations."
        ),
        "beacon": text(
            "Two blocks that meet at a corner. The two inner cells die of crowding, which makes room for "
            "them to be born again."
        ),
        "clock": text(
            "Six cells that seem to tick back and forth round their middle. It is as small as the toad, "
            "but much rarer on a random board."
        ),
        "traffic-light": text(
            "Four blinkers that switch between a cross and a ring. It is what four cells in a T grow "
            "into, so you will see it often."
        ),
        "pulsar": text(
            "A large, symmetrical oscillator of period 3. For its size it arises surprisingly often, "
            "because very small patterns grow into it."
        ),
        "pentadecathlon": text(
            "An oscillator that takes 15 generations to repeat, as its name hints. You can make one by "
            "drawing ten cells in a straight row."
        ),
        "figure-8": text(
            "Two squares of nine cells that meet at a corner. It looks like an 8 and also has period 8."
        ),
        "koks-galaxy": text(
            "Four arms that curl in and spread out again every eight generations. Each phase looks the "
            "same after a quarter turn."
        ),
        "tumbler": text(
            "Two mirrored halves that turn upside down in seven generations. Seven more bring them back, "
            "so its period is 14."
        ),
        "octagon-ii": text(
            "A ring of 16 cells that breathes in and out. It repeats every five generations and keeps the"
            " full symmetry of a square throughout."
        ),
        "fumarole": text(
            "An oscillator of period 5, named after a volcano's vent. The sparks that it puffs out are "
            "useful in larger machines."
        ),
        "mold": text(
            "A loaf with a small flickering patch beside it. It has just 12 cells in this phase, and "
            "repeats every four generations."
        ),
        "pinwheel": text(
            "A few cells turn inside a fixed frame, a quarter turn each generation. The four blocks "
            "outside keep the frame steady."
        ),
        "phoenix": text(
            "Every one of its live cells dies in every generation. The pattern lives on because just as "
            "many are born, and it repeats after two."
        ),
        "queen-bee-shuttle": text(
            "The queen bee flies to and fro, and leaves a beehive at each turn. The objects at the ends "
            "clear it away before she returns. Two queen bees together drive the Gosper glider gun."
        ),
        "twin-bees-shuttle": text(
            "Two B-heptominoes fly side by side, turn round and fly back, in 46 generations. Blocks tidy "
            "up what they leave at each end."
        ),
        "glider": text(
            "Five cells that crawl one cell diagonally every four generations. It is the smallest "
            "spaceship, and often flies out of random boards. Machines built in Life use gliders to carry"
            " signals."
        ),
        "lwss": text(
            "The lightweight spaceship is the smallest that flies along a row or column. It covers two "
            "cells in four generations, which no spaceship in Life can beat."
        ),
        "mwss": text(
            "The middleweight spaceship is one cell longer than the lightweight, and just as fast. It "
            "throws off a one-cell spark as it flies."
        ),
        "hwss": text(
            "The heavyweight is the longest of the three simple spaceships. Stretch it by one more cell "
            "and it breaks up, unless other spaceships escort it."
        ),
        "copperhead": text(
            "A slow spaceship that takes ten generations to move one cell. It is small, yet nobody found "
            "it until 2016."
        ),
        "loafer": text(
            "A spaceship of 20 cells that seems to push a loaf ahead of it. It is in no hurry: one cell "
            "takes it seven generations."
        ),
        "weekender": text(
            "A spaceship that moves two cells in seven generations. It was found by a computer search in 2000."
        ),
        "dart": text(
            "A spaceship shaped like an arrowhead. It moves one cell every three generations, and was "
            "found by a computer search."
        ),
        "spider": text(
            "A wide, flat spaceship that moves one cell every five generations. Play it slowly to watch "
            "its legs work."
        ),
        "sir-robin": text(
            "A spaceship that moves like a knight in chess: two cells one way and one to the side, every "
            "six generations. Found in 2018, it was the first to do so without being assembled from "
            "smaller machines."
        ),
        "canada-goose": text(
            "A glider that tows a much larger body. The whole bird flies diagonally at the glider's own "
            "speed."
        ),
        "schick-engine": text(
            "Two lightweight spaceships with a flickering tail between them. The tail dies away cleanly, "
            "but other spaceships can stir it into leaving debris or gliders."
        ),
        "2-engine-cordership": text(
            "Two switch engines that clear up each other's debris, and so make a spaceship. It moves "
            "eight cells diagonally in 96 generations."
        ),
        "gosper-glider-gun": text(
            "Two queen bees meet between two blocks and make a glider every 30 generations. Found in "
            "1970, it was the first proof that a pattern in Life can grow for ever."
        ),
        "simkin-glider-gun": text(
            "Herschels pass back and forth among a few blocks, repeating every 120 generations and giving"
            " off gliders. It is about as small as Gosper's gun, yet it was found 45 years later."
        ),
        "new-gun": text(
            "A gun made from twin bees shuttles, which fires a glider every 46 generations. It was new in"
            " 1971, and the name has stuck."
        ),
        "puffer-train": text(
            "Two lightweight spaceships escort an unstable engine, which pours out smoke. Zoom out and "
            "run it fast to see the trail settle."
        ),
        "space-rake": text(
            "A convoy that flies in a straight line and releases a glider every 20 generations. Zoom out "
            "to see the row of gliders that it lays."
        ),
        "switch-engine": text(
            "Eight cells that reappear further along a diagonal, mirrored, every 48 generations. Alone, "
            "it is finally wrecked by its own debris. With the right company it runs for ever."
        ),
        "spacefiller": text(
            "Its four corners race outwards and leave stripes between them. The population grows with the"
            " area, and passes 100 million by generation 20,000."
        ),
        "infinite-growth": text(
            "Just ten cells, and they never stop growing. Out of the early chaos comes a switch engine "
            "that travels away, laying blocks behind it."
        ),
        "r-pentomino": text(
            "Five cells that churn for 1,103 generations. By then there are 116, among them six gliders "
            "flying away. Every other shape of five joined cells settles quickly."
        ),
        "acorn": text("Seven cells that take 5,206 generations to settle. They grow into 633."),
        "diehard": text(
            "Seven cells that struggle on and then vanish without trace. The board is empty at generation"
            " 130."
        ),
        "rabbits": text(
            "Nine cells that multiply for more than 17,000 generations. When they finally settle, there "
            "are 1,744."
        ),
        "b-heptomino": text(
            "A shape of seven cells that turns up in many reactions, and lunges forwards before it breaks"
            " up. Tamed, it drives the twin bees shuttle and the puffer train."
        ),
        "pi-heptomino": text(
            "Seven cells in the shape of an arch, like the Greek letter π. They bloom symmetrically and "
            "settle into 55 cells."
        ),
        "herschel": text(
            "Seven restless cells that soon throw off a glider. Still lifes in the right places can pass "
            "a Herschel from one spot to the next, which is how many of Life's circuits work."
        ),
        "thunderbird": text(
            "A row and a column of three cells, set like a T with a gap. It stays symmetrical all its "
            "long life, and ends as 46 cells."
        ),
        "t-tetromino": text(
            "Four cells in a T. Step through it slowly: within ten generations it has become the four "
            "blinkers of a traffic light."
        ),
        "snark": text(
            "A reflector made only of still lifes, which turns a glider through a right angle. Nothing in"
            " it oscillates, so it need not be timed to the glider's arrival."
        ),
        "garden-of-eden": text(
            "No pattern at all turns into this one, so it can only ever be a beginning. Its future is "
            "nothing special: what is remarkable is that it has no past."
        ),
    }
