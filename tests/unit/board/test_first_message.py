"""The page waits for READY, so it must come whatever happens to the first message."""

import pytest

from playlife import messages
from playlife.board.channel import Channel
from playlife.board.screen import Screen


@pytest.mark.parametrize(("owner", "method"), [(Channel, "dispatch"), (Screen, "draw")])
def test_the_board_becomes_ready_despite_a_fault(friend, monkeypatch, owner, method):
    monkeypatch.setattr(owner, method, lambda *_: 1 // 0)
    with pytest.raises(ZeroDivisionError):
        friend.send(messages.OPEN_LINK, link="", first=True)
    assert friend.received[-1] == {"type": messages.READY}
