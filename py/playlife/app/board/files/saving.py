"""Saving the board as a file."""

import re

from playlife import formats
from playlife.app.board.context import BoardContext
from playlife.app.board.job import Job
from playlife.app.messages.files import Save
from playlife.app.messages.shell import File
from playlife.errors import PatternWarning
from playlife.formats.standard import macrocell
from playlife.quadtree.slices import Work
from playlife.rules import LIFE

_LONGEST_FILE_STEM = 60
_SUFFIXES = {"life106": "lif"}


def file_stem(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))[:_LONGEST_FILE_STEM] or "pattern"


def save(context: BoardContext, job: Job, asked: Save) -> None:
    """Write the file as a background job, so that a huge board keeps running meanwhile."""
    context.document.land_floating()
    job.start(0.0 for _ in _saving(context, asked.format, asked.start))
    job.run_for(0)


def _saving(context: BoardContext, chosen: str | None, from_start: bool) -> Work[None]:
    channel, document = context.channel, context.document
    whole = document.start if from_start else (yield from document.universe.snapshotting())
    pattern, later_edits = document.standalone(whole), document.timeline().next_edit(whole.generation)
    format = chosen or formats.best_format(pattern)
    text = (yield from macrocell.writing(pattern)) if format == "mc" else formats.write(pattern, format)
    channel.send(File(name=f"{file_stem(pattern.name)}.{_SUFFIXES.get(format, format)}", data=text.encode()))
    remarks = []
    if pattern is not whole:
        remarks.append(
            PatternWarning(
                "The file holds generation {generation}, without the script's steps. Save as… also offers the start.",
                generation=f"{pattern.generation:,}",
            )
        )
    if later_edits is not None:
        remarks.append(
            PatternWarning(
                "A file holds one generation, so it lacks the edit at generation {generation}. "
                "Share and the Mine tab keep every edit.",
                generation=f"{later_edits:,}",
            )
        )
    if not chosen and format != "rle":
        remarks.append(
            PatternWarning("This pattern is very large, so it was saved as macrocell, which Golly opens too.")
        )
    if format in formats.RULELESS_FORMATS and pattern.rule != LIFE:
        remarks.append(
            PatternWarning(
                "This format cannot hold the rule {rule}, so the file will open as Life. RLE keeps the rule.",
                rule=pattern.rule,
            )
        )
    if remarks:
        channel.notices(remarks)
