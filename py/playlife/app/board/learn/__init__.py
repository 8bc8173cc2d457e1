"""The Learn tab's examples, its tour and Why? mode. Each is loaded when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.board.present.presentation import Presentation
from playlife.app.board.tools.toolbox import Toolbox
from playlife.app.messages.learn import RestoreTourStop, StepExample, TakeTour, WhyPoint

if TYPE_CHECKING:
    from playlife.app.board.learn.tour import Tour
    from playlife.app.board.learn.why import WhyMode


def attach(context: BoardContext, toolbox: Toolbox, presentation: Presentation) -> None:
    @cache
    def why() -> "WhyMode":
        from playlife.app.board.learn.why import WhyMode

        return WhyMode(context, toolbox)

    def step_example(sent: StepExample) -> None:
        from playlife.app.board.learn.example import stepped

        context.channel.send(stepped(sent.name, sent.cells))

    @cache
    def tour() -> "Tour":
        from playlife.app.board.learn.tour import Tour

        return Tour(context, presentation)

    context.channel.on(TakeTour, lambda sent: tour().start(sent.stop))
    context.channel.on(RestoreTourStop, lambda sent: tour().expect(sent))
    context.channel.on(StepExample, step_example)
    context.modes.offer("why", why)
    context.channel.on(WhyPoint, lambda sent: why().press(sent.x, sent.y))
