"""Opening patterns and rules from links, text and files, and saving files."""

from collections.abc import Callable

from playlife.app.board.files.opening import Opening
from playlife.app.board.files.saving import save
from playlife.app.board.parts import Parts
from playlife.app.messages.files import SCRIPT_HAS_RUN, Save


def attach(parts: Parts, enter_lab: Callable[[str | bytes], bool]) -> Opening:
    """`enter_lab(source)` opens a link or file of a lab or of challenges, and says whether it was one."""
    job = parts.new_job()
    parts.channel.on(Save, lambda sent: save(parts, job, sent))
    parts.channel.report(
        SCRIPT_HAS_RUN, lambda: not parts.document.at_start and parts.document.has_timed_script
    )
    return Opening(parts, enter_lab)
