"""The immutable value that files, links, the Lexicon and undo all hold."""

from dataclasses import dataclass, field

from playlife.errors import PatternWarning
from playlife.quadtree import Quadtree
from playlife.rules import LIFE, ParsedRule


@dataclass(frozen=True)
class Snapshot:
    """A pattern at one generation: its cells, its rule, and the notes that came with it."""

    cells: Quadtree = field(default_factory=Quadtree.empty)
    rule: ParsedRule = LIFE
    generation: int = 0
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    dropped: int = 0
    """How many cells of the source lay outside its bounded grid. They were dropped, and the caller should say so."""
    warnings: tuple[PatternWarning, ...] = field(default=(), compare=False, repr=False)
    """Other problems found in the source, which the caller should show to the user."""
    anchor: tuple[int, int] = field(default=(0, 0), compare=False, repr=False)
    """The cell from which a script in the comments counts its X and Y."""
    paste_origin: tuple[int, int] | None = field(default=None, compare=False, repr=False)
    """The cell from which the script's PASTE commands count, if the file's format decides that."""

    def with_cells(
        self, cells: Quadtree, generation: int | None = None, anchor: tuple[int, int] | None = None
    ) -> "Snapshot":
        """A copy with other cells, of which none were dropped. It is several times quicker than `replace`."""
        copy = object.__new__(Snapshot)
        fields = copy.__dict__
        fields.update(self.__dict__)
        fields["cells"], fields["dropped"] = cells, 0
        if generation is not None:
            fields["generation"] = generation
        if anchor:
            fields["anchor"] = anchor
        return copy


def bare_snapshot(cells: Quadtree, rule: ParsedRule, generation: int = 0) -> Snapshot:
    """The same as `Snapshot(cells, rule, generation)`, and quicker."""
    pattern = _BLANK.with_cells(cells, generation)
    pattern.__dict__["rule"] = rule
    return pattern


_BLANK = Snapshot()
