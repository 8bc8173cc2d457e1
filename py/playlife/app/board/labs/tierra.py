"""Tierra on the canvas. A step is one instruction."""

import base64
import time
from typing import Any, ClassVar

from playlife.app.board.labs import tierra_picture
from playlife.app.board.labs.experiment import Experiment, LabHost, Settings, Touch
from playlife.app.board.labs.painter import LabPainter
from playlife.app.board.labs.runs import Run, read_count
from playlife.app.board.labs.settings import completed
from playlife.app.messages.labs import FLAT_OUT, Action
from playlife.app.messages.labs import tierra as messages
from playlife.errors import PatternError
from playlife.labs import tierra
from playlife.labs.tierra import ANCESTOR, PARASITE, SMALLEST, Creature, Genotype, Soup, assemble, disassemble
from playlife.labs.tierra.genomes import changes, size_and_label
from playlife.labs.tierra.layout import CELLS
from playlife.text.excerpt import excerpt

_BURST = 50_000  # Instructions between checks of the time.
_COPIES = 10  # A lone newcomer usually dies by chance.
_COMMONEST = 6
_NEAREST_ANCESTORS = 30
_MOST_SAMPLES = 64
_FIRST_SPACING = 10_000  # Instructions between samples.
_PAIRS = range(28_000, 30_500, len(ANCESTOR + PARASITE))  # Addresses of hosts, each with a parasite after it.
_SIZE_BANDS = (range(40), range(40, 60), range(60, 80), range(80, 81), range(81, CELLS))
_KNOWN = {"ancestor": ANCESTOR, "parasite": PARASITE, "smallest": SMALLEST}
_LIVE = ("cosmic_ray", "copy_error", "flaw", "exact_only")


class Tierra(Experiment):
    """Runs a Tierra soup, and reports its genotypes and their history."""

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
    STORE_SECONDS = 10  # Packing an old soup takes several frames.

    def __init__(self, settings: Settings, host: LabHost) -> None:
        super().__init__(settings, host)
        self._stripes: tierra_picture.Stripes | None = None
        self._altered = False
        """Whether a creature was injected, or a rate changed, during the run."""
        self._watch(_first_soup(settings, host.kept.get("saved")))

    @classmethod
    def reseeded(cls, settings: Settings, seed: int) -> Settings:
        return settings | {"seed": seed} | ({"start": "ancestor"} if settings["start"] == "saved" else {})

    @classmethod
    def from_run(cls, run: Run, host: LabHost) -> Experiment:
        """The settings do not record injections or changed rates, so the soup itself is stored."""
        extras = run["extras"]
        host.kept["saved"] = base64.b64decode(extras["saved"]) if "saved" in extras else None
        experiment = cls(run["settings"], host)
        experiment._watch(Soup.loads(base64.b64decode(extras["soup"])))
        experiment._altered = True  # Unless the state says otherwise: version 1 has none.
        if "state" in extras:
            experiment.restore_state(extras["state"])
        return experiment

    def extras(self) -> dict[str, Any]:
        files = {"soup": self._soup.dumps(), "saved": self.host.kept.get("saved")}
        return super().extras() | {
            name: base64.b64encode(data).decode() for name, data in files.items() if data
        }

    def state(self) -> dict[str, Any]:
        return {"altered": self._altered, "samples": self._samples, "spacing": self._spacing}

    def restore_state(self, state: dict[str, Any]) -> None:
        self._altered, self._spacing = bool(state["altered"]), read_count(state["spacing"])
        self._samples = [list(map(read_count, sample)) for sample in state["samples"]]
        if {len(sample) for sample in self._samples} != {1 + len(_SIZE_BANDS)}:
            raise ValueError("A sample is a time and a count for each band.")
        if self._samples[-1][0] + self._spacing <= self._soup.instructions:
            raise ValueError("The next sample is overdue.")

    @property
    def made(self) -> object:
        return self._soup if self._altered else self.host.kept.get("saved")

    def link(self, lab: str) -> str:
        if self.settings["start"] == "saved":
            raise PatternError("This soup came from a file, and no link can hold it. Send the file instead.")
        return super().link(lab)

    @property
    def link_repeats_run(self) -> bool:
        return not self._altered and self.settings["start"] != "saved"

    def _watch(self, soup: Soup) -> None:
        self._soup, self._chosen = soup, ""
        self._samples, self._spacing = [self._sample()], _FIRST_SPACING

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

    def paint(self, painter: LabPainter) -> None:
        chosen = size_and_label(self._chosen) if self._chosen else None
        self._stripes = tierra_picture.paint(painter, self._soup.blocks(), chosen)

    def report(self) -> messages.Report:
        return messages.Report(
            commonest=[_summary(genotype) for genotype in self._soup.genotypes(_COMMONEST)],
            history=[list(series) for series in zip(*self._samples, strict=True)],
            chosen=self._chosen,
            has_saved=bool(self.host.kept.get("saved")),
        )

    def touch(self, touch: Touch) -> None:
        if touch.phase == "down" and self._stripes:
            nearby = map(self._soup.creature_at, self._stripes.near(int(touch.x), int(touch.y)))
            if creature := next(filter(None, nearby), None):
                self._examine(creature.genotype, creature)

    def receive(self, action: Action) -> None:
        match action:
            case messages.Examine():
                self._examine(action.name)
            case messages.CloseCard():
                self._chosen = ""
            case messages.Adjust():
                self._set(action.settings)
            case messages.Inject():
                self._inject(assemble(action.source))
            case messages.InjectParasite():
                self._inject(PARASITE)
            case messages.AskSource():
                self.host.send(messages.Source(source=" ".join(disassemble(_KNOWN[action.name]))))
            case messages.SaveSoup():
                self.host.download(f"soup-{self._soup.instructions}.tierra", self._soup.dumps())
            case messages.RestoreSoup():
                self._restore(action.data)

    def _set(self, changed: Settings) -> None:
        """Change settings without restarting the run."""
        settings = completed(self.settings | changed, self.DEFAULTS)
        if settings != self.settings:
            self._soup.settings = _for_soup(settings)
            self.settings, self._altered = settings, True

    def _inject(self, genome: bytes) -> None:
        for _ in range(_COPIES):
            newcomer = self._soup.inject(genome)
            self._altered = True
        self.host.notice("Injected {count} copies of {name}.", count=_COPIES, name=newcomer.genotype)

    def _restore(self, data: bytes) -> None:
        """Load a saved soup. It has no seed, so Reset returns to the saved state."""
        soup = Soup.loads(data)
        if not soup.population:
            raise PatternError("This saved soup has no creature in it.")
        if self.is_long or self.made:
            self.host.set_aside()
        self._watch(soup)
        self._altered = False
        self.host.kept["saved"] = data
        self.settings |= {name: getattr(soup.settings, name) for name in _LIVE} | {"start": "saved"}
        self.settings["size_power"] = soup.settings.size_power or 0.0
        self.host.catch_up(0)
        self.host.notice("Restored a soup of {count} creatures.", count=soup.population)

    def _examine(self, name: str, creature: Creature | None = None) -> None:
        genotype, *ancestors = self._soup.ancestry(name)
        self._chosen = name
        parent = ancestors[0] if ancestors and ancestors[0].depth == genotype.depth - 1 else None
        differences = changes(parent.genome, genotype.genome) if parent else ()
        nearest_and_founder = ancestors[:-1][:_NEAREST_ANCESTORS] + ancestors[-1:]
        examined = messages.Examined(
            genotype=_summary(genotype),
            creature=_creature_facts(creature) if creature else None,
            listing=disassemble(genotype.genome),
            parent=parent.name if parent else None,
            changes=[
                messages.Difference(offset=offset, old=disassemble(old), new=disassemble(new))
                for offset, old, new in differences
            ],
            ancestors=[_summary(one) for one in nearest_and_founder],
        )
        self.host.send(examined)


def _first_soup(settings: Settings, saved: bytes | None) -> Soup:
    start = settings["start"]
    if start == "saved" and saved:
        soup = Soup.loads(saved)
        if soup.settings != _for_soup(settings):  # Setting them draws random numbers.
            soup.settings = _for_soup(settings)
        return soup
    if start not in ("ancestor", "pairs"):
        raise PatternError("The start is “ancestor” or “pairs”, not “{value}”.", value=excerpt(start))
    soup = Soup(settings["seed"], _for_soup(settings), empty=start == "pairs")
    for address in _PAIRS if start == "pairs" else ():
        soup.inject(ANCESTOR, address)
        soup.inject(PARASITE, address + len(ANCESTOR))
    return soup


def _for_soup(settings: Settings) -> tierra.Settings:
    return tierra.Settings(
        **{name: settings[name] for name in _LIVE}, size_power=settings["size_power"] or None
    )


def _summary(genotype: Genotype) -> messages.GenotypeFacts:
    return messages.GenotypeFacts(
        name=genotype.name,
        living=genotype.living,
        births=genotype.births,
        depth=genotype.depth,
        parasite=genotype.parasite,
        colour=tierra_picture.colour_of(*size_and_label(genotype.name)),
    )


def _creature_facts(creature: Creature) -> messages.CreatureFacts:
    return messages.CreatureFacts(
        address=creature.address,
        daughters=creature.daughters,
        errors=creature.errors,
        gestation=creature.gestation,
    )


EXPERIMENT = Tierra
