"""Takes over from the page's starter: recomputes the cells up to its generation, and adopts its view."""

from collections.abc import Callable

from playlife.app.board.context import BoardContext
from playlife.app.board.view.follow import Follower
from playlife.app.messages.starter import Progress, TakeOver, TookOver


def attach(context: BoardContext, follower: Follower, forget_ages: Callable[[], None]) -> None:
    def catch_up(progress: Progress) -> None:
        context.playback.catch_up(progress["generation"] - 1)
        (left, top), (x, y, width, height) = progress["corner"], progress["action"]
        context.viewport.resume(left, top, progress["pixels"])
        # The starter colours the last generation's births, so let the ages see just that one step.
        forget_ages()
        screen, document = context.screen, context.document
        screen.paint_cells(screen.painter, document.universe.sample, document.rule, context.viewport)
        context.playback.catch_up(progress["generation"])
        if action := follower.action:
            action.resume((x, y, width, height), progress["focus"])
            follower.camera.chasing = progress["chasing"]

    def take_over(sent: TakeOver) -> None:
        try:
            if sent.progress:
                catch_up(sent.progress)
            context.screen.draw()
        finally:  # Always answer, or the page would show its loading state for ever.
            context.channel.send_status()
            context.channel.send(TookOver())

    context.channel.on(TakeOver, take_over)
