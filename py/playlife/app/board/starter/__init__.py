"""Takes over from the page's starter: recomputes the cells up to its generation, and adopts its view."""

from collections.abc import Callable

from playlife.app.board.parts import Parts
from playlife.app.board.view.follow import Follower
from playlife.app.messages.starter import Progress, TakeOver, TookOver


def attach(parts: Parts, follower: Follower, forget_ages: Callable[[], None]) -> None:
    def catch_up(progress: Progress) -> None:
        parts.playback.catch_up(progress["generation"] - 1)
        (left, top), (x, y, width, height) = progress["corner"], progress["action"]
        parts.viewport.resume(left, top, progress["pixels"])
        # The starter colours the last generation's births, so let the ages see just that one step.
        forget_ages()
        screen, document = parts.screen, parts.document
        screen.paint_cells(screen.painter, document.universe.sample, document.rule, parts.viewport)
        parts.playback.catch_up(progress["generation"])
        if action := follower.action:
            action.resume((x, y, width, height), progress["focus"])
            follower.camera.chasing = progress["chasing"]

    def take_over(sent: TakeOver) -> None:
        try:
            if sent.progress:
                catch_up(sent.progress)
            parts.screen.draw()
        finally:  # Always answer, or the page would show its loading state for ever.
            parts.channel.send_status()
            parts.channel.send(TookOver())

    parts.channel.on(TakeOver, take_over)
