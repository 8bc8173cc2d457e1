"""Opening patterns and rules from links, text and files, and saving files."""

from collections.abc import Callable

from playlife.app.board.context import BoardContext
from playlife.app.board.files.opening import Opening
from playlife.app.board.files.saving import save
from playlife.app.messages.files import SCRIPT_HAS_RUN, Save


def attach(context: BoardContext, enter_lab: Callable[[str | bytes], bool]) -> Opening:
    """`enter_lab(source)` opens a link or file of a lab or of challenges, and says whether it was one."""
    job = context.new_job()
    context.channel.on(Save, lambda sent: save(context, job, sent))
    context.channel.report(
        SCRIPT_HAS_RUN, lambda: not context.document.at_start and context.document.has_timed_script
    )
    return Opening(context, enter_lab)
