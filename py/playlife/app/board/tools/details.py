"""The pattern's name, author and comments."""

from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Document
from playlife.app.messages import tools as messages


class Details:
    """Reports and edits the pattern's name, author and comments."""

    def __init__(self, channel: Channel, document: Document) -> None:
        self._channel, self._document = channel, document
        channel.on(messages.AskDetails, lambda _: self._tell())
        channel.on(messages.EditDetails, self._edit)

    def _tell(self) -> None:
        pattern = self._document.universe.snapshot()
        comments = "\n".join(pattern.comments)
        self._channel.send(messages.Details(author=pattern.author, comments=comments))

    def _edit(self, message: messages.EditDetails) -> None:
        pattern = self._document.universe.snapshot()
        name, author = message.name.strip(), message.author.strip()
        comments = tuple(message.comments.rstrip().splitlines())
        if (name, author, comments) != (pattern.name, pattern.author, pattern.comments):
            self._document.edit(name=name, author=author, comments=comments)
