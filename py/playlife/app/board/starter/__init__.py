"""Takes over from the page's starter: recomputes the cells up to its generation, and adopts its view."""

from collections.abc import Callable

from playlife.app.board.context import BoardContext
from playlife.app.board.view.follow import Follower
from playlife.app.messages.starter import Progress, ShownView, TakeOver, TookOver


def attach(
    context: BoardContext,
    follower: Follower,
    forget_ages: Callable[[], None],
    glide_to_script: Callable[[], None],
) -> None:
    def adopt(view: ShownView) -> None:
        left, top = view["corner"]
        context.viewport.resume(left, top, view["pixels"])

    def catch_up(progress: Progress, view: ShownView) -> None:
        context.playback.catch_up(progress["generation"] - 1)
        adopt(view)
        # The starter colours the last generation's births, so let the ages see just that one step.
        forget_ages()
        screen, document = context.screen, context.document
        screen.paint_cells(screen.painter, document.universe.sample, document.rule, context.viewport)
        context.playback.catch_up(progress["generation"])
        if action := follower.action:
            x, y, width, height = progress["action"]
            action.resume((x, y, width, height), progress["focus"])
            follower.camera.chasing = progress["chasing"]

    def take_over(sent: TakeOver) -> None:
        try:
            if sent.view and sent.progress:
                catch_up(sent.progress, sent.view)
            elif sent.view and context.viewport.directed:
                # The starter does not read scripts, so it has not shown the view that this one sets.
                adopt(sent.view)
                glide_to_script()
            context.screen.draw()
        finally:  # Always answer, or the page would show its loading state for ever.
            context.channel.send_status()
            context.channel.send(TookOver())

    context.channel.on(TakeOver, take_over)
