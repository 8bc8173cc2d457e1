"""Tierra on the canvas. A step is one instruction."""

import time
from typing import Any, ClassVar

from playlife.board.channel import Message
from playlife.board.labs import tierra_picture
from playlife.board.labs.easel import Easel
from playlife.board.labs.exhibit import Exhibit, Host, Settings, Touch
from playlife.board.labs.settings import completed
from playlife.errors import PatternError
from playlife.excerpt import excerpt
from playlife.labs import tierra
from playlife.labs.tierra import ANCESTOR, PARASITE, SMALLEST, Creature, Genotype, Soup, assemble, disassemble
from playlife.labs.tierra.genomes import changes, size_and_label
from playlife.labs.tierra.layout import CELLS
from playlife.messages.labs import FLAT_OUT

_BURST = 50_000  # Instructions between looks at the clock.
_COPIES = 10  # A lone newcomer usually dies by chance.
_COMMONEST = 6
_NEAREST_ANCESTORS = 30
_MOST_SAMPLES = 64
_SIZE_BANDS = (range(40), range(40, 60), range(60, 80), range(80, 81), range(81, CELLS))
_KNOWN = {"ancestor": ANCESTOR, "parasite": PARASITE, "smallest": SMALLEST}
_LIVE = ("cosmic_ray", "copy_error", "flaw", "exact_only")


class Tierra(Exhibit):
    DEFAULTS: ClassVar[Settings] = {
        "seed": 3,
        "start": "ancestor",
        **{name: getattr(tierra.Settings(), name) for name in _LIVE},
        "size_power": 0.0,
    }
    SPEEDS = (10_000, 100_000, 300_000, 1_000_000, 3_000_000, 10_000_000, FLAT_OUT)
    SPEED = 3_000_000
    STEP = 10_000
    PLAYS_AT_ONCE = True

    def __init__(self, settings: Settings, host: Host) -> None:
        super().__init__(settings, host)
        if settings["start"] not in ("ancestor", "pairs"):
            raise PatternError(
                "The start is “ancestor” or “pairs”, not “{value}”.", value=excerpt(settings["start"])
            )
        soup = Soup(settings["seed"], _for_soup(settings), empty=settings["start"] == "pairs")
        if settings["start"] == "pairs":
            for address in range(28_000, 30_500, len(ANCESTOR + PARASITE)):
                soup.inject(ANCESTOR, address)
                soup.inject(PARASITE, address + len(ANCESTOR))
        self._stripes: tierra_picture.Stripes | None = None
        self._watch(soup)

    def _watch(self, soup: Soup) -> None:
        self._soup, self._chosen = soup, ""
        self._samples, self._spacing = [self._sample()], 10_000

    @property
    def figures(self) -> tuple[int, int]:
        return self._soup.instructions, self._soup.population

    def advance(self, steps: int, seconds: float) -> int:
        deadline, done = time.perf_counter() + seconds, 0
        while done < steps and (not done or time.perf_counter() < deadline):
            until_sample = self._samples[-1][0] + self._spacing - self._soup.instructions
            count = min(steps - done, _BURST, until_sample)
            self._soup.advance(count)
            done += count
            if count == until_sample:
                self._samples.append(self._sample())
            if len(self._samples) > _MOST_SAMPLES:
                self._samples, self._spacing = self._samples[::2], 2 * self._spacing
        return done

    def _sample(self) -> list[int]:
        """The time, then the creatures in each band of sizes."""
        sizes = self._soup.sizes().items()
        return [
            self._soup.instructions,
            *(sum(n for size, n in sizes if size in band) for band in _SIZE_BANDS),
        ]

    def paint(self, easel: Easel) -> None:
        chosen = size_and_label(self._chosen) if self._chosen else None
        self._stripes = tierra_picture.paint(easel, self._soup.blocks(), chosen)

    def report(self) -> dict[str, Any]:
        return {
            "commonest": [_summary(genotype) for genotype in self._soup.genotypes(_COMMONEST)],
            "history": list(zip(*self._samples, strict=True)),
            "chosen": self._chosen,
        }

    def touch(self, touch: Touch) -> None:
        if touch.phase == "down" and self._stripes:
            nearby = map(self._soup.creature_at, self._stripes.near(int(touch.x), int(touch.y)))
            if creature := next(filter(None, nearby), None):
                self._examine(creature.genotype, creature)

    def receive(self, action: str, message: Message) -> None:
        if action == "examine":
            self._examine(message["name"])
        elif action == "dismiss":
            self._chosen = ""
        elif action == "set":
            self._set(message["settings"])
        elif action == "inject":
            self._inject(assemble(message["source"]))
        elif action == "inject-parasite":
            self._inject(PARASITE)
        elif action == "edit":
            self.host.send("source", source=" ".join(disassemble(_KNOWN[message["name"]])))
        elif action == "save":
            self.host.download(f"soup-{self._soup.instructions}.tierra", self._soup.dumps())
        elif action == "restore":
            self._restore(Soup.loads(bytes(message["data"])))

    def _set(self, changed: Settings) -> None:
        """Without starting again."""
        settings = completed(self.settings | changed, self.DEFAULTS)
        self._soup.settings = _for_soup(settings)
        self.settings = settings

    def _inject(self, genome: bytes) -> None:
        for _ in range(_COPIES):
            newcomer = self._soup.inject(genome)
        self.host.notice("Injected {count} copies of {name}.", count=_COPIES, name=newcomer.genotype)

    def _restore(self, soup: Soup) -> None:
        if not soup.population:
            raise PatternError("This saved soup has no creature in it.")
        self._watch(soup)
        self.settings |= {name: getattr(soup.settings, name) for name in _LIVE}
        self.settings["size_power"] = soup.settings.size_power or 0.0
        self.host.running = False
        self.host.notice("Restored a soup of {count} creatures.", count=soup.population)

    def _examine(self, name: str, creature: Creature | None = None) -> None:
        genotype, *ancestors = self._soup.ancestry(name)
        self._chosen = name
        parent = ancestors[0] if ancestors and ancestors[0].depth == genotype.depth - 1 else None
        differences = changes(parent.genome, genotype.genome) if parent else ()
        self.host.send(
            "genotype",
            genotype=_summary(genotype),
            creature=creature and creature._asdict(),
            listing=disassemble(genotype.genome),
            parent=parent and parent.name,
            changes=[(offset, disassemble(old), disassemble(new)) for offset, old, new in differences],
            ancestors=[_summary(one) for one in ancestors[:-1][:_NEAREST_ANCESTORS] + ancestors[-1:]],
        )


def _for_soup(settings: Settings) -> tierra.Settings:
    return tierra.Settings(
        **{name: settings[name] for name in _LIVE}, size_power=settings["size_power"] or None
    )


def _summary(genotype: Genotype) -> dict[str, Any]:
    fields = {name: value for name, value in genotype._asdict().items() if name != "genome"}
    return fields | {"colour": tierra_picture.colour_of(*size_and_label(genotype.name))}


EXHIBIT = Tierra
