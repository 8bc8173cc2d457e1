"""How the user likes things, as the page has found out."""

from playlife.app.board.channel import Channel
from playlife.app.messages.shell import Habits


class UserPreferences:
    def __init__(self, channel: Channel) -> None:
        self.reduced_motion = self.touch = False
        channel.on(Habits, self._learn)

    def _learn(self, sent: Habits) -> None:
        self.reduced_motion, self.touch = sent.reduced_motion, sent.touch
