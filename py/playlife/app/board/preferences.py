"""The user's input and motion preferences."""

from playlife.app.board.channel import Channel
from playlife.app.messages.shell import Preferences


class UserPreferences:
    """Whether the user has a touch screen and wants reduced motion, as the page reports them."""

    def __init__(self, channel: Channel) -> None:
        self.reduced_motion = self.touch = False
        channel.on(Preferences, self._update)

    def _update(self, sent: Preferences) -> None:
        self.reduced_motion, self.touch = sent.reduced_motion, sent.touch
